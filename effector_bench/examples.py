"""The example files that ship with the package."""

from pathlib import Path

from bench_core.errors import require_choice
from bench_core.files import SHIPPED


def example_file(name: str) -> Path:
    """Such as `hotel.json`, a small tool list with faults, on which the audit's notebook runs by default."""
    folder = SHIPPED / "examples"
    require_choice("example", name, tuple(sorted(path.name for path in folder.iterdir())))
    return folder / name
