"""Checking a notebook's parameters, whether papermill injected them or they were edited by hand."""

import ast
from contextlib import suppress
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from bench_core.errors import BenchError, require_choice
from bench_toolchains.resolve import BUILT_IN

# A parameter means the same in every notebook, so its name says how to read it.
_SAVED = {"results", "changes"}
_RUNS = {"old", "between", "new", "baseline"}
_PATHS = _SAVED | _RUNS | {"benign", "corpus", "mcp_config", "outcomes", "requests", "source", "tools"}
_LISTS = {"against", "basis", "between", "case", "category", "clients", "covers", "disable"}
# As they stand in the notebooks. Every other parameter is empty by default.
_DEFAULTS = {"toolchain": "reference", "against": ["classic", "constant"], "rubric": "blind", "timeout": 30}
# These may also be Python objects, such as a toolchain or a list of tools.
_OBJECTS = _RUNS | {"against", "requests", "results", "source", "timeout", "toolchain"}


def check_parameters(**parameters: Any) -> dict[str, Any]:
    """The parameters ready for use: lists where commas may stand, and paths that exist. A mistake raises BenchError."""
    _check_names(list(parameters))
    ready = {name: _read(name, value) for name, value in parameters.items()}
    chosen = [name for name, value in ready.items() if value and value != _DEFAULTS.get(name) and name != "out"]
    saved = next((name for name in chosen if name in _SAVED), None)
    if saved and len(chosen) > 1:
        others = " and ".join(name for name in chosen if name != saved)
        raise BenchError(
            f"the parameter {saved} shows what was saved, as it was scored, so {others} would have no effect.\n"
            f'Set {saved} = "" for a fresh run, or put {others} back to the default.'
        )
    return ready


def _read(name: str, value: Any) -> Any:
    if value is None:
        value = ""
    if name not in _LISTS:
        return _read_one(name, value)
    if isinstance(value, str):
        value = [part.strip() for part in value.split(",") if part.strip()]
    return [_read_one(name, item) for item in (value if isinstance(value, list | tuple) else [value])]


def _read_one(name: str, value: Any) -> Any:
    if isinstance(value, str | Path):
        names_saved_results = name == "against" and value not in BUILT_IN and ":" not in str(value)
        return _find(name, value) if value and (name in _PATHS or names_saved_results) else value
    if name in _OBJECTS or name not in _PATHS | _LISTS | _DEFAULTS.keys():
        return value
    raise BenchError(f"the parameter {name} must be text, but is {value!r}. Put it in quotes.")


def _find(name: str, given: str | Path) -> str:
    """JupyterLab runs a notebook in its own folder, but `init` prints paths as seen from further up."""
    path, here = Path(given).expanduser(), Path.cwd()
    if path.exists():
        return str(path)
    folders = [here]
    if here.name == "notebooks":
        folders.append(here.parent)
        for start in here.parents:
            if (start / path).is_relative_to(here.parent) and (start / path).exists():
                return str(".." / (start / path).relative_to(here.parent))
    searched = "" if path.is_absolute() else f"\nIt was looked for in {' and in '.join(map(str, folders))}."
    remedy = f"name one of {', '.join(BUILT_IN)}" if name == "against" else f'set {name} = "" for the default'
    raise BenchError(
        f"the parameter {name} names {str(given)!r}, which does not exist.{searched}\nCorrect the path, or {remedy}."
    )


def _check_names(names: list[str]) -> None:
    """A mistyped name would only make a new variable, at which papermill merely warns. The cells that ran show it."""
    shell = get_ipython()
    cells: list[str] = shell.user_ns["In"][:-1] if shell else []
    for before, cell in reversed(list(pairwise(["", *cells]))):
        given = _assignments(cell)
        if cell.startswith("# Parameters\n") and (defaults := _assignments(before)):
            _check_injected(given, defaults)
            return
        if len(given.keys() & names) > len(names) / 2:  # the notebook's own cell of parameters
            for name in given.keys() - {*names, "out"}:
                if meant := get_close_matches(name, names, cutoff=0.8):
                    raise BenchError(f"unknown parameter {name!r}. Did you mean {meant[0]}?")
            return


def _check_injected(given: dict[str, Any], defaults: dict[str, Any]) -> None:
    for name, value in given.items():
        require_choice("parameter", name, tuple(defaults))
        if isinstance(defaults[name], str) and isinstance(value, int | float):
            raise BenchError(f"the parameter {name} must be text, but was read as {value!r}; pass it with -r, not -p")


def _assignments(cell: str) -> dict[str, Any]:
    """The variables that a cell sets to plain values."""
    values = {}
    with suppress(SyntaxError):
        for line in ast.parse(cell).body:
            if isinstance(line, ast.Assign):
                with suppress(ValueError):
                    values[ast.unparse(line.targets[0])] = ast.literal_eval(line.value)
    return values
