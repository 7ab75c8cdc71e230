"""Tool search in Tier B: the same requests, put to each arm's tools."""

from pathlib import Path

from bench_audit.search import Requests, as_row
from bench_audit.search.engines import entry_of
from bench_audit.search.ranking import Catalogue
from bench_core.contract import Json


def search_arms(corpus: Path, arms: dict[str, dict[str, Json]]) -> list[Json]:
    """A row per arm and request in the `requests.json` beside the corpus, if there is one. It names tools by id.

    A tool that the compiler refused is never found.
    """
    path = corpus.with_name("requests.json")
    if not path.is_file():
        return []
    requests = Requests(path).by_tool
    rows = []
    for arm, definitions in arms.items():
        catalogue = Catalogue([entry_of(definition) for definition in definitions.values()])
        for place, tool_id in enumerate(definitions):
            rows += [{"arm": arm, **as_row(catalogue.rank(text, place, tool_id))} for text in requests.get(tool_id, ())]
    return rows
