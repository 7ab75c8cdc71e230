from mcpadapt.smolagents_adapter import SmolAgentsAdapter
from smolagents.models import get_tool_json_schema


async def connect(replay):
    session = await replay.session()

    async def send():
        listed = await session.list_tools()
        return [get_tool_json_schema(SmolAgentsAdapter().adapt(None, tool)) for tool in listed.tools]

    return send
