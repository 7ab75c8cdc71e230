"""The options that `run` and `check` share."""

import sys
from argparse import ArgumentParser, Namespace

from bench_core.cases.model import BASES, CATEGORIES
from bench_core.results import Results
from bench_core.tools.dimensions import RUBRICS
from bench_toolchains.resolve import FORMS
from effector_bench.commands.values import not_empty
from effector_bench.output.formats import tell
from effector_bench.output.results import case_lines
from effector_bench.scoring import DEFAULT_AGAINST, DEFAULT_RUBRIC, DEFAULT_TIMEOUT, DEFAULT_TOOLCHAIN, score

_CASE_SELECTORS = ("category", "case", "basis", "covers")
_PASSED_ON = ("corpus", "tools", "tier", *_CASE_SELECTORS, "rubric", "benign", "label", "timeout", "jobs", "scheduler")
_UNUSED_UNDER = {"a": ("tools",), "b": ("against", "corpus", *_CASE_SELECTORS, "benign")}


def add_selectors(parser: ArgumentParser) -> None:
    add = parser.add_argument

    def repeatable(option: str, metavar: str, about: str) -> None:
        add(option, action="append", default=[], metavar=metavar, help=f"{about}; repeatable")

    add("--toolchain", default=DEFAULT_TOOLCHAIN, metavar="T", help=f"{FORMS} (default: %(default)s)")
    add("--label", default="", metavar="TEXT", help="a name for this run, shown in reports and comparisons")
    repeatable("--against", "T", "a toolchain, or saved results, to show beside it")
    add("--corpus", type=not_empty, metavar="DIR", help="Tier A cases (default: built in)")
    add("--tools", type=not_empty, metavar="FILE", help="Tier B tools (default: built in)")
    add("--tier", default="", metavar="a|b", help="only this tier")
    repeatable("--category", "C", f"only cases of this category: {', '.join(CATEGORIES)}")
    repeatable("--case", "ID", "only cases with this id or glob; a single case is printed in full")
    repeatable("--basis", "B", f"only cases with this basis: {', '.join(BASES)}")
    repeatable("--covers", "RULE", "only cases that test this rule")
    add("--rubric", default=DEFAULT_RUBRIC, metavar="|".join(RUBRICS), help="Tier B's rubric (default: %(default)s)")
    add("--benign", type=not_empty, metavar="DIR", help="harmless skills, on which to count false alarms")
    add("--timeout", type=float, default=DEFAULT_TIMEOUT, metavar="S", help="seconds per case (default: %(default)g)")
    add("--jobs", type=int, default=1, metavar="N", help="ask N copies of a slow toolchain at once")
    add("--scheduler", default="", metavar="ADDRESS", help="ask them on this Dask cluster")
    add("--verbose", action="store_true", help="print a line per case")


def score_selected(args: Namespace, *, for_report: bool) -> Results:
    results = score(
        args.toolchain,
        against=args.against or (DEFAULT_AGAINST if for_report else ()),
        both_rubrics=for_report,
        full_evidence=for_report or bool(args.case),
        **{name: getattr(args, name) for name in _PASSED_ON if getattr(args, name) is not None},
    )
    if results.tier_b is None and args.tier != "a":
        tell("Tier B is left out: the toolchain has no compiler.")
    if results.tier_a and all(row.outcome == "unsupported" for row in results.tier_a.cases):
        tell("No case was judged: the toolchain supports none of them.")
    if unused := [f"--{name}" for name in _UNUSED_UNDER.get(args.tier, ()) if getattr(args, name)]:
        tell(f"With --tier {args.tier}, these have no effect: {', '.join(unused)}.")
    if args.verbose:
        is_text = getattr(args, "format", "text") == "text"
        print(*case_lines(results), "", sep="\n", file=sys.stdout if is_text else sys.stderr)
    return results
