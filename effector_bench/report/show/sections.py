"""Laying out many rows: in groups, in folded parts, and past a limit as an even share of each group."""

from collections.abc import Callable, Hashable

import pandas as pd

from bench_core.fingerprint import fingerprint
from effector_bench.report.show.markup import Html, emit, escaped, link

MAX_ROWS = 10_000
_PART_ROWS = 250
_BOX_ROWS = 40

Rows = list[tuple[object, ...]]


def show_rows(
    frame: pd.DataFrame,
    caption: str,
    render: Callable[[Rows], str],
    *,
    by: str | None = None,
    empty: str = "None.",
    folded: bool | None = None,
    fold_above: int = 20,
    json: str = "",
    own_page: bool = False,
    linked: bool = False,
    about: str | Html = "",
) -> None:
    """`render` turns some of the rows, without the column `by`, into HTML. docs/show.md explains the options."""
    title = escaped(caption)
    if frame.empty:
        emit(f'<p><span class="title">{title}:</span> {escaped(empty)}</p>')
        return
    groups = _groups(frame, by)
    quota = _even_quota([len(places) for places in groups.values()])
    kept = [place for places in groups.values() for place in places[:quota]][:MAX_ROWS]
    columns = frame if by is None else frame.drop(columns=by)
    rows = dict(zip(kept, columns.iloc[kept].itertuples(index=False, name=None), strict=True))
    is_long = len(frame) > fold_above
    is_open = folded is False or not is_long
    lay_out = _in_view if folded is False else _in_parts
    body = f'<p class="caption">{escaped(about)}</p>' if about else ""
    for name, places in groups.items():
        if shown := [rows[place] for place in places[:quota] if place in rows]:
            parts = lay_out(shown, render)
            if linked:  # inside the fold, which a browser then opens
                parts = f'<div id="{_address(caption, name)}">{parts}</div>'
            size = f"{len(places):,}" if len(shown) == len(places) else f"{len(shown):,} of {len(places):,}"
            body += parts if by is None else _fold(f"{escaped(name)} ({size})", parts, "group", is_open)
    if len(kept) < len(frame):
        body += _left_out(len(kept), len(frame), json)
    if folded is None:  # groups fold themselves, so only very many of them need a fold around them
        folded = is_long and (by is None or len(groups) > 3 * fold_above)
    if own_page:
        emit(_fold(title, body, "rows", False), own_page=caption)
    elif folded:
        emit(_fold(f"{title} ({len(frame):,})", body, "rows", False))
    else:
        emit(f'<p class="title">{title}</p>{body}')


def link_to_rows(title: object, caption: str, group: object = "") -> Html:
    """A link to one group of the rows that this notebook shows under `caption`, with `linked=True`."""
    return link(title, f"#{_address(caption, group)}")


def _address(caption: str, group: object) -> str:
    return f"rows-{fingerprint(caption, str(group))}"


def _groups(frame: pd.DataFrame, by: str | None) -> dict[Hashable, list[int]]:
    """Each group's row numbers, with the groups in the order in which they first appear."""
    if by is None:
        return {"": list(range(len(frame)))}
    groups: dict[Hashable, list[int]] = {}
    for place, name in enumerate(frame[by].astype(object).fillna("Other")):
        groups.setdefault(name, []).append(place)
    return groups


def _even_quota(sizes: list[int]) -> int:
    """The most rows that any group may show. Small groups stay whole, and leave their share to the large ones."""
    room = MAX_ROWS
    for place, size in enumerate(sorted(sizes)):
        share = room // (len(sizes) - place)
        if size > share:
            return max(share, 1)
        room -= size
    return MAX_ROWS


def _in_view(rows: Rows, render: Callable[[Rows], str]) -> str:
    """Many rows scroll in a box, so that what follows them can be found."""
    return f'<div class="long" tabindex="0">{render(rows)}</div>' if len(rows) > _BOX_ROWS else render(rows)


def _in_parts(rows: Rows, render: Callable[[Rows], str]) -> str:
    """A browser lays out only the parts that are open."""
    parts = [render(rows[:_PART_ROWS])]
    for start in range(_PART_ROWS, len(rows), _PART_ROWS):
        part = rows[start : start + _PART_ROWS]
        parts.append(_fold(f"Rows {start + 1:,} to {start + len(part):,}", render(part), "group", False))
    return "".join(parts)


def _fold(title: str, body: str, kind: str, is_open: bool) -> str:
    return f'<details class="{kind}"{" open" if is_open else ""}><summary>{title}</summary>{body}</details>'


def _left_out(shown: int, total: int, json: str) -> str:
    rest = link(json, json).markup if json else "The JSON"
    return f'<p class="caption">{shown:,} of {total:,} rows are shown. {rest} has them all.</p>'
