"""Each parameter beside what is said of it: in its own description, and in its tool's."""

from typing import NamedTuple

from bench_audit.meaning.attribution import END_OF_ARGUMENTS, said_in_description
from bench_audit.meaning.claims import Claims, Limit, claims_in
from bench_audit.meaning.declared import schema_limits
from bench_audit.meaning.implied import implied_claims
from bench_audit.meaning.patterns import Pattern
from bench_audit.subjects import Tool, read_once
from bench_core.schema.fields import ARRAY, BOOLEAN, FORMATTED, LISTED, NUMBER, TEXT, Field
from bench_core.tools.losses import Disproves, Doubt
from bench_core.tools.vocabulary import words
from bench_core.tools.words import name_parts

_CHARACTERS = words("characters character chars char letters")
# A string with such a name nearly always takes one of a few values.
_CHOICES = words("status state mode direction order priority severity level visibility unit units kind")
_GIVES_AN_EXAMPLE = Pattern(r"""e\.?g\b|example|such~as|like\b|['"`(:,]|~or~|如""")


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
    texts += [(field, "/description", text) for field, text in said_in_description(tool.facts)]
    found = [Prose(field, at, text, claims_in(text)) for field, at, text in texts]
    for field, at, text in texts:
        if field.traits & (LISTED | NUMBER | BOOLEAN):
            found += [Prose(field, at, text, claims) for _, claims in implied_claims(text, [field], is_own=True)]
    description = END_OF_ARGUMENTS.text_before(tool.facts.description)
    for field, claims in implied_claims(description, tool.facts.parameters, is_own=False):
        found.append(Prose(field, "/description", description, claims))
    return _one_per_text([prose for prose in found if any(prose.claims)])


def _one_per_text(found: list[Prose]) -> list[Prose]:
    """All that one text says of a field is judged together, so that a fault is reported once."""
    joined: dict[tuple[tuple[str, ...], str], Prose] = {}
    for prose in found:
        key = prose.field.path, prose.pointer
        if earlier := joined.get(key):
            prose = prose._replace(text=f"{earlier.text} {prose.text}", claims=earlier.claims.join(prose.claims))
        joined[key] = prose
    return list(joined.values())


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
