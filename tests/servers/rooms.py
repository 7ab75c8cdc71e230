"""A small server on a real library: `python rooms.py sdk|fastmcp [TRANSPORT PORT]`. It also runs on the SDK's 1.x."""

import os
import sys

os.environ["FASTMCP_CHECK_FOR_UPDATES"] = "off"  # it would ask PyPI


def build(library):
    if library == "fastmcp":
        from fastmcp import FastMCP as Server
    else:
        try:
            from mcp.server.mcpserver import MCPServer as Server
        except ImportError:
            from mcp.server.fastmcp import FastMCP as Server
    server = Server("rooms", instructions="Find a room before you book it.")

    @server.tool()
    def find_room(seats: int, equipment: list) -> list[str]:
        """Find a free meeting room by its size."""
        return []

    @server.tool(description=f"Book a meeting room in {os.environ.get('CITY', 'any city')}.")
    def book_room(room: str) -> str:
        return room

    @server.prompt()
    def plan_meeting(topic: str) -> str:
        """Plan a meeting."""
        return topic

    @server.resource("rooms://floors")
    def floors() -> str:
        """The floors of the building."""
        return ""

    @server.resource("rooms://floors/{floor}")
    def floor_plan(floor: str) -> str:
        """The plan of one floor."""
        return floor

    return server


if __name__ == "__main__":
    library, *address = sys.argv[1:]
    if address:
        build(library).run(address[0], host="127.0.0.1", port=int(address[1]))
    else:
        build(library).run()
