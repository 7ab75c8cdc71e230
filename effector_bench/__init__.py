"""effector-bench from Python: `frames()` gives tidy DataFrames, from a fresh run or from saved results."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bench_core.errors import BenchError
    from effector_bench.results.changes import compare
    from effector_bench.results.saved import load
    from effector_bench.scoring import score
    from effector_bench.tidy import Frames, frames

__all__ = ["BenchError", "Frames", "compare", "frames", "load", "score"]

_HOMES = {
    "BenchError": "scoring",
    "Frames": "tidy",
    "compare": "results.changes",
    "frames": "tidy",
    "load": "results.saved",
    "score": "scoring",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the commands do not wait for pandas."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
