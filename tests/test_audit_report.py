"""The audit's summary, as text, as frames and as a page."""

import json
import re
import subprocess
import sys

import pytest

import effector_bench as bench
from bench_audit import audit
from bench_audit.sources import Listing
from bench_audit.summary import ranked_fixes, ranking
from bench_core.files import SHIPPED
from effector_bench.output.audit import audit_document
from effector_bench.output.terminal import as_text

HOTEL = bench.example_file("hotel.json")
TOOLS = json.loads(HOTEL.read_text())["tools"]
HOSTILE = "<script>alert(1)</script>\x1b[2J$a_$b"


def text(*sources, tool=(), verbose=False, **options):
    return " ".join(as_text(audit_document(audit(*sources, **options), tool, verbose)).split())


def undescribed(number):
    properties = {f"field_{number}_{letter}": {"type": "string"} for letter in "abcdefgh"}
    return {"name": f"tool_{number}", "inputSchema": {"type": "object", "properties": properties}}


def test_the_verdict_comes_first_and_what_is_broken_leads_the_fixes():
    report = text(HOTEL)
    places = [report.index(label) for label in ("Broken: 1 problem", "Misleading:", "Wasted:", "Score:", "1. An array")]
    assert places == sorted(places)
    assert "percentile" not in report and "astray" not in report


def test_a_fix_names_every_tool_and_parameter():
    tools = [undescribed(number) for number in range(30)]
    report = text(tools)
    assert all(name in report for tool in tools for name in tool["inputSchema"]["properties"])


def test_the_points_of_all_fixes_lead_to_100():
    (server,) = audit([*TOOLS, undescribed(1), None]).servers
    assert server.score + sum(fix.points for fix in ranked_fixes([server])) == pytest.approx(100, abs=1)


def test_an_empty_list_gets_no_clean_verdict():
    assert "Not judged" in text([]) and "None found" not in text([])


def test_the_verdict_opens_with_a_source_that_could_not_be_read(tmp_path):
    (tmp_path / "whole.json").write_text(json.dumps({"tools": TOOLS}))
    (tmp_path / "cut.json").write_text('{"tools": [{"name": ')
    assert "- Incomplete: 1 source could not be read. - Broken" in text(tmp_path)


def test_one_tool_in_full():
    report = text(HOTEL, tool=["book_room"])
    assert "/inputSchema/properties/guest" in report and "D2 Parameters" in report
    assert "delete_booking" not in report
    with pytest.raises(bench.BenchError, match="did you mean book_room"):
        text(HOTEL, tool=["bok_room"])


def test_verbose_gives_pointers_and_every_score():
    assert "/inputSchema/properties/features" not in text(HOTEL)
    assert "/inputSchema/properties/features" in text(HOTEL, verbose=True)


def test_each_of_several_servers_has_a_rank_and_a_section():
    servers = Listing("bare", [undescribed(1)]), Listing("hotel", TOOLS), Listing("twin", TOOLS)
    assert [(rank, each.name) for rank, each in ranking(audit(*servers).servers)] == [
        (1, "hotel"),
        (1, "twin"),
        (3, "bare"),
    ]
    assert re.search(r"3\. bare -+ - Broken", text(*servers))


def test_frames_of_a_fresh_and_a_saved_audit_agree(tmp_path):
    result = audit(Listing("hotel", TOOLS), Listing("empty", []))
    bench.save_audit(result, tmp_path)
    fresh, saved = bench.frames_of_audit(result), bench.frames_of_audit(tmp_path)
    assert fresh.definitions.tolist() == saved.definitions.tolist() == TOOLS
    assert fresh.servers.score.isna().tolist() == [False, True]
    assert fresh.verdicts.loc[0, "openai"] == "refuses"
    assert fresh.findings.query("id.isna()").rule.tolist() == ["no-tools"]
    for name in ("summary", "servers", "tools", "verdicts", "findings", "losses", "fixes", "replays"):
        assert getattr(fresh, name).equals(getattr(saved, name)), name


@pytest.mark.parametrize("lists", [[[]], [[{"name": HOSTILE}, None], TOOLS, []], [[undescribed(n)] for n in range(25)]])
def test_the_page_has_every_tool_and_no_script(cli, tmp_path, lists):
    for number, tools in enumerate(lists):
        (tmp_path / f"{number}.json").write_text(json.dumps({"tools": tools}))
    run = cli("audit", tmp_path, "--format", "html", "--fail-on", "warning", cwd=tmp_path)
    assert run.returncode == 1, run.stderr
    out = tmp_path / "reports/latest"
    html = (out / "audit.html").read_text().replace("<wbr>", "")
    assert "<script" not in html and "\x1b" not in html
    assert all(tool["name"] in html for tools in lists for tool in tools if tool and tool["name"] != HOSTILE)
    assert not any(str(tmp_path) in path.read_text() for path in out.rglob("*.*"))


@pytest.mark.parametrize("parameters", [[], ["-r", "results", SHIPPED / "tests/stored/v1/audit.json"]])
def test_plain_papermill_on_the_example_and_on_a_first_release_file(tmp_path, parameters):
    command = [sys.executable, "-m", "papermill", SHIPPED / "notebooks/audit.ipynb", "done.ipynb", "-r", "out", "out"]
    run = subprocess.run([*command, *parameters], cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr[-2000:]
    assert bench.load_audit(tmp_path / "out").servers[0].tools
