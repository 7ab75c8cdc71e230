"""What a rule is handed: a server, one of its tools, or one node of a tool's schema. Each is read once."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, wraps
from typing import Any, TypeVar

from bench_audit.client_names import DEFAULT_CLIENTS
from bench_audit.sources.listing import Listing
from bench_audit.values import declared_types
from bench_core.contract import Json
from bench_core.loose import list_of, table_at
from bench_core.schema import SchemaMap
from bench_core.tools.facts import Facts, read_facts
from bench_core.tools.names import SiblingNames

Holder = TypeVar("Holder", "Server", "Tool")
Reading = TypeVar("Reading")
Readings = dict[Callable[..., Any], Any]


def read_once(read: Callable[[Holder], Reading]) -> Callable[[Holder], Reading]:
    """For what several rules ask about a server or a tool. The answer is kept there, and goes when that does."""

    @wraps(read)
    def recall(holder: Holder) -> Reading:
        if read not in holder.readings:
            holder.readings[read] = read(holder)
        reading: Reading = holder.readings[read]
        return reading

    return recall


class Server:
    def __init__(
        self, listing: Listing, clients: tuple[str, ...] = DEFAULT_CLIENTS, known: Mapping[int, Facts] = {}
    ) -> None:
        """`known` has the tools that were read already, by their index."""
        self.listing = listing
        self.clients = clients  # those that the user chose
        self.name = listing.name
        self.readings: Readings = {}
        self.tools = [
            Tool(self, index, entry, known.get(index) or read_facts(entry)) for index, entry in enumerate(listing.tools)
        ]
        self.names = SiblingNames([tool.name for tool in self.tools])

    @property
    def document(self) -> Json:
        """Where the pointers of its own faults start."""
        return {"tools": self.listing.tools, "prompts": self.listing.prompts, "resources": self.listing.resources}

    @cached_property
    def by_name(self) -> dict[str, "Tool"]:
        """The first tool of each name."""
        return {tool.name: tool for tool in reversed(self.tools)}


class Tool:
    def __init__(self, server: Server, index: int, entry: Any, facts: Facts) -> None:
        self.server = server
        self.index = index
        self.readings: Readings = {}
        self.entry = entry  # as listed, which may be any JSON value
        self.fields = table_at(entry)  # the same, but empty if it is no object
        self.facts = facts
        self.name = self.facts.name
        self.input = Schema("inputSchema", self.facts.schema) if self.facts.schema else None
        self.output = Schema("outputSchema", self.facts.output) if self.facts.output else None
        self.schemas = [schema for schema in (self.input, self.output) if schema]


class Schema:
    """A tool's input or output schema. Most clients show a model the input schema only."""

    def __init__(self, key: str, schema_map: SchemaMap) -> None:
        self.pointer = f"/{key}"  # within the tool
        self.is_input = key == "inputSchema"
        self.map = schema_map
        self.root: Json = schema_map.root

    def is_compiled(self, pointer: str) -> bool:
        """Whether the TypeScript SDK compiles this subschema: it does so for the used parts of an output schema."""
        return not self.is_input and pointer in self.map.used_nodes()

    def repeats(self, keyword: str, normalize: Callable[[str], str] = str) -> Iterator[tuple[str, str]]:
        """The pointer and text of each use of a keyword whose text an earlier subschema has too."""
        seen = set()
        for pointer, node in self.map.nodes.items():
            if isinstance(node, dict) and isinstance(text := node.get(keyword), str):
                if normalize(text) in seen:
                    yield f"{self.pointer}{pointer}/{keyword}", text
                seen.add(normalize(text))


class Node:
    """One subschema, as written."""

    __slots__ = ("keywords", "pointer", "schema", "types", "value")

    def __init__(self, schema: Schema, pointer: str, value: Json | bool) -> None:
        self.schema = schema
        self.pointer = pointer  # within the schema: empty for the root
        self.value = value
        self.keywords: Json = value if isinstance(value, dict) else {}  # none in a bare true or false
        self.types = declared_types(self.keywords)

    @property
    def properties(self) -> Json:
        return table_at(self.keywords.get("properties"))

    @property
    def is_parameter(self) -> bool:
        """Whether it is a property of the root."""
        return self.pointer.rpartition("/")[0] == "/properties"

    def forbids_undeclared(self) -> bool:
        return self.keywords.get("additionalProperties") is False and not self.keywords.get("patternProperties")

    def required_but_undeclared(self) -> list[tuple[int, str]]:
        """Each name in `required`, with its index there, that is not among this node's own properties."""
        declared = self.properties
        required = enumerate(list_of(self.keywords.get("required")))
        names = [(index, name) for index, name in required if isinstance(name, str) and name not in declared]
        return [] if names and self.schema.map.is_test(self.pointer) else names
