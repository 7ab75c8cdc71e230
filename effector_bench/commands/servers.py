"""The options that name a running server, which `audit` and `compare` share."""

from argparse import ArgumentParser, Namespace
from typing import Any

from bench_core.errors import BenchError
from effector_bench.commands.values import not_empty


def add_server_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("running servers").add_argument
    add("--server", type=not_empty, action="append", default=[], metavar="CMD", help="start this stdio server")
    add("--env", action="append", default=[], metavar="NAME[=VALUE]", help="give the server this variable; repeatable")
    add("--url", type=not_empty, action="append", default=[], help="an HTTP server: Streamable HTTP, or the older SSE")
    add("--header-env", action="append", default=[], metavar="NAME=VARIABLE", help="a header from the environment")
    add("--timeout", type=float, metavar="S", help="seconds per server (default: 30)")


def server_options(args: Namespace) -> dict[str, Any]:
    """As keyword arguments for `bench_audit.sources.gather`."""
    from bench_audit.sources import DEFAULT_TIMEOUT  # here, since comparing two runs needs nothing of the audit

    if len(args.url) > 1:
        raise BenchError("give one --url, so that its headers go to no other server; --mcp-config takes several")
    pairs = [pair.partition("=") for pair in args.header_env]
    if not all(name and variable for name, _, variable in pairs):
        raise BenchError("--header-env takes NAME=VARIABLE: a header's name, then an environment variable's")
    headers = {name.strip(): variable.strip() for name, _, variable in pairs}
    url, timeout = "".join(args.url), DEFAULT_TIMEOUT if args.timeout is None else args.timeout
    return {"server": args.server, "env": args.env, "url": url, "header_env": headers, "timeout": timeout}
