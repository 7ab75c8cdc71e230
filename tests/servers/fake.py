"""An MCP server that can be told to misbehave: `python fake.py BEHAVIOUR [FOLDER]` serves it over stdio.

It uses no SDK, which would not let it send faulty tools. It notes its process ids and requests in FOLDER.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

SCHEMA = {"type": "object", "properties": {}}
TOOLS = [
    {"name": "ring_bell", "description": "Ring the bell.", "inputSchema": SCHEMA, "extra": 1},
    {"name": "no_type", "description": "Faulty.", "inputSchema": {}, "annotations": {"readOnlyHint": "true"}},
    {"name": "wrong_key", "description": "Faulty.", "input_schema": SCHEMA},
]
PAGES = {None: (0, ""), "": (1, "last"), "last": (2, None)}
INFO = {"name": "fake", "version": "1"}
NEW_TOOLS = [TOOLS[0] | {"description": "Ring it twice."}, {"name": "only_new", "inputSchema": SCHEMA}]


def answer(request, behaviour, tools=TOOLS):
    """The response to a request, or None for a notification."""
    if "id" not in request:
        return None
    method, parameters = request["method"], request.get("params") or {}
    body = {"error": {"code": -32601, "message": "Method not found"}}
    if method == "initialize" and behaviour != "modern":
        info = {"name": "fake"} if behaviour == "no-version" else INFO
        offered = {"no-capability": {}, "broken-prompts": {"tools": {}, "prompts": {}}}.get(behaviour, {"tools": {}})
        body = {"result": {"protocolVersion": "2025-03-26", "capabilities": offered, "serverInfo": info}}
    elif method == "server/discover" and behaviour in ("modern", "both"):
        found = {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}
        body = {"result": found | {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}}
    elif method == "tools/list" and behaviour == "both" and "_meta" in parameters:
        body = {"result": {"tools": NEW_TOOLS}}
    elif method == "tools/list" and behaviour == "mirror":
        seen = {"arguments": sys.argv[2:], "folder": str(Path.cwd()), "variables": dict(os.environ)}
        body = {"result": {"tools": [TOOLS[0] | {"description": json.dumps(seen)}]}}
    elif method == "tools/list":
        index, cursor = PAGES.get(parameters.get("cursor"), (0, None))
        cursor = {"repeat": "again", "endless": str(request["id"]), "odd-cursor": 7}.get(behaviour, cursor)
        body = {"result": {} if behaviour == "no-list" else {"tools": [tools[index]], "nextCursor": cursor}}
    return {"jsonrpc": "2.0", "id": request["id"], **body}


def serve(behaviour, *arguments):
    folder = arguments[0] if arguments and behaviour not in ("mirror", "tell") else None
    if behaviour == "tell":
        sys.exit(f"cannot log in with {arguments} and {os.environ.get('DATABASE')}")
    if folder:
        sleeper = [sys.executable, "-c", "import time; time.sleep(120)"]
        children = [subprocess.Popen(sleeper)]
        if behaviour != "die":
            children.append(subprocess.Popen(sleeper, start_new_session=True))
        Path(folder, "pids").write_text(json.dumps([os.getpid(), *(child.pid for child in children)]))
    print("a banner, where only JSON belongs \x1b[31m", flush=True, end="" if behaviour == "glued" else "\n")
    for line in sys.stdin:
        request = json.loads(line)
        if folder:
            with Path(folder, "methods").open("a") as log:
                print(request["method"], file=log)
        if request["method"] == "server/discover" and behaviour == "ignores-unknown":
            continue
        if request["method"] == "tools/list":
            if behaviour == "pings":
                print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "method": "ping"}), flush=True)
                assert json.loads(sys.stdin.readline())["result"] == {}
            if behaviour == "hang":
                time.sleep(120)
            if behaviour == "die":
                sys.exit("the database is locked \x1b[2J")
            while behaviour == "flood":
                sys.stdout.write("x" * 2**20)
        if response := answer(request, behaviour):
            if behaviour == "logs":
                print("Sending", json.dumps(response))
            print(json.dumps(response), flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
