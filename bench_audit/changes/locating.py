"""Where one schema allows more than another. It gives no verdict: it finds the places to name in one."""

from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from bench_audit.changes.readable import REMARKS, WORDING
from bench_audit.changes.surface import Gap, Surfaces, rivals_of, type_names
from bench_audit.changes.variants import Place, TooComplexError, Values, Variant, Variants
from bench_audit.values import identity, some
from bench_core.schema import resolve

MAX_PAIRS = 100_000  # of values compared in one schema
MAX_PATHS = 5  # by which one shared definition is reported
KEYS = ".<key>"  # the step from an object to the names of its properties


class Step(NamedTuple):
    """From a value to one inside it, in both schemas."""

    path: str
    wide: Place
    narrow: Place


class Locator:
    def __init__(self, wide: Variants, narrow: Variants) -> None:
        self._wide, self._narrow = wide, narrow
        self._surfaces = Surfaces(wide.schema.draft, narrow.schema.draft)

    def gaps(self) -> Iterator[Gap]:
        """Breadth first, so that a change in a recursive definition is told by its shortest path."""
        found: dict[tuple[Place, Place], list[Gap | Step]] = {}
        visits: Counter[tuple[Place, Place]] = Counter()
        pending = deque([(Step("", ("",), ("",)), frozenset[tuple[Place, Place]]())])
        while pending:
            here, above = pending.popleft()
            pair = here.wide, here.narrow
            if pair in above or visits[pair] == MAX_PATHS:
                continue
            visits[pair] += 1
            if pair not in found:
                found[pair] = list(dict.fromkeys(self._compare(here)))
            if len(found) > MAX_PAIRS:
                raise TooComplexError(f"it has more than {MAX_PAIRS:,} values to compare")
            above |= {pair}
            for each in found[pair]:
                if isinstance(each, Gap):
                    yield each._replace(path=here.path + each.path)
                elif not self._is_unchanged(each):
                    pending.append((each._replace(path=here.path + each.path), above))

    def _is_unchanged(self, step: Step) -> bool:
        """A shortcut for most values: the same text, with no `$ref` behind which something could differ."""
        wide = _text_at(self._wide.schema.written, step.wide)
        return wide == _text_at(self._narrow.schema.written, step.narrow) and b'"$ref"' not in wide

    def _compare(self, here: Step) -> Iterator[Gap | Step]:
        wide, narrow = self._wide.at(here.wide), self._narrow.at(here.narrow)
        if here.path.endswith(KEYS):
            wide = [variant for variant in wide if variant.kind == "string"]
        yield from self._notes(wide, narrow)
        if _becomes_one_of(wide, narrow) and self._may_overlap(narrow):
            yield Gap("", "limit", "the union", "anyOf", "oneOf, which refuses what fits two branches", False)
        pairing = _Pairing(self._wide, self._narrow, narrow)
        for variant in _with_lists_joined(wide):
            rivals = rivals_of(variant, narrow)
            if not rivals:
                if self._surfaces.has_values_outside(variant, narrow):
                    yield Gap("", "type", "type", type_names(wide), type_names(narrow))
            elif variant.kind == "object":
                yield from self._objects(variant, pairing, is_union=len(wide) > 1 or len(rivals) > 1)
            elif variant.kind == "array":
                yield from self._arrays(variant, min(rivals, key=lambda rival: self._array_distance(variant, rival)))
            else:
                yield from self._surfaces.gaps(variant, rivals)

    def _notes(self, wide: list[Variant], narrow: list[Variant]) -> Iterator[Gap]:
        before, after = _notes_of(self._wide, wide), _notes_of(self._narrow, narrow)
        for keyword in (*WORDING, *REMARKS):
            old, new = before.get(keyword, {}), after.get(keyword, {})
            if old.keys() != new.keys():
                yield Gap("", "note", keyword, some(list(old.values())), some(list(new.values())))

    def _may_overlap(self, variants: list[Variant]) -> bool:
        kinds = Counter(variant.kind.replace("integer", "number") for variant in variants if variant.values is None)
        objects = [variant for variant in variants if variant.kind == "object"]
        del kinds["object"]
        return any(count > 1 for count in kinds.values()) or not self._narrow.is_tagged(objects)

    def _objects(self, wide: Variant, pairing: "_Pairing", is_union: bool) -> Iterator[Gap | Step]:
        narrow = pairing.nearest(wide)
        if is_union and (tag := pairing.conflicting_tag(wide, narrow)):
            yield Gap(f".{tag}", "values", some(list(self._wide.tags(wide)[tag].values())))
            return
        yield from self._surfaces.gaps(wide, [narrow])
        yield from (Gap(f".{name}", "required") for name in sorted(narrow.required - wide.required))
        for name in sorted(wide.names | narrow.names):
            if name not in narrow.names and narrow.is_record:
                if self._wide.at(wide.member(name)) and (narrow.is_closed or name not in pairing.shared_names):
                    yield Gap(f".{name}", "property", narrow="closed" if narrow.is_closed else "")
            elif name in wide.names or not wide.is_record:
                yield Step(f".{name}", wide.member(name), narrow.member(name))
        if narrow.is_closed and not wide.is_closed:
            yield Gap("", "closed" if wide.is_record else "limit", "additionalProperties", "", "false")
        elif not wide.is_record:
            yield Step(".*", wide.below("additionalProperties"), narrow.below("additionalProperties"))
            yield Step(KEYS, wide.below("propertyNames"), narrow.below("propertyNames"))

    def _arrays(self, wide: Variant, narrow: Variant) -> Iterator[Gap | Step]:
        yield from self._surfaces.gaps(wide, [narrow])
        length = max(wide.tuple_length(), narrow.tuple_length())
        for index in range(length + 1):
            if all(index < longest for longest in wide.stated("maxItems")):
                yield Step(f"[{index}]" if index < length else "[]", wide.element(index), narrow.element(index))

    def _array_distance(self, wide: Variant, narrow: Variant) -> int:
        """How many types and names the first elements of the one have, and those of the other lack."""
        mine, theirs = self._wide.at(wide.element(0)), self._narrow.at(narrow.element(0))
        return len(_traits(mine) - _traits(theirs))


class _Pairing:
    """Finds, among the objects of the narrow schema's union, the one that stands for an object of the wide one."""

    def __init__(self, wide: Variants, narrow: Variants, variants: list[Variant]) -> None:
        self._wide, self._narrow = wide, narrow
        self._objects = [variant for variant in variants if variant.kind == "object"]
        self._by_outline = {_outline(narrow, each): each for each in self._objects} if len(self._objects) > 1 else {}
        # Where no tag tells the branches apart, a name that any of them lists is still there.
        self.shared_names: set[str] = set()
        if not narrow.is_tagged(self._objects):
            self.shared_names.update(*(variant.names for variant in self._objects))

    def nearest(self, variant: Variant) -> Variant:
        if len(self._objects) == 1:
            return self._objects[0]
        if twin := self._by_outline.get(_outline(self._wide, variant)):
            return twin
        return min(self._objects, key=lambda rival: self._distance(variant, rival))

    def conflicting_tag(self, variant: Variant, rival: Variant) -> str:
        """A property for which the two have no listed value in common; empty if there is none."""
        theirs = self._narrow.tags(rival)
        for name, values in self._wide.tags(variant).items():
            if name in theirs and values.keys().isdisjoint(theirs[name]):
                return name
        return ""

    def _distance(self, variant: Variant, rival: Variant) -> tuple[bool, int, int]:
        lost = len(variant.names - rival.names) + len(rival.required - variant.required)
        return bool(self.conflicting_tag(variant, rival)), lost, len(rival.names - variant.names)


def _outline(variants: Variants, variant: Variant) -> object:
    tags = frozenset((name, frozenset(values)) for name, values in variants.tags(variant).items())
    kinds = frozenset((name, each.kind) for name in variant.names for each in variants.at(variant.member(name)))
    return tags, kinds, variant.required


def _traits(variants: list[Variant]) -> set[str]:
    return {trait for variant in variants for trait in (variant.kind, *variant.names)}


def _becomes_one_of(wide: list[Variant], narrow: list[Variant]) -> bool:
    def has(variants: list[Variant], keyword: str) -> bool:
        return any(variant.stated(keyword) for variant in variants)

    return has(wide, "anyOf") and not has(wide, "oneOf") and has(narrow, "oneOf")


def _with_lists_joined(variants: list[Variant]) -> list[Variant]:
    """A union of constants is one enum, so that what it loses is told in one line."""
    joined: dict[str, Values] = {}
    rest = []
    for variant in variants:
        if variant.values is None or variant.kind in ("object", "array"):
            rest.append(variant)
        else:
            joined.setdefault(variant.kind, {}).update(variant.values)
    return [Variant(kind, {}, values) for kind, values in joined.items()] + rest


def _notes_of(variants: Variants, found: list[Variant]) -> dict[str, dict[bytes, object]]:
    """By keyword, the distinct values that it has in any part."""
    notes: dict[str, dict[bytes, object]] = {}
    for pointer in dict.fromkeys(pointer for variant in found for pointer in variant.parts):
        for keyword, value in variants.schema.notes.get(pointer, {}).items():
            notes.setdefault(keyword, {})[identity(value)] = value
    return notes


def _text_at(schema: object, place: Place) -> bytes:
    return identity([resolve(schema, pointer) for pointer in place])
