"""Measure what the audit foresees against what the real libraries do, on a folder of tool lists."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import bench_audit
from bench_audit.clients.comparison import FINE
from bench_audit.clients.libraries import LIBRARIES
from bench_audit.clients.replay import run_clients
from bench_audit.sources import Listing, one_listing
from effector_bench.output.document import Table
from effector_bench.output.markdown import as_markdown


def tally(listings: Sequence[Listing], libraries: Sequence[str]) -> dict[str, Counter[str]]:
    """By library: the tools that it breaks, those whose findings name it, and those in both groups."""
    audit = bench_audit.audit(*listings, settings=False)
    tools = [tool for server in audit.servers for tool in server.tools]
    counts = {}
    for run in run_clients(listings, [LIBRARIES[name] for name in libraries]):
        outcomes = [outcome for of_listing in run.outcomes for outcome in of_listing]
        count = counts[run.client] = Counter[str]()
        for tool, outcome in zip(tools, outcomes, strict=True):
            is_foreseen = any(run.client in finding.clients for finding in tool.findings)
            count["broken"] += outcome.verdict != FINE
            count["foreseen"] += is_foreseen
            count["both"] += is_foreseen and outcome.verdict != FINE
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="tool lists")
    parser.add_argument("--client", action="append", choices=LIBRARIES, help="repeatable (default: all)")
    args = parser.parse_args()
    rows = []
    for library, count in tally(list(map(one_listing, args.files)), args.client or list(LIBRARIES)).items():
        shares = [f"{count['both'] / count[key]:.1%}" if count[key] else None for key in ("foreseen", "broken")]
        rows.append([library, count["broken"], count["foreseen"], *shares])
    print(as_markdown([Table(["Library", "Tools broken", "Foreseen", "Precision", "Recall"], rows)]))


if __name__ == "__main__":
    main()
