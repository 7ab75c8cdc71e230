"""What a parameter's prose claims: a default, bounds, a list of values, and whether it must be given."""

import re
from functools import lru_cache
from typing import NamedTuple

from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import around
from bench_audit.meaning.value_lists import QUOTED, QUOTES, ValueList, lists_in, offered_in

MAX_PROSE = 2_000  # characters read of one parameter's text

_DIGITS = r"-?(?:\d{1,3}(?:[,_]\d{3}){1,5}|\d{1,18})(?:\.\d{1,9})?(?:e-?\d{1,2})?(?![\dπ]|[.,]\d)"
_NUMBER = rf"(?<![\w.]){_DIGITS}"
_WORD = r"\w(?:[\w+/-]|\.(?=\w)){0,40}+"
_VALUE = rf"(?P<value>{QUOTED}|{_NUMBER}|{_WORD})"
_AMOUNT = rf"(?P<value>{_NUMBER})(?P<unit>~?[a-z%]+)?"
_ENDS_THE_CLAUSE = r"(?=~?([.,;)]|$))"

_NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve"
_SPELT_OUT = dict(zip(_NUMBER_WORDS.split(), range(2, 13), strict=True))
_SPELT_OUT |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_SPELT_NUMBER = Pattern(
    rf"(?<=~)({'|'.join(_SPELT_OUT)})\b(?!-|~(hundred|thousand|million|dozen))", needs=" ".join(_SPELT_OUT)
)
_MARKED_NUMBER = Pattern(r"(\*\*|`)(-?\d[\d.,]*)\1", needs="** `")
_NUMBER_IN_TEXT = Pattern(rf"(?P<value>{_NUMBER})-?")

_GIVEN = r"(given|set|specified|provided|supplied|stated|passed|chosen)"
_LEFT_OUT = rf"""((if|when)~(it~)?(is~)?(omitted|unset|absent|left~out|not~{_GIVEN})
    |unless~((otherwise~)?{_GIVEN}(?!~\w)|overridden|(you~)?(say|specify|told|{_GIVEN})~otherwise))"""
_LEFT_OUT_NEEDS = "omitted unset absent left~out f~not~ n~not~ s~not~ unless"
BY_DEFAULT = Pattern(
    rf"""\b(by~default|as~(the~)?default|{_LEFT_OUT}|unless~(you|told|asked|(an?~|the~)?\S+~(is|says))\b[^,]*|is~assumed
    |(if|when)~\S+~is~(omitted|left~out|not~{_GIVEN})
    |(if|when)~(you~)?(not|no|none|nothing|don't|do~not|omit|leave|left)\b[^,]{{0,40}},
    |^(without|with~no)~[^,]{{1,30}}?(,|~(you|it)\b)
    |\b(leave~(it~)?(unset|empty|blank|out)|omit(~it)?)~(for|to~(get|use)))""",
    needs=f"default assumed s~not~ leave omit with~no without if~no when~no if~you when~you f~left n~left "
    f"{_LEFT_OUT_NEEDS}",
)
_DEFAULTS = (
    Pattern(rf"\bdefault(s|ing)?(~(\w+~){{1,2}}?is|~value|~is|~to|~of)?~?[:=]?~?{_VALUE}", needs="default"),
    Pattern(
        rf"(?<![\w.]){_VALUE}((?<=\d)~[a-z]+)?~(by~default|is~the~default|\((the~)?default\)|{_LEFT_OUT})",
        needs=f"y~default e~default (default) {_LEFT_OUT_NEEDS}",
    ),
    Pattern(
        rf"({_LEFT_OUT}|(?<!\w~)by~default),?~(it~|this~)?(is~|uses~|returns~|falls~back~to~)?{_VALUE}",
        needs=f"y~default {_LEFT_OUT_NEEDS}",
    ),
    Pattern(rf"默认值?[为是]?[:：]?~?(?P<value>{QUOTED}|{_DIGITS}|true|false)", needs="默认"),
)

_OF_A_LIMIT = r"(~(allowed|value|length|size|of|is)\b){0,3}[.:=]?~?"
_MAXIMUMS = (
    Pattern(
        rf"""(\bmax(imum)?{_OF_A_LIMIT}|<=~?|≤~?
        |\b(at~most|up~to|(not?|cannot)~(be~)?(more|greater|longer|larger|higher|bigger)~than
            |(cannot|can't|not)~(exceed|(be|go)~(above|over))|capped~at
        |limited~to|as~(many|high|large|long|much)~as|less~than~or~equal~to)~){_AMOUNT}""",
        needs="max <= ≤ most up~to than exceed above over capped limited as~many as~high as~large as~long as~much",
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
    Pattern(rf"{_LOW}(~?(-|–|\x7e|\.\.)~?|~(to|through|until|up~to)~){_HIGH}"),
    Pattern(rf"\bbetween~{_LOW}~and~{_HIGH}", needs="between"),
)
_ADVICE_BEFORE = Pattern(
    r"""\b(e\.g|such~as|example|like|typical|usual|recommend|suggest|often|common|ideal|best|good|try\b|prefer|about
    |(many|most|some)~\w+~\w+~$|\b(an?|every)~\w+~(can~|may~)?(holds?|has|have|contains?|gets?)~$
    |ages\b|aged\b|around|each[^,]*$|if\b|when\b)"""
)
_QUALIFIED_AFTER = Pattern(
    r"""~?(\w+~)?(each|per(?!~(page|request|call|batch|run|query|search|order|booking|message))
    |for|on|when|if|is|are|means?|recommended|works?)\b"""
)

_STANDS_ALONE = (
    r"(^|[.(\[,;:-]~?|\*\*|\b(is|are|always)~)({})(~(field|parameter|argument|always))?(?=\**~?([.:,;!)\]-]|$))"
)
_REQUIRED = Pattern(
    _STANDS_ALONE.format("required|mandatory|obligatory|compulsory")
    + r"|\bmust~(always~)?be~(always~)?(provided|given|specified|supplied|filled)(?=[.;]|,~otherwise|$)|必填|必需参数",
    needs="required mandatory obligatory compulsory must 必",
)
_OPTIONAL = Pattern(
    _STANDS_ALONE.format("optional|not~required")
    + rf"""|^(an~)?optional\b(?!~\w+~(are|is)\b)|\b{_LEFT_OUT}|\b(may|can)~be~(omitted|skipped|left~(out|off|away))
    |\b(omit|leave~(it~|this~)?out)(~it|~this)?~(to|for)\b|(^|[(（，])可选[)），。]
    |(^|[.(,]~?)(defaults~to|default:)""",
    needs=f"default optional required omit leave left skipped 可选 {_LEFT_OUT_NEEDS}",
)
_MAY_BE_OMITTED = Pattern(r"(^|[.;,(]~?)(?P<words>(may|can)~be~(omitted|left~out))~(if|when|for)\b", needs="~be~")
_NOT_REQUIRED = Pattern(r"\brequired\??:~(no|false)\b|\bnon-required", needs="required: required? -required")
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


class Claims(NamedTuple):
    defaults: list[Default]
    minimums: list[Limit]
    maximums: list[Limit]
    lists: list[ValueList]
    offered: list[str]  # single values that it tells the model to use
    required: str  # the words that say so, if any
    optional: str

    def join(self, other: "Claims") -> "Claims":
        return Claims(
            self.defaults + other.defaults,
            self.minimums + other.minimums,
            self.maximums + other.maximums,
            self.lists + other.lists,
            self.offered + other.offered,
            self.required or other.required,
            self.optional or other.optional,
        )


NO_CLAIMS = Claims([], [], [], [], [], "", "")
# Most texts are plain labels, which have none of the marks or words that any pattern above needs.
_MAY_CLAIM = re.compile(
    r"[^a-z .-]|default|required|atory|compulsory|must|skipped|optional|omit|unset|absent|left|leave|unless|not | or "
)


def number_in(text: str) -> float | None:
    return _number(text) if re.fullmatch(_DIGITS, text, re.IGNORECASE) else None


def numbers_in(text: str) -> list[tuple[str, str]]:
    """Each number, in digits, and the text after it."""
    return [(match["value"], match.string[match.end() :]) for match in _NUMBER_IN_TEXT.matches(_with_digits(text))]


@lru_cache(maxsize=8192)  # siblings share parameters
def claims_in(prose: str) -> Claims:
    text = _with_digits(" ".join(prose[:MAX_PROSE].replace("\n\n", ". ").split()))
    text = _NOT_REQUIRED.replace(text, "Optional")
    if not _MAY_CLAIM.search(text.lower()):
        return NO_CLAIMS
    minimums, maximums = _limits(text) if re.search(r"\d", text) else ([], [])
    return Claims(
        defaults=[_default(match) for pattern in _DEFAULTS for match in pattern.matches(text)],
        minimums=minimums,
        maximums=maximums,
        lists=lists_in(text),
        offered=offered_in(text),
        required=_unconditional(_REQUIRED, text),
        optional=_unconditional(_OPTIONAL, text) or _sometimes_optional(text),
    )


def _with_digits(text: str) -> str:
    """ "One" stays a word, since it seldom is a number."""
    text = _MARKED_NUMBER.replace(text.replace("−", "-"), r"\2")
    return _SPELT_NUMBER.replace(text, lambda match: str(_SPELT_OUT.get(match[0].lower(), match[0])))


def _default(match: re.Match[str]) -> Default:
    before, after = around(match.string, *match.span("value"))
    value = match["value"].strip(QUOTES)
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


def _unconditional(pattern: Pattern, text: str) -> str:
    """The first match that no "if" or "for" in its clause limits. One in brackets stands by itself."""
    for match in pattern.matches(text):
        before, after = around(text, match.start() + 2, match.end())
        is_bracketed = match[0].startswith(("(", "[")) and after.startswith((")", "]"))
        if is_bracketed or not (_CONDITION.search(before[:-2]) or _CONDITION.match(after.lstrip(" ,:-"))):
            return match[0].strip(" .([,;:-*")
    return ""


def _sometimes_optional(text: str) -> str:
    """A parameter that may ever be left out cannot be in the required list."""
    found = _MAY_BE_OMITTED.search(text)
    return found["words"] if found else ""


def _number(digits: str) -> float:
    return float(digits.replace(",", ""))
