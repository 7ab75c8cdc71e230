from autogen_ext.models.openai._openai_client import convert_tools
from autogen_ext.tools.mcp import StdioServerParams, mcp_server_tools


async def connect(replay):
    session = await replay.session()
    server = StdioServerParams(command=replay.command, args=replay.args)

    async def send():
        return convert_tools(await mcp_server_tools(server, session))

    return send
