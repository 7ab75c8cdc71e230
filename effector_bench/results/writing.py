"""The one way in which the product saves files: whole or not at all, and never over anything of the user's."""

import fcntl
import filecmp
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bench_core.errors import BenchError
from bench_core.saved import GENERATOR
from effector_bench.results import seals

Content = bytes | Iterable[seals.Part]  # whole, or in parts

_HELD_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}


def save_file(path: Path, content: Content) -> None:
    """Write one file. It replaces only an unedited file of the product's, of the same kind."""
    path = path.expanduser()
    try:
        if _is_stream(path):
            write_content(path, content)
            return
        if path.is_symlink() and path.exists():
            path = path.resolve()
        with staged(path.parent) as staging:
            write_content(staging / path.name, content)
    except OSError as error:
        raise BenchError(f"cannot write {path}: {error.strerror}") from None


def write_content(path: Path, content: Content) -> None:
    """With no check of what stands there: for a staging folder or a stream."""
    with path.open("wb") as file:
        file.writelines([content] if isinstance(content, bytes) else content)


@contextmanager
def staged(out: Path, outdates: Iterable[str] = ()) -> Iterator[Path]:
    """A folder to write into. When the block ends well, its files move into `out` together, if all of them may.

    `outdates` holds glob patterns. Unedited files of the product's that match, and that are not replaced, are removed.
    """
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".staging-", dir=out) as folder:
        staging = Path(folder).resolve()
        yield staging
        files = {out / file.relative_to(staging): file for file in staging.rglob("*") if file.is_file()}
        for file in files.values():
            _seal(file)
        with _locked(out):
            for path, file in files.items():
                require_replaceable(path, file)
                path.parent.mkdir(parents=True, exist_ok=True)
                if path.exists():
                    file.chmod(path.stat().st_mode)  # a file that was private stays so
            earlier = {path for pattern in outdates for path in out.glob(pattern)}
            stale = [path for path in earlier - files.keys() if _is_removable(path)]
            with _uninterrupted():
                for path, file in files.items():
                    file.replace(path)
                for path in stale:
                    path.unlink()


def require_replaceable(path: Path, replacement: Path | None = None) -> None:
    """Without the replacement, this is the part of the check that can be made before a long run."""
    if replacement is None and _is_stream(path):
        return
    if objection := _objection(path, replacement):
        raise BenchError(f"{path}: {objection}; move it away, or write elsewhere")


def _seal(file: Path) -> None:
    if parts := seals.sealed(file.read_bytes(), file.name):
        write_content(file, parts)


def _is_stream(path: Path) -> bool:
    """Such as /dev/stdout."""
    return path.is_char_device() or path.is_fifo()


def _is_removable(path: Path) -> bool:
    content = path.read_bytes() if path.is_file() else b""
    return (
        bool(seals.own_kind(content)) and not seals.is_edited(content) and not seals.is_copied_page(content, path.name)
    )


def _objection(path: Path, replacement: Path | None) -> str:
    if not path.exists() and not path.is_symlink():
        return ""
    foreign = f"{GENERATOR} did not write this file, and will not replace it"
    if not path.is_file():
        return foreign
    if not path.stat().st_size or (replacement and filecmp.cmp(path, replacement, shallow=False)):
        return ""  # nothing would be lost
    # The files may be large, so they are in memory one at a time.
    kind = seals.own_kind(path.read_bytes())
    if kind is None:
        return foreign
    if replacement and kind != seals.own_kind(replacement.read_bytes()):
        return f"holds {kind}, which {GENERATOR} will not replace with a file of another kind"
    if replacement and kind == seals.NOTEBOOK and seals.has_same_cells(path.read_bytes(), replacement.read_bytes()):
        return ""
    if seals.is_edited(path.read_bytes()):
        return f"edited since {GENERATOR} wrote it, so it will not be replaced"
    return ""


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Against other runs into the same folder."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A signal that would end the product takes effect after the block."""
    if threading.current_thread() is not threading.main_thread():  # the only one that signals interrupt
        yield
        return
    received = []
    handlers = {number: signal.signal(number, lambda number, _: received.append(number)) for number in _HELD_SIGNALS}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
