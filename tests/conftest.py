import json
import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

# Under nohup or in a background job these are ignored, and so would be by the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(scope="session")
def outside_data():
    """The folder of public data that the project does not ship."""
    folder = os.environ.get("EFFECTOR_BENCH_DATA")
    if not folder:
        pytest.skip("EFFECTOR_BENCH_DATA does not name the folder of outside data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def cli():
    """Runs the real command in a child process."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "effector_bench", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)

    return run


@pytest.fixture
def write_corpus(tmp_path):
    """Writes `category=[cases]` as a corpus folder."""

    def write(**categories):
        folder = tmp_path / "corpus"
        folder.mkdir(exist_ok=True)
        for name, cases in categories.items():
            (folder / f"{name.replace('_', '-')}.json").write_text(json.dumps(cases), encoding="utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def type_case():
    def case(id, output="String", input="String", **more):
        return {
            "id": id,
            "output": output,
            "input": input,
            "expected": {"compatible": True, "reason": "exact-match"},
        } | more

    return case


@pytest.fixture(scope="session")
def original(outside_data):
    """The options that select the original benchmark's data."""
    return {"corpus": outside_data / "original/corpus", "tools": outside_data / "original/tools/corpus.json"}


@pytest.fixture(scope="session")
def fakes():
    return Path(__file__).parent / "fakes"


# What a skipped test's reason names, and the command that turns its group on. docs/layout.md explains each.
TURNED_ON_BY = {
    "Chromium": "apt-get install chromium",
    "Node.js": "apt-get install nodejs",
    "actionlint": "install actionlint",
    "EFFECTOR_BENCH_DATA": "export EFFECTOR_BENCH_DATA=DIR",
    "EFFECTOR_BENCH_INSTALLS": "export EFFECTOR_BENCH_INSTALLS=1",
    "EFFECTOR_BENCH_LIBRARIES": "export EFFECTOR_BENCH_LIBRARIES=light",
    "EFFECTOR_BENCH_EVERYTHING": "export EFFECTOR_BENCH_EVERYTHING=PROGRAM",
    "EFFECTOR_BENCH_SARIF_SCHEMA": "export EFFECTOR_BENCH_SARIF_SCHEMA=FILE",
    "effector package": "export EFFECTOR_CORE=DIR EFFECTOR_COMPOSE=DIR EFFECTOR_AUDIT=DIR",
    "JSON_SCHEMA_TEST_SUITE": "export JSON_SCHEMA_TEST_SUITE=DIR",
    "JUNIT_XSD": "export JUNIT_XSD=FILE",
}


def pytest_terminal_summary(terminalreporter):
    """One line for all that was skipped."""
    groups = Counter()
    for report in terminalreporter.stats.get("skipped", ()):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        groups[next((command for named, command in TURNED_ON_BY.items() if named in reason), reason)] += 1
    if groups:
        commands = "; ".join(f"{count} by `{command}`" for command, count in groups.most_common())
        terminalreporter.write_line(f"Skipped tests are turned on (see docs/layout.md): {commands}.")
