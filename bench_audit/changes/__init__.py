"""What changed between two versions of a tool list, and which of it breaks a caller."""

from bench_audit.changes.comparing import compare_tools
from bench_audit.changes.model import MAY_BREAK, Change, ToolChanges, ToolDelta, Version

__all__ = ["MAY_BREAK", "Change", "ToolChanges", "ToolDelta", "Version", "compare_tools"]
