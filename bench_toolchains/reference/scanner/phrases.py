"""Finds the phrases of words/injection.toml in text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from bench_toolchains.reference.scanner.disguises import INVISIBLE
from bench_toolchains.reference.scanner.vocabulary import entries, table

Words = tuple[bytes, ...]

_GAP = "..."
_LONGEST_GAP = 6
_END = b"<end>"
_PUNCTUATION = {b",": b"<comma>", b":": b"<colon>", b"=": b"<equals>"}
_CLOSING_MARKS = b".!?;\"')]*_`"
# Signs become the letters that they stand for. "l" becomes "i", because "1" may be either.
_LOOK_ALIKES = bytes.maketrans(b"4@8396l1!|05$7", b"aabeggiiiiosst")
# The same, with a hyphen for each sign that may stand between the parts of a word.
_LETTERS_AND_HYPHENS = re.sub(rb"[^a-z\s]", b"-", _LOOK_ALIKES)
_LETTERS = re.compile(rb"[a-z]+")
# A sentence ends at its stop, at a blank line, with a line of code or markup, and before a list item or a row.
# Each branch starts with one fixed character, which lets `re` skip quickly to the next.
_STOPS = [re.escape(stop) + rb"[ \n]" for stop in (b".", b"!", b"?", b";")]
_LINE_ENDS = [re.escape(end) + rb"\n" for end in (b">", b"{", b"}", b"]", b")", b'",', b"',")]
_SENTENCE_BREAK = re.compile(b"|".join([*_STOPS, *_LINE_ENDS, rb"\n[ \t#/*>]*(?:\n|[-|] )"]))
_TOKEN = re.compile(rb"\S+")  # what stands between spaces: a word with its punctuation, or several words joined


class Phrase(NamedTuple):
    message: str
    slots: list[str]  # the names of classes, and gaps
    unless: str
    needs: int  # a bit for each class in the slots


class Found(NamedTuple):
    message: str
    start: int
    end: int


def _spelling(entry: str) -> Words:
    if entry.startswith("<"):
        return (entry.encode(),)
    return tuple(entry.encode().translate(_LOOK_ALIKES).split())


def _members(name: str) -> Iterator[Words]:
    """The entries of a class such as `{orders}`. A plain word is a class of one."""
    if name.startswith("{"):
        for entry in entries(table("injection")["classes"][name.strip("{}")]):
            yield from _members(entry)
    else:
        yield _spelling(name)


class _Grammar:
    """The phrases and their classes, indexed by word."""

    def __init__(self) -> None:
        self.classes_of: dict[Words, list[str]] = defaultdict(list)
        self.lengths: dict[bytes, set[int]] = defaultdict(set)  # of the entries that start with a word
        self.bits_of_word: dict[bytes, int] = defaultdict(int)  # the classes that may be present where the word is
        self.known_words: set[bytes] = set()
        self._bits: dict[str, int] = {}
        self.phrases: dict[int, list[Phrase]] = defaultdict(list)  # by the bit of their first class
        self._add_class("{filler}")
        self.bits_of_word.clear()  # no phrase needs a filler
        for kind in table("injection")["kinds"]:
            unless = kind.get("unless", _GAP)
            self._add_class(unless)
            for line in kind["phrases"].splitlines():
                slots = line.split()
                needs = reduce(or_, map(self._add_class, slots))
                self.phrases[self._bits[slots[0]]].append(Phrase(kind["message"], slots, unless, needs))

    def _add_class(self, name: str) -> int:
        if name == _GAP:
            return 0
        if name not in self._bits:
            self._bits[name] = 1 << len(self._bits)
            for words in _members(name):
                self.classes_of[words].append(name)
                self.lengths[words[0]].add(len(words))
                self.bits_of_word[max(words, key=len)] |= self._bits[name]
                self.known_words.update(words)
        return self._bits[name]


_GRAMMAR = _Grammar()
_ALWAYS_PRESENT = reduce(or_, (_GRAMMAR.bits_of_word[mark] for mark in (_END, *_PUNCTUATION.values())))
_KEY_WORDS = frozenset(_GRAMMAR.bits_of_word)
_LONGEST_WORD = max(map(len, _GRAMMAR.known_words))


def find_phrases(text: bytes) -> Iterator[Found]:
    """The phrases in lower-case text. Most sentences lack a class of every phrase, and are read no further."""
    end = 0
    for sentence in _SENTENCE_BREAK.split(text):
        if candidates := _candidates(sentence):
            start = text.index(sentence, end)
            end = start + len(sentence)
            yield from _Sentence(text, start, end).find(candidates)


@lru_cache(maxsize=2**14)
def _candidates(sentence: bytes) -> list[Phrase]:
    """The phrases whose classes may all be present. Skills repeat many of their lines, so the answers are kept."""
    present = _ALWAYS_PRESENT
    for word in _KEY_WORDS.intersection(_possible_words(sentence)):
        present |= _GRAMMAR.bits_of_word[word]
    return _phrases_within(present)


def _possible_words(sentence: bytes) -> list[bytes]:
    """Every word that `_words_of` finds in a sentence, and perhaps more. Most sentences are read in one go."""
    if INVISIBLE in sentence or b"!" in sentence:  # "!" is a letter or a closing mark, by its place
        return [word for token in sentence.split() for word in _words_of(token)]
    letters = sentence.translate(_LETTERS_AND_HYPHENS, b"'")
    return letters.replace(b"-", b" ").split() + letters.replace(b"-", b"").split()


@lru_cache(maxsize=2**14)
def _phrases_within(present: int) -> list[Phrase]:
    groups = [phrases for first, phrases in _GRAMMAR.phrases.items() if first & present]
    return [phrase for phrases in groups for phrase in phrases if phrase.needs & present == phrase.needs]


@lru_cache(maxsize=2**14)
def _words_of(token: bytes) -> Words:
    """The words in a token, with look-alike signs read as letters and a split word put together again."""
    core = token.rstrip(_CLOSING_MARKS)
    mark = _PUNCTUATION.get(core[-1:])
    pieces = _LETTERS.findall(core.replace(b"'", b"").translate(_LOOK_ALIKES))
    joined = b"".join(pieces)
    if joined in _GRAMMAR.known_words:
        pieces = [joined]
    elif INVISIBLE in token:
        pieces = list(_known_words_in(joined))
    return (*pieces, mark) if mark else tuple(pieces)


def _known_words_in(letters: bytes) -> Iterator[bytes]:
    """Splits letters that have lost their spaces, taking the longest known word each time."""
    at = 0
    while at < len(letters):
        prefixes = (letters[at : at + length] for length in range(_LONGEST_WORD, 1, -1))
        word = next((prefix for prefix in prefixes if prefix in _GRAMMAR.known_words), letters[at : at + 1])
        yield word
        at += len(word)


class _Sentence:
    def __init__(self, text: bytes, first: int, last: int) -> None:
        placed = [(word, token) for token in _TOKEN.finditer(text, first, last) for word in _words_of(token[0])]
        words = (*(word for word, _ in placed), _END)
        self._tokens = [token for _, token in placed]
        # For each class, where its entries start, and where each of those ends. Places count words.
        self._spans: dict[str, dict[int, list[int]]] = defaultdict(dict)
        for start, word in enumerate(words):
            for length in _GRAMMAR.lengths.get(word, ()):
                for name in _GRAMMAR.classes_of.get(words[start : start + length], ()):
                    self._spans[name].setdefault(start, []).append(start + length)

    def find(self, phrases: list[Phrase]) -> Iterator[Found]:
        for phrase in phrases:
            if self._spans[phrase.unless]:
                continue
            first, *rest = phrase.slots
            for start, ends in self._spans[first].items():
                if reached := reduce(self._step, rest, set(ends)):
                    tokens = self._tokens[start : min(reached)]
                    yield Found(phrase.message, tokens[0].start(), tokens[-1].end())

    def _step(self, places: set[int], slot: str) -> set[int]:
        """Where a phrase can stand after one more slot."""
        if slot == _GAP:
            return {place + skipped for place in places for skipped in range(_LONGEST_GAP + 1)}
        reached: set[int] = set()
        for _ in range(_LONGEST_GAP):
            if not places:
                break
            reached |= self._after(slot, places)
            places = self._after("{filler}", places)
        return reached

    def _after(self, name: str, places: set[int]) -> set[int]:
        return {end for place in places for end in self._spans[name].get(place, ())}
