"""Parses code with tree-sitter, and walks the tree to work out the value of each node."""

from collections.abc import Callable
from functools import cache

import tree_sitter_bash
import tree_sitter_javascript
import tree_sitter_python
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from bench_toolchains.reference.scanner.code.values import Value, secrets_in
from bench_toolchains.reference.scanner.effects import Effects, Use
from bench_toolchains.reference.scanner.source import JAVASCRIPT, PYTHON, SHELL, TSX, TYPESCRIPT, Block, as_text

_GRAMMARS = {
    JAVASCRIPT: tree_sitter_javascript.language,
    TYPESCRIPT: tree_sitter_typescript.language_typescript,
    TSX: tree_sitter_typescript.language_tsx,
    PYTHON: tree_sitter_python.language,
    SHELL: tree_sitter_bash.language,
}
_DEEPEST = 100  # below this depth, a large node is read as a flat row of its small parts
_SMALL = 40  # nodes

Handler = Callable[[Node], Value]


@cache
def _language(name: str) -> Language:
    return Language(_GRAMMARS[name]())


def parse(block: Block) -> Node:
    return Parser(_language(block.language)).parse(block.code).root_node


def in_comments(block: Block, places: list[int]) -> set[int]:
    root = parse(block)
    nodes = (root.descendant_for_byte_range(at - block.start, at - block.start + 1) for at in places)
    return {at for at, node in zip(places, nodes, strict=True) if node and node.type == "comment"}


def text_of(node: Node | None) -> str:
    return as_text(node.text or b"") if node else ""


def parts_of(node: Node | None) -> list[Node]:
    """A node's children, less punctuation and comments."""
    return [child for child in node.named_children if child.is_error or not child.is_extra] if node else []


def field(node: Node, *names: str) -> Node | None:
    """The child under the first of these names that the node has. Grammars name the same part differently."""
    for name in names:
        if child := node.child_by_field_name(name):
            return child
    return None


class Walker:
    """Subclasses fill `handlers`. Any other node holds the secrets of its children."""

    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.handlers: dict[str, Handler] = {}
        self.block = Block("", 0, b"")
        self.depth = 0

    def handle(self, handler: Handler, node_types: str) -> None:
        self.handlers.update(dict.fromkeys(node_types.split(), handler))

    def at(self, node: Node) -> int:
        return self.block.start + node.start_byte

    def use(self, node: Node, capability: str, variable: str = "") -> None:
        self.effects.uses.append(Use(self.at(node), capability, variable))

    def has_room(self) -> bool:
        """Whether a call can be followed into the function's body."""
        return self.depth < _DEEPEST // 2

    def evaluate(self, node: Node | None) -> Value:
        if node is None:
            return Value()
        self.depth += 1
        if self.depth > _DEEPEST and node.descendant_count > _SMALL:
            value = Value(secrets=secrets_in(map(self.evaluate, _small_parts(node))))
        else:
            value = self.handlers.get(node.type, self.children)(node)
        self.depth -= 1
        return value

    def children(self, node: Node) -> Value:
        return Value(secrets=secrets_in(map(self.evaluate, node.named_children)))

    def nothing(self, _: Node) -> Value:
        return Value()


def _small_parts(node: Node) -> list[Node]:
    parts, waiting = [], [node]
    while waiting:
        part = waiting.pop()
        if part.descendant_count > _SMALL:
            waiting += reversed(part.named_children)
        else:
            parts.append(part)
    return parts
