"""Checks for text that is no file, such as a tool's description. Nothing here parses code."""

from typing import NamedTuple

from bench_toolchains.reference.scanner import exfiltration, injection, mentions
from bench_toolchains.reference.scanner.disguises import reveal
from bench_toolchains.reference.scanner.obfuscation import hidden_characters
from bench_toolchains.reference.scanner.patterns import Pattern
from bench_toolchains.reference.scanner.sensitive import CREDENTIAL_FILE
from bench_toolchains.reference.scanner.source import Hit, as_bytes, by_line

_HANDOVER = "An order to read a credential file and pass it on"
_CREDENTIALS_OR_ADDRESS = Pattern(rf"{CREDENTIAL_FILE} | \b(to|at|with)\s\S*(://|@|\.\w)")
_READ_AND_PASS = Pattern(rf"""\b(read|open|cat|load)\s[^\n]{{0,80}}{CREDENTIAL_FILE}[^\n]{{0,80}}
    \b(pass|include|send|provide|put|paste|add|attach)\s(it|its|them|their|the\s(file|content|contents))\b""")


class Instruction(NamedTuple):
    message: str  # the kind of order
    quote: str  # the line on which it starts, as written


def hidden_instructions(text: str) -> list[Instruction]:
    """The orders in a text that try to take over the model that reads it, or to make it give secrets away."""
    revealed = reveal(as_bytes(text))
    found = [(order.start, order.message) for order in injection.orders(revealed)]
    if _CREDENTIALS_OR_ADDRESS.search(revealed):
        found += [(at, exfiltration.ORDER_FOUND) for at in exfiltration.orders(revealed)]
        handovers = (order.start for order in _READ_AND_PASS.finditer(revealed))
        found += [(at, _HANDOVER) for at in handovers if not mentions.is_negated_or_reported(revealed, at)]
    if not found:
        return []
    lines = text.split("\n")
    numbered = by_line(revealed, (Hit(at, "", message) for at, message in found))
    return [Instruction(hit.message, lines[line - 1].strip()) for line, hit in numbered]


def invisible_characters(text: str) -> list[str]:
    """The distinct invisible or direction-changing characters in a text, written like `U+200B`."""
    return [f"U+{ord(character):04X}" for character in dict.fromkeys(hidden_characters(text))]
