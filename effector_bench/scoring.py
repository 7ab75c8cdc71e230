"""From a user's selection to scored rows, for the commands, the notebooks and Python alike."""

import os
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from bench_core.cases.judge import Evidence
from bench_core.cases.load import load_cases
from bench_core.cases.model import Case
from bench_core.cases.score import evidence_to_keep, score_cases
from bench_core.contract import Toolchain
from bench_core.errors import BenchError, require_choice
from bench_core.files import SHIPPED
from bench_core.results import CaseRun, Chains, Results, TierA, TierB
from bench_core.text import printable
from bench_core.tools import experiment
from bench_core.tools.corpus import load_tools
from bench_core.tools.dimensions import REVISION, RUBRICS
from bench_toolchains.adapters.in_process import BuiltIn, InProcess
from bench_toolchains.checkout import commit_of
from bench_toolchains.resolve import BUILT_IN, open_toolchain
from effector_bench.results.saved import load
from effector_bench.selection import Selection, Values

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from bench_core.tools.facts import Facts
    from bench_core.tools.losses import Doubt

DEFAULT_TOOLCHAIN = "reference"
DEFAULT_RUBRIC = "blind"
DEFAULT_AGAINST = ("classic", "constant")
DEFAULT_TIMEOUT = 5.0
LARGE_CORPUS = 20_000  # cases


def score(
    toolchain: object = DEFAULT_TOOLCHAIN,
    *,
    against: Sequence[object] = DEFAULT_AGAINST,
    corpus: str | Path = "",
    tools: str | Path = "",
    tier: str = "",
    category: Values = (),
    case: Values = (),
    basis: Values = (),
    covers: Values = (),
    rubric: str = DEFAULT_RUBRIC,
    benign: str | Path = "",
    label: str = "",
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int = 1,
    scheduler: str = "",
    executor: "Executor | None" = None,
    both_rubrics: bool = True,
    full_evidence: bool = True,
) -> Results:
    """Score a toolchain. The arguments are the options of `run`; an empty one takes its default.

    A toolchain may also be a Python object with some of the five operations, and `executor` any
    `concurrent.futures.Executor`, among whose `jobs` workers the requests are shared. `against` may also hold
    results, saved or not. Without `full_evidence`, only failing cases keep their input and answers. Without
    `both_rubrics`, Tier B has its scores under `rubric` alone, and none of the further analyses that reports show.
    """
    require_choice("rubric", rubric, RUBRICS)
    if tier:
        require_choice("tier", tier, ("a", "b"))
    selection = Selection.of(category, case, basis, covers)
    if jobs < 1 or not timeout > 0:
        raise BenchError("jobs must be at least 1, and timeout above 0")
    with ExitStack() as stack:
        if executor is None and (jobs > 1 or scheduler):
            from bench_toolchains.adapters.fan_out import open_executor

            executor, jobs = stack.enter_context(open_executor(jobs, scheduler))
        tested = _open(toolchain, timeout, executor, jobs)
        results = Results()
        if tier != "b":
            specs = [against] if isinstance(against, str | Path | Results) else against
            others = [_saved(spec) or _open(spec, timeout, executor, jobs) for spec in specs if spec != toolchain]
            results.tier_a = _tier_a(tested, others, _cases(corpus, selection), benign, full_evidence)
            results.tier_a.corpus = _short_path(corpus)
        if tier != "a":
            results.tier_b = _tier_b(tested, tools, rubric, both_rubrics)
            if results.tier_b is None and tier:
                raise BenchError(f"Tier B needs a compiler, and the toolchain {tested.name} has none")
    commit = next(iter(getattr(tested, "commits", {}).values()), "") or _commit_of_own_code(toolchain)
    for scored in (results.tier_a, results.tier_b):
        if scored:
            scored.label, scored.commit = printable(label), commit
    return results


def _open(spec: object, timeout: float, executor: "Executor | None", jobs: int) -> Toolchain:
    toolchain = open_toolchain(spec, timeout)
    takes_all_at_once = hasattr(toolchain, "scan_packages")
    if takes_all_at_once or (executor is None and isinstance(toolchain, InProcess)):
        return toolchain
    from bench_toolchains.adapters.fan_out import FannedOut

    return FannedOut(toolchain, executor, jobs)


def _saved(spec: object) -> TierA | None:
    """The results that `spec` is or names; None for a toolchain. A built-in's name wins over a folder's."""
    if isinstance(spec, Results):
        if spec.tier_a is None:
            raise BenchError("the results to show beside the toolchain have no Tier A")
        return spec.tier_a
    if isinstance(spec, str) and spec not in BUILT_IN:
        looks_like_path = ":" not in spec and ("/" in spec or spec.lower().endswith(".json"))
        if looks_like_path or os.path.exists(spec):  # noqa: PTH110 (a long command line makes Path.exists raise)
            return load(spec, "a").tier_a
    return load(spec, "a").tier_a if isinstance(spec, Path) else None


def _cases(corpus: str | Path, selection: Selection) -> list[Case]:
    only_category = selection.categories[0] if len(selection.categories) == 1 else ""
    return selection.chosen(load_cases(Path(corpus or SHIPPED / "corpus").expanduser(), only_category))


def _tier_a(
    tested: Toolchain, others: list[Toolchain | TierA], cases: list[Case], benign: str | Path, full_evidence: bool
) -> TierA:
    full_evidence = full_evidence or len(cases) == 1  # a single case is printed in full
    skills = {}
    if benign:
        from bench_core.cases.benign import score_skills
        from effector_bench.skills import load_skills

        skills = load_skills(Path(benign).expanduser())
    evidence = {
        toolchain: evidence_to_keep(len(cases), is_tested=toolchain is tested, in_full=full_evidence)
        for toolchain in (tested, *others)
        if not isinstance(toolchain, TierA)
    }
    scored = _score_cases(cases, evidence)
    runs: dict[str, CaseRun] = {}
    for toolchain in (tested, *others):
        if isinstance(toolchain, TierA):
            from effector_bench.results.against import saved_run

            run = saved_run(toolchain, cases, list(skills))
        else:
            run = scored[toolchain]
            run.benign = score_skills(skills, toolchain) if skills else []
        if run.toolchain in runs:  # two versions of one toolchain
            run.toolchain += f" ({len(runs) + 1})"
        runs[run.toolchain] = run
    first, *rest = runs.values()
    return TierA(**msgspec.structs.asdict(first), timestamp=_now(), against=rest)


def _score_cases(cases: list[Case], toolchains: dict[Toolchain, Evidence]) -> dict[Toolchain, CaseRun]:
    runs = {}
    built_in: dict[Toolchain, Evidence] = {key: kept for key, kept in toolchains.items() if isinstance(key, BuiltIn)}
    if built_in and len(cases) >= LARGE_CORPUS:
        from effector_bench.large_corpus import score_on_all_cores

        runs = score_on_all_cores(cases, built_in)
    for toolchain, evidence in toolchains.items():
        if toolchain not in runs:
            runs[toolchain] = score_cases(cases, toolchain, evidence)
    return runs


def _review(tools: "list[Facts]") -> "list[list[Doubt]]":
    """The rules on meaning are slow to import, and only the blind rubric calls for them."""
    from bench_audit.scoring import review

    return review(tools)


def _tier_b(tested: Toolchain, path: str | Path, rubric: str, both_rubrics: bool) -> TierB | None:
    corpus = Path(path or SHIPPED / "tier_b/tools/corpus.json").expanduser()
    tools, chains = load_tools(corpus)
    start = time.perf_counter()
    answers = experiment.ask(tested, tools, chains)
    if answers is None:
        return None
    emitted, chain_rows = answers
    rows = experiment.score_arms(tools, emitted, rubric, _review)
    result = TierB(
        runtime_ms=round(1000 * (time.perf_counter() - start), 2),
        timestamp=_now(),
        toolchain=tested.name,
        tool_corpus=_short_path(path),
        rubric=rubric,
        rubric_revision=REVISION,
        tools=rows,
        composition_chains=Chains(chain_rows),
    )
    if both_rubrics:
        from bench_audit.clients.delivery import delivery_rows
        from effector_bench.tier_b_search import search_arms

        others = [name for name in RUBRICS if name != rubric]
        result.other_rubrics = {name: experiment.score_arms(tools, emitted, name, _review) for name in others}
        result.rungs = experiment.ladder(tools, emitted)
        arms = {
            "baseline": {tool.id: tool.baseline for tool in tools},
            "annotated": {tool.id: tool.annotated for tool in tools if tool.annotated is not None},
            "effector": {tool.id: out.tool for tool, out in zip(tools, emitted, strict=True)},
        }
        result.requests = search_arms(corpus, arms)
        result.delivery = delivery_rows({arm: list(by_id.values()) for arm, by_id in arms.items()})
    return result


def _commit_of_own_code(spec: object) -> str:
    """The commit of the checkout that holds a `cmd:` toolchain's script, or else of the one that we run in."""
    if isinstance(spec, str) and (spec in BUILT_IN or spec.startswith(("node:", "sarif:"))):
        return ""
    if isinstance(spec, str) and spec.startswith("cmd:"):
        from bench_toolchains.processes import split_command

        program, *arguments = split_command(spec.removeprefix("cmd:"))
        script = next(filter(os.path.isfile, (*arguments[:1], program)), None)
        if script and (commit := commit_of(Path(script).absolute().parent)):
            return commit
    return commit_of(Path.cwd())


def _short_path(path: str | Path) -> str:
    """Enough of a path to recognise a corpus by, and too little to reveal the user's machine."""
    return printable("/".join(Path(path).resolve().parts[1:][-2:])) if path else "built-in"


def _now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
