"""A document as text for a terminal or a CI log. No text in it can move the cursor or command the CI runner."""

from collections.abc import Iterator, Sequence

from bench_core.text import printable, terminal_line
from effector_bench.output.document import Block, Document, Heading, Item, Items, Paragraph, Table, cell_text

WIDTH = 110


def as_text(document: Document) -> str:
    lines: list[str] = []
    previous = None
    for block in document:
        if block_lines := _lines(block):
            if lines and (isinstance(block, Heading) or _needs_gap(previous, block)):
                lines.append("")
            lines += block_lines
            previous = block
    return "".join(f"{terminal_line(line)}\n" for line in lines)


def _needs_gap(previous: Block | None, block: Block) -> bool:
    """Sentences and lists run on after a heading or a sentence."""
    runs_on = isinstance(previous, Paragraph) and not isinstance(block, Table)
    return not (isinstance(previous, Heading) or runs_on)


def _lines(block: Block) -> list[str]:
    match block:
        case Heading(text, level):
            title = printable(text)
            return [title, "-" * min(WIDTH, _width(title))] if level == 1 else [title]
        case Paragraph(text):
            return _wrapped(text, "", "")
        case Items(items):
            return list(_item_lines(items, ""))
        case Table():
            return _table_lines(block)
        case _:
            return [f"    {line}".rstrip() for line in block.text.expandtabs(4).split("\n")]


def _item_lines(items: Sequence[Item | str], indent: str) -> Iterator[str]:
    for entry in items:
        item = Item(entry) if isinstance(entry, str) else entry
        yield from _wrapped(item.text, f"{indent}- ", f"{indent}  ")
        yield from _item_lines(item.children, f"{indent}  ")


def _table_lines(table: Table) -> list[str]:
    if not table.rows:
        return []
    rows = [[terminal_line(cell_text(cell)) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, column: int) -> str:
        padding = " " * (widths[column] - _width(cell))
        return cell + padding if column < table.text_columns else padding + cell

    return ["  ".join(padded(cell, column) for column, cell in enumerate(row)).rstrip() for row in rows]


def _wrapped(text: str, first_indent: str, indent: str) -> list[str]:
    line = printable(text)
    if len(first_indent + line) <= WIDTH:
        return [first_indent + line] if line else []
    from textwrap import TextWrapper

    return TextWrapper(WIDTH, first_indent, indent, break_long_words=False, break_on_hyphens=False).wrap(line)


def _width(text: str) -> int:
    """In a terminal's cells, of which a Chinese character takes two and a combining accent none."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
