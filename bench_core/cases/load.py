"""Loading a corpus: a folder with one JSON file per category."""

from pathlib import Path
from typing import Any

import msgspec

from bench_core.cases.model import CASE_KINDS, CATEGORIES, Case
from bench_core.errors import BenchError, require_choice
from bench_core.files import convert_entry, read_json


def load_cases(corpus: Path, category: str = "") -> list[Case]:
    """The cases of one category, or of all, in file order."""
    if category:
        require_choice("category", category, CATEGORIES)
    files = _category_files(corpus)
    cases: list[Case] = []
    places: dict[str, tuple[Path, int]] = {}
    for name, kind in CASE_KINDS.items():
        if name not in files or category not in ("", name):
            continue
        path = files[name]
        for number, case in enumerate(_read_cases(path, kind), 1):
            if case.id in places:
                first_path, first_number = places[case.id]
                raise BenchError(
                    f"{path}: case {number}: duplicate id {case.id!r}, first used by case {first_number}"
                    f" of {first_path.name}"
                )
            places[case.id] = path, number
            cases.append(case)
    if not cases:
        wanted = ", ".join(f"{name}.json" for name in ([category] if category else CATEGORIES))
        raise BenchError(f"{corpus}: the corpus is empty: no cases in {wanted}")
    return cases


def _read_cases(path: Path, kind: type[Case]) -> list[Case]:
    entries = read_json(path, list[Any])
    try:
        return [msgspec.convert(entry, kind) for entry in entries]
    except msgspec.ValidationError:  # again, with errors that name the case
        return [convert_entry(entry, kind, f"{path}: case {number}") for number, entry in enumerate(entries, 1)]


def _category_files(corpus: Path) -> dict[str, Path]:
    """A JSON file that names no category is refused, since skipping it would drop its cases silently."""
    if not corpus.is_dir():
        raise BenchError(f"{corpus}: no such corpus folder")
    files: dict[str, Path] = {}
    for path in sorted(corpus.iterdir()):
        name = path.stem.lower()
        if path.suffix.lower() != ".json" or name.startswith(".") or name.endswith(".schema"):
            continue
        if name not in CASE_KINDS:
            raise BenchError(f"{path}: unknown category {path.stem!r}; name the file for {', '.join(CATEGORIES)}")
        if files.setdefault(name, path) != path:
            raise BenchError(f"{path}: {files[name].name} holds this category already")
    return files
