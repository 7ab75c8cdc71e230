"""The saved results of outside toolchains, which the published site shows."""

import re

import pytest

import effector_bench as bench
from bench_core.files import SHIPPED

OUTSIDE = SHIPPED / "reports/outside"


@pytest.mark.parametrize("name", ["effector", "cisco"])
def test_they_say_what_ran_and_still_answer_the_corpus(name):
    [saved] = bench.score("constant", against=[OUTSIDE / name], tier="a").tier_a.against
    assert saved.label and saved.effector_version
    assert len(saved.commits) == (3 if name == "effector" else 0)
    assert sum(row.not_run for row in saved.cases) <= len(saved.cases) // 10, "renew them: see docs/toolchains.md"
    assert not re.search(r"effector-scan-|file://", (OUTSIDE / name / "tier_a.json").read_text(encoding="utf-8"))
