"""The changes between two versions of one tool."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from bench_audit.changes.model import ADDITIONS, BREAKING, NEW_PROMISES, OTHER, WORDING, Found
from bench_audit.changes.schemas import schema_changes
from bench_audit.model import HINT_DEFAULTS
from bench_audit.values import identity, shown
from bench_core.contract import Json
from bench_core.loose import table_at, text_of

# What a hint promises when it is not at its default.
_PROMISES = {
    "readOnlyHint": "changes nothing",
    "destructiveHint": "destroys nothing",
    "idempotentHint": "is safe to repeat",
    "openWorldHint": "reaches no outside system",
}
_IMPLIED_BY_READ_ONLY = ("destructiveHint", "idempotentHint")
_COMPARED_APART = {"name", "description", "title", "inputSchema", "outputSchema", "annotations"}


def tool_changes(old: Json, new: Json) -> Iterator[Found]:
    old_hints, new_hints = table_at(old, "annotations"), table_at(new, "annotations")
    for hint in HINT_DEFAULTS:
        if _promises(old_hints, hint) != _promises(new_hints, hint):
            yield _hint_change(hint, old_hints, new_hints)
    for key in ("description", "title"):
        if _differ(old, new, key):
            yield Found(WORDING, "wording", "", f"{key} edited")
    if _differ(old_hints, new_hints, "title"):
        yield Found(WORDING, "wording", "annotations", "title edited")
    for key in sorted((old.keys() | new.keys()) - _COMPARED_APART):
        if _differ(old, new, key):
            yield _execution_change(old, new) if key == "execution" else Found(OTHER, "field-changed", key, "changed")
    yield from _schema_changes(old, new, "input")
    had_output, has_output = _has_output(old), _has_output(new)
    if had_output and has_output:
        yield from _schema_changes(old, new, "output")
    elif had_output:
        yield Found(BREAKING, "output-removed", "output", "schema removed")
    elif has_output:
        yield Found(ADDITIONS, "output-added", "output", "schema added")


def _hint_change(hint: str, old: Json, new: Json) -> Found:
    """Clients skip confirmations on a promise, so withdrawing one breaks them, and a new one deserves a look."""
    before, after = _stated(old, hint), _stated(new, hint)
    path = f"annotations.{hint}"
    message = f"changed from {_hint_text(before)} to {_hint_text(after)}"
    if _promises(old, hint) and not (after is None and _is_implied(new, hint)):
        return Found(BREAKING, "hint-changed", path, f"{message}: no longer promises that it {_PROMISES[hint]}")
    if _promises(new, hint) and not _is_implied(old, hint):
        return Found(NEW_PROMISES, "hint-changed", path, f"{message}: now promises that it {_PROMISES[hint]}")
    return Found(OTHER, "hint-changed", path, message)


def _stated(hints: Json, hint: str) -> bool | None:
    return value if isinstance(value := hints.get(hint), bool) else None


def _promises(hints: Json, hint: str) -> bool:
    """Each hint's default is the less safe value."""
    return _stated(hints, hint) not in (None, HINT_DEFAULTS[hint])


def _is_implied(hints: Json, hint: str) -> bool:
    return hint in _IMPLIED_BY_READ_ONLY and hints.get("readOnlyHint") is True


def _hint_text(value: bool | None) -> str:
    return "unstated" if value is None else shown(value)


def _execution_change(old: Json, new: Json) -> Found:
    """A tool may be called plainly, as a task, or either way (`optional`). Taking a way away breaks its callers."""
    before, after = (text_of(table_at(tool, "execution").get("taskSupport")) or "forbidden" for tool in (old, new))
    if before == after:
        return Found(OTHER, "field-changed", "execution", "changed")
    group = ADDITIONS if after == "optional" else BREAKING
    return Found(
        group, "task-support-changed", "execution.taskSupport", f"changed from {shown(before)} to {shown(after)}"
    )


def _has_output(tool: Json) -> bool:
    return isinstance(tool.get("outputSchema"), dict | bool)


def _schema_changes(old: Json, new: Json, side: str) -> list[Found]:
    before, after = (identity(_as_object(tool.get(f"{side}Schema"))) for tool in (old, new))
    return [] if before == after else _changes_between(before, after, side)


@lru_cache(maxsize=1024)  # tools often share a schema
def _changes_between(old: bytes, new: bytes, side: str) -> list[Found]:
    return schema_changes(msgspec.json.decode(old), msgspec.json.decode(new), side)


def _as_object(schema: Any) -> Json:
    return {"not": {}} if schema is False else table_at(schema)


def _differ(old: Json, new: Json, key: str) -> bool:
    return identity(old.get(key)) != identity(new.get(key))
