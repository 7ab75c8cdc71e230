"""Reads the word lists in `words/`, and turns them into patterns."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from bench_core.files import parse_toml
from bench_toolchains.reference.scanner.patterns import Pattern

_FOLDER = Path(__file__).parent / "words"
_WILDCARDS = {r"\*": ".*", r"\{": "(", ",": "|", r"\}": ")"}


@cache
def table(name: str) -> dict[str, Any]:
    return parse_toml((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"), name)


def entries(listed: str) -> list[str]:
    """The entries of a list that is written with commas."""
    return [entry.strip() for entry in listed.split(",")]


def any_of(listed: str) -> str:
    """The source of a pattern for any entry of a list. A `*` stands for the rest of a word."""
    alternatives = "|".join(map(re.escape, entries(listed)))
    return "(" + alternatives.replace(r"\ ", r"[\s_-]+").replace(r"\*", r"\w*") + ")"


def globs(listed: str) -> Pattern:
    """A pattern for names that are listed as in a shell: between spaces, with `*` and `{this,that}`."""
    source = "|".join(map(re.escape, listed.split()))
    for wildcard, meaning in _WILDCARDS.items():
        source = source.replace(wildcard, meaning)
    return Pattern(source)
