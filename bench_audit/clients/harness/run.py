"""Runs one Python adapter in its library's environment: `python run.py ADAPTER`. run.mjs is the same for Node.js.

Each line of input is a number, and a change of number asks for a new connection. Each line of output is what the
library would send to the model, or its error.
"""

import asyncio
import json
import logging
import os
import runpy
import sys
import warnings
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Any

NETWORK_EVENTS = frozenset(("socket.connect", "socket.getaddrinfo", "urllib.Request"))


class Replay:
    """What an adapter's `connect` is given. `command` and `args` start the server."""

    def __init__(self) -> None:
        self.command, self.args = "sh", ["server"]
        self.open = AsyncExitStack()
        self.recorded: Any = None

    async def enter(self, client: AbstractAsyncContextManager[Any]) -> Any:
        """Open a client, and close it with the connection."""
        return await self.open.enter_async_context(client)

    async def session(self) -> Any:
        """An open `ClientSession` of the environment's own MCP SDK."""
        from mcp import ClientSession, StdioServerParameters, stdio_client

        streams = await self.enter(stdio_client(StdioServerParameters(command=self.command, args=self.args)))
        session = await self.enter(ClientSession(*streams))
        await session.initialize()
        return session

    def transport(self, httpx: Any) -> Any:
        """A transport for the `httpx` or `httpx2` module, which records a request in place of sending it."""

        def record(request: Any) -> Any:
            self.recorded = json.loads(request.content)
            return httpx.Response(400, json={"error": {"message": "recorded"}})

        return httpx.MockTransport(record)


class Runner:
    def __init__(self, connect: Any) -> None:
        self.connect, self.replay = connect, Replay()
        self.send: Any = None
        self.connection = ""

    async def answer(self, connection: str) -> str:
        self.replay.recorded = None
        try:
            if connection != self.connection:
                await self.replay.open.aclose()
                self.send, self.connection = await self.connect(self.replay), connection
            return json.dumps({"request": await self.send()}, allow_nan=False)
        except Exception as error:
            if self.replay.recorded is not None:  # the error is the library's answer to the recorder
                return json.dumps({"request": self.replay.recorded})
            return json.dumps({"error": describe(error)})


def describe(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return f"{type(error).__name__}: {error}"


def refuse_network(event: str, _: tuple[Any, ...]) -> None:
    """Some libraries report usage, and some fetch whatever a schema's `$ref` names."""
    if event in NETWORK_EVENTS:
        raise OSError("a replay has no network")


async def main(adapter_path: str) -> None:
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # what a library prints must not pass for an answer
    logging.disable()
    warnings.simplefilter("ignore")
    sys.addaudithook(refuse_network)
    adapter = runpy.run_path(adapter_path)
    runner = Runner(adapter["connect"])
    sys.stdin.readline()
    print(json.dumps({"version": str(adapter.get("VERSION", ""))}), file=answers)
    async with runner.replay.open:
        for line in sys.stdin:
            print(await runner.answer(line), file=answers)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
