"""The sources that several rules cite."""

GITHUB = "https://github.com/"
_MCP = GITHUB + "modelcontextprotocol/modelcontextprotocol/blob/main/"

MCP_SCHEMA = _MCP + "schema/2026-07-28/schema.ts"
MCP_TOOLS = _MCP + "docs/specification/2026-07-28/server/tools.mdx"
MCP_BASICS = _MCP + "docs/specification/2026-07-28/basic/index.mdx"
JSON_SCHEMA = "https://json-schema.org/draft/2020-12/schema"
CLAUDE_CODE = "https://code.claude.com/docs/en/mcp#tools-with-invalid-input-schemas"
