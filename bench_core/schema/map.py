"""A schema's subschemas by JSON pointer, and where its `$ref`s and unions lead."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import unquote, urldefrag, urljoin

from bench_core.contract import Json
from bench_core.loose import table_at, text_of
from bench_core.schema.graph import Graph, components, post_order
from bench_core.schema.pointers import DEFINITIONS, IN_PLACE, TESTS, UNIONS, resolve, walk

MAX_PARTS = 256  # subschemas that may describe one value

_NAMING = frozenset(("$id", "$anchor", "$dynamicAnchor"))
_NO_BASE = "https://schema.invalid/"  # a base that relative ids can be joined to


class SchemaMap:
    def __init__(self, root: Json) -> None:
        self.root = root
        self.nodes: dict[str, Any] = {}  # parents come before their children
        self.targets: dict[str, str | None] = {}  # by the pointer of a `$ref`'s holder; None if it leads nowhere
        self.remote: set[str] = set()  # holders of a `$ref` to another document
        self._names: dict[str, str] = {}  # the pointer of each `$id` and anchor, by its absolute URI
        self._bases: dict[str, str] = {}  # the URI that a `$ref` at each pointer is relative to
        self._detached: set[str] = set()  # targets outside the keywords, as in #/components/schemas/Pet
        holders = self._add(root, "")
        if holders:
            self._index_names()
        while holders:
            holder = holders.pop()
            target, node = self._follow(holder)
            self.targets[holder] = target
            if target is not None and target not in self.nodes:
                self._detached.add(target)
                holders += self._add(node, target)

    def parent(self, pointer: str) -> tuple[str, str]:
        """The subschema above this one, and its keyword that leads here."""
        keyword = ""
        while pointer:
            pointer, _, keyword = pointer.rpartition("/")
            if pointer in self.nodes:
                break
        return pointer, keyword

    def lineage(self, pointer: str, keywords: Iterable[str] = IN_PLACE) -> list[str]:
        """The pointer, and those above it for as long as they describe the same value."""
        line = [pointer]
        while line[-1]:
            parent, keyword = self.parent(line[-1])
            if keyword not in keywords:
                break
            line.append(parent)
        return line

    def is_test(self, pointer: str) -> bool:
        """Whether it lies under `not` or `if`, where a schema declares nothing."""
        while pointer:
            pointer, keyword = self.parent(pointer)
            if keyword in TESTS:
                return True
        return False

    def reach(self, starts: Iterable[str], keywords: Iterable[str] = UNIONS) -> dict[str, Json]:
        """These subschemas, and all that they reach through `$ref` and the keywords, by pointer.

        Past MAX_PARTS, the starts alone, so that what is left out does not depend on the order of keys.
        """
        own = {at: node for at in starts if isinstance(node := self.nodes.get(at), dict)}
        found = dict(own)
        pending = list(own)
        while pending:
            for at in self._next_to(pending.pop(), keywords):
                if at not in found and isinstance(node := self.nodes.get(at), dict):
                    found[at] = node
                    pending.append(at)
            if len(found) > MAX_PARTS:
                return own
        return found

    def parts(self, start: str) -> list[Json]:
        """A subschema, and all that it reaches through `$ref` and unions."""
        return list(self.reach([start]).values())

    @cached_property
    def cyclic(self) -> set[str]:
        """The holders of the `$ref`s that lie on a cycle."""
        component = components(self._graph(self.targets))
        return {at for at, target in self.targets.items() if target is not None and component[at] == component[target]}

    def levels(self) -> int:
        """How deeply objects nest, with each `$ref` written out until it closes a cycle."""
        below = self._graph(sorted(self.nodes))
        levels: dict[str, int] = {}
        for pointer in post_order("", below, set()):
            deepest = max((levels.get(child, 0) for child in below[pointer]), default=0)
            levels[pointer] = deepest + ("properties" in table_at(self.nodes[pointer]))
        return levels[""]

    def unused(self) -> list[str]:
        """The definitions that could be deleted, since no chain of `$ref`s from the root leads into them."""
        return self._usage[0]

    def used_nodes(self) -> dict[str, Any]:
        """`nodes`, without the unused definitions and all inside them."""
        return self._usage[1]

    @cached_property
    def _usage(self) -> tuple[list[str], dict[str, Any]]:
        if not any("/$defs/" in pointer or "/definitions/" in pointer for pointer in self.nodes):
            return [], self.nodes
        needed = self._needed()
        unused, used = [], {"": self.root}
        for pointer, node in self.nodes.items():
            parent, keyword = self.parent(pointer)
            if parent not in used:
                continue
            if keyword in DEFINITIONS and pointer not in needed:
                unused.append(pointer)
            else:
                used[pointer] = node
        return unused, used

    def _needed(self) -> set[str]:
        """Each `$ref` that the root reaches, its target, and the subschemas that hold those."""
        # A `$dynamicRef` is resolved during validation, so any dynamic anchor may be its target.
        starts = ["", *[at for at, node in self.nodes.items() if "$dynamicAnchor" in table_at(node)]]
        below, seen = self._graph(self.targets), set[str]()
        needed = {""}
        for start in starts:
            for pointer in post_order(start, below, seen):
                while pointer not in needed:
                    needed.add(pointer)
                    pointer = self.parent(pointer)[0]
        return needed

    def _next_to(self, pointer: str, keywords: Iterable[str]) -> list[str]:
        """The target of a subschema's `$ref`, and its children under these keywords."""
        node, target = self.nodes[pointer], self.targets.get(pointer)
        found = [] if target is None else [target]
        for key in keywords:
            if key not in node:
                continue
            if isinstance(node[key], list):
                found += [f"{pointer}/{key}/{index}" for index in range(min(len(node[key]), MAX_PARTS + 1))]
            else:
                found.append(f"{pointer}/{key}")
        return found

    def _graph(self, ends: Iterable[str]) -> Graph:
        """The `$ref`s, and the paths down to these subschemas. A definition is reached through a `$ref` only."""
        below = defaultdict(list, {at: [target] for at, target in self.targets.items() if target is not None})
        joined = {"", *self._detached}
        for pointer in ends:
            while pointer not in joined:
                joined.add(pointer)
                parent, keyword = self.parent(pointer)
                if keyword not in DEFINITIONS:
                    below[parent].append(pointer)
                pointer = parent
        return below

    def _add(self, schema: Any, at: str) -> list[str]:
        """Take in a schema and all below it. Returns the new holders of a `$ref`."""
        holders = []
        for pointer, node in walk(schema, at):
            if pointer not in self.nodes:
                self.nodes[pointer] = node
                if isinstance(node, dict) and isinstance(node.get("$ref"), str):
                    holders.append(pointer)
        return holders

    def _follow(self, holder: str) -> tuple[str | None, Any]:
        """The pointer that a `$ref` leads to, and the subschema there."""
        document, fragment = _join(self._bases.get(holder, self._bases[""]), self.nodes[holder]["$ref"])
        if document not in self._names:
            self.remote.add(holder)
            return None, None
        path = unquote(fragment)
        if path and not path.startswith("/"):  # an anchor, whose subschema is already known
            return self._names.get(f"{document}#{path}"), None
        node = resolve(self.nodes[self._names[document]], path)
        if not isinstance(node, dict | bool):
            return None, None
        return self._names[document] + path, node

    def _index_names(self) -> None:
        self._names, self._bases = {_NO_BASE: ""}, {"": _NO_BASE}
        if all(_NAMING.isdisjoint(node) for node in self.nodes.values() if isinstance(node, dict)):
            return
        for pointer, value in self.nodes.items():
            node = table_at(value)
            base, old_anchor = _join(self._bases[self.parent(pointer)[0]], text_of(node.get("$id")))
            self._bases[pointer] = base
            self._names.setdefault(base, pointer)
            for anchor in filter(None, (old_anchor, node.get("$anchor"), node.get("$dynamicAnchor"))):
                self._names[f"{base}#{anchor}"] = pointer


def _join(base: str, reference: str) -> tuple[str, str]:
    """The document that a reference names, and its fragment."""
    if not reference or reference.startswith("#"):
        return base, reference[1:]
    with suppress(ValueError):
        document, fragment = urldefrag(urljoin(base, reference))
        return document, fragment
    return reference, ""
