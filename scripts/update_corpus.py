"""After editing cases: record which built-in toolchains fail them, lay them out indented, and renew the schema.

It never touches a label. A note that is there stays, for as long as the same toolchains fail.
"""

import json
from typing import Any

import msgspec

from bench_core.cases.load import load_cases
from bench_core.cases.model import CASE_KINDS
from bench_core.cases.score import score_cases
from bench_core.files import SHIPPED
from bench_core.results import CaseRow
from bench_core.text import printable, shorten
from bench_toolchains.adapters.in_process import BuiltIn

CORPUS = SHIPPED / "corpus"


def schema() -> str:
    lists, definitions = msgspec.json.schema_components([list[kind] for kind in CASE_KINDS.values()])  # type: ignore[valid-type]
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A corpus file of effector-bench"}
    return json.dumps(dialect | {"anyOf": lists, "$defs": definitions}, indent=1) + "\n"


def with_gap(case: dict[str, Any], rows: dict[str, CaseRow]) -> dict[str, Any]:
    failing = {name: row for name, row in rows.items() if row.outcome != "pass"}
    if list(failing) == case.get("gapIn", []):
        return case
    case = {key: value for key, value in case.items() if key not in ("note", "gapIn")}
    reasons = "; ".join(f"{name}: {printable(shorten(row.why.split('; ')[0], 100))}" for name, row in failing.items())
    return case | ({"note": f"KNOWN GAP: {reasons}", "gapIn": list(failing)} if failing else {})


def main() -> None:
    cases = load_cases(CORPUS)
    runs = {name: {row.id: row for row in score_cases(cases, BuiltIn(name)).cases} for name in ("classic", "reference")}
    for category in CASE_KINDS:
        path = CORPUS / f"{category}.json"
        entries = json.loads(path.read_text(encoding="utf-8"))
        noted = [with_gap(case, {name: run[case["id"]] for name, run in runs.items()}) for case in entries]
        path.write_text(json.dumps(noted, indent=2) + "\n", encoding="utf-8")
    (CORPUS / "corpus.schema.json").write_text(schema(), encoding="utf-8")


if __name__ == "__main__":
    main()
