"""Notebooks to a folder of reports. A run that fails or is interrupted leaves the earlier reports whole."""

import fcntl
import os
import signal
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import as_completed
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from msgspec import Struct

from bench_core.errors import BenchError
from bench_core.files import read_text
from effector_bench.report.kernels import Kernels
from effector_bench.results.saved import GENERATOR, is_own_file, require_replaceable


class Page(Struct):
    """A notebook to execute, or a Markdown file. Its parameters' relative paths lie in the folder being written."""

    title: str
    source: Path
    parameters: dict[str, str] = {}
    html: str = ""

    def __post_init__(self) -> None:
        self.html = self.html or f"{self.source.stem}.html"


def publish(pages: Sequence[Page], out: Path, files: Mapping[str, bytes], outdates: Iterable[str] = ()) -> None:
    """Write `files`, each page's HTML and executed notebook, and whatever the notebooks write, into `out`.

    The product's own earlier files named in `outdates` are removed, unless this run replaces them.
    """
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name in (*files, *(page.html for page in pages)):
            require_replaceable(out / name)
        with TemporaryDirectory(prefix=".staging-", dir=out) as folder:
            staging = Path(folder).resolve()
            for name, content in files.items():
                (staging / name).write_bytes(content)
            _build(pages, staging)
            _move_in(staging, out, outdates)
    except OSError as error:
        raise BenchError(f"cannot write the reports to {out}: {error.strerror}") from None


def _build(pages: Sequence[Page], staging: Path) -> None:
    start = time.perf_counter()
    notebooks = [page for page in pages if page.source.suffix == ".ipynb"]
    print(f"Running {', '.join(page.source.name for page in notebooks)}", file=sys.stderr)
    with Kernels(staging) as kernels:
        running = {kernels.start(page.source, page.parameters): page for page in notebooks}
        from effector_bench.report.html import to_html  # nbconvert loads while the kernels start

        def write(page: Page, notebook: nbformat.NotebookNode) -> None:
            navigation = {other.html: other.title for other in pages}
            (staging / page.html).write_text(to_html(notebook, page.html, navigation), encoding="utf-8")

        for page in pages:
            if page not in notebooks:
                write(page, nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(read_text(page.source))]))
        for done, future in enumerate(as_completed(running), 1):
            page, notebook = running[future], future.result()
            notebook.metadata["generator"] = GENERATOR
            (staging / page.source.name).write_text(nbformat.v4.writes(notebook), encoding="utf-8")
            write(page, notebook)
            print(f"[{done}/{len(running)}] {page.html} after {time.perf_counter() - start:.1f} s", file=sys.stderr)


def _move_in(staging: Path, out: Path, outdates: Iterable[str]) -> None:
    """Renames only, under a lock against other runs and with Ctrl-C held back until all are done."""
    names = [path.name for path in staging.iterdir() if path.is_file()]
    lock = os.open(out, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for name in names:
            require_replaceable(out / name)
        stale = [out / name for name in outdates if name not in names and is_own_file(out / name)]
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        try:
            for name in names:
                (staging / name).replace(out / name)
            for path in stale:
                path.unlink()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    finally:
        os.close(lock)
