"""Addresses on a published page. Notebooks link to files as JupyterLab finds them, and here those become pages."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import PurePosixPath

from markupsafe import Markup

_LINK = re.compile(r'<a href="(?P<file>[^":#]+)(?P<place>#[^"]*)?">(?P<title>.*?)</a>', re.DOTALL)
_LOCAL_LINK = re.compile(r'<a href="#(?P<address>[^"]+)">')
_ADDRESS = re.compile(r'<\w+ id="([^"]+)"')
_HEADING = re.compile(r"<h(?P<level>[2-4])>(?P<title>.*?)</h\1>", re.DOTALL)


@cache
def page_name(file: str) -> str:
    """The page that is made from a notebook or a Markdown file. Any other file keeps its name."""
    path = PurePosixPath(file)
    stem = path.stem.lower()
    if path.suffix == ".ipynb":
        return "index.html" if stem == "overview" else f"{stem}.html"
    if path.suffix == ".md":
        # The manual has pages that are named as notebooks are, such as audit.md.
        return f"{stem}.html" if stem.endswith(("rules", "methodology")) else f"docs-{stem}.html"
    return file


def linked_pages(html: str) -> set[str]:
    return {page_name(link["file"]) for link in _LINK.finditer(html)}


def with_site_links(html: str, files: Mapping[str, str]) -> str:
    """`files` maps each `page_name` that the site has to its file. A link to anything else becomes plain text."""

    def relink(link: re.Match[str]) -> str:
        file = files.get(page_name(link["file"]))
        return f'<a href="{file}{link["place"] or ""}">{link["title"]}</a>' if file else link["title"]

    return _LINK.sub(relink, html)


def with_moved_addresses(html: str, parts: Mapping[str, str]) -> str:
    """Links within a page follow what was split from it. `parts` maps each such file to its HTML."""
    homes = {address: file for file, part in parts.items() for address in _ADDRESS.findall(part)}
    homes |= dict.fromkeys(_ADDRESS.findall(html), "")
    return _LOCAL_LINK.sub(lambda link: f'<a href="{homes.get(link["address"], "")}#{link["address"]}">', html)


def with_anchors(html: str) -> tuple[str, dict[str, str]]:
    """Give each heading an address, as GitHub does. Also returns the main sections' titles by their addresses."""
    taken = set(_ADDRESS.findall(html))
    sections = {}

    def new_address(title: str) -> str:
        address = base = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") or "section"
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

    return _HEADING.sub(anchor_heading, html), sections
