"""The notebooks under plain papermill, their habits, and the check of their parameters."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell

import effector_bench as bench
from bench_core.files import SHIPPED

NOTEBOOKS = sorted((SHIPPED / "notebooks").glob("*.ipynb"))


def papermill(name, folder, *parameters):
    command = [sys.executable, "-m", "papermill", SHIPPED / f"notebooks/{name}.ipynb", "out.ipynb", *parameters]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, env=os.environ | {"PATH": path})


@pytest.mark.parametrize("name", ["overview", "tier_a", "tier_b", "compare", "validity"])
def test_each_notebook_runs_alone_without_warnings_and_writes_nothing_else(name, tmp_path):
    done = papermill(name, tmp_path)
    assert done.returncode == 0, done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["out.ipynb"]
    assert '"stderr"' not in (tmp_path / "out.ipynb").read_text()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_uses_documented_names_and_links_to_files_that_exist(path):
    cells = nbformat.read(path, 4).cells
    assert not any(cell.get("outputs") for cell in cells)
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    names = set(re.findall(r"\bbench\.(\w+)", code))
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom) and "bench" in node.module:
            assert node.module == "effector_bench"
            names |= {alias.name for alias in node.names}
        if isinstance(node, ast.Import):
            assert all(alias.name == "effector_bench" for alias in node.names if "bench" in alias.name)
    manual = "\n".join(page.read_text() for page in (SHIPPED / "docs").glob("*.md"))
    assert [name for name in names if not re.search(rf"bench\.{name}\b", manual)] == []
    assert [name for name in re.findall(r"\bshow\.(\w+)", code) if f"show.{name}" not in manual] == []
    everything = "\n".join(cell.source for cell in cells)
    for target in re.findall(r'(?:\]\(|, f?")([\w/-]+\.(?:md|ipynb))', everything):
        assert (path.parent / target).is_file(), target


def test_every_public_name_exists():
    assert all(getattr(bench, name) is not None for name in bench.__all__)


def test_papermill_parameters(tmp_path):
    assert papermill("tier_a", tmp_path, "-y", "{category: [security, validation], out: rows}").returncode == 0
    assert set(bench.frames(tmp_path / "rows").cases.category) == {"security", "validation"}
    assert "unknown parameter 'categry'" in papermill("tier_a", tmp_path, "-p", "categry", "security").stderr
    assert "pass it with -r" in papermill("tier_a", tmp_path, "-p", "corpus", "007").stderr


def test_lists_work_where_commas_do():
    expected = {"against": ["classic", "constant"], "category": []}
    assert bench.check_parameters(against=" classic, constant,", category="") == expected
    assert bench.check_parameters(against=("classic", "constant"), category=None) == expected


def test_saved_results_go_with_no_other_setting(tmp_path):
    assert bench.check_parameters(toolchain="reference", against="classic,constant", results=tmp_path)["results"]
    for other in ({"toolchain": "classic"}, {"against": "constant"}, {"category": ["security"]}):
        with pytest.raises(bench.BenchError, match=f"so {next(iter(other))} would have no effect"):
            bench.check_parameters(results=tmp_path, **other)


def test_a_path_may_start_where_init_was_pointed(tmp_path, monkeypatch):
    for name in ("notebooks", "corpus", "latest"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    given = bench.check_parameters(corpus="corpus", against="classic,latest")
    assert given == {"corpus": "../corpus", "against": ["classic", "../latest"]}
    assert bench.check_parameters(corpus=f"{tmp_path.name}/corpus") == {"corpus": "../corpus"}
    with pytest.raises(bench.BenchError) as refusal:
        bench.check_parameters(corpus="corpos")
    assert all(part in str(refusal.value) for part in ("corpos", str(tmp_path / "notebooks"), 'set corpus = ""'))
    with pytest.raises(bench.BenchError, match="category must be text"):
        bench.check_parameters(category=7)


def test_a_name_mistyped_by_hand_is_refused():
    shell = InteractiveShell.instance()
    check = "import effector_bench as bench\nbench.check_parameters(corpus=corpus, category=category)"
    try:
        shell.run_cell('corpus = ""\ncategory = ""\ncategry = "security"', store_history=True)
        assert "Did you mean category?" in str(shell.run_cell(check, store_history=True).error_in_exec)
        shell.run_cell('corpus = ""\ncategory = "security"\nmine = 3', store_history=True)
        assert shell.run_cell(check, store_history=True).success
    finally:
        InteractiveShell.clear_instance()


def test_every_row_of_cases_has_its_evidence():
    cases = bench.frames(tier="a", category="validation").cases
    assert set(cases.toolchain) == {"reference", "classic", "constant"} and "pass" in set(cases.outcome)
    assert cases[["input", "expected", "actual"]].notna().all(axis=None)


def test_ask_gives_the_row_that_a_run_gives():
    cases = bench.frames(tier="a", toolchain="classic", against=[]).cases
    for _, row in cases.groupby(["category", "outcome"]).head(1).iterrows():
        asked = bench.ask("classic", bench.case(row.id))
        assert asked.dropna().to_dict() == row.dropna().to_dict()


def test_an_edited_case_is_asked_again_and_a_bad_one_explained():
    case = bench.case("type-exact-catalog")
    assert bench.ask("reference", case).outcome == "pass"
    case["output"] = "Markdown"
    assert bench.ask("reference", case).why == "called incompatible"
    assert bench.case("type-exact-catalog")["output"] != "Markdown"
    with pytest.raises(bench.BenchError, match="type-exact-catalog"):
        bench.case("type-exact-catalg")
    with pytest.raises(bench.BenchError, match="unknown field `outptu`"):
        bench.ask("reference", case | {"outptu": "Markdown"})
