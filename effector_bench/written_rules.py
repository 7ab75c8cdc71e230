"""Where the rule behind each value of a case's `covers` is written down."""

import re
from functools import cache
from typing import NamedTuple

from bench_core.files import SHIPPED, read_text

PAGES = ("rules.md", "scanner-rules.md")
# A rule opens with its anchor and then its title in bold, as in `<a id="r14"></a>**R14 Wildcards**`.
_OPENING = re.compile(r'<a id="([\w-]+)"></a>\*\*(?:[RF]\d+ )?(.+?)\*\*')


class WrittenRule(NamedTuple):
    title: str
    page: str  # a file in docs/
    anchor: str


def written_rule(covers: str) -> WrittenRule | None:
    """None for a value that the docs lack, which a user's own corpus may have."""
    return written_rules().get(covers.lower())


@cache
def written_rules() -> dict[str, WrittenRule]:
    """By anchor."""
    return {
        anchor: WrittenRule(title.rstrip("."), page, anchor)
        for page in PAGES
        for anchor, title in _OPENING.findall(read_text(SHIPPED / "docs" / page))
    }
