"""Serves a Python toolchain, named as `package.module:object`, over the JSON-lines protocol."""

import os
import pkgutil
import sys

import msgspec

from bench_core.contract import OPERATIONS, Json, Request
from bench_toolchains.adapters.in_process import InProcess


def serve(spec: str) -> None:
    # The protocol keeps standard output to itself; what the toolchain prints goes to standard error.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    module, _, name = spec.partition(":")
    __import__(module, fromlist=[name])  # as in `from module import name`, which may name a submodule
    found = pkgutil.resolve_name(spec)
    toolchain = InProcess(found() if isinstance(found, type) else found)
    for line in sys.stdin.buffer:
        message = msgspec.json.decode(line)
        try:
            reply = msgspec.json.encode(_reply(toolchain, dict(message)))
        except (TypeError, ValueError, RecursionError) as error:
            reply = msgspec.json.encode({"id": message.get("id"), "error": f"the result is not JSON: {error}"})
        replies.write(reply + b"\n")
        replies.flush()


def _reply(toolchain: InProcess, message: Json) -> Json:
    op = message.pop("op")
    if op == "hello":
        ops = [name for name in OPERATIONS if hasattr(toolchain.operations, name)]
        return {"name": toolchain.name, "version": toolchain.version, "ops": ops, "rules": toolchain.rules}
    return {"id": message.pop("id")} | msgspec.structs.asdict(toolchain.answer_one(Request(op, message)))


if __name__ == "__main__":
    serve(sys.argv[1])
