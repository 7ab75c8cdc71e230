"""The words of names and descriptions, in any script."""

import re
from functools import lru_cache

from Stemmer import Stemmer

from bench_core.tools.vocabulary import ARTICLES, FILLER, GENERIC, LINKS, OTHER_LINKS, SYNONYMS, VERBS

MAX_TEXT = 20_000  # characters read of one name or description
OPENING = 60  # words and marks that stand for a description
KEYWORD_RUN = 8  # words
VERB_RUN = 5
_OPENING_CHARACTERS = 1_000
_CACHED = 2**17  # tokens remembered

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"  # Thai to Chinese
_MARKS = "\u0300-\u036f\u0900-\u0dff"  # accents, and the vowel signs of Indian scripts
_RUN = re.compile(rf"([{_UNSPACED}]+)|((?:[^\W_{_UNSPACED}]|[{_MARKS}])+)")
_CAMEL_PART = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+")
_TOKEN = re.compile(rf"[\w{_MARKS}]+|[.!?](?!\w)|[,;:(\n]")


@lru_cache(maxsize=_CACHED)
def name_parts(name: str) -> tuple[str, ...]:
    """`getHTTPStatus_v2` gives get, http, status, v and 2. Scripts without spaces give each pair of characters."""
    if name.isascii():
        return tuple(map(str.lower, _CAMEL_PART.findall(name, 0, MAX_TEXT)))
    parts: list[str] = []
    for unspaced, run in _RUN.findall(name[:MAX_TEXT]):
        if unspaced:
            parts += [unspaced[start : start + 2] for start in range(max(1, len(unspaced) - 1))]
        else:
            parts += name_parts(run) if run.isascii() else [run.lower()]
    return tuple(parts)


@lru_cache(maxsize=_CACHED)
def stem(word: str) -> str:
    """The stem of a lower-case word. In a language other than English, its first six letters stand in."""
    return Stemmer("english", 0).stemWord(word) if word.isascii() else word[:6]  # a Stemmer is not safe to share


_SAME_MEANING = {stem(word): stem(group[0]) for group in map(str.split, SYNONYMS) for word in group}


@lru_cache(maxsize=_CACHED)
def stems(token: str) -> frozenset[str]:
    """The content words of a name or token, cut so that `queries` meets `query` and `fetches` meets `get`."""
    words = [stem(part) for part in name_parts(token) if part not in _NO_CONTENT]
    return frozenset(_SAME_MEANING.get(word, word) for word in words)


_NO_CONTENT = ARTICLES | LINKS | FILLER
VERB_STEMS = frozenset().union(*map(stems, VERBS))
_VERB_FORMS = frozenset(map(stem, VERBS))
GENERIC_STEMS = frozenset().union(*map(stems, GENERIC))


def is_verb(token: str) -> bool:
    """Whether it is a form of a verb that the vocabulary knows. `get_user` is a name, and no verb."""
    return token.isalpha() and stem(token.lower()) in _VERB_FORMS


def opening(text: str) -> list[str]:
    """The first words and punctuation marks of a text. Articles are dropped here, so they can change no score."""
    tokens = _TOKEN.findall(text.lstrip(), 0, _OPENING_CHARACTERS)
    return [token for token in tokens if token not in ARTICLES][:OPENING]


def content_words(tokens: list[str]) -> frozenset[str]:
    return frozenset().union(*map(stems, tokens))


def is_keyword_list(tokens: list[str]) -> bool:
    """Whether the tokens are a run of lower-case words that nothing links, or of verbs, or of words and commas."""
    if len(tokens) < KEYWORD_RUN:
        return False
    if all(token.islower() and (is_verb(token) or token in GENERIC) for token in tokens[:VERB_RUN]):
        return True
    run = 0
    for token in tokens if tokens[0].islower() else tokens[: KEYWORD_RUN + 1]:
        run = run + 1 if token.islower() and token.isascii() and stems(token) and token not in OTHER_LINKS else 0
        if run == KEYWORD_RUN:
            return True
    return _is_comma_list(tokens)


def _is_comma_list(tokens: list[str]) -> bool:
    return tokens[1 : 2 * KEYWORD_RUN : 2] == [","] * KEYWORD_RUN


@lru_cache(maxsize=2**13)  # siblings share parameters
def describes(text: str) -> bool:
    """Whether a parameter's text has content and does not open with a list of keywords. A short label is enough."""
    tokens = opening(text[:200])
    return any(map(stems, tokens)) and not is_keyword_list(tokens[:KEYWORD_RUN]) and not _is_comma_list(tokens)
