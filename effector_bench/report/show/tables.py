"""DataFrames as tables, coloured tables and folded entries. Their other options are those of `show_rows`."""

import re
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import pandas as pd
from markupsafe import Markup

from effector_bench.report.show import markup
from effector_bench.report.show.markup import Html, emit, escaped, joined
from effector_bench.report.show.numbers import decimals, out_of, signed_number
from effector_bench.report.show.sections import Rows, show_rows

Format = str | Callable[[Any], object]

_TONES = {"good": "0,114,178", "warning": "230,159,0", "bad": "213,94,0"}
_LONG_WORD, _PART_START = re.compile(r"\S{16,}"), re.compile(r"(?<=[_/])(?=\w)")
_PROSE_LENGTH = 45  # a table with longer text is stacked on a phone, so that no column is out of view
_WIDE_COLUMNS = 10  # a table with more has upright headers, and its first column stays in view


def table(frame: pd.DataFrame, caption: str, formats: Mapping[Any, Format] | None = None, **layout: Any) -> None:
    """Formats are per column: a template such as `"{:.1%}"`, or a function."""
    _table(_with_index(frame), caption, formats or {}, lambda value: "", layout)


def heatmap(frame: pd.DataFrame, caption: str, *, signed: bool = False, **layout: Any) -> None:
    """Scores from 0 to 100 or, if signed, differences between them. Columns of text label the rows."""

    def colour(value: Any) -> str:
        if _is_missing(value) or not isinstance(value, Real):
            return ""
        number = float(value)
        return _background("warning" if number < 0 else "good", 0.6 * min(abs(number) / 100, 1))

    form: Format = signed_number if signed else lambda value: out_of(value, 100, 0)
    formats = dict.fromkeys(frame.select_dtypes("number").columns, form)
    _table(_with_index(frame), caption, formats, colour, {"fold_above": 40} | layout)


def grid(frame: pd.DataFrame, caption: str, tones: Mapping[str, str], **layout: Any) -> None:
    """A heatmap of words. `tones` maps a cell's text, or a link's, to "good", "warning" or "bad"."""

    def colour(value: Any) -> str:
        word = Markup(value).striptags() if isinstance(value, Html) else str(value)
        tone = tones.get(word)
        return _background(tone, 0.15 if tone == "good" else 0.45) if tone else ""

    _table(_with_index(frame), caption, {}, colour, layout)


def records(
    frame: pd.DataFrame,
    caption: str,
    formats: Mapping[Any, Format] | None = None,
    *,
    code: tuple[str, ...] = (),
    anchors: str = "",
    **layout: Any,
) -> None:
    """A folded entry per row, titled by its first two columns. The `code` columns are shown as JSON.

    With `anchors`, an entry's address is that prefix and its first column.
    """
    frame = _with_index(frame)
    keys = [key for key in frame.columns if key != layout.get("by")][2:]
    forms = {**dict.fromkeys(code, markup.code), **(formats or {})}
    labels = {key: escaped(key) for key in keys}
    addressed: set[object] = set()  # a row may stand in several groups

    def entry(name: object, title: object, *values: object) -> str:
        fields = ""
        for key, value in zip(keys, values, strict=True):
            if not _is_missing(value) and (key in code or value not in ("", [], ())):
                fields += f"<b>{labels[key]}</b><div>{_cell(value, forms.get(key))}</div>"
        # The address lies inside the fold, which a browser then opens.
        address = f' id="{escaped(anchors + str(name))}"' if anchors and name not in addressed else ""
        addressed.add(name)
        summary = f"<b>{escaped(name, 200)}</b> {'' if _is_missing(title) else escaped(title, 300)}"
        body = f'<div class="fields"{address}>{fields}</div>'
        return f'<details class="record"><summary>{summary}</summary>{body}</details>'

    layout.setdefault("fold_above", 12)
    show_rows(frame, caption, lambda rows: "".join(entry(*row) for row in rows), **layout)


def bars(percentages: "pd.Series[float]", title: str) -> None:
    """A bar per name, as HTML: for a page that would otherwise not wait for matplotlib."""
    rows = "".join(
        f'<tr><td>{escaped(name, 100)}</td><td class="number">{out_of(value, 100, 1)}%</td>'
        f'<td class="bar"><div style="width:{value:.1f}%"></div></td></tr>'
        for name, value in percentages.items()
    )
    emit(f'<p class="title">{escaped(title)}</p><table class="bars">{rows}</table>')


def _with_index(frame: pd.DataFrame) -> pd.DataFrame:
    """An index that says something becomes the first columns. Bare row numbers are dropped."""
    names = [name or "" for name in frame.index.names]
    if not any(names) and (frame.empty or pd.api.types.is_integer_dtype(frame.index)):
        return frame
    return frame.reset_index(names=names, allow_duplicates=True)


def _table(
    frame: pd.DataFrame,
    caption: str,
    formats: Mapping[Any, Format],
    colour: Callable[[Any], str],
    layout: Mapping[str, Any],
) -> None:
    columns = [(name, kind) for name, kind in frame.dtypes.items() if name != layout.get("by")]
    titles = [escaped(" ".join(map(str, name)) if isinstance(name, tuple) else name) for name, _ in columns]
    forms = [formats.get(name) for name, _ in columns]
    are_numbers = [name in formats or pd.api.types.is_numeric_dtype(kind) for name, kind in columns]
    classes = [' class="number"' if is_number else "" for is_number in are_numbers]
    head = "".join(f"<th{kind}>{title}</th>" for title, kind in zip(titles, classes, strict=True))
    labels = [f' data-label="{escaped(Markup(title).striptags())}"' for title in titles]

    def render(rows: Rows) -> str:
        is_prose = len(columns) > 2 and any(_is_prose(value) for row in rows for value in row[1:])
        body = ""
        for row in rows:
            cells = (
                f"<td{kind}{label if is_prose else ''}{colour(value)}>{_cell(value, form)}</td>"
                for value, kind, label, form in zip(row, classes, labels, forms, strict=True)
            )
            body += f"<tr>{''.join(cells)}</tr>"
        shape = "wide" if len(columns) > _WIDE_COLUMNS else "plain"
        if is_prose:
            shape = "prose"
        whole = f'<table class="{shape}"><thead><tr>{head}</tr></thead>{body}</table>'
        return f'<div class="scroll" tabindex="0">{whole}</div>'

    show_rows(frame, caption, render, **layout)


def _cell(value: Any, form: Format | None) -> str:
    if _is_missing(value):
        return "–"
    if form is not None:
        value = form.format(value) if isinstance(form, str) else form(value)
    if isinstance(value, list | tuple):
        return joined(value).markup
    if isinstance(value, Html):
        return value.markup
    if pd.api.types.is_bool(value):
        return "yes" if value else "no"
    if pd.api.types.is_integer(value):
        return f"{value:,}".replace("-", "−")
    if isinstance(value, float):
        return decimals(value, 0 if value.is_integer() else 2)
    # A long name or path may break between its parts, so that a table fits a phone.
    return _LONG_WORD.sub(lambda word: _PART_START.sub("<wbr>", word[0]), escaped(value))


def _is_missing(value: Any) -> bool:
    return pd.api.types.is_scalar(value) and bool(pd.isna(value))


def _is_prose(value: object) -> bool:
    if isinstance(value, Html):
        return "<pre>" in value.markup
    return isinstance(value, str | list | tuple) and len(str(value)) > _PROSE_LENGTH


def _background(tone: str, opacity: float) -> str:
    return f' style="background:rgba({_TONES[tone]},{opacity:.2f})"'
