"""Regular expressions over prose, laid out to be read."""

import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import Any

import re2

_WITH_NEEDS: list["Pattern"] = []


class Pattern:
    """Ignores case, and is compiled on first use. White space in the source is layout, and `~` stands for a space.

    `needs` lists scraps of text, in the same notation, of which every match has one. Looking for those first spares
    most texts the expression.
    """

    def __init__(self, source: str, needs: str = "") -> None:
        self._source = "".join(source.split()).replace("~", " ")
        self.needs = [scrap.replace("~", " ") for scrap in needs.split()]
        if needs:
            _WITH_NEEDS.append(self)
            _search_for_needs.cache_clear()
            _with_needs_met.cache_clear()

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._source, re.IGNORECASE)

    def may_occur(self, text: str) -> bool:
        return not self.needs or self in _with_needs_met(text)

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(text) if self.may_occur(text) else None

    def matches(self, text: str) -> list[re.Match[str]]:
        return list(self._compiled.finditer(text)) if self.may_occur(text) else []

    def match(self, text: str) -> re.Match[str] | None:
        """At the start of the text."""
        return self._compiled.match(text)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._compiled.fullmatch(text)

    def replace(self, text: str, new: str | Callable[[re.Match[str]], str]) -> str:
        return self._compiled.sub(new, text) if self.may_occur(text) else text

    def text_before(self, text: str) -> str:
        """The text up to the first match, or all of it."""
        found = self.search(text)
        return text[: found.start()] if found else text


@lru_cache(maxsize=2**15)  # many patterns ask about each text
def _with_needs_met(text: str) -> tuple[Pattern, ...]:
    numbers = _search_for_needs().Match(text.lower().encode(errors="replace")) or ()
    return tuple([_WITH_NEEDS[number] for number in numbers])


@cache
def _search_for_needs() -> Any:
    """RE2 looks for the scraps of all the patterns in one pass."""
    search = re2.Set.SearchSet()
    for pattern in _WITH_NEEDS:
        search.Add("|".join(map(re2.escape, pattern.needs)))
    search.Compile()
    return search
