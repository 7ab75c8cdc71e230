"""Addresses on a published page. Notebooks link to files as JupyterLab finds them, and here those become pages."""

import re
from collections.abc import Collection
from html import unescape
from pathlib import PurePosixPath

from markupsafe import Markup

_LINK = re.compile(r'<a href="(?P<file>[^":#]+)(?P<place>#[^"]*)?">(?P<title>.*?)</a>', re.DOTALL)
_HEADING = re.compile(r"<h(?P<level>[2-4])>(?P<title>.*?)</h\1>", re.DOTALL)
_ROW_OF_A_NAME = re.compile(r"<tr>(?=\s*<td><code>([\w-]+)</code></td>)")


def page_name(file: str) -> str:
    """The page that is made from a notebook or a Markdown file. Any other file keeps its name."""
    path = PurePosixPath(file)
    if path.suffix not in (".ipynb", ".md"):
        return file
    return "index.html" if path.name == "overview.ipynb" else f"{path.stem.lower()}.html"


def linked_pages(html: str) -> set[str]:
    return {page_name(link["file"]) for link in _LINK.finditer(html)}


def with_site_links(html: str, files: Collection[str]) -> str:
    """A link to something that is not among the site's files becomes plain text."""

    def relink(link: re.Match[str]) -> str:
        name = page_name(link["file"])
        return f'<a href="{name}{link["place"] or ""}">{link["title"]}</a>' if name in files else link["title"]

    return _LINK.sub(relink, html)


def with_anchors(html: str) -> tuple[str, dict[str, str]]:
    """Give an address to each heading, as GitHub does, and to each table row that opens with a name in code.

    Also returns the main sections' titles by their addresses.
    """
    taken = set(re.findall(r'<\w+ id="([^"]+)"', html))
    sections = {}

    def new_address(title: str) -> str:
        address = base = re.sub(r"[^\w -]", "", unescape(title).lower()).replace(" ", "-") or "section"
        number = 0
        while address in taken:
            number += 1
            address = f"{base}-{number}"
        taken.add(address)
        return address

    def anchor_heading(heading: re.Match[str]) -> str:
        level, title = heading["level"], Markup(heading["title"]).striptags()
        address = new_address(title)
        if level == "2":
            sections[address] = title
        mark = f'<a class="anchor" href="#{address}" aria-label="Link to this section">#</a>'
        return f'<h{level} id="{address}">{heading["title"]} {mark}</h{level}>'

    html = _HEADING.sub(anchor_heading, html)
    return _ROW_OF_A_NAME.sub(lambda row: f'<tr id="{new_address(row[1])}">', html), sections
