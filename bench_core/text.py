"""Keeping users' text as text in terminals, XML and Markdown."""

import re


def printable(text: str) -> str:
    """One line, with control and invisible characters spelled as escapes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def terminal_line(text: str) -> str:
    """`printable`, and no command to a CI runner: those start a line with `::`, or hold `##[` or `##vso[`."""
    line = printable(text)
    if line.lstrip().startswith("::"):
        line = line.replace("::", "\\::", 1)
    return line.replace("##[", "##\\[").replace("##vso[", "##vso\\[")


def markdown_text(text: str) -> str:
    """One line that Markdown shows literally: no markup, HTML, maths, link, mention or table break."""
    escaped = re.sub(r"[\\`*_\[\]<>&|~$!#]", lambda match: f"&#{ord(match[0])};", printable(text))
    # Renderers link addresses and mentions even when escaped, but not across a comment.
    return re.sub(r"(?<=:)(?=//)|(?<=www)(?=\.)|(?<=@)", "<!---->", escaped)


def markdown_table(header: list[str], rows: list[list[object]]) -> str:
    lines = [header, ["---"] * len(header), *([markdown_text(str(cell)) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def text_table(header: list[str], rows: list[list[object]]) -> str:
    """Aligned columns for a terminal: the first to the left, the rest to the right."""
    lines = [header, *([printable(str(cell)) for cell in row] for row in rows)]
    first, *rest = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join("  ".join([line[0].ljust(first), *map(str.rjust, line[1:], rest)]) for line in lines)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}… ({len(text) - limit:,} more characters)"


def counted(count: int, noun: str) -> str:
    """As in `1 tool` and `1,200 tools`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
