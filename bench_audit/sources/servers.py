"""The servers that an option or a configuration names, before they are started or connected to."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from msgspec import Struct

from bench_core.errors import BenchError
from bench_toolchains.credentials import credentials_in, possible_credentials_in


class Server(Struct, kw_only=True):
    name: str = ""  # in its configuration; without one, it goes by the name that it gives itself
    path: Path | None = None  # of its configuration
    filled: dict[str, str] = {}  # the user's variables that went into its configuration or its headers

    def given(self) -> dict[str, str]:
        """The variables or headers that it gets."""
        return {}

    def line(self) -> str:
        """Its command line or URL."""
        return ""

    def credentials(self) -> set[str]:
        """What it is given that is a credential, by its name or its look."""
        pairs = [shlex.quote(f"{name}={value}") for name, value in (*self.given().items(), *self.filled.items())]
        return {found for line in (self.line(), *pairs) for found in credentials_in(line)}

    def private_values(self) -> set[str]:
        """What its errors must not show: its credentials, and any other value of the user's that could be one."""
        spellings = set()
        for value in (*self.given().values(), *self.filled.values()):
            for line in map(str.strip, value.splitlines()):
                without_scheme = re.sub(r"^[A-Za-z]+ ", "", line)  # such as "Bearer"
                spellings |= {line, without_scheme, quote(line, safe="", errors="replace")}
        return (
            self.credentials() | possible_credentials_in(self.line()) | {each for each in spellings if len(each) >= 4}
        )


class Program(Server):
    command: list[str]
    env: dict[str, str]
    folder: Path | None = None

    def given(self) -> dict[str, str]:
        return self.env

    def line(self) -> str:
        return shlex.join(self.command)


class Address(Server):
    url: str
    headers: dict[str, str]
    is_sse: bool = False  # known to use the older transport

    def given(self) -> dict[str, str]:
        return self.headers

    def line(self) -> str:
        return shlex.quote(self.url)

    def private_values(self) -> set[str]:
        """Any long part of the path or the query could be a key too."""
        after_host = self.url.partition("//")[2].partition("/")[2]
        parts = re.findall(r"[^/?&=#]{8,}", after_host)
        return super().private_values() | {*parts, *map(unquote, parts)}


class ServerObject(Server):
    server: Any


def is_server_object(source: Any) -> bool:
    """FastMCP's server, or one of the SDK's two. Neither library is imported to find out."""
    return any(hasattr(source, name) for name in ("_mcp_server", "_lowlevel_server", "create_initialization_options"))


def chosen_variables(env: Mapping[str, str] | Iterable[str]) -> dict[str, str]:
    """From a map, or from entries `NAME=VALUE` and `NAME`, which passes on our own variable."""
    if isinstance(env, Mapping):
        return {name: str(value) for name, value in env.items()}
    variables = {}
    for entry in [env] if isinstance(env, str) else env:
        name, has_value, value = entry.partition("=")
        if not re.fullmatch(r"[A-Za-z_][\w.-]*", name):
            raise BenchError("--env takes NAME or NAME=VALUE")
        if not has_value and name not in os.environ:
            # `--env $TOKEN` gives a value in place of the name, so only what reads as a name is repeated.
            shown = f"--env {name}" if re.fullmatch(r"[A-Z_]+\d?", name) else "--env NAME"
            raise BenchError(f"{shown}: no variable of that name is set")
        variables[name] = value if has_value else os.environ[name]
    return variables


def address_of(url: str, header_env: Mapping[str, str]) -> Address:
    """No message repeats a variable's name: a user may have given the value in its place."""
    headers = {}
    for name, variable in header_env.items():
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            raise BenchError("--header-env takes NAME=VARIABLE: a header's name, then an environment variable's")
        headers[name] = os.environ.get(variable, "").strip()
        if not headers[name]:
            raise BenchError(f"the environment variable for the header {name} is unset or empty")
    return Address(url, headers, filled={variable: headers[name] for name, variable in header_env.items()})
