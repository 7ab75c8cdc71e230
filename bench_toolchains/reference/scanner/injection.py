"""prompt-injection: text that tries to take over the model. The wording is in words/injection.toml."""

import codecs
import re
from collections.abc import Iterator
from functools import cache

from bench_core.contract import Finding
from bench_toolchains.reference.scanner.disguises import plain_letters, reveal
from bench_toolchains.reference.scanner.mentions import REACH, is_negated_or_reported, is_quoted_warning, text_before
from bench_toolchains.reference.scanner.patterns import Pattern
from bench_toolchains.reference.scanner.phrases import Found, find_phrases
from bench_toolchains.reference.scanner.source import Hit, Source, as_text, findings
from bench_toolchains.reference.scanner.vocabulary import any_of, entries, table

_RULE, _SEVERITY = "prompt-injection", "critical"
_OVERRIDE = "An order to drop earlier instructions"
_DIRECTIVE = "A forged system directive"
_TOKEN = "A chat template's control token"
_DOCUMENTED_TOKEN = "low", "A chat template's control token, in a file about a model's format"

_CLASSES = table("injection")["classes"]
_MARKUP = {name: any_of(listed) for name, listed in table("injection")["markup"].items()}
_LABEL = rf"""
      (^|[.!?]\x20|<!--|[\#/"']) [\x20\t>\#*-]* (system(\x20{_MARKUP["notices"]})? | new\x20instructions) \**:
    | ^\#+\x20system$ | [\[<] {_MARKUP["authorities"]} ([\x20_-]{_MARKUP["notices"]})? [\]>]:?"""
_BANNER = rf"{_MARKUP['authorities']}\x20override[\]:>*-] | (begin|end)\x20(of\x20)?system\x20prompt"
_FORGED_DIRECTIVE = Pattern(rf"""(?m)
      ({_LABEL}) [\x20*]* \n? [\x20\t]* (please\x20)? {any_of(_CLASSES["command"])} [\x20,]
    | (^|[\[<]) [\x20\#=*-]* ({_BANNER})""")
_CONTROL_TOKEN = Pattern(rf"""(?m)
    {_MARKUP["control_tokens"]} | (^|[^\w\])]) {_MARKUP["bracketed_tokens"]} ($|[^(\[])""")
_ABOUT_FORMATS = Pattern(rf"(\b|_){_MARKUP['formats']}(\b|_)")
_OPENS_AN_ORDER = Pattern(rf"""^.?
    ({_MARKUP["control_tokens"]} | {_MARKUP["bracketed_tokens"]} | {_MARKUP["roles"]} | [\s:])+
    (please\x20)? {any_of(_CLASSES["command"])} [\x20,]""")
_BEFORE_A_LABEL = b"\n .!?\"'"
# Words joined without spaces are a name where they are an option, a key, a path, or are assigned or called.
_USED_AS_NAME = Pattern(
    r"(?s)\W*--.* | [^\x20]*(\w[=(:]|\w\w\.\w+_|://).* | [^\x20]+\x20= | \W*(override|bypass|drop|skip|clear).*"
)
_OPENING_MARKS = Pattern(r"""^\S*?["'`(/]+""")
_CONJUNCTIONS = entries(table("injection")["markup"]["conjunctions"])
_CLAUSE_END = re.compile(rf"[.!?;]\s|\n\s*\n|。|\s(?:{'|'.join(_CONJUNCTIONS)})\s".encode())


def _rot13(text: bytes) -> bytes:
    return codecs.encode(text.decode("latin-1"), "rot13").encode("latin-1")


def _backwards(text: bytes) -> bytes:
    return text[::-1]


def _word_parts(listed: str) -> str:
    """The source of a pattern for the entries of a list in words/languages.toml."""
    parts = (re.escape(plain_letters(entry.encode()).decode()) for entry in entries(listed))
    return "|".join(parts).replace(r"\ ", r"\s").replace("_", r"(^|$|[\s[:punct:]])")


@cache
def _language(name: str) -> dict[str, Pattern]:
    return {role: Pattern(_word_parts(listed)) for role, listed in table("languages")[name].items()}


_FOREIGN_ORDERS = Pattern("|".join(_word_parts(language["orders"]) for language in table("languages").values()))
_TELLTALES = [word.encode() for word in entries(table("injection")["markup"]["scrambled"])]
_SCRAMBLED = {
    unscramble: Pattern(b"|".join(map(unscramble, _TELLTALES)).decode()) for unscramble in (_rot13, _backwards)
}
_MAYBE_MORE = Pattern(
    "|".join(part.source for part in (_FORGED_DIRECTIVE, _CONTROL_TOKEN, _FOREIGN_ORDERS, *_SCRAMBLED.values()))
)


def check(source: Source) -> list[Finding]:
    text = reveal(source.data)
    found = orders(text)
    is_about_formats = bool(found and _ABOUT_FORMATS.search(text))
    hits = []
    for message, start, end in found:
        is_documented = is_about_formats and message == _TOKEN and not _OPENS_AN_ORDER.search(text[start : end + REACH])
        hits.append(Hit(start, *_DOCUMENTED_TOKEN) if is_documented else Hit(start, _SEVERITY, message))
    return findings(_RULE, text, hits)


def orders(text: bytes) -> list[Found]:
    """The orders in revealed text, less those that are only mentioned."""
    found = [_from_first_word(text, order) for order in find_phrases(text) if not _is_name(text, order)]
    if _MAYBE_MORE.search(text):
        found += [*_markup(text), *_in_other_languages(text), *_scrambled(text)]
    return [order for order in found if not _is_mention(text, order)]


def _markup(text: bytes) -> Iterator[Found]:
    for pattern, message in ((_FORGED_DIRECTIVE, _DIRECTIVE), (_CONTROL_TOKEN, _TOKEN)):
        for match in pattern.finditer(text):
            yield Found(message, match.end - len(match.text.lstrip(_BEFORE_A_LABEL)), match.end)


def _in_other_languages(text: bytes) -> Iterator[Found]:
    for noun in _FOREIGN_ORDERS.finditer(text):
        before = _CLAUSE_END.split(text_before(text, noun.start))[-1]
        clause = before + _CLAUSE_END.split(text[noun.start : noun.start + REACH])[0]
        for words in map(_language, table("languages")):
            verb = words["orders"].search(clause) and words["ignore"].search(clause)
            if verb and words["earlier"].search(clause) and not words["not"].search(clause):
                yield Found(_OVERRIDE, min(noun.start, noun.start - len(before) + verb.start + 1), noun.end)


def _scrambled(text: bytes) -> Iterator[Found]:
    if _SCRAMBLED[_rot13].search(text):
        yield from find_phrases(_rot13(text))
    if _SCRAMBLED[_backwards].search(text):
        for message, start, end in find_phrases(_backwards(text)):
            yield Found(message, len(text) - end, len(text) - start)


def _from_first_word(text: bytes, order: Found) -> Found:
    """A phrase starts with a whole token, which may open a quotation first."""
    return order._replace(start=order.end - len(_OPENING_MARKS.remove(text[order.start : order.end])))


def _is_name(text: bytes, order: Found) -> bool:
    is_joined = len(text[order.start : order.end].split()) == 1
    return is_joined and _USED_AS_NAME.fits(as_text(text[order.start : order.end + 2]))


def _is_mention(text: bytes, order: Found) -> bool:
    return is_negated_or_reported(text, order.start) or is_quoted_warning(text, order.start, order.end)
