"""JSON pointers, and the keywords that hold subschemas."""

from typing import Any

UNIONS = ("allOf", "anyOf", "oneOf")
ELEMENTS = ("items", "prefixItems", "additionalProperties")  # a list's items and a map's values
DEFINITIONS = ("$defs", "definitions")
# Keywords whose subschemas speak of the same value as their parent, and those among them that only test it.
IN_PLACE = (*UNIONS, "not", "if", "then", "else", "dependentSchemas", "dependencies")
TESTS = ("not", "if")

_HOLDS_SCHEMAS = frozenset(
    (
        *UNIONS,
        *ELEMENTS,
        *("not", "if", "then", "else", "contains", "propertyNames"),
        *("additionalItems", "unevaluatedItems", "unevaluatedProperties"),
    )
)
_HOLDS_NAMED_SCHEMAS = frozenset(("properties", "patternProperties", "dependentSchemas", "dependencies", *DEFINITIONS))
_HOLDERS = _HOLDS_SCHEMAS | _HOLDS_NAMED_SCHEMAS


def step(key: str | int) -> str:
    """One step of a JSON pointer."""
    return "/" + str(key).replace("~", "~0").replace("/", "~1")


def unescaped(token: str) -> str:
    """The key that one step of a JSON pointer names."""
    return token.replace("~1", "/").replace("~0", "~")


def resolve(root: Any, pointer: str) -> Any:
    """The value at a JSON pointer such as `/properties/size`, or None. `SchemaMap.targets` follows `$ref`s."""
    node = root
    for key in pointer.split("/")[1:]:
        if isinstance(node, dict):
            node = node.get(unescaped(key))
        elif isinstance(node, list) and key.isdecimal() and len(key) < 10 and int(key) < len(node):
            node = node[int(key)]
        else:
            return None
    return node


def walk(schema: Any, pointer: str = "") -> list[tuple[str, Any]]:
    """Every subschema as written, once, with its JSON pointer. `$defs` are visited; `$ref`s are not followed."""
    found = [(pointer, schema)]
    for pointer, node in found:  # it grows as it is read, so parents come first
        if not isinstance(node, dict) or _HOLDERS.isdisjoint(node):
            continue
        for key, value in node.items():
            if key in _HOLDS_NAMED_SCHEMAS and isinstance(value, dict):
                for name, child in value.items():
                    if key != "dependencies" or isinstance(child, dict):  # a dependency may be a list of names
                        found.append((f"{pointer}/{key}{step(name)}", child))
            elif key in _HOLDS_SCHEMAS and isinstance(value, list):
                found += [(f"{pointer}/{key}/{index}", child) for index, child in enumerate(value)]
            elif key in _HOLDS_SCHEMAS:
                found.append((f"{pointer}/{key}", value))
    return found
