"""Patterns over users' text. RE2 keeps their time linear, and is fastest on bytes."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any

import re2

_OPTIONS = re2.Options()
_OPTIONS.encoding = re2.Options.Encoding.LATIN1
_OPTIONS.never_capture = True
_OPTIONS.max_mem = 64 * 2**20


class Match:
    """A match whose groups are named by `str`. A group that took no part is empty."""

    def __init__(self, found: Any, groups: dict[str, int]) -> None:
        self._found, self._groups = found, groups
        self.start: int
        self.end: int
        self.start, self.end = found.span()
        self.text: bytes = found.string[self.start : self.end]

    def __getitem__(self, group: str) -> bytes:
        return self._found[self._groups[group]] or b""

    def span(self, group: str) -> tuple[int, int]:
        start, end = self._found.span(self._groups[group])
        return start, end


class Pattern:
    """Compiled on first use. White space in the source is layout (a space is `\\x20`); only named groups capture."""

    def __init__(self, source: str) -> None:
        self.source = source
        # Whether the pattern matches a whole name. Code repeats its names, so the answers are kept.
        self.fits = lru_cache(maxsize=2**14)(self._fits)

    @property
    def expression(self) -> bytes:
        return "".join(self.source.split()).encode()

    @cached_property
    def _compiled(self) -> Any:
        return re2.compile(self.expression, _OPTIONS)

    @cached_property
    def _groups(self) -> dict[str, int]:
        return {name.decode(): number for name, number in self._compiled.groupindex.items()}

    def search(self, text: bytes) -> Match | None:
        found = self._compiled.search(text)
        return found and Match(found, self._groups)

    def _fits(self, name: str) -> bool:
        return self._compiled.fullmatch(name.encode()) is not None

    def finditer(self, text: bytes) -> Iterator[Match]:
        return (Match(found, self._groups) for found in self._compiled.finditer(text))

    def remove(self, text: bytes) -> bytes:
        return self.replace(lambda _: b"", text)

    def replace(self, replacement: Callable[[bytes], bytes], text: bytes) -> bytes:
        replaced: bytes = self._compiled.sub(lambda found: replacement(found[0]), text)
        return replaced


class Classifier:
    """Tells, in one pass, which of several named patterns match a whole name."""

    def __init__(self, patterns: dict[str, Pattern]) -> None:
        self._kinds = list(patterns)
        self._set = re2.Set.FullMatchSet(_OPTIONS)
        for pattern in patterns.values():
            self._set.Add(pattern.expression)
        self._set.Compile()
        self.kinds_of = lru_cache(maxsize=2**14)(self._kinds_of)

    def _kinds_of(self, name: str) -> frozenset[str]:
        return frozenset(self._kinds[index] for index in self._set.Match(name.encode()) or ())
