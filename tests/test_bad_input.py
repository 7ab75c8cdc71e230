"""Files as people save them give the clean result; bad ones give a message with the file and place."""

import json
import os
import resource
from contextlib import suppress

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import effector_bench as bench
from bench_core.cases.load import load_cases
from bench_core.files import MAX_DEPTH, MAX_FILE_BYTES, SHIPPED, parse_json, parse_toml
from bench_toolchains.yaml_files import parse_yaml

CASES = [(case.category, msgspec.to_builtins(case)) for case in load_cases(SHIPPED / "corpus")]
TOOLS = json.loads((SHIPPED / "tier_b/tools/corpus.json").read_text())["tools"]
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)
many = settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])


def with_one_value_replaced(draw, document):
    document = holder = json.loads(json.dumps(document))
    while True:
        key = draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[key] and isinstance(holder[key], dict | list) and draw(st.integers(0, 3))):
            holder[key] = draw(json_values)
            return document
        holder = holder[key]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('[\n{"id": "a",}]', "line 2, column 12"),
        ("", "empty"),
        ("[]", "the corpus is empty"),
        ("{}", "Expected `array`"),
        ('[{"id": "a"}]', "case 1 ('a'): Object missing required field"),
        ('[{"id": "a", "manifest": {}, "expected": {"valid": "yes"}}]', "$.expected.valid"),
        ('[{"id": "a", "manifest": {}, "expected": {"valid": true, "erorCount": 1}}]', "erorCount"),
        (json.dumps([{"id": "a", "manifest": {}, "expected": {"valid": True}}] * 2), "case 2: duplicate id 'a'"),
    ],
)
def test_a_bad_corpus_names_file_and_place(text, why, cli, tmp_path):
    (tmp_path / "validation.json").write_text(text)
    done = cli("run", "--corpus", tmp_path, "--out", tmp_path / "out")
    assert done.returncode == 2 and why in done.stderr and "validation.json" in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "option", ["--category", "--toolchain", "--against", "--rubric", "--tier", "--benign", "--tools"]
)
def test_an_unknown_choice_is_named(option, cli):
    done = cli("check", option, "nonesuch")
    assert done.returncode == 2 and "nonesuch" in done.stderr and "Traceback" not in done.stderr


def test_a_file_for_no_category_is_not_skipped(write_corpus, type_case):
    with pytest.raises(bench.BenchError, match=r"securty\.json: unknown category"):
        load_cases(write_corpus(type_resolution=[type_case("t")], securty=[]))


def test_files_as_people_save_them(cli, tmp_path):
    folder = tmp_path / "mes données"
    (folder / "cases").mkdir(parents=True)
    copies = {folder / "cases" / path.name.upper(): path for path in (SHIPPED / "corpus").iterdir()}
    copies |= {folder / path.name.upper(): path for path in (SHIPPED / "tier_b/tools").iterdir()}
    for target, source in copies.items():
        text = json.dumps(json.loads(source.read_text()), indent=1, ensure_ascii=False)
        target.write_text(f"\n{text}\n\n", encoding="utf-8-sig", newline="\r\n")
    clean = cli("check", "--format", "json").stdout
    (folder / "baseline.JSON").write_text(clean, encoding="utf-8-sig", newline="\r\n")
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    options = ["--corpus", folder / "cases", "--tools", folder / "CORPUS.JSON", "--baseline", folder / "baseline.JSON"]
    assert cli("check", *options, env=ascii_locale).returncode == 0
    saved = json.loads(cli("check", *options, "--format", "json", env=ascii_locale).stdout)
    assert all(saved[key] == json.loads(clean)[key] for key in ("cases", "tools", "compositionChains"))


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "security.json").write_text("[]", encoding="utf-16")
    with pytest.raises(bench.BenchError, match=r"security\.json: line 1: not UTF-8"):
        load_cases(tmp_path)


@pytest.mark.parametrize(
    "write", [lambda file: file.truncate(MAX_FILE_BYTES + 1), lambda file: file.write(b"[" * 10**7)]
)
def test_a_file_past_a_limit_is_refused_under_a_memory_cap(write, cli, tmp_path):
    with (tmp_path / "security.json").open("wb") as file:
        write(file)
    done = cli("check", "--corpus", tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29)))
    assert done.returncode == 2 and "limit" in done.stderr


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_json, "[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1)),
        (parse_toml, "a = " + "[" * 5000 + "]" * 5000),
        (parse_toml, "a." * 100_000 + "a = 1"),
        (parse_toml, "x = {" + "a." * 100_000 + "a = 1}"),
        (parse_yaml, "[" * 100_000),
        (parse_yaml, "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))),
        (parse_yaml, "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200))),
    ],
    ids=range(7),
)
def test_nesting_and_aliases_have_limits(parse, text):
    with pytest.raises(bench.BenchError, match=r"^source: .*(limit|nesting depth)"):
        parse(text, "source")


def test_brackets_inside_strings_are_not_nesting():
    value = ["[" * 500 + '\\"' + "{" * 500, "\\", "]"]
    for _ in range(MAX_DEPTH - 1):
        value = [value]
    assert parse_json(json.dumps(value), "source") == value


def test_yaml_reads_as_json_would():
    assert parse_yaml("a: [no, 1e3, 2027-01-02, true, ~]\n200: x", "") == [
        {"a": ["no", 1000.0, "2027-01-02", True, None], "200": "x"}
    ]


@many
@given(st.data())
def test_no_value_in_a_case_gives_a_traceback_or_crashes_a_toolchain(tmp_path_factory, data):
    category, case = data.draw(st.sampled_from(CASES))
    folder = tmp_path_factory.mktemp("corpus")
    (folder / f"{category}.json").write_text(json.dumps([with_one_value_replaced(data.draw, case)]))
    with suppress(bench.BenchError):
        result = bench.score(corpus=folder, tier="a").tier_a
        assert [row.why for run in (result, *result.against) for row in run.cases if row.outcome == "error"] == []


@many
@given(st.data())
def test_no_value_in_a_tool_gives_a_traceback(tmp_path, data):
    tool = with_one_value_replaced(data.draw, data.draw(st.sampled_from(TOOLS)))
    (tmp_path / "tools.json").write_text(json.dumps({"tools": [tool]}))
    with suppress(bench.BenchError):
        [row] = bench.score(tools=tmp_path / "tools.json", tier="b").tier_b.tools
        assert not row.error and 0 <= row.effector["overall"] <= 100


@many
@given(st.data())
def test_no_value_in_saved_results_gives_a_traceback(tmp_path, data):
    path = SHIPPED / "tests/stored/v1/check.json"
    (tmp_path / "old.json").write_text(json.dumps(with_one_value_replaced(data.draw, json.loads(path.read_text()))))
    with suppress(bench.BenchError):
        changes = bench.compare(bench.load(tmp_path / "old.json"), bench.load(path))
        assert changes.tier_a or changes.tier_b
