from google.adk.models import LlmRequest
from google.adk.tools.mcp_tool import McpToolset, StdioConnectionParams
from mcp import StdioServerParameters


async def connect(replay):
    server = StdioServerParameters(command=replay.command, args=replay.args)
    toolset = McpToolset(connection_params=StdioConnectionParams(server_params=server, timeout=60))
    replay.open.push_async_callback(toolset.close)

    async def send():
        request = LlmRequest()
        request.append_tools(await toolset.get_tools())
        return [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in request.config.tools or []]

    return send
