"""Times every interface on small and large inputs, with peak memory, and prints Markdown tables.

    python scripts/benchmark.py [--original DIR] [--benign DIR [--scanner CONFIG.toml]] [--quick]

DIR for --original is a runnable copy of the JavaScript benchmark; running it rewrites that copy's result files.
Whatever is compared runs in turn, round after round, and the median of the rounds is reported.
"""

import argparse
import compileall
import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmark_inputs import write_corpus, write_experiment, write_server, write_servers

from bench_core.files import SHIPPED
from bench_core.text import markdown_table

BIN = Path(sys.executable).parent
ENVIRONMENT = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
# A child inherits its parent's peak memory, so a small process starts each command and reports on it.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=sys.stderr)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest single process
    output: bytes = b""


def measure(*command: object, environment: dict[str, str] = ENVIRONMENT) -> Cost:
    done = subprocess.run(
        [sys.executable, "-S", "-c", _MEASURE, *map(str, command)], capture_output=True, env=environment
    )
    seconds, peak, status = done.stderr.split()[-3:]
    if int(status) not in (0, 1) or b"Traceback" in done.stderr:
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{done.stderr.decode()}")
    return Cost(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10), done.stdout)


def typical(rounds: int, *command: object) -> Cost:
    costs = [measure(*command) for _ in range(rounds)]
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def python(statement: str) -> list[str]:
    return [sys.executable, "-c", f"import bench_audit, effector_bench as bench; {statement}"]


def papermill(name: str, **parameters: object) -> list[object]:
    pairs = (word for key, value in parameters.items() for word in ("-r", key, value))
    return ["papermill", SHIPPED / f"notebooks/{name}.ipynb", f"{name}.ipynb", *pairs]


def ratio_row(work: str, ours: list[float], theirs: list[float], unit: str) -> list[object]:
    return [work, f"{median(ours):.3g} {unit}", f"{median(theirs):.3g} {unit}", f"{median(theirs) / median(ours):.1f}×"]


def against_original(folder: Path) -> list[list[object]]:
    selection = ["--corpus", folder / "corpus", "--tools", folder / "tier-b/tools/corpus.json"]
    check = ["effector-bench", "check", "--toolchain", "classic", "--rubric", "classic", *selection, "--format", "json"]
    scripts = [folder / "benchmark.js", folder / "tier-b/benchmark.js"]
    # Node reads these certificates at every start, which is no work of the original's.
    bare = {key: value for key, value in ENVIRONMENT.items() if key != "NODE_EXTRA_CA_CERTS"}
    ours, as_set, without, our_timer, their_timers = [], [], [], [], []
    for _ in range(21):
        cost = measure(*check)
        ours.append(1000 * cost.seconds)
        our_timer.append(json.loads(cost.output)["scoringMs"])
        as_set.append(sum(1000 * measure("node", script).seconds for script in scripts))
        without.append(sum(1000 * measure("node", script, environment=bare).seconds for script in scripts))
        tier_a, tier_b = (json.loads((script.parent / "results/latest.json").read_bytes()) for script in scripts)
        their_timers.append(tier_a["totalMs"] + tier_b["runtime_ms"])
    rows = [ratio_row("check on the original's data, against its two scripts", ours, as_set, "ms")]
    if bare != ENVIRONMENT:
        rows.append(ratio_row("The same, with NODE_EXTRA_CA_CERTS unset", ours, without, "ms"))
    return [*rows, ratio_row("Its scoringMs, against the original's two timers", our_timer, their_timers, "ms")]


def against_commands_in_turn() -> list[object]:
    ours, in_turn = [], []
    for _ in range(3):
        ours.append(measure("effector-bench", "run", "--out", "small").seconds)
        commands = [
            command
            for name in ("overview", "tier_a", "tier_b")
            for command in (papermill(name), ["jupyter-nbconvert", "--to", "html", f"{name}.ipynb"])
        ]
        in_turn.append(sum(measure(*command).seconds for command in commands))
    return ratio_row("run, against the papermill and nbconvert commands in turn", ours, in_turn, "s")


def scanners(folder: Path, config: Path | None) -> list[list[object]]:
    from bench_core.cases.benign import score_skills
    from bench_toolchains.resolve import open_toolchain
    from effector_bench.skills import load_skills

    skills = load_skills(folder)
    megabytes = sum(len(text.encode()) for skill in skills.values() for text in skill.files.values()) / 1e6
    rows: list[list[object]] = []
    for spec in ["reference", *([f"sarif:{config}"] if config else [])]:
        toolchain, start = open_toolchain(spec, 5), time.perf_counter()
        found = score_skills(skills, toolchain)
        speed, alarms = megabytes / (time.perf_counter() - start), sum(skill.alarm for skill in found)
        unscanned = sum(bool(skill.error) for skill in found)
        rows.append(
            [toolchain.name, f"{speed:.2f}", f"{alarms} of {len(found)} ({alarms / len(found):.1%})", unscanned]
        )
    return rows


def interfaces(scale: int) -> list[list[object]]:
    """`scale` divides the large sizes."""
    cases, tools, servers = 100_000 // scale, 20_000 // scale, 5_000 // scale
    large, tenth = write_corpus(Path("cases"), cases), write_corpus(Path("fewer"), cases // 10)
    experiment = write_experiment(Path("experiment.json"), tools // 4)
    one, many, fewer = (write_server(Path(f"{size}.json"), size) for size in (120, tools, tools // 10))
    fleet = write_servers(Path("servers"), servers, 20)
    bench = "effector-bench"
    small: dict[str, list[object]] = {
        "check": [bench, "check"],
        "check, through cmd: (package.module:object)": [bench, "check", "--toolchain", "bench_toolchains:reference"],
        "run": [bench, "run", "--out", "small"],
        "compare, two result folders": [bench, "compare", "small", "small"],
        "audit, 120 tools": [bench, "audit", one],
        "audit, 120 tools, as HTML": [bench, "audit", one, "--format", "html", "--out", "audit"],
        "compare, two lists of 120 tools": [bench, "compare", one, one],
        "Python: frames()": [*python("bench.frames()")],
        "Python: frames(saved results)": [*python("bench.frames('small')")],
        "Python: audit(), 120 tools": [*python(f"bench_audit.audit('{one}')")],
        "papermill: tier_a": papermill("tier_a"),
        "papermill: tier_b": papermill("tier_b"),
        "papermill: audit, 120 tools": papermill("audit", source=one),
    }
    once: dict[str, list[object]] = {
        "init": [bench, "init", "copy"],
        f"check, {cases // 10:,} cases": [bench, "check", "--corpus", tenth, "--format", "json"],
        f"check, {cases:,} cases": [bench, "check", "--corpus", large, "--format", "json"],
        f"run, {cases:,} cases and three toolchains": [bench, "run", "--corpus", large, "--out", "large"],
        f"compare, two runs of {cases:,} cases": [bench, "compare", "large", "large"],
        f"Python: frames(saved results), {cases:,} cases": [*python("bench.frames('large')")],
        f"papermill: tier_a, {cases:,} cases, one toolchain": papermill("tier_a", corpus=large, against=""),
        f"run, Tier B, {tools // 4:,} tools": [bench, "run", "--tier", "b", "--tools", experiment, "--out", "tier-b"],
        f"audit, {tools // 10:,} tools in one list": [bench, "audit", fewer, "--format", "json"],
        f"audit, {tools:,} tools in one list": [bench, "audit", many, "--format", "json"],
        f"compare, two lists of {tools:,} tools": [bench, "compare", many, many],
        f"audit, {20 * servers:,} tools over {servers:,} servers": [bench, "audit", fleet, "--format", "json"],
        "The same, as HTML": [bench, "audit", fleet, "--format", "html", "--out", "fleet"],
    }
    rows: list[list[object]] = []
    for work, command in (small | once).items():
        cost = typical(3 if work in small else 1, *command)
        rows.append([work, f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}"])
        print(*rows[-1], file=sys.stderr)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for option in ("--original", "--benign", "--scanner"):
        parser.add_argument(option, type=lambda path: Path(path).resolve())
    parser.add_argument("--quick", action="store_true", help="make the large inputs 20 times smaller")
    args = parser.parse_args()
    for package in (*SHIPPED.glob("bench_*"), SHIPPED / "effector_bench"):
        compileall.compile_dir(package, quiet=1)
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        ratios = [*(against_original(args.original) if args.original else []), against_commands_in_turn()]
        print(markdown_table(["Work", "Ours", "Theirs", "Times as fast"], ratios), end="\n\n", flush=True)
        print(markdown_table(["Work", "Seconds", "Peak MB"], interfaces(20 if args.quick else 1)), end="\n\n")
        largest = max(Path().glob("*/*.html"), key=lambda page: page.stat().st_size)
        print(f"The largest page is {largest}, at {largest.stat().st_size / 1e6:.2f} MB.\n")
        if args.benign:
            print(
                markdown_table(
                    ["Scanner", "MB/s", "High alarms", "Not fully scanned"], scanners(args.benign, args.scanner)
                )
            )


if __name__ == "__main__":
    main()
