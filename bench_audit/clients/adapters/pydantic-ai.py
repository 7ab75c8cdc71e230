import httpx2
from fastmcp.client.transports import StdioTransport
from pydantic_ai import Agent
from pydantic_ai.mcp import MCPToolset
from pydantic_ai.models.openai import OpenAIResponsesModel
from pydantic_ai.providers.openai import OpenAIProvider


async def connect(replay):
    transport = StdioTransport(replay.command, replay.args, keep_alive=False)
    toolset = await replay.enter(MCPToolset(transport, cache_tools=False, init_timeout=60))
    provider = OpenAIProvider(api_key="none", http_client=httpx2.AsyncClient(transport=replay.transport(httpx2)))
    agent = Agent(OpenAIResponsesModel("gpt-5", provider=provider), toolsets=[toolset])
    return lambda: agent.run("Hello")
