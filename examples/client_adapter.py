"""An adapter for a client of your own: `effector-bench audit tools.json --adapter client_adapter.py`.

This client keeps only a few keywords of each parameter, so it loses every enum.
"""

VERSION = "1.0"
KEPT = ("type", "description", "items", "properties", "required")


def as_function(tool):
    """Your own conversion goes here."""
    listed = tool.input_schema.get("properties", {})
    properties = {name: {key: schema[key] for key in KEPT if key in schema} for name, schema in listed.items()}
    parameters = tool.input_schema | {"properties": properties}
    return {"type": "function", "name": tool.name, "description": tool.description, "parameters": parameters}


async def connect(replay):
    session = await replay.session()

    async def send():
        return [as_function(tool) for tool in (await session.list_tools()).tools]

    return send
