from agents.mcp import MCPServerStdio, MCPUtil
from agents.models.openai_responses import Converter


async def connect(replay):
    parameters = {"command": replay.command, "args": replay.args}
    server = await replay.enter(MCPServerStdio(parameters, client_session_timeout_seconds=None))

    async def send():
        listed = await server.list_tools()
        tools = [MCPUtil.to_function_tool(tool, server, convert_schemas_to_strict=False) for tool in listed]
        return Converter.convert_tools(tools, handoffs=[]).tools

    return send
