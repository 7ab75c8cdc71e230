"""The GitHub Action, the pre-commit hook and uvx. The tests that install the package need a package index."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent
SERVERS = ROOT / "tests/servers"
FAULTY = [{"name": "book", "description": "Book.", "inputSchema": {"type": "array"}}]


def run(folder, *command, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=900)


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on the PATH")


def run_action(folder, path, **inputs):
    """Runs the action's own step with the variables that a runner would give it."""
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    step = next(step for step in action["runs"]["steps"] if step.get("id") == "audit")
    given = {name: each["default"] for name, each in action["inputs"].items()} | inputs
    variables = {name: given[value.strip("${} ").removeprefix("inputs.")] for name, value in step["env"].items()}
    files = {"GITHUB_STEP_SUMMARY": folder / "summary.md", "GITHUB_OUTPUT": folder / "output"}
    runner = {"GITHUB_ACTION_PATH": ROOT, "RUNNER_TEMP": folder, "PATH": path}
    return run(folder, "bash", "-ec", step["run"], **variables, **files, **runner)


@pytest.fixture(scope="module")
def old_sdk_path(tmp_path_factory):
    """A PATH whose `python` has version 1 of the MCP SDK, as in a server author's own environment."""
    if not os.environ.get("EFFECTOR_BENCH_INSTALLS"):
        pytest.skip("EFFECTOR_BENCH_INSTALLS is not set; these tests install packages")
    folder = tmp_path_factory.mktemp("old-sdk")
    subprocess.run([program("uv"), "venv", "--quiet", folder], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", folder, "mcp<2"], check=True)
    return f"{folder / 'bin'}:{os.environ['PATH']}"


@pytest.fixture
def project(tmp_path):
    """Its server starts on version 1 of the SDK only."""
    (tmp_path / "server.py").write_text("import mcp.server.fastmcp\n" + (SERVERS / "rooms.py").read_text())
    (tmp_path / "tools.json").write_text(json.dumps(FAULTY))
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    return tmp_path


def test_the_actions_inputs_stay_text_and_it_gates_by_default(tmp_path):
    uvx = tmp_path / "uvx"  # skips the install, and runs this checkout
    uvx.write_text(f'#!/bin/sh\nshift 5\nexec "{sys.executable}" -m effector_bench "$@"\n')
    uvx.chmod(0o755)
    path, name = f"{tmp_path}:{os.environ['PATH']}", "my $(touch started) *.json"
    (tmp_path / name).write_text(json.dumps(FAULTY))
    done = run_action(tmp_path, path, sources=f"{name}\n")
    assert done.returncode == 1 and "input-not-object" in done.stderr
    assert "book" in (tmp_path / "summary.md").read_text() and not (tmp_path / "started").exists()
    assert json.loads(Path((tmp_path / "output").read_text().strip().removeprefix("sarif=")).read_text())["runs"]
    options = "--max-tokens 5000\n  --client=openai\n"
    assert run_action(tmp_path, path, sources=name, options=options, **{"fail-on": "never"}).returncode == 0


def test_the_example_workflow_and_the_action_pass_actionlint(project):
    shutil.copy(ROOT / "action.yml", project)
    workflow = (ROOT / "examples/github-actions-audit.yml").read_text().replace("OWNER/effector-bench@COMMIT", "./")
    (project / ".github/workflows").mkdir(parents=True)
    (project / ".github/workflows/audit.yml").write_text(workflow)
    done = run(project, program("actionlint"))
    assert done.returncode == 0, done.stdout


def test_uvx_runs_from_the_git_url_beside_a_server_on_the_old_sdk(project, old_sdk_path):
    line = ["uvx", "--from", f"git+file://{ROOT}", "effector-bench", "audit", "--server", "python server.py sdk"]
    done = run(project, *line, "--format", "json", PATH=old_sdk_path)
    assert done.returncode == 0, done.stderr
    assert [tool["name"] for tool in json.loads(done.stdout)["servers"][0]["tools"]] == ["find_room", "book_room"]


def test_the_action_installs_itself_and_audits_a_server(project, old_sdk_path):
    done = run_action(project, old_sdk_path, server="python server.py sdk", options="--max-tokens=10")
    assert done.returncode == 1 and "the heaviest: find_room" in done.stderr, done.stderr


def test_the_hooks_run_under_pre_commit(project, old_sdk_path):
    commit = run(ROOT, "git", "rev-parse", "HEAD").stdout.strip()
    server = {"id": "effector-bench-audit-server", "args": ["--server", "python server.py sdk", "--fail-on", "never"]}
    repository = {"repo": str(ROOT), "rev": commit, "hooks": [{"id": "effector-bench-audit"}, server]}
    (project / ".pre-commit-config.yaml").write_text(yaml.safe_dump({"repos": [repository]}))
    run(project, "git", "add", ".")
    done = run(project, program("pre-commit"), "run", PATH=old_sdk_path, PRE_COMMIT_HOME=project / ".git/hooks-cache")
    verdicts = [line.rpartition(".")[2] for line in done.stdout.splitlines() if line.endswith(("Passed", "Failed"))]
    assert verdicts == ["Failed", "Passed"] and "input-not-object" in done.stdout, done.stdout + done.stderr
