"""Where in a saved file a tool, or a part of one, is written. The parsers that read the data keep no positions."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct

from bench_audit.sources.documents import is_yaml, json_part
from bench_audit.sources.providers import SCHEMA_KEYS
from bench_audit.sources.shapes import LIST_KEYS
from bench_core.schema import unescaped

_TOKEN = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[\[\]{}]|[^\s\[\]{},:"'/]+""", re.S)
_SAVED_AS = {"inputSchema": SCHEMA_KEYS, "outputSchema": ("outputSchema", "output_schema")}


class Region(Struct, rename="camel", frozen=True):
    """As SARIF has it: counted from 1, and the end column is the one after the last character."""

    start_line: int = 1
    start_column: int = 1
    end_line: int = 1
    end_column: int = 2


class Node(Struct, gc=False):
    """A value in a file. `start` and `end` are the offsets of its key or, if it has none, of its first token."""

    start: int
    end: int
    text: str | None = None  # of a scalar
    children: dict[str, "Node"] = {}  # by key, or by index


class Lines:
    """Turns offsets in a text into regions."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def region(self, start: int, end: int) -> Region:
        first, last = bisect_right(self._starts, start), bisect_right(self._starts, end)
        return Region(first, start - self._starts[first - 1] + 1, last, end - self._starts[last - 1] + 1)


class ListFile:
    """A JSON or YAML file that has already been read without error."""

    def __init__(self, text: str, suffix: str) -> None:
        if is_yaml(text, suffix):
            self._root = _yaml_tree(text)
        else:
            text = json_part(text)
            self._root = _json_tree(text)
        self._lines = Lines(text)
        self._tools: dict[str, list[Node]] = {}
        for name, node in _tools_in(self._root):
            self._tools.setdefault(name, []).append(node)

    def of_tool(self, name: str, occurrence: int, index: int, pointer: str) -> Region:
        """Tools that share a name are told apart by `occurrence`. One with no name is found by its `index`."""
        named = self._tools.get(name, [])
        tool = named[occurrence] if occurrence < len(named) else self._list().children.get(str(index), self._root)
        tool = tool.children.get("function", tool) if "name" not in tool.children else tool
        found = _follow(tool, pointer)
        return self._region(tool.children.get("name", tool) if found is tool else found)

    def of_key(self, *keys: str) -> Region:
        """The shallowest place that has the first of these keys, followed as far as the others lead."""
        holder = next((node for node in _breadth_first(self._root) if keys[0] in node.children), self._root)
        return self._region(_follow(holder, "".join(f"/{key}" for key in keys)))

    def _list(self) -> Node:
        lists = (node.children[key] for node in _breadth_first(self._root) for key in LIST_KEYS if key in node.children)
        return next(lists, self._root.children["0"] if len(self._root.children) == 1 else self._root)

    def _region(self, node: Node) -> Region:
        return self._lines.region(node.start, node.end)


def _follow(node: Node, pointer: str) -> Node:
    """As far as the file goes."""
    for part in pointer.split("/")[1:]:
        key = unescaped(part)
        spellings = (key, *_SAVED_AS.get(key, ()), re.sub("[A-Z]", lambda match: f"_{match[0].lower()}", key))
        child = next((node.children[each] for each in spellings if each in node.children), None)
        if child is None:
            break
        node = child
    return node


def _tools_in(parent: Node) -> Iterator[tuple[str, Node]]:
    """Each outermost object that has a name, in a `name` of its own or as its key in a map of tools."""
    for key, node in parent.children.items():
        name = node.children.get("name")
        holds_tools = any(each in node.children for each in LIST_KEYS)
        if key in ("prompts", "resources", "serverInfo", "protocol") and not _is_tool(node):
            continue
        if name and name.text is not None and not holds_tools:
            yield name.text, node
        elif _is_tool(node):
            yield key, node
        else:
            yield from _tools_in(node)


def _is_tool(node: Node) -> bool:
    return any(key in node.children for key in ("description", *SCHEMA_KEYS))


def _breadth_first(root: Node) -> Iterator[Node]:
    level = [root]
    while level:
        yield from level
        level = [child for node in level for child in node.children.values()]


def _json_tree(text: str) -> Node:
    """The root's children are the text's documents."""
    root = Node(0, 1)
    open_nodes = [(root, "[")]
    key: re.Match[str] | None = None
    for token in _TOKEN.finditer(text):
        parent, bracket = open_nodes[-1]
        if token[0] in "]}":
            open_nodes.pop()
        elif token[0].startswith("/"):
            continue
        elif bracket == "{" and key is None:
            key = token
        else:
            node = Node(*(key or token).span())
            parent.children[_unquoted(key[0]) if key else str(len(parent.children))] = node
            key = None
            if token[0] in "[{":
                open_nodes.append((node, token[0]))
            else:
                node.text = _unquoted(token[0])
    return root


def _unquoted(token: str) -> str:
    if "\\" in token:
        with suppress(ValueError):
            return str(json.loads(token))
    return token[1:-1] if token[0] in "\"'" else token


def _yaml_tree(text: str) -> Node:
    import yaml

    def tree(value: Any, key: Any = None) -> Node:
        start = (key or value).start_mark.index
        node = Node(start, key.end_mark.index if key else start + 1)
        if isinstance(value, yaml.MappingNode):
            node.children = {name.value: tree(inner, name) for name, inner in value.value}
        elif isinstance(value, yaml.SequenceNode):
            node.children = {str(index): tree(inner) for index, inner in enumerate(value.value)}
        else:
            node.text = value.value
        return node

    documents = yaml.compose_all(text, yaml.CSafeLoader)
    return Node(0, 1, children={str(index): tree(document) for index, document in enumerate(documents)})
