"""The names of tools and parameters that a text sends its reader to."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import around
from bench_core.tools.words import name_parts, stems

MAX_MENTIONS = 500  # in one text
MAX_TIED = 2  # names that fit equally well, beyond which naming one would be a guess

# Any name in quotes, and a bare one that no plain word looks like. Not a part of a path or an address.
_NAME = re.compile(
    r"""(?<![\w`'"])(?P<quote>[`'"]|\*\*)(?P<quoted>[A-Za-z][\w.-]{1,63}(?<!\.))"""
    r"""(?:\(\)|(?P<value>[=:] ?[^`\n]{1,30}?))?(?P=quote)(?!\w)"""
    r"""|(?<![\w./:@$<{#%?&=\\-])(?P<bare>[A-Za-z][a-z0-9]++(?:[_A-Z][A-Za-z0-9]++|[.-][a-z0-9]++)++)(?![\w/*@])"""
)
_EXAMPLE = Pattern(r"\b(e\.g|eg\b|i\.e|such~as|for~instance|examples?\b|like\b)")
_GONE_BEFORE = Pattern(
    r"""\b(formerly|previously|replaces|supersedes|renamed|deprecated|no~longer|retired|legacy|used~to~be|removed
    |there~is~no|has~no|takes~no|does~not~(take|accept|have))\b""",
    needs="formerly previously replace supersede renamed deprecated ~no no~ retired legacy used~to removed",
)
_SUCCESSOR_BEFORE = Pattern(r"(?<!to~)\b(use|call|prefer|see|(switch|move|migrate)~to|in~favou?r~of|by)(~the)?~$")
_GONE_AFTER = Pattern(
    r"""\W*(\w+\W+){0,4}(formerly|renamed|deprecated|no~longer|retired|legacy|used~to|(was|been)~removed
        |does~not~exist)\b"""
)
_RULED_OUT = Pattern(
    r"\b(no|no~need~(for|to~\w+)|(not|never|n't)~(pass|send|need|take))(~an?|~the)?~$|\bthe~old~(\w+~)?$",
    needs="no n't never old",
)


class Mention(NamedTuple):
    name: str
    quote: str  # the mark around it, if any
    before: str  # the words of its clause, in lower case
    after: str

    def is_identifier(self) -> bool:
        """Whether it is written as code. `follow-up` and 'open' may be plain words."""
        is_camel_case = self.name[0].islower() and not self.name.islower()
        return self.quote == "`" or "_" in self.name or "." in self.name or is_camel_case

    def is_example(self) -> bool:
        return bool(_EXAMPLE.search(self.before))


@lru_cache(maxsize=2**15)  # siblings share parameters
def mentions(text: str) -> tuple[Mention, ...]:
    """Each name in a text, but for those that it says are gone or not needed."""
    found = []
    for match in islice(_NAME.finditer(text), MAX_MENTIONS):
        before, after = around(text, *match.span())
        is_gone = _GONE_AFTER.match(after) or (_GONE_BEFORE.search(before) and not _SUCCESSOR_BEFORE.search(before))
        if not is_gone and not _RULED_OUT.search(before):
            after = (match["value"] or "") + after
            found.append(Mention(match["quoted"] or match["bare"], match["quote"] or "", before.lower(), after.lower()))
    return tuple(found)


@lru_cache(maxsize=2**15)
def spelling(name: str) -> str:
    """The same for `is_revision` and `isRevision`."""
    return "".join(name_parts(name))


def spellings(values: Iterable[object]) -> set[str]:
    return {spelling(str(value)) for value in values}


class Names:
    """The names that exist, indexed for suggestions."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_spelling = {spelling(name): name for name in sorted(names, reverse=True)}
        self._by_word = defaultdict(list)
        for name in self._by_spelling.values():
            for word in stems(name):
                self._by_word[word].append(name)

    def likely(self, name: str) -> str:
        """The one that was probably meant, or an empty string."""
        if spelling(name) in self._by_spelling:
            return self._by_spelling[spelling(name)]
        words = stems(name)
        sharing = {each for word in words for each in self._by_word.get(word, ())}
        if related := [each for each in sharing if words <= stems(each) or stems(each) <= words]:
            distance = min(len(stems(each) ^ words) for each in related)
            nearest = [each for each in related if len(stems(each) ^ words) == distance]
            return min(nearest) if len(nearest) <= MAX_TIED else ""
        close = get_close_matches(spelling(name), self._by_spelling, 1, 0.75)
        return self._by_spelling[close[0]] if close else ""
