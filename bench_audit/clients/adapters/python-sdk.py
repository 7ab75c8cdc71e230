from mcp import Client, StdioServerParameters


async def connect(replay):
    client = await replay.enter(Client(StdioServerParameters(command=replay.command, args=replay.args), cache=None))

    async def send(cursor=None):
        """The SDK returns one page, and leaves the next to its caller."""
        page = await client.list_tools(cursor=cursor)
        tools = [tool.model_dump(mode="json", by_alias=True, exclude_unset=True) for tool in page.tools]
        return tools + await send(page.next_cursor) if page.next_cursor else tools

    return send
