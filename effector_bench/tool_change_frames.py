"""A comparison of two tool lists as a tidy DataFrame."""

from pathlib import Path

import pandas as pd
from msgspec.structs import astuple

from bench_audit.changes import Change, ToolChanges, compare_tools
from bench_audit.sources import Listing
from bench_core.files import SHIPPED
from bench_core.saved import Kind, SavedFile
from bench_core.tools.corpus import load_tools
from effector_bench.output.tool_changes import CHANGE_GROUPS


def load_tool_changes(path: str | Path) -> ToolChanges:
    """A saved `compare_tools.json`."""
    return SavedFile(path, Kind.TOOL_COMPARISON).decode(ToolChanges)


def example_tool_changes() -> ToolChanges:
    """From the Tier B corpus's baseline tools to its annotated ones."""
    entries, _ = load_tools(SHIPPED / "tier_b/tools/corpus.json")
    baseline = Listing("baseline", [entry.baseline for entry in entries])
    annotated = Listing("annotated", [entry.annotated or entry.baseline for entry in entries])
    return compare_tools(baseline, annotated)


def change_frame(changes: ToolChanges) -> pd.DataFrame:
    """A row per change. Its `group` is a key of `CHANGE_GROUPS`."""
    rows = [(group, *astuple(change)) for group in CHANGE_GROUPS for change in getattr(changes, group)]
    return pd.DataFrame(rows, columns=["group", *Change.__struct_fields__])
