"""Selecting cases, the gate's evidence, labels, saved results beside a run, and histories."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

import effector_bench as bench
from effector_bench import large_corpus, scoring
from effector_bench.results import gate
from effector_bench.results.baseline import against_baseline
from effector_bench.selection import Selection

V1 = Path(__file__).parent / "stored/v1"
FAKE_SERVER = shlex.join([sys.executable, str(Path(__file__).parent / "servers/fake.py"), "good"])
EXACT = {"compatible": True, "reason": "exact-match", "precision": 1.0}


@pytest.fixture
def corpus(write_corpus, type_case):
    return write_corpus(
        type_resolution=[
            type_case("same[1]", basis="spec", covers=["R1"], expected=EXACT),
            type_case("url", "URL", basis="strict", covers=["R1", "R2"], description="A URL is no string."),
        ],
        validation=[{"id": "empty", "manifest": {}, "expected": {"valid": False}, "basis": "spec"}],
        security=[
            {"id": "calm", "rule": "obfuscation", "file": "a.md", "content": "Hi", "expected": {"shouldTrigger": False}}
        ],
    )


class Answering:
    """Gives every pair of types one answer, and scans with a given function."""

    def __init__(self, scan=lambda content: [], **verdict):
        self.verdict, self.findings = EXACT | verdict, scan

    def check_types(self, output, input, types):
        return self.verdict

    def scan(self, file, content, manifest):
        return self.findings(content)


def scored(toolchain, corpus, **options):
    return bench.score(toolchain, **{"against": [], "tier": "a", "corpus": corpus} | options)


def blockers(baseline, results):
    return [(each.id, each.why) for each in against_baseline(baseline, results, "old", "", Selection())[1]]


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ("--category validation --category security", ["empty", "calm"]),
        ("--category validation,security", ["empty", "calm"]),
        ("--case u* --case calm", ["url", "calm"]),
        ("--case same[1]", ["same[1]"]),
        ("--basis spec", ["same[1]", "empty"]),
        ("--covers r2", ["url"]),
        ("--covers R1 --basis spec --basis consumer", ["same[1]"]),
    ],
)
def test_selectors(options, ids, cli, corpus):
    done = cli("check", "--corpus", corpus, "--tier", "a", "--format", "json", *options.split())
    assert [row["id"] for row in json.loads(done.stdout)["cases"]] == ids


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"case": ["url", "urk"]}, "'urk'; the nearest: url"),
        ({"covers": "R9"}, "no case covers the rule 'r9'"),
        ({"basis": "firm"}, "unknown basis 'firm'"),
        ({"category": ["security", "composition"]}, "composition.json"),
        ({"case": "url", "basis": "spec"}, "no case meets"),
    ],
)
def test_a_selector_that_matches_nothing_is_refused(options, why, corpus):
    with pytest.raises(bench.BenchError, match=why):
        scored("reference", corpus, **options)


def test_the_summary_leads_from_causes_to_one_case_in_full(cli, corpus):
    summary = " ".join(cli("check", "--corpus", corpus, "--tier", "a").stdout.split())
    assert "strict 0/1 0.0% 1 0 0 0.0%" in summary and "url 1/2" in summary.partition("Failures by cause")[2]
    one = " ".join(cli("check", "--corpus", corpus, "--tier", "a", "--case", "url").stdout.split())
    for part in ("A URL is no string.", "Basis: strict", "Input: output URL", '"compatible": true', '"incompatible"'):
        assert part in one.partition("Case url: fail")[2]
    assert "Input: content" in cli("check", "--corpus", corpus, "--category", "security").stdout


def test_the_terminal_and_the_notebook_give_the_same_scores(cli, tmp_path):
    selection = ["--toolchain", "classic", "--against", "constant", "--tier", "a", "--category", "validation"]
    text = cli("run", *selection, "--out", tmp_path).stdout
    saved = json.loads((tmp_path / "tier_a.json").read_bytes())
    rows = {words[0]: words for line in text.splitlines() if "%" in line and (words := line.split())}
    assert (rows["all"][2], rows["all"][-1]) == (f"{saved['score']}%", f"{saved['verdictScore']}%")
    assert all(rows[basis][2] == f"{group['score']}%" for basis, group in saved["byBasis"].items())


def test_a_run_that_judged_nothing_fails_with_or_without_a_baseline(corpus):
    nothing = scored(object(), corpus)
    assert ["nothing was judged" in each.why for each in gate.unexpected_failures(nothing)] == [True]
    assert [name for name, _ in blockers(nothing, nothing)] == ["all cases"]


def test_a_failing_case_blocks_when_it_fails_a_further_check(corpus):
    def run(**verdict):
        return scored(Answering(**verdict), corpus, case=["same*", "calm"])

    one_fault, two_faults = run(precision=0.5), run(precision=0.5, reason="other")
    [(name, why)] = blockers(one_fault, two_faults)
    assert name == "same[1]" and "further check (reason)" in why
    assert blockers(one_fault, run(compatible=False)) and blockers(run(compatible=False), run(compatible="crash"))
    assert not blockers(two_faults, one_fault) and not blockers(run(compatible=False), two_faults)
    assert not blockers(one_fault, run(precision=0.6))


def alarming(content):
    return [{"rule": "prompt-injection", "severity": "high"}] if "files" in content else []


def crashing(content):
    return [][0] if "files" in content else []


def declining(content):
    if "files" in content:
        raise NotImplementedError
    return []


@pytest.fixture
def skills(tmp_path):
    for name, text in {"sort": "Sort the files.", "greet": "Say hello."}.items():
        (tmp_path / "skills" / name).mkdir(parents=True)
        (tmp_path / "skills" / name / "SKILL.md").write_text(text)
    return tmp_path / "skills"


@pytest.mark.parametrize(("scan", "why"), [(alarming, "new alarm"), (crashing, "not scanned"), (declining, "not sc")])
def test_new_alarms_and_unscanned_skills_block(scan, why, corpus, skills):
    clean, worse = scored(Answering(), corpus, benign=skills), scored(Answering(scan), corpus, benign=skills)
    for baseline in (clean, scored(Answering(), corpus)):
        [(name, reason)] = blockers(baseline, worse)
        assert name == "sort" and reason.startswith(why)
    assert not blockers(worse, worse) and not blockers(worse, clean)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("name", ["SKILL.md", "setup.ps1"])
def test_a_skill_in_another_encoding_is_not_scanned(name, encoding, corpus, skills):
    (skills / "sort" / name).write_text("Sort the files.", encoding=encoding)
    (skills / "greet/logo.png").write_bytes(b"\x89PNG\0\0")
    greet, sort = scored("reference", corpus, benign=skills).tier_a.benign
    assert not greet.error and sort.error.startswith(f"{name}: not UTF-8")


def test_a_baseline_of_another_rubric_revision_gates_faults_but_not_scores(cli):
    def run(toolchain):
        return bench.score(toolchain, tier="b", both_rubrics=False)

    earlier, worse = run("reference"), run("classic")
    assert any("fell from" in why for _, why in blockers(earlier, worse))
    earlier.tier_b.rubric_revision -= 1
    assert {name for name, _ in blockers(earlier, worse)} == {"new fault"}
    done = cli("check", "--corpus", V1 / "corpus", "--tools", V1 / "tools/corpus.json", "--baseline", V1 / "check.json")
    assert done.returncode == 0 and "scores are not comparable" in done.stdout


def test_saved_results_stand_beside_a_run(cli, corpus, write_corpus, type_case, tmp_path):
    saved = cli("check", "--corpus", corpus, "--tier", "a", "--label", "last week", "--format", "json").stdout
    (tmp_path / "old.json").write_text(saved)
    write_corpus(type_resolution=[type_case("same[1]", expected=EXACT), type_case("url"), type_case("new")])
    [other] = scored("reference", corpus, against=[str(tmp_path / "old.json")]).tier_a.against
    assert (other.label, other.toolchain) == ("last week", "reference (2)")
    outcomes = {row.id: "not run" if row.not_run else row.outcome for row in other.cases}
    assert outcomes == {"same[1]": "pass", "url": "not run", "new": "not run", "empty": "pass", "calm": "pass"}
    text = cli("check", "--corpus", corpus, "--tier", "a", "--against", "old.json", cwd=tmp_path).stdout
    assert "last week" in text and "scores 60.0%" in text and "2 cases" in " ".join(text.split())
    assert "No such file" in cli("check", "--against", "missing.json", cwd=tmp_path).stderr


def test_the_commit_of_a_toolchains_checkout_is_recorded(cli, corpus, tmp_path):
    def git(*words):
        settings = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
        return subprocess.check_output(["git", "-C", tmp_path / "own", *settings, *words], text=True).strip()

    (tmp_path / "own").mkdir()
    (tmp_path / "own/mine.py").write_text((Path(__file__).parents[1] / "examples/toolchain.py").read_text())
    git("init", "-q")
    git("commit", "-q", "--allow-empty", "-m", "Start")
    toolchain = f"cmd:{shlex.quote(sys.executable)} own/mine.py"
    done = cli("check", "--toolchain", toolchain, "--corpus", corpus, "--format", "json", cwd=tmp_path)
    assert json.loads(done.stdout)["commit"] == git("rev-parse", "HEAD")


def test_a_history_says_where_each_case_broke(corpus):
    good, bad = Answering(), Answering(reason="other")
    runs = [scored(each, corpus, label=f"v{n}") for n, each in enumerate([good, bad, good, bad, bad], 1)]
    history = bench.compare(*runs).history
    turns = [(turn.change, turn.run, turn.lasts) for turn in history.turns if turn.id == "url"]
    assert turns == [("broke", 1, False), ("fixed", 2, False), ("broke", 3, True)]
    assert [run.categories["type-resolution"].score for run in history.runs] == [100, 0, 100, 0, 0]
    assert history.same_cases and history.runs[3].name.startswith("v4")


def test_a_comparison_tells_its_runs_apart_and_shows_evidence(cli, corpus, tmp_path):
    for name, toolchain in (("a", "constant"), ("b", "reference"), ("c", "reference")):
        (tmp_path / name).mkdir()
        done = cli("check", "--toolchain", toolchain, "--corpus", corpus, "--tier", "a", "--format", "json")
        (tmp_path / name / "run.json").write_text(done.stdout)
    paths = sorted(tmp_path.glob("*/run.json"))
    changes = json.loads(cli("compare", *paths[:2], "--format", "json").stdout)
    assert changes["oldName"].startswith("a/run.json") and changes["newName"].startswith("b/run.json")
    [broken] = changes["tierA"]["newlyBroken"]
    assert broken["input"]["output"] == "URL" and broken["expected"]["compatible"] != broken["newActual"]["compatible"]
    text = cli("compare", *paths).stdout
    assert "got worse" in text.splitlines()[2] and "- url:" in text.partition("Broke in b/run.json")[2]


def test_a_running_server_is_the_new_side_of_a_comparison(cli, tmp_path):
    assert cli("compare", V1 / "snapshot.json", "--server", FAKE_SERVER).returncode == 0
    done = cli("compare", V1 / "lists/old.json", "--server", FAKE_SERVER)
    assert done.returncode == 1 and "find_room" in done.stdout
    for arguments in ([], [V1 / "snapshot.json", "--server", FAKE_SERVER]):
        assert "give the new side once" in cli("compare", V1 / "snapshot.json", *arguments).stderr


def test_a_comparison_hides_the_credential_that_a_server_repeats(cli):
    server = FAKE_SERVER.replace("good", "mirror") + " --token hunter-two-4f9a"
    done = cli("compare", V1 / "snapshot.json", "--server", server, "--format", "json")
    assert "repeats a credential" in done.stderr and "hunter-two" not in done.stdout + done.stderr


def test_a_large_corpus_gives_the_same_rows_on_all_cores(monkeypatch):
    def rows():
        results = bench.score("classic", against=[], tier="a", category=["validation", "type-resolution"])
        return json.loads(msgspec.json.encode(replace(results.tier_a, timestamp="", time_ms={})))

    on_one_core = rows()
    monkeypatch.setattr(scoring, "LARGE_CORPUS", 1)
    monkeypatch.setattr(large_corpus, "_CASES_PER_PART", 5)
    assert rows() == on_one_core


def test_junit_passes_jenkinss_schema(cli, corpus, skills, tmp_path):
    if not (schema := os.environ.get("JUNIT_XSD")):
        pytest.skip("JUNIT_XSD does not name a copy of junit-10.xsd, from the xUnit plugin of Jenkins")
    for options in (["--corpus", corpus, "--benign", skills], ["--toolchain", "classic"]):
        report = cli("check", *options, "--format", "junit").stdout
        subprocess.run(["xmllint", "--noout", "--schema", schema, "-"], input=report, encoding="utf-8", check=True)
