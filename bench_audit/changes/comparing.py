"""Two tool lists, matched by name: the changes, the audit's new errors, and the scores that moved."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from bench_audit.changes.assessing import Assessment, assess
from bench_audit.changes.model import ADDITIONS, BREAKING, NEW_ERRORS, Change, Found, ToolChanges, ToolDelta, Version
from bench_audit.changes.tools import tool_changes
from bench_audit.model import Finding
from bench_audit.sources import Listing, Source, one_listing
from bench_audit.sources.listing import name_of
from bench_audit.values import identity
from bench_audit.workers import map_in_order
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.loose import table_at
from bench_core.text import printable

WHOLE_SERVER = "(server)"  # stands for a tool's name in a change that is about no one tool

Key = tuple[str, int]  # a name, and how many earlier tools have it


def compare_tools(old: Source, new: Source, *, jobs: int = 1) -> ToolChanges:
    """Each side is what `bench_audit.audit` takes for one server: a file, parsed tools or a server object.

    With several `jobs`, the work on long lists is shared among processes.
    """
    lists = _Lists(one_listing(old), one_listing(new))
    found = list(lists.changes(jobs))
    before, after = assess(lists.old, lists.new, lists.unchanged, jobs)
    found += lists.new_errors(before, after)

    old_name, new_name = _distinct_names(lists.old, lists.new)
    changes = ToolChanges(
        old=Version(old_name, len(before.tools), before.score, before.tokens),
        new=Version(new_name, len(after.tools), after.score, after.tokens),
        score_delta=None if before.score is None or after.score is None else after.score - before.score,
        token_delta=after.tokens - before.tokens,
        deltas=sorted(lists.deltas(before, after), key=lambda delta: (delta.score_delta, -delta.token_delta)),
    )
    for name, (group, kind, path, message) in dict.fromkeys(found):
        getattr(changes, group).append(Change(name, kind, path, message))
    return changes


class _Lists:
    """The two lists, and which tool of one is which of the other."""

    def __init__(self, old: Listing, new: Listing) -> None:
        for listing in (old, new):
            if listing.has_more_pages:
                raise BenchError(
                    f"{listing.path or listing.name}: ends with a nextCursor, so it is only part of a list"
                )
        self.old, self.new = old, new
        self.old_places, self.new_places = _places(old), _places(new)
        self.kept = [key for key in self.old_places if key in self.new_places]
        self.edited = [key for key in self.kept if identity(self._old_tool(key)) != identity(self._new_tool(key))]
        self.unchanged = {self.new_places[key]: self.old_places[key] for key in set(self.kept).difference(self.edited)}
        self.removed = [key for key in self.old_places if key not in self.new_places]
        self.added = [key for key in self.new_places if key not in self.old_places]

    def changes(self, jobs: int) -> Iterator[tuple[str, Found]]:
        """Each with the name of its tool."""
        added_names = {_without_name(self._new_tool(key)): key[0] for key in self.added}
        for key in self.removed:
            twin = added_names.get(_without_name(self._old_tool(key)))
            message = f"removed; perhaps renamed to {twin}" if twin else "removed"
            yield key[0], Found(BREAKING, "tool-removed", "", message)
        for edits in map_in_order(self._edits, self.edited, jobs, "tool", work_each=1):
            yield from edits
        for name, _ in self.added:
            yield name, Found(ADDITIONS, "tool-added", "", "added")

    def new_errors(self, before: Assessment, after: Assessment) -> Iterator[tuple[str, Found]]:
        yield from _new_errors(WHOLE_SERVER, before.errors, after.errors)
        for key, place in self.new_places.items():
            earlier = before.tools[self.old_places[key]].errors if key in self.old_places else []
            yield from _new_errors(key[0], earlier, after.tools[place].errors)

    def deltas(self, before: Assessment, after: Assessment) -> Iterator[ToolDelta]:
        for key in self.kept:
            old, new = before.tools[self.old_places[key]], after.tools[self.new_places[key]]
            score_delta, token_delta = (new.score or 0) - (old.score or 0), new.tokens - old.tokens
            if score_delta or token_delta:
                yield ToolDelta(key[0], old.score, new.score, score_delta, token_delta)

    def _edits(self, key: Key) -> list[tuple[str, Found]]:
        return [(key[0], found) for found in tool_changes(self._old_tool(key), self._new_tool(key))]

    def _old_tool(self, key: Key) -> Json:
        return table_at(self.old.tools[self.old_places[key]])

    def _new_tool(self, key: Key) -> Json:
        return table_at(self.new.tools[self.new_places[key]])


def _places(listing: Listing) -> dict[Key, int]:
    """Tools that share a name are matched in turn. One with no name cannot be called, so it breaks no caller."""
    places = {}
    seen: Counter[str] = Counter()
    for place, entry in enumerate(listing.tools):
        if name := name_of(entry):
            places[name, seen[name]] = place
            seen[name] += 1
    return places


def _new_errors(tool_name: str, earlier: list[Finding], now: list[Finding]) -> Iterator[tuple[str, Found]]:
    known = {finding.fingerprint for finding in earlier}
    for finding in now:
        if finding.fingerprint not in known:
            clients = f" Affects {', '.join(finding.clients)}." if finding.clients else ""
            yield tool_name, Found(NEW_ERRORS, finding.rule, finding.pointer, finding.message + clients)


def _without_name(tool: Json) -> bytes:
    return identity([tool.get("description"), tool.get("inputSchema")])


def _distinct_names(old: Listing, new: Listing) -> tuple[str, str]:
    """Two files of one name get as much of their paths as tells them apart, and no more of the user's machine."""
    if old.name != new.name:
        return old.name, new.name
    if old.path and new.path:
        old_parts, new_parts = old.path.absolute().parts, new.path.absolute().parts
        for length in range(1, min(len(old_parts), len(new_parts))):
            if old_parts[-length:] != new_parts[-length:]:
                return printable(str(PurePath(*old_parts[-length:]))), printable(str(PurePath(*new_parts[-length:])))
    return f"{old.name} (old)", f"{new.name} (new)"
