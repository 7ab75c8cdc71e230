"""`node:`, on packages written out here and, where they are at hand, on effector's own."""

import json
import os
import shutil
import subprocess
from pathlib import PurePosixPath

import pytest

import effector_bench as bench
from bench_toolchains.checkout import commit_of

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")

CORE = """
export const checkTypeCompatibility = (output, input, types) => ({ compatible: output in (types ?? {}), reason: 'r' });
export function parseEffectorToml(text) {
  if (text === 'bug') return text.missing.key;
  throw new SyntaxError('line 1 is not TOML');
}
export const validateManifest = () => ({ valid: true, errors: [] });
"""
COMPOSE = """
import { checkTypeCompatibility } from '@demo/core/types';
export function parsePipeline(text) {
  if (text === 'twice') throw new Error('an id is repeated');
  return text;
}
export function typeCheck(step, registry, context) {
  const valid = registry.has(step) && checkTypeCompatibility(context[0], '', { Docker: {} }).compatible;
  return { valid, errors: valid ? [] : [{ step, message: 'no' }], warnings: [] };
}
"""
AUDIT = """
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
export async function scan(folder) {
  console.log('a report');
  const files = readdirSync(folder).map((name) => join(folder, name));
  const found = files.filter((file) => readFileSync(file, 'utf8').includes('evil'));
  return { findings: found.map((file) => ({ rule: 'obfuscation', severity: 'high', file })) };
}
"""


@pytest.fixture
def packages(tmp_path):
    for name, code in {"core": CORE, "compose": COMPOSE, "audit": AUDIT, "cli": "process.exit(3);"}.items():
        folder = tmp_path / "packages" / name
        folder.mkdir(parents=True)
        exports = {".": {"import": "./main.js"}, "./types": "./main.js"}
        about = {"name": f"@demo/{name}", "version": "2", "type": "module", "exports": exports}
        (folder / "package.json").write_text(json.dumps(about))
        (folder / "main.js").write_text(code)
    return tmp_path / "packages"


@pytest.fixture
def corpus(write_corpus):
    def pipeline(text, **expected):
        inputs = {"pipeline": text, "registry": {"known": {}}, "context": ["Docker"]}
        return {"id": text, **inputs, "expected": {"valid": text == "known", **expected}}

    def scan(content, manifest):
        inputs = {"rule": "obfuscation", "file": "../a.md", "content": content, "manifest": manifest}
        return {"id": content, **inputs, "expected": {"shouldTrigger": content == "evil"}}

    custom = {"id": "custom", "output": "A", "input": "B", "types": {"A": {}}, "expected": {"compatible": True}}
    return write_corpus(
        **{"type-resolution": [custom]},
        validation=[{"id": text, "manifest": text, "expected": {"valid": False}} for text in ("unparsed", "bug")],
        composition=[pipeline("known"), pipeline("ghost", errorAt=["ghost"]), pipeline("twice")],
        security=[scan("evil", None), scan("fine", {"description": "evil"})],
        compilation=[{"id": "compile", "manifest": {}, "target": "mcp", "expected": {}}],
    )


def score(toolchain, **selection):
    return bench.score(toolchain, against=[], tier="a", **selection).tier_a


@needs_node
@pytest.mark.parametrize("form", ["{0}/core,{0}/compose,{0}/audit", "{0}", "{0}/.."])
def test_three_packages_make_one_toolchain(packages, corpus, form, capfd):
    run = score("node:" + form.format(packages), corpus=corpus)
    assert run.toolchain == "@demo/core + compose + audit"
    not_passed = {row.id: row.outcome for row in run.cases if row.outcome != "pass"}
    assert not_passed == {"bug": "error", "compile": "unsupported"}
    assert "a report" not in capfd.readouterr().err


@needs_node
def test_a_package_claims_only_what_it_exports(packages, corpus):
    answered = {row.category for row in score(f"node:{packages}/audit", corpus=corpus).cases if row.verdict_right}
    assert answered == {"security"}


@needs_node
def test_a_missing_sibling_is_named(packages, corpus):
    with pytest.raises(bench.BenchError, match=r"@demo/compose does not load.*@demo/core.*name that folder too"):
        score(f"node:{packages}/compose", corpus=corpus)


def git(folder, *words):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    return subprocess.run(["git", *who, *words], cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


@needs_node
def test_the_commit_is_recorded(packages, corpus):
    git(packages / "core", "init")
    git(packages / "core", "commit", "--allow-empty", "-m", "one")
    head = git(packages / "core", "rev-parse", "HEAD")
    run = score(f"node:{packages}", corpus=corpus)
    assert (run.commit, run.commits) == (head, {"@demo/core": head})


def test_a_commit_is_read_as_git_reads_it(tmp_path):
    repository = tmp_path / "repository"
    (repository / "node_modules/other").mkdir(parents=True)
    git(repository, "init")
    assert commit_of(repository) == ""
    for step in (["commit", "--allow-empty", "-m", "one"], ["pack-refs", "--all"], ["checkout", "--detach"]):
        git(repository, *step)
        assert commit_of(repository) == git(repository, "rev-parse", "HEAD")
    git(repository, "worktree", "add", "../tree")
    git(tmp_path / "tree", "commit", "--allow-empty", "-m", "two")
    assert commit_of(tmp_path / "tree") == git(tmp_path / "tree", "rev-parse", "HEAD") != commit_of(repository)
    assert commit_of(repository / "node_modules/other") == ""


@pytest.mark.parametrize(
    ("variable", "categories"),
    [
        ("EFFECTOR_CORE", {"type-resolution", "validation", "compilation"}),
        ("EFFECTOR_COMPOSE", {"composition"}),
        ("EFFECTOR_AUDIT", {"security"}),
    ],
)
def test_classic_passes_and_fails_the_same_cases_as_the_real_packages(variable, categories):
    needed = dict.fromkeys(["EFFECTOR_CORE", variable])
    if missing := [name for name in needed if not os.environ.get(name)]:
        pytest.skip(f"{missing[0]} does not name a checkout of that effector package")
    model, real = score("classic").cases, score("node:" + ",".join(os.environ[name] for name in needed)).cases
    pairs = [pair for pair in zip(model, real, strict=True) if pair[0].category in categories]
    assert all(theirs.outcome != "unsupported" for _, theirs in pairs)
    opened = {".md", ".js", ".ts", ".py", ".toml", ".yml", ".yaml", ".json"}  # the real scanner skips other files
    differing = [
        ours.id
        for ours, theirs in pairs
        if (ours.outcome == "pass") != (theirs.outcome == "pass")
        and (ours.category != "security" or PurePosixPath(ours.input["file"]).suffix in opened)
    ]
    assert differing == []
