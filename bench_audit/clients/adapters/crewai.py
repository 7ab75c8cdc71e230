from crewai.mcp import MCPServerStdio
from crewai.mcp.tool_resolver import MCPToolResolver
from crewai.utilities.agent_utils import convert_tools_to_openai_schema
from crewai.utilities.logger import Logger


async def connect(replay):
    server = MCPServerStdio(command=replay.command, args=replay.args)

    async def send():
        tools = MCPToolResolver(agent=None, logger=Logger()).resolve([server])
        return convert_tools_to_openai_schema(tools)[0]

    return send
