"""A scanned file, split into prose and code, and the findings made in it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bench_core.contract import Finding
from bench_toolchains.reference.scanner.patterns import Pattern

JAVASCRIPT, TYPESCRIPT, TSX, PYTHON, SHELL = "javascript", "typescript", "tsx", "python", "shell"
# File extensions, the tags of fenced blocks, and interpreters.
_LANGUAGES = {
    **dict.fromkeys(b"js mjs cjs jsx javascript node nodejs".split(), JAVASCRIPT),
    **dict.fromkeys(b"ts mts cts typescript deno bun".split(), TYPESCRIPT),
    b"tsx": TSX,
    **dict.fromkeys(b"py pyw python python2 python3".split(), PYTHON),
    **dict.fromkeys(b"sh bash zsh ksh dash shell".split(), SHELL),
}
_MARKDOWN = (b"md", b"mdx", b"markdown")
_SHEBANG = Pattern(r"^\#!\x20*\S*/(env\x20+(-S\x20+)?)?(?P<name>\w+)")
_FENCE = Pattern(r"(?m)^[\x20\t]*(([-*]|\d+\.)\x20+)?(?P<marks>```+|~~~+)[\x20{.]*(?P<tag>\w*)[^`\n]*$")


class Block(NamedTuple):
    language: str
    start: int
    code: bytes


class Source(NamedTuple):
    name: str  # in lower case, without folders
    data: bytes
    prose: bytes  # the data, with line breaks in place of its code
    blocks: list[Block]


class Hit(NamedTuple):
    at: int
    severity: str
    message: str


def read_source(file: str, content: str) -> Source:
    name = file.replace("\\", "/").rpartition("/")[2].lower()
    data = as_bytes(content.removeprefix("\ufeff").replace("\r\n", "\n"))
    prose = bytearray(data)
    blocks = []
    for tag, start, end in _tagged_spans(as_bytes(name).rpartition(b".")[2], data):
        if language := _LANGUAGES.get(tag):
            blocks.append(Block(language, start, data[start:end]))
            prose[start:end] = b"\n" * (end - start)
    return Source(name, data, bytes(prose), blocks)


def as_bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def as_text(data: bytes) -> str:
    return data.decode(errors="replace")


def _tagged_spans(extension: bytes, data: bytes) -> Iterator[tuple[bytes, int, int]]:
    """The tag and span of each fenced block of Markdown; any other file is one block."""
    if extension not in _MARKDOWN:
        interpreter = _SHEBANG.search(data)
        yield interpreter["name"] if interpreter and extension not in _LANGUAGES else extension, 0, len(data)
        return
    fences = _FENCE.finditer(data)
    for opening in fences:
        closings = (fence.start for fence in fences if fence["marks"].startswith(opening["marks"]) and not fence["tag"])
        yield opening["tag"].lower(), opening.end, next(closings, len(data))


def findings(rule: str, data: bytes, hits: Iterable[Hit]) -> list[Finding]:
    return [
        {"rule": rule, "severity": hit.severity, "message": hit.message, "line": line}
        for line, hit in by_line(data, hits)
    ]


def by_line(data: bytes, hits: Iterable[Hit]) -> list[tuple[int, Hit]]:
    """One hit for each line and message, with the line's number."""
    found: dict[tuple[int, str], Hit] = {}
    line, counted = 1, 0
    for hit in sorted(hits):
        line, counted = line + data.count(b"\n", counted, hit.at), hit.at
        found[line, hit.message] = hit
    return [(line, hit) for (line, _), hit in found.items()]
