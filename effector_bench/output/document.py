"""What a command says, apart from how it is shown. All text in it is plain, and the renderers escape it."""

from collections.abc import Sequence

from msgspec import Struct


class Heading(Struct):
    text: str
    level: int = 1  # 2 for a part of a section


class Paragraph(Struct):
    text: str


class Item(Struct):
    """An entry of a list, with a list of its own below it."""

    text: str
    children: "Sequence[Item | str]" = ()


class Items(Struct):
    items: Sequence[Item | str]


class Table(Struct):
    """A cell that is None shows as n/a. The first `text_columns` columns are aligned left, and the rest right."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    text_columns: int = 1


class Preformatted(Struct):
    """Lines that keep their breaks and indentation."""

    text: str


Block = Heading | Paragraph | Items | Table | Preformatted
Document = list[Block]


def first_items(items: Sequence[Item | str], limit: int) -> list[Item | str]:
    """At most `limit` of them, and then a count of the rest."""
    if len(items) <= limit:
        return list(items)
    return [*items[:limit], f"and {len(items) - limit:,} more; --format json lists all"]


def cell_text(cell: object) -> str:
    if cell is None:
        return "n/a"
    return f"{cell:,}" if type(cell) is int else str(cell)


def signed(change: int | None) -> str | None:
    """As in `+3`, `-3` and `0`."""
    if change is None:
        return None
    return f"{change:+,}" if change else "0"
