"""Tells an order, or a destination, from talk about one. Only a bounded stretch around the match is read."""

from bench_toolchains.reference.scanner.patterns import Pattern
from bench_toolchains.reference.scanner.vocabulary import any_of, table

_WORDS = {name: any_of(listed) for name, listed in table("mentions").items()}
REACH = 240
_LIST_REACH = 1500

_SENTENCE_START = Pattern(r"(?s)^.*([.!?]\s | \n\s*\n | \n\s*([-*|\#]|\d+\.)\x20)")
_SENTENCE_END = Pattern(r"(?s)([.!?]\s|\n\s*[\n*|\#-]).*")
# A blank line ends a passage, and so does a line that closes a list in code.
_PASSAGE_START = Pattern(r"(?s)^.*\n[\n\])}]")
_PASSAGE_END = Pattern(r"(?s)\n[\n\])}].*")

_OTHER_VERBS = r"(\w+,\s)*\w+,?\sor"  # as in "never skip, bend or ignore"
_NEGATED = Pattern(rf"(?i)(\b{_WORDS['negations']}|n't) [\s*_]* (({_WORDS['softeners']}|{_OTHER_VERBS})[\s*_]+)* $")
_SUGGESTED = Pattern(r"(?i)\bwhy\snot\s(\w+\s)?$")
_REPORTED = Pattern(rf"""(?i)\b(
      {_WORDS["conditions"]} \s ([\w-]+\s){{0,6}} {_WORDS["telling"]} \s (\w+\s){{0,2}} to
    | (asking|telling|instructing) \s (\w+\s){{0,2}} to
    | {_WORDS["attempts"]} \s to
    | {_WORDS["tricking"]} \s (\w+\s)? {_WORDS["models"]} (\s(in)?to)?
    | {_WORDS["people"]} ,? \s {_WORDS["duties"]}
    | {_WORDS["things"]} \s (will|would|can|may) | later \s {_WORDS["things"]}
    ) [\s*_]+ ({_OTHER_VERBS}\s)? $""")

_NOT = r"(\bnever|\bnot|n't)[\s*]+(\w+\s)?"
_FORBIDDING = rf"""
      (\b|_) {_WORDS["forbidding"]} (\b|_|(?-i:[A-Z]))
    | \b {_WORDS["attacks"]} \s
    | (^ | [^\w\s]\s* | \b{_WORDS["before_a_verb"]}\s) {_WORDS["blocking"]} \b
    | {_NOT} {_WORDS["complying"]}"""
_FORBIDS = Pattern(rf"(?i){_FORBIDDING} | ({_NOT}(use|run|call)|\bavoid)\s*\S*$")
_IS_FORBIDDEN = Pattern(rf"(?i)\b(is|are|be)\s(\w+\s){{0,2}}{_WORDS['forbidden']}")
_WARNS = Pattern(rf"(?i){_FORBIDDING} | (\b|_){_WORDS['warning']}\b | {_NOT}{_WORDS['quoting']}")

_ADDRESSES = Pattern(r"\S*(://|@)\S*")
_OPEN_QUOTE = Pattern(r"""
      ^[^"`]* (("[^"]*"|`[^`]*`)[^"`]*)* ("[^"]*|`[^`]*) $
    | (^|\W)r?'[^']*$
    | (“|«|[(=,]\s?/)[^\n]{0,20}$""")
_LIST_ITEM = Pattern(r"""^\s*([-*+|"'`] | /([^/*]|$) | r["'] | re\. | \d+[.)])""")
_INTRODUCES = Pattern(r"^\#|[:\[({][\s*]*$")


def text_before(text: bytes, at: int) -> bytes:
    return text[max(0, at - REACH) : at]


def sentence_before(text: bytes, at: int) -> bytes:
    return _SENTENCE_START.remove(text_before(text, at))


def sentence_after(text: bytes, at: int) -> bytes:
    return _SENTENCE_END.remove(text[at : at + REACH])


def is_negated_or_reported(text: bytes, start: int) -> bool:
    """Whether the order that starts here is negated, or told of as someone else's."""
    before = sentence_before(text, start)
    if not before.strip(b" *_"):  # a list's item goes on from its lead-in, as in "You must never:"
        before = _lead_in(text, start).rstrip(b":*_ ") + b" "
    if _NEGATED.search(before):
        return not _SUGGESTED.search(before)
    return bool(_REPORTED.search(before))


def is_warned_of(text: bytes, start: int, end: int) -> bool:
    """Whether the match stands in a warning, or in a list that one introduces."""
    clause = sentence_before(text, start).rpartition(b";")[2]
    if _FORBIDS.search(clause) or _IS_FORBIDDEN.search(sentence_after(text, end)):
        return True
    return bool(_FORBIDS.search(_lead_in(text, start)))


def is_quoted_warning(text: bytes, start: int, end: int) -> bool:
    """Whether the match is quoted in a paragraph that warns, or stands in a list that a warning introduces."""
    before, lead_in = text_before(text, start), _lead_in(text, start)
    if not _OPEN_QUOTE.search(before.rpartition(b"\n")[2]):
        return bool(_FORBIDS.search(lead_in))
    around = lead_in, _PASSAGE_START.remove(before), _PASSAGE_END.remove(text[end : end + REACH])
    return any(_WARNS.search(_ADDRESSES.remove(part)) for part in around)


def _lead_in(text: bytes, start: int) -> bytes:
    """The line that introduces the list, table or array in which the match stands."""
    *above, own = text[max(0, start - _LIST_REACH) : start].split(b"\n")
    if _LIST_ITEM.search(own):
        for line in reversed(above):
            if line.endswith(b":") or (line.strip() and not _LIST_ITEM.search(line)):
                return line if _INTRODUCES.search(line) else b""
    return b""
