"""The few aggregates that the commands print without pandas. The notebooks compute them too, and a test compares."""

from collections import defaultdict

from bench_core.cases.model import BASES
from bench_core.results import CaseRow, Row
from bench_core.stats import one_decimal


class Tally(Row):
    passed: int
    total: int
    score: float  # per cent


def tally(rows: list[CaseRow]) -> Tally:
    passed = sum(row.outcome == "pass" for row in rows)
    return Tally(passed, len(rows), one_decimal(100 * passed / len(rows)))


def verdict_score(rows: list[CaseRow]) -> float | None:
    """The per cent of cases whose yes or no is right, whatever the details. None if the rows did not record it."""
    if any(row.verdict_right is None for row in rows):
        return None
    return one_decimal(100 * sum(bool(row.verdict_right) for row in rows) / len(rows))


def by_category(rows: list[CaseRow]) -> dict[str, list[CaseRow]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.category].append(row)
    return dict(groups)


def by_basis(rows: list[CaseRow]) -> dict[str, list[CaseRow]]:
    """Cases with no basis are left out."""
    groups = {basis: [row for row in rows if row.basis == basis] for basis in BASES}
    return {basis: group for basis, group in groups.items() if group}


def by_rule(rows: list[CaseRow]) -> dict[str, list[CaseRow]]:
    """A case stands under each rule that it covers."""
    groups = defaultdict(list)
    for row in rows:
        for rule in row.covers:
            groups[rule].append(row)
    return dict(groups)
