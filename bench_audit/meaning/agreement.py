"""Whether a value in prose is the one in the schema. Prose is loose, so only a plain difference counts."""

import re
from typing import Any

from bench_audit.meaning.claims import Default, Limit, number_in, numbers_in
from bench_audit.meaning.declared import allowed_values, default_of
from bench_audit.meaning.mentions import spelling, spellings
from bench_audit.meaning.parameters import Prose
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.value_lists import ValueList
from bench_audit.values import shown, some
from bench_core.tools.vocabulary import words

_TRUE, _FALSE = words("true on yes enabled"), words("false off no disabled")
_NO_LITERAL = words("none null empty all any now today auto unset current nothing unlimited blank everything both")
# Prose may use a larger unit than the schema: "30 seconds" for 30000, "5 MB" for 5242880, "80%" for 0.8.
_UNIT = Pattern(
    r"""~?(%|percent|[kmg]i?b?|[kmg](bps|wh?|hz|m|g|l|pa)|[smhd]|ms|(milli)?sec\w*|min\w*
    |hours?|hrs?|days?|weeks?|months?|years?|\w*bytes?
    |million|thousand|dollars?|euros?|pounds?|yuan|usd|eur|gbp|[秒分小天])(?![a-z])"""
)
_ON_ANOTHER_SCALE = Pattern(r"~?(°|[ap]\.?m\b)")  # "25 °C" for 298.15, "2 pm" for 14
_ONE_OF_A_PAIR = Pattern(r"(~?[x×]~?|[:/])\d")  # 1280x720, or 16:9
_FILE_ENDINGS = {"excel": "xls", "word": "doc", "powerpoint": "ppt"}
_SECONDS = (60, 3600, 86_400, 604_800)  # in a minute, an hour, a day and a week
_UNIT_SIZES = (7, 12, 24, 30, 100, 168, 365, 1440, 10_080, *_SECONDS, *[1000 * each for each in _SECONDS])
_UNIT_SIZES_OF_DATA = tuple(base**power for base in (1000, 1024) for power in (1, 2, 3))


def wrong_default(prose: Prose) -> tuple[str, str] | None:
    """A default that the prose states, and what the schema has against it."""
    stated = prose.claims.defaults
    default, values = default_of(prose.field), allowed_values(prose.field)
    if default is not None:
        verdicts = [_is_the_default(each, default, values) for each in stated]
        if False in verdicts and True not in verdicts:
            return stated[verdicts.index(False)].text, f"default is {shown(default)}"
    elif values:
        quoted = [each.text for each in stated if each.is_quoted and each.text]
        if quoted and spellings(values).isdisjoint(map(spelling, quoted)):
            return quoted[0], f"enum is {some(values)}"
    return None


def is_same_limit(stated: Limit, limit: float, is_exclusive: bool, text: str) -> bool:
    if limit in (0, -1) and re.search(rf"(?<![\d.]){limit:.0f}\b", text):  # "1 to 100, or 0 for all"
        return True
    if (is_exclusive or stated.is_strict) and abs(stated.value - limit) <= 1:  # "under 10" is "at most 9"
        return True
    units = [stated.unit] if stated.unit else [after for _, after in numbers_in(text)]  # "3 days, or 5 at most"
    return any(_is_same_amount(stated.value, limit, unit) for unit in units or [""])


def refused_values(prose: Prose, values: list[Any]) -> list[str]:
    """The values that the prose offers and the enum lacks. One in quotes gets copied, so it must be exact."""
    exact = {value if isinstance(value, str) else shown(value) for value in values} | {"", "null"}
    refused = [value for value in prose.claims.offered if value not in exact and re.fullmatch(r"[\w.-]+", value)]
    for listed in _lists_of_values(prose, values):
        others = [value for value in listed.values if value not in exact]
        if listed.is_quoted:
            refused += others
        elif listed.is_literal:
            refused += [value for value in others if spelling(value) not in spellings(values)]
        else:
            refused += [value for value in others if not _loosely_names(value, values)]
    return list(dict.fromkeys(refused))


def unsaid_values(prose: Prose, values: list[Any]) -> list[Any]:
    """The enum's values that the prose never mentions, where it claims to list them all."""
    if not any(each.is_announced and not each.is_open for each in _lists_of_values(prose, values)):
        return []
    said = spelling(prose.text)
    return [value for value in values if spelling(str(value)) not in said]


def _is_the_default(stated: Default, default: Any, values: list[Any]) -> bool | None:
    """None where the words are no value of the default's kind, as in "defaults to the current folder"."""
    if isinstance(default, bool):
        word = stated.text.lower()
        is_plain = word in ("true", "false") or not stated.after.strip(" .)") or "default" in stated.after
        return (word in _TRUE) == default if is_plain and word in _TRUE | _FALSE else None
    if isinstance(default, int | float):
        number = None if _ONE_OF_A_PAIR.match(stated.after) else number_in(stated.text)
        return None if number is None else _is_same_amount(number, default, stated.after)
    if not isinstance(default, str):
        return None
    said, actual = spelling(stated.text), spelling(default)
    if said == actual:
        return True
    if said in spellings(values):
        return False
    if said in actual or actual in said or actual in spelling(stated.after):
        return None
    stands_alone = stated.is_announced and stated.after[:1] in ("", ")", ",", ".") and said not in _NO_LITERAL
    is_a_name_for_it = stated.text.istitle() and not default.istitle()  # "English" for "en"
    is_a_participle = said.endswith("ed") and not actual.endswith("ed")  # "the default path is ignored"
    is_a_value = stands_alone and not (values or is_a_name_for_it or is_a_participle)
    return False if stated.is_quoted or is_a_value else None


def _is_same_amount(stated: float, actual: float, after: str) -> bool:
    if stated == actual or _ON_ANOTHER_SCALE.match(after):
        return True
    sizes = _UNIT_SIZES + _UNIT_SIZES_OF_DATA if _UNIT.match(after) else ()
    return any(actual in (stated * size, stated / size) for size in sizes)


def _lists_of_values(prose: Prose, values: list[Any]) -> list[ValueList]:
    """The lists in the prose that are of this parameter's values, and not of something else."""
    found = []
    for listed in prose.claims.lists:
        known = len(spellings(values).intersection(map(spelling, listed.values)))
        signs = known + listed.is_quoted + listed.is_announced + listed.is_literal + _is_whole_choice(listed)
        is_marked = listed.is_quoted or listed.is_announced or listed.is_literal
        if signs >= 2 and (is_marked or known >= len(listed.values) / 2):
            found.append(listed)
    return found


def _is_whole_choice(listed: ValueList) -> bool:
    """As in "Sort by 'name' or 'date'", "Must be low, medium or high" and "Size: 1m | 5m | 1h"."""
    if listed.is_open:
        return False
    is_plain = listed.is_quoted or (listed.is_announced and len(listed.values) > 2)
    return (listed.is_a_choice and is_plain) or (listed.is_literal and listed.is_set_off)


def _loosely_names(word: str, values: list[Any]) -> bool:
    """As "ascending" names asc, and "Markdown" md."""
    said = _FILE_ENDINGS.get(spelling(word), spelling(word))
    return any(said in each or _abbreviates(each, said) for each in spellings(values) if each)


def _abbreviates(short: str, word: str) -> bool:
    letters = iter(word)  # each search goes on from where the last one ended
    return short[0] == word[:1] and all(letter in letters for letter in short)
