"""A tool, read once for the rubric, the risks and the audit's rules. It may be malformed in any way."""

import re
from typing import Any

from msgspec import Struct

from bench_core.contract import Json
from bench_core.loose import strings_of, table_at, text_of
from bench_core.schema import SchemaMap
from bench_core.schema.fields import Field, fields_of
from bench_core.tools.words import MAX_TEXT, content_words, opening, stems

# The start of `name (type): text`, `:param type name: text` or "- `name` - text".
_ENTRY = re.compile(
    r"\n[ \t]*+(?:(?:Args|Arguments|Parameters|Params):[ \t]*+)?+"
    r"(?:[-*•][ \t]++|\d++\.[ \t]++|[:@]param[ \t]++(?:\w++[ \t]++(?=\w++:))?+)?+"
    r"[`*]*+([\w.-]++)[`*]*+[ \t]*+([(（][^\n:]{0,80}[)）][ \t]*+)?+(?:[:：]|[-–—] )"
)


class Entry(Struct, frozen=True, gc=False):
    """What a description says of one name, in Google, NumPy, Sphinx or bullet style."""

    name: str
    aside: str  # the bracket after the name, as in `(int, optional)`
    text: str  # up to the next entry


class Facts(Struct, gc=False):
    tool: Json
    name: str
    description: str
    opening: list[str]  # of the description
    words: frozenset[str]  # of that opening
    entries: list[Entry]
    schema: SchemaMap | None  # of the input
    output: SchemaMap | None
    root: dict[str, Json]  # by pointer, the input schema and what it reaches through `$ref` and unions
    required: set[str]
    fields: list[Field]
    parameters: list[Field]  # the top-level fields
    name_words: frozenset[str]  # of the tool's name and its parameters' names


def read_facts(tool: Any) -> Facts:
    tool = table_at(tool)
    name, description = text_of(tool.get("name")), text_of(tool.get("description"))[:MAX_TEXT]
    schema = _schema_at(tool, "inputSchema")
    root = schema.reach([""]) if schema else {}
    fields = fields_of(schema) if schema else []
    parameters = [field for field in fields if not field.depth]
    tokens = opening(description)
    pieces = _ENTRY.split("\n" + description)
    return Facts(
        tool=tool,
        name=name,
        description=description,
        opening=tokens,
        words=content_words(tokens),
        entries=[Entry(pieces[at], pieces[at + 1] or "", pieces[at + 2]) for at in range(1, len(pieces), 3)],
        schema=schema,
        output=_schema_at(tool, "outputSchema"),
        root=root,
        required={name for part in root.values() for name in strings_of(part.get("required"))},
        fields=fields,
        parameters=parameters,
        name_words=stems_of_names(name, parameters),
    )


def stems_of_names(name: str, parameters: list[Field]) -> frozenset[str]:
    return stems(name).union(*[stems(field.name) for field in parameters])


def _schema_at(tool: Json, key: str) -> SchemaMap | None:
    return SchemaMap(tool[key]) if isinstance(tool.get(key), dict) else None
