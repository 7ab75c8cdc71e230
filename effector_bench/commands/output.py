"""Where a command's result goes: standard output, a file, or a published page."""

import re
import sys
from pathlib import Path

from bench_core.files import SHIPPED
from bench_core.text import printable
from effector_bench.results.saved import save_file

DEFAULT_OUT = Path("reports/latest")
SUFFIXES = {"text": "txt", "json": "json", "markdown": "md", "sarif": "sarif", "html": "html"}


def emit(content: bytes, name: str = "", out: Path | None = None) -> None:
    """To standard output, and to the file `name` in `out` if there is one."""
    # JSON lets the C1 controls through, and some terminals obey them. The other formats hold none.
    content = re.sub(rb"\xc2([\x80-\x9f])", lambda match: rb"\u%04x" % ord(match[1]), content)
    if out:
        from effector_bench.results.seals import sealed

        content = sealed(content, Path(name).suffix)
        save_file(out / name, content)
    sys.stdout.buffer.write(content)


def publish_page(title: str, name: str, parameter: str, rows: bytes, out: Path | None) -> None:
    """The notebook `name` gets only the rows, so no source, header or path of the user's can reach the page."""
    from effector_bench.report.publish import Page, publish

    page = Page(title, SHIPPED / f"notebooks/{name}.ipynb", {parameter: f"{name}.json"})
    publish([page], out or DEFAULT_OUT, {f"{name}.json": rows})
    print(f"Open {printable(str((out or DEFAULT_OUT) / page.html))}", file=sys.stderr)
