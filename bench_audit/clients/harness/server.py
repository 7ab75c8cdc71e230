"""A stdio MCP server that lists whatever `listing.json` holds when it is asked. It has no tool to call.

It runs beside the library under test, so it imports only the standard library.
"""

import json
import sys
from pathlib import Path
from typing import Any

NEW_REVISION = "2026-07-28"
IDENTITY = {"name": "replay", "version": "1"}
UNCACHED = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}  # the new revision's results must say this


def result_of(method: str, params: dict[str, Any], listing: dict[str, Any]) -> dict[str, Any] | None:
    """None for a method that the server does not have."""
    is_new = listing["newHandshake"]
    if method == "initialize" and not is_new:
        revision = params["protocolVersion"]
        return {"protocolVersion": revision, "capabilities": listing["capabilities"], "serverInfo": IDENTITY}
    if method == "server/discover" and is_new:
        return {"supportedVersions": [NEW_REVISION], "capabilities": listing["capabilities"], **UNCACHED}
    if method == "tools/list":
        page: dict[str, Any] = listing["pages"][int(params.get("cursor") or 0)]
        return page | UNCACHED if is_new else page
    return {} if method == "ping" else None


def main() -> None:
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if "id" not in request:
            continue
        listing = json.loads(Path("listing.json").read_bytes())
        result = result_of(request["method"], request.get("params") or {}, listing)
        answer = {"error": {"code": -32601, "message": "Method not found"}} if result is None else {"result": result}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)


if __name__ == "__main__":
    main()
