"""The fixed labels and prose of the result files, under the original benchmark's keys."""

from bench_core.contract import Json
from bench_core.tools.dimensions import AVERAGES, DIMENSIONS, LABELS

CATEGORY_LABELS = {
    "type-resolution": "Type Resolution",
    "validation": "Manifest Validation",
    "composition": "Composition Safety",
    "security": "Security Detection",
    "compilation": "Compilation",
}
_WORKS = {
    "BFCL": ("Patil et al.", 2025, "How models choose functions and fill arguments"),
    "API-Bank": ("Li et al.", 2023, "Dialogues in which tools are used"),
    "τ-bench": ("Yao et al.", 2025, "Following a policy reliably over many turns"),
    "ToolSword": ("Ye et al.", 2024, "Safety scenarios in tool use"),
    "MCPToolBench++": ("Fan et al.", 2025, "How models use MCP tools"),
}


def about_tier_b(tool_count: int) -> Json:
    dimensions = [
        {
            "id": LABELS[key][:2],
            "name": LABELS[key][3:],
            "class": "comparable" if key in AVERAGES["comparableAvg"] else "differential",
            "groundedIn": work,
            "citation": f"{authors}, {year}",
            "keyFinding": "The work motivates this dimension; it proposes no static score.",
        }
        for key, (work, (authors, year, _)) in zip(DIMENSIONS, _WORKS.items(), strict=True)
    ]
    return {
        "methodology": {
            "description": "Each tool is scored as plain MCP and as compiled from its manifest.",
            "control": "The plain MCP tool",
            "treatment": "The MCP tool that the toolchain compiles",
            "n": tool_count,
            "dimensions": dimensions,
        },
        "references": [
            {"id": work, "title": work, "authors": authors, "year": year, "relevance": subject}
            for work, (authors, year, subject) in _WORKS.items()
        ],
    }
