"""What one value's own keywords lose, apart from its members and elements, in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bench_audit.changes.proof import Answer, covers
from bench_audit.changes.variants import Values, Variant
from bench_audit.values import TYPES, identity, is_among, some
from bench_core.contract import Json

_NUMBER_LIMITS = ("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf")
_LIMITS_BY_TYPE = {
    "number": _NUMBER_LIMITS,
    "integer": _NUMBER_LIMITS,
    "string": ("minLength", "maxLength", "pattern", "format"),
    "array": ("minItems", "maxItems", "uniqueItems", "contains", "minContains", "maxContains", "unevaluatedItems"),
    "object": (
        *("minProperties", "maxProperties", "patternProperties"),
        *("dependencies", "dependentRequired", "dependentSchemas"),
    ),
}
_LIMITS_OF_ALL = ("enum", "const", "not", "if", "then", "else")
# Keywords that mean something only together.
_TOGETHER = (("if", "then", "else"), ("contains", "minContains", "maxContains"))


class Gap(NamedTuple):
    """One way in which the wide schema allows more than the narrow one, or a note that differs."""

    path: str  # as in .filter.tags[]
    kind: str  # type, values, limit, property or required; or note or closed, which lose nothing
    subject: str = ""  # a keyword, or the values that are lost
    wide: str = ""
    narrow: str = ""
    is_certain: bool = True


class Surfaces:
    """Compares the variants of one value. The library is asked about each keyword that differs."""

    def __init__(self, wide_draft: int, narrow_draft: int) -> None:
        self._drafts = wide_draft, narrow_draft

    def gaps(self, variant: Variant, rivals: list[Variant]) -> Iterator[Gap]:
        """What the variant allows and none of the rivals, which are of its type, does."""
        if variant.values is not None:
            if lost := self._lost_values(variant.values, rivals):
                yield Gap("", "values", some(lost))
            return
        surface = _surface(variant)
        allowed = {"anyOf": [_surface(rival) for rival in rivals]}
        if identity(surface) in map(identity, allowed["anyOf"]):
            return
        if self._covers(allowed, surface) is Answer.YES:
            return
        nearest = min(rivals, key=lambda rival: (rival.values is not None, len(_differing(variant, rival))))
        if nearest.values is not None:
            listed = [value for rival in rivals for value in (rival.values or {}).values()]
            yield Gap("", "limit", "enum", "", some(listed))
            return
        for keyword in _differing(variant, nearest):
            limit = {"allOf": [{}, *(_with_companions(part, keyword) for part in nearest.parts.values())]}
            if (answer := self._covers(limit, surface)) is not Answer.YES:
                before, after = some(variant.stated(keyword)), some(nearest.stated(keyword))
                yield Gap("", "limit", keyword, before, after, is_certain=answer is Answer.NO)

    def has_values_outside(self, variant: Variant, others: list[Variant]) -> bool:
        """For a variant whose type none of the others has. Its limits may still make a number an integer."""
        allowed = {"anyOf": [{"not": {}}, *map(_surface, others)]}
        return variant.values is not None or self._covers(allowed, _surface(variant)) is not Answer.YES

    def _lost_values(self, values: Values, rivals: list[Variant]) -> list[Any]:
        """Each value is put to the rivals that list it, or that list nothing."""
        lost = dict(values)
        for rival in rivals:
            offered = list(lost if rival.values is None else rival.values.keys() & lost.keys())
            limits = _surface(rival, without=("enum", "const"))
            if offered and not self._allows(limits, [lost[key] for key in offered]):
                offered = [key for key in offered if self._allows(limits, [lost[key]])]
            for key in offered:
                del lost[key]
        return list(lost.values())

    def _allows(self, schema: Json, values: list[Any]) -> bool:
        return self._covers(schema, {"enum": values}) is Answer.YES

    def _covers(self, narrow: Json, wide: Json) -> Answer:
        return covers((narrow, self._drafts[1]), (wide, self._drafts[0]))


def rivals_of(variant: Variant, others: list[Variant]) -> list[Variant]:
    """The others of its type. Listed numbers may be integers."""
    kind = "integer" if variant.kind == "number" and variant.values is not None else variant.kind
    return [other for other in others if is_among(kind, [other.kind])]


def type_names(variants: list[Variant]) -> str:
    kinds = {_shown_kind(variant) for variant in variants}
    if "number" in kinds:
        kinds.discard("integer")
    if len(kinds) == len(TYPES) - 1:
        return "any"
    return " or ".join(kind for kind in TYPES if kind in kinds) or "nothing"


def _shown_kind(variant: Variant) -> str:
    is_whole = variant.values is not None and all(type(value) is int for value in variant.values.values())
    return "integer" if is_whole else variant.kind


def _keywords(variant: Variant) -> tuple[str, ...]:
    return (*_LIMITS_OF_ALL, *_LIMITS_BY_TYPE.get(variant.kind, ()))


def _surface(variant: Variant, without: tuple[str, ...] = ()) -> Json:
    keywords = [keyword for keyword in _keywords(variant) if keyword not in without]
    limits = [{key: part[key] for key in keywords if key in part} for part in variant.parts.values()]
    return {"allOf": [{"type": variant.kind}, *filter(None, limits)]}


def _differing(variant: Variant, rival: Variant) -> list[str]:
    """The rival's limits that the variant does not have in the same words."""
    return [key for key in _keywords(rival) if identity(rival.stated(key)) != identity(variant.stated(key))]


def _with_companions(part: Json, keyword: str) -> Json:
    keywords: tuple[str, ...] = next((group for group in _TOGETHER if keyword in group), (keyword,))
    if keyword in _NUMBER_LIMITS[:4] and any(isinstance(part.get(key), bool) for key in _NUMBER_LIMITS):
        keywords = _NUMBER_LIMITS[:4]  # in draft 4, a bound is made exclusive by a flag beside it
    return {key: part[key] for key in keywords if key in part}
