"""Executed notebooks and Markdown files as self-contained pages, with no script."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup
from nbconvert.exporters.templateexporter import TemplateExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from effector_bench.report.links import with_anchors, with_moved_addresses, with_site_links

_HERE = Path(__file__).parent
# Injected parameters may hold paths. The other tags mark cells that are only of use where they can be run.
_HIDDEN_TAGS = {"injected-parameters", "notebook-only", "go-further"}


class Draft(NamedTuple):
    """A page before its links, contents list and navigation are made."""

    name: str  # of its file
    title: str
    body: str
    parent: str = ""  # the page that it was split from


def notebook_drafts(notebook: NotebookNode, name: str, title: str) -> list[Draft]:
    """The notebook's page, then a page for each output that asks for its own, which leaves a link behind."""
    cells = _shown_cells(notebook)
    parts: list[Draft] = []

    def split_off(output: NotebookNode) -> NotebookNode:
        caption = output.get("metadata", {}).get("own_page")
        if not caption:
            return output
        file = f"{Path(name).stem}-{len(parts) + 2}.html"
        rows = _without_style(output.data["text/html"]).replace(
            '<details class="rows">', '<details class="whole" open>', 1
        )
        opening = Markup('<h1>{}</h1><p>This is a part of <a href="{}">{}</a>.</p>').format(caption, name, title)
        parts.append(Draft(file, caption, str(opening) + rows, parent=name))
        link = Markup('<p><a href="{}">{}</a></p>').format(file, caption)
        return NotebookNode(output, data={"text/html": str(link)})

    cells = [
        NotebookNode(cell, outputs=list(map(split_off, cell.outputs))) if "outputs" in cell else cell for cell in cells
    ]
    body = _without_style(str(_exporter().from_notebook_node(NotebookNode(notebook, cells=cells))[0]))
    return [Draft(name, title, with_moved_addresses(body, {part.name: part.body for part in parts})), *parts]


def markdown_draft(source: str, name: str, title: str = "") -> Draft:
    """With no title, the first heading gives it."""
    return Draft(name, title or source.partition("\n")[0].lstrip("# "), _markdown(source))


def whole_page(draft: Draft, navigation: Mapping[str, str], files: Mapping[str, str]) -> str:
    """`navigation` maps file names to titles. `files` is as for `with_site_links`."""
    body, sections = with_anchors(with_site_links(draft.body, files))
    first_section = max(body.find("<h2 "), 0)
    template = _templates().get_template("page.html.j2")
    return template.render(
        title=draft.title,
        navigation=navigation,
        current=draft.parent or draft.name,
        opening=body[:first_section],
        sections=sections,
        rest=body[first_section:],
        data=files.get(str(Path(draft.parent or draft.name).with_suffix(".json"))),
    )


def _without_style(html: str) -> str:
    """Each output carries the style sheet, which a page holds once."""
    return html.replace(f"<style>{(_HERE / 'show/outputs.css').read_text(encoding='utf-8')}</style>", "")


def _markdown(source: str) -> str:
    return str(MarkdownWithMath(IPythonRenderer(escape=False, exclude_anchor_links=True)).render(source))


def _shown_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """Neighbouring cells of code become one, with one fold for their code, unless a heading comes between."""
    cells: list[NotebookNode] = []
    for cell in notebook.cells:
        if _HIDDEN_TAGS.intersection(cell.metadata.get("tags", ())):
            continue
        if cell.cell_type == "code":
            # Warnings name files of the machine that ran the notebook.
            source, outputs = cell.source, [output for output in cell.outputs if output.get("name") != "stderr"]
            opens_section = bool(outputs) and "heading" in outputs[0].get("metadata", {})
            if cells and cells[-1].cell_type == "code" and not opens_section:
                previous = cells.pop()
                source, outputs = f"{previous.source}\n\n{source}", previous.outputs + outputs
            cell = NotebookNode(cell, source=source, outputs=outputs)
        cells.append(cell)
    return cells


@cache
def _templates() -> Environment:
    return Environment(loader=FileSystemLoader(_HERE), autoescape=True)


@cache
def _exporter() -> TemplateExporter:
    return TemplateExporter(
        template_name="base",
        template_file="cells.html.j2",
        extra_template_paths=[str(_HERE)],
        default_preprocessors=[],
        filters={"markdown": _markdown},
    )
