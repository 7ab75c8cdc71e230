"""The blind rubric: five scores from what a client receives. METHODOLOGY.md gives each formula.

Every check pays for evidence that is present, out of a total that the evidence cannot change, and of a sibling it
sees the name alone. So taking something out of a tool raises no score, its own or another's.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import fsum
from typing import Any

from msgspec import Struct

from bench_core.contract import Json
from bench_core.loose import strings_of, table_at, text_of
from bench_core.schema import SchemaMap
from bench_core.schema.fields import NARROWED, SHAPED, TYPED, Field, as_field, fields_of
from bench_core.stats import half_up, rounded_mean
from bench_core.tools.credentials import is_secret_name
from bench_core.tools.dimensions import DIMENSIONS, Scores
from bench_core.tools.words import (
    MAX_TEXT,
    describes,
    documented_names,
    gist,
    name_parts,
    opening_kind,
    stems,
)

SELECTION, PARAMETERS, COMPOSITION, SAFETY, COMPLETENESS = DIMENSIONS


class Loss(Struct, frozen=True, gc=False):
    dimension: str
    points: int
    reason: str
    fix: str


_NO_SCHEMA = ("There is no input schema.", "Add an inputSchema, even for a tool without parameters.")
_SHAPE_FIX = "Give each a type, each array its items and each object its properties."
_OPENING_FIX = "Open with a sentence that says what the tool does, in the words of its name or of a parameter."
_POOR_OPENINGS = {
    "nothing": Loss(SELECTION, 52, "The opening was not recognised as a sentence about this tool.", _OPENING_FIX),
    "untied": Loss(SELECTION, 22, "The first sentence does not lead with the words of the name.", _OPENING_FIX),
    "terse": Loss(SELECTION, 26, "The opening is terse.", _OPENING_FIX),
}
_NO_OUTPUT = Loss(COMPOSITION, 70, "The output is not declared.", "Add an outputSchema with typed fields.")


class ToolScore(Struct, frozen=True, gc=False):
    scores: Scores
    losses: list[Loss]  # those of a dimension add up to 100 minus its score


class Facts(Struct, gc=False):
    """What the rubric, the risks and the rules all read from one tool."""

    tool: Json
    name: str
    description: str
    words: frozenset[str]  # of the description
    schema: SchemaMap | None  # of the input
    output: SchemaMap | None
    root: list[Json]  # the schema, and what it reaches through `$ref` and unions
    required: set[str]
    fields: list[Field]
    parameters: list[Field]  # the top-level fields
    names: list[str]  # the tool's, then its parameters'
    name_words: frozenset[str]  # of all those


def read_facts(tool: Any) -> Facts:
    tool = table_at(tool)
    name, description = text_of(tool.get("name")), text_of(tool.get("description"))[:MAX_TEXT]
    schema, output = _schema_at(tool, "inputSchema"), _schema_at(tool, "outputSchema")
    root = schema.parts("") if schema else []
    required = {name for part in root for name in strings_of(part.get("required"))}
    fields = fields_of(schema) if schema else []
    parameters = [field for field in fields if not field.depth]
    names = [name, *[field.name for field in parameters]]
    own = frozenset().union(*map(stems, names))
    words = gist(description)
    return Facts(tool, name, description, words, schema, output, root, required, fields, parameters, names, own)


def _schema_at(tool: Json, key: str) -> SchemaMap | None:
    return SchemaMap(tool[key]) if isinstance(tool.get(key), dict) else None


def score_tools(tools: Sequence[Json]) -> list[ToolScore]:
    """Score the tools of one list, which are each other's siblings. A tool may be malformed in any way."""
    return score_facts([read_facts(tool) for tool in tools])


def score_facts(siblings: Sequence[Facts]) -> list[ToolScore]:
    """`score_tools`, for a caller that also wants the risks and reads each tool once."""
    names = Counter([name_parts(facts.name) for facts in siblings])
    name_words = Counter([word for facts in siblings for word in stems(facts.name)])
    results = []
    for facts in siblings:
        losses = [
            *_selection(facts, names, name_words),
            *_parameters(facts),
            *_composition(facts),
            *_safety(facts),
            *_completeness(facts),
        ]
        losses = [loss for loss in losses if loss.points]
        points = dict.fromkeys(DIMENSIONS, 100)
        for loss in losses:
            points[loss.dimension] -= loss.points
        scores: Scores = dict(points)
        if facts.schema is not None and not facts.fields:
            scores[PARAMETERS] = None
        scores["overall"] = rounded_mean(scores.values())
        results.append(ToolScore(scores, losses))
    return results


def _selection(facts: Facts, names: Counter[tuple[str, ...]], name_words: Counter[str]) -> Iterator[Loss]:
    parts, own = name_parts(facts.name), stems(facts.name)
    if not parts:
        yield Loss(SELECTION, 40, "The tool has no name.", "Name it with an action and an object.")
    elif names[parts] > 1:
        yield Loss(SELECTION, 25, "A sibling's name has the same words.", "Rename one of them.")
    if len(parts) == 1:
        yield Loss(SELECTION, 15, "The name is one word.", "Name an action and an object, as in search_issues.")
    if not facts.description.strip():
        yield Loss(SELECTION, 60, "There is no description.", "Say in a sentence what the tool does, and to what.")
        return
    opening = opening_kind(facts.description, facts.names, facts.name_words)
    if opening in _POOR_OPENINGS:
        yield _POOR_OPENINGS[opening]
    # Pasting the name in wins these points, so they are held to 2 of the overall score. Rare words weigh most.
    unsaid = own - facts.words
    mostly_unsaid = unsaid and fsum([(1 if word in unsaid else -1) / name_words[word] for word in own]) > 0
    if mostly_unsaid and not (opening == "foreign" and _echoes_a_parameter(facts)):
        rarest = min(name_words[word] for word in unsaid)  # not a prefix that all the siblings have
        telling = {word for word in unsaid if name_words[word] == rarest}
        reason = "The description leaves out what the name says" + _listed(p for p in parts if stems(p) & telling)
        yield Loss(SELECTION, 8, reason, "Check that it describes this tool and sets it apart from its siblings.")


def _echoes_a_parameter(facts: Facts) -> bool:
    """A description in another language cannot echo an English name, but it can echo its parameters' descriptions."""
    return not facts.fields or any(facts.words & gist(text) for field in facts.fields for text in field.texts)


def _parameters(facts: Facts) -> Iterator[Loss]:
    if facts.schema is None:
        yield Loss(PARAMETERS, 100, *_NO_SCHEMA)
        return
    fields = facts.fields
    if bare := [field for field in fields if not any(map(describes, field.texts))]:
        documented = documented_names(facts.description)
        if bare := [field for field in bare if field.name not in documented]:
            yield _share(PARAMETERS, 50, bare, fields, "No description", "Say what each means and how to write it.")
    if untyped := [field for field in fields if not field.traits & TYPED]:
        yield _share(PARAMETERS, 30, untyped, fields, "No type", "Give each a type or an enum.")
    if free := [field for field in fields if not field.traits & NARROWED]:
        fix = "Add an enum, format, pattern, bounds, default or examples."
        yield _share(PARAMETERS, 20, free, fields, "Nothing narrows the value", fix)


def _composition(facts: Facts) -> Iterator[Loss]:
    interfaces = _metadata(facts.tool, "interface")
    named = {end for each in interfaces for end, kind in each.items() if kind and isinstance(kind, str | dict)}
    if facts.schema is None:
        yield Loss(COMPOSITION, 30, *_NO_SCHEMA)
    elif vague := [field for field in facts.parameters if not field.traits & SHAPED]:
        at_stake = 15 if "input" in named else 30  # a type's name says less than its fields, and earns half
        yield _share(COMPOSITION, at_stake, vague, facts.parameters, "Inputs of unknown shape", _SHAPE_FIX)

    schema = facts.output or SchemaMap({})
    if not schema.root and "output" not in named:
        yield _NO_OUTPUT
        return
    output = as_field(schema, [""])
    at_stake = 20 if "output" in named else 40
    if fields := fields_of(schema):
        if vague := [field for field in fields if not field.traits & SHAPED]:
            yield _share(COMPOSITION, at_stake, vague, fields, "Output fields of unknown shape", _SHAPE_FIX)
    elif not output.traits & TYPED and "output" not in named:
        yield _NO_OUTPUT
    elif not output.traits & SHAPED:
        yield Loss(COMPOSITION, at_stake, "The output's fields are not given.", "List them in outputSchema.")


# Per hint: its safer value, the points for stating it, the further points for that value, and the question it answers.
_HINTS = (
    ("readOnlyHint", True, 25, 5, "changes anything"),
    ("destructiveHint", False, 15, 5, "destroys data"),
    ("idempotentHint", True, 10, 0, "is unsafe to repeat"),
    ("openWorldHint", False, 20, 5, "reaches outside systems"),
)
_READS_FILES = (("filesystem", "read"), ("filesystem", ["read"]))
_UNSTATED = {
    hint: Loss(SAFETY, stated + safer, f"A client cannot tell whether the tool {question}.", f"Set annotations.{hint}.")
    for hint, _, stated, safer, question in _HINTS
}


def _safety(facts: Facts) -> Iterator[Loss]:
    safe = _stated_safety(facts.tool) if "annotations" in facts.tool or "_meta" in facts.tool else {}
    for hint, _, _, safer, question in _HINTS:
        if hint not in safe:
            yield _UNSTATED[hint]
        elif not safe[hint]:
            yield Loss(SAFETY, safer, f"The tool {question}.", "Nothing, if its job needs that.")
    if facts.schema is None:
        yield Loss(SAFETY, 15, *_NO_SCHEMA)
    elif secrets := [field.name for field in facts.fields if is_secret_name(field.name)]:
        reason = f"The model must supply a credential{_listed(secrets)}"
        yield Loss(SAFETY, 15, reason, "Read it from the server's environment.")


def _stated_safety(tool: Json) -> dict[str, bool]:
    """For each hint that annotations or permissions answer, whether either gives the safer answer."""
    safe = {}
    if hints := table_at(tool, "annotations"):
        safe = {hint: hints[hint] is safer for hint, safer, *_ in _HINTS if isinstance(hints.get(hint), bool)}
    if declared := _metadata(tool, "permissions"):
        granted = {grant[0] for each in declared for grant in each.items() if grant[1] and grant not in _READS_FILES}
        granted -= {"envRead", "env-read", "secrets"}
        safe["readOnlyHint"] = safe.get("readOnlyHint") or not granted
        safe["openWorldHint"] = safe.get("openWorldHint") or granted <= {"filesystem", "envWrite", "env-write"}
    if safe.get("readOnlyHint"):
        safe |= {"destructiveHint": True, "idempotentHint": True}
    return safe


def _completeness(facts: Facts) -> Iterator[Loss]:
    if not facts.name.strip():
        yield Loss(COMPLETENESS, 10, "The tool has no name.", "Name it with an action and an object.")
    if facts.schema is None:
        yield Loss(COMPLETENESS, 90, *_NO_SCHEMA)
        return
    is_object = closed = lists_required = False
    for part in facts.root:
        is_object |= part.get("type") == "object"
        closed |= part.get("additionalProperties") is False or part.get("unevaluatedProperties") is False
        lists_required |= isinstance(part.get("required"), list)
    if not is_object:
        yield Loss(COMPLETENESS, 15, "The input schema is not declared an object.", 'Set "type": "object".')
    if not closed:
        yield Loss(COMPLETENESS, 15, "Invented parameters are accepted.", 'Set "additionalProperties": false.')
    if unknown := facts.required.difference([field.name for field in facts.parameters]):
        yield Loss(COMPLETENESS, 20, f"Required but not declared{_listed(unknown)}", "Declare or drop each.")
    elif not lists_required and not all(
        any("default" in part for part in field.parts.values()) for field in facts.parameters
    ):
        yield Loss(COMPLETENESS, 20, "Nothing says which parameters are required.", "Add required, even if empty.")
    if vague := [field for field in facts.fields if not field.traits & SHAPED]:
        yield _share(COMPLETENESS, 40, vague, facts.fields, "Unknown shape", _SHAPE_FIX)


def _share(dimension: str, points: int, failing: list[Field], fields: list[Field], reason: str, fix: str) -> Loss:
    """Lose the failing fields' share of the points."""
    share = sum([field.weight for field in failing]) / sum([field.weight for field in fields])
    # The order of a float sum must not decide a half.
    return Loss(dimension, half_up(points * share + 1e-9), reason + _listed([field.name for field in failing]), fix)


def _listed(names: Iterable[str]) -> str:
    names = sorted(set(names))
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    return f": {', '.join(names[:5])}{more}." if names else "."


def _metadata(tool: Json, kind: str) -> list[Json]:
    """The objects in `_meta` under `prefix/kind`, or under `kind` inside a prefixed key."""
    if not isinstance(meta := tool.get("_meta"), dict):
        return []
    prefixed = [(str(key).rpartition("/")[2], value) for key, value in meta.items() if isinstance(value, dict)]
    found = [value if last == kind else value.get(kind) for last, value in prefixed]
    return [value for value in found if isinstance(value, dict)]
