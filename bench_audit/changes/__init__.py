"""What changed between two versions of a tool list, and which of it breaks a caller."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from bench_audit.auditing import Auditor
from bench_audit.changes.narrowing import Gap, Narrowing, Side
from bench_audit.formats import Writer, clipped, counted
from bench_audit.model import ERROR, HINT_DEFAULTS, ServerAudit, ToolAudit
from bench_audit.sources import Listing
from bench_audit.sources.files import Source, read_listing
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.loose import table_at, text_of
from bench_core.schema.values import identity, shown

TITLE = "effector-bench compare"
GROUPS = {
    "breaking": "Breaking changes",
    "new_errors": "New errors in the audit",
    "additions": "Additions",
    "other": "Other compatible changes",
    "wording": "Wording edits",
}
MAX_LISTED = {"breaking": 200, "new_errors": 25, "additions": 25, "other": 15, "wording": 10}
MAX_DELTAS = 10


class Change(Struct, frozen=True):
    tool: str
    kind: str
    path: str  # such as input.filter.tags[], output.id or annotations.readOnlyHint; empty for the whole tool
    message: str


class Version(Struct):
    name: str
    tools: int
    score: int | None
    tokens: int


class ToolDelta(Struct, rename="camel"):
    name: str
    old_score: int | None
    new_score: int | None
    score_delta: int
    token_delta: int


class ToolChanges(Struct, rename="camel"):
    old: Version
    new: Version
    score_delta: int | None
    token_delta: int
    breaking: list[Change] = []
    new_errors: list[Change] = []
    additions: list[Change] = []
    other: list[Change] = []
    wording: list[Change] = []
    deltas: list[ToolDelta] = []  # of the tools in both versions whose score or size moved, the worst first


Found = tuple[str, str, str, str]  # a group, then a change's kind, path and message


def compare_tools(old: Source, new: Source) -> ToolChanges:
    """Tools are matched by name."""
    listings = read_listing(old), read_listing(new)
    for listing in listings:
        if listing.has_more_pages:
            raise BenchError(f"{listing.path or listing.name}: ends with a nextCursor, so it is only part of a list")
    before, after = (Auditor().audit([listing]).servers[0] for listing in listings)
    versions = (Version(each.name, len(each.tools), each.score, each.tokens) for each in (before, after))
    score_delta = None if before.score is None or after.score is None else after.score - before.score
    changes = ToolChanges(next(versions), next(versions), score_delta, after.tokens - before.tokens)
    olds, news = _by_name(listings[0], before), _by_name(listings[1], after)
    added = {_fingerprint(tool): key[0] for key, (tool, _) in news.items() if key not in olds}
    for key in olds | news:
        found: list[Found] = []
        if key not in news:
            twin = added.get(_fingerprint(olds[key][0]))
            found.append(("breaking", "tool-removed", "", f"removed; perhaps renamed to {twin}" if twin else "removed"))
        elif key not in olds:
            found += [("additions", "tool-added", "", "added"), *_new_errors(None, news[key][1])]
        else:
            (old_tool, was), (new_tool, now) = olds[key], news[key]
            found += [*_tool_changes(key[0], old_tool, new_tool), *_new_errors(was, now)]
            scores = was.scores["overall"], now.scores["overall"]
            delta = ToolDelta(key[0], *scores, (scores[1] or 0) - (scores[0] or 0), now.tokens - was.tokens)
            changes.deltas += [delta] if delta.score_delta or delta.token_delta else []
        for group, *change in dict.fromkeys(found):
            getattr(changes, group).append(Change(key[0], *change))
    changes.deltas.sort(key=lambda delta: (delta.score_delta, -delta.token_delta))
    return changes


def changes_report(changes: ToolChanges, *, markdown: bool = False) -> str:
    out, old, new = Writer(markdown), changes.old, changes.new
    out.heading(f"{TITLE}: {clipped(old.name)} → {clipped(new.name)}")
    out.paragraph(f"{counted(len(changes.breaking), 'breaking change')}." if changes.breaking else "Nothing breaks.")
    out.lines.append("")
    totals: list[list[object]] = [
        ["Tools", old.tools, new.tools, _signed(new.tools - old.tools)],
        ["Score", old.score, new.score, _signed(changes.score_delta)],
        ["Tokens (estimated)", old.tokens, new.tokens, _signed(changes.token_delta)],
    ]
    out.table(["", "Old", "New", "Δ"], totals)
    for group, title in GROUPS.items():
        if entries := getattr(changes, group):
            out.heading(f"{title} ({len(entries):,})")
        for change in entries[: MAX_LISTED[group]]:
            out.item(f"{clipped(change.tool)} {clipped(change.path, 120)}".rstrip() + f": {change.message}")
        out.left_out(len(entries) - MAX_LISTED[group], "change")
    if changes.deltas:
        out.heading("Scores and estimated tokens that moved, the worst first")
        rows: list[list[object]] = [
            [
                clipped(each.name, 48),
                each.old_score,
                each.new_score,
                _signed(each.score_delta),
                _signed(each.token_delta),
            ]
            for each in changes.deltas[:MAX_DELTAS]
        ]
        out.table(["Tool", "Old score", "New score", "Δ score", "Δ tokens"], rows)
        out.left_out(len(changes.deltas) - MAX_DELTAS, "tool")
    return str(out)


def _by_name(listing: Listing, server: ServerAudit) -> dict[tuple[str, int], tuple[Json, ToolAudit]]:
    """Tools that share a name are matched in turn. One with no name cannot be called, so it breaks no caller."""
    seen: Counter[str] = Counter()
    tools = {}
    for entry, audited in zip(listing.tools, server.tools, strict=True):
        if name := text_of(table_at(entry).get("name")):
            tools[name, seen[name]] = entry, audited
            seen[name] += 1
    return tools


def _fingerprint(tool: Json) -> bytes:
    return identity([tool.get("description"), tool.get("inputSchema")])


def _new_errors(was: ToolAudit | None, now: ToolAudit) -> Iterator[Found]:
    known = {(finding.rule, finding.pointer) for finding in was.findings} if was else set()
    for finding in now.findings:
        if finding.severity == ERROR and (finding.rule, finding.pointer) not in known:
            clients = f" Affects {', '.join(finding.clients)}." if finding.clients else ""
            yield "new_errors", finding.rule, finding.pointer, finding.message + clients


def _tool_changes(name: str, old: Json, new: Json) -> Iterator[Found]:
    yield from _hint_changes(table_at(old, "annotations"), table_at(new, "annotations"))
    for key in ("description", "title"):
        if _differ(old, new, key):
            yield "wording", "wording", "", f"{key} edited"
    if _differ(table_at(old, "annotations"), table_at(new, "annotations"), "title"):
        yield "wording", "wording", "annotations", "title edited"
    for key in sorted(
        (old | new).keys() - {"name", "description", "title", "inputSchema", "outputSchema", "annotations"}
    ):
        if _differ(old, new, key):
            yield "other", "field-changed", key, "changed"
    had, has = (isinstance(tool.get("outputSchema"), dict) for tool in (old, new))
    if had != has:
        yield (
            ("breaking", "output-removed", "output", "schema removed")
            if had
            else ("additions", "output-added", "output", "schema added")
        )
    for side in ("input", "output") if had and has else ("input",):
        if _differ(old, new, key := f"{side}Schema"):
            # Arguments are always an object, whether or not the schema says so.
            root = {"type": "object"} if side == "input" else {}
            try:
                yield from _schema_changes(table_at(old, key) | root, table_at(new, key) | root, side)
            except (BenchError, RecursionError) as error:
                cause = error if isinstance(error, BenchError) else "its chain of $refs is too long"
                raise BenchError(f"cannot compare the {key} of the tool {clipped(name)}: {cause}") from None


def _hint_changes(old: Json, new: Json) -> Iterator[Found]:
    """An absent hint is its default. While a tool stays read-only, two of the defaults mean nothing."""
    stays_read_only = old.get("readOnlyHint") is True and new.get("readOnlyHint") is True
    for hint, default in HINT_DEFAULTS.items():
        stated = [hints[hint] if isinstance(hints.get(hint), bool) else None for hints in (old, new)]
        before, after = (default if value is None else value for value in stated)
        if before != after:
            is_moot = stays_read_only and hint in ("destructiveHint", "idempotentHint") and None in stated
            texts = [f"{shown(default)} (the default)" if value is None else shown(value) for value in stated]
            message = f"changed from {texts[0]} to {texts[1]}"
            yield "other" if is_moot else "breaking", "hint-changed", f"annotations.{hint}", message


def _schema_changes(old: Json, new: Json, side: str) -> Iterator[Found]:
    """Callers break when an input allows less, or when an output allows more or loses a field."""
    before, after = Side(old), Side(new)
    lost, gained = Narrowing(before, after).gaps(), Narrowing(after, before).gaps()
    noun = "parameter" if side == "input" else "field"
    removed, added = ({gap.path for gap in gaps if gap.kind == "property"} for gaps in (lost, gained))
    newly_required = {gap.path for gap in lost if gap.kind == "required"}
    narrowing, widening = ("breaking", "additions") if side == "input" else ("other", "breaking")
    found: dict[tuple[str, str], Found] = {}
    for gaps, is_lost in ((lost, True), (gained, False)):
        for gap in gaps:
            group, verb = (narrowing, "narrowed") if is_lost else (widening, "widened")
            kind, message = f"{gap.kind}-{verb}", _gap_message(gap, is_lost)
            if gap.kind == "property":
                if not is_lost and side == "input" and gap.path in newly_required:
                    continue
                group, message = ("breaking", "removed") if is_lost else ("additions", "added")
                kind = f"{noun}-{message}"
            elif gap.kind == "required":
                if gap.path in (added if is_lost and side == "output" else () if is_lost else removed):
                    continue
                kind = f"{noun}-required" if is_lost else f"{noun}-optional"
                message = "added, and required" if is_lost and gap.path in added else message
            elif not gap.is_loss:
                group, kind = ("wording", "wording") if gap.kind == "wording" else ("other", f"{gap.subject}-changed")
            # A change that both narrows and widens, such as another type, is told once: as breaking.
            if (gap.path, message) not in found or group == "breaking":
                found[gap.path, message] = group, kind, side + gap.path, message
    yield from found.values()


def _gap_message(gap: Gap, is_lost: bool) -> str:
    if gap.kind == "required":
        return "now required" if is_lost else "no longer required"
    if gap.kind == "values":
        return f"no longer allows {gap.subject}" if is_lost else f"now also allows {gap.subject}"
    if gap.kind == "wording":
        return f"{gap.subject} edited"
    before, after = (gap.wide, gap.narrow) if is_lost else (gap.narrow, gap.wide)
    subject = gap.subject or gap.kind
    if before and after:
        return f"{subject} changed from {before} to {after}"
    return f"{subject} set to {after}" if after else f"{subject} {before} removed"


def _differ(old: Json, new: Json, key: str) -> bool:
    return identity(old.get(key)) != identity(new.get(key))


def _signed(number: int | None) -> object:
    return f"{number:+,}" if number else number
