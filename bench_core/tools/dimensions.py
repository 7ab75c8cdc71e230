"""The five dimensions that both rubrics score, from 0 to 100."""

from bench_core.stats import rounded_mean

Scores = dict[str, int | None]  # None where a dimension does not apply

RUBRICS = ("blind", "classic")
REVISION = 2  # of the blind rubric. Raise it with any change to a score: scores of two revisions do not compare
DIMENSIONS = (
    "functionSelection",
    "parameterExtraction",
    "compositionSafety",
    "safetyPermissions",
    "schemaCompleteness",
)
AVERAGES = {
    "comparableAvg": ("functionSelection", "parameterExtraction", "schemaCompleteness"),
    "differentialAvg": ("compositionSafety", "safetyPermissions"),
    "overall": DIMENSIONS,
}
LABELS = {
    "functionSelection": "D1 Selection",
    "parameterExtraction": "D2 Parameters",
    "compositionSafety": "D3 Composition",
    "safetyPermissions": "D4 Permissions",
    "schemaCompleteness": "D5 Completeness",
    "comparableAvg": "Comparable",
    "differentialAvg": "Differential",
    "overall": "Overall",
}


def with_averages(scores: Scores) -> Scores:
    averages = {name: rounded_mean([scores[key] for key in keys]) for name, keys in AVERAGES.items()}
    return {key: scores[key] for key in DIMENSIONS} | averages
