"""A checksum inside each file that the product saves, by which it later knows the file as its own and unedited."""

import re
from codecs import BOM_UTF8
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec

from bench_core.saved import GENERATOR, Kind, kind_of, outline
from effector_bench.output.badges import is_unedited_badge

NOTEBOOK, REPORT = "an executed notebook", "a report"

_LAST_LINES = {
    ".html": "<!-- {name}, {seal} -->\n",
    ".md": "\n<!-- {seal} -->\n",
    ".txt": "\n({seal})\n",
}
_TEXT_SEAL = re.compile(rf"{GENERATOR} checksum: (\w{{16}})".encode())
_JSON_MARK = re.compile(rf'"generator":\s*"{GENERATOR}"'.encode())
_JSON_SEAL = re.compile(rb'"checksum":\s*"(\w{16})"')
_BLANK = b"0" * 16
# Two runs on the same input differ only in these, and get the same checksum.
_TIMES = (
    re.compile(rb'"t(?:imestamp":"[^"]*"|imeMs":\{[^{}]*\}|(?:imeMs|otalMs)":[\d.e+-]+)'),  # one start is quick to find
    re.compile(rb'"runtime_ms":[\d.e+-]+'),
)

# Files of release 0.1.0 have no checksum. Its reports are known by their title, and its notebooks by their cells.
_UNSEALED_REPORT = re.compile(rf'"generator" content="{GENERATOR}"|\A(### )?{GENERATOR} (audit|compare): '.encode())
_UNSEALED_TIER_PAGES = ("tier_a.html", "tier_b.html")
_UNSEALED_NOTEBOOKS = {
    "c9f548a90e6801b1",  # overview
    "f50cd786ab61133b",  # tier_a
    "acce0b9b38d93792",  # tier_b
    "993a26b8b857ae91",  # audit
    "8ca52e06ae076eaf",  # compare
    "62fd67368f23035f",  # compare_tools
    "5f66108f2d23c176",  # validity
}


def sealed(content: bytes, name: str) -> bytes:
    """A file with its checksum. A badge has no room for one, and a format that is not ours gets none."""
    document = outline(content)
    if "nbformat" in document:
        notebook = msgspec.json.decode(content)
        notebook["metadata"] |= {"generator": GENERATOR, "checksum": _cells_checksum(notebook["cells"])}
        return msgspec.json.format(msgspec.json.encode(notebook), indent=1) + b"\n"
    if _seal_in(content, document):
        return content
    if kind_of(document):
        blank = _JSON_MARK.sub(rb'\g<0>, "checksum": "%s"' % _BLANK, content, count=1)
        return blank.replace(_BLANK, _checksum(blank), 1) if blank != content else content
    if template := _LAST_LINES.get(Path(name).suffix):
        last_line = template.format(name=name, seal=f"{GENERATOR} checksum: {_BLANK.decode()}").encode()
        return content + last_line.replace(_BLANK, _checksum(content + last_line))
    return content


def own_kind(content: bytes) -> str | None:
    """What kind of file of the product's this is, in words; None if it is someone else's."""
    document = outline(content)
    if "nbformat" in document:
        return NOTEBOOK if _notebook(content).metadata.get("generator") == GENERATOR else None
    if document:
        return kind_of(document)
    return REPORT if _TEXT_SEAL.search(content) or _UNSEALED_REPORT.search(content) else None


def is_edited(content: bytes) -> bool:
    """Whether a file of the product's has changed since. Indentation and line endings do not count."""
    document = outline(content)
    if "nbformat" in document:
        return _is_edited_notebook(_notebook(content))
    if kind_of(document) is Kind.BADGE:
        return not is_unedited_badge(document)
    if not (seal := _seal_in(content, document)):
        return False
    return seal != _checksum(content.replace(seal, _BLANK))


def is_copied_page(content: bytes, name: str) -> bool:
    """Whether a page was written under another name, as when a user keeps `tier_a.html` as `tier_a-2026.html`."""
    return name.endswith(".html") and f"<!-- {name}, ".encode() not in content and name not in _UNSEALED_TIER_PAGES


def has_same_cells(old: bytes, new: bytes) -> bool:
    """Whether two notebooks differ in their outputs at most."""
    return _cells_checksum(_notebook(old).cells) == _cells_checksum(_notebook(new).cells)


class _Notebook(msgspec.Struct):
    metadata: dict[str, Any] = {}
    cells: list[dict[str, Any]] = []


def _notebook(content: bytes) -> _Notebook:
    try:
        return msgspec.json.decode(content, type=_Notebook)
    except ValueError:
        return _Notebook()


def _is_edited_notebook(notebook: _Notebook) -> bool:
    if "checksum" in notebook.metadata:
        return bool(notebook.metadata["checksum"] != _cells_checksum(notebook.cells))
    # One of them recorded the user's folder in a parameter.
    cells = [cell | {"source": re.sub(r'outcomes = "/.*', "", _source(cell))} for cell in notebook.cells]
    return _cells_checksum(cells) not in _UNSEALED_NOTEBOOKS


def _seal_in(content: bytes, document: dict[str, Any]) -> bytes | None:
    if not document:
        seals = _TEXT_SEAL.findall(content)
        return seals[-1] if seals else None
    is_sealed = "checksum" in document or kind_of(document) is Kind.SARIF
    return found[1] if is_sealed and (found := _JSON_SEAL.search(content)) else None


def _checksum(content: bytes) -> bytes:
    essence = content.translate(None, b" \t\r\n").removeprefix(BOM_UTF8)
    for times in _TIMES:
        essence = times.sub(b"", essence)
    return blake2b(essence, digest_size=8).hexdigest().encode()


def _cells_checksum(cells: list[dict[str, Any]]) -> str:
    """Of what a person writes. Jupyter changes the rest whenever it runs or saves a notebook."""
    written = [(cell.get("cell_type"), _source(cell)) for cell in cells if _source(cell).strip()]
    return blake2b(msgspec.json.encode(written), digest_size=8).hexdigest()


def _source(cell: dict[str, Any]) -> str:
    return "".join(map(str, cell.get("source") or ""))
