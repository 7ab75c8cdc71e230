"""`check` and `compare`."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import effector_bench as bench

GAP = {"note": "KNOWN GAP: x"}


@pytest.fixture(scope="module")
def saved(cli, fakes, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    for name, toolchain in (("good", "reference"), ("worse", "miniatures:Forgetful")):
        (folder / f"{name}.json").write_text(
            cli("check", "--toolchain", toolchain, "--format", "json", cwd=fakes).stdout
        )
    return folder


@pytest.mark.parametrize(
    ("more", "status"), [({}, 1), (GAP, 0), (GAP | {"gapIn": ["reference"]}, 0), (GAP | {"gapIn": ["classic"]}, 1)]
)
def test_only_a_known_gap_may_fail(more, status, cli, write_corpus, type_case):
    corpus = write_corpus(type_resolution=[type_case("t", "URL", **more)])
    assert cli("check", "--corpus", corpus, "--tier", "a").returncode == status


def test_the_default_check_passes_twice_alike_without_pandas_or_jupyter(cli, saved):
    first, second = json.loads((saved / "good.json").read_text()), json.loads(cli("check", "--format", "json").stdout)
    assert first["passed"] and first | {"scoringMs": 0} == second | {"scoringMs": 0}
    code = "import sys; from effector_bench.cli import main; main(['check']); print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "bench_core" in modules and not modules & {"pandas", "numpy", "IPython", "nbformat", "jupyter_client"}


def test_a_baseline_blocks_what_got_worse_and_nothing_else(cli, saved, fakes):
    def check(baseline, *more):
        arguments = ["--toolchain", "miniatures:Forgetful", "--baseline", saved / baseline, "--format", "json"]
        done = cli("check", *arguments, *more, cwd=fakes)
        return done.returncode, json.loads(done.stdout)

    assert check("worse.json")[0] == 0
    status, report = check("good.json", "--tier", "a")
    assert status == 1 and all("newly broken" in blocker["why"] for blocker in report["blockers"])
    status, report = check("good.json", "--tier", "b")
    assert status == 1 and any("fell from" in blocker["why"] for blocker in report["blockers"])
    status, report = check("good.json", "--tier", "a", "--category", "validation")
    assert status == 0 and report["changes"]["tierA"]["removed"] == []


def test_losing_the_compiler_or_refusing_every_manifest_blocks(cli, saved, fakes):
    selection = ["--category", "type-resolution", "--baseline", saved / "good.json"]
    done = cli("check", "--toolchain", "miniatures:Chatty", *selection, "--format", "markdown", cwd=fakes)
    assert done.returncode == 1 and "no longer has a compiler" in done.stdout.split("###")[1]
    assert cli("check", "--toolchain", "miniatures:Unwilling", "--tier", "b", cwd=fakes).returncode == 1


def test_a_failure_is_not_excused_by_its_wording(cli, fakes, tmp_path):
    def blocked(*selection):
        done = cli("check", "--toolchain", "miniatures:Misleading", *selection, "--format", "json", cwd=fakes)
        return [blocker["id"] for blocker in json.loads(done.stdout)["blockers"]]

    benign = ["--tier", "a", "--category", "validation", "--benign", tmp_path]
    (tmp_path / "SKILL.md").write_text("Sort the files.")
    assert blocked(*benign) == ["all cases", "all skills"]
    (tmp_path / "sort.rb").write_text("files.sort")
    assert blocked(*benign) == ["all cases", tmp_path.name]
    assert blocked("--tier", "b")


def test_compare_sorts_cases_into_five_lists(write_corpus, type_case):
    def scored(toolchain, *cases):
        return bench.score(toolchain, against=[], tier="a", corpus=write_corpus(type_resolution=cases))

    shared = [
        type_case("broken", "URL"),
        type_case("fixed", "URL", expected={"compatible": False, "reason": "incompatible"}),
    ]
    old = scored("constant", *shared, type_case("same"), type_case("edited"), type_case("removed"))
    new = scored("reference", *shared, type_case("same"), type_case("edited", "URL"), type_case("added"))
    changes = bench.compare(old, new).tier_a
    lists = (changes.newly_broken, changes.fixed, changes.edited, changes.added, changes.removed)
    assert [[case.id for case in cases] for cases in lists] == [
        ["broken"],
        ["fixed"],
        ["edited"],
        ["added"],
        ["removed"],
    ]
    assert (changes.compared, changes.mcnemar_p) == (3, 1)


@pytest.mark.parametrize("form", ["text", "markdown", "json", "html"])
def test_compare_in_every_format(form, cli, saved, tmp_path):
    done = cli("compare", saved / "worse.json", saved / "good.json", "--format", form, "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    assert "mcnemar" in (done.stdout or (tmp_path / "compare.html").read_text()).lower()
    assert form == "html" or [path.read_text() for path in tmp_path.iterdir()] == [done.stdout]
    if form in ("json", "html"):
        changes = json.loads((tmp_path / "compare.json").read_text())
        assert changes["tierA"]["fixed"] and changes["tierB"]["raised"] and not changes["tierA"]["newlyBroken"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "",
        lambda text: '{"name": "a package"}',
        lambda text: '{"formatVersion": 1, "servers": []}',
        lambda text: text.replace('"formatVersion": 1', '"formatVersion": 99'),
        lambda text: text.replace('"rubric": "blind"', '"rubric": "classic"'),
        lambda text: text.replace('"hash": "', '"hash": "0'),
        lambda text: text.replace('"functionSelection"', '"other"'),
    ],
)
def test_a_spoilt_baseline_is_refused_by_name(spoil, cli, saved, tmp_path):
    (tmp_path / "spoilt.json").write_text(spoil((saved / "good.json").read_text()))
    done = cli("check", "--baseline", tmp_path / "spoilt.json")
    assert done.returncode == 2 and "spoilt.json" in done.stderr and "Traceback" not in done.stderr


def test_text_stays_text_in_junit_markdown_and_terminals(cli, write_corpus, type_case, tmp_path):
    name = "<b>|[x](y) @team \x1b[2J\x00]]>"
    corpus = write_corpus(type_resolution=[type_case(name, "URL"), type_case("gap", "URL", **GAP), type_case("fine")])
    junit, markdown, text = (
        cli("check", "--corpus", corpus, "--tier", "a", "--format", form, "--badge", tmp_path / "badge.json").stdout
        for form in ("junit", "markdown", "text")
    )
    suites = ElementTree.fromstring(junit)
    assert [suites[0].get(count) for count in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    assert "<b>" not in markdown and "[x]" not in markdown and "@team" not in markdown
    assert "\x1b" not in text + markdown and "<b>|[x](y)" in text
    assert json.loads((tmp_path / "badge.json").read_text())["message"] == "33.3%"


@pytest.mark.parametrize("folder", sorted((Path(__file__).parent / "stored").iterdir()), ids=lambda path: path.name)
def test_what_each_format_version_stored_still_opens_whole(folder):
    for results in (folder / "run", folder / "check.json"):
        data = bench.frames(results)
        assert list(data.cases.id[:2]) == ["007", "gap"] and len(data.tools) == 2 and len(data.chains) == 1
    fresh = bench.score(against=[], corpus=folder / "corpus", tools=folder / "tools/corpus.json")
    assert bench.compare(bench.load(folder / "run"), fresh).tier_a.compared == len(fresh.tier_a.cases)
