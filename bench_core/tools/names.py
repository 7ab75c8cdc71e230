"""How well some words fit the name of a tool, or of one of its siblings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import fsum

from bench_core.tools.words import content_words, name_parts, stems

MAX_RIVALS = 32  # a word in more names than this singles out no sibling


class SiblingNames:
    """The names of one list's tools. A word weighs less the more names have it."""

    def __init__(self, names: Sequence[str]) -> None:
        self.counts = Counter(map(name_parts, names))
        self._users: defaultdict[str, list[str]] = defaultdict(list)
        for name in set(names):
            for word in stems(name):
                self._users[word].append(name)
        self._weights = {word: 1 / len(users) for word, users in self._users.items()}
        self._totals = {name: self._weight(stems(name)) for name in names}

    def share_used(self, name: str, words: frozenset[str]) -> float:
        """The weighted share of a name's words that are among these."""
        return self._weight(words & stems(name)) / self._totals[name] if self._totals[name] else 1.0

    def is_shared(self, words: frozenset[str]) -> bool:
        """Whether each of these words is in several names."""
        return all(len(self._users.get(word, ())) > 1 for word in words)

    def best_rival(self, name: str, tokens: list[str]) -> tuple[str, float]:
        """The sibling whose name the tokens fit best, and the share. They must use two of its words, one its own."""
        words = _words_whole_and_split(tokens)
        others = [self._users[word] for word in words - stems(name) if word in self._users]
        rivals = sorted({rival for users in others if len(users) <= MAX_RIVALS for rival in users})
        shares = {rival: self.share_used(rival, words) for rival in rivals if len(stems(rival) & words) > 1}
        return max(shares.items(), key=lambda pair: (pair[1], len(stems(pair[0]))), default=("", 0.0))

    def _weight(self, words: frozenset[str]) -> float:
        return fsum([self._weights[word] for word in words])


def used_words(name: str, tokens: list[str]) -> frozenset[str]:
    """The words of a name that a text uses. `repository` counts for `repo`, and `time` or `zone` for `timezone`."""
    own, words = stems(name), _words_whole_and_split(tokens)
    return (own & words).union([part for part in own - words if any(_overlap(part, word) for word in words)])


def _words_whole_and_split(tokens: list[str]) -> frozenset[str]:
    """A name may write GitHub as one word or as two."""
    return content_words(tokens + [token.lower() for token in tokens if not token.islower()])


def _overlap(one: str, other: str) -> bool:
    shorter, longer = (one, other) if len(one) < len(other) else (other, one)
    return len(shorter) > 2 and (longer.startswith(shorter) or longer.endswith(shorter))
