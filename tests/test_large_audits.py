"""Many servers take another path than a few, to the same result."""

import json

import msgspec
import pytest

import bench_audit
from bench_audit import auditing, workers
from bench_core.files import SHIPPED

TOOLS = [tool["baseline"] for tool in json.loads((SHIPPED / "tier_b/tools/corpus.json").read_bytes())["tools"]]


@pytest.mark.parametrize("jobs", [1, 2])
def test_sharing_texts_and_processes_change_nothing(tmp_path, monkeypatch, jobs):
    for number in range(16):
        (tmp_path / f"{number}.json").write_text(json.dumps({"tools": [*TOOLS[number::40], None]}))
    (tmp_path / "broken.json").write_text('{"tools": [')
    (tmp_path / "other.json").write_text('{"name": "a package"}')
    expected = bench_audit.audit(tmp_path, settings=False)
    assert expected.failed and expected.skipped

    monkeypatch.setattr(auditing, "MANY_SERVERS", 1)
    monkeypatch.setattr(workers, "MANY", 1)
    result = bench_audit.audit(tmp_path, settings=False, jobs=jobs)
    assert result == expected
    assert msgspec.json.encode(result) == msgspec.json.encode(expected)
