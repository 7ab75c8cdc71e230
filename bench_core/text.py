"""Keeping users' text as text in terminals, logs and messages."""

import re

RUNNER_COMMAND = r"(##\w{,8})\["  # GitHub's older `##[`, Azure's `##vso[` and `##teamcity[`


def printable(text: str) -> str:
    """One line, with control and invisible characters spelled as escapes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def terminal_line(text: str) -> str:
    """`printable`, and no command to a CI runner: those start a line with `::`, or hold the like of `##vso[`."""
    line = printable(text)
    if line.lstrip().startswith("::"):
        line = line.replace("::", "\\::", 1)
    return re.sub(RUNNER_COMMAND, r"\1\\[", line) if "##" in line else line


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}… ({len(text) - limit:,} more characters)"


def counted(count: int, noun: str) -> str:
    """As in `1 tool` and `1,200 tools`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
