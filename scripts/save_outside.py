"""Save an outside toolchain's Tier A answers in reports/outside/NAME, from where the published site shows them."""

import argparse
import sys

import msgspec

import effector_bench as bench
from bench_core.files import SHIPPED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("--toolchain", required=True)
    parser.add_argument("--label", required=True)
    parser.add_argument("--version", default="", help="of a toolchain that does not state its own")
    args = parser.parse_args()
    try:
        run = bench.score(args.toolchain, against=[], tier="a", label=args.label).tier_a
    except bench.BenchError as error:
        sys.exit(str(error))
    assert run is not None
    run.effector_version = run.effector_version or args.version
    for row in run.cases:  # the questions stand in the corpus
        row.description, row.note, row.input, row.expected = "", "", None, None
    bench.save_json(SHIPPED / "reports/outside" / args.name / "tier_a.json", msgspec.to_builtins(run))


if __name__ == "__main__":
    main()
