"""`effector-bench validity`: the scores and risks against what real models did."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bench_core.files import SHIPPED
from effector_bench.output.formats import DEFAULT_OUT, tell


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("outcomes", type=Path, metavar="FOLDER", help="an outcomes dataset, or a folder of them")
    parser.add_argument("--out", type=Path, default=DEFAULT_OUT, metavar="DIR", help="default: %(default)s")


def main(args: Namespace) -> int:
    from effector_bench.outcomes import load_datasets
    from effector_bench.report.publish import Page, publish

    load_datasets(args.outcomes)  # refuse bad input before a kernel starts
    page = Page("Validity", SHIPPED / "notebooks/validity.ipynb", {"outcomes": "outcomes", "out": "."})
    publish([page], args.out, {}, links={"outcomes": args.outcomes})
    tell(f"Open {args.out / page.html}")
    return 0
