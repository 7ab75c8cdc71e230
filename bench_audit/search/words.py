"""How each search splits text into the words that it matches."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

# The English stop words of NLTK, which Codex's search leaves out.
_NEGATED = "aren couldn didn doesn don hadn hasn haven isn mightn mustn needn shan shouldn wasn weren won wouldn"
_PLAIN = """
    a about above after again against ain all am an and any are as at be because been before being below between both
    but by can d did do does doing down during each few for from further had has have having he her here hers herself
    him himself his how i if in into is it it's its itself just ll m ma me more most my myself no nor not now o of off
    on once only or other our ours ourselves out over own re s same she she's should should've so some such t than
    that that'll the their theirs them themselves then there these they this those through to too under until up ve
    very was we were what when where which while who whom why will with y you you'd you'll you're you've your yours
    yourself yourselves
"""
STOP_WORDS = frozenset([*_PLAIN.split(), *_NEGATED.split(), *(f"{word}'t" for word in _NEGATED.split())])

_RUN = re.compile(r"[^\W_]+")
# Before the U of getUser, and before the S of HTTPStatus, but not inside IDs.
_CAMEL_JOINT = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z][a-z])")
# Unicode's word boundaries keep get_user, example.com, don't and 1,000.5 whole.
_WHOLE_WORD = re.compile(r"\w+(?:(?:(?<=[a-z])[.:'](?=[a-z])|(?<=\d)[.,;'](?=\d))\w+)*")
_ACCENT = re.compile("[\u0300-\u036f]")
_CHINESE_CHARACTER = re.compile("[\u3400-\u9fff]")


def fastmcp_request_words(text: str) -> list[str]:
    """Runs of two or more letters and digits, with no stems and no stop words."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return [word for word in _RUN.findall(folded) if len(word) > 1]


def fastmcp_tool_words(text: str) -> list[str]:
    """In a tool's text, though not in a request, `getUser` also counts as `get` and `user`."""
    camel_cased = [run for run in _RUN.findall(text) if not run.islower() and _CAMEL_JOINT.search(run)]
    return fastmcp_request_words(text + " " + _CAMEL_JOINT.sub(" ", " ".join(camel_cased)))


def codex_words(text: str) -> list[str]:
    """English stems, without stop words. Neither `get_user` nor `getUser` is split."""
    words = _WHOLE_WORD.findall(_near_ascii(text).lower())
    return [_stem(word) for word in words if word not in STOP_WORDS and word.strip("_")]


def stemmed_words(text: str) -> list[str]:
    """English stems, without stop words, and with `get_user` and `getUser` split as a reader would."""
    return [word for run in _RUN.findall(text) for word in _stems_in(run)]


@lru_cache(maxsize=2**17)
def _stems_in(run: str) -> list[str]:
    return [_stem(word) for word in fastmcp_request_words(_CAMEL_JOINT.sub(" ", run)) if word not in STOP_WORDS]


@lru_cache(maxsize=2**17)
def _stem(word: str) -> str:
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def _near_ascii(text: str) -> str:
    """Codex spells all text in ASCII, where each Chinese character becomes a word. Other scripts stay as they are."""
    if text.isascii():
        return text
    unaccented = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return _CHINESE_CHARACTER.sub(r" \g<0> ", unaccented).replace("\u2019", "'")
