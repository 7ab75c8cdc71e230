"""A fix in the author's own terms, where a server's schemas show that pydantic or zod made them."""

import json
import re
from string import Template

from bench_audit.model import HINT_DEFAULTS, ServerAudit, ToolAudit
from bench_audit.summary import Fix
from bench_core.loose import table_at, text_of

PYDANTIC, ZOD = "pydantic", "zod"

# What each library, or the MCP framework around it, leaves in a tool's compact JSON.
_PYDANTIC_MARKS = (b'Arguments"', b"fastmcp", b'{"type":"null"}],"default":null')
_ZOD_MARKS = (b'"$schema":"http://json-schema.org/draft-07', b"9007199254740991", b'"taskSupport":"forbidden"')
_TOOLS_READ = 20
_TYPES = {
    "string": ("str", "z.string()"),
    "integer": ("int", "z.number().int()"),
    "number": ("float", "z.number()"),
    "boolean": ("bool", "z.boolean()"),
}

_PYDANTIC_OUTPUT = """\
class Result(BaseModel):
    part: Annotated[str, Field(description="What it holds.")]  # one for each part of the answer
def $tool(...) -> Result:
    return Result(...)"""
_ZOD_OUTPUT = """\
// Both at once: with an outputSchema, a call that returns no structuredContent fails.
// The .meta(...) of zod 4 replaces the SDK's draft-07, for which Claude's hosts refused every call.
const outputSchema = z.object({ part: z.string().describe("What it holds.") })
  .meta({ $$schema: "https://json-schema.org/draft/2020-12/schema" });
server.registerTool("$tool", { ..., outputSchema }, async () => {
  return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: result };
});"""


_DESCRIPTION = {
    PYDANTIC: 'def $tool(...):\n    """What it does, to what, and what comes back."""',
    ZOD: 'server.registerTool("$tool", { description: "What it does, to what, and what comes back.", ... }, ...)',
}
_ANNOTATIONS = {
    PYDANTIC: "# Each is True or False:\n@mcp.tool(annotations=ToolAnnotations($python_hints))",
    ZOD: "// Beside the description of $tool, each true or false:\nannotations: { $typescript_hints }",
}
_OUTPUT = {PYDANTIC: _PYDANTIC_OUTPUT, ZOD: _ZOD_OUTPUT}
_SHAPE = {
    PYDANTIC: "$name: list[str]  # or dict[str, int], or a BaseModel; not a bare list, dict or Any",
    ZOD: "$name: z.array(z.string())  // or z.object({...}); not z.any() or z.unknown()",
}
_TYPE = {
    PYDANTIC: "$name: str  # or int, list[str], a BaseModel: whichever it is; not Any",
    ZOD: "$name: z.string()  // or z.number(), z.array(...): whichever it is; not z.any()",
}
IDIOMS = {
    "missing-description": _DESCRIPTION,
    "unclear-description": _DESCRIPTION,
    "description-repeats-name": _DESCRIPTION,
    "unstated-hint": _ANNOTATIONS,
    "missing-output-schema": _OUTPUT,
    "bare-string-output": _OUTPUT,
    "old-output-dialect": {
        PYDANTIC: "# Remove $$schema from the output model's json_schema_extra.",
        ZOD: 'outputSchema: z.object({ ... }).meta({ $$schema: "https://json-schema.org/draft/2020-12/schema" })',
    },
    "shapeless-output": _SHAPE,
    "shapeless-parameter": _SHAPE,
    "array-without-items": _SHAPE,
    "untyped-parameter": _TYPE,
    "missing-type": _TYPE,
    "undescribed-parameter": {
        PYDANTIC: '$name: Annotated[$python_type, Field(description="What it means, and how to write it.")]',
        ZOD: '$name: $zod_type.describe("What it means, and how to write it.")',
    },
    "limit-not-in-schema": {
        PYDANTIC: '$name: Literal["one", "other"]  # or, for a number, Annotated[int, Field(ge=1, le=100)]',
        ZOD: '$name: z.enum(["one", "other"])  // or, for a number, z.number().int().min(1).max(100)',
    },
    "default-against-schema": {
        PYDANTIC: "$name: $python_type | None = None  # where the default is None",
        ZOD: "$name: $zod_type.optional()  // or a .default(...) that the type accepts",
    },
    "contradicted-hint": _ANNOTATIONS,
    "framework-parameter": {
        PYDANTIC: "def $tool(..., ctx: Context):  # with the framework's own type; and no self, *args or **kwargs",
        ZOD: "async (args, extra) => ...  // the handler's second argument, and no key of the inputSchema",
    },
    "secret-parameter": {
        PYDANTIC: '$name = os.environ["$variable"]  # in the function, and not among its arguments',
        ZOD: "const $name = process.env.$variable;  // in the handler, and not in the inputSchema",
    },
}


def framework_of(server: ServerAudit) -> str | None:
    """The library whose marks the most tools have, if they lean one way."""
    tools = server.tools[:_TOOLS_READ]
    lead = sum(map(_looks_like_pydantic, tools)) - sum(_has_mark(tool, _ZOD_MARKS) for tool in tools)
    if lead == 0:
        return None
    return PYDANTIC if lead > 0 else ZOD


def _looks_like_pydantic(tool: ToolAudit) -> bool:
    """It titles a property after its name, and sorts a schema's keywords but not its properties."""
    schema = table_at(tool.listed(), "inputSchema")
    properties = table_at(schema, "properties")
    has_titles = any(table_at(each).get("title") == name.replace("_", " ").title() for name, each in properties.items())
    sorts_keywords_only = list(schema) == sorted(schema) and list(properties) != sorted(properties)
    wraps_its_result = table_at(tool.listed(), "outputSchema").get("required") == ["result"]
    return has_titles or sorts_keywords_only or wraps_its_result or _has_mark(tool, _PYDANTIC_MARKS)


def _has_mark(tool: ToolAudit, marks: tuple[bytes, ...]) -> bool:
    definition = bytes(tool.definition)
    return any(mark in definition for mark in marks)


def example(fix: Fix, framework: str | None) -> str:
    """The change at the fix's first place, as source code. Empty if it has no form in that library."""
    place = fix.places[0]
    if framework is None or fix.rule not in IDIOMS or place.tool is None:
        return ""
    names = place.parameters()
    name = _identifier(names[0].rpartition(".")[2] if names else "", "field")
    hints = [hint for hint in HINT_DEFAULTS if hint in names] or list(HINT_DEFAULTS)
    python_type, zod_type = _types_of(place.tool, names[0] if names else "")
    return Template(IDIOMS[fix.rule][framework]).substitute(
        tool=_tool_name(place.tool, framework),
        name=name,
        python_type=python_type,
        zod_type=zod_type,
        variable=name.upper(),
        python_hints=", ".join(f"{hint}=..." for hint in hints),
        typescript_hints=", ".join(f"{hint}: ..." for hint in hints),
    )


def _types_of(tool: ToolAudit, parameter: str) -> tuple[str, str]:
    kind = text_of(table_at(tool.listed(), "inputSchema", "properties", parameter).get("type"))
    return _TYPES.get(kind, ("YourType", "yourType"))


def _tool_name(tool: ToolAudit, framework: str) -> str:
    """In Python it names a function, and in TypeScript it stands in quotes."""
    name = text_of(table_at(tool.listed()).get("name"))
    return _identifier(name, "tool") if framework == PYDANTIC else json.dumps(name)[1:-1]


def _identifier(name: str, fallback: str) -> str:
    """A user's name can bring no code of its own into an example."""
    plain = re.sub(r"\W", "_", name)
    return plain if plain.isidentifier() else fallback
