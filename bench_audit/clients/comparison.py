"""The one comparison that judges every client: does what the model receives mean what the server listed?"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec

from bench_audit.sources.providers import as_mcp, form_of
from bench_audit.values import declared_types, listed_values, type_of
from bench_core.contract import Json
from bench_core.loose import list_of, strings_of, table_at, text_of
from bench_core.schema import SchemaMap, step

VERDICTS = FINE, LOSES, REFUSES = "fine", "loses", "refuses"  # from best to worst

# Each kind of change that counts as a loss: what a library does to a named place, and what it does in general.
CHANGES = {
    "tool-dropped": ("drops {}", "drops the tool"),
    "parameter-dropped": ("drops {}", "drops parameters"),
    "field-dropped": ("drops {}", "drops its fields"),
    "field-added": ("adds {}", "adds a field"),
    "type-dropped": ("drops the type of {}", "drops a type"),
    "type-changed": ("changes the type of {}", "changes a type"),
    "enum-dropped": ("drops the allowed values of {}", "drops the allowed values"),
    "description-dropped": ("drops the description of {}", "drops the description"),
    "required-dropped": ("makes {} optional", "makes a required value optional"),
    "made-required": ("makes {} required", "makes an optional value required"),
    "map-closed": ("closes {}, so that only an empty object fits", "closes it, so that only an empty object fits"),
    "reference-broken": ("breaks the reference of {}", "breaks a reference"),
}
THE_TOOL = "the tool"
MAX_VALUES = 20_000  # compared in one tool; references can multiply them without end


class Change(NamedTuple):
    kind: str
    place: str  # a path such as `guests[].name`, or THE_TOOL
    detail: str = ""

    def __str__(self) -> str:
        return f"{CHANGES[self.kind][0].format(self.place)} {self.detail}".rstrip()


class Value:
    """All that a schema says of one value, through its references and unions."""

    def __init__(self, schema: SchemaMap, pointers: Iterable[str]) -> None:
        self.schema = schema
        self.parts = schema.reach(pointers)
        nodes = self.parts.values()
        self.listed = [value for node in nodes for value in listed_values(node) or []]
        declared = {kind for node in nodes for kind in declared_types(node)} or set(map(type_of, self.listed))
        self.types = declared - {"null"}
        self.is_nullable = "null" in declared or any(node.get("nullable") is True for node in nodes)
        self.descriptions = [text for node in nodes if (text := text_of(node.get("description")).strip())]
        self.required = {name for node in nodes for name in strings_of(node.get("required"))}
        self.is_broken = any(at in schema.targets and schema.targets[at] is None for at in self.parts)

    def fields(self) -> dict[str, "Value"]:
        pointers = defaultdict(list)
        for at, node in self.parts.items():
            for name in table_at(node, "properties"):
                pointers[name].append(f"{at}/properties{step(name)}")
        return {name: Value(self.schema, each) for name, each in pointers.items()}

    def items(self) -> "Value":
        pointers = []
        for at, node in self.parts.items():
            for key in ("items", "prefixItems"):
                pointers += [f"{at}/{key}/{index}" for index in range(len(list_of(node.get(key))))] or [f"{at}/{key}"]
        return Value(self.schema, pointers)

    def objects(self) -> list[Json]:
        return [node for node in self.parts.values() if "object" in declared_types(node)]


def as_tool(declaration: Json) -> Json:
    """A tool in any provider's form, given MCP's keys."""
    tool = table_at(as_mcp(declaration, form_of(declaration)))
    return {"outputSchema" if key == "responseJsonSchema" else key: value for key, value in tool.items()}


def changes(listed: Json, delivered: Json) -> list[Change]:
    """How the tool that a model receives differs in meaning from the listed one."""
    found = []
    if text_of(listed.get("description")).strip() not in text_of(delivered.get("description")):
        found.append(Change("description-dropped", THE_TOOL))
    sent, received = (Value(SchemaMap(table_at(tool, "inputSchema")), [""]) for tool in (listed, delivered))
    pending = deque([("", sent, received)])
    seen: set[tuple[str | None, ...]] = set()
    while pending and len(seen) < MAX_VALUES:
        place, sent, received = pending.popleft()
        pair = (*sent.parts, None, *received.parts)
        if pair in seen:
            continue
        seen.add(pair)
        if place:
            found += _value_changes(place, sent, received)
        if received.is_broken:
            continue
        before, after = sent.fields(), received.fields()
        for name in before | after:
            inner = f"{place}.{name}" if place else name or '""'
            if name not in after:
                found.append(Change("field-dropped" if place else "parameter-dropped", inner))
            elif name not in before:
                found.append(Change("field-added", inner))
            else:
                found += _requirement_changes(inner, name in sent.required, name in received.required, after[name])
                pending.append((inner, before[name], after[name]))
        if (items := sent.items()).parts:
            pending.append((f"{place}[]", items, received.items()))
    return found


def _value_changes(place: str, sent: Value, received: Value) -> Iterator[Change]:
    if received.is_broken:
        if not sent.is_broken:
            yield Change("reference-broken", place)
        return
    if sent.types and not received.types:
        yield Change("type-dropped", place)
    elif sent.types and _widest(sent.types) != _widest(received.types) and not _is_same_number_list(sent, received):
        yield Change("type-changed", place, f"from {_either(sent.types)} to {_either(received.types)}")
    prose = "\n".join(received.descriptions)
    if sent.listed and not received.listed and not all(_spelt(value) in prose for value in sent.listed):
        yield Change("enum-dropped", place)
    if sent.descriptions and not any(text in prose for text in sent.descriptions):
        yield Change("description-dropped", place)
    if any(map(is_free_form, sent.objects())) and received.objects() and all(map(_is_closed, received.objects())):
        yield Change("map-closed", place)


def _requirement_changes(place: str, was_required: bool, is_required: bool, received: Value) -> Iterator[Change]:
    if was_required and not is_required:
        yield Change("required-dropped", place)
    elif is_required and not was_required and not received.is_nullable:  # null can stand for leaving it out
        yield Change("made-required", place)


def is_free_form(node: Json) -> bool:
    """Whether an object's keys are the caller's to choose."""
    return not node.get("properties") and not _is_closed(node)


def _is_closed(node: Json) -> bool:
    return node.get("additionalProperties") is False and not node.get("patternProperties")


def _is_same_number_list(sent: Value, received: Value) -> bool:
    """An enum of whole numbers means the same as `number` and as `integer`."""
    return sent.types | received.types <= {"number", "integer"} and bool(sent.listed) and sent.listed == received.listed


def _widest(types: set[str]) -> set[str]:
    return types - {"integer"} if "number" in types else types


def _either(types: set[str]) -> str:
    return " or ".join(sorted(types))


def _spelt(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
