"""`run` and `init`, with real kernels."""

import json
import os
import re
import resource
import shutil
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import nbformat
import psutil
import pytest

import effector_bench as bench
from bench_core.files import SHIPPED

PUBLISHED_AGAINST = re.findall(r"--against (\S+)", (SHIPPED / "Makefile").read_text())
AGAINST = [SHIPPED / name if "/" in name else name for name in PUBLISHED_AGAINST]


@pytest.fixture(scope="module")
def report(cli, tmp_path_factory):
    """The published run, in surroundings that would hijack or break a careless one."""
    home = tmp_path_factory.mktemp("home {x}")
    for name, text in {
        "ipython/profile_default/startup/00.py": "import os; os._exit(1)",
        "jupyter/kernels/python3/kernel.json": '{"argv": ["false"], "display_name": "x", "language": "python"}',
        "out/pandas.py": "raise SystemExit",
    }.items():
        (home / name).parent.mkdir(parents=True)
        (home / name).write_text(text)
    settings = {"IPYTHONDIR": str(home / "ipython"), "JUPYTER_PATH": str(home / "jupyter"), "MPLBACKEND": "agg"}
    against = [f"--against={name}" for name in AGAINST]
    done = cli("run", *against, "--out", "out", "--verbose", cwd=home, env=os.environ | settings)
    assert done.returncode == 0, done.stderr
    assert "] index.html after" in done.stderr and done.stdout.count("\npass ") > 600
    return home / "out"


@pytest.fixture
def earlier(report, tmp_path):
    return shutil.copytree(report, tmp_path / "earlier")


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def without_times(path):
    def drop(pairs):
        return {key: value for key, value in pairs if key not in ("timestamp", "totalMs", "timeMs", "runtime_ms")}

    return json.loads(path.read_text(), object_pairs_hook=drop, parse_constant=pytest.fail)


def notebooks_with(cli, folder, cell):
    cli("init", folder)
    notebook = nbformat.read(folder / "notebooks/tier_b.ipynb", 4)
    notebook.cells.insert(2, nbformat.v4.new_code_cell(cell))
    nbformat.write(notebook, folder / "notebooks/tier_b.ipynb")
    return folder / "notebooks"


@pytest.mark.parametrize("name", ["tier_a.json", "tier_b.json"])
def test_the_published_scores_are_those_of_a_fresh_run(name, report):
    assert without_times(report / name) == without_times(SHIPPED / "reports/published" / name), "run `make publish`"


def test_the_published_pages_are_those_of_a_fresh_run(report):
    fresh, published = ({path.name for path in site.glob("*.html")} for site in (report, SHIPPED / "reports/published"))
    assert fresh == published, "run `make publish`"


def test_outside_toolchains_lead_the_published_overview_with_their_commits(report):
    page = (report / "index.html").read_text()
    effector, cisco = (bench.load(folder).tier_a for folder in AGAINST[:2])
    places = [page.index(f"<b>{name}</b>") for name in (effector.label, cisco.label, "reference")]
    assert places == sorted(places) and f"version {cisco.effector_version}" in page
    assert len(effector.commits) == 3 and all(commit[:7] in page for commit in effector.commits.values())


def test_a_run_leaves_the_page_of_measured_clients(cli, earlier):
    (earlier / "clients.json").write_text("{}")
    page = earlier / "clients.html"
    page.write_text("measured")
    assert cli("run", "--tier", "b", "--out", earlier).returncode == 0
    assert page.read_text() == "measured" and "clients.html" not in (earlier / "index.html").read_text()


def test_saved_results_give_the_frames_of_a_fresh_run(report):
    saved, fresh = bench.frames(report), bench.frames(against=AGAINST)
    for name in ("cases", "scores", "losses", "tools", "chains", "ladder", "requests", "delivery", "toolchains"):
        assert len(getattr(saved, name)) and getattr(saved, name).to_json() == getattr(fresh, name).to_json(), name


def test_the_notebooks_and_check_agree(report, cli):
    text = cli("check", "--baseline", report).stdout
    tier_a, tier_b = without_times(report / "tier_a.json"), without_times(report / "tier_b.json")
    assert re.search(rf"all +{tier_a['totalPassed']}/{tier_a['totalCases']} +{tier_a['score']}%", text)
    assert f"F1 {tier_a['categories'][3]['f1']:.2f}" in text
    means = tier_b["aggregated"]["overall"]
    assert re.search(
        rf"Overall +{means['baseline']['mean']} +{means['effector']['mean']} +[+-]{abs(means['delta'])}", text
    )


def test_no_report_holds_a_path_of_this_machine(report):
    for name, data in contents(report).items():
        assert not data or not any(str(path).encode() in data for path in (SHIPPED / "corpus", report.parent)), name


@pytest.mark.parametrize("cell", ["1 / 0", "import sys; sys.exit(0)", "import os; os.kill(os.getpid(), 9)"])
def test_a_failed_notebook_leaves_the_earlier_reports(cell, cli, earlier, tmp_path):
    before = contents(earlier)
    done = cli("run", "--notebooks", notebooks_with(cli, tmp_path / "copy", cell), "--out", earlier)
    assert done.returncode == 2 and "tier_b.ipynb" in done.stderr and "Traceback" not in done.stderr
    assert contents(earlier) == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_the_earlier_reports_and_no_kernel(number, cli, earlier, tmp_path):
    before, started = contents(earlier), tmp_path / "started"
    notebooks = notebooks_with(cli, tmp_path / "copy", f"import time; open({str(started)!r}, 'w'); time.sleep(600)")
    run = psutil.Popen([sys.executable, "-m", "effector_bench", "run", "--notebooks", notebooks, "--out", earlier])
    while not started.exists() and run.poll() is None:
        time.sleep(0.05)
    kernels = run.children(recursive=True)
    run.send_signal(number)
    assert run.wait(60) == 130
    assert kernels and not psutil.wait_procs(kernels, timeout=2)[1]
    assert contents(earlier) == before


def test_a_disk_that_fills_leaves_the_earlier_reports(cli, earlier):
    before = contents(earlier)
    done = cli("run", "--out", earlier, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)))
    assert done.returncode == 2 and f"cannot write the reports to {earlier}" in done.stderr
    assert contents(earlier) == before


def test_out_must_be_a_folder(cli, earlier):
    done = cli("run", "--out", earlier / "index.html/below")
    assert done.returncode == 2 and "cannot write the reports" in done.stderr


def test_two_runs_into_one_folder_leave_one_whole_set(cli, earlier):
    selections = (["--toolchain", "classic"], ["--toolchain", "constant", "--tier", "b"])
    with ThreadPoolExecutor() as threads:
        runs = list(threads.map(lambda selection: cli("run", *selection, "--out", earlier), selections))
    assert [run.returncode for run in runs] == [0, 0]
    results = bench.load(earlier)
    assert (results.tier_a and results.tier_a.toolchain, results.tier_b.toolchain) in [
        ("classic",) * 2,
        (None, "constant"),
    ]
    assert ("tier_a.html" in (earlier / "index.html").read_text().split("</nav>")[0]) == (
        earlier / "tier_a.html"
    ).exists()


def test_only_the_products_own_files_are_replaced_or_removed(cli, earlier):
    (earlier / "tier_b.html").write_text("mine")
    before = contents(earlier)
    assert "did not write this file" in cli("run", "--out", earlier).stderr
    assert contents(earlier) == before
    assert cli("run", "--tier", "a", "--category", "validation", "--out", earlier).returncode == 0
    removed = before.keys() - contents(earlier).keys()
    assert {"tier_b.json", "tier_b.ipynb"} <= removed and "tier_b.html" not in removed
    assert (earlier / "tier_b.html").read_text() == "mine"


def test_init_overwrites_nothing(cli, tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/security.json").write_text("mine")
    done = cli("init", tmp_path)
    assert done.returncode == 2 and "security.json" in done.stderr
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["mine"]
    assert cli("init", tmp_path / "new").returncode == 0
    assert (
        cli("check", "--corpus", "corpus", "--tools", "tier_b/tools/corpus.json", cwd=tmp_path / "new").returncode == 0
    )
