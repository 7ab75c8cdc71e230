"""Two values side by side, with what differs marked."""

import re
from difflib import SequenceMatcher

from bench_core.text import shorten
from effector_bench.report.show.markup import MAX_CODE_CHARACTERS, Html, escaped, escaped_lines, source_of

_CONTEXT_LINES = 12
_MAX_COMPARED = 2000  # lines or words; matching more than these is slow, so they are all marked


def difference(old: object, new: object, titles: tuple[str, str] = ("Before", "After")) -> Html:
    """Text is compared word by word, and anything else as lines of JSON, in which the order of keys does not count."""
    old_pieces, new_pieces = _pieces(old), _pieces(new)
    left, right = [], []
    for is_same, old_part, new_part in _aligned(old_pieces, new_pieces):
        if is_same:
            shared = escaped_lines(_without_middle(old_part))
            left.append(shared)
            right.append(shared)
        else:
            left.append(marked(old_part, "del"))
            right.append(marked(new_part, "ins"))
    return side_by_side({titles[0]: "".join(left), titles[1]: "".join(right)})


def side_by_side(blocks: dict[str, str]) -> Html:
    """Each block is a title and escaped code."""
    columns = "".join(f"<div><i>{escaped(title)}</i><pre>{block}</pre></div>" for title, block in blocks.items())
    return Html(f'<div class="pair">{columns}</div>')


def marked(source: str, tag: str) -> str:
    return f"<{tag}>{escaped_lines(shorten(source, MAX_CODE_CHARACTERS))}</{tag}>" if source else ""


def _pieces(value: object) -> list[str]:
    if isinstance(value, str):
        return re.findall(r"\w+|\W", value)
    # A comma is a piece of its own, so that a line does not differ merely because another follows it.
    return re.findall(r",\n|\n|.+?(?=,?$)", source_of(value, one_line=0, sort_keys=True), re.MULTILINE)


def _aligned(old: list[str], new: list[str]) -> list[tuple[bool, str, str]]:
    """Stretches of both sides, each with whether they are the same."""
    start = _shared_length(old, new)
    end = _shared_length(old[start:][::-1], new[start:][::-1])
    head, tail = "".join(old[:start]), "".join(old[len(old) - end :])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if max(len(old), len(new)) > _MAX_COMPARED:
        middle = [(False, "".join(old), "".join(new))]
    else:
        middle = [
            (step == "equal", "".join(old[old_start:old_end]), "".join(new[new_start:new_end]))
            for step, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes()
        ]
    return [(True, head, head), *middle, (True, tail, tail)]


def _shared_length(old: list[str], new: list[str]) -> int:
    differing = (place for place, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))


def _without_middle(shared: str) -> str:
    lines = shared.split("\n")
    hidden = len(lines) - 2 * _CONTEXT_LINES
    if hidden > _CONTEXT_LINES:
        lines[_CONTEXT_LINES:-_CONTEXT_LINES] = [f"… {hidden:,} lines that are the same"]
    return "\n".join(shorten(line, MAX_CODE_CHARACTERS) for line in lines)
