"""Result files: writing them, and opening them again."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from bench_core import __version__
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.results import FORMAT_VERSION, Results, TierA, TierB
from bench_core.saved import GENERATOR, Kind, SavedFile, kind_of, outline
from bench_core.tools.dimensions import DIMENSIONS

_TIER_FILES = ("tier_a.json", "tier_b.json")
_LARGEST_INDENTED = 20 * 2**20  # bytes; nobody reads a larger file, and indenting adds a third


def load(path: str | Path, tier: str = "") -> Results:
    """Open a folder that `run` wrote, one of its two JSON files, or the output of `check --format json`.

    With `tier`, "a" or "b", the results must hold that tier.
    """
    path = Path(path).expanduser()
    files = _tier_files(path) or [path]
    if files[0].is_dir():
        raise BenchError(f"{path}: not a result folder: it has neither tier_a.json nor tier_b.json")
    results = Results()
    for file in files:
        saved = SavedFile(file, Kind.RESULTS)
        if not saved.outline.get("cases") and not saved.outline.get("tools"):
            raise BenchError(f"{file}: not a result file of {GENERATOR}: it has no cases and no tools")
        if saved.outline.get("cases"):
            results.tier_a = saved.decode(TierA)
        if saved.outline.get("tools"):
            results.tier_b = _with_every_score(saved.decode(TierB), file)
    if tier and getattr(results, f"tier_{tier}") is None:
        raise BenchError(f"{path}: these results have no Tier {tier.upper()}")
    return results


def saved_kind(path: Path) -> Kind | None:
    """What a file or a folder of `run` holds; None for anything that the product did not write, or not whole."""
    if _tier_files(path):
        return Kind.RESULTS
    return kind_of(outline(path.read_bytes())) if path.is_file() else None


def _tier_files(folder: Path) -> list[Path]:
    return [file for name in _TIER_FILES if (file := folder / name).exists()]


def _with_every_score(result: TierB, file: Path) -> TierB:
    for tools in result.by_rubric().values():
        for number, tool in enumerate(tools, 1):
            if not all(scores.keys() >= set(DIMENSIONS) for scores in tool.arms().values()):
                raise BenchError(f"{file}: tool {number} ({tool.id!r}) lacks a score for one of the dimensions")
    return result


def result_keys(result: msgspec.Struct) -> Json:
    """A result's top-level keys, to be saved beside others. Long values stay encoded, which is quick for many rows."""
    return outline(msgspec.json.encode(result))


def result_json(content: Json) -> Iterator[bytes]:
    """Strict JSON, in which NaN is null, marked with the product's name and the format version.

    It comes in parts, each of whole values, so that a large result is never in memory as text.
    """
    marked = {"generator": GENERATOR, "formatVersion": FORMAT_VERSION, "version": __version__} | content
    parts, opening = _parts(marked), bytearray()
    while len(opening) <= _LARGEST_INDENTED and (part := next(parts, None)):
        opening += part
    yield _indented(opening) if len(opening) <= _LARGEST_INDENTED else bytes(opening)
    yield from parts
    yield b"\n"


def _parts(content: Json) -> Iterator[bytes]:
    """A part for each key, and for each item of a list."""
    for number, (key, value) in enumerate(content.items()):
        yield (b"," if number else b"{") + _encode(key) + b":"
        if isinstance(value, list) and value:
            yield from ((b"," if index else b"[") + _encode(item) for index, item in enumerate(value))
            yield b"]"
        else:
            yield _encode(value)
    yield b"}"


def indented_json(value: object) -> bytes:
    return _indented(_encode(value)) + b"\n"


def _encode(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_plain_number)


def _indented(data: bytes | bytearray) -> bytes:
    return msgspec.json.format(data, indent=1)


def save_json(path: str | Path, content: Json) -> None:
    """Save `content` as a result file. It replaces only an unedited file of the product's, of the same kind."""
    from effector_bench.results.writing import save_file

    save_file(Path(path), result_json(content))


def _plain_number(value: Any) -> Any:
    """NumPy's scalars, which come with every DataFrame."""
    return value.item()
