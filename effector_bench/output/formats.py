"""The registry of output formats, and where a command's output goes: standard output, a file or a page."""

import re
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct

from bench_core.contract import Json
from bench_core.files import SHIPPED
from bench_core.text import RUNNER_COMMAND, terminal_line
from effector_bench.output.document import Document
from effector_bench.output.terminal import as_text
from effector_bench.results.saved import indented_json, result_json

DEFAULT_OUT = Path("reports/latest")


class Output(Struct, kw_only=True):
    """What a command found. Each part is a function, so that only the chosen format's part is built."""

    name: str  # of its files, and of its notebook
    document: Callable[[], Document]  # for text and Markdown
    data: Callable[[], Json]  # for JSON, and for the notebook behind HTML; it may hold Structs
    sarif: Callable[[], Json] = dict
    junit: Callable[[], bytes] = bytes
    title: str = ""  # of its page
    parameter: str = "results"  # the notebook's parameter that takes the JSON file


class Format(Struct):
    suffix: str
    render: Callable[[Output], Iterable[bytes]]  # in parts


def _markdown(output: Output) -> list[bytes]:
    from effector_bench.output.markdown import as_markdown

    return [as_markdown(output.document()).encode()]


def _inert(json: bytes) -> bytes:
    """JSON lets through the C1 controls, which some terminals obey, and the commands of CI runners."""
    json = re.sub(rb"\xc2([\x80-\x9f])", lambda match: rb"\u%04x" % ord(match[1]), json)
    return re.sub(RUNNER_COMMAND.encode(), rb"\1\\u005b", json)


FORMATS = {
    "text": Format(".txt", lambda output: [as_text(output.document()).encode()]),
    "markdown": Format(".md", _markdown),
    "json": Format(".json", lambda output: map(_inert, result_json(output.data()))),
    "sarif": Format(".sarif", lambda output: [_inert(indented_json(output.sarif()))]),
    "junit": Format(".xml", lambda output: [output.junit()]),
    "html": Format(".json", lambda output: result_json(output.data())),  # the rows behind the page
}


def add_format_arguments(parser: ArgumentParser, *more_formats: str) -> None:
    """`--format`, with text, markdown, json and `more_formats`; and `--out` for a command that has a page."""
    parser.add_argument("--format", choices=("text", "markdown", "json", *more_formats), default="text")
    if "html" in more_formats:
        about = f"also save the output there (default for html: {DEFAULT_OUT})"
        parser.add_argument("--out", type=Path, metavar="DIR", help=about)


def write_output(output: Output, format_name: str, out: Path | None = None) -> None:
    """To standard output, and to a file in `out` if there is one. HTML goes only to `out`."""
    chosen = FORMATS[format_name]
    content = chosen.render(output)
    if format_name == "html":
        _publish_page(output, content, out or DEFAULT_OUT)
        return
    sys.stdout.flush()
    if out:
        from shutil import copyfileobj

        from effector_bench.results.writing import save_file

        path = out.expanduser() / (output.name + chosen.suffix)
        save_file(path, content)
        with path.open("rb") as saved:  # so that the output has the file's checksum too
            copyfileobj(saved, sys.stdout.buffer)
    else:
        sys.stdout.buffer.writelines(content)
    sys.stdout.flush()


def tell(message: str) -> None:
    """One line to standard error."""
    print(terminal_line(message), file=sys.stderr)


def _publish_page(output: Output, rows: Iterable[bytes], out: Path) -> None:
    """The notebook gets only the rows, so no source, header or path of the user's can reach the page."""
    from effector_bench.report.publish import Page, publish

    file = f"{output.name}.json"
    page = Page(output.title, SHIPPED / f"notebooks/{output.name}.ipynb", {output.parameter: file})
    publish([page], out, {file: rows})
    tell(f"Open {out / page.html}")
