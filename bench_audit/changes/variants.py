"""A value's schema as alternatives of one type each, with `$ref`s followed and unions multiplied out."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bench_audit.changes.readable import Readable
from bench_audit.values import TYPES, declared_types, identity, is_among, listed_values, type_of
from bench_core.contract import Json
from bench_core.loose import list_of, strings_of, table_at
from bench_core.schema import step

MAX_ALTERNATIVES = 4_096  # that one value's unions multiply out to
MAX_CHAIN = 100  # `$ref`s and unions inside each other, for one value

# With one of these, arguments that list no property are a free-form object, and not "no arguments".
_FREE_FORM_LIMITS = (
    *("additionalProperties", "unevaluatedProperties", "propertyNames", "required", "maxProperties"),
    *("dependencies", "dependentRequired", "dependentSchemas", "anyOf", "oneOf", "not", "if"),
)

Place = tuple[str, ...]  # the pointers of the subschemas that must all hold for a value
Parts = dict[str, Json]  # subschemas by pointer, with no choice left among them
Values = dict[bytes, Any]  # JSON values, by identity


class TooComplexError(Exception):
    """The schema is past a limit."""


@dataclass(eq=False)
class Variant:
    """The values of one type that one branch of a schema allows."""

    kind: str
    parts: Parts
    values: Values | None  # None unless it lists them
    is_arguments: bool = False  # of a call, rather than a value inside them

    def stated(self, keyword: str) -> list[Any]:
        return [part[keyword] for part in self.parts.values() if keyword in part]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name for properties in self.stated("properties") for name in table_at(properties))

    @cached_property
    def required(self) -> frozenset[str]:
        return frozenset(name for names in self.stated("required") for name in strings_of(names))

    @cached_property
    def is_closed(self) -> bool:
        return any(rest is False for rest in self._rest()) and not any(self.stated("patternProperties"))

    @cached_property
    def is_record(self) -> bool:
        """Whether it lists its properties, unlike a map or a free-form object. A call that lists none takes none."""
        if self.is_closed:
            return True
        needs_others = any(count > len(self.names | self.required) for count in self.stated("minProperties"))
        if any(map(describes_unlisted, self.parts.values())) or needs_others or self.values is not None:
            return False
        if self.names:
            return True
        keywords = {key for part in self.parts.values() for key, value in part.items() if value not in ([], {})}
        return self.is_arguments and keywords.isdisjoint(_FREE_FORM_LIMITS)

    def below(self, keyword: str) -> Place:
        return tuple(at + step(keyword) for at, part in self.parts.items() if keyword in part)

    def member(self, name: str) -> Place:
        """A part that does not list the name may still say what its other properties hold."""
        place = []
        for at, part in self.parts.items():
            if name in table_at(part, "properties"):
                place.append(f"{at}/properties{step(name)}")
            elif "additionalProperties" in part and "patternProperties" not in part:
                place.append(f"{at}/additionalProperties")
        return tuple(place)

    def tuple_length(self) -> int:
        return max((len(list_of(part.get(_tuple_keywords(part)[0]))) for part in self.parts.values()), default=0)

    def element(self, index: int) -> Place:
        place = []
        for at, part in self.parts.items():
            first, rest = _tuple_keywords(part)
            if index < len(list_of(part.get(first))):
                place.append(f"{at}/{first}/{index}")
            elif rest in part:
                place.append(f"{at}/{rest}")
        return tuple(place)

    def _rest(self) -> list[Any]:
        return self.stated("additionalProperties") + self.stated("unevaluatedProperties")


class Variants:
    """The variants of each value in one schema."""

    def __init__(self, schema: Readable) -> None:
        self.schema = schema
        self._by_place: dict[Place, list[Variant]] = {}
        self._tags: dict[Variant, dict[str, Values]] = {}
        self._lists: dict[tuple[str, Place], Values] = {}
        self._steps_left = 100 * (len(schema.map.nodes) + MAX_ALTERNATIVES)

    def at(self, place: Place) -> list[Variant]:
        if place not in self._by_place:
            is_arguments = self.schema.is_input and place == ("",)
            branches = self._all_of([self._branches(at, frozenset()) for at in place])
            variants = [
                Variant(kind, parts, self._listed(kind, parts), is_arguments)
                for parts in branches
                for kind in _kinds(parts)
            ]
            if is_arguments and "type" not in self.schema.map.root:
                variants = [variant for variant in variants if variant.kind == "object"]
            self._by_place[place] = [variant for variant in variants if variant.values != {}]
        return self._by_place[place]

    def tags(self, variant: Variant) -> dict[str, Values]:
        """The properties whose values are all listed, with those values."""
        if variant not in self._tags:
            self._tags[variant] = {}
            for name in sorted(variant.names):
                members = self.at(variant.member(name))
                if members and all(member.values for member in members):
                    values = {key: value for member in members for key, value in (member.values or {}).items()}
                    self._tags[variant][name] = values
        return self._tags[variant]

    def is_tagged(self, objects: list[Variant]) -> bool:
        """Whether one property's value tells which of these branches an object is meant for."""
        if len(objects) < 2:
            return True
        for name in self.tags(objects[0]):
            lists = [self.tags(variant).get(name, {}) for variant in objects]
            if all(lists) and sum(map(len, lists)) == len(set[bytes]().union(*lists)):
                return True
        return False

    def _listed(self, kind: str, parts: Parts) -> Values | None:
        """The values of one type that all the parts' lists have. Many properties may share one long list."""
        lists = {at: values for at, part in parts.items() if (values := listed_values(part)) is not None}
        if not lists:
            return None
        key = kind, tuple(lists)
        if key not in self._lists:
            first, *others = lists.values()
            own = {identity(value): value for value in first if is_among(type_of(value), [kind])}
            common = set(own).intersection(*(map(identity, values) for values in others))
            self._lists[key] = {each: value for each, value in own.items() if each in common}
        return self._lists[key]

    def _branches(self, at: str, above: frozenset[str]) -> list[Parts]:
        node = self.schema.map.nodes.get(at)
        if node is False or at in above or table_at(node).get("not") in ({}, True):
            return []
        if not isinstance(node, dict):
            return [{}]
        if len(above) > MAX_CHAIN:
            raise TooComplexError(f"one value has a chain of more than {MAX_CHAIN} $refs and unions")
        above |= {at}
        factors = [[{at: node}]]
        if (target := self.schema.map.targets.get(at)) is not None:
            factors.append(self._branches(target, above))
        for index in range(len(list_of(node.get("allOf")))):
            factors.append(self._branches(f"{at}/allOf/{index}", above))
        for key in ("anyOf", "oneOf"):
            if count := len(list_of(node.get(key))):
                choices = [self._branches(f"{at}/{key}/{index}", above) for index in range(count)]
                factors.append([parts for choice in choices for parts in choice])
        return self._all_of(factors)

    def _all_of(self, factors: list[list[Parts]]) -> list[Parts]:
        self._steps_left -= 1
        if math.prod(map(len, factors)) > MAX_ALTERNATIVES or self._steps_left < 0:
            raise TooComplexError(f"its unions multiply out past the limit of {MAX_ALTERNATIVES:,} alternatives")
        branches: list[Parts] = factors[0] if factors else [{}]
        for factor in factors[1:]:
            branches = [parts | more for parts in branches for more in factor]
        return branches


def describes_unlisted(node: Json) -> bool:
    """Whether it says what the properties that it does not list hold, as a map does."""
    return any(table_at(node, key) for key in ("additionalProperties", "unevaluatedProperties", "patternProperties"))


def _kinds(parts: Parts) -> list[str]:
    """The types that every part allows. `number` stands for the integers too."""
    kinds = list(TYPES)
    for part in parts.values():
        if "type" in part:
            declared = declared_types({"type": part["type"]})
            kinds = [kind for kind in kinds if is_among(kind, declared)]
    if "number" in kinds:
        kinds.remove("integer")
    return kinds


def _tuple_keywords(part: Json) -> tuple[str, str]:
    """Those of a tuple's elements and of the rest, in either draft's spelling."""
    return ("items", "additionalItems") if isinstance(part.get("items"), list) else ("prefixItems", "items")
