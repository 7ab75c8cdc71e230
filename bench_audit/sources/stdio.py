"""A connection to a server that runs as a child process."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from bench_audit.sources.conversation import Connection, NoAnswer, ServerFault
from bench_audit.sources.servers import Program
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.files import MAX_FILE_BYTES, parse_json
from bench_core.text import shorten
from bench_toolchains.child import Child, ChildFault, ChildTimeout
from bench_toolchains.credentials import hide
from bench_toolchains.machine_paths import without_machine_paths

INHERITED_VARIABLES = ("HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER")  # as in the MCP SDKs
CLOSING_SECONDS = 1.0
COPY_SECONDS = 2.0  # after an answer with text before it: it may be a logged copy, and the real one still to come

_TEXT_BEFORE_ANSWER = re.compile(r'(.+?)\{\s*"(?:jsonrpc|id|result)".*"(?:result|jsonrpc)"')


@contextmanager
def connect(program: Program, is_cancelled: Callable[[], bool], _seconds: float) -> Iterator[Connection]:
    """The server and its descendants are ended, whatever happens."""
    name, is_setting, _ = program.command[0].partition("=")
    if is_setting and name.isidentifier():
        raise ServerFault(f"cannot start {name}: give a variable with --env {name}=VALUE, not in the command")
    if program.folder and not program.folder.is_dir():
        raise ServerFault(f"cannot start: there is no folder {program.folder}")
    environment = _inherited() | program.env
    try:
        child = Child(program.command, MAX_FILE_BYTES, is_cancelled, program.folder, environment, label="")
    except BenchError as error:
        raise ServerFault(str(error).replace("No such file or directory", "no such program")) from None
    with child:
        pipes = _Pipes(child, program.private_values())
        try:
            yield pipes
        except ServerFault as fault:
            fault.clues = pipes.clues() + _variable_advice(child.stderr.decode(errors="replace"), environment)
            raise
        with suppress(ChildFault):
            child.finish(CLOSING_SECONDS)  # lets it release its locks and files


class _Pipes:
    transport = "stdio"

    def __init__(self, child: Child, private_values: set[str]) -> None:
        self.banner = ""
        self._child, self._private_values = child, private_values
        self._has_spoilt_answer = False

    def send(self, message: Json, headers: dict[str, str], seconds: float) -> None:
        self._child.send(msgspec.json.encode(message))

    def receive(self, seconds: float) -> Json | None:
        if self._has_spoilt_answer:
            seconds = min(seconds, COPY_SECONDS)
        try:
            line = self._child.read_line(seconds).decode(errors="replace")
        except ChildTimeout:
            if self._has_spoilt_answer:
                raise ServerFault("other text stands on the line of its answer, so no client can read that") from None
            raise NoAnswer from None
        except ChildFault as fault:
            raise ServerFault(str(fault).removesuffix(self._child.last_words())) from None
        try:
            message = parse_json(line, "its answer")
        except BenchError as error:
            if line.startswith("{") and '"jsonrpc"' in line:
                raise ServerFault(str(error)) from None
            message = None
        if isinstance(message, dict) and ("jsonrpc" in message or "result" in message):
            self._has_spoilt_answer = False
            return message
        if spoilt := _TEXT_BEFORE_ANSWER.match(line[:1000] + line[-100:]):
            self._has_spoilt_answer, line = True, line[: spoilt.end(1)]
        self.banner = self.banner or self._shown(line)
        return None

    def clues(self) -> str:
        """What the server printed, to end an error's message with."""
        clues = ""
        if self.banner:
            clues += f"; it printed {self.banner!r} on standard output, where only JSON-RPC belongs"
        if lines := self._child.stderr.decode(errors="replace").strip().splitlines():
            # Node ends a crash report with a stack and its own version.
            errors = [line for line in lines if re.match(r"[\w.]*(Error|Exception)\b", line)]
            clues += f"; it said: {self._shown((errors or lines)[-1])}"
        return clues

    def _shown(self, line: str) -> str:
        return shorten(without_machine_paths(hide(line.strip(), self._private_values)), 300)


def _variable_advice(errors: str, environment: dict[str, str]) -> str:
    """For a server that works in the user's shell, and here complains of a variable that it was not given."""
    named = re.findall(r"\b[A-Z][A-Z\d]*_[A-Z\d_]+\b", errors)
    withheld = [name for name in named if name in os.environ and name not in environment]
    return f"; it gets your {withheld[-1]} only with --env {withheld[-1]}" if withheld else ""


def _inherited() -> dict[str, str]:
    variables = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ}
    if "PATH" in variables and _is_isolated_install():
        own_programs = str(Path(sys.prefix, "bin"))
        variables["PATH"] = os.pathsep.join(each for each in os.get_exec_path() if each != own_programs)
    return variables


def _is_isolated_install() -> bool:
    """uvx and pre-commit put their own `python` first on the PATH, and it lacks the server's packages."""
    is_uvx = "UV" in os.environ and os.environ.get("VIRTUAL_ENV") != sys.prefix
    is_pre_commit = "PRE_COMMIT" in os.environ and Path(sys.prefix).name.startswith("py_env-")
    return is_uvx or is_pre_commit
