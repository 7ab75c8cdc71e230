"""Which engines take a regular expression. No pattern is ever run on a text."""

import re
import warnings
from functools import cache, lru_cache
from typing import Any

import jsonschema_rs

# An escape, a whole character class, or the opening of a lookahead or lookbehind.
_PIECE = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]?|\(\?<?[=!]", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_MAY_BE_ESCAPED = frozenset("^$\\.*+?()[]{}|/" + "bBcdDfknpPrsStuvwWx0123456789")


def pieces(pattern: str) -> list[str]:
    """Its escapes, character classes and openings of lookarounds. What stands inside a class is not listed again."""
    return _PIECE.findall(pattern)


def escaped_characters(text: str) -> list[str]:
    return _ESCAPE.findall(text)


def without_escapes(text: str) -> str:
    return _ESCAPE.sub("", text)


@lru_cache(maxsize=256)
def is_strict_pattern(pattern: str) -> bool:
    """Whether it is valid in ECMAScript's Unicode mode, which JSON Schema uses."""
    # The library lets any punctuation be escaped, which that mode does not.
    for piece in pieces(pattern):
        for character in escaped_characters(piece):
            is_hyphen_in_class = character == "-" and piece.startswith("[")
            if character not in _MAY_BE_ESCAPED and not is_hyphen_in_class:
                return False
    return bool(_regex_validator().is_valid(pattern))


@lru_cache(maxsize=256)
def is_lenient_pattern(pattern: str) -> bool:
    """Whether it is valid in Python, or in ECMAScript outside its Unicode mode."""
    # ECMAScript also takes a hyphen after a class, as in [\w-.], outside its Unicode mode.
    if is_python_pattern(re.sub(r"(\\[dws])-", r"\1\\-", pattern)):
        return True
    return bool(_regex_validator().is_valid(pattern))


@lru_cache(maxsize=256)
def is_python_pattern(pattern: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(pattern)
    except (re.error, RecursionError, OverflowError):
        return False
    return True


@cache
def _regex_validator() -> Any:
    return jsonschema_rs.validator_for({"format": "regex"}, validate_formats=True)
