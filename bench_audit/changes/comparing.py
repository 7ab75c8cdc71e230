"""Two tool lists, matched by name: the changes, the audit's new errors, and the scores that moved."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from bench_audit.changes.model import ADDITIONS, BREAKING, NEW_ERRORS, Change, Found, ToolChanges, ToolDelta, Version
from bench_audit.changes.tools import tool_changes
from bench_audit.engine import Walk
from bench_audit.findings import Reporter
from bench_audit.model import ERROR, Finding
from bench_audit.rules import RULES
from bench_audit.scoring import SCORED_RULES, Faults, faults_of, overall_score, score_server
from bench_audit.sources import Listing, Source, one_listing
from bench_audit.subjects import Server, Tool
from bench_audit.tokens import tool_tokens
from bench_core.errors import BenchError
from bench_core.schema.values import identity
from bench_core.text import printable

WHOLE_SERVER = "(server)"  # stands for a tool's name in a change that is about no one tool

Key = tuple[str, int]  # a name, and how many earlier tools have it


def compare_tools(old: Source, new: Source) -> ToolChanges:
    """Each side is what `bench_audit.audit` takes for one server: a file, parsed tools or a server object."""
    listings = one_listing(old), one_listing(new)
    for listing in listings:
        if listing.has_more_pages:
            raise BenchError(f"{listing.path or listing.name}: ends with a nextCursor, so it is only part of a list")
    old_name, new_name = _distinct_names(*listings)
    before = _Side(listings[0])
    after = before if _content(listings[0]) == _content(listings[1]) else _Side(listings[1])
    changes = ToolChanges(
        old=before.version(old_name),
        new=after.version(new_name),
        score_delta=None if before.score is None or after.score is None else after.score - before.score,
        token_delta=sum(after.tokens) - sum(before.tokens),
    )
    if after is not before:
        for name, (group, kind, path, message) in _changes(before, after):
            getattr(changes, group).append(Change(name, kind, path, message))
        changes.deltas = sorted(_deltas(before, after), key=lambda delta: (delta.score_delta, -delta.token_delta))
    return changes


class _Side:
    """One list, scored as the audit scores it. The other rules run only on the tools that changed."""

    def __init__(self, listing: Listing) -> None:
        self.server = Server(listing)
        own_faults, faults = faults_of(self.server, Walk(SCORED_RULES))
        scores = score_server(self.server, faults)
        self.scores = [each.scores["overall"] for each in scores]
        self.score = overall_score(scores, own_faults)
        self.tokens = [tool_tokens(entry) for entry in listing.tools]
        # Tools that share a name are matched in turn. One with no name cannot be called, so it breaks no caller.
        self.tools: dict[Key, Tool] = {}
        seen: Counter[str] = Counter()
        for tool in self.server.tools:
            if tool.name:
                self.tools[tool.name, seen[tool.name]] = tool
                seen[tool.name] += 1

    def version(self, name: str) -> Version:
        return Version(name, len(self.scores), self.score, sum(self.tokens))


class _Errors:
    """The audit's errors in one list, for the default clients."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._reporter = Reporter(())
        self._walk = Walk(rule for rule in RULES.values() if rule.severity == ERROR and self._reporter.can_report(rule))
        self._from_server_rules: dict[int | None, Faults] = {}
        for rule, fault in self._walk.server(server):
            self._from_server_rules.setdefault(fault.tool, []).append((rule, fault))

    def are_among_siblings(self, tool: Tool) -> bool:
        return tool.index in self._from_server_rules

    def of(self, tool: Tool | None) -> list[Finding]:
        """None stands for the server itself."""
        if tool is None:
            listing = self._server.listing
            document = {"tools": listing.tools, "prompts": listing.prompts, "resources": listing.resources}
            findings = self._reporter.findings(self._from_server_rules.get(None, []), "", document)
        else:
            faults = self._from_server_rules.get(tool.index, []) + self._walk.tool(tool)
            findings = self._reporter.findings(faults, tool.name, tool.entry) if faults else []
        return [finding for finding in findings if finding.severity == ERROR]


def _changes(before: _Side, after: _Side) -> Iterator[tuple[str, Found]]:
    old_errors, new_errors = _Errors(before.server), _Errors(after.server)
    for found in _new_errors(new_errors.of(None), old_errors.of(None)):
        yield WHOLE_SERVER, found
    added = {_without_name(tool): tool.name for key, tool in after.tools.items() if key not in before.tools}
    for key in before.tools | after.tools:
        old, new = before.tools.get(key), after.tools.get(key)
        found_here: list[Found] = []
        if old and not new:
            twin = added.get(_without_name(old))
            found_here.append(
                Found(BREAKING, "tool-removed", "", f"removed; perhaps renamed to {twin}" if twin else "removed")
            )
        elif new and not old:
            found_here += [Found(ADDITIONS, "tool-added", "", "added"), *_new_errors(new_errors.of(new), [])]
        elif old and new and (identity(old.entry) != identity(new.entry) or new_errors.are_among_siblings(new)):
            found_here += tool_changes(old.fields, new.fields)
            if errors := new_errors.of(new):
                found_here += _new_errors(errors, old_errors.of(old))
        for found in dict.fromkeys(found_here):
            yield key[0], found


def _new_errors(now: Iterable[Finding], earlier: Iterable[Finding]) -> Iterator[Found]:
    known = {finding.fingerprint for finding in earlier}
    for finding in now:
        if finding.fingerprint not in known:
            clients = f" Affects {', '.join(finding.clients)}." if finding.clients else ""
            yield Found(NEW_ERRORS, finding.rule, finding.pointer, finding.message + clients)


def _deltas(before: _Side, after: _Side) -> Iterator[ToolDelta]:
    for key, old in before.tools.items():
        if new := after.tools.get(key):
            old_score, new_score = before.scores[old.index], after.scores[new.index]
            score_delta = (new_score or 0) - (old_score or 0)
            token_delta = after.tokens[new.index] - before.tokens[old.index]
            if score_delta or token_delta:
                yield ToolDelta(old.name, old_score, new_score, score_delta, token_delta)


def _content(listing: Listing) -> bytes:
    return identity([listing.tools, listing.instructions, listing.prompts, listing.resources, listing.protocol])


def _without_name(tool: Tool) -> bytes:
    return identity([tool.fields.get("description"), tool.fields.get("inputSchema")])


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
