"""The options that `run` and `check` share."""

import sys
from argparse import ArgumentParser, Namespace

from bench_core.cases.model import CATEGORIES
from bench_core.results import Results
from bench_core.tools.dimensions import RUBRICS
from bench_toolchains.resolve import FORMS
from effector_bench.output.summary import case_lines
from effector_bench.scoring import DEFAULT_AGAINST, DEFAULT_RUBRIC, DEFAULT_TIMEOUT, DEFAULT_TOOLCHAIN, score

_UNUSED_UNDER = {"a": ("tools",), "b": ("against", "corpus", "category", "benign")}


def add_selectors(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--toolchain", default=DEFAULT_TOOLCHAIN, metavar="T", help=f"{FORMS} (default: %(default)s)")
    add("--against", action="append", metavar="T", help="a toolchain to show beside it; repeatable")
    add("--corpus", default="", metavar="DIR", help="Tier A cases (default: built in)")
    add("--tools", default="", metavar="FILE", help="Tier B tools (default: built in)")
    add("--tier", default="", metavar="a|b", help="only this tier")
    add("--category", default="", metavar="C", help=f"only these cases: {', '.join(CATEGORIES)}")
    add("--rubric", default=DEFAULT_RUBRIC, metavar="|".join(RUBRICS), help="Tier B's rubric (default: %(default)s)")
    add("--benign", default="", metavar="DIR", help="harmless skills, on which to count false alarms")
    add("--timeout", type=float, default=DEFAULT_TIMEOUT, metavar="S", help="seconds per case (default: %(default)g)")
    add("--jobs", type=int, default=1, metavar="N", help="ask N copies of a slow toolchain at once")
    add("--scheduler", default="", metavar="ADDRESS", help="ask them on this Dask cluster")
    add("--verbose", action="store_true", help="print a line per case")


def score_selected(args: Namespace, *, for_report: bool) -> Results:
    same_name = ("corpus", "tools", "tier", "category", "rubric", "benign", "timeout", "jobs", "scheduler")
    against = args.against or (DEFAULT_AGAINST if for_report else ())
    options = {name: getattr(args, name) for name in same_name}
    results = score(args.toolchain, against=against, both_rubrics=for_report, **options)
    if results.tier_b is None and args.tier != "a":
        print("Tier B is left out: the toolchain has no compiler.", file=sys.stderr)
    if results.tier_a and all(row.outcome == "unsupported" for row in results.tier_a.cases):
        print("No case was judged: the toolchain supports none of them.", file=sys.stderr)
    if unused := [f"--{name}" for name in _UNUSED_UNDER.get(args.tier, ()) if getattr(args, name)]:
        print(f"With --tier {args.tier}, these have no effect: {', '.join(unused)}.", file=sys.stderr)
    if args.verbose:
        is_text = getattr(args, "format", "text") == "text"
        print(*case_lines(results), "", sep="\n", file=sys.stdout if is_text else sys.stderr)
    return results
