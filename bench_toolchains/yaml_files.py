"""YAML as plain JSON data, within the limits on nesting and aliases."""

import re
from typing import Any

import yaml

from bench_core.errors import BenchError
from bench_core.files import MAX_DEPTH, too_deep_error

MAX_ALIASED_NODES = 1_000_000

_TAG = "tag:yaml.org,2002:"


class _TextLoader(yaml.CSafeLoader):
    """Keys are text, as in JSON, and never repeat. So are all other scalars but null."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode) or key.value in seen:
                raise yaml.MarkedYAMLError(problem="a key is repeated, or is not text", problem_mark=key.start_mark)
            seen.add(key.value)
        self.flatten_mapping(node)
        return {key.value: self.construct_object(value, deep) for key, value in node.value}


class _JsonLoader(_TextLoader):
    """Adds the numbers and booleans of YAML 1.2, where `no`, `on`, `12:30` and dates stay text."""


_TextLoader.yaml_implicit_resolvers = {}
_TextLoader.yaml_constructors = {
    tag: construct
    for tag, construct in yaml.CSafeLoader.yaml_constructors.items()
    if tag is None or tag.removeprefix(_TAG) in {"null", "bool", "int", "float", "str", "seq", "map"}
}
for _loader, _tag, _pattern in (
    (_TextLoader, "null", "~|null|Null|NULL|"),
    (_TextLoader, "merge", "<<"),
    (_JsonLoader, "bool", "true|True|TRUE|false|False|FALSE"),
    (_JsonLoader, "int", "[-+]?(0|[1-9][0-9]*)"),
    (_JsonLoader, "float", r"[-+]?(\.[0-9]+|(0|[1-9][0-9]*)(\.[0-9]*)?)([eE][-+]?[0-9]+)?"),
):
    _loader.add_implicit_resolver(_TAG + _tag, re.compile(f"(?:{_pattern})$"), None)


def parse_yaml(text: str, source: str, *, scalars_as_text: bool = False) -> list[Any]:
    """Every document in the text. With `scalars_as_text`, `version: 1.10` keeps its spelling."""
    try:
        if "*" in text or sum(map(text.count, "[{:-?")) > MAX_DEPTH // 2:  # or else no limit is in reach
            _check_limits(text, source)
        return list(yaml.load_all(text, _TextLoader if scalars_as_text else _JsonLoader))
    except yaml.MarkedYAMLError as error:
        place = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise BenchError(f"{source}: {place}not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, LookupError) as error:
        raise BenchError(f"{source}: not valid YAML: {error}") from None


def _check_limits(text: str, source: str) -> None:
    """Measure the expanded data from the parser's events, before anything is built."""
    nodes = aliased = 0
    anchors: dict[str | None, tuple[int, int]] = {}  # node count and height
    open_nodes: list[list[Any]] = []  # anchor, nodes before it, height so far
    for event in yaml.parse(text, _TextLoader):
        height = 0
        if isinstance(event, yaml.ScalarEvent):
            weight = 1 + len(event.value) // 100
            nodes += weight
            anchors[event.anchor] = weight, 0
        elif isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append([event.anchor, nodes, 1])
            anchors.pop(event.anchor, None)
            nodes += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before, height = open_nodes.pop()
            anchors[anchor] = nodes - before, height
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise ValueError(f"the alias *{event.anchor} is undefined, or stands inside its own anchor")
            size, height = anchors[event.anchor]
            nodes, aliased = nodes + size, aliased + size
            if aliased > MAX_ALIASED_NODES:
                raise BenchError(f"{source}: YAML aliases expand past the limit of {MAX_ALIASED_NODES:,} nodes")
        if len(open_nodes) + height > MAX_DEPTH:
            raise too_deep_error(source)
        if open_nodes:
            open_nodes[-1][2] = max(open_nodes[-1][2], height + 1)
