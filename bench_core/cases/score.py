"""One toolchain on a list of cases."""

from collections.abc import Sequence
from contextlib import closing
from time import perf_counter

from bench_core.cases.judge import Evidence, judge
from bench_core.cases.model import Case, SecurityCase
from bench_core.contract import Answer, Toolchain
from bench_core.results import CaseRun

FULL_EVIDENCE_LIMIT = 10_000  # cases. A larger run keeps the evidence of the tested toolchain's failures only.


def evidence_to_keep(case_count: int, *, is_tested: bool, in_full: bool = True) -> Evidence:
    if in_full and case_count <= FULL_EVIDENCE_LIMIT:
        return "all" if is_tested else "answers"
    return "failures" if is_tested else "none"


def score_cases(cases: Sequence[Case], toolchain: Toolchain, evidence: Evidence = "failures") -> CaseRun:
    rows, seconds = [], dict.fromkeys((case.category for case in cases), 0.0)
    last = perf_counter()
    with closing(toolchain.answer([case.request() for case in cases])) as answers:
        for case, answer in zip(cases, answers, strict=True):
            # A scanner's silence about a rule that it lacks is no answer.
            lacks_rule = (
                toolchain.rules is not None and isinstance(case, SecurityCase) and case.rule not in toolchain.rules
            )
            rows.append(judge(case, Answer(unsupported=True) if lacks_rule else answer, toolchain.name, evidence))
            now = perf_counter()
            seconds[case.category] += now - last
            last = now
    milliseconds = {category: round(1000 * spent, 2) for category, spent in seconds.items()}
    run = CaseRun(toolchain=toolchain.name, effector_version=toolchain.version, time_ms=milliseconds, cases=rows)
    run.commits = getattr(toolchain, "commits", {})
    run.commit = next(iter(run.commits.values()), "")
    return run
