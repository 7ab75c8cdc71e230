"""Each parameter beside what is said of it: in its own description, and in its tool's."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bench_audit.meaning.claims import Claims, Limit, claims_in
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import around
from bench_audit.subjects import Tool, read_once
from bench_core.contract import Json
from bench_core.schema import UNIONS
from bench_core.schema.fields import ARRAY, FORMATTED, LISTED, NUMBER, TEXT, Field
from bench_core.schema.values import bound, listed_values
from bench_core.tools.facts import Facts
from bench_core.tools.losses import Disproves, Doubt
from bench_core.tools.vocabulary import words
from bench_core.tools.words import name_parts

NO_REAL_BOUND = 2**31 - 1  # generators write the limits of a machine integer

_CHARACTERS = words("characters character chars char letters")
# A string with such a name nearly always takes one of a few values.
_CHOICES = words("status state mode direction order priority severity level visibility unit units kind")
_GIVES_AN_EXAMPLE = Pattern(r"""e\.?g\b|example|such~as|like\b|['"`(:,]|~or~|如""")
_END_OF_ARGUMENTS = Pattern(r"\n\s*(returns?|raises|examples?|notes?|:returns?)\b")
# "`limit` defaults to 50", "the status must be one of"
_PREDICATE = r"(defaults?|must|is|can|may|accepts|ranges)\b"
_AFTER_THE_NAME = rf"""[`'"]?(~(parameter|argument))?~(?={_PREDICATE}|\()"""
_SUBJECT = Pattern(rf"(?<![\w-])(?P<name>[\w-]++){_AFTER_THE_NAME}")
_END_OF_CLAUSE = Pattern(rf"""[.;](\s|$)|\n|(?<=\))|,?~(and|but|while)~(?=[`'"]?\w+[`'"]?~{_PREDICATE})""")
_CONDITION = Pattern(r"\b(if|when|unless|either|or|one~of|for|to)\b")
_LIMIT_BEFORE = Pattern(r"""\b(?P<kind>default|maximum|minimum)~(for~)?[`'"]?$""")  # "The default limit is 50"
_IS_LEFT_OUT = Pattern("is~(omitted|left~out|not~(given|set|specified|provided))")
_DEMANDED = Pattern(
    r"(^|[.]~)(requires|you~must~(provide|pass|supply|give|specify))~(an?~|the~)?`(?P<name>[\w-]+)`", needs="`"
)

# "`room` and `date` are required"
_SEVERAL_SUBJECTS = Pattern(
    r"""(^|[.]~)(both~)?(?P<names>([\w`'"-]+,~){0,8}[\w`'"-]+,?~and~[\w`'"-]+)~are~(both~|all~)?
    (?P<claim>required|mandatory|optional)([.]|$)""",
    needs="~are~",
)


class Prose(NamedTuple):
    field: Field
    pointer: str  # of the text, from the tool
    text: str
    claims: Claims


@read_once
def prose_of(tool: Tool) -> list[Prose]:
    """The texts about the tool's fields that claim anything."""
    texts = [
        (field, f"/inputSchema{at}/description", part["description"])
        for field in tool.facts.fields
        for at, part in field.parts.items()
        if isinstance(part.get("description"), str) and at in field.pointers
    ]
    texts += [(field, "/description", text) for field, text in _said_in_description(tool.facts)]
    return [Prose(field, at, text, claims) for field, at, text in texts if any(claims := claims_in(text))]


def _said_in_description(facts: Facts) -> Iterator[tuple[Field, str]]:
    by_name = {field.name.lower(): field for field in facts.parameters}
    if not by_name:
        return
    arguments = _END_OF_ARGUMENTS.text_before(facts.description) if facts.entries else ""
    listed = set()
    for entry in facts.entries:
        text = _END_OF_ARGUMENTS.text_before(entry.text.split("\n\n")[0]).strip()
        name = entry.name.lower()
        if name in by_name and name not in listed and text[:20] in arguments:
            listed.add(name)
            yield by_name[name], f"{text} {entry.aside}"
    mentioned = set(filter(facts.description.lower().__contains__, by_name.keys() - listed))
    for name, claim in _claims_in_sentences(facts.description) if mentioned else ():
        if name.lower() in mentioned:
            yield by_name[name.lower()], claim


def _claims_in_sentences(text: str) -> Iterator[tuple[str, str]]:
    """Each word that a sentence says something of, with that claim as a parameter's own description would put it."""
    for match in _SUBJECT.matches(text):
        before, _ = around(text, *match.span())
        claim = _END_OF_CLAUSE.text_before(text[match.end() : match.end() + 200])
        if limit := _LIMIT_BEFORE.search(before):
            yield match["name"], f"{limit['kind']} {claim}"
        elif not _CONDITION.search(before):
            yield match["name"], claim
        elif _IS_LEFT_OUT.match(claim):
            yield match["name"], f"if {claim}"
    for match in _SEVERAL_SUBJECTS.matches(text):
        yield from ((name.strip("`'\","), match["claim"]) for name in match["names"].split())
    for match in _DEMANDED.matches(text):
        if not _CONDITION.search(" ".join(around(text, *match.span()))):
            yield match["name"], "required"


def allowed_values(field: Field) -> list[Any]:
    """The values of its enums and consts; none if some branch takes free values."""
    values = [value for part in field.parts.values() for value in listed_values(part) or ()]
    is_open = any(_takes_free_values(part) for part in field.parts.values())
    return [] if is_open else [value for value in values if value is not None]


def _takes_free_values(part: Json) -> bool:
    leads_on = any(key in part for key in ("$ref", *UNIONS))
    return part.get("type") in ("string", "integer", "number") and listed_values(part) is None and not leads_on


def limits_by_keyword(prose: Prose) -> dict[str, list[Limit]]:
    """The limits that a text states, under the keywords that would hold them, such as maxLength."""
    found: dict[str, list[Limit]] = {}
    for side, limits in (("min", prose.claims.minimums), ("max", prose.claims.maximums)):
        for limit in limits:
            if keyword := _keyword_for(limit, prose.field, side):
                found.setdefault(keyword, []).append(limit)
    return found


def _keyword_for(limit: Limit, field: Field, side: str) -> str:
    """Empty if the limit may be about something else."""
    if limit.unit in _CHARACTERS and field.traits & TEXT:
        return f"{side}Length"
    if field.traits & ARRAY:
        return "" if field.traits & NUMBER and not limit.unit else f"{side}Items"
    return f"{side}imum" if field.traits & NUMBER else ""


def schema_limits(field: Field, keyword: str) -> list[tuple[float, bool]]:
    """Each limit of that kind on the field, and whether it is exclusive."""
    sign = -1 if keyword.startswith("max") else 1
    found = [limit for part in field.parts.values() if (limit := bound(part, keyword))]
    return [(sign * value, is_exclusive) for value, is_exclusive in found if abs(value) < NO_REAL_BOUND]


def missing_limits(tool: Tool) -> list[Doubt]:
    """A doubt for each field that takes only some values, by its prose or its name, while its schema takes any."""
    fields = [prose.field for prose in prose_of(tool) if _lacks_enum(prose) or _lacks_bound(prose)]
    documented = {entry.name: entry.text for entry in tool.facts.entries}
    fields += [field for field in tool.facts.fields if _is_an_open_choice(field, documented.get(field.name, ""))]
    return [Doubt("limit-not-in-schema", Disproves.LIMITS, (f"/inputSchema{field.pointers[0]}",)) for field in fields]


def _is_free_text(field: Field) -> bool:
    return field.traits & (TEXT | LISTED | FORMATTED) == TEXT


def _lacks_enum(prose: Prose) -> bool:
    lists = [each for each in prose.claims.lists if each.is_announced or (each.is_quoted and each.is_set_off)]
    is_closed = bool(lists) and not any(each.is_open or " " in "".join(each.values) for each in lists)
    return is_closed and _is_free_text(prose.field) and "separated" not in prose.text


def _lacks_bound(prose: Prose) -> bool:
    keywords = limits_by_keyword(prose)
    return not prose.field.traits & LISTED and not all(schema_limits(prose.field, each) for each in keywords)


def _is_an_open_choice(field: Field, entry: str) -> bool:
    if not _is_free_text(field) or _CHOICES.isdisjoint(name_parts(field.name)[-1:]):
        return False
    has_example = any(part.get("examples") or part.get("default") for part in field.parts.values())
    return not has_example and not any(map(_GIVES_AN_EXAMPLE.search, [*field.texts, entry]))
