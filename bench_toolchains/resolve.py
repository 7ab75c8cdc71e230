"""From what a user types to a toolchain."""

import sys
from pathlib import Path

from bench_core.contract import Toolchain
from bench_core.errors import BenchError
from bench_toolchains.adapters.in_process import BuiltIn, InProcess

BUILT_IN = ("reference", "classic", "constant")
FORMS = f"{', '.join(BUILT_IN)}, package.module:object, cmd:COMMAND LINE, node:DIR[,DIR...] or sarif:CONFIG.toml"


def open_toolchain(spec: object, timeout: float) -> Toolchain:
    """`spec` is one of FORMS, or a Python object with some of the five operations."""
    if not isinstance(spec, str):
        return InProcess(spec)
    if spec in BUILT_IN:
        return BuiltIn(spec)
    kind, colon, rest = spec.partition(":")
    if not colon:
        from bench_toolchains.credentials import hide_credentials

        raise BenchError(f"unknown toolchain {hide_credentials(spec)!r}; choose from {FORMS}")
    if kind == "sarif":
        from bench_toolchains.adapters.sarif import SarifScanner

        return SarifScanner(Path(rest).expanduser())
    if kind == "node":
        from bench_toolchains.adapters.node import NodePackages

        return NodePackages(spec, rest, timeout)
    from bench_toolchains.adapters.command import CommandToolchain

    return CommandToolchain(spec, _command_line(spec, kind, rest), timeout)


def _command_line(spec: str, kind: str, rest: str) -> list[str]:
    if kind == "cmd":
        from bench_toolchains.processes import split_command

        return split_command(rest)
    # In a process of its own, a Python toolchain gets the same time limit and restarts as any other.
    return [sys.executable, "-m", "bench_toolchains.adapters.serve", spec]
