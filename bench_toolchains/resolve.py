"""From what a user types to a toolchain."""

import sys
from pathlib import Path

from bench_core.contract import Toolchain
from bench_core.errors import BenchError
from bench_toolchains.adapters.in_process import BuiltIn, InProcess

BUILT_IN = ("reference", "classic", "constant")
FORMS = f"{', '.join(BUILT_IN)}, package.module:object, cmd:COMMAND LINE, node:PACKAGE_DIR or sarif:CONFIG.toml"


def open_toolchain(spec: object, timeout: float) -> Toolchain:
    """`spec` is one of FORMS, or a Python object with some of the five operations."""
    if not isinstance(spec, str):
        return InProcess(spec)
    if spec in BUILT_IN:
        return BuiltIn(spec)
    kind, colon, rest = spec.partition(":")
    if not colon:
        raise BenchError(f"unknown toolchain {spec!r}; choose from {FORMS}")
    if kind == "sarif":
        from bench_toolchains.adapters.sarif import SarifScanner

        return SarifScanner(Path(rest).expanduser())
    from bench_toolchains.adapters.command import CommandToolchain

    return CommandToolchain(spec, _command_line(spec, kind, rest), timeout)


def _command_line(spec: str, kind: str, rest: str) -> list[str]:
    if kind == "cmd":
        from bench_toolchains.child import split_command

        return split_command(rest)
    if kind == "node":
        package = Path(rest).expanduser()
        if not (package / "package.json").is_file():
            raise BenchError(f"{package}: no package.json; name the folder of @effectorhq/core")
        return ["node", str(Path(__file__).parent / "adapters/node_adapter.mjs"), str(package.resolve())]
    # In a process of its own, a Python toolchain gets the same time limit and restarts as any other.
    return [sys.executable, "-m", "bench_toolchains.adapters.serve", spec]
