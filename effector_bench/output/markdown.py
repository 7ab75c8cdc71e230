"""A document as Markdown for a pull request. No text in it becomes markup, a link or a mention."""

import re
from collections.abc import Iterator, Sequence

from bench_core.text import printable, terminal_line
from effector_bench.output.document import Block, Document, Heading, Item, Items, Paragraph, Table, cell_text

# An underscore between two letters or digits is no markup.
_INLINE_MARKUP = re.compile(r"[\\`*\[\]<>&|~$!#]|(?<![^\W_])_|_(?![^\W_])")
# What would start a list, a rule or a CI runner's command.
_LINE_START_MARKUP = re.compile(r"^(\d*)([-+=:.)])")
# Renderers link addresses and mentions even when escaped, but not across a comment.
_LINKED_PLACES = re.compile(r"(?<=:)(?=//)|(?<=www)(?=\.)|(?<=@)")


def as_markdown(document: Document) -> str:
    return "\n\n".join(filter(None, map(_block, document))) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * (level + 2)} {_inline(text)}"
        case Paragraph(text):
            return _line(text)
        case Items(items):
            return "\n".join(_item_lines(items, ""))
        case Table():
            return _table(block)
        case _:
            longest_run = max(map(len, re.findall(r"`+", block.text)), default=0)
            fence = "`" * max(3, longest_run + 1)
            return "\n".join([fence, *map(terminal_line, block.text.expandtabs(4).split("\n")), fence])


def _item_lines(items: Sequence[Item | str], indent: str) -> Iterator[str]:
    for entry in items:
        item = Item(entry) if isinstance(entry, str) else entry
        yield f"{indent}- {_line(item.text)}"
        yield from _item_lines(item.children, f"{indent}  ")


def _table(table: Table) -> str:
    if not table.rows:
        return ""
    header, *rows = ([_inline(cell_text(cell)) for cell in row] for row in (table.header, *table.rows))
    alignment = ["---" if column < table.text_columns else "---:" for column in range(len(header))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, alignment, *rows))


def _line(text: str) -> str:
    escaped = _inline(text).strip()
    if re.match(r"\d+[.)]\S", escaped):  # a decimal number
        return escaped
    return _LINE_START_MARKUP.sub(lambda match: match[1] + _entity(match[2]), escaped)


def _inline(text: str) -> str:
    escaped = _INLINE_MARKUP.sub(lambda match: _entity(match[0]), printable(text))
    return _LINKED_PLACES.sub("<!---->", escaped)


def _entity(character: str) -> str:
    return f"&#{ord(character)};"
