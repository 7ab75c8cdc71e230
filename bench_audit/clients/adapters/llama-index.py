from llama_index.tools.mcp import McpToolSpec


async def connect(replay):
    session = await replay.session()

    async def send():
        tools = await McpToolSpec(session).to_tool_list_async()
        # LlamaIndex's own OpenAI model skips the check of a description's length too.
        return [tool.metadata.to_openai_tool(skip_length_check=True) for tool in tools]

    return send
