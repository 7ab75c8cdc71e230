"""The `effector-bench` command. Only the chosen command's module is imported, so that `check` starts quickly."""

import argparse
import errno
import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from io import BufferedWriter, BytesIO, FileIO, TextIOWrapper
from typing import NoReturn

from bench_core import __version__
from bench_core.errors import BenchError
from bench_core.text import terminal_line

COMMANDS = {
    "run": "execute the notebooks and write JSON and HTML reports",
    "check": "score both tiers with no notebook; the CI gate",
    "audit": "score your own MCP tools and find what clients will refuse",
    "clients": "replay the probes through real client libraries, and write the table",
    "compare": "show what changed between saved runs, or between two tool lists",
    "validity": "test the Tier B scores and risks against what real models did",
    "init": "copy the notebooks and corpora into a folder, to explore or extend",
}
_ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """It repeats the user's words, which are often the rest of a command line that lacks its quotes."""
        from bench_toolchains.credentials import hide_credentials

        super().error(terminal_line(hide_credentials(message)))


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 a gate failed, 2 bad input or a broken toolchain, 130 interrupted."""
    argv = sys.argv[1:] if argv is None else argv
    gc.set_threshold(200_000)  # the rows hold no cycles, and collecting often would take a third of a large run
    # nbformat's validator would spend half a second on this optional grammar, which no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    _prepare_standard_output()
    # A fixed width spares argparse the import of shutil.
    layout = partial(argparse.HelpFormatter, width=100)
    about = "A benchmark for the toolchains and schemas behind AI agents' tools."
    parser = _Parser("effector-bench", description=about, formatter_class=layout)
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, job in COMMANDS.items():
        subparser = commands.add_parser(name, help=job, description=job, allow_abbrev=False, formatter_class=layout)
        if name in argv[:1]:
            command = import_module(f"effector_bench.commands.{name}")
            command.add_arguments(subparser)
    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _interrupt)
    try:
        try:
            args = parser.parse_args(argv)
        finally:
            sys.stdout.flush()  # --help and --version leave by SystemExit
        status: int = command.main(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader has what it wants, as with `| head`
        return 141
    except BenchError as error:
        _complain(str(error), argv)
        return 2
    except OSError as error:
        is_disk_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        _complain(f"cannot write the output: {error.strerror}" if is_disk_full else str(error), argv)
        return 2
    except KeyboardInterrupt:
        _complain("interrupted")
        return 130
    finally:
        _drop_unwritable_output()
        gc.freeze()  # spares the interpreter a last full collection


def _interrupt(*_: object) -> None:
    """Unwind as Ctrl-C does, which ends children and removes staging folders."""
    for number in _ENDING_SIGNALS:  # a closing terminal sends two, and the second must not stop the clean-up
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _prepare_standard_output() -> None:
    """UTF-8 in any locale. Buffered too, since Python's unbuffered stream ignores a write that a full disk cuts."""
    if sys.stdout is None:  # closed, as by `>&-`
        sys.stdout = TextIOWrapper(BytesIO())
    if not isinstance(sys.stdout, TextIOWrapper):
        return
    if isinstance(sys.stdout.buffer, FileIO):
        file = FileIO(sys.stdout.fileno(), "w", closefd=False)
        sys.stdout = TextIOWrapper(BufferedWriter(file), line_buffering=True)
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Python would try it again on its way out, and change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _complain(message: str, argv: Sequence[str] = ()) -> None:
    """A URL that was given in the wrong place, or cannot be reached, is repeated without its credentials."""
    if urls := [word for word in argv if "://" in word]:
        from bench_toolchains.credentials import credentials_in, hide

        message = hide(message, credentials_in(" ".join(urls)))
    with suppress(OSError):  # the terminal may be gone
        print(terminal_line(f"effector-bench: {message}"), file=sys.stderr)
