"""Tool search in Tier B: the same requests, put to each arm's tools."""

from collections.abc import Sequence
from pathlib import Path

from bench_audit.search import Requests, as_row
from bench_audit.search.engines import entry_of
from bench_audit.search.ranking import Catalogue
from bench_core.contract import Json
from bench_core.tools.corpus import ToolEntry
from bench_core.tools.experiment import Emitted


def search_arms(corpus: Path, tools: Sequence[ToolEntry], emitted: Sequence[Emitted]) -> list[Json]:
    """A row per arm and request in the `requests.json` beside the corpus, if there is one. It names tools by id.

    A tool that the compiler refused is never found.
    """
    path = corpus.with_name("requests.json")
    if not path.is_file():
        return []
    requests = Requests(path).by_tool
    arms = {
        "baseline": {tool.id: tool.baseline for tool in tools},
        "annotated": {tool.id: tool.annotated for tool in tools if tool.annotated is not None},
        "effector": {tool.id: out.tool for tool, out in zip(tools, emitted, strict=True)},
    }
    rows = []
    for arm, definitions in arms.items():
        catalogue = Catalogue([entry_of(definition) for definition in definitions.values()])
        for place, tool_id in enumerate(definitions):
            rows += [{"arm": arm, **as_row(catalogue.rank(text, place, tool_id))} for text in requests.get(tool_id, ())]
    return rows
