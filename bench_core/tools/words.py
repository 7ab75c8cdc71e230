"""Words of names and descriptions, in any script, and what tells a sentence from a list of keywords."""

import re
from collections.abc import Set
from functools import lru_cache
from itertools import chain, pairwise
from operator import getitem
from typing import Literal

from Stemmer import Stemmer

MAX_TEXT = 20_000  # characters read of one name or description
GIST = 300  # characters whose words stand for a description
OPENING = 24  # words in which a description must say what its tool does
_CACHED = 2**17  # tokens remembered

# "terse" is a label that adds to the name; "untied" a sentence that does not use the names early on.
Opening = Literal["sentence", "foreign", "terse", "untied", "nothing"]


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Articles and prepositions: the grammar that a list of keywords lacks.
_ARTICLES = _word_set("a an the all any each its your their")
_GLUE = _ARTICLES | _word_set(
    "of for from to in into on onto at by with within without about across between over under through via using "
    "against as per before after"
)
_OTHER_GLUE = _word_set(
    "el la los las un una del para por con en de le les une des du pour dans avec sur der die das den dem ein eine "
    "einen einer mit von aus zu um uma da dos em il di della het een van voor bir ile yang dari untuk dla och att"
)
_ANY_GLUE = _GLUE | _OTHER_GLUE
# Words that could be said of any tool.
_FILLER = _word_set(
    "this that it is are be can will you and or not if when use used useful tool function return returns example "
    "need str int float bool optional required todo tbd"
)
# Words that boilerplate shares with many tools' names.
_COMMON = (
    "data result output input json file text content information query search get list create run user request "
    "response value name id type format parameter analyze generate extract validate filter process api call"
)
_SYNONYMS = (
    "get fetch retrieve read obtain",
    "search find lookup",
    "create add make",
    "update edit modify change",
    "delete remove",
    "run execute exec",
)

_PUNCTUATION = ".,;:!?()`*\"'"
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"  # Thai to Chinese
_RUN = re.compile(rf"([{_UNSPACED}]+)|((?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])+)")
_CAMEL_PART = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+")

# A text's shape has a letter per word: n one of the tool's own words, w other content (W with a capital), a an article,
# p a preposition, o another language, c and/or, f filler. A comma ends a phrase and a full stop a sentence.
_LINK = "(?:pa{0,2}|a{1,2})"
# "search issues by label", "in a repository", or "the current weather."; the last must be closed, so that appending a
# name cannot complete it.
_OWN_PHRASE = re.compile(rf"n[nwc]{{0,3}}{_LINK}[nwW]|[nwWf]{_LINK}(?:n|[wW]n[nw]{{0,2}}(?:\.|{_LINK}[nwW]))")
# "shows the", "builds and" or "get details of": openings that no list of keywords supplies.
_OPENS_SENTENCE = re.compile(r"[nwW](?:a{1,2}|c|[nwW]{0,2}pa|[nwW]p)[nwW]")
_LABEL = re.compile(r"[wW]{0,2}n")
_OTHER_PHRASE = re.compile(r"[nwW]o{1,3}[nwW]")
_WORD_LIST = re.compile(r"[nwW]{8}|[nwWpf]{20}|[ap]{4}|^(?:[nwW],){8}")

# The start of `name (type): text`, `:param type name: text` or "- `name` - text".
_ENTRY = re.compile(
    r"\n[ \t]*+(?:(?:Args|Arguments|Parameters|Params):[ \t]*+)?+"
    r"(?:[-*•][ \t]++|\d++\.[ \t]++|[:@]param[ \t]++(?:\w++[ \t]++(?=\w++:))?+)?+"
    r"[`*]*+([\w.-]++)[`*]*+[ \t]*+(?:[(（][^\n:]{0,80}[)）][ \t]*+)?+(?:[:：]|[-–—] )"
)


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


_cut = Stemmer("english", 0).stemWord


_SAME_MEANING = {_cut(word): _cut(group.split()[0]) for group in _SYNONYMS for word in group.split()}


@lru_cache(maxsize=_CACHED)
def stems(token: str) -> frozenset[str]:
    """The content words of a name or token, cut so that `queries` meets `query` and `fetches` meets `get`."""
    word = token.strip(_PUNCTUATION)
    if word.isalpha() and word.isascii() and (word.islower() or word.istitle()):
        word = word.lower()
        return frozenset(() if word in _GLUE or word in _FILLER else [_SAME_MEANING.get(stem := _cut(word), stem)])
    parts = name_parts(token)
    if len(parts) == 1 and parts[0] != token:
        return stems(parts[0])
    return frozenset().union(*[stems(part) if part.isascii() and part.isalpha() else (part[:6],) for part in parts])


def content_words(text: str) -> frozenset[str]:
    return frozenset().union(*map(stems, text.split()))


def gist(description: str) -> frozenset[str]:
    return content_words(description.lstrip()[:GIST])


_COMMON_WORDS = content_words(_COMMON)


@lru_cache(maxsize=_CACHED)
def _shapes(token: str) -> tuple[str, str]:
    """A token's shape if it holds one of the tool's own words, and if it does not."""
    word = token.strip(_PUNCTUATION).lower()
    if word in _GLUE or word in _FILLER:
        shape = "a" if word in _ARTICLES else "p" if word in _GLUE else "c" if word in ("and", "or") else "f"
        if token[0].isupper():  # a new sentence, whether or not the last one was closed
            shape = ",." + shape
    elif word in _OTHER_GLUE or not (token.isascii() or "".join(stems(token)).isascii()):
        shape = "o"
    else:
        shape = "," if not stems(token) else "W" if token[0].isupper() else "w"
    end = "." if token[-1] in ".!?" else "," if token[-1] in ",;:" else ""
    return "n" + end, shape + end


def _opening(text: str) -> list[str]:
    """The first words of a text, up to where it starts over."""
    tokens = text.split(maxsplit=OPENING)[:OPENING]
    if tokens and tokens.count(tokens[0]) > 1:
        again = tokens.index(tokens[0], 1)
        if tokens[again : again + 2] == tokens[:2]:
            return tokens[:again]
    return tokens


@lru_cache(maxsize=_CACHED)
def _glue_in(name: str) -> list[tuple[str, str]]:
    """Each article or preposition in a name, after the word before it. Spelling out get_user_by_id is no sentence."""
    return [pair for pair in pairwise(("", *name_parts(name))) if pair[1] in _ANY_GLUE]


def opening_kind(description: str, names: list[str], own: frozenset[str]) -> Opening:
    """What a description opens with, given the names of the tool and its parameters, and the stems of those.

    An English sentence must use a word of the names. Names are nearly always English, so a sentence in another
    language is taken on trust.
    """
    tokens = _opening(description)
    if not description.isascii() and sum(not word.isascii() for word in gist(description) - own) >= 3:
        return "foreign"
    if echoes := [pair for pairs in map(_glue_in, names) for pair in pairs]:
        tokens = [
            "echo" if token in _ANY_GLUE and ((last.lower(), token) in echoes or ("", token) in echoes) else token
            for last, token in pairwise(["", *tokens])
        ]
    words, shapes = list(map(stems, tokens)), list(map(_shapes, tokens))

    def shape_with(wanted: Set[str]) -> str:
        return "".join(map(getitem, shapes, map(wanted.isdisjoint, words))).lstrip(",.")

    shape = shape_with(own)
    first = "".join(shape.partition(".")[:2])
    if _WORD_LIST.search(first):
        return "nothing"
    if _OTHER_PHRASE.search(shape):
        return "foreign"
    if first[:1] != "f" and _OWN_PHRASE.search(first):
        return "sentence"
    # Later, or after "Use this tool to", a common word such as `data` does not show that the text is about this tool.
    specific = shape_with(own - _COMMON_WORDS)
    names_it_early = "n" in specific.partition(".")[0][:5]
    if _OWN_PHRASE.search(specific) or (names_it_early and _OPENS_SENTENCE.match(first)):
        return "sentence"
    if not (tokens and tokens[0].istitle()) or own.issuperset(chain(*words[:2])):
        return "nothing"
    return "untied" if _OPENS_SENTENCE.match(first) else "terse" if _LABEL.match(specific) else "nothing"


@lru_cache(maxsize=2**12)  # siblings share parameters
def describes(text: str) -> bool:
    """Whether a parameter's text has content and does not open with a list of keywords. A short label is enough."""
    tokens = text.split(maxsplit=8)
    if len(tokens) >= 8 and _GLUE.isdisjoint(tokens) and _WORD_LIST.match("".join([_shapes(t)[1] for t in tokens[:8]])):
        return False
    return any(map(stems, tokens))


def documented_names(description: str) -> set[str]:
    """The names that a description explains one by one, in Google, Sphinx or bullet style."""
    pieces = _ENTRY.split("\n" + description)
    return {name for name, text in zip(pieces[1::2], pieces[2::2], strict=True) if describes(text)}
