"""Holding a compiled tool to the parameters of its baseline, so that no compiler gains by losing or adding one."""

from bench_core.tools.facts import Facts, stems_of_names
from bench_core.tools.losses import Disproves, Doubt


def hold_to_baseline(compiled: Facts, baseline: Facts) -> list[Doubt]:
    """Put the lost fields back among the compiled tool's facts, and doubt them and the added parameters.

    Both kinds then count in every share, and earn nothing. A new field inside a parameter only describes it further.
    """
    if not compiled.schema:
        return []
    kept, expected = {field.path for field in compiled.fields}, {field.path for field in baseline.fields}
    lost = [field for field in baseline.fields if field.path not in kept]
    added = [field for field in compiled.parameters if field.path not in expected]
    compiled.fields = compiled.fields + lost
    compiled.parameters = [field for field in compiled.fields if not field.depth]
    compiled.name_words = stems_of_names(compiled.name, baseline.parameters)
    return [
        Doubt(rule, Disproves.PARAMETER, tuple(f"/inputSchema{pointer}" for pointer in field.pointers))
        for rule, fields in (("lost-parameter", lost), ("added-parameter", added))
        for field in fields
    ]
