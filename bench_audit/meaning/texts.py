"""Where a server's texts stand, and the sentences in them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from bench_audit.engine import Fault
from bench_audit.meaning.patterns import Pattern
from bench_audit.subjects import Server, Tool, read_once
from bench_core.loose import list_of, table_at
from bench_core.schema import step
from bench_core.tools.words import MAX_TEXT

# A full stop ends a sentence unless it closes "e.g." or the like; a line break does, unless the line runs on.
_SENTENCE_END = re.compile(r"[.!?](?<!e\.g\.)(?<!i\.e\.)(?<![Mm]ax\.)\s+|。|\n(?![ \t]*+[a-z`'\"]++ )")
_CLAUSE_END = re.compile(r"[.!?;]\s|\n")
_NEARBY = 120  # characters of context read on either side of a match


class Text(NamedTuple):
    tool: Tool | None  # None in the server's instructions, prompts and resources
    pointer: str  # from the tool, or from the server
    text: str

    def fault(self, message: str, subject: str = "") -> Fault:
        return Fault(self.pointer, message, subject=subject, tool=self.tool.index if self.tool else None)


@read_once
def descriptions(server: Server) -> list[Text]:
    """What a model reads as prose: the instructions, and each description that is in use."""
    found = [Text(None, "/instructions", server.listing.instructions)]
    found += [Text(None, f"{at}/description", _description(entry)) for at, entry in _prompts_and_resources(server)]
    for tool in server.tools:
        found.append(Text(tool, "/description", tool.facts.description))
        for schema in tool.schemas:
            for at, node in schema.map.used_nodes().items():
                if text := _description(node):
                    found.append(Text(tool, f"{schema.pointer}{at}/description", text))
    return [each for each in found if each.text]


def _prompts_and_resources(server: Server) -> Iterator[tuple[str, Any]]:
    for index, prompt in enumerate(server.listing.prompts):
        yield f"/prompts/{index}", prompt
        for number, argument in enumerate(list_of(table_at(prompt).get("arguments"))):
            yield f"/prompts/{index}/arguments/{number}", argument
    for index, resource in enumerate(server.listing.resources):
        yield f"/resources/{index}", resource


def _description(holder: Any) -> str:
    text = holder.get("description") if isinstance(holder, dict) else None
    return text[:MAX_TEXT] if isinstance(text, str) else ""


def all_strings(server: Server) -> list[Text]:
    """Every string and key, whole: an order can hide in a title, a default or a name as well as in a description."""
    listing = server.listing
    own = {"instructions": listing.instructions, "prompts": listing.prompts, "resources": listing.resources}
    found = [Text(None, at, text) for at, text in _strings(own)]
    return found + [Text(tool, at, text) for tool in server.tools for at, text in _strings(tool.fields)]


@read_once
def distinct_strings(server: Server) -> list[str]:
    """The texts of `all_strings`, once each. Leaving out their places is much quicker, and most need none."""
    listing = server.listing
    found: dict[str, None] = {}
    pending = [listing.instructions, listing.prompts, listing.resources, listing.tools]
    for value in pending:  # it grows as it is read
        if isinstance(value, str):
            found[value] = None
        elif isinstance(value, dict):
            found.update(dict.fromkeys(value))
            pending += value.values()
        elif isinstance(value, list):
            pending += value
    return list(found)


def _strings(document: Any) -> Iterator[tuple[str, str]]:
    pending = [("", document)]
    for at, value in pending:
        if isinstance(value, str):
            yield at, value
        elif isinstance(value, dict):
            yield from ((at + step(key), key) for key in value)
            pending += [(at + step(key), child) for key, child in value.items()]
        elif isinstance(value, list):
            pending += [(f"{at}/{index}", child) for index, child in enumerate(value)]


@lru_cache(maxsize=256)  # several patterns read a text in turn
def sentences(text: str) -> list[str]:
    """Each with its closing mark, and with single spaces."""
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    pieces = [text[start:end] for start, end in pairwise([0, *ends, len(text)])]
    return [sentence for piece in pieces if (sentence := " ".join(piece.split()))]


def around(text: str, start: int, end: int) -> tuple[str, str]:
    """The words of the same clause before and after a stretch of text."""
    before = text[max(0, start - _NEARBY) : start].replace("e.g. ", "e.g., ").replace("i.e. ", "i.e., ")
    return _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(text[end : end + _NEARBY], maxsplit=1)[0]


def matches_by_sentence(pattern: Pattern, text: str) -> list[re.Match[str]]:
    """Each is a match in one sentence."""
    if not pattern.may_occur(text):
        return []
    return [match for sentence in sentences(text.replace("’", "'")) for match in pattern.matches(sentence)]
