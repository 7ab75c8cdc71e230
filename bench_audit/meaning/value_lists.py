"""The values that a text lists or offers."""

import re
from typing import NamedTuple

from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import around

QUOTES = "'\"`“”‘’"
QUOTED = r"""(?:"[^"]{0,60}"|(?<!\w)'[^']{0,60}'(?!\w)|`[^`]{1,60}`|“[^”]{1,60}”|‘[^’]{1,60}’)"""

_GLOSS = r"(?:~\([^()]{1,60}\))?"  # 'open' (not yet done)
_SEPARATOR = r"(,?~(or|and)~|,~?|~?[|/]~?)"
_BARE = r"\b(?!(?:or|and|etc|defaults?|e\.g)\b)\w(?:[\w+-]|\.(?=\w)){0,40}+"
_CUE = r"""(?P<cue>\b(one~of(~the~following|~these)?|either|must~be|can~be|accepts|choose(~from|~between)?
    |(allowed|valid|possible|supported|accepted|available|permitted)(~[a-z]+)?(~are|~is|(?=:))
    |(options|choices|values)(~are|(?=:))):?~[\[(]?)"""
_LITERAL_CUE = Pattern("allowed|valid|values|accepted|permitted|options|choices")
_QUOTED_LIST = Pattern(
    rf"({_CUE}|(?P<mark>:~|\())?(?P<items>{QUOTED}{_GLOSS}({_SEPARATOR}{QUOTED}{_GLOSS})+)", needs=" ".join(QUOTES)
)
_BARE_LIST = Pattern(
    rf"({_CUE}|(?P<mark>:~|\(|^))(?P<items>{_BARE}{_GLOSS}({_SEPARATOR}{_BARE}{_GLOSS})+)(?=~?([.;)\]]|,~[de]|$))",
    needs=", ~or~ | /",
)
_ITEM = Pattern(rf"(?P<value>{QUOTED}|{_BARE}){_GLOSS}")
_OFFERED = Pattern(
    rf"\b(use|pass|set~(it~|this~)?to|choose|specify|e\.g\.,?|such~as|for~example,?)~(?P<value>{QUOTED})",
    needs=" ".join(QUOTES),
)
_OPEN_ENDED = Pattern(
    r"\b(e\.g|eg\b|such~as|instance|example|like|includ|etc\b|others?\b|common|any\b|custom)|\.\.\.|…"
)
_DENIED = Pattern(
    r"""\b(not|never|no~longer|formerly|previously|removed|deprecated|instead~of|rather~than|unlike|except|maps?~to
    |means?|alias\w*)\b|n't"""
)

_LOOSE_LIST = Pattern(
    rf"""(\b(as|to|into|in|by|only|supports|between|among|is|are)~|:~
        |\()(?P<items>{_BARE}(,~{_BARE})+(,?~(or|and)~{_BARE})?)
    (?=~?([.;)]|$)|~(for|in|on|at|with)~|~are~(accepted|allowed|supported|valid))""",
    needs=",",
)
# "1 = low, 2 = high"
_LEGEND = Pattern(rf"(^|[,;:(]~?|[.]~)(?P<value>{QUOTED}|\d+)~?(=|~for|~means)~?[a-z]", needs="= ~for~ means")
_TABLE = re.compile(r"\|[ :|-]*-\|? *(?P<items>(?:\n *\|.*+){2,})")
_BULLETS = re.compile(r"(?::\**[ \t]*+|^)(?P<items>(?:(?:\n|^)[ \t]*+[-*•] .*+){2,})")
_FIRST_IN_ITS_LINE = Pattern(rf"\s*[-*•|]~*\**(?P<value>{QUOTED}|{_BARE})\**~*([:(|–—-].*)?")


class ValueList(NamedTuple):
    values: list[str]
    is_quoted: bool
    is_announced: bool = False  # by words such as "one of"
    is_literal: bool = False  # by words such as "allowed values", after which a bare word is copied as it stands
    is_set_off: bool = False  # by a colon or a bracket
    is_open: bool = False  # it gives examples only
    is_a_choice: bool = False  # it has an "or", and ends its sentence


def lists_in(text: str) -> list[ValueList]:
    return [
        ValueList(
            values=_values(match),
            is_quoted=pattern is _QUOTED_LIST,
            is_announced=bool(match["cue"]),
            is_literal=bool(_LITERAL_CUE.search(match["cue"] or "")) or match["items"].count("|") > 1,
            is_set_off=bool(match["mark"]),
            is_open=_is_open(match),
            is_a_choice=" or " in match["items"] and text[match.end() : match.end() + 1] in ("", ".", ")"),
        )
        for pattern in (_QUOTED_LIST, _BARE_LIST)
        for match in pattern.matches(text)
        if not _is_denied(match)
    ]


def loose_lists(text: str) -> list[ValueList]:
    """Also those that run on in a sentence or stand in lines. Only an enum that they fit shows them to be values."""
    found = lists_in(" ".join(text.split())) if _QUOTED_LIST.may_occur(text) else []
    found = [each for each in found if each.is_quoted]
    for match in _LOOSE_LIST.matches(text):
        if not _is_denied(match) and not _is_open(match):
            found.append(ValueList(_values(match), is_quoted=False))
    if len(legend := _LEGEND.matches(text)) > 1:
        found.append(ValueList([match["value"].strip(QUOTES) for match in legend], is_quoted=True))
    for block in [*_BULLETS.finditer(text), *_TABLE.finditer(text)] if "\n" in text else ():
        lines = [_FIRST_IN_ITS_LINE.fullmatch(line) for line in block["items"].strip().split("\n")]
        values = [line["value"] for line in lines if line]
        if len(values) == len(lines) and not _is_denied(block):
            found.append(ValueList([value.strip(QUOTES) for value in values], is_quoted=values[0][0] in QUOTES))
    return found


def offered_in(text: str) -> list[str]:
    """The single values that a text tells the model to use."""
    return [match["value"].strip(QUOTES) for match in _OFFERED.matches(text) if not _is_denied(match)]


def _values(match: re.Match[str]) -> list[str]:
    return [item["value"].strip(QUOTES) for item in _ITEM.matches(match["items"])]


def _is_open(match: re.Match[str]) -> bool:
    return bool(_OPEN_ENDED.search(" ".join(around(match.string, *match.span()))))


def _is_denied(match: re.Match[str]) -> bool:
    before, after = around(match.string, *match.span())
    return bool(_DENIED.search(f"{before} {after[:30]}"))
