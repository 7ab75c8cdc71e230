"""A proof in pieces, for schemas that are too tangled for the library to decide whole.

Where two schemas have the same shape, one allows all that the other does if each of its pieces does. A `$ref` is then
taken on trust while its target is proved, which is sound because a value has finite depth.
"""

from collections.abc import Callable
from typing import Any

from bench_audit.changes.convention import all_below
from bench_audit.changes.readable import Readable
from bench_audit.values import identity
from bench_core.contract import Json
from bench_core.loose import list_of, table_at
from bench_core.schema import DEFINITIONS, resolve, step

# These look at what their neighbours matched, so a node with one cannot be taken apart.
_ENTANGLING = frozenset(("unevaluatedProperties", "unevaluatedItems"))


class Piecewise:
    """`closed` is the sender's schema under the convention. `allows(outer, inner)` asks the library."""

    def __init__(self, receiver: Readable, sender: Readable, closed: Json, allows: Callable[[Any, Any], bool]) -> None:
        self._receiver, self._sender, self._closed, self._allows = receiver, sender, closed, allows
        self._targets = [""]

    def is_proved(self) -> bool:
        if self._receiver.draft != self._sender.draft or self._receiver.ids() != self._sender.ids():
            return False
        if self._receiver.has_dynamic_refs() or self._sender.has_dynamic_refs():
            return False
        proved = set()
        while self._targets:
            target = self._targets.pop()
            if target not in proved and not self._holds(target):
                return False
            proved.add(target)
        return True

    def _holds(self, pointer: str) -> bool:
        outer, inner = self._receiver.map.nodes[pointer], resolve(self._closed, pointer)
        has_refs = _has_refs(outer) or _has_refs(inner)
        if not has_refs and self._is_unchanged(pointer):
            return True
        if isinstance(outer, dict) and isinstance(inner, dict) and self._holds_in_pieces(pointer, outer, inner):
            return True
        if has_refs:
            return all(map(self._is_unchanged, all_below(self._receiver.map, [pointer])))
        return self._allows(outer, inner)

    def _is_unchanged(self, pointer: str) -> bool:
        own, theirs = self._receiver.map, self._sender.map
        is_same_text = identity(own.nodes.get(pointer)) == identity(theirs.nodes.get(pointer))
        return is_same_text and own.targets.get(pointer) == theirs.targets.get(pointer)

    def _holds_in_pieces(self, pointer: str, outer: Json, inner: Json) -> bool:
        """Take out the subschemas that both have in the same place, and ask about each, and about what is left."""
        if _ENTANGLING & (outer.keys() | inner.keys()):
            return False
        outer, inner = ({key: node[key] for key in node if key not in DEFINITIONS} for node in (outer, inner))
        pieces = _take_out_branches(outer, inner) + _take_out_items(outer, inner) + _take_out_members(outer, inner)
        target = self._receiver.map.targets.get(pointer)
        if target is not None and target == self._sender.map.targets.get(pointer):
            del outer["$ref"], inner["$ref"]
            self._targets.append(target)
        if _has_refs(outer) or _has_refs(inner) or not self._allows(outer, inner):
            return False
        return all(self._holds(pointer + piece) for piece in pieces)


def _take_out_branches(outer: Json, inner: Json) -> list[str]:
    """Not those of a oneOf, where a wider branch can refuse a value."""
    pieces = []
    for keyword in ("allOf", "anyOf"):
        count = len(list_of(inner.get(keyword)))
        if count and count == len(list_of(outer.get(keyword))):
            del outer[keyword], inner[keyword]
            pieces += [f"/{keyword}/{index}" for index in range(count)]
    return pieces


def _take_out_items(outer: Json, inner: Json) -> list[str]:
    if not all(isinstance(node.get("items"), dict) and "prefixItems" not in node for node in (outer, inner)):
        return []
    del outer["items"], inner["items"]
    return ["/items"]


def _take_out_members(outer: Json, inner: Json) -> list[str]:
    """The names stay, because `additionalProperties` depends on them."""
    own, theirs = table_at(outer, "properties"), table_at(inner, "properties")
    shared: Json = {name: {} for name in own if name in theirs}
    is_closed = inner.get("additionalProperties") is False and "patternProperties" not in inner
    outer["properties"] = shared if is_closed else own | shared  # a name that is never sent needs no check
    inner["properties"] = theirs | shared
    pieces = [f"/properties{step(name)}" for name in sorted(shared)]

    are_maps = all(
        table_at(node, "additionalProperties") and "patternProperties" not in node for node in (outer, inner)
    )
    if are_maps and own.keys() == theirs.keys():
        del outer["additionalProperties"], inner["additionalProperties"]
        pieces.append("/additionalProperties")
    return pieces


def _has_refs(node: Any) -> bool:
    return b'"$ref"' in identity(node)
