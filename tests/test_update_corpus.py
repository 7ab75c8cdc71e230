"""The script that records known gaps."""

import json
import subprocess
import sys

from bench_core.files import SHIPPED


def update(corpus, *options):
    command = [sys.executable, SHIPPED / "scripts/update_corpus.py", "--corpus", corpus, *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_new_failure_of_reference_must_be_accepted_by_name(write_corpus):
    wrong = {"id": "wrong", "output": "URL", "input": "URL", "expected": {"compatible": False}}
    file = write_corpus(**{"type-resolution": [wrong]}) / "type-resolution.json"
    before = file.read_bytes()
    refused = update(file.parent)
    assert refused.returncode == 1 and "wrong: called compatible" in refused.stderr
    assert file.read_bytes() == before
    assert update(file.parent, "--accept", "wrong").returncode == 0
    assert json.loads(file.read_text())[0]["gapIn"] == ["classic", "reference"]
    assert update(file.parent).returncode == 0
