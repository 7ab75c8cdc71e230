"""effector-bench from Python. docs/notebooks.md describes each of these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bench_core import __version__ as __version__

if TYPE_CHECKING:
    from bench_audit import audit as audit
    from bench_core.errors import BenchError as BenchError
    from effector_bench.asking import ask as ask
    from effector_bench.asking import case as case
    from effector_bench.report import show as show
    from effector_bench.results.changes import compare as compare
    from effector_bench.results.saved import load as load
    from effector_bench.scoring import score as score
    from effector_bench.tidy import Frames as Frames
    from effector_bench.tidy import frames as frames

# The public names, by the module that defines them.
_PUBLIC = {
    "bench_audit": ["audit"],
    "bench_audit.changes": ["ToolDelta", "compare_tools"],
    "bench_audit.clients.comparison": ["as_tool"],
    "bench_audit.saved": ["load_audit"],
    "bench_audit.search": ["SHOWN"],
    "bench_core.cases.model": ["BASES"],
    "bench_core.errors": ["BenchError"],
    "bench_core.results": ["OUTCOMES"],
    "bench_core.stats": ["half_up", "one_decimal", "wilson"],
    "bench_core.tools.dimensions": ["AVERAGES", "DIMENSIONS", "LABELS"],
    "effector_bench.about": ["CATEGORY_LABELS", "about_tier_b"],
    "effector_bench.asking": ["ask", "case"],
    "effector_bench.audit_frames": ["frames_of_audit", "save_audit"],
    "effector_bench.client_frames": ["client_frames"],
    "effector_bench.examples": ["example_file"],
    "effector_bench.intervals": ["bootstrap_mean"],
    "effector_bench.output.tool_changes": ["CHANGE_GROUPS", "tool_changes_verdict"],
    "effector_bench.report.parameters": ["check_parameters"],
    "effector_bench.results.changes": ["CaseChange", "compare", "load_changes"],
    "effector_bench.results.history": ["Turn"],
    "effector_bench.results.saved": ["load", "result_keys", "save_json"],
    "effector_bench.results.tier_b_changes": ["ScoreChange"],
    "effector_bench.scoring": ["score"],
    "effector_bench.search_frames": ["request_frame"],
    "effector_bench.tool_change_frames": ["change_frame", "example_tool_changes", "load_tool_changes"],
    "effector_bench.tidy": ["Frames", "as_json", "frames", "load_or_score", "row_frame"],
}
_MODULES = {"outcomes": "effector_bench.outcomes", "show": "effector_bench.report.show"}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names}

__all__ = [*_MODULES, *_HOMES]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the commands do not wait for pandas."""
    if name in _MODULES:
        return import_module(_MODULES[name])
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
