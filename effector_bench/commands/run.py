"""`effector-bench run`: execute the notebooks and publish their reports."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from bench_core.files import SHIPPED
from effector_bench.commands.output import DEFAULT_OUT
from effector_bench.commands.selectors import add_selectors, score_selected
from effector_bench.output.ci_formats import badge
from effector_bench.output.summary import render, result_sections
from effector_bench.results.saved import result_json
from effector_bench.results.writing import require_replaceable

_TIER_FILES = [f"tier_{tier}.{suffix}" for tier in "ab" for suffix in ("html", "ipynb", "json")]


def add_arguments(parser: ArgumentParser) -> None:
    add_selectors(parser)
    parser.add_argument("--out", type=Path, default=DEFAULT_OUT, metavar="DIR", help="default: %(default)s")
    parser.add_argument(
        "--notebooks", type=Path, default=SHIPPED / "notebooks", metavar="DIR", help="run your own copies, from `init`"
    )


def main(args: Namespace) -> int:
    require_replaceable(args.out / "index.html")  # before a long run, not after it
    results = score_selected(args, for_report=True)
    from effector_bench.report.publish import Page, publish

    # The toolchain is asked once, here. Each tier's notebook reads its rows and writes them back with its analysis.
    pages = [Page("Overview", args.notebooks / "overview.ipynb", {"results": "."}, html="index.html")]
    files = {"badge.json": badge(results)}
    for title, name, rows in (("Tier A", "tier_a", results.tier_a), ("Tier B", "tier_b", results.tier_b)):
        if rows:
            files[f"{name}.json"] = result_json(msgspec.to_builtins(rows))
            pages.append(Page(title, args.notebooks / f"{name}.ipynb", {"results": f"{name}.json", "out": "."}))
    pages.append(Page("Methodology", SHIPPED / "METHODOLOGY.md", html="methodology.html"))
    publish(pages, args.out, files, outdates=_TIER_FILES)
    print(render(result_sections(results), markdown=False))
    print(f"\nOpen {args.out / 'index.html'}", file=sys.stderr)
    return 0
