"""How notebooks display text, tables and figures. Every value is escaped, so users' text stays text.

docs/notebooks.md describes each name.
"""

from effector_bench.report.show.differences import difference
from effector_bench.report.show.figures import COLOURS, axes, bar_chart, dot_chart, figure, label, legend, matrix_chart
from effector_bench.report.show.markup import Html, code, heading, html, joined, link, note, text
from effector_bench.report.show.numbers import count, decimals, interval, signed_number
from effector_bench.report.show.sections import MAX_ROWS
from effector_bench.report.show.tables import bars, grid, heatmap, records, table
from effector_bench.report.show.toolchains import toolchain, toolchain_notes

__all__ = [
    "COLOURS",
    "MAX_ROWS",
    "Html",
    "axes",
    "bar_chart",
    "bars",
    "code",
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
    "matrix_chart",
    "note",
    "records",
    "signed_number",
    "table",
    "text",
    "toolchain",
    "toolchain_notes",
]
