"""The built-in toolchains on a large corpus, shared among all cores."""

import os
from collections import Counter

import msgspec

from bench_audit.workers import map_in_order
from bench_core.cases.judge import Evidence
from bench_core.cases.model import Case
from bench_core.cases.score import score_cases
from bench_core.contract import Toolchain
from bench_core.results import CaseRun

_CASES_PER_PART = 100


def score_on_all_cores(cases: list[Case], toolchains: dict[Toolchain, Evidence]) -> dict[Toolchain, CaseRun]:
    """The rows of `score_cases` for each toolchain. Each category's time is the sum over the cores."""

    def score_part(start: int) -> bytes:
        part = cases[start : start + _CASES_PER_PART]
        runs = [score_cases(part, toolchain, evidence) for toolchain, evidence in toolchains.items()]
        return msgspec.json.encode(runs)  # quicker to send than a pickle

    starts = range(0, len(cases), _CASES_PER_PART)
    encoded = map_in_order(score_part, starts, os.cpu_count() or 1, "part")
    parts = [msgspec.json.decode(part, type=list[CaseRun]) for part in encoded]
    return {toolchain: _joined([runs[place] for runs in parts]) for place, toolchain in enumerate(toolchains)}


def _joined(parts: list[CaseRun]) -> CaseRun:
    milliseconds: Counter[str] = Counter()
    for part in parts:
        milliseconds.update(part.time_ms)
    return msgspec.structs.replace(
        parts[0],
        cases=[row for part in parts for row in part.cases],
        time_ms={category: round(spent, 2) for category, spent in milliseconds.items()},
    )
