"""Names by which a reader can tell runs apart."""

from collections.abc import Sequence
from pathlib import Path

from bench_core.results import CaseRun, Results, TierB
from bench_core.text import printable


def described(run: CaseRun | TierB) -> str:
    """The toolchain, with its version and commit where they are known: `reference 0.1.0 at 1a2b3c4`."""
    version = run.effector_version if isinstance(run, CaseRun) else ""
    commit = f"at {run.commit[:7]}" if run.commit else ""
    return " ".join(filter(None, [run.toolchain, version, commit]))


def titled(run: CaseRun | TierB, fallback: str = "") -> str:
    """Its label, or else `fallback`, and then what ran."""
    name = run.label or fallback
    return f"{name} ({described(run)})" if name else described(run)


def run_names(runs: Sequence[Results], paths: Sequence[Path | None]) -> list[str]:
    """No two are the same. A path gives no more of its end than it takes to differ from the others."""
    known = [path.resolve().parts for path in paths if path]
    length = 1
    while len({parts[-length:] for parts in known}) < len(set(known)):
        length += 1
    ends = [printable(Path(*path.resolve().parts[-length:]).as_posix()) if path else "" for path in paths]
    names = [titled(run.leading_tier(), end) for run, end in zip(runs, ends, strict=True)]
    if len(set(names)) == len(names):
        return names
    return [f"run {number}: {name}" for number, name in enumerate(names, 1)]
