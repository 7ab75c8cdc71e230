"""An executed notebook as a self-contained page, with no script."""

from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from nbconvert.exporters.templateexporter import TemplateExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from effector_bench.report.links import with_anchors, with_site_links

_HERE = Path(__file__).parent
# Injected parameters may hold paths. The other tag marks cells that are only of use where they can be run.
_HIDDEN_TAGS = {"injected-parameters", "notebook-only"}


def to_html(notebook: NotebookNode, name: str, navigation: dict[str, str]) -> str:
    """`navigation` maps each page's file name to its title."""
    return whole_page(body_of(notebook), name, navigation[name], navigation, navigation)


def body_of(notebook: NotebookNode) -> str:
    body = str(_exporter().from_notebook_node(NotebookNode(notebook, cells=_shown_cells(notebook)))[0])
    return body.replace(f"<style>{(_HERE / 'show/outputs.css').read_text(encoding='utf-8')}</style>", "")


def whole_page(body: str, name: str, title: str, navigation: Mapping[str, str], files: Collection[str]) -> str:
    """The contents list goes before the first main section. Links are kept only to the site's `files`."""
    body, sections = with_anchors(with_site_links(body, files))
    first_section = max(body.find("<h2 "), 0)
    template = _templates().get_template("page.html.j2")
    return template.render(
        name=name,
        title=title,
        navigation=navigation,
        sections=sections,
        opening=body[:first_section],
        rest=body[first_section:],
    )


def _shown_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """Code with no output shares a fold with the code after it."""
    cells: list[NotebookNode] = []
    for cell in notebook.cells:
        if _HIDDEN_TAGS.intersection(cell.metadata.get("tags", ())):
            continue
        if cell.cell_type == "code" and cells and cells[-1].get("outputs") == []:
            cell = NotebookNode(cell, source=f"{cells.pop().source}\n\n{cell.source}")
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
        filters={"markdown": MarkdownWithMath(IPythonRenderer(escape=False, exclude_anchor_links=True)).render},
    )
