"""How reports name and explain the built-in toolchains."""

from collections.abc import Iterable

from effector_bench.report.show.markup import note

_NOTES = {
    "reference": "is this project's own implementation of its written rules.",
    "classic": "imitates effector 1.0 in Python, known gaps included. It is not the JavaScript packages themselves.",
    "constant": "gives the same answer to everything, and so shows the floor.",
}


def toolchain(name: str) -> str:
    """A toolchain's name in a report, where `classic` must not be taken for the JavaScript packages."""
    return "classic (imitation)" if name == "classic" else name


def toolchain_notes(names: Iterable[str], corpus: str = "") -> None:
    """What a reader must know about the built-in toolchains among these."""
    notes = dict(_NOTES)
    if corpus == "built-in":
        notes["reference"] += " It was developed with this corpus in view, so its score is no independent test."
    if present := [f"<b>{name}</b> {notes[name]}" for name in names if name in notes]:
        note(" ".join(present))
