"""The blind rubric: five scores from what a client receives. METHODOLOGY.md gives each formula.

Every check pays for evidence that is present, out of a total that the evidence cannot change, and of a sibling it
sees the name alone. So taking true information out of a tool raises no score. What is disproved earns what its
absence would. The doubts come from the rules on meaning: `bench_audit.scoring` runs those, and then this rubric.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from bench_core.contract import Json
from bench_core.loose import table_at
from bench_core.schema import SchemaMap
from bench_core.schema.fields import SHAPED, TEXT, TYPED, Field, as_field, fields_of
from bench_core.stats import rounded_mean
from bench_core.tools.credentials import is_secret_name
from bench_core.tools.dimensions import DIMENSIONS, Scores
from bench_core.tools.facts import Facts
from bench_core.tools.losses import Disproves, Doubt, Loss, Shortfall, settle
from bench_core.tools.names import SiblingNames
from bench_core.tools.selection import selection
from bench_core.tools.words import describes

SELECTION, PARAMETERS, COMPOSITION, SAFETY, COMPLETENESS = DIMENSIONS
HINT_POINTS = {"readOnlyHint": 30, "destructiveHint": 20, "idempotentHint": 10, "openWorldHint": 25}
_OF_WRITERS_ONLY = ("destructiveHint", "idempotentHint")  # MCP gives these no meaning on a read-only tool
_READS_FILES = (("filesystem", "read"), ("filesystem", ["read"]))
_INPUT, _OUTPUT = "/inputSchema", "/outputSchema"


class ToolScore(Struct, frozen=True, gc=False):
    scores: Scores
    losses: list[Loss]  # those of a dimension add up to 100 minus its score


class _Doubts:
    """One tool's doubts, by what they are about."""

    def __init__(self, facts: Facts, doubts: Sequence[Doubt]) -> None:
        self.all = sorted(doubts, key=lambda doubt: (doubt.rule, doubt.reason))
        self._by_field: dict[tuple[str, ...], list[Doubt]] = {}
        self.on_description: list[Doubt] = []  # and on any text that has no points of its own
        holders: dict[str, list[Field]] = {}
        for field in facts.fields if doubts else ():
            for pointer in {*field.pointers, *field.parts}:
                holders.setdefault(_INPUT + pointer, []).append(field)
        for doubt in self.all:
            # A pointer leads to one of a field's subschemas, or to a keyword in it.
            places = [at if at in holders else at.rpartition("/")[0] for at in doubt.pointers]
            fields = [field for at in places for field in holders.get(at, ())]
            for field in fields:
                self._by_field.setdefault(field.path, []).append(doubt)
            is_on_text = doubt.disproves in (Disproves.STATEMENT, Disproves.TEXT)
            if doubt.disproves is Disproves.TRUST or (is_on_text and not fields):
                self.on_description.append(doubt)

    def on(self, field: Field, *kinds: Disproves) -> Doubt | None:
        """The first doubt of these kinds on a field. A doubt on a whole parameter is always one."""
        if not self._by_field:
            return None
        whole = [each for each in self._by_field.get(field.path[:1], ()) if each.disproves is Disproves.PARAMETER]
        own = self._by_field.get(field.path, ())
        return next(iter(whole + [each for each in own if each.disproves in (Disproves.PARAMETER, *kinds)]), None)


def score_facts(siblings: Sequence[Facts], doubts: Sequence[Sequence[Doubt]]) -> list[ToolScore]:
    """Score the tools of one list, which are each other's siblings, given the doubts about each."""
    names = SiblingNames([facts.name for facts in siblings])
    return [score_one(facts, names, own) for facts, own in zip(siblings, doubts, strict=True)]


def server_score(overall_scores: Iterable[int | None]) -> int | None:
    """The mean, which rounding alone never makes 100."""
    scores = [score for score in overall_scores if score is not None]
    mean = rounded_mean(scores)
    return 99 if mean == 100 and min(scores) < 100 else mean


def score_one(facts: Facts, names: SiblingNames, own_doubts: Sequence[Doubt]) -> ToolScore:
    doubts = _Doubts(facts, own_doubts)
    shortfalls = {
        SELECTION: selection(facts, names, doubts.on_description),
        PARAMETERS: _parameters(facts, doubts),
        COMPOSITION: _composition(facts, doubts),
        SAFETY: _safety(facts, doubts),
        COMPLETENESS: _completeness(facts, doubts),
    }
    scores: Scores = {}
    losses = []
    for dimension, own in shortfalls.items():
        settled = settle(facts.name, dimension, own)
        scores[dimension] = 100 - sum([loss.points for loss in settled])
        losses += settled
    if facts.schema and not facts.fields:
        scores[PARAMETERS] = None
    scores["overall"] = rounded_mean(scores.values())
    return ToolScore(scores, losses)


def undescribed(facts: Facts) -> list[Field]:
    """The fields that neither their schema nor an entry in the tool's description explains."""
    bare = [field for field in facts.fields if not any(map(describes, field.texts))]
    if bare and facts.entries:
        documented = {entry.name for entry in facts.entries if describes(entry.text)}
        return [field for field in bare if field.name not in documented]
    return bare


def _parameters(facts: Facts, doubts: _Doubts) -> Iterator[Shortfall]:
    if not facts.schema:
        yield Shortfall("missing-input-schema", 100, [""])
        return
    bare = {field.path for field in undescribed(facts)}
    total = _weight(facts.fields)
    for field in facts.fields:
        if cause := doubts.on(field, Disproves.TEXT, Disproves.TRUST):
            yield _share(cause, 50, field, total)
        elif field.path in bare:
            yield _share("undescribed-parameter", 50, field, total)
        if cause := doubts.on(field):
            yield _share(cause, 30, field, total)
        elif not field.traits & TYPED:
            yield _share("untyped-parameter", 30, field, total)
        if cause := doubts.on(field, Disproves.LIMITS, Disproves.STATEMENT):
            yield _share(cause, 20, field, total)


def _composition(facts: Facts, doubts: _Doubts) -> Iterator[Shortfall]:
    interfaces = _metadata(facts.tool, "interface")
    named = {end for each in interfaces for end, kind in each.items() if kind and isinstance(kind, str | dict)}
    if not facts.schema:
        yield Shortfall("missing-input-schema", 30, [""])
    else:  # a type's name says less than its fields, and earns half
        yield from _shapeless(facts.parameters, doubts, 15 if "input" in named else 30)
    yield from _output(facts.output, "output" in named)


def _output(schema: SchemaMap | None, is_named: bool) -> Iterator[Shortfall]:
    fields = fields_of(schema) if schema else []
    if schema and not fields:  # the output is one value
        whole = as_field(schema, [""])
        fields = [whole] if whole.traits & TYPED else []
    at_stake = 20 if is_named else 40
    if not fields:
        yield Shortfall("missing-output-schema", at_stake if is_named else 70, [_OUTPUT if schema else ""])
    elif len(fields) == 1 and _is_bare_string(fields[0]):
        yield _share("bare-string-output", at_stake, fields[0], 1, _OUTPUT)
    else:
        total = _weight(fields)
        for field in fields:
            if not field.traits & SHAPED:
                yield _share("shapeless-output", at_stake, field, total, _OUTPUT)


def _is_bare_string(field: Field) -> bool:
    return field.traits == TYPED | SHAPED | TEXT and not any(map(describes, field.texts))


def unstated_hints(tool: Json) -> list[str]:
    """The hints that neither annotations nor permissions answer."""
    answered = _answers(tool)
    return [hint for hint in HINT_POINTS if hint not in answered]


def _answers(tool: Json) -> dict[str, str]:
    """For each hint that has an answer, the hint that gives it: itself, or readOnlyHint."""
    hints = table_at(tool.get("annotations"))
    answers = {hint: hint for hint in HINT_POINTS if isinstance(hints.get(hint), bool)}
    is_read_only = hints.get("readOnlyHint") is True
    if declared := _metadata(tool, "permissions"):
        granted = {grant[0] for each in declared for grant in each.items() if grant[1] and grant not in _READS_FILES}
        is_read_only |= granted <= {"envRead", "env-read", "secrets"}
        answers |= {"readOnlyHint": "readOnlyHint", "openWorldHint": "openWorldHint"}
    if is_read_only:
        return dict.fromkeys(_OF_WRITERS_ONLY, "readOnlyHint") | answers
    return answers


def _safety(facts: Facts, doubts: _Doubts) -> Iterator[Shortfall]:
    answers = _answers(facts.tool)
    for hint, points in HINT_POINTS.items():
        if hint not in answers:
            yield Shortfall("unstated-hint", points, ["/annotations" if "annotations" in facts.tool else ""], [hint])
            continue
        for doubt in doubts.all:
            is_contradicted = doubt.disproves is Disproves.HINT and f"/annotations/{answers[hint]}" in doubt.pointers
            if is_contradicted or doubt.disproves is Disproves.TRUST:
                yield Shortfall(doubt, points, doubt.pointers, [hint])
                break
    if not facts.schema:
        yield Shortfall("missing-input-schema", 15, [""])
    elif secrets := [field for field in facts.fields if is_secret_name(field.name)]:
        for field in secrets:
            yield _share("secret-parameter", 15, field, _weight(secrets))


def _completeness(facts: Facts, doubts: _Doubts) -> Iterator[Shortfall]:
    if not facts.name.strip():
        yield Shortfall("missing-name", 10, [""])
    if not facts.schema:
        yield Shortfall("missing-input-schema", 90, [""])
        return
    if not any(part.get("type") == "object" for part in facts.root.values()):
        yield Shortfall("input-not-object", 20, [_INPUT])
    if unknown := facts.required.difference([field.name for field in facts.parameters]):
        lists = [f"{_INPUT}{at}/required" for at, part in facts.root.items() if "required" in part]
        yield Shortfall("required-undeclared", 20, lists, unknown)
    yield from _shapeless(facts.fields, doubts, 50)


def _shapeless(fields: list[Field], doubts: _Doubts, points: int) -> Iterator[Shortfall]:
    total = _weight(fields)
    for field in fields:
        if cause := doubts.on(field):
            yield _share(cause, points, field, total)
        elif not field.traits & SHAPED:
            yield _share("shapeless-parameter", points, field, total)


def _weight(fields: list[Field]) -> float:
    return sum([field.weight for field in fields])


def _share(cause: str | Doubt, points: int, field: Field, total: float, schema: str = _INPUT) -> Shortfall:
    """One field's share of the points."""
    names = [".".join(field.path)] if field.path else []
    return Shortfall(cause, points * field.weight / total, [schema + pointer for pointer in field.pointers], names)


def _metadata(tool: Json, kind: str) -> list[Json]:
    """The objects in `_meta` under `prefix/kind`, or under `kind` inside a prefixed key."""
    if not isinstance(meta := tool.get("_meta"), dict):
        return []
    prefixed = [(str(key).rpartition("/")[2], value) for key, value in meta.items() if isinstance(value, dict)]
    found = [value if last == kind else value.get(kind) for last, value in prefixed]
    return [value for value in found if isinstance(value, dict)]
