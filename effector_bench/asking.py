"""One case at a time: getting it, and putting it to a toolchain after editing it."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd

from bench_core.cases.load import load_cases
from bench_core.cases.model import CASE_KINDS, CATEGORIES, Case
from bench_core.cases.score import score_cases
from bench_core.contract import Json
from bench_core.errors import BenchError, require_choice
from bench_core.files import SHIPPED, convert
from bench_toolchains.resolve import open_toolchain
from effector_bench.scoring import DEFAULT_TIMEOUT


def case(id: str, corpus: str | Path = "") -> Json:
    """The case as it stands in its corpus file, with its `category`. It is a copy, to edit freely."""
    cases = {each.id: each for each in load_cases(Path(corpus or SHIPPED / "corpus").expanduser())}
    if id not in cases:
        similar = get_close_matches(str(id), cases)
        hint = f"; did you mean {' or '.join(similar)}?" if similar else ""
        raise BenchError(f"{corpus or 'the built-in corpus'} has no case {id!r}{hint}")
    return {"category": cases[id].category, **msgspec.json.decode(msgspec.json.encode(cases[id]))}


def ask(toolchain: object, case: Mapping[str, Any], *, timeout: float = DEFAULT_TIMEOUT) -> "pd.Series[Any]":
    """Judge the toolchain's answer to one case. The result is a row like those of the `cases` frame."""
    run = score_cases([_checked(case)], open_toolchain(toolchain, timeout), "all")
    return pd.Series({"toolchain": run.toolchain, **msgspec.structs.asdict(run.cases[0])})


def _checked(entry: Mapping[str, Any]) -> Case:
    if not isinstance(entry, Mapping) or "category" not in entry:
        raise BenchError(f"a case is a dict as `bench.case(id)` gives, with a category: {', '.join(CATEGORIES)}")
    fields = {"id": "unnamed", **entry}
    category = fields.pop("category")
    require_choice("category", category, CATEGORIES)
    return convert(fields, CASE_KINDS[category], f"the case {fields['id']!r}")
