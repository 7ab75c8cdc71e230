from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_mcp_adapters.tools import load_mcp_tools


async def connect(replay):
    session = await replay.session()

    async def send():
        return [convert_to_openai_tool(tool) for tool in await load_mcp_tools(session)]

    return send
