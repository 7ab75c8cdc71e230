"""A checksum inside each file that the product saves, by which it later knows the file as its own and unedited."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from bench_core.saved import GENERATOR, Kind, kind_of, outline
from effector_bench.output.badges import badge_kind, is_unedited_badge

Part = bytes | memoryview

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
_BLOCK_SIZE = 2**20
_BETWEEN_OBJECTS = re.compile(rb'\},(?=\s*\{\s*"\w+":)')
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


def sealed(content: bytes, name: str) -> list[Part] | None:
    """A file with its checksum, in parts, so that a large one is not copied. None if it is to stay as it is.

    A badge has no room for a checksum, and a format that is not ours gets none.
    """
    document = outline(content)
    if "nbformat" in document:
        notebook = msgspec.json.decode(content)
        notebook["metadata"] |= {"generator": GENERATOR, "checksum": _cells_checksum(notebook["cells"])}
        return [msgspec.json.format(msgspec.json.encode(notebook), indent=1), b"\n"]
    if _seal_in(content, document):
        return None
    if kind_of(document):
        mark = _JSON_MARK.search(content)
        return _with_seal(content, mark.end(), b', "checksum": "%s"' % _BLANK) if mark else None
    if template := _LAST_LINES.get(Path(name).suffix):
        last_line = template.format(name=name, seal=f"{GENERATOR} checksum: {_BLANK.decode()}")
        return _with_seal(content, len(content), last_line.encode())
    return None


def _with_seal(content: bytes, at: int, blank: bytes) -> list[Part]:
    """`blank` is the text to insert, with zeros where the checksum goes."""
    before, after = memoryview(content)[:at], memoryview(content)[at:]
    checksum = _checksum(chain(_blocks(before), [blank], _blocks(after)))
    return [before, blank.replace(_BLANK, checksum), after]


def own_kind(content: bytes) -> str | None:
    """What kind of file of the product's this is, in words; None if it is someone else's."""
    document = outline(content)
    if "nbformat" in document:
        return NOTEBOOK if _notebook(content).metadata.get("generator") == GENERATOR else None
    if kind_of(document) is Kind.BADGE:
        return badge_kind(document)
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
    return seal != _checksum(block.replace(seal, _BLANK) for block in _blocks(content))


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


def _checksum(blocks: Iterable[bytes]) -> bytes:
    digest = blake2b(digest_size=8)
    for block in blocks:
        essence = block.translate(None, b" \t\r\n").removeprefix(BOM_UTF8)
        for times in _TIMES:
            essence = times.sub(b"", essence)
        digest.update(essence)
    return digest.hexdigest().encode()


def _blocks(content: Part) -> Iterator[bytes]:
    """Large JSON is cut between the objects of a list, which splits no time and no checksum."""
    start = 0
    while cut := _BETWEEN_OBJECTS.search(content, start + _BLOCK_SIZE):
        yield bytes(content[start : cut.end()])
        start = cut.end()
    yield bytes(content[start:])


def _cells_checksum(cells: list[dict[str, Any]]) -> str:
    """Of what a person writes. Jupyter changes the rest whenever it runs or saves a notebook."""
    written = [(cell.get("cell_type"), _source(cell)) for cell in cells if _source(cell).strip()]
    return blake2b(msgspec.json.encode(written), digest_size=8).hexdigest()


def _source(cell: dict[str, Any]) -> str:
    return "".join(map(str, cell.get("source") or ""))
