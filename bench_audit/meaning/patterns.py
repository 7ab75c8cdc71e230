"""Regular expressions over prose, laid out to be read."""

import re
from functools import cached_property


class Pattern:
    """Ignores case, and is compiled on first use. White space in the source is layout, and `~` stands for a space.

    `needs` lists scraps of text, in the same notation, of which every match has one. Looking for those first spares
    most texts the expression.
    """

    def __init__(self, source: str, needs: str = "") -> None:
        self._source = "".join(source.split()).replace("~", " ")
        self._needs = [scrap.replace("~", " ") for scrap in needs.split()]

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._source, re.IGNORECASE)

    def may_occur(self, text: str) -> bool:
        return not self._needs or any(map(text.lower().__contains__, self._needs))

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(text) if self.may_occur(text) else None

    def matches(self, text: str) -> list[re.Match[str]]:
        return list(self._compiled.finditer(text)) if self.may_occur(text) else []

    def match(self, text: str) -> re.Match[str] | None:
        """At the start of the text."""
        return self._compiled.match(text)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._compiled.fullmatch(text)

    def text_before(self, text: str) -> str:
        """The text up to the first match, or all of it."""
        found = self.search(text)
        return text[: found.start()] if found else text
