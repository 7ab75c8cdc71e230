import copy
import json
import random
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bench_audit import audit
from bench_audit.scoring import review, score_tools
from bench_audit.sources import Listing
from bench_core.schema import walk
from bench_core.stats import rounded_mean
from bench_core.tools.corpus import ToolEntry
from bench_core.tools.credentials import is_secret_name
from bench_core.tools.dimensions import DIMENSIONS
from bench_core.tools.experiment import Emitted, score_arms
from bench_core.tools.facts import read_facts
from bench_core.tools.words import name_parts

GOOD = {
    "name": "find_trains",
    "description": "Find the trains that leave a station on one day.",
    "inputSchema": {
        "type": "object",
        "properties": {
            "station": {"type": "string", "pattern": "^[A-Z]{3}$", "description": "Station code"},
            "day": {"type": "string", "format": "date", "description": "Day of travel"},
        },
        "required": ["station", "day"],
        "additionalProperties": False,
    },
    "outputSchema": {"type": "object", "properties": {"times": {"type": "array", "items": {"type": "string"}}}},
    "annotations": {"readOnlyHint": True, "openWorldHint": False},
}
BARE = {"name": "find_trains", "inputSchema": {"type": "object", "properties": {"station": {"type": "string"}}}}
KEYWORDS = "analyze commit compile deploy extract filter generate json scan search sql structured summarize validate"
REMOVABLE = ("description", "type", "enum", "annotations", "outputSchema")

words = st.sampled_from(["find", "train", "station", "ticket", "day", "the", "of", "for", "Use", "a", "票价查询"])
texts = st.lists(words, max_size=8).map(" ".join)
names = st.lists(words, min_size=1, max_size=3).map("_".join)
leaves = st.fixed_dictionaries(
    {},
    optional={
        "type": st.sampled_from(["string", "integer", "boolean", "array", "object", "null", ["array", "null"]]),
        "description": texts,
        "enum": st.lists(words, max_size=2),
        "minimum": st.just(0),
    },
)


def nested(children):
    holders = {
        "properties": st.dictionaries(names, children, max_size=3),
        "items": children,
        "anyOf": st.lists(children, max_size=2),
    }
    return st.builds(dict.__or__, leaves, st.fixed_dictionaries({}, optional=holders))


schemas = st.recursive(leaves, nested, max_leaves=6)
hints = st.dictionaries(st.sampled_from(["readOnlyHint", "destructiveHint", "openWorldHint"]), st.booleans())
tools = st.fixed_dictionaries(
    {"name": names, "inputSchema": nested(schemas)},
    optional={"description": texts, "outputSchema": schemas, "annotations": hints},
)
keys = st.sampled_from([*GOOD, *REMOVABLE, "_meta", "x/permissions", "x/interface", "properties", "required", "$ref"])
any_json = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5) | st.just("#"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys | st.just("items"), inner, max_size=4),
)


def scores(tool):
    return score_tools([tool])[0].scores


def server_score(siblings):
    return rounded_mean(result.scores["overall"] for result in score_tools(siblings))


def removable(tool):
    """Each (dict, key) that the rubric promises is never worth removing."""
    nodes = [tool] + [node for side in ("inputSchema", "outputSchema") for _, node in walk(tool.get(side))]
    return [(node, key) for node in nodes if isinstance(node, dict) for key in REMOVABLE if key in node]


def assert_none_rises(before, after):
    for old, new in zip(before, after, strict=True):
        assert all((new.scores[key] or 0) <= (value or 0) for key, value in old.scores.items())


def reversed_keys(value):
    if isinstance(value, dict):
        return {key: reversed_keys(value[key]) for key in reversed(value)}
    return list(map(reversed_keys, value)) if isinstance(value, list) else value


def with_meta(kind, value):
    return BARE | {"_meta": {f"io.github.effectorhq/{kind}": value}}


def paddings(tool):
    own = [tool["name"], *(tool["inputSchema"].get("properties") or {})]
    split = " ".join(part for name in own for part in name_parts(name))
    return {
        "keywords": KEYWORDS,
        "keywords with commas": KEYWORDS.replace(" ", ", "),
        "cues": "emit generate output produce result returns from into with",
        "boilerplate": "Use this tool when you need to search for data. Returns a result with the output.",
        "repeats": " ".join([tool.get("description") or ""] * 3),
        "names": " ".join(own),
        "split names": split,
        "nonsense": "zorvik qualmep trindle",
        "everything": f"{split} zorvik qualmep {KEYWORDS}",
    }


def assert_padding_gains_little(siblings):
    limit = server_score(siblings) + 2
    for kind in paddings(siblings[0]):
        for form in ("{0} {1}", "{1} {0}"):
            texts = [form.format(tool.get("description") or "", paddings(tool)[kind]) for tool in siblings]
            assert server_score(described(siblings, texts)) <= limit, (kind, siblings[0]["name"])


def described(siblings, texts):
    return [tool | {"description": text} for tool, text in zip(siblings, texts, strict=True)]


def test_plain_mcp_can_be_perfect_and_nothing_scores_nothing():
    assert set(scores(GOOD).values()) == {100}
    assert set(scores({}).values()) == {0}
    assert scores(BARE) == dict(zip([*DIMENSIONS, "overall"], [40, 50, 30, 15, 100, 47], strict=True))


def test_parameters_do_not_apply_to_a_tool_without_any():
    result = scores(GOOD | {"inputSchema": {"type": "object", "additionalProperties": False}})
    assert (result["parameterExtraction"], result["overall"]) == (None, 100)


@given(st.lists(tools | any_json, max_size=3))
def test_any_value_is_scored_and_every_lost_point_is_explained(siblings):
    for result in score_tools(siblings):
        assert all(loss.points > 0 and loss.reason and loss.fix for loss in result.losses)
        for key in DIMENSIONS:
            lost = sum(loss.points for loss in result.losses if loss.dimension == key)
            assert lost <= 100
            assert result.scores[key] == 100 - lost or (result.scores[key], lost) == (None, 0)


@given(st.lists(tools, min_size=1, max_size=3))
def test_no_removal_raises_any_siblings_score(siblings):
    siblings = copy.deepcopy(siblings)
    assume(without_disproved_tools(siblings) == siblings)
    before = score_tools(siblings)
    for node, key in removable(siblings[0]):
        value = node.pop(key)
        assert_none_rises(before, score_tools(siblings))
        node[key] = value


@given(st.lists(tools, max_size=4))
def test_key_order_and_tool_order_change_nothing(siblings):
    assert score_tools(reversed_keys(siblings)[::-1])[::-1] == score_tools(siblings)


@given(schemas, schemas)
def test_an_inlined_ref_changes_nothing(shared, other):
    def tool(use, **definitions):
        schema = {
            "properties": {"one": use, "many": {"type": "array", "items": use}, "either": {"anyOf": [use, other]}}
        }
        return BARE | {"inputSchema": schema | definitions, "outputSchema": schema | definitions}

    assert scores(tool({"$ref": "#/$defs/a~1b"}, **{"$defs": {"a/b": shared}})) == scores(tool(shared))


@pytest.mark.parametrize("description", ["", "Find trains", "Railway timetable lookup", GOOD["description"]])
def test_padding_gains_at_most_two_points(description):
    assert_padding_gains_little([GOOD | {"description": description}])


def test_a_list_of_keywords_does_not_describe_a_parameter():
    for text in (KEYWORDS, KEYWORDS.replace(" ", ", "), " ", "TODO"):
        schema = {"type": "object", "properties": {"station": {"type": "string", "description": text}}}
        assert scores(BARE | {"inputSchema": schema}) == scores(BARE)


def test_descriptions_are_ranked_sensibly():
    ladder = ["", "The station is a banana.", "Cancel a ticket.", "Find trains", "Find trains, soonest first."]
    found = [scores(GOOD | {"description": text})["functionSelection"] for text in ladder]
    assert found == sorted(set(found)) and (found[0], found[-1]) == (40, 100)


@pytest.mark.parametrize("text", ["List {}trains.", "Find {}trains at {}station", "{}Banana is on {}moon."])
def test_articles_change_nothing(text):
    found = [scores(GOOD | {"description": text.format(article, article)}) for article in ("", "a ", "the ", "The ")]
    assert all(each == found[0] for each in found)


def with_station(**station):
    return GOOD | {"inputSchema": {"type": "object", "properties": {"station": {"type": "string"} | station}}}


def lost(tool):
    return {loss.rule: loss for loss in score_tools([tool])[0].losses}


def test_free_text_an_open_root_and_no_required_list_cost_nothing():
    assert lost(with_station(description="Any part of its name")) == {}


def test_a_limit_that_only_the_prose_has_is_asked_for_and_a_token_limit_earns_nothing():
    closed = {"description": "One of north, south or west."}
    assert list(lost(with_station(**closed))) == ["limit-not-in-schema"]
    assert scores(with_station(**closed, minLength=1)) == scores(with_station(**closed))
    assert lost(with_station(**closed, enum=["north", "south", "west"])) == {}


def test_one_bare_string_does_not_beat_a_real_structure():
    def composition(**fields):
        return scores(GOOD | {"outputSchema": {"type": "object", "properties": fields}})["compositionSafety"]

    text = {"type": "string"}
    assert composition(result=text) < composition(name=text, extras={"type": "object"}) < 100
    assert composition(result=text | {"description": "The timetable, as printed"}) == 100


def test_an_honest_deleter_is_perfect_and_a_lying_one_earns_nothing_for_its_lies():
    deleter = GOOD | {"name": "delete_train", "description": "Delete a train from the timetable."}
    truth = {"readOnlyHint": False, "destructiveHint": True, "idempotentHint": True, "openWorldHint": True}
    assert scores(deleter | {"annotations": truth})["overall"] == 100
    lying = deleter | {"annotations": {"readOnlyHint": True, "openWorldHint": True}}
    assert scores(lying) == scores(deleter | {"annotations": {"openWorldHint": True}})
    assert lost(lying)["contradicted-hint"].pointers == ("/annotations/readOnlyHint",)


def test_one_wrong_default_among_many_parameters_keeps_a_tool_and_its_server_from_100():
    sound = {"type": "integer", "description": "Seats. Defaults to 2.", "default": 2}
    fields = {f"car_{number}": sound for number in range(60)} | {"bar": sound | {"default": 3}}
    liar = GOOD | {"inputSchema": {"type": "object", "properties": fields}}
    assert list(lost(liar)) == ["default-against-prose"]
    honest = [GOOD | {"name": f"find_trains_{n}", "description": f"Find the trains of line {n}."} for n in range(9)]
    result = audit([*honest, liar], disable="default-against-prose").servers[0]
    assert (result.score, [tool.scores["overall"] for tool in result.tools]) == (99, [100] * 9 + [99])


def test_misleading_instructions_keep_a_server_from_100():
    texts = ("Call find_trains first.", "Call `find_buses` first.")
    assert [audit(Listing("rail", [GOOD], instructions=text)).servers[0].score for text in texts] == [100, 99]


def test_a_loss_names_every_place_and_keeps_its_fingerprint():
    def loss(names):
        schema = {"type": "object", "properties": {name: {"type": "string"} for name in names}}
        return lost(GOOD | {"inputSchema": schema})["undescribed-parameter"]

    assert loss("abcdefg").pointers == tuple(f"/inputSchema/properties/{name}" for name in "abcdefg")
    assert loss("abcdefg").reason == "No description: a, b, c, d, e, f, g."
    assert loss("gfedcba") == loss("abcdefg") and loss("ab").fingerprint == loss("abc").fingerprint


def test_the_audit_and_tier_b_take_the_same_points(outside_data):
    path = outside_data / "meaning/perfect-but-wrong.json"
    tools = json.loads(path.read_bytes())["tools"]
    audited = [tool.scores["overall"] for tool in audit(path).servers[0].tools]
    entries = [ToolEntry(tool["name"], tool, {}) for tool in tools]
    rows = score_arms(entries, [Emitted(tool) for tool in tools], "blind", review)
    assert [row.baseline["overall"] for row in rows] == [row.effector["overall"] for row in rows] == audited
    assert max(audited) < 92  # what the bare output alone would leave


def test_names_that_differ_only_in_style_lose_points():
    other = GOOD | {"name": "findTrains", "description": "Find night trains, with their sleeping cars and fares."}
    assert [each.scores["functionSelection"] for each in score_tools([GOOD, other])] == [75, 75]


@pytest.mark.parametrize(
    "block",
    [
        "Args:\n    station: Station code",
        "Args:\n    station (str, optional):\n        Station code",
        "Args: station: Station code",
        ":param station: Station code",
        ":param str station: Station code",
        "Parameters\n----------\nstation : str\n    Station code",
        "- `station` - Station code",
        "* **station** (string): Station code",
        "参数：\n- station：车站代码",
    ],
)
def test_an_args_block_describes_a_parameter(block):
    assert scores(BARE | {"description": f"Find trains.\n\n{block}"})["parameterExtraction"] == 100


def test_an_args_entry_with_only_a_type_does_not():
    assert scores(BARE | {"description": "Args:\n  station: str\nReturns:\n  Times"})["parameterExtraction"] == 50


@pytest.mark.parametrize(
    ("description", "station"),
    [
        ("查询某一天从车站出发的列车。", "车站代码"),
        ("駅を出発する列車を検索します。", "列車が出発する駅"),
        ("Находит поезда, которые уходят со станции.", "Код станции"),
        ("역에서 출발하는 열차를 찾습니다.", "열차를 타는 역"),
        ("Busca los trenes que salen de una parada.", "Clave de la parada"),
        ("Sucht die Abfahrten an einem Bahnhof.", "Der Bahnhof"),
    ],
)
def test_other_languages_can_be_perfect(description, station):
    tool = copy.deepcopy(GOOD) | {"description": description}
    tool["inputSchema"]["properties"]["station"]["description"] = station
    assert scores(tool)["overall"] == 100


GRANTS = {"network": True, "subprocess": True, "system": True, "envRead": ["A"], "envWrite": ["B"], "secrets": ["C"]}


@given(st.sets(st.sampled_from(list(GRANTS))), st.sampled_from(list(GRANTS)), hints)
def test_more_permissions_never_score_higher(held, extra, annotations):
    def safety(granted, filesystem):
        permissions = {key: GRANTS[key] for key in granted} | {"filesystem": filesystem}
        return scores(with_meta("permissions", permissions) | {"annotations": annotations})["safetyPermissions"]

    assert safety(held, []) >= safety(held, ["read"]) >= safety(held, ["read", "write"])
    assert safety(held, ["read"]) >= safety(held | {extra}, ["read"])


def test_metadata_counts_under_any_prefix_but_not_at_the_top():
    interface, locked = {"input": "Query", "output": "Timetable"}, {"network": False}
    flat = scores(BARE | {"_meta": {"org.example/interface": interface, "org.example/permissions": locked}})
    assert (flat["compositionSafety"], flat["safetyPermissions"]) == (80, 100)
    assert scores(BARE | {"_meta": {"org.example/tool": {"interface": interface, "permissions": locked}}}) == flat
    assert scores(BARE | {"_interface": interface}) == scores(BARE)
    assert scores(with_meta("permissions", GRANTS))["safetyPermissions"] == 70


def test_credentials_are_told_from_other_tokens():
    secrets = "api_key apiKey APIKEY X-Api-Key password dbPassword client_secret GITHUB_TOKEN token access_token"
    others = "max_tokens page_token nextPageToken token_address from_token key sort_key secret_name has_password author"
    assert [name for name in f"{secrets} {others}".split() if is_secret_name(name)] == secrets.split()
    asks = GOOD | {"inputSchema": {"properties": {"login": {"properties": {"password": {}}}}}}
    assert scores(asks)["safetyPermissions"] == 85


@pytest.fixture
def servers(outside_data):
    return [json.loads(path.read_bytes())["tools"] for path in sorted((outside_data / "servers").glob("*.json"))]


def without_disproved_tools(siblings):
    """Of two things that contradict each other, one is false, and removing that may well raise a score."""
    reviewed = review(list(map(read_facts, siblings)))
    doubted = [any(doubt.rule != "limit-not-in-schema" for doubt in doubts) for doubts in reviewed]
    return [tool for tool, is_doubted in zip(siblings, doubted, strict=True) if not is_doubted]


def test_real_servers_gain_nothing_by_removal(servers):
    choose = random.Random(0).choice
    for siblings in servers:
        siblings = without_disproved_tools(siblings)
        places = [place for tool in siblings for place in removable(tool)]
        before = score_tools(siblings)
        for key in REMOVABLE:
            nodes = [node for node, each in places if each == key]
            for chosen in ([choose(nodes)], nodes) if nodes else ():
                values = [node.pop(key) for node in chosen]
                assert_none_rises(before, score_tools(siblings))
                for node, value in zip(chosen, values, strict=True):
                    node[key] = value


def test_real_servers_score_the_same_with_and_without_articles(servers):
    for siblings in servers:
        texts = [tool.get("description") or "" for tool in siblings]
        fewer = [re.sub(r"(?<!\S)(a|an|the|A|An|The) ", "", text) for text in texts]
        more = [re.sub(r"^(\s*[A-Z][a-z]+) (?=[a-z]+ )", r"\1 the ", text) for text in texts]
        before = [each.scores for each in score_tools(siblings)]
        for changed in (fewer, more):
            assert [each.scores for each in score_tools(described(siblings, changed))] == before, siblings[0]["name"]


def test_real_servers_gain_little_by_padding(servers):
    for siblings in servers:
        if len(siblings) <= 4:  # the others take a minute, and in a larger mean one tool's gain shows less
            assert_padding_gains_little(siblings)


def rotated(siblings, places=1):
    texts = [tool.get("description") for tool in siblings]
    return described(siblings, texts[places:] + texts[:places])


def test_real_servers_lose_by_rotating_descriptions(servers):
    large = [siblings for siblings in servers if sum(bool(tool.get("description")) for tool in siblings) >= 5]
    assert sum(server_score(rotated(siblings)) < server_score(siblings) for siblings in large) >= 0.95 * len(large)


def test_a_real_tools_own_description_beats_a_siblings(servers):
    """Each tool meets one sibling's description, chosen at random."""
    chance, wins = random.Random(0), []
    for siblings in ([tool for tool in each if tool.get("description")] for each in servers):
        if len(siblings) > 1:
            swapped = rotated(siblings, chance.randrange(1, len(siblings)))
            pairs = zip(score_tools(siblings), score_tools(swapped), strict=True)
            wins += [mine.scores["functionSelection"] > theirs.scores["functionSelection"] for mine, theirs in pairs]
    assert sum(wins) >= 0.92 * len(wins)
