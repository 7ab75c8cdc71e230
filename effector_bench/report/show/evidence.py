"""Tier A's cases, each with its rules, its input, and the two answers with the difference marked."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
import pandas as pd

from bench_core.contract import Json
from bench_core.text import shorten
from effector_bench.report.show.differences import difference, marked, side_by_side
from effector_bench.report.show.markup import MAX_CODE_CHARACTERS, Html, code, escaped_lines, joined, link, source_of
from effector_bench.report.show.tables import records
from effector_bench.written_rules import written_rule

# What a case expects without saying so.
_IMPLIED = {"parseable": True, "refused": False, "errorCount": 0, "minErrors": 1}
# The key of an answer that a check reads, where it is not the check's own name.
_KEYS_READ = {
    "errorCount": "errors",
    "minErrors": "errors",
    "errorAt": "errors",
    "mentions": "errors",
    "warningCount": "warnings",
    "warningAt": "warnings",
    "nameNormalized": "name",
    "parameters": "inputSchema",
    "required": "inputSchema",
    "accepts": "inputSchema",
    "rejects": "inputSchema",
    "noSecrets": "inputSchema",
    "outputAccepts": "outputSchema",
    "outputRejects": "outputSchema",
}


def cases(rows: pd.DataFrame, caption: str, **layout: Any) -> None:
    """A folded entry for each row of the `cases` frame. The options are those of `records`.

    With a column `old_actual`, an entry also shows how the answer changed.
    """
    entries = pd.DataFrame(
        {
            "id": rows.id,
            "why": rows.why.where(rows.why != "", rows.outcome),
            "What it tests": rows.description,
            "Rule": rows.covers,
            "Basis": rows.basis,
            "Note": list(map(_unless_repeated, rows.note.tolist(), rows.why.tolist())) if "note" in rows else None,
            "Input": rows.input,
            "Answers": [
                None if expected is None else (expected, actual, checks)
                for expected, actual, checks in zip(rows.expected, rows.actual, rows.failed_checks, strict=True)
            ],
        }
    )
    if "old_actual" in rows:
        pairs = list(zip(rows.old_actual, rows.actual, strict=True))
        entries["Change"] = pd.Series(pairs, rows.index).where(rows.old_actual.notna() & rows.actual.notna())
    if by := layout.get("by"):
        entries[by] = rows[by]
    formats = {
        "Rule": lambda covers: joined(map(rule, covers)),
        "Input": lambda given: code({key: value for key, value in given.items() if value is not None} or given),
        "Answers": lambda parts: answers(*parts),
        "Change": lambda pair: difference(_parsed(pair[0]), _parsed(pair[1]), ("Old answer", "New answer")),
    }
    records(entries.reset_index(drop=True), caption, formats, **layout)


@cache
def rule(covers: str) -> Html:
    """A value of `covers` as a link to its written rule, if it has one."""
    written = written_rule(covers)
    return link(rule_title(covers), f"docs/{written.page}#{written.anchor}") if written else joined([covers])


@cache
def rule_title(covers: str) -> str:
    written = written_rule(covers)
    if written is None:
        return covers
    title = written.title.replace("`", "")
    return f"{covers} {title}" if covers[1:].isdigit() else title


def answers(expected: Json, actual: Any, failed_checks: Iterable[str] = ()) -> Html:
    """Side by side. The expectations that were not met are marked, and so is the part of the answer that they read."""
    checks = [check.partition(":") for check in failed_checks]
    unmet = {name for name, _, _ in checks}
    expected = expected | {name: _IMPLIED[name] for name in unmet - expected.keys() if name in _IMPLIED}
    if not unmet and isinstance(actual, dict):  # results that did not record the checks
        unmet = {key for key in expected.keys() & actual.keys() if expected[key] != actual[key]}
    read = {_KEYS_READ.get(name, name) for name in unmet} | {subject for _, _, subject in checks}
    actual = _parsed(actual)
    if isinstance(actual, dict):
        answer = _with_keys_marked(actual, read, "del")
    elif isinstance(actual, list) and unmet:  # a scanner's findings
        answer = marked(source_of(actual), "del")
    else:
        answer = escaped_lines(shorten("no answer" if actual is None else source_of(actual), MAX_CODE_CHARACTERS))
    return side_by_side({"Expected": _with_keys_marked(expected, unmet, "ins"), "Actual": answer})


def _unless_repeated(note: str, why: str) -> str:
    """A known gap's note often says no more than the entry's title does."""
    return "" if why and note.startswith("KNOWN GAP") and note.endswith(why) else note


def _parsed(answer: Any) -> Any:
    """A compiler's output is text, which may hold a JSON object."""
    if isinstance(answer, str):
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(answer, type=dict)
    return answer


def _with_keys_marked(answer: Json, keys: Collection[str], tag: str) -> str:
    """A line or more per key."""
    lines = []
    for key, value in answer.items():
        source = f"{key}: {source_of(value, one_line=40)}"
        lines.append(marked(source, tag) if key in keys else escaped_lines(shorten(source, MAX_CODE_CHARACTERS)))
    return "\n".join(lines)
