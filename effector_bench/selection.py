"""Which cases a run is about: `--category`, `--case`, `--basis` and `--covers`."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from msgspec import Struct

from bench_core.cases.model import BASES, CATEGORIES, Case
from bench_core.errors import BenchError, require_choice
from bench_core.results import CaseRow

Values = str | Iterable[str]


class Selection(Struct, frozen=True):
    """A case must meet each kind of selector that is given, by any one of its values."""

    categories: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()  # each an id, or a glob
    bases: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()  # in lower case

    @classmethod
    def of(cls, category: Values = (), case: Values = (), basis: Values = (), covers: Values = ()) -> "Selection":
        """Each argument is a value or a list of them. Commas part values too, except in ids, which may hold one."""
        ids = [case] if isinstance(case, str) else case
        rules = tuple(rule.lower() for rule in _listed(covers))
        selection = cls(_listed(category), tuple(filter(None, ids)), _listed(basis), rules)
        for name in selection.categories:
            require_choice("category", name, CATEGORIES)
        for name in selection.bases:
            require_choice("basis", name, tuple(BASES))
        return selection

    def matches(self, case: Case | CaseRow) -> bool:
        if self.categories and case.category not in self.categories:
            return False
        if self.bases and case.basis not in self.bases:
            return False
        if self.rules and not any(rule.lower() in self.rules for rule in case.covers):
            return False
        return not self.ids or any(_is_named(case.id, pattern) for pattern in self.ids)

    def chosen(self, cases: list[Case]) -> list[Case]:
        """A value that matches no case is refused: a typing mistake must not pass for a clean run."""
        if self == Selection():
            return cases
        for name in self.categories:
            if not any(case.category == name for case in cases):
                raise BenchError(f"the corpus has no cases in {name}.json")
        no_case = f"no case in {self.categories[0]}" if len(self.categories) == 1 else "no case"
        for pattern in self.ids:
            if not any(_is_named(case.id, pattern) for case in cases):
                raise BenchError(f"{no_case} has the id {pattern!r}{_nearest(pattern, [case.id for case in cases])}")
        covered = {rule.lower() for case in cases for rule in case.covers} if self.rules else set()
        for rule in self.rules:
            if rule not in covered:
                raise BenchError(f"{no_case} covers the rule {rule!r}{_nearest(rule, sorted(covered))}")
        if chosen := [case for case in cases if self.matches(case)]:
            return chosen
        raise BenchError("no case meets all of the selection: its category, case, basis and covers")


def _listed(values: Values) -> tuple[str, ...]:
    joined = values if isinstance(values, str) else ",".join(values)
    return tuple(value.strip() for value in joined.split(",") if value.strip())


def _is_named(case_id: str, pattern: str) -> bool:
    return case_id == pattern or fnmatchcase(case_id, pattern)


def _nearest(typed: str, known: Sequence[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(typed, known)
    return f"; the nearest: {', '.join(close)}" if close else ""
