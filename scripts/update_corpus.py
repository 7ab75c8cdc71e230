"""After editing cases: record which built-in toolchains fail them, indent the files, and renew the schema.

It never touches a label. A new failure of `reference` is a bug in it or in the label, so the script stops there and
writes nothing, unless `--accept` names the case.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import msgspec

from bench_core.cases.load import load_cases
from bench_core.cases.model import CASE_KINDS, CATEGORIES
from bench_core.cases.score import score_cases
from bench_core.errors import BenchError
from bench_core.files import SHIPPED, read_json
from bench_core.results import CaseRow
from bench_core.text import printable, shorten
from bench_toolchains.adapters.in_process import BuiltIn

GAP = "KNOWN GAP: "


def schema() -> str:
    lists, definitions = msgspec.json.schema_components([list[kind] for kind in CASE_KINDS.values()])  # type: ignore[valid-type]
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A corpus file of effector-bench"}
    return json.dumps(dialect | {"anyOf": lists, "$defs": definitions}, indent=1) + "\n"


def with_gap(case: dict[str, Any], rows: dict[str, CaseRow]) -> dict[str, Any]:
    """The note on a gap of `reference` may have been written out, so it stays while the same toolchains fail."""
    failing = {name: row for name, row in rows.items() if row.outcome != "pass"}
    if list(failing) == case.get("gapIn", []) and (not failing or "reference" in failing):
        return case
    case = {key: value for key, value in case.items() if key not in ("note", "gapIn")}
    reasons = "; ".join(f"{name}: {printable(shorten(row.why.split('; ')[0], 100))}" for name, row in failing.items())
    return case | ({"note": GAP + reasons, "gapIn": list(failing)} if failing else {})


def update(corpus: Path, categories: list[str], accepted: list[str]) -> None:
    cases = [case for case in load_cases(corpus) if case.category in categories]
    runs = {name: {row.id: row for row in score_cases(cases, BuiltIn(name)).cases} for name in ("classic", "reference")}
    new = [row for row in runs["reference"].values() if row.outcome != "pass" and not row.known_gap]
    if unaccepted := [f"  {row.id}: {printable(row.why)}" for row in new if row.id not in accepted]:
        advice = "Fix reference or the label, or record a known gap with --accept ID. Nothing was written."
        raise BenchError("\n".join(["reference newly fails:", *unaccepted, advice]))
    for category in {case.category for case in cases}:
        path = corpus / f"{category}.json"
        entries = read_json(path, list[dict[str, Any]])
        noted = [with_gap(case, {name: run[case["id"]] for name, run in runs.items()}) for case in entries]
        path.write_text(json.dumps(noted, indent=2) + "\n", encoding="utf-8")
    (corpus / "corpus.schema.json").write_text(schema(), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=SHIPPED / "corpus")
    parser.add_argument("--category", choices=CATEGORIES, action="append", help="update only this file")
    parser.add_argument("--accept", metavar="ID", nargs="+", action="extend", default=[])
    args = parser.parse_args()
    try:
        update(args.corpus, args.category or list(CATEGORIES), args.accept)
    except BenchError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
