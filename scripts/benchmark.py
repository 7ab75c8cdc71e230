"""Times effector-bench beside its alternatives, and every interface on small and large inputs. Prints Markdown tables.

An option that is left out leaves out its rows.
"""

import argparse
import compileall
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import benchmark_inputs as inputs
import benchmark_peers as peers
from benchmark_peers import BENCH, Row
from benchmark_timing import BIN, Cost, papermill, python, typical

from bench_core.files import SHIPPED
from effector_bench.output.document import Table
from effector_bench.output.markdown import as_markdown

FOLDERS = {
    "--original": "a copy of the JavaScript benchmark that Node.js can run; its result files are rewritten",
    "--peers": "a Python environment that has tdqs and agent-friend",
    "--servers": "real tool lists, on which to time those two",
    "--release": "a Python environment that has an earlier release",
    "--benign": "skills, on which to time the scanners",
    "--scanner": "the configuration of a SARIF scanner",
}


def small_work(with_libraries: bool) -> dict[str, Row]:
    one = inputs.write_server(Path("120.json"), 120)
    changed, requests = inputs.write_next_version(Path("next.json"), one), inputs.write_requests(Path("ask.json"), one)
    server = BIN / "mcp-server-time"
    configuration = inputs.write_configuration(Path("mcp.json"), server, 4)
    audit: Row = [BENCH, "audit", one]
    work: dict[str, Row] = {
        "check": [BENCH, "check"],
        "check --case, one case": [BENCH, "check", "--case", "pipeline-merge-middle-fits"],
        "check, with the toolchain in another process": [BENCH, "check", "--toolchain", "bench_toolchains:reference"],
        "run": [BENCH, "run", "--out", "small"],
        "check --baseline": [BENCH, "check", "--baseline", "small"],
        "check --against saved results": [BENCH, "check", "--against", "small"],
        "compare, two runs": [BENCH, "compare", "small", "small"],
        "compare, a history of five runs": [BENCH, "compare", *["small"] * 5],
        "audit, 120 tools": audit,
        "audit --format sarif": [*audit, "--format", "sarif"],
        "audit --format html": [*audit, "--format", "html", "--out", "audit"],
        "audit --baseline": [*audit, "--baseline", "audit/audit.json"],
        "audit --requests": [*audit, "--requests", requests],
        "audit --server, a Python server": [BENCH, "audit", "--server", server],
        "audit --mcp-config, four such servers": [BENCH, "audit", "--mcp-config", configuration],
        "compare, two lists of 120 tools": [BENCH, "compare", one, changed],
        "Python: frames()": [*python("bench.frames()")],
        "Python: frames(saved results)": [*python("bench.frames('small')")],
        "Python: audit(), 120 tools": [*python(f"bench.audit('{one}')")],
        "papermill: tier_a": papermill("tier_a"),
        "papermill: tier_b": papermill("tier_b"),
        "papermill: audit, 120 tools": papermill("audit", source=one),
    }
    if with_libraries:
        work["audit --replay, the default libraries"] = [*audit, "--replay"]
        work["clients, one library"] = [BENCH, "clients", "--client", "python-sdk", "--out", "table"]
    return work


def large_work(divisor: int) -> dict[str, Row]:
    """The names give the sizes for a divisor of 1."""
    folder = Path(f"one-in-{divisor}")
    folder.mkdir()
    cases = inputs.write_corpus(folder / "cases", 100_000 // divisor)
    experiment = inputs.write_experiment(folder / "experiment.json", 5_000 // divisor)
    many = inputs.write_server(folder / "many.json", 20_000 // divisor)
    changed = inputs.write_next_version(folder / "next.json", many)
    requests = inputs.write_requests(folder / "requests.json", many)
    fleet = inputs.write_servers(folder / "servers", 5_000 // divisor, 20)
    run = folder / "run"
    return {
        "check, 100,000 cases": [BENCH, "check", "--corpus", cases, "--format", "json"],
        "run, 100,000 cases and three toolchains": [BENCH, "run", "--corpus", cases, "--out", run],
        "compare, two runs of 100,000 cases": [BENCH, "compare", run, run],
        "Python: frames(saved results), 100,000 cases": [*python(f"bench.frames('{run}')")],
        "papermill: tier_a, 100,000 cases": papermill("tier_a", corpus=cases, against=""),
        "run, Tier B, 5,000 tools": [BENCH, "run", "--tier", "b", "--tools", experiment, "--out", folder / "tier-b"],
        "audit, 20,000 tools in one list": [BENCH, "audit", many],
        "The same, with 2,000 requests": [BENCH, "audit", many, "--requests", requests],
        "compare, two lists of 20,000 tools": [BENCH, "compare", many, changed],
        "audit, 100,000 tools over 5,000 servers": [BENCH, "audit", fleet],
        "The same, as JSON": [BENCH, "audit", fleet, "--format", "json"],
        "The same, as HTML": [BENCH, "audit", fleet, "--format", "html", "--out", folder / "fleet"],
    }


def costs(work: dict[str, Row], rounds: int) -> Iterator[tuple[str, Cost]]:
    for name, command in work.items():
        cost = typical(rounds, *command)
        print(f"{name}: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB", file=sys.stderr)
        yield name, cost


def ratio_table(args: argparse.Namespace, divisor: int) -> Table:
    rows = peers.against_original(args.original) if args.original else []
    rows += peers.against_commands_in_turn()
    if args.peers:
        rows += peers.against_linters(args.peers, args.servers, divisor)
    if args.release:
        rows += peers.against_release(args.release, divisor)
    if args.libraries:
        rows += peers.against_one_library()
    if args.benign and args.scanner:
        rows += peers.against_scanner(args.benign, args.scanner)
    return Table(peers.HEADER, rows)


def small_table(args: argparse.Namespace, divisor: int) -> Table:
    timed = costs(small_work(args.libraries), 3)
    return Table(["Work", "Seconds", "Peak MB"], [[name, f"{c.seconds:.2f}", round(c.megabytes)] for name, c in timed])


def large_table(args: argparse.Namespace, divisor: int) -> Table:
    tenth = dict(costs(large_work(10 * divisor), 1))
    rows = [
        [name, f"{cost.seconds:.1f}", round(cost.megabytes), f"{cost.seconds / tenth[name].seconds:.1f}×"]
        for name, cost in costs(large_work(divisor), 1)
    ]
    return Table(["Work", "Seconds", "Peak MB", "Time against a tenth of the input"], rows)


TABLES = {"ratios": ratio_table, "small": small_table, "large": large_table}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option, meaning in FOLDERS.items():
        parser.add_argument(option, type=lambda path: Path(path).absolute(), metavar="PATH", help=meaning)
    parser.add_argument("--libraries", action="store_true", help="time replay too, which installs client libraries")
    parser.add_argument("--table", action="append", choices=TABLES, help="only this table; repeatable")
    parser.add_argument("--quick", action="store_true", help="make the large inputs ten times smaller")
    args = parser.parse_args()
    for package in (*SHIPPED.glob("bench_*"), SHIPPED / "effector_bench"):
        compileall.compile_dir(package, quiet=1)
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in args.table or TABLES:
            print(as_markdown([TABLES[name](args, 10 if args.quick else 1)]), flush=True)


if __name__ == "__main__":
    main()
