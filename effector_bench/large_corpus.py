"""A built-in toolchain on a large corpus, shared among all cores."""

import os
from collections import Counter

import msgspec

from bench_audit.workers import map_in_order
from bench_core.cases.judge import Evidence
from bench_core.cases.model import Case
from bench_core.cases.score import score_cases
from bench_core.contract import Toolchain
from bench_core.results import CaseRun

_CASES_PER_PART = 200


def score_on_all_cores(cases: list[Case], toolchain: Toolchain, evidence: Evidence) -> CaseRun:
    """The rows of `score_cases`. Each category's time is the sum over the cores."""

    def score_part(start: int) -> bytes:
        run = score_cases(cases[start : start + _CASES_PER_PART], toolchain, evidence)
        return msgspec.json.encode(run)  # quicker to send than a pickle

    starts = range(0, len(cases), _CASES_PER_PART)
    encoded = map_in_order(score_part, starts, os.cpu_count() or 1, "part")
    parts = [msgspec.json.decode(part, type=CaseRun) for part in encoded]
    milliseconds: Counter[str] = Counter()
    for part in parts:
        milliseconds.update(part.time_ms)
    return msgspec.structs.replace(
        parts[0],
        cases=[row for part in parts for row in part.cases],
        time_ms={category: round(spent, 2) for category, spent in milliseconds.items()},
    )
