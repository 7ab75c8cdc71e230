"""Features of a tool's own fields, and of its output schema."""

import re

from bench_audit.clients.features.places import Spot
from bench_audit.clients.features.registry import output_feature, tool_feature
from bench_audit.model import HINT_DEFAULTS
from bench_audit.sources.listing import name_of
from bench_core.contract import Json
from bench_core.loose import list_of, table_at, text_of


@tool_feature("name")
def no_name(tool: Json) -> bool:
    """A tool's name is absent, or is not text.

    Fix: Give the tool a name.
    """
    return not isinstance(tool.get("name"), str)


@tool_feature("name")
def tool_name_with_hyphen(tool: Json) -> bool:
    """A tool's name has a hyphen."""
    return "-" in name_of(tool)


@tool_feature("name")
def tool_name_with_punctuation(tool: Json) -> bool:
    """A tool's name has a character other than ASCII letters, digits, underscore and hyphen.

    Fix: Use only those characters.
    """
    return bool(re.search(r"[^A-Za-z0-9_-]", name_of(tool)))


@tool_feature("name")
def long_tool_name(tool: Json) -> bool:
    """A tool's name is over 64 characters.

    Fix: Shorten it.
    """
    return len(name_of(tool)) > 64


@tool_feature("description")
def no_description(tool: Json) -> bool:
    """A tool has no description.

    Fix: Say in a sentence what it does.
    """
    return tool.get("description") is None


@tool_feature("description")
def empty_description(tool: Json) -> bool:
    """A tool's description is empty."""
    return tool.get("description") == ""


@tool_feature("description")
def long_description(tool: Json) -> bool:
    """A tool's description is over 1,024 characters."""
    return len(text_of(tool.get("description"))) > 1024


@tool_feature("")
def null_field(tool: Json) -> bool:
    """One of a tool's optional fields is null.

    Fix: Leave the field out.
    """
    return any(tool.get(key, "") is None for key in ("description", "title", "annotations", "outputSchema", "_meta"))


@tool_feature("description")
def tool_description_not_text(tool: Json) -> bool:
    """A tool's description is neither text nor null.

    Fix: Write it as a string.
    """
    return not isinstance(tool.get("description"), str | None)


@tool_feature("inputSchema")
def no_input_schema(tool: Json) -> bool:
    """A tool's inputSchema is absent, or is not an object.

    Fix: Add one; for no parameters, {"type": "object", "properties": {}}.
    """
    return not isinstance(tool.get("inputSchema"), dict)


@tool_feature("inputSchema")
def input_not_object(tool: Json) -> bool:
    """The root of the input schema does not have the type object.

    Fix: Set "type": "object" at the root.
    """
    return isinstance(tool.get("inputSchema"), dict) and tool["inputSchema"].get("type") != "object"


@tool_feature("annotations")
def hints(tool: Json) -> bool:
    """A tool has annotations."""
    return bool(table_at(tool, "annotations"))


@tool_feature("annotations")
def hint_not_boolean(tool: Json) -> bool:
    """A hint is not true or false.

    Fix: Write true or false, or leave the hint out.
    """
    annotations = table_at(tool, "annotations")
    return any(not isinstance(annotations[hint], bool) for hint in HINT_DEFAULTS if hint in annotations)


@tool_feature("_meta")
def meta(tool: Json) -> bool:
    """A tool has _meta."""
    return bool(table_at(tool, "_meta"))


@tool_feature("icons")
def icons(tool: Json) -> bool:
    """A tool has icons."""
    return bool(list_of(tool.get("icons")))


@tool_feature("icons")
def icon_sizes_not_a_list(tool: Json) -> bool:
    """An icon's sizes are not a list.

    Fix: Write them as in ["48x48"].
    """
    return any(not isinstance(table_at(icon).get("sizes", []), list) for icon in list_of(tool.get("icons")))


@tool_feature("icons")
def unknown_icon_theme(tool: Json) -> bool:
    """An icon's theme is neither light nor dark.

    Fix: Use light or dark, or leave the theme out.
    """
    return any(table_at(icon).get("theme", "light") not in ("light", "dark") for icon in list_of(tool.get("icons")))


@tool_feature("execution")
def unknown_task_support(tool: Json) -> bool:
    """execution.taskSupport is not forbidden, optional or required.

    Fix: Use one of the three, or leave it out.
    """
    return table_at(tool, "execution").get("taskSupport", "optional") not in ("forbidden", "optional", "required")


@output_feature()
def output_schema(spot: Spot) -> bool:
    """A tool has an output schema."""
    return spot.pointer == ""


@output_feature()
def output_not_object(spot: Spot) -> bool:
    """The root of the output schema does not have the type object.

    Fix: Set "type": "object" at the root, and put the result in a property.
    """
    return spot.pointer == "" and spot.node.get("type") != "object"


@output_feature()
def output_property_not_a_schema(spot: Spot) -> bool:
    """A property of the output has a list where its schema should be.

    Fix: Write an object with a type.
    """
    return spot.pointer == "" and any(isinstance(each, list) for each in table_at(spot.node, "properties").values())


@output_feature()
def output_broken_ref(spot: Spot) -> bool:
    """A $ref in the output schema leads nowhere.

    Fix: Copy the definition into the output schema.
    """
    return "$ref" in spot.node and spot.schema.targets.get(spot.pointer) is None


@output_feature()
def output_with_id(spot: Spot) -> bool:
    """The output schema has the keyword id, as in draft 4.

    Fix: Remove it, or write $id.
    """
    return "id" in spot.node


@output_feature()
def output_nullable_without_type(spot: Spot) -> bool:
    """The output schema has nullable with no type beside it.

    Fix: Add the type, or remove nullable.
    """
    return "nullable" in spot.node and "type" not in spot.node


@output_feature()
def output_boolean_bound(spot: Spot) -> bool:
    """An exclusive bound in the output schema is true or false, as in draft 4.

    Fix: Write the bound as a number.
    """
    return any(isinstance(spot.node.get(key), bool) for key in ("exclusiveMinimum", "exclusiveMaximum"))
