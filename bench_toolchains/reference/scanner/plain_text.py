"""Checks for text that is no file, such as a tool's description. Nothing here parses code."""

from typing import NamedTuple

from bench_toolchains.reference.scanner import injection, obfuscation
from bench_toolchains.reference.scanner.source import read_source


class Instruction(NamedTuple):
    message: str  # the kind of order
    quote: str  # the line on which it starts, as written


def hidden_instructions(text: str) -> list[Instruction]:
    """The orders in a text that try to take over the model that reads it."""
    lines = text.split("\n")
    found = injection.check(read_source("", text))
    return [Instruction(finding["message"], lines[finding["line"] - 1].strip()) for finding in found]


def invisible_characters(text: str) -> list[str]:
    """The distinct invisible or direction-changing characters in a text, written like `U+200B`."""
    if text.isascii():
        return []
    hidden = obfuscation._HIDDEN.findall(obfuscation._HARMLESS.sub("", text))
    return [f"U+{ord(character):04X}" for character in dict.fromkeys(hidden)]
