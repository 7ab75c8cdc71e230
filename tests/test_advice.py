"""Following the audit's advice on real servers gives 100, and the servers still answer calls."""

import asyncio
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from bench_audit import audit
from bench_audit.idioms import IDIOMS, PYDANTIC, ZOD, example, framework_of
from bench_audit.rules import RULES
from bench_audit.summary import UNPORTABLE, ranked_fixes
from bench_core.tools.losses import LOSS_RULES

SERVERS = Path(__file__).parent / "advice"
CALLS = {"search_books": {"query": "march", "shelves": ["A"], "order": "year"}, "delete_loan": {"loan_id": "L1"}}


@pytest.fixture(scope="module")
def typescript_folder(tmp_path_factory):
    if not os.environ.get("EFFECTOR_BENCH_INSTALLS"):
        pytest.skip("EFFECTOR_BENCH_INSTALLS is not set; these tests install packages")
    folder = shutil.copytree(SERVERS, tmp_path_factory.mktemp("typescript") / "server")
    packages = ["@modelcontextprotocol/sdk@1.32.3", "zod@4"]
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *packages], check=True)
    return folder


def command(request, framework, name):
    if framework == PYDANTIC:
        return [sys.executable, str(SERVERS / f"{name}.py")]
    return ["node", str(request.getfixturevalue("typescript_folder") / f"{name}.mjs")]


def failed_calls(words):
    async def call_each():
        async with Client(StdioServerParameters(command=words[0], args=words[1:])) as client:
            return [name for name, values in CALLS.items() if (await client.call_tool(name, values)).is_error]

    return asyncio.run(call_each())


@pytest.mark.parametrize(
    ("framework", "shown"),
    [
        (PYDANTIC, ["query: Annotated[str, Field(description=", "ToolAnnotations(readOnlyHint=", "-> Result"]),
        (ZOD, ["query: z.string().describe(", "annotations: { readOnlyHint:", "structuredContent: result"]),
    ],
)
def test_following_the_advice_gives_100_and_calls_still_work(request, framework, shown):
    before, after = (command(request, framework, name) for name in ("before", "after"))
    (server,) = audit(server=shlex.join(before)).servers
    assert framework_of(server) == framework
    fixes = [fix for fix in ranked_fixes([server]) if fix.group != UNPORTABLE]
    examples = [example(fix, framework) for fix in fixes]
    assert all(examples)
    assert all(text in "\n".join(examples) for text in shown)
    assert server.score + sum(fix.points for fix in fixes) == pytest.approx(100, abs=1)

    (server,) = audit(server=shlex.join(after)).servers
    assert server.score == 100
    assert [fix.rule for fix in ranked_fixes([server]) if fix.group != UNPORTABLE] == []
    assert "old-output-dialect" not in [fix.rule for fix in ranked_fixes([server])]
    assert failed_calls(after) == []


def test_an_output_schema_alone_breaks_calls_as_the_advice_warns(request):
    assert failed_calls([*command(request, ZOD, "after"), "--schema-only"]) == list(CALLS)


def test_every_idiom_belongs_to_a_rule():
    assert IDIOMS.keys() <= RULES.keys() | LOSS_RULES.keys()


def test_a_name_brings_no_code_into_an_example():
    schema = {"type": "object", "title": "bookArguments", "properties": {'x"); import os #': {"type": "string"}}}
    (server,) = audit([{"name": "a():\n  exit()", "inputSchema": schema}]).servers
    examples = "\n".join(example(fix, PYDANTIC) for fix in ranked_fixes([server]))
    assert "x____import_os__: Annotated" in examples
    assert "exit()" not in examples
