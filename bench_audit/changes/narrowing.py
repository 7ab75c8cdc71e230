"""What one schema allows that another does not, seen through `$ref`s, unions and nesting."""

import math
from collections.abc import Iterator
from copy import deepcopy
from itertools import filterfalse
from typing import Any, NamedTuple

from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.loose import list_of, strings_of, table_at
from bench_core.schema import SchemaMap, step
from bench_core.schema.values import (
    BOUNDS,
    TYPES,
    Bound,
    bound,
    declared_types,
    identity,
    is_among,
    is_within,
    listed_values,
    shown,
    some,
    type_of,
)

MAX_ALTERNATIVES = 4_096  # that one value's unions multiply out to
MAX_GAPS = 1_000  # below one value; a definition that is used twice can double them at each level

WORDING = ("description", "title", "examples", "$comment")
_NEUTRAL = frozenset((*WORDING, "default", "$ref", "allOf", "anyOf", "oneOf"))
# Per type, the keywords of which any change may narrow it.
_OPAQUE = {
    "string": ("pattern", "format"),
    "array": ("uniqueItems", "contains", "minContains", "maxContains", "unevaluatedItems"),
    "object": ("propertyNames", "patternProperties", "dependencies", "dependentRequired", "dependentSchemas"),
}
_OPAQUE_FOR_ALL = ("not", "if", "then", "else")
_ALL_VALUES: dict[str, list[Any]] = {"boolean": [True, False], "null": [None]}


class Gap(NamedTuple):
    """One way in which the wide schema allows more. Gaps in wording, defaults and undeclared keys lose nothing."""

    path: str  # as in .filter.tags[]
    kind: str  # property, required, type, values, limit; or closed, default, wording
    subject: str = ""
    wide: str = ""
    narrow: str = ""

    @property
    def is_loss(self) -> bool:
        return self.kind not in ("closed", "default", "wording")


Place = tuple[str, ...]  # the pointers of the subschemas that must all hold for a value


class Variant(NamedTuple):
    """The values of one type that one branch of a schema allows."""

    kind: str
    parts: dict[str, Json]  # by pointer
    values: dict[bytes, Any] | None  # if they can be listed

    def below(self, keyword: str, *name: str | int) -> Place:
        tail = "".join(map(step, (keyword, *name)))
        return tuple(at + tail for at, part in self.parts.items() if keyword in part)

    def allows(self, value: Any) -> bool:
        if self.values is not None:
            return identity(value) in self.values
        return is_among(type_of(value), [self.kind]) and all(is_within(value, part) for part in self.parts.values())


class Side:
    """One of the two schemas."""

    def __init__(self, schema: Json) -> None:
        self.map = SchemaMap(schema)
        self._variants: dict[Place, list[Variant]] = {}
        self._listed: dict[tuple[str, Place], dict[bytes, Any]] = {}
        self._steps_left = 100 * (len(self.map.nodes) + MAX_ALTERNATIVES)

    def present(self, place: Place) -> Place:
        return tuple(at for at in place if at in self.map.nodes)

    def variants(self, place: Place) -> list[Variant]:
        if place not in self._variants:
            branches = self._all_of([self._branches(at, frozenset()) for at in place])
            self._variants[place] = [variant for parts in branches for variant in self._by_type(parts)]
        return self._variants[place]

    def _by_type(self, parts: dict[str, Json]) -> Iterator[Variant]:
        kinds = [kind for kind in TYPES if all(is_among(kind, declared_types(node)) for node in parts.values())]
        is_listed = any(listed_values(node) is not None for node in parts.values())
        for kind in kinds:
            if is_listed or kind in _ALL_VALUES:
                # Many properties may share one long enum, and differ in nothing that limits it.
                limiting = tuple(at for at, node in parts.items() if not _NEUTRAL.issuperset(node))
                if (kind, limiting) not in self._listed:
                    self._listed[kind, limiting] = _allowed_values(kind, [parts[at] for at in limiting])
                if values := self._listed[kind, limiting]:
                    yield Variant(kind, parts, values)
            elif kind != "integer" or "number" not in kinds:
                yield Variant(kind, parts, None)

    def _branches(self, at: str, above: frozenset[str]) -> list[dict[str, Json]]:
        """The schema as alternatives, each a set of subschemas with no choice left in them."""
        node = self.map.nodes.get(at)
        if node is False or at in above:
            return []
        if not isinstance(node, dict):
            return [{}]
        above |= {at}
        factors = [[{at: node}]]
        if (target := self.map.targets.get(at)) is not None:
            factors.append(self._branches(target, above))
        for key in ("allOf", "anyOf", "oneOf"):
            inner = (self._branches(f"{at}/{key}/{index}", above) for index in range(len(list_of(node.get(key)))))
            if key == "allOf":
                factors += inner
            elif list_of(node.get(key)):
                factors.append([parts for branch in inner for parts in branch])
        return self._all_of(factors)

    def _all_of(self, factors: list[list[dict[str, Json]]]) -> list[dict[str, Json]]:
        self._steps_left -= 1
        if math.prod(map(len, factors)) > MAX_ALTERNATIVES or self._steps_left < 0:
            raise BenchError(f"its unions multiply out past the limit of {MAX_ALTERNATIVES:,} alternatives")
        branches: list[dict[str, Json]] = [{}]
        for factor in factors:
            branches = [parts | more for parts in branches for more in factor]
        return branches


class Narrowing:
    def __init__(self, wide: Side, narrow: Side) -> None:
        self.wide, self.narrow = wide, narrow
        self._known: dict[tuple[Place, Place], list[Gap]] = {}

    def gaps(self, wide: Place = ("",), narrow: Place = ("",)) -> list[Gap]:
        key = wide, narrow = self.wide.present(wide), self.narrow.present(narrow)
        if key not in self._known:
            self._known[key] = []  # so a cycle ends here
            found = dict.fromkeys(self._between(self.wide.variants(wide), self.narrow.variants(narrow)))
            self._known[key] = sorted(found, key=lambda gap: not gap.is_loss)[:MAX_GAPS]
        return self._known[key]

    def _between(self, wide: list[Variant], narrow: list[Variant]) -> Iterator[Gap]:
        for kind, keys in (("wording", WORDING), ("default", ("default",))):
            for key in keys:
                before, after = (_stated(variants, key) for variants in (wide, narrow))
                if before.keys() != after.keys():
                    yield Gap("", kind, key, some(list(before.values())), some(list(after.values())))
        listed = set[bytes]().union(*(variant.values or () for variant in narrow))
        unlisted = [variant for variant in narrow if variant.values is None]
        kinds = list({variant.kind for variant in narrow})
        lost: dict[bytes, Any] = {}
        for variant in wide:
            rivals = [rival for rival in unlisted if is_among(variant.kind, [rival.kind])]
            if not kinds or not is_among(variant.kind, kinds):
                yield Gap("", "type", "", _type_names(wide), _type_names(narrow))
            elif variant.values is not None:
                rest = {key: variant.values[key] for key in filterfalse(listed.__contains__, variant.values)}
                lost |= {key: value for key, value in rest.items() if not any(rival.allows(value) for rival in rivals)}
            elif rivals:
                yield from self._nearest(variant, rivals)
            elif not _is_range_within(variant, listed):
                values = {key: value for each in narrow for key, value in (each.values or {}).items()}
                yield Gap("", "limit", "enum", "", some(list(values.values())))
        if lost:
            yield Gap("", "values", some(list(lost.values())))

    def _nearest(self, variant: Variant, rivals: list[Variant]) -> list[Gap]:
        """The gaps to the branch that comes closest to covering this one. The one in the same place is tried first."""
        tried = []
        for rival in sorted(rivals, key=lambda rival: rival.parts.keys() != variant.parts.keys()):
            if not (gaps := list(self._against(variant, rival))):
                return []
            tried.append(gaps)
        return min(tried, key=lambda gaps: (sum(gap.is_loss for gap in gaps), len(gaps)))

    def _against(self, wide: Variant, narrow: Variant) -> Iterator[Gap]:
        for keyword in BOUNDS.get(wide.kind, ()):
            before, after = _tightest(wide, keyword, wide.kind), _tightest(narrow, keyword, wide.kind)
            if after and (not before or after > before):
                yield Gap("", "limit", keyword, _bound_text(before, keyword), _bound_text(after, keyword))
        for keyword in (*_OPAQUE.get(wide.kind, ()), *_OPAQUE_FOR_ALL):
            had, has = _constraints(wide, keyword), _constraints(narrow, keyword)
            if has.keys() - had.keys():
                yield Gap("", "limit", keyword, some(list(had.values())), some(list(has.values())))
        had, has = _unresolved(wide, self.wide), _unresolved(narrow, self.narrow)
        if has.keys() - had.keys():
            yield Gap("", "limit", "$ref", some(list(had.values())), some(list(has.values())))
        if wide.kind in ("number", "integer"):
            steps, new_steps = (list(_stated([each], "multipleOf").values()) for each in (wide, narrow))
            whole = [1] * (wide.kind == "integer")
            if not all(any(_divides(new, old) for old in steps + whole) for new in new_steps):
                yield Gap("", "limit", "multipleOf", some(steps), some(new_steps))
        elif wide.kind == "array":
            for index in range(max(_tuple_length(wide), _tuple_length(narrow))):
                yield from self._below(f"[{index}]", _element(wide, index), _element(narrow, index))
            if (longest := _tightest(wide, "maxItems", "array")) is None or -longest[0] > _tuple_length(wide):
                yield from self._below("[]", _element(wide, math.inf), _element(narrow, math.inf))
        elif wide.kind == "object":
            yield from self._objects(wide, narrow)

    def _objects(self, wide: Variant, narrow: Variant) -> Iterator[Gap]:
        (names, required), (new_names, new_required) = _members(wide), _members(narrow)
        yield from (Gap(f".{name}", "property") for name in sorted(names - new_names))
        yield from (Gap(f".{name}", "required") for name in sorted(new_required - required))
        for name in sorted(names & new_names):
            yield from self._below(f".{name}", wide.below("properties", name), narrow.below("properties", name))
        if _is_closed(narrow) and not _is_closed(wide):
            # Closing a map loses its entries; closing a record loses only keys that nobody declared.
            is_map = any(table_at(part, "additionalProperties") for part in wide.parts.values())
            is_map = is_map or not (names or "" in wide.parts)
            yield Gap("", "limit" if is_map else "closed", "additionalProperties", "", "false")
        elif not _is_closed(wide):
            yield from self._below(".*", wide.below("additionalProperties"), narrow.below("additionalProperties"))

    def _below(self, path: str, wide: Place, narrow: Place) -> Iterator[Gap]:
        return (gap._replace(path=path + gap.path) for gap in self.gaps(wide, narrow))


def _allowed_values(kind: str, nodes: list[Json]) -> dict[bytes, Any]:
    lists = [values for values in map(listed_values, nodes) if values is not None] or [_ALL_VALUES[kind]]
    common = set.intersection(*(set(map(identity, values)) for values in lists))
    allowed = [value for value in lists[0] if type_of(value) == kind and all(is_within(value, node) for node in nodes)]
    return {key: value for value in allowed if (key := identity(value)) in common}


def _stated(variants: list[Variant], keyword: str) -> dict[bytes, Any]:
    return {
        identity(part[keyword]): part[keyword] for each in variants for part in each.parts.values() if keyword in part
    }


def _constraints(variant: Variant, keyword: str) -> dict[bytes, Any]:
    """The keyword's values, without any wording inside them."""
    bare = [deepcopy({keyword: value}) for value in _stated([variant], keyword).values() if value is not False]
    for holder in bare:
        for node in SchemaMap(holder).nodes.values():
            for key in WORDING if isinstance(node, dict) else ():
                node.pop(key, None)
    return {identity(holder): holder[keyword] for holder in bare}


def _unresolved(variant: Variant, side: Side) -> dict[bytes, Any]:
    refs = [part["$ref"] for at, part in variant.parts.items() if side.map.targets.get(at, "") is None]
    return {identity(ref): ref for ref in refs}


def _tightest(variant: Variant, keyword: str, kind: str) -> Bound | None:
    """For whole numbers and sizes, as an inclusive bound: `> 0` is `>= 1`."""
    limit = max(filter(None, (bound(part, keyword) for part in variant.parts.values())), default=None)
    if limit is None or kind == "number" or abs(limit[0]) == math.inf:
        return limit
    whole = math.floor(limit[0]) + 1 if limit[1] else math.ceil(limit[0])
    return None if whole <= 0 and kind != "integer" and keyword.startswith("min") else (whole, False)


def _bound_text(limit: Bound | None, keyword: str) -> str:
    if limit is None:
        return ""
    return shown(-limit[0] if keyword.startswith("max") else limit[0]) + " (exclusive)" * limit[1]


def _is_range_within(variant: Variant, listed: set[bytes]) -> bool:
    """Whether it is a range of integers, all of them listed."""
    low, high = (_tightest(variant, keyword, "integer") for keyword in BOUNDS["integer"])
    if variant.kind != "integer" or not low or not high or math.inf in (abs(low[0]), abs(high[0])):
        return False
    return all(identity(number) in listed for number in range(int(low[0]), 1 - int(high[0])))


def _divides(divisor: Any, number: Any) -> bool:
    if not all(type(each) in (int, float) and 1e-100 < each < 1e100 for each in (divisor, number)):
        return bool(divisor == number)
    return math.isclose(number / divisor, round(number / divisor))


def _type_names(variants: list[Variant]) -> str:
    kinds = {variant.kind for variant in variants}
    kinds -= {"integer"} if "number" in kinds else set()
    return "any" if len(kinds) == len(TYPES) - 1 else " or ".join(kind for kind in TYPES if kind in kinds) or "nothing"


def _members(variant: Variant) -> tuple[set[str], set[str]]:
    """The declared names, and the required ones."""
    parts = variant.parts.values()
    names = {name for part in parts for name in table_at(part, "properties")}
    return names, {name for part in parts for name in strings_of(part.get("required"))}


def _is_closed(variant: Variant) -> bool:
    keys = ("additionalProperties", "unevaluatedProperties")
    return any(part.get(key) is False for part in variant.parts.values() for key in keys)


def _tuple_keywords(part: Json) -> tuple[str, str]:
    """Those of a tuple's elements and of the rest, in either draft's spelling."""
    return ("items", "additionalItems") if isinstance(part.get("items"), list) else ("prefixItems", "items")


def _tuple_length(variant: Variant) -> int:
    return max((len(list_of(part.get(_tuple_keywords(part)[0]))) for part in variant.parts.values()), default=0)


def _element(variant: Variant, index: float) -> Place:
    place = []
    for at, part in variant.parts.items():
        first, rest = _tuple_keywords(part)
        place.append(f"{at}/{first}/{index}" if index < len(list_of(part.get(first))) else f"{at}/{rest}")
    return tuple(place)
