"""Notebooks to a folder of reports. A run that fails or is interrupted leaves the earlier reports whole."""

import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import as_completed
from pathlib import Path

import nbformat
from msgspec import Struct

from bench_core.errors import BenchError
from bench_core.files import read_text
from effector_bench.report.kernels import Kernels
from effector_bench.results.writing import require_replaceable, staged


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

    The product's own earlier files that match a pattern in `outdates` are removed, unless this run replaces them.
    """
    try:
        for name in (*files, *(page.html for page in pages)):
            require_replaceable(out / name)
        with staged(out, outdates) as staging:
            for name, content in files.items():
                (staging / name).write_bytes(content)
            _build(pages, staging)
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
            (staging / page.source.name).write_text(nbformat.v4.writes(notebook), encoding="utf-8")
            write(page, notebook)
            print(f"[{done}/{len(running)}] {page.html} after {time.perf_counter() - start:.1f} s", file=sys.stderr)
