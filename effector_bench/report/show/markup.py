"""Escaping, paragraphs and links."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path

import msgspec
from IPython.display import display
from markupsafe import Markup

from bench_core.text import printable, shorten

MAX_CHARACTERS = 1500
MAX_CODE_CHARACTERS = 6000
# Each output carries its style, since JupyterLab loads no style sheet of ours. A published page holds it once.
STYLE = f"<style>{(Path(__file__).parent / 'outputs.css').read_text(encoding='utf-8')}</style>"

_SAFE_TARGET = re.compile(r"https?://.+|[\w.#-][^:]*")


@dataclass(frozen=True, order=True)
class Html:
    """Markup that is already escaped. It is no `str`, which pandas would turn into plain text."""

    markup: str

    def __html__(self) -> str:
        return self.markup

    def _repr_html_(self) -> str:
        return _styled(self.markup)


def html(template: str, *values: object, **named: object) -> Html:
    """The template is the notebook's own HTML; the values that fill its `{}` are escaped."""
    filled = Markup(template).format(*map(_plain, values), **{key: _plain(value) for key, value in named.items()})
    return Html(str(filled))


def text(template: str, *values: object, **named: object) -> None:
    """A paragraph, from a template as for `html`."""
    emit(f"<p>{html(template, *values, **named).markup}</p>")


def note(template: str, *values: object, **named: object) -> None:
    """A paragraph in small print."""
    emit(f'<p class="caption">{html(template, *values, **named).markup}</p>')


def heading(title: str, level: int = 2) -> None:
    """For a section that only some runs have."""
    emit(f"<h{level}>{escaped(title)}</h{level}>", heading=level)


def link(title: object, target: str) -> Html:
    """The target is a web address, or a file as JupyterLab finds it: `tier_a.ipynb` or `docs/rules.md#R15`."""
    if not _SAFE_TARGET.fullmatch(target):
        return Html(escaped(title))
    return Html(f'<a href="{escape(target)}">{escaped(title)}</a>')


def joined(values: Iterable[object], separator: str = ", ") -> Html:
    return Html(escape(separator).join(map(escaped, values)))


def code(value: object) -> Html:
    """A block of indented JSON. Text keeps its lines, also where it is a value of the outermost object."""
    if isinstance(value, dict) and any(isinstance(item, str) and "\n" in item for item in value.values()):
        parts = (f"<i>{escaped(key)}</i>{code(item).markup}" for key, item in value.items() if item is not None)
        return Html("".join(parts))
    return Html(f"<pre>{escaped_lines(shorten(source_of(value), MAX_CODE_CHARACTERS))}</pre>")


def source_of(value: object, *, one_line: int = 60, sort_keys: bool = False) -> str:
    """Text as it is, and anything else as JSON: on one line if it is short, or else indented."""
    if isinstance(value, str):
        return value
    data = msgspec.json.encode(value, enc_hook=str, order="sorted" if sort_keys else None)
    return msgspec.json.format(data, indent=0 if len(data) <= one_line else 2).decode()


def escaped(value: object, limit: int = MAX_CHARACTERS) -> str:
    if isinstance(value, Html | Markup):
        return str(value.__html__())
    return escape(printable(shorten(str(value), limit)))


def escaped_lines(source: str) -> str:
    return escape("\n".join(map(printable, source.split("\n"))), quote=False)


def emit(markup: str, **metadata: object) -> None:
    display({"text/html": _styled(markup)}, raw=True, metadata=metadata)


def _styled(markup: str) -> str:
    """The last two classes stop JupyterLab from reading `$...$` as maths."""
    return f'{STYLE}<div class="bench tex2jax_ignore mathjax_ignore">{markup}</div>'


def _plain(value: object) -> object:
    """Numbers stay numbers, so that the template can format them."""
    if isinstance(value, Html):
        return Markup(value.markup)
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(shorten(value, MAX_CHARACTERS))
    return value
