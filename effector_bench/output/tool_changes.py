"""The report on two versions of a tool list."""

from bench_audit.changes.model import MAY_BREAK, Change, ToolChanges
from bench_core.text import counted, shorten
from effector_bench.output.document import Document, Heading, Items, Paragraph, Table, first_items, signed

CHANGE_GROUPS = {
    "breaking": "Breaking changes",
    "new_errors": "New errors in the audit",
    "new_promises": "New safety promises",
    "additions": "Additions",
    "other": "Other compatible changes",
    "wording": "Wording edits",
}
_MAX_LISTED = {"breaking": 200, "new_errors": 50, "new_promises": 50, "additions": 25, "other": 15, "wording": 10}
_MAX_DELTAS = 10


def tool_changes_verdict(changes: ToolChanges) -> str:
    """What a reviewer must know, in a sentence or two."""
    unproved = sum(change.kind == MAY_BREAK for change in changes.breaking)
    proved = len(changes.breaking) - unproved
    counts = []
    if proved:
        counts.append(counted(proved, "breaking change"))
    if unproved:
        counts.append(f"{counted(unproved, 'change')} that may break")
    tools = counted(len({change.tool for change in changes.breaking}), "tool")
    verdict = f"{' and '.join(counts)}, in {tools}." if counts else "Nothing breaks."

    to_review = []
    if changes.new_errors:
        to_review.append(counted(len(changes.new_errors), "new error"))
    if changes.new_promises:
        to_review.append(counted(len(changes.new_promises), "new safety promise"))
    return f"{verdict} Review {' and '.join(to_review)}." if to_review else verdict


def tool_changes_document(changes: ToolChanges) -> Document:
    old, new = changes.old, changes.new
    document: Document = [
        Heading(f"effector-bench compare: {shorten(old.name, 100)} → {shorten(new.name, 100)}"),
        Paragraph(tool_changes_verdict(changes)),
    ]
    for group, title in CHANGE_GROUPS.items():
        if entries := getattr(changes, group):
            lines = first_items(list(map(_line, entries)), _MAX_LISTED[group])
            document += [Heading(f"{title} ({len(entries):,})", level=2), Items(lines)]
    totals: list[list[object]] = [
        ["Tools", old.tools, new.tools, signed(new.tools - old.tools)],
        ["Score", old.score, new.score, signed(changes.score_delta)],
        ["Tokens (estimated)", old.tokens, new.tokens, signed(changes.token_delta)],
    ]
    document += [Heading("Totals", level=2), Table(["", "Old", "New", "Change"], totals)]
    if changes.deltas:
        rows: list[list[object]] = [
            [shorten(each.name, 48), each.old_score, each.new_score, signed(each.score_delta), signed(each.token_delta)]
            for each in changes.deltas[:_MAX_DELTAS]
        ]
        document += [
            Heading(f"Tools whose score or size moved, the worst first ({len(changes.deltas):,})", level=2),
            Table(["Tool", "Old score", "New score", "Score change", "Token change"], rows),
        ]
    if len(changes.deltas) > _MAX_DELTAS:
        document.append(Paragraph(f"These are the first {_MAX_DELTAS}; --format json lists all."))
    return document


def _line(change: Change) -> str:
    place = f"{shorten(change.tool, 80)} {shorten(change.path, 120)}".rstrip()
    return f"{place}: {change.message}"
