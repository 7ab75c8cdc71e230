"""What a parameter's prose claims: a default, bounds, a list of values, and whether it must be given."""

import re
from functools import lru_cache
from typing import NamedTuple

from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import around

MAX_PROSE = 2_000  # characters read of one parameter's text

_QUOTES = "'\"`“”‘’"
_QUOTED = r"""(?:"[^"]{0,60}"|(?<!\w)'[^']{0,60}'(?!\w)|`[^`]{1,60}`|“[^”]{1,60}”|‘[^’]{1,60}’)"""
_DIGITS = r"-?(?:\d{1,3}(?:[,_]\d{3}){1,5}|\d{1,18})(?:\.\d{1,9})?(?:e-?\d{1,2})?(?![\dπ]|[.,]\d)"
_NUMBER = rf"(?<![\w.]){_DIGITS}"
_WORD = r"\w(?:[\w+/-]|\.(?=\w)){0,40}+"
_VALUE = rf"(?P<value>{_QUOTED}|{_NUMBER}|{_WORD})"
_AMOUNT = rf"(?P<value>{_NUMBER})(?P<unit>~?[a-z%]+)?"
_ENDS_THE_CLAUSE = r"(?=~?([.,;)]|$))"

_GIVEN = r"(given|set|specified|provided|supplied|stated)"
_LEFT_OUT = rf"""((if|when)~(it~)?(is~)?(omitted|unset|absent|left~out|not~{_GIVEN})
    |unless~((otherwise~)?{_GIVEN}(?!~\w)|overridden|(you~)?(say|specify|told|{_GIVEN})~otherwise))"""
_LEFT_OUT_NEEDS = "omitted unset absent left~out f~not~ n~not~ s~not~ unless"
_DEFAULTS = (
    Pattern(rf"\bdefault(s|ing)?(~(\w+~){{1,2}}?is|~value|~is|~to|~of)?~?[:=]?~?{_VALUE}", needs="default"),
    Pattern(
        rf"(?<![\w.]){_VALUE}((?<=\d)~[a-z]+)?~(by~default|is~the~default|\((the~)?default\)|{_LEFT_OUT})",
        needs=f"y~default e~default (default) {_LEFT_OUT_NEEDS}",
    ),
    Pattern(
        rf"({_LEFT_OUT}|by~default),?~(it~|this~)?(is~|uses~|returns~|falls~back~to~)?{_VALUE}",
        needs=f"y~default {_LEFT_OUT_NEEDS}",
    ),
    Pattern(rf"默认值?[为是]?[:：]?~?(?P<value>{_QUOTED}|{_DIGITS}|true|false)", needs="默认"),
)

_OF_A_LIMIT = r"(~(allowed|value|length|size|of|is)\b){0,3}[.:=]?~?"
_MAXIMUMS = (
    Pattern(
        rf"""(\bmax(imum)?{_OF_A_LIMIT}|<=~?|≤~?
        |\b(at~most|up~to|not?~(be~)?(more|greater|longer|larger|higher)~than|(cannot|can't|not)~exceed|capped~at
        |limited~to|as~(many|high|large)~as|less~than~or~equal~to)~){_AMOUNT}""",
        needs="max <= ≤ most up~to than exceed capped limited as~many as~high as~large",
    ),
    Pattern(rf"{_AMOUNT}~(max(imum)?|at~most|or~(less|fewer)){_ENDS_THE_CLAUSE}", needs="~max most less fewer"),
    Pattern(rf"最[大多]值?[为是]?[:：]?~?(?P<value>{_DIGITS})(?P<unit>)", needs="最"),
)
_MINIMUMS = (
    Pattern(
        rf"""((?<!\d~)\bmin(imum)?{_OF_A_LIMIT}|>=~?|≥~?
        |\b(at~least|not?~(be~)?(less|fewer|shorter|smaller|lower)~than|greater~than~or~equal~to
        |as~(few|low|small)~as)~){_AMOUNT}""",
        needs="min >= ≥ least than as~few as~low as~small",
    ),
    Pattern(rf"{_AMOUNT}~(minimum|at~least|or~(more|greater|higher)){_ENDS_THE_CLAUSE}", needs="~min least ~or~"),
)
_BELOW = Pattern(rf"\bmust~be~((less|fewer|smaller|shorter|lower)~than|under|below)~{_AMOUNT}", needs="must~be")
_ABOVE = Pattern(rf"\bmust~be~((greater|more|larger|longer|higher)~than|over|above)~{_AMOUNT}", needs="must~be")
_LOW = rf"(?<![:/-])(?P<low>{_NUMBER})(~\([\w~]{{1,20}}\))?"  # "1 (lowest) to 5"
_HIGH = rf"(?P<value>{_DIGITS})(?![:/-])(?P<unit>~?[a-z%]+)?"
_RANGES = (
    Pattern(rf"{_LOW}(~?(-|–|\x7e|\.\.)~?|~(to|through)~){_HIGH}"),
    Pattern(rf"\bbetween~{_LOW}~and~{_HIGH}", needs="between"),
)
_ADVICE_BEFORE = Pattern(
    r"""\b(e\.g|such~as|example|like|typical|usual|recommend|suggest|often|common|ideal|best|good|try\b|prefer|about
    |around|each|if\b|when\b)"""
)
_QUALIFIED_AFTER = Pattern(
    r"~?(\w+~)?(each|per(?!~(page|request|call))|for|on|when|if|is|are|means?|recommended|works?)\b"
)

_GLOSS = r"(?:~\([^()]{1,60}\))?"  # 'open' (not yet done)
_SEPARATOR = r"(,?~(or|and)~|,~?|~?[|/]~?)"
_BARE = r"\b(?!(?:or|and|etc|defaults?|e\.g)\b)\w(?:[\w+-]|\.(?=\w)){0,40}+"
_CUE = r"""(?P<cue>\b(one~of(~the~following|~these)?|either|must~be|can~be|accepts|choose(~from|~between)?
    |(allowed|valid|possible|supported|accepted|available|permitted)(~[a-z]+)?(~are|(?=:))
    |(options|choices|values)(~are|(?=:))):?~[\[(]?)"""
_LITERAL_CUE = Pattern("allowed|valid|values|accepted|permitted|options|choices")
_QUOTED_LIST = Pattern(
    rf"({_CUE}|(?P<mark>:~|\())?(?P<items>{_QUOTED}{_GLOSS}({_SEPARATOR}{_QUOTED}{_GLOSS})+)", needs=" ".join(_QUOTES)
)
_BARE_LIST = Pattern(
    rf"({_CUE}|(?P<mark>:~|\(|^))(?P<items>{_BARE}{_GLOSS}({_SEPARATOR}{_BARE}{_GLOSS})+)(?=~?([.;)\]]|,~[de]|$))",
    needs=", ~or~ | /",
)
_ITEM = Pattern(rf"(?P<value>{_QUOTED}|{_BARE}){_GLOSS}")
_OFFERED = Pattern(
    rf"\b(use|pass|set~(it~|this~)?to|choose|specify|e\.g\.,?|such~as|for~example,?)~(?P<value>{_QUOTED})",
    needs=" ".join(_QUOTES),
)
_OPEN_ENDED = Pattern(
    r"\b(e\.g|eg\b|such~as|instance|example|like|includ|etc\b|others?\b|common|any\b|custom)|\.\.\.|…"
)
_DENIED = Pattern(
    r"""\b(not|never|no~longer|formerly|previously|removed|deprecated|instead~of|rather~than|unlike|except|maps?~to
    |means?|alias\w*)\b|n't"""
)

_STANDS_ALONE = r"(^|[.(\[,;:-]~?|\*\*|\b(is|are|always)~)({})(~(field|parameter|argument))?(?=\**~?([.:,;!)\]-]|$))"
_REQUIRED = Pattern(
    _STANDS_ALONE.format("required|mandatory")
    + r"|\bmust~(always~)?be~(provided|given|specified|supplied)(?=[.;]|$)|必填|必需参数",
    needs="required mandatory must 必",
)
_OPTIONAL = Pattern(
    _STANDS_ALONE.format("optional|not~required")
    + rf"""|^(an~)?optional\b(?!~\w+~(are|is)\b)|\b{_LEFT_OUT}|\b(may|can)~be~(omitted|left~out)
    |\b(omit|leave~(it~|this~)?out)(~it|~this)?~(to|for)\b|(^|[(（，])可选[)），。]
    |(^|[.(,]~?)(defaults~to|default:)""",
    needs=f"default optional required omit leave 可选 {_LEFT_OUT_NEEDS}",
)
_CONDITION = Pattern(r"\b(if|when|unless|for|only|either|one~of|otherwise|with|without|except|or|whether|where|that)\b")


class Default(NamedTuple):
    text: str  # without its quotes
    is_quoted: bool
    is_announced: bool  # as in "default: main", unlike "the default branch"
    after: str  # the rest of its clause


class Limit(NamedTuple):
    value: float
    unit: str  # the next word, in lower case
    is_strict: bool = False  # the value itself is not allowed


class ValueList(NamedTuple):
    values: list[str]
    is_quoted: bool
    is_announced: bool  # by words such as "one of"
    is_literal: bool  # by words such as "allowed values", after which a bare word is copied as it stands
    is_set_off: bool  # by a colon or a bracket
    is_open: bool  # it gives examples only


class Claims(NamedTuple):
    defaults: list[Default]
    minimums: list[Limit]
    maximums: list[Limit]
    lists: list[ValueList]
    offered: list[str]  # single values that it tells the model to use
    required: str  # the words that say so, if any
    optional: str


_NO_CLAIMS = Claims([], [], [], [], [], "", "")
# Most texts are plain labels, which have none of the marks or words that any pattern above needs.
_MAY_CLAIM = re.compile(
    r"[^a-z .-]|default|required|mandatory|must|optional|omit|unset|absent|left|leave|unless|not | or "
)


def number_in(text: str) -> float | None:
    return _number(text) if re.fullmatch(_DIGITS, text, re.IGNORECASE) else None


@lru_cache(maxsize=8192)  # siblings share parameters
def claims_in(prose: str) -> Claims:
    text = " ".join(prose[:MAX_PROSE].replace("\n\n", ". ").split())
    if not _MAY_CLAIM.search(text.lower()):
        return _NO_CLAIMS
    minimums, maximums = _limits(text) if re.search(r"\d", text) else ([], [])
    return Claims(
        defaults=[_default(match) for pattern in _DEFAULTS for match in pattern.matches(text)],
        minimums=minimums,
        maximums=maximums,
        lists=_lists(text),
        offered=[match["value"].strip(_QUOTES) for match in _OFFERED.matches(text) if not _is_denied(match)],
        required=_unconditional(_REQUIRED, text),
        optional=_unconditional(_OPTIONAL, text),
    )


def _default(match: re.Match[str]) -> Default:
    before, after = around(match.string, *match.span("value"))
    value = match["value"].strip(_QUOTES)
    return Default(value, value != match["value"], before.rstrip().endswith((" is", " to", ":", "=")), after)


def _limits(text: str) -> tuple[list[Limit], list[Limit]]:
    def stated(patterns: tuple[Pattern, ...]) -> list[re.Match[str]]:
        return [match for pattern in patterns for match in pattern.matches(text) if _is_a_limit(match)]

    def limit(match: re.Match[str], group: str = "value") -> Limit:
        return Limit(_number(match[group]), (match["unit"] or "").strip().lower())

    ranges = [match for match in stated(_RANGES) if _number(match["low"]) < _number(match["value"])]
    minimums = [limit(match) for match in stated(_MINIMUMS)] + [limit(match, "low") for match in ranges]
    maximums = [limit(match) for match in stated(_MAXIMUMS) + ranges]
    minimums += [limit(match)._replace(is_strict=True) for match in stated((_ABOVE,))]
    maximums += [limit(match)._replace(is_strict=True) for match in stated((_BELOW,))]
    return minimums, maximums


def _is_a_limit(match: re.Match[str]) -> bool:
    """Not advice, an example, a special case, or the size of something else."""
    before, _ = around(match.string, *match.span())
    _, after = around(match.string, *match.span("value"))
    return not _ADVICE_BEFORE.search(before) and not _QUALIFIED_AFTER.match(after)


def _lists(text: str) -> list[ValueList]:
    return [
        ValueList(
            values=[item["value"].strip(_QUOTES) for item in _ITEM.matches(match["items"])],
            is_quoted=pattern is _QUOTED_LIST,
            is_announced=bool(match["cue"]),
            is_literal=bool(_LITERAL_CUE.search(match["cue"] or "")),
            is_set_off=bool(match["mark"]),
            is_open=bool(_OPEN_ENDED.search(" ".join(around(text, *match.span())))),
        )
        for pattern in (_QUOTED_LIST, _BARE_LIST)
        for match in pattern.matches(text)
        if not _is_denied(match)
    ]


def _is_denied(match: re.Match[str]) -> bool:
    before, after = around(match.string, *match.span())
    return bool(_DENIED.search(f"{before} {after[:30]}"))


def _unconditional(pattern: Pattern, text: str) -> str:
    """The first match that no "if" or "for" in its clause limits. One in brackets stands by itself."""
    for match in pattern.matches(text):
        before, after = around(text, match.start() + 2, match.end())
        is_bracketed = match[0].startswith(("(", "[")) and after.startswith((")", "]"))
        if is_bracketed or not (_CONDITION.search(before[:-2]) or _CONDITION.match(after.lstrip(" ,:-"))):
            return match[0].strip(" .([,;:-*")
    return ""


def _number(digits: str) -> float:
    return float(digits.replace(",", ""))
