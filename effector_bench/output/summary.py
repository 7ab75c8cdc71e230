from bench_core.results import Results
from effector_bench.output.document import Document
from effector_bench.output.results import results_document
from effector_bench.output.terminal import as_text


def result_sections(results: Results) -> Document:
    return results_document(results)


def render(document: Document, *, markdown: bool) -> str:
    return as_text(document)
