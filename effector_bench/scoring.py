"""From a user's selection to scored rows, for the commands, the notebooks and Python alike."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from bench_core.cases.load import load_cases
from bench_core.cases.model import CATEGORIES
from bench_core.cases.score import evidence_to_keep, score_cases
from bench_core.contract import Toolchain
from bench_core.errors import BenchError, require_choice
from bench_core.files import SHIPPED
from bench_core.results import CaseRun, Chains, Results, TierA, TierB
from bench_core.text import printable
from bench_core.tools import experiment
from bench_core.tools.corpus import load_tools
from bench_core.tools.dimensions import RUBRICS
from bench_toolchains.adapters.in_process import InProcess
from bench_toolchains.resolve import open_toolchain

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_TOOLCHAIN = "reference"
DEFAULT_RUBRIC = "blind"
DEFAULT_AGAINST = ("classic", "constant")
DEFAULT_TIMEOUT = 5.0


def score(
    toolchain: object = DEFAULT_TOOLCHAIN,
    *,
    against: Sequence[object] = DEFAULT_AGAINST,
    corpus: str | Path = "",
    tools: str | Path = "",
    tier: str = "",
    category: str = "",
    rubric: str = DEFAULT_RUBRIC,
    benign: str | Path = "",
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int = 1,
    scheduler: str = "",
    executor: "Executor | None" = None,
    both_rubrics: bool = True,
) -> Results:
    """Score a toolchain. The arguments are the options of `run`; an empty one takes its default.

    A toolchain may also be a Python object with some of the five operations, and `executor` any
    `concurrent.futures.Executor`, among whose `jobs` workers the requests are shared.
    """
    require_choice("rubric", rubric, RUBRICS)
    for what, value, choices in (("tier", tier, ("a", "b")), ("category", category, CATEGORIES)):
        if value:
            require_choice(what, value, choices)
    if jobs < 1 or not timeout > 0:
        raise BenchError("jobs must be at least 1, and timeout above 0")
    with ExitStack() as stack:
        if executor is None and (jobs > 1 or scheduler):
            from bench_toolchains.adapters.fan_out import open_executor

            executor, jobs = stack.enter_context(open_executor(jobs, scheduler))
        tested = _open(toolchain, timeout, executor, jobs)
        results = Results()
        if tier != "b":
            specs = [against] if isinstance(against, str) else against
            others = [_open(spec, timeout, executor, jobs) for spec in specs if spec != toolchain]
            results.tier_a = _tier_a(tested, others, corpus, category, benign)
        if tier != "a":
            results.tier_b = _tier_b(tested, tools, rubric, both_rubrics)
            if results.tier_b is None and tier:
                raise BenchError(f"Tier B needs a compiler, and the toolchain {tested.name} has none")
    return results


def _open(spec: object, timeout: float, executor: "Executor | None", jobs: int) -> Toolchain:
    toolchain = open_toolchain(spec, timeout)
    takes_all_at_once = hasattr(toolchain, "scan_packages")
    if takes_all_at_once or (executor is None and isinstance(toolchain, InProcess)):
        return toolchain
    from bench_toolchains.adapters.fan_out import FannedOut

    return FannedOut(toolchain, executor, jobs)


def _tier_a(tested: Toolchain, others: list[Toolchain], corpus: str | Path, category: str, benign: str | Path) -> TierA:
    cases = load_cases(Path(corpus or SHIPPED / "corpus").expanduser(), category)
    if benign:
        from bench_core.cases.benign import load_skills, score_skills

        skills = load_skills(Path(benign).expanduser())
    runs: dict[str, CaseRun] = {}
    for toolchain in (tested, *others):
        run = score_cases(
            cases, toolchain, evidence_to_keep(len(cases), is_tested=toolchain is tested, in_full=bool(others))
        )
        if benign:
            run.benign = score_skills(skills, toolchain)
        if run.toolchain in runs:  # two versions of one toolchain
            run.toolchain += f" ({len(runs) + 1})"
        runs[run.toolchain] = run
    first, *rest = runs.values()
    return TierA(**msgspec.structs.asdict(first), timestamp=_now(), corpus=_label(corpus), against=rest)


def _tier_b(tested: Toolchain, path: str | Path, rubric: str, both_rubrics: bool) -> TierB | None:
    tools, chains = load_tools(Path(path or SHIPPED / "tier_b/tools/corpus.json").expanduser())
    start = time.perf_counter()
    answers = experiment.ask(tested, tools, chains)
    if answers is None:
        return None
    emitted, chain_rows = answers
    rows = experiment.score_arms(tools, emitted, rubric)
    result = TierB(
        runtime_ms=round(1000 * (time.perf_counter() - start), 2),
        timestamp=_now(),
        toolchain=tested.name,
        tool_corpus=_label(path),
        rubric=rubric,
        tools=rows,
        composition_chains=Chains(chain_rows),
    )
    if both_rubrics:
        result.other_rubrics = {name: experiment.score_arms(tools, emitted, name) for name in RUBRICS if name != rubric}
        result.rungs = experiment.ladder(tools, emitted)
    return result


def _label(path: str | Path) -> str:
    """Enough of a path to recognise a corpus by, and too little to reveal the user's machine."""
    return printable("/".join(Path(path).resolve().parts[1:][-2:])) if path else "built-in"


def _now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
