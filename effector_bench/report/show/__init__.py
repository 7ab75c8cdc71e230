"""How notebooks display text, tables and figures. Every value is escaped, so users' text stays text.

docs/show.md describes each name.
"""

from effector_bench.report.show.differences import difference
from effector_bench.report.show.evidence import answers, cases, rule, rule_title
from effector_bench.report.show.figures import COLOURS, axes, bar_chart, dot_chart, figure, label, legend, matrix_chart
from effector_bench.report.show.markup import Html, code, heading, html, joined, link, note, text
from effector_bench.report.show.numbers import count, decimals, interval, percent, ratio, signed_number
from effector_bench.report.show.sections import MAX_ROWS, link_to_rows
from effector_bench.report.show.tables import bars, grid, heatmap, records, table
from effector_bench.report.show.toolchains import (
    compiling_harm,
    toolchain,
    toolchain_names,
    toolchain_notes,
    toolchain_result,
    toolchain_versions,
)

__all__ = [
    "COLOURS",
    "MAX_ROWS",
    "Html",
    "answers",
    "axes",
    "bar_chart",
    "bars",
    "cases",
    "code",
    "compiling_harm",
    "count",
    "decimals",
    "difference",
    "dot_chart",
    "figure",
    "grid",
    "heading",
    "heatmap",
    "html",
    "interval",
    "joined",
    "label",
    "legend",
    "link",
    "link_to_rows",
    "matrix_chart",
    "note",
    "percent",
    "ratio",
    "records",
    "rule",
    "rule_title",
    "signed_number",
    "table",
    "text",
    "toolchain",
    "toolchain_names",
    "toolchain_notes",
    "toolchain_result",
    "toolchain_versions",
]
