"""Slips on the command line give no false pass, and what is saved gives away nothing of the machine."""

import json
import shlex
import sys

import pytest

from bench_core.text import terminal_line

TOOL = {"name": "ring_bell", "description": "Ring the bell.", "inputSchema": {"type": "object"}}


@pytest.fixture
def tools(tmp_path):
    (tmp_path / "tools.json").write_text(json.dumps([TOOL]))
    return tmp_path / "tools.json"


@pytest.mark.parametrize(
    "line",
    [
        *(f"audit {option}" for option in ("--baseline", "--requests", "--server", "--url", "--mcp-config")),
        *(f"check {option}" for option in ("--baseline", "--benign", "--corpus", "--tools")),
    ],
)
def test_an_unset_variable_turns_off_no_gate(cli, line):
    done = cli(*line.split(), "")
    assert done.returncode == 2 and f"{line.split()[1]}: its value is empty" in done.stderr


@pytest.mark.parametrize("options", [["--format=json", "--out=reports/latest"], ["--format=html"]])
@pytest.mark.parametrize("is_in_settings", [False, True])
def test_an_audit_does_not_replace_its_own_baseline(cli, tools, tmp_path, options, is_in_settings):
    baseline = tmp_path / "reports/latest/audit.json"
    cli("audit", tools, "--save-baseline", baseline)
    saved = baseline.read_bytes()
    tools.write_text(json.dumps([TOOL | {"name": "ring bell"}]))
    if is_in_settings:
        (tmp_path / "effector-bench.toml").write_text('baseline = "reports/latest"')
    done = cli("audit", tools, *options, *([] if is_in_settings else ["--baseline", baseline]), cwd=tmp_path)
    assert done.returncode == 2 and "its own baseline" in done.stderr and baseline.read_bytes() == saved


def test_a_pass_says_what_a_stale_baseline_left_out(cli, write_corpus, type_case, tmp_path):
    (tmp_path / "skills").mkdir()
    (tmp_path / "skills/SKILL.md").write_text("Say hello.")
    options = "--tier=a", "--corpus", write_corpus(type_resolution=[type_case("old")])
    (tmp_path / "b.json").write_text(cli("check", *options, "--benign", tmp_path / "skills", "--format=json").stdout)
    write_corpus(type_resolution=[type_case("old"), type_case("new", input="Number")])
    done = cli("check", *options, "--baseline", tmp_path / "b.json")
    assert done.returncode == 0 and "Not gated: 1 failing case" in done.stdout
    assert "false alarms were not gated" in done.stderr


def test_a_rule_of_another_category_is_not_called_unknown(cli):
    assert "no case in security covers" in cli("check", "--category=security", "--covers=R14").stderr


def test_a_private_file_stays_private_when_it_is_replaced(cli, tools, tmp_path):
    cli("audit", tools, "--save-baseline", tmp_path / "b.json")
    (tmp_path / "b.json").chmod(0o600)
    assert cli("audit", tools, "--save-baseline", tmp_path / "b.json").returncode == 0
    assert (tmp_path / "b.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("form", ["json", "sarif", "markdown"])
def test_files_that_are_left_out_are_named_without_the_machines_folders(cli, tmp_path, form):
    for version, content in (("v1", json.dumps([TOOL])), ("v2", '{"tools": [')):
        (tmp_path / version / "lists").mkdir(parents=True)
        (tmp_path / version / "lists/bell.json").write_text(content)
        (tmp_path / version / "lists/notes.txt").write_text("")
    done = cli("audit", tmp_path / "v1/lists", tmp_path / "v2/lists", "--format", form)
    assert done.returncode == 2 and "lists/bell.json" in done.stdout and tmp_path.name not in done.stdout


@pytest.mark.parametrize("command", ["##teamcity[buildStatus status='SUCCESS']", "##VSO[task.complete]", "##[error]x"])
def test_no_runners_command_gets_through(cli, tools, command):
    assert command not in terminal_line(f"a tool named {command}")
    tools.write_text(json.dumps([TOOL | {"name": command}]))
    printed = cli("audit", tools, "--format=json").stdout
    assert command not in printed and json.loads(printed)["servers"][0]["tools"][0]["name"] == command


def test_settings_under_a_misspelt_name_are_not_ignored(cli, tools, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.effector_bench]\nfail-on = "note"')
    done = cli("audit", tools, cwd=tmp_path)
    assert done.returncode == 2 and "write [tool.effector-bench]" in done.stderr


def test_two_empty_lists_get_no_clean_verdict(cli, tools):
    tools.write_text("[]")
    done = cli("compare", tools, tools)
    assert done.returncode == 2 and "nothing to compare" in done.stderr


def test_a_server_that_misses_one_of_the_users_variables_is_told_how_to_get_it(cli, monkeypatch):
    monkeypatch.setenv("WEATHER_KEY", "sunny")
    done = cli("audit", "--server", shlex.join([sys.executable, "-c", "import os; os.environ['WEATHER_KEY']"]))
    assert done.returncode == 2 and "only with --env WEATHER_KEY" in done.stderr
