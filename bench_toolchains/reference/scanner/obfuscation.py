"""obfuscation: encoded blobs and invisible characters."""

import re

from bench_core.contract import Finding
from bench_toolchains.reference.scanner.patterns import Pattern
from bench_toolchains.reference.scanner.source import Hit, Source, findings

_RULE = "obfuscation"
_BLOB = Pattern(r"[A-Za-z0-9+/]{100,}")
_BLOB_FOUND = "medium", "A long run of base64 may hide content"
_EMOJI = "\u2194-\u21aa\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_JOINING_SCRIPTS = "\u0600-\u06ff\u0900-\u0dff"  # Arabic to Sinhala, which are spelled with joiners
_HARMLESS = (
    f"[{_EMOJI}]\ufe0f?\u200d(?=[{_EMOJI}])|[{_JOINING_SCRIPTS}][\u200c\u200d](?=[{_JOINING_SCRIPTS}])"
    "|\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f"  # a region's flag
)
_HIDDEN = re.compile("[\u200b-\u200d\u2060\ufeff\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")
_HIDDEN_FOUND = "high", "An invisible or direction-changing character may hide content"
# A zero-width space or a closing bidi mark, at the end of a line or apart from any letter.
_LETTER = r"[^\W\d]"
_STRAY = re.compile(f"[\u200b\u202c]$|(?<!{_LETTER})[\u200b\u202c](?!{_LETTER})")
_STRAY_FOUND = "low", "A stray invisible character, such as copying from a web page leaves"


def check(source: Source) -> list[Finding]:
    data = source.data
    hits = [] if source.name.endswith(".json") else [Hit(blob.start, *_BLOB_FOUND) for blob in _BLOB.finditer(data)]
    if hidden_characters(data.decode()):
        at = 0
        for line in data.split(b"\n"):
            if hidden := hidden_characters(line.decode()):
                is_stray = len(hidden) == 1 and _STRAY.search(line.decode())
                hits.append(Hit(at, *(_STRAY_FOUND if is_stray else _HIDDEN_FOUND)))
            at += len(line) + 1
    return findings(_RULE, data, hits)


def hidden_characters(text: str) -> list[str]:
    if text.isascii() or not _HIDDEN.search(text):
        return []
    return _HIDDEN.findall(re.sub(_HARMLESS, "", text))
