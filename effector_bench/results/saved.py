"""Result files: writing them, and opening them again."""

import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from bench_core import __version__
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.results import FORMAT_VERSION, Results, TierA, TierB
from bench_core.tools.dimensions import DIMENSIONS

T = TypeVar("T")

GENERATOR = "effector-bench"
_TIER_FILES = ("tier_a.json", "tier_b.json")
# Every file that the product writes says so: in JSON, a notebook's metadata, an HTML head, a badge's label or a title.
_OWN_MARK = rf'"(generator|label)"(: ?| content=)"{GENERATOR}"|\A(### )?{GENERATOR} (audit|compare): '.encode()


class _Header(msgspec.Struct, rename="camel"):
    format_version: int
    cases: list[msgspec.Raw] = []
    tools: list[msgspec.Raw] = []


def load(path: str | Path, tier: str = "") -> Results:
    """Open a folder that `run` wrote, one of its two JSON files, or the output of `check --format json`.

    With `tier`, "a" or "b", the results must hold that tier.
    """
    path = Path(path).expanduser()
    files = [file for name in _TIER_FILES if (file := path / name).exists()] or [path]
    if files[0].is_dir():
        raise BenchError(f"{path}: not a result folder: it has neither tier_a.json nor tier_b.json")
    results = Results()
    for file in files:
        data = _read(file)
        header = decode_rows(data, _Header, file)
        if header.format_version != FORMAT_VERSION:
            raise BenchError(f"{file}: format version {header.format_version}; this release reads {FORMAT_VERSION}")
        if not header.cases and not header.tools:
            raise BenchError(f"{file}: not a result file of {GENERATOR}: it has no cases and no tools")
        if header.cases:
            results.tier_a = decode_rows(data, TierA, file)
        if header.tools:
            results.tier_b = decode_rows(data, TierB, file)
            for number, tool in enumerate(results.tier_b.tools, 1):
                if not all(scores.keys() >= set(DIMENSIONS) for scores in tool.arms().values()):
                    raise BenchError(f"{file}: tool {number} ({tool.id!r}) lacks a score for one of the dimensions")
    if tier and getattr(results, f"tier_{tier}") is None:
        raise BenchError(f"{path}: these results have no Tier {tier.upper()}")
    return results


def is_results(path: Path) -> bool:
    """Whether it is meant as results, whole or not, rather than as a tool list or a folder with one."""
    if path.is_dir():
        return any((path / name).exists() for name in _TIER_FILES)
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return re.search(rb'"formatVersion":\s*\d', file.read(300)) is not None


def load_rows(path: str | Path, kind: type[T]) -> T:
    """Open any JSON that a command wrote, which may be larger than an input may be."""
    return decode_rows(_read(Path(path).expanduser()), kind, path)


def result_json(content: Json) -> bytes:
    """Strict JSON, in which NaN is null, marked with the product's name and the format version."""
    marked = {"generator": GENERATOR, "formatVersion": FORMAT_VERSION, "version": __version__} | content
    return indented_json(marked)


def indented_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value, enc_hook=_plain_number), indent=1) + b"\n"


def save_json(path: str | Path, content: Json) -> None:
    save_file(Path(path), result_json(content))


def save_file(path: Path, content: bytes) -> None:
    """In one step, so that no reader sees half of it, and never over a file of the user's."""
    from tempfile import TemporaryDirectory

    path = path.expanduser()
    require_replaceable(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".staging-", dir=path.parent) as staging:
            Path(staging, path.name).write_bytes(content)
            Path(staging, path.name).replace(path)
    except OSError as error:
        raise BenchError(f"cannot write {path}: {error.strerror}") from None


def is_own_file(path: Path) -> bool:
    return path.is_file() and re.search(_OWN_MARK, path.read_bytes()) is not None


def require_replaceable(path: Path) -> None:
    if (path.exists() or path.is_symlink()) and not is_own_file(path):
        raise BenchError(f"{path}: {GENERATOR} did not write this file, and will not replace it; choose another folder")


def decode_rows(data: bytes | msgspec.Raw, kind: type[T], file: str | Path) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (ValueError, RecursionError) as error:
        raise BenchError(f"{file}: not a whole result file of {GENERATOR} in UTF-8: {error}") from None


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes().removeprefix(BOM_UTF8)
    except OSError as error:
        raise BenchError(f"{path}: {error.strerror}") from None


def _plain_number(value: Any) -> Any:
    """NumPy's scalars, which come with every DataFrame."""
    return value.item()
