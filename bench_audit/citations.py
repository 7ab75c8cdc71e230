"""The sources that several rules cite."""

GITHUB = "https://github.com/"
_MCP = GITHUB + "modelcontextprotocol/modelcontextprotocol/blob/main/"

MCP_SCHEMA = _MCP + "schema/2026-07-28/schema.ts"
MCP_TOOLS = _MCP + "docs/specification/2026-07-28/server/tools.mdx"
MCP_BASICS = _MCP + "docs/specification/2026-07-28/basic/index.mdx"
JSON_SCHEMA = "https://json-schema.org/draft/2020-12/schema"
GEMINI_SDK = GITHUB + "googleapis/python-genai/blob/main/google/genai/types.py"
OPENAI_SDK = GITHUB + "openai/openai-python/blob/main/src/openai/types/shared_params/function_definition.py"
BEDROCK_SDK = GITHUB + "boto/botocore/blob/develop/botocore/data/bedrock-runtime/2023-09-30/service-2.json"
