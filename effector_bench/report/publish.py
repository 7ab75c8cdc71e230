"""Notebooks to a folder of reports. A run that fails or is interrupted leaves the earlier reports whole."""

import gc
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import as_completed
from pathlib import Path

from msgspec import Struct

from bench_core.errors import BenchError
from bench_core.files import SHIPPED, read_text
from effector_bench.report.links import linked_pages, page_name
from effector_bench.results.writing import Content, require_replaceable, staged, write_content


class Page(Struct):
    """A notebook to execute, or a Markdown file. Its parameters' relative paths lie in the folder being written."""

    title: str
    source: Path
    parameters: dict[str, str] = {}

    @property
    def html(self) -> str:
        return page_name(self.source.name)


def publish(
    pages: Sequence[Page],
    out: Path,
    files: Mapping[str, Content],
    outdates: Iterable[str] = (),
    links: Mapping[str, Path] | None = None,
) -> None:
    """Write `files`, each page's HTML and executed notebook, and whatever the notebooks write, into `out`.

    The pages make up the navigation. Any other page of the manual that a notebook cites is published too.
    The product's own earlier files that match a pattern in `outdates` are removed, unless this run replaces them.
    The notebooks reach each path in `links` by its name there, so that they record no path of the user's machine.
    """
    links = links or {}
    try:
        for name in (*files, *(page.html for page in pages)):
            require_replaceable(out / name)
        extra_pages = [f"{Path(page.html).stem}{rest}.html" for page in pages for rest in ("-[0-9]*", ".*")]
        with staged(out, [*outdates, *extra_pages]) as staging:
            for name, content in files.items():
                write_content(staging / name, content)
            for name, target in links.items():
                (staging / name).symlink_to(target.resolve())
            _build(pages, staging)
            for name in links:
                (staging / name).unlink()
    except OSError as error:
        raise BenchError(f"cannot write the reports to {out}: {error.strerror}") from None


def _build(pages: Sequence[Page], staging: Path) -> None:
    _give_back_memory()  # before the imports, which would settle in it
    import nbformat

    from effector_bench.report.kernels import Kernels

    start = time.perf_counter()
    notebooks = [page for page in pages if page.source.suffix == ".ipynb"]
    print(f"Running {', '.join(page.source.name for page in notebooks)}", file=sys.stderr)
    with Kernels(staging) as kernels:
        running = {kernels.start(page.source, page.parameters): page for page in notebooks}
        from effector_bench.report import html  # nbconvert loads while the kernels start

        documents = [page for page in pages if page not in notebooks]
        drafts = [html.markdown_draft(read_text(page.source), page.html, page.title) for page in documents]
        cited: set[str] = set()
        for done, future in enumerate(as_completed(running), 1):
            page, notebook = running[future], future.result()
            (staging / page.source.name).write_text(nbformat.v4.writes(notebook), encoding="utf-8")
            for draft in html.notebook_drafts(notebook, page.html, page.title):
                drafts.append(draft)
                cited |= linked_pages(draft.body)
            print(f"[{done}/{len(running)}] {page.html} after {time.perf_counter() - start:.1f} s", file=sys.stderr)
    navigation = {page.html: page.title for page in pages}
    files = {name: name for name in (*(draft.name for draft in drafts), *(path.name for path in staging.iterdir()))}
    for source in (SHIPPED / "METHODOLOGY.md", *SHIPPED.glob("docs/*.md")):
        name = page_name(source.name)
        if name in cited and name not in files:
            # Each report has its own copy, whose navigation leads back to it: several may share a folder.
            files[name] = f"{Path(pages[0].html).stem}.{name}"
            drafts.append(html.markdown_draft(read_text(source), files[name]))
    for draft in drafts:
        (staging / draft.name).write_text(html.whole_page(draft, navigation, files), encoding="utf-8")


def _give_back_memory() -> None:
    """Large rows may just have been written and dropped. Python's caches hold small objects scattered among them."""
    if sys.version_info >= (3, 13):
        sys._clear_internal_caches()
    else:
        sys._clear_type_cache()
    gc.collect()
