"""Claims that name no parameter, such as "Gives 20 hits by default". The value or its unit shows which one is meant."""

import re
from collections.abc import Iterator

from bench_audit.meaning.claims import (
    BY_DEFAULT,
    NO_CLAIMS,
    Claims,
    Default,
    Limit,
    claims_in,
    numbers_in,
)
from bench_audit.meaning.declared import allowed_values, default_of, has_limit
from bench_audit.meaning.effects import leading_verb
from bench_audit.meaning.mentions import mentions, spelling, spellings
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import sentences
from bench_audit.meaning.value_lists import ValueList, loose_lists
from bench_audit.meaning.verbs import OFTEN_NOUNS
from bench_core.schema.fields import ARRAY, NUMBER, Field
from bench_core.tools.vocabulary import words
from bench_core.tools.words import content_words, name_parts, opening, stems

MAX_CLAUSES = 30  # read of one text

_LABEL = Pattern(r"\W*(?P<name>[\w-]+)\**(~?\(|:)")
_PLAINLY_NAMED = Pattern(r"\b(with(out)?(~no|~an?)?|(if|when)(~no)?)~(?P<name>\w+)(?=[.,]|~(given|is|it|you)\b)")
_DENIES = Pattern(r"\b(not|no|never|except|but|without|instead|rather|other|only|if|when|for)\b|n't")
_TIMES = content_words(["ms", "seconds", "minutes", "hours", "days", "weeks", "months", "years"])
_NO_UNIT = Pattern(r"[~.)]*$|~(per|at~a~time|is~used|are~returned)\b")
_SHOWS, _HIDES = words("include show with enable use"), words("exclude hide skip omit ignore without disable no")
_IS_HIDDEN = Pattern(
    r"""\b((is|are)~(excluded|left~out|omitted|hidden|skipped|ignored|filtered~out|disabled|off|not~\w+ed|not~shown)
    |excludes|omits|hides|skips|ignores|leaves~out)\b"""
)
_IS_SHOWN = Pattern(r"\b((is|are)~(included|shown|returned|listed|attached|added|enabled|on)|includes)\b")
_COUNTS_RESULTS = words("limit count maxresults numresults pagesize perpage topk topn maxitems")
_RESULTS = content_words(["results", "items", "hits", "rows", "records", "entries", "matches"])
_IS_OF_THE_CALL = Pattern(r"scale~(of|from)~\d|\d~(in~(one|a~single)|per)~(call|request)\b|\d~at~(a~time|once)")
_MAY_DO = Pattern(r"(?<!you)(?<!it)~(can|may)~(?!be|return)")
_IN_ALL = Pattern(r"\b(total|overall|in~all|across|altogether)\b")
_CHARACTERS = stems("characters") | stems("chars")


def implied_claims(text: str, fields: list[Field], is_own: bool) -> Iterator[tuple[Field, Claims]]:
    """`is_own` says that the text is about the one field given. Otherwise it is the tool's description."""
    for listed in loose_lists(text) if any(map(allowed_values, fields)) else ():
        if field := _owner_of_list(listed, fields):
            yield field, NO_CLAIMS._replace(lists=[listed])
    for clause in _clauses(text) if BY_DEFAULT.may_occur(text) else ():
        if BY_DEFAULT.search(clause):
            named = _named_in(clause, fields)
            yield from _implied_default(BY_DEFAULT.replace(clause, ""), named or fields, is_own or len(named) == 1)
    if not is_own and any(map(has_limit, fields)):
        for clause in _clauses(text):
            yield from _implied_limits(clause, _named_in(clause, fields) or fields)


def _clauses(text: str) -> list[str]:
    return [clause for sentence in sentences(text) for clause in sentence.split("; ")][:MAX_CLAUSES]


def _named_in(clause: str, fields: list[Field]) -> list[Field]:
    """The fields that a clause names as code, as its label, or as what a call has or lacks."""
    label = _LABEL.match(clause)
    names = {mention.name for mention in mentions(clause)} | {label["name"] if label else ""}
    names |= {match["name"] for match in _PLAINLY_NAMED.matches(clause)}
    return [field for field in fields if field.name in names]


def _owner_of_list(listed: ValueList, fields: list[Field]) -> Field | None:
    """The field whose enum has most of the list."""
    said = spellings(listed.values)
    known = [len(said & spellings(allowed_values(field))) for field in fields]
    enough = 1 if listed.is_quoted and listed.is_announced else max(2, len(said) / 2)
    others = spellings(field.name for field in fields)
    return fields[known.index(max(known))] if max(known) >= enough and said.isdisjoint(others) else None


def _implied_default(clause: str, fields: list[Field], is_own: bool) -> Iterator[tuple[Field, Claims]]:
    """A clause that fits several fields says nothing sure of any."""
    found = [(field, default) for field in fields if (default := _default_said(clause, field, is_own))]
    if len(found) == 1:
        field, default = found[0]
        yield field, NO_CLAIMS._replace(defaults=[default])


def _default_said(clause: str, field: Field, is_own: bool) -> Default | None:
    default = default_of(field)
    if isinstance(default, bool):
        return _switch_said(clause, field)
    if default is None or _DENIES.search(clause):
        return None
    if isinstance(default, int | float):
        numbers = numbers_in(clause)
        if len(numbers) != 1 or claims_in(clause).maximums or claims_in(clause).minimums:
            return None
        number, after = numbers[0]
        if _TIMES & _unit(after) and not is_own and not _is_about_the_call(clause):
            return None  # "Renewal starts 30 days out" is about something else
        measures_it = _measures(after, field) or (is_own and _is_of_nothing_else(after, field))
        return Default(number, False, False, after) if measures_it else None
    said = f" {' '.join(name_parts(clause))} "
    named = [str(value) for value in allowed_values(field) if f" {' '.join(name_parts(str(value)))} " in said]
    is_a_plain_word = named and not stems(named[0])  # such as "all"
    return Default(named[0], False, False, "") if len(named) == 1 and not is_a_plain_word else None


def _is_of_nothing_else(after: str, field: Field) -> bool:
    """Whether a number has no unit, or a unit of time where the field's name has one too."""
    is_a_time = _TIMES & stems(field.name) and _TIMES & _unit(after)
    return bool(is_a_time or _NO_UNIT.match(after))


def _switch_said(clause: str, field: Field) -> Default | None:
    """As "Drafts are left out by default" says that `include_drafts` is false."""
    parts = name_parts(field.name)
    things = content_words([part for part in parts if part not in _SHOWS | _HIDES])
    if not things or not things <= content_words(opening(clause)):
        return None
    is_hidden, is_shown = bool(_IS_HIDDEN.search(clause)), bool(_IS_SHOWN.search(clause))
    if is_hidden == is_shown or re.search(r"\b(only|true|false)\b", clause):
        return None
    return Default("true" if is_shown == _HIDES.isdisjoint(parts) else "false", False, True, "")


def _implied_limits(clause: str, fields: list[Field]) -> Iterator[tuple[Field, Claims]]:
    claims = claims_in(clause)
    if not (claims.minimums or claims.maximums) or _IN_ALL.search(clause) or BY_DEFAULT.search(clause):
        return
    for field in filter(has_limit, fields):
        minimums = [limit for limit in claims.minimums if _is_its_limit(limit, field, fields, clause)]
        maximums = [limit for limit in claims.maximums if _is_its_limit(limit, field, fields, clause)]
        if minimums or maximums:
            yield field, NO_CLAIMS._replace(minimums=minimums, maximums=maximums)


def _is_its_limit(limit: Limit, field: Field, fields: list[Field], clause: str) -> bool:
    if limit.value == default_of(field):  # "Returns up to 10 rooms" describes a call without the parameter
        return False
    if stems(limit.unit) & _CHARACTERS:
        said = content_words(opening(clause))
        return [each for each in fields if stems(each.name) <= said and has_limit(each)] == [field]
    counting = [each for each in fields if each.traits & (NUMBER | ARRAY)]
    if limit.unit in ("", "in", "per", "at"):  # "Takes up to 50 in one call"
        return counting == [field] and bool(_IS_OF_THE_CALL.search(clause) or _named_in(clause, fields))
    if not _unit(limit.unit) & stems(field.name) and _MAY_DO.search(clause):  # "A guest may keep up to 3 items"
        return False
    return [each for each in counting if _measures(limit.unit, each)] == [field]


def _is_about_the_call(clause: str) -> bool:
    """Whether it opens with a verb, and so has the tool for its subject."""
    return leading_verb(clause.lstrip(", ")) not in OFTEN_NOUNS | {""}


def _unit(after: str) -> frozenset[str]:
    return content_words(opening(after)[:1])


def _measures(after: str, field: Field) -> bool:
    """Whether the words after a number name what the field counts."""
    unit = _unit(after)
    if unit & stems(field.name) or (unit & _RESULTS and spelling(field.name) in _COUNTS_RESULTS):
        return True
    return any(unit & content_words(opening(text)[:4]) for text in field.texts)
