"""Opening saved files, and replacing them only where nothing of the user's is lost."""

import json
import os
import resource
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

import effector_bench as bench
from bench_audit.changes import ToolChanges
from bench_audit.model import Audit
from bench_core.errors import BenchError
from bench_core.saved import Kind, SavedFile
from effector_bench.output.badges import badge_json
from effector_bench.results import seals
from effector_bench.results.changes import Changes
from effector_bench.results.saved import result_json
from effector_bench.results.writing import save_file, staged

V1 = Path(__file__).parent / "stored/v1"
KINDS = {
    "check.json": Kind.RESULTS,
    "run/tier_a.json": Kind.RESULTS,
    "run/tier_b.json": Kind.RESULTS,
    "audit.json": Kind.AUDIT,
    "snapshot.json": Kind.SNAPSHOT,
    "compare.json": Kind.COMPARISON,
    "compare_tools.json": Kind.TOOL_COMPARISON,
}
SMALL = ["--corpus", V1 / "corpus", "--tools", V1 / "tools/corpus.json"]
SERVER = shlex.join([sys.executable, str(Path(__file__).parent / "servers/fake.py"), "good"])


def leaves(value, place=()):
    """Each plain value of parsed JSON, by its place."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*place, key))
    elif value:
        yield place, value


def notebook(*sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()


def small_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


@pytest.mark.parametrize(("name", "kind"), KINDS.items())
def test_a_kind_is_told_from_content_in_any_layout(name, kind, tmp_path):
    text = json.dumps(json.loads((V1 / name).read_bytes()), sort_keys=True, indent=4)
    (tmp_path / "x").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert SavedFile(tmp_path / "x", *Kind).kind is kind


@pytest.mark.parametrize(("name", "kind"), KINDS.items())
def test_every_kind_has_the_same_refusals(name, kind, tmp_path):
    text = (V1 / name).read_text(encoding="utf-8")
    later = text.replace('"formatVersion": 1', '"formatVersion": 2').replace('"snapshot": 1', '"snapshot": 2')
    for content, why in [
        (text[: len(text) // 2].encode(), r"line \d+, column \d+"),
        (b"", "empty"),
        (later.encode(), "format version 2"),
        (text.encode("utf-16"), "not UTF-8"),
        (b'{"name": "a package", "tools": []}', "not a result file"),
        ((V1 / "reports/badge.json").read_bytes(), "holds a badge"),
    ]:
        (tmp_path / "x.json").write_bytes(content)
        with pytest.raises(bench.BenchError, match=rf"x\.json: .*{why}"):
            SavedFile(tmp_path / "x.json", kind)


@pytest.mark.parametrize(
    ("name", "model"), [("audit.json", Audit), ("compare.json", Changes), ("compare_tools.json", ToolChanges)]
)
def test_what_the_first_release_stored_opens_whole(name, model):
    stored = json.loads((V1 / name).read_bytes())
    for key in ("generator", "formatVersion", "version"):
        del stored[key]
    opened = json.loads(msgspec.json.encode(SavedFile(V1 / name, KINDS[name]).decode(model)))
    assert set(leaves(stored)) <= set(leaves(opened))


def test_the_first_releases_snapshot_is_audited_and_compared(cli):
    audited = json.loads(cli("audit", V1 / "snapshot.json", "--format", "json").stdout)
    assert [tool["name"] for tool in audited["servers"][0]["tools"]] == ["ring_bell", "no_type", "wrong_key"]
    assert cli("compare", V1 / "snapshot.json", V1 / "snapshot.json").returncode == 0


def test_results_with_sorted_keys_are_compared_as_results(cli, tmp_path):
    old = json.loads((V1 / "check.json").read_bytes())
    new = old | {"cases": [old["cases"][0] | {"outcome": "error"}, *old["cases"][1:]]}
    for name, results in (("old", old), ("new", new)):
        (tmp_path / name).write_text(json.dumps(results, sort_keys=True))
    assert "Newly broken (1)" in cli("compare", tmp_path / "old", tmp_path / "new").stdout


@pytest.mark.parametrize(("name", "says"), [("check.json", "Tier A changes"), ("snapshot.json", "Nothing breaks")])
def test_both_sides_of_a_comparison_may_be_pipes(name, says):
    line = '"$0" -m effector_bench compare <(cat "$1") <(cat "$1")'
    assert says in subprocess.check_output(["bash", "-c", line, sys.executable, V1 / name], text=True)


@pytest.mark.parametrize("other", ["lists/old.json", "snapshot.json", "audit.json", "compare.json"])
def test_results_are_compared_with_nothing_else(other, cli):
    for sides in ((V1 / "check.json", V1 / other), (V1 / other, V1 / "run")):
        done = cli("compare", *sides)
        assert done.returncode == 2 and other in done.stderr and not done.stdout


def whole_json(content):
    return b"".join(result_json(content))


def with_seal(content, name):
    return b"".join(seals.sealed(content, name) or [content])


NEW_FILES = {
    "audit.txt": b"effector-bench audit: new\n",
    "audit.md": b"### effector-bench audit: new\n",
    "compare_tools.html": b"<html><body>new</body></html>\n",
    "compare_tools.ipynb": notebook("new = 1"),
    "badge.json": badge_json("71.0%"),
    "audit.json": whole_json({"servers": ["new"]}),
    "snapshot.json": b'{"generator": "effector-bench", "snapshot": 1, "tools": ["new"]}',
    "audit.sarif": b'{"properties": {"generator": "effector-bench"}, "runs": ["new"]}',
}


@pytest.mark.parametrize("name", NEW_FILES)
def test_a_file_is_replaced_until_it_is_edited(name, tmp_path):
    path, content = tmp_path / name, NEW_FILES[name]
    save_file(path, content.replace(b"new", b"old"))
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))  # as git may check it out
    save_file(path, content)
    edited = path.read_bytes().replace(b"new", b"mine").replace(b"yellow", b"blue")
    assert edited != path.read_bytes()
    path.write_bytes(edited)
    with pytest.raises(bench.BenchError, match="edited since"):
        save_file(path, content)
    with staged(tmp_path, outdates=["*"]):
        pass
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [edited]


@pytest.mark.parametrize("name", [name for name in NEW_FILES if name != "audit.sarif"])
def test_the_first_releases_files_are_replaced(name, tmp_path):
    shutil.copy(next(V1.rglob(name)), tmp_path / name)
    save_file(tmp_path / name, NEW_FILES[name])
    assert (tmp_path / name).read_bytes() == with_seal(NEW_FILES[name], name)


@pytest.mark.parametrize("text", ["bench_audit", 'changes = \\"compare_tools.json'])
def test_an_edited_notebook_of_the_first_release_is_kept(text, tmp_path):
    path = tmp_path / "compare_tools.ipynb"
    path.write_bytes((V1 / "reports" / path.name).read_bytes().replace(text.encode(), text.encode() + b"2"))
    with pytest.raises(bench.BenchError, match="edited since"):
        save_file(path, NEW_FILES[path.name])


def test_opening_and_saving_a_notebook_is_no_edit(tmp_path):
    path = tmp_path / "a.ipynb"
    save_file(path, notebook("a = 1\nb = 2"))
    opened = nbformat.read(path, 4)
    opened.metadata["language_info"] = {"name": "python"}
    opened.cells.append(nbformat.v4.new_code_cell(""))
    nbformat.write(opened, path)
    save_file(path, notebook("c = 3"))
    nbformat.validate(nbformat.read(path, 4))
    assert nbformat.read(path, 4).cells[0].source == "c = 3"


@given(st.text(st.characters(codec="utf-8")), st.sampled_from(["a.txt", "a.md", "a.html", "a.json"]))
def test_any_sealed_text_is_known_as_unedited_until_it_grows(text, name):
    is_json = name == "a.json"
    content = whole_json({"servers": [text, "0" * 16]}) if is_json else f"Title: {text}\n".encode()
    sealed = with_seal(content, name)
    assert seals.own_kind(sealed) and not seals.is_edited(sealed) and with_seal(sealed, name) == sealed
    assert seals.is_edited(sealed.replace(b'"servers": [', b'"servers": [1,') if is_json else sealed + b"A note.")


@pytest.mark.parametrize("count", [3, 25_000])
def test_a_file_written_in_parts_is_the_same_as_one_written_whole(count, tmp_path):
    content = {"servers": [{"timestamp": str(number), "name": "é" * 500} for number in range(count)], "failed": []}
    path = tmp_path / "audit.json"
    bench.save_json(path, content)
    saved = path.read_bytes()
    assert content.items() <= json.loads(saved).items()
    assert not seals.is_edited(saved) and not seals.is_edited(saved.replace(b'},{"', b'},\n  {"'))
    assert seals.is_edited(saved.replace(b'"failed"', b'"skipped"'))


def test_two_runs_that_differ_only_in_their_times_have_one_checksum():
    def checksum(timestamp, spent):
        content = whole_json({"timestamp": timestamp, "timeMs": {"security": spent}, "totalMs": spent, "cases": [1]})
        return json.loads(with_seal(content, "a.json"))["checksum"]

    assert checksum("2027-01-01T00:00:00Z", 1.5) == checksum("2027-01-02T00:00:00Z", 20)


@pytest.mark.parametrize("source", ["../../../README.md", "check.json", "audit.json", "lists/old.json"])
@pytest.mark.parametrize("command", [["check", *SMALL, "--badge"], ["audit", "--server", SERVER, "--save-snapshot"]])
def test_a_badge_or_snapshot_replaces_nothing_of_another_kind(source, command, cli, tmp_path):
    target = Path(shutil.copy(V1 / source, tmp_path))
    done = cli(*command, target)
    assert done.returncode == 2 and target.name in done.stderr
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [(V1 / source).read_bytes()]


def test_a_stale_page_is_removed_but_not_the_users_copy_of_one(tmp_path):
    save_file(tmp_path / "tier_a-2.html", b"<p>More</p>")
    shutil.copy(tmp_path / "tier_a-2.html", tmp_path / "tier_a-2026.html")
    for name in ("tier_a.html", "tier_a-2025.html"):
        shutil.copy(V1 / "reports/compare_tools.html", tmp_path / name)
    with staged(tmp_path, outdates=["tier_a*"]):
        pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["tier_a-2025.html", "tier_a-2026.html"]


def test_an_empty_file_is_written_over_but_not_removed(cli, tmp_path):
    (tmp_path / "made by mktemp").touch()
    with staged(tmp_path, outdates=["*"]):
        pass
    assert (tmp_path / "made by mktemp").exists()
    assert cli("audit", "--server", SERVER, "--save-snapshot", tmp_path / "made by mktemp").returncode == 0


def test_a_link_to_a_file_of_ours_stays_a_link(tmp_path):
    save_file(tmp_path / "real.json", badge_json("1%"))
    (tmp_path / "link.json").symlink_to("real.json")
    save_file(tmp_path / "link.json", badge_json("2%"))
    assert (tmp_path / "link.json").is_symlink() and b"2%" in (tmp_path / "real.json").read_bytes()


def test_one_file_in_the_way_keeps_all_the_others_out(tmp_path):
    (tmp_path / "b.html").write_text("mine")
    with pytest.raises(bench.BenchError, match=r"b\.html"), staged(tmp_path) as staging:
        for name in "abc":
            (staging / f"{name}.html").write_text("ours")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("options", [["--format", "json"], ["--format", "junit"], ["--verbose"]])
def test_output_that_a_full_disk_cuts_short_is_an_error(options, unbuffered, tmp_path):
    command = [sys.executable, "-B", "-m", "effector_bench", "check", "--category", "validation", "--tier", "a"]
    with (tmp_path / "out").open("wb") as file:
        done = subprocess.run(
            [*command, *options],
            stdout=file,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=small_disk,
        )
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "cannot write the output" in done.stderr


def test_init_on_a_full_disk_can_be_retried_and_prints_paths_that_work(cli, tmp_path):
    folder = tmp_path / "my bench's"
    assert cli("init", folder, preexec_fn=small_disk, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}).returncode == 2
    assert list(folder.iterdir()) == []
    done = cli("init", folder.name, cwd=tmp_path)
    paths = [word for line in done.stderr.splitlines()[1:] for word in shlex.split(line) if folder.name in word]
    assert len(paths) == 4 and all((tmp_path / path).exists() for path in paths)
    assert (folder / "notebooks/docs/rules.md").is_file() and (folder / "notebooks/METHODOLOGY.md").is_file()


def test_the_version_on_a_full_disk_is_an_error():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [sys.executable, "-m", "effector_bench", "--version"], stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 2 and b"cannot write the output" in done.stderr


def test_an_audits_badge_does_not_replace_that_of_tier_a(tmp_path):
    save_file(tmp_path / "badge.json", badge_json("93.5%"))
    save_file(tmp_path / "badge.json", badge_json("Tier A not run"))
    with pytest.raises(BenchError, match="holds a badge of Tier A"):
        save_file(tmp_path / "badge.json", badge_json("71/100"))


def test_a_snapshot_is_refused_for_a_later_version_under_either_key(cli, tmp_path):
    snapshot = {"generator": "effector-bench", "snapshot": 1, "formatVersion": 2, "tools": []}
    (tmp_path / "snapshot.json").write_text(json.dumps(snapshot))
    assert "format version 2" in cli("audit", tmp_path / "snapshot.json").stderr
