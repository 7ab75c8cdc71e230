"""Two predictions of how often models fail with a tool. They measure difficulty, and are no part of any score."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import mul

from msgspec import Struct

from bench_core.schema.fields import ARRAY, BOOLEAN, FORMATTED, LISTED, TEXT
from bench_core.tools.facts import Facts
from bench_core.tools.words import stems

# An intercept, then a weight per feature. scripts/fit_risks.py prints them.
CONFUSION_WEIGHTS = (-3.08, 0.87, -0.74)
ARGUMENT_WEIGHTS = (-2.15, 0.31, 0.13, 1.03, 0.56, 0.39)

ALL_PAIRS = 300  # in a longer list, a tool meets only its likeliest siblings
RARE_WORDS = 4
REACH = 3

_MENTIONS_FORMAT = re.compile(r"ormat(?<=\b[Ff]ormat)")  # a literal start is far quicker to find


class Risk(Struct, frozen=True, gc=False):
    confusion_risk: float  # the expected share of calls, meant for this tool, that go to a sibling
    confusable_with: str | None
    argument_risk: float  # the expected share of calls to this tool with wrong arguments


def predict_risks(siblings: Sequence[Facts]) -> list[Risk]:
    """The risks of the tools of one list."""
    return [
        Risk(
            _logistic(CONFUSION_WEIGHTS, features) if len(siblings) > 1 else 0.0,
            nearest,
            _logistic(ARGUMENT_WEIGHTS, argument_features(facts)) if facts.fields else 0.0,
        )
        for facts, (nearest, features) in zip(siblings, confusion_features(siblings), strict=True)
    ]


def confusion_features(siblings: Sequence[Facts]) -> list[tuple[str | None, tuple[float, ...]]]:
    """Per tool: its nearest sibling's name, their closeness, and the share of its name that its description uses."""
    words = [_vocabulary(facts) for facts in siblings]
    long = len(siblings) > ALL_PAIRS
    # Name order settles ties, whatever order the tools came in.
    order = sorted(range(len(words)), key=lambda at: (siblings[at].name, sorted(words[at]) if long else len(words[at])))
    words, names = [words[at] for at in order], [siblings[at].name for at in order]
    found = {}
    for place, (overlap, other) in enumerate((_likely_nearest if long else _nearest)(words)):
        facts, name = siblings[order[place]], stems(names[place])
        nearest = names[other] if overlap else ""
        closeness = -math.log1p(-0.98 * overlap)  # rises steeply as two tools become the same
        found[order[place]] = nearest or None, (closeness, len(name & facts.words) / (len(name) or 1))
    return [found[at] for at in range(len(siblings))]


def _vocabulary(facts: Facts) -> frozenset[str]:
    """A parameter counts by its words and again by its exact name: tools with the same inputs are easily swapped."""
    return facts.words.union(facts.name_words, ["=" + field.name for field in facts.parameters])


def _nearest(words: list[frozenset[str]]) -> Iterator[tuple[float, int]]:
    """For each set of words, its greatest cosine with another, and the first place that has it."""
    bits = {word: 1 << place for place, word in enumerate(frozenset().union(*words))}
    masks = [(sum(map(bits.__getitem__, each)), math.sqrt(len(each) or 1)) for each in words]
    for place, (mine, size) in enumerate(masks):
        overlaps = [(mine & theirs).bit_count() / their_size for theirs, their_size in masks]
        overlaps[place] = 0.0
        most = max(overlaps)
        yield most / size, overlaps.index(most)


def _likely_nearest(words: list[frozenset[str]]) -> Iterator[tuple[float, int]]:
    """`_nearest` in linear time: a tool meets those next to it by name, and next to it among its rare words' users."""
    users = defaultdict(list)
    for place, each in enumerate(words):
        for word in each:
            users[word].append(place)
    for place, mine in enumerate(words):
        others = set(range(max(0, place - REACH), min(len(words), place + REACH + 1)))
        for _, word in sorted([(count, word) for word in mine if (count := len(users[word])) > 1])[:RARE_WORDS]:
            at = bisect_left(users[word], place)
            others.update(users[word][max(0, at - REACH) : at + REACH + 1])
        most, first = max([(len(mine & words[at]) / math.sqrt(len(words[at]) or 1), -at) for at in others - {place}])
        yield most / math.sqrt(len(mine) or 1), -first


def argument_features(facts: Facts) -> tuple[float, ...]:
    """log(1 + count) of required free-text parameters, optional parameters, lists, booleans and formatted values."""
    free_text = optional = lists = booleans = formatted = 0
    for field in facts.fields:
        traits = field.traits
        if not field.depth:
            if field.name not in facts.required:
                optional += 1
            elif traits & (TEXT | LISTED) == TEXT:
                free_text += 1
        if traits & ARRAY:
            lists += 1
        if traits & BOOLEAN:
            booleans += 1
        if traits & FORMATTED or any(map(_MENTIONS_FORMAT.search, field.texts)):
            formatted += 1
    return tuple(map(math.log1p, (free_text, optional, lists, booleans, formatted)))


def _logistic(weights: Sequence[float], features: Sequence[float]) -> float:
    return round(1 / (1 + math.exp(-weights[0] - sum(map(mul, weights[1:], features)))), 4)
