"""This project's toolchain. It follows docs/rules.md and docs/scanner-rules.md."""

from importlib import import_module
from typing import Any

from bench_core import __version__

name = "reference"
version = __version__

_MODULES = {
    "check_types": "types",
    "validate": "validator",
    "check_pipeline": "pipelines",
    "scan": "scanner",
    "compile": "compiler",
}

__all__ = ["name", "version", *_MODULES]


def __getattr__(operation: str) -> Any:
    """An operation is imported on first use, so that the audit, which needs only part of the scanner, starts fast."""
    if operation not in _MODULES:
        raise AttributeError(operation)
    function = getattr(import_module(f"{__name__}.{_MODULES[operation]}"), operation)
    globals()[operation] = function
    return function
