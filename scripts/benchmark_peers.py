"""effector-bench beside its alternatives. Whatever is compared runs in turn, round after round."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmark_inputs import write_corpus, write_next_version, write_server, write_servers
from benchmark_timing import BIN, measure, papermill

Row = list[object]
BENCH = "effector-bench"
HEADER = ["Work", "Ours", "Theirs", "Times as fast"]

# Each lints the tool lists in a folder in a fresh process, and prints the seconds that this took after its imports.
_LINT = """
import json, sys, time
from pathlib import Path
import {module}
start = time.perf_counter()
{work}
print(time.perf_counter() - start)
"""
_TDQS = """
for path in sorted(Path(sys.argv[1]).glob("*.json")):
    try:
        tdqs.lint_server(server_name=path.stem, tools=tdqs.parse_tool_definitions(json.loads(path.read_bytes())).tools)
    except tdqs.TdqsInputError:
        pass  # it refuses a list in which a name is repeated
"""
_AGENT_FRIEND = """
for path in sorted(Path(sys.argv[1]).glob("*.json")):
    agent_friend.grade.grade_tools(json.loads(path.read_bytes())["tools"])
"""
_OUR_LINT = _LINT.format(module="bench_audit", work="bench_audit.audit(sys.argv[1], settings=False)")
_PEER_LINTS = {
    "tdqs": _LINT.format(module="tdqs", work=_TDQS),
    "agent-friend": _LINT.format(module="agent_friend.grade", work=_AGENT_FRIEND),
}


def side_by_side(work: str, rounds: int, ours: Callable[[], float], theirs: Callable[[], float]) -> Row:
    """Each function returns seconds. The medians are compared."""
    our_times, their_times = zip(*[(ours(), theirs()) for _ in range(rounds)], strict=True)
    mine, other = median(our_times), median(their_times)
    return [work, _duration(mine), _duration(other), f"{other / mine:.1f}×"]


def seconds_of(*commands: list[object]) -> Callable[[], float]:
    return lambda: sum(measure(*command).seconds for command in commands)


def _duration(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if round(seconds, 3) < 1 else f"{seconds:.3g} s"


def against_original(folder: Path) -> list[Row]:
    selection = ["--corpus", folder / "corpus", "--tools", folder / "tier-b/tools/corpus.json"]
    check: Row = [BENCH, "check", "--toolchain", "classic", "--rubric", "classic", *selection, "--format", "json"]
    scripts = [folder / "benchmark.js", folder / "tier-b/benchmark.js"]
    run_scripts = seconds_of(*(["node", script] for script in scripts))

    def our_timer() -> float:
        return float(json.loads(measure(*check).output)["scoringMs"]) / 1000

    def their_timers() -> float:
        run_scripts()
        tier_a, tier_b = (json.loads((script.parent / "results/latest.json").read_bytes()) for script in scripts)
        return float(tier_a["totalMs"] + tier_b["runtime_ms"]) / 1000

    return [
        side_by_side("check on the original's data, against its two scripts", 21, seconds_of(check), run_scripts),
        side_by_side("The scoring alone, by each side's own timers", 21, our_timer, their_timers),
    ]


def against_commands_in_turn() -> list[Row]:
    in_turn: list[Row] = []
    for name in ("overview", "tier_a", "tier_b", "clients"):
        in_turn += [papermill(name), ["jupyter-nbconvert", "--to", "html", f"{name}.ipynb"]]
    run = seconds_of([BENCH, "run", "--out", "small"])
    return [side_by_side("run, against the papermill and nbconvert commands in turn", 3, run, seconds_of(*in_turn))]


def against_linters(environment: Path, real_servers: Path | None, scale: int) -> list[Row]:
    python = environment / "bin/python"

    def timer(interpreter: Path, program: str, folder: Path) -> Callable[[], float]:
        return lambda: float(measure(interpreter, "-c", program, folder).output)

    folder = real_servers or write_servers(Path("linted"), 300, 10)
    ours = timer(BIN / "python", _OUR_LINT, folder)
    rows = [
        side_by_side(f"audit() on one core, against {peer}", 5, ours, timer(python, program, folder))
        for peer, program in _PEER_LINTS.items()
    ]
    one = write_server(Path("one.json"), 120)
    lint = seconds_of([environment / "bin/tdqs", "lint", "--file", one])
    rows.append(side_by_side("audit of 120 tools, against tdqs lint", 5, seconds_of([BENCH, "audit", one]), lint))
    fleet = write_servers(Path("fleet-for-peers"), 5_000 // scale, 20)
    work = f"audit of {100_000 // scale:,} tools on all cores, against tdqs in one process"
    lint = seconds_of([python, "-c", _PEER_LINTS["tdqs"], fleet])
    return [*rows, side_by_side(work, 1, seconds_of([BENCH, "audit", fleet]), lint)]


def against_release(environment: Path, scale: int) -> list[Row]:
    """The cases are the release's own, since it does not know every later key."""
    earlier = environment / "bin" / BENCH
    measure(earlier, "init", "release")
    cases = write_corpus(Path("release-cases"), 100_000 // scale, Path("release/corpus"))
    old = write_server(Path("old.json"), 20_000 // scale)
    compare: Row = ["compare", old, write_next_version(Path("new.json"), old)]
    run: Row = ["run", "--corpus", cases, "--out"]
    return [
        side_by_side(
            f"compare, two lists of {20_000 // scale:,} tools, against the earlier release",
            1,
            seconds_of([BENCH, *compare]),
            seconds_of([earlier, *compare]),
        ),
        side_by_side(
            f"run, {100_000 // scale:,} cases and three toolchains, against the earlier release",
            1,
            seconds_of([BENCH, *run, "ours"]),
            seconds_of([earlier, *run, "theirs"]),
        ),
    ]


def against_one_library() -> list[Row]:
    """The bound is the slowest library alone, once for each library that a core has to run."""
    libraries = ["typescript-sdk", "python-sdk", "openai-agents", "google-genai"]
    replay: Row = [BENCH, "audit", write_server(Path("replayed.json"), 100), "--replay", "--client"]
    together = seconds_of([*replay, ",".join(libraries)])
    together()  # installs them
    per_core = max(1, len(libraries) / (os.cpu_count() or 1))

    def bound() -> float:
        return per_core * max(measure(*replay, library).seconds for library in libraries)

    return [
        side_by_side("audit --replay, 100 tools and four libraries, against the slowest per core", 3, together, bound)
    ]


def against_scanner(folder: Path, configuration: Path) -> list[Row]:
    from bench_core.cases.benign import score_skills
    from bench_toolchains.resolve import open_toolchain
    from effector_bench.skills import load_skills

    skills = load_skills(folder)

    def timer(spec: str) -> Callable[[], float]:
        def scan() -> float:
            start = time.perf_counter()
            score_skills(skills, open_toolchain(spec, 5))
            return time.perf_counter() - start

        return scan

    work = f"The reference scanner on {len(skills):,} skills, against {configuration.stem}"
    return [side_by_side(work, 1, timer("reference"), timer(f"sarif:{configuration}"))]
