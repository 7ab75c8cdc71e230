"""Tool search: ranks, rivals, missing words and the requests file."""

import asyncio
import json
import random

import pytest

import bench_audit
import effector_bench as bench
from bench_audit.search import Requests, no_longer_found, share_found
from bench_audit.search.requests import MAX_REQUEST_LENGTH, MAX_REQUESTS
from bench_audit.search.words import codex_words
from bench_audit.sources import Listing
from bench_core.errors import BenchError
from effector_bench.outcomes import read_items, rival_rates


def tool(name, description, **parameters):
    properties = {key: {"type": "string", "description": text} for key, text in parameters.items()}
    return {"name": name, "description": description, "inputSchema": {"type": "object", "properties": properties}}


ROOMS = [
    tool("find_room", "Find a free room.", size="How many people"),
    tool("book_room", "Book a room for a meeting."),
    tool("order_lunch", "Order food from the canteen."),
]


def audit(requests, *sources):
    return bench_audit.audit(*(sources or [ROOMS]), requests=requests, settings=False)


def assert_same_top_five_as_fastmcp(tools, requests):
    from fastmcp import Client, FastMCP
    from fastmcp.server.transforms.search import BM25SearchTransform
    from fastmcp.tools import Tool

    server = FastMCP("real", transforms=[BM25SearchTransform()])
    for each in tools:
        server.add_tool(Tool(name=each["name"], description=each["description"], parameters=each["inputSchema"]))

    async def search_all():
        async with Client(server) as client:
            return [(await client.call_tool("search_tools", {"query": text})).structured_content for text in requests]

    ranked = audit({each["name"]: requests for each in tools}, tools).servers[0].requests
    for text, real in zip(requests, asyncio.run(search_all()), strict=True):
        ranks = {each.ranks["fastmcp"]: each.tool for each in ranked if each.request == text}
        assert [ranks[rank] for rank in range(1, 6) if rank in ranks] == [each["name"] for each in real["result"]]


def test_the_top_five_are_those_of_the_real_fastmcp():
    chance = random.Random(0)
    words = ["a", "the", "file", "files", "readFile", "getHTTPStatus", "IDs", "user_id", "Straße", "ﬁle", "会议", "v2X"]

    def text():
        return " ".join(chance.choices(words, k=chance.randint(1, 4)))

    tools = [tool(f"{chance.choice(['getUser', 'read_file'])}{n}", text(), path=text()) for n in range(40)]
    assert_same_top_five_as_fastmcp(tools, [*sorted({text() for _ in range(60)}), "status", "nothing matches"])


def test_the_top_five_are_those_of_the_real_fastmcp_on_public_requests(outside_data):
    tools = json.loads((outside_data / "requests/tools.json").read_bytes())["tools"]
    examples = json.loads((outside_data / "requests/examples.json").read_bytes())
    assert_same_top_five_as_fastmcp(tools, [texts[0] for texts in examples.values()][::4])


def test_codex_stems_drops_stop_words_and_keeps_names_whole():
    text = "Don’t list the Meetings of get_user, getUser or café.com: 1,000.5 per-day"
    assert codex_words(text) == ["list", "meet", "get_us", "getus", "cafe.com", "1,000.5", "per", "day"]


def test_each_engine_reads_its_own_parts_of_a_tool():
    server = Listing("office", ROOMS)
    found = audit({"find_room": ["people", "rooms", "office"]}, server).servers[0].requests
    scored = [{engine for engine, rank in each.ranks.items() if rank} for each in found]
    assert scored == [{"fastmcp"}, {"codex"}, {"codex"}]


def test_a_rival_matches_as_well_or_better():
    found = audit({"find_room": ["a free room", "somewhere to meet", "zebra"]}).servers[0].requests
    assert [each.rival for each in found] == [None, "book_room", None]
    assert found[2].ranks == {"fastmcp": None, "codex": None}


def test_servers_are_searched_together_and_namesakes_told_apart():
    servers = Listing("east", ROOMS), Listing("west", ROOMS[:1])
    east, west = audit({"find_room": ["free"], "west/find_room": ["free room"]}, *servers).servers
    assert [(each.ranks, each.rival) for each in east.requests] == [({"fastmcp": 1, "codex": 2}, "west/find_room")]
    assert [(each.request, each.ranks["fastmcp"]) for each in west.requests] == [("free", 2), ("free room", 2)]


def test_missing_words_are_shared_by_requests_and_mean_something():
    requests = ["Please help me find a space to meet at 10", "please, I need a space for 10", "help us meet in a room"]
    tools = audit({"find_room": requests, "book_room": ["reserve"]}).servers[0].tools
    assert [each.missing_words for each in tools] == [["meet", "space"], [], None]


def test_a_word_that_the_writer_uses_for_every_tool_is_not_missing():
    tools = [tool(f"tool_{number}", "Do it.") for number in range(12)]
    requests = {f"tool_{number}": [f"jarvis topic{number} now", f"jarvis topic{number}"] for number in range(12)}
    assert audit(requests, tools).servers[0].tools[3].missing_words == ["topic3"]


def test_missing_words_help_on_unseen_requests(outside_data):
    folder = outside_data / "requests"
    examined = audit(folder / "examples.json", folder / "tools.json").servers[0].tools
    plain = [each.listed() for each in examined]
    enriched = [
        definition | {"description": " ".join([definition["description"], *(each.missing_words or [])])}
        for definition, each in zip(plain, examined, strict=True)
    ]
    before, after = (share_found(audit(folder / "unseen.json", each).servers[0].requests) for each in (plain, enriched))
    assert after["fastmcp"] - before["fastmcp"] >= 0.08
    assert after["codex"] > before["codex"]


def test_models_choose_wrongly_more_often_where_a_request_has_a_rival(outside_data):
    rates = rival_rates(read_items(str(outside_data / "outcomes"))).set_index("dataset")
    assert rates.ratio["all"] >= 4


def test_a_request_that_is_no_longer_found():
    requests = {"order_lunch": ["food", "canteen"]}
    reworded = [*ROOMS[:2], tool("order_lunch", "Order food.")]
    lost = no_longer_found(audit(requests), audit(requests, reworded))
    assert [(request.request, engines) for _, request, engines in lost] == [("canteen", ["fastmcp", "codex"])]


def test_a_name_that_is_no_tool_is_an_error():
    with pytest.raises(BenchError, match=r"no tool is named 'find_rooms' \(did you mean 'find_room'\?\)"):
        audit({"find_rooms": ["a room"]})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.json", '\ufeff{"007": ["no", "404", "é"]}\r\n'),
        ("R.JSON", '{"007": ["no", "404", "é", "no"]}'),
        ("r.yaml", "\ufeff---\r\n# notes\r\n007:\r\n  - no\r\n  - 404\r\n  - é\r\n"),
        ("r.txt", '{\n\t"007": ["no", "404", "é"]\n}'),
    ],
)
def test_saved_forms_read_alike(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert Requests(tmp_path / name).by_tool == {"007": ["no", "404", "é"]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("r.json", b'{"a": ["x",]}', "line 1, column"),
        ("r.json", b'{"a": ["x"], "a": ["y"]}', "'a' stands 2 times"),
        ("r.json", b'["x"]', "expected a map"),
        ("r.json", b'{"a": "x"}', "'a': expected a list"),
        ("r.json", b'{"a": ["x", " "]}', "request 2 is empty"),
        ("r.json", '{"a": ["x"]}'.encode("utf-16"), "not UTF-8"),
        ("r.yaml", b"a:\n  - note: buy milk\n", "colon in quotes"),
        ("r.yaml", b"a: [x]\n---\nb: [y]\n", "2 YAML documents"),
        ("r.yaml", b"", "has no request"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BenchError, match=f"{name}.*{message}"):
        Requests(tmp_path / name)


def test_requests_past_a_limit_are_refused():
    for texts in (["x" * (MAX_REQUEST_LENGTH + 1)], list(map(str, range(MAX_REQUESTS + 1)))):
        with pytest.raises(BenchError, match="limit"):
            Requests({"a": texts})


def test_tier_b_puts_the_same_requests_to_each_arm():
    rows = bench.score(tier="b").tier_b.requests
    asked = {arm: [] for arm in ("baseline", "annotated", "effector")}
    for row in rows:
        asked[row["arm"]].append((row["tool"], row["request"]))
    assert asked["baseline"] == asked["annotated"] == asked["effector"] != []
    assert 0 < sum(row["foundByFastmcp"] for row in rows) < len(rows)
