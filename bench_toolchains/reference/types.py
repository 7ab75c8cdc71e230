"""Whether one type's values can stand where another's are wanted."""

from typing import Any

from bench_core import catalog
from bench_core.contract import Json, TypeRef, TypeVerdict
from bench_core.loose import table_at
from bench_toolchains.shared import declared_match, fits, misfits

WORDS = ("string", "number", "integer", "boolean", "array", "object", "any")
_SAMPLE_KINDS = {str: "string", bool: "boolean", int: "number", float: "number", list: "array", type(None): "null"}

Fields = dict[str, tuple["FieldType", bool]]  # name -> its type, and whether it is optional
FieldType = str | Fields  # a word or a type's name, or a nested shape


def check_types(output: TypeRef, input: TypeRef, types: Json | None) -> TypeVerdict:
    absent = [side in (None, "") for side in (output, input)]
    if any(absent):
        return fits("missing-type", None) if all(absent) else misfits("incompatible")
    if isinstance(output, dict) and isinstance(input, dict):
        return _Structures({}).verdict(_shape_fields(output), _shape_fields(input))
    if not isinstance(output, str) or not isinstance(input, str):
        return misfits("type-kind-mismatch")
    if verdict := declared_match(output, input):
        return verdict
    if "*" in input and _glob_matches(input, output):
        return fits("wildcard-match", 0.8)
    custom = types or {}
    have, want = fields_of(output, custom), fields_of(input, custom)
    if have is None or want is None or (catalog.is_known(output) and catalog.is_known(input)):
        return misfits("incompatible")
    return _Structures(custom).verdict(have, want)


def is_known(name: str, custom: Json) -> bool:
    return catalog.is_known(name) or name in custom


def fields_of(name: str, custom: Json) -> Fields | None:
    """The fields of a catalog or custom type; None for an unknown name."""
    if not is_known(name, custom):
        return None
    words = catalog.TYPES.get(catalog.canonical(name)) or table_at(custom, name, "fields")
    return {field: (str(word).removesuffix("?"), str(word).endswith("?")) for field, word in words.items()}


def base_word(word: str) -> str:
    """`string` for `string[][]?`."""
    word = word.removesuffix("?")
    while word.endswith("[]"):
        word = word.removesuffix("[]")
    return word


def _shape_fields(shape: Json) -> Fields:
    fields: Fields = {}
    for key, value in shape.items():
        is_word = isinstance(value, str) and base_word(value) in WORDS
        is_optional = key.endswith("?") or (is_word and value.endswith("?"))
        fields[key.removesuffix("?")] = value.removesuffix("?") if is_word else _sample_type(value), is_optional
    return fields


def _sample_type(value: Any) -> FieldType:
    return _shape_fields(value) if isinstance(value, dict) else _SAMPLE_KINDS[type(value)]


def _glob_matches(pattern: str, name: str) -> bool:
    """Taking the first place that each middle piece fits never needs undoing, so nothing backtracks."""
    first, *middle, last = pattern.split("*")
    if not name.startswith(first):
        return False
    rest = name.removeprefix(first)
    for piece in filter(None, middle):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return rest.endswith(last)


class _Structures:
    def __init__(self, custom: Json) -> None:
        self.custom = custom
        # One misfit decides the verdict, so a pair met again, as in a recursive type, can be taken to fit.
        self.met: set[tuple[str, str]] = set()

    def verdict(self, have: Fields, want: Fields) -> TypeVerdict:
        if self.satisfies(have, want):
            return fits("structural-match", len(want.keys() & have.keys()) / max(len(have), 1))
        return misfits("structural-mismatch")

    def satisfies(self, have: FieldType, want: FieldType) -> bool:
        if isinstance(have, str) and isinstance(want, str):
            if (have, want) in self.met:
                return True
            self.met.add((have, want))
            if have.endswith("[]") and want.endswith("[]"):
                return self.satisfies(have.removesuffix("[]"), want.removesuffix("[]"))
        (have_kind, have_fields), (want_kind, want_fields) = self.resolve(have), self.resolve(want)
        return want_kind in ("any", have_kind) and all(
            self.satisfies(have_fields[name][0], wanted) and (is_optional or not have_fields[name][1])
            if name in have_fields
            else is_optional
            for name, (wanted, is_optional) in want_fields.items()
        )

    def resolve(self, field: FieldType) -> tuple[str, Fields]:
        """A field's JSON kind, and its own fields if it has any."""
        if isinstance(field, dict):
            return "object", field
        if field.endswith("[]"):
            return "array", {}
        if field in (*WORDS, "null"):
            return "number" if field == "integer" else field, {}
        named = fields_of(field, self.custom)
        return ("any", {}) if named is None else ("object", named)
