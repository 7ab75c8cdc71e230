"""How much of a Tier B arm reaches a model through each library.

What the libraries made of the built-in arms is stored by each tool's digest, so a run needs no library. An arm with
any tool that was not measured gets no rows.
"""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

import msgspec
from msgspec import Struct

from bench_audit.clients.comparison import as_tool
from bench_audit.clients.libraries import LIBRARIES
from bench_audit.scoring import review
from bench_audit.sources.listing import Listing
from bench_core.contract import Json
from bench_core.loose import table_at
from bench_core.tools.experiment import score_blind
from bench_core.tools.facts import read_facts

STORED = Path(__file__).parent / "tier_b.json"

_KEYS = {"outputSchema": "outputSchema", "hints": "annotations", "meta": "_meta"}


class Delivered(Struct):
    """One form in which a tool arrived, and the libraries that gave it."""

    clients: list[str]
    tool: Json | None  # None if it was refused or dropped


class Stored(Struct):
    clients: dict[str, str]  # the version of each
    tools: dict[str, list[Delivered]]  # by the digest of the listed tool


def delivery_rows(arms: Mapping[str, Sequence[Json]]) -> list[Json]:
    """A row for each measured arm and library. A share is None where the arm has nothing of that kind."""
    stored = _stored()
    rows = []
    for arm, tools in arms.items():
        digests = list(map(digest, tools))
        if not tools or any(key not in stored.tools for key in digests):
            continue
        measured: dict[bytes, Json] = {}  # several libraries deliver the same
        for client, version in stored.clients.items():
            delivered = [next(each.tool for each in stored.tools[key] if client in each.clients) for key in digests]
            key = msgspec.json.encode(delivered)
            if key not in measured:
                measured[key] = _shares(tools, delivered, arms.get("baseline", tools) if arm == "effector" else tools)
            reaches_model = not LIBRARIES[client].is_protocol_only
            rows.append(
                {"arm": arm, "client": client, "version": version, "reachesModel": reaches_model} | measured[key]
            )
    return rows


def measure_arms(arms: Sequence[Sequence[Json]]) -> Stored:
    """Replay these lists through every library."""
    from bench_audit.clients.replay import run_clients

    runs = run_clients([Listing("arm", list(tools)) for tools in arms], list(LIBRARIES.values()))
    stored = Stored({run.client: run.version for run in runs}, {})
    for number, tools in enumerate(arms):
        for index, tool in enumerate(tools):
            forms: dict[bytes, Delivered] = {}
            for run in runs:
                received = run.outcomes[number][index].received
                delivered = _scored_part(received, tool) if received else None
                form = forms.setdefault(msgspec.json.encode(delivered, order="sorted"), Delivered([], delivered))
                form.clients.append(run.client)
            stored.tools[digest(tool)] = list(forms.values())
    return stored


def digest(tool: Json) -> str:
    return hashlib.sha256(msgspec.json.encode(tool, order="sorted")).hexdigest()[:16]


@cache
def _stored() -> Stored:
    return msgspec.json.decode(STORED.read_bytes(), type=Stored)


def _scored_part(received: Json, listed: Json) -> Json:
    """It keeps its listed name, since one library puts the server's command before it."""
    tool = as_tool(received) | {"name": listed.get("name")}
    return {key: tool[key] for key in ("name", "title", "description", "inputSchema", *_KEYS.values()) if key in tool}


def _shares(listed: Sequence[Json], delivered: list[Json | None], baselines: Sequence[Json]) -> Json:
    """The scores are held to the baselines' parameters, so that no compiler or library gains by losing one."""
    arrived = [tool for tool in delivered if tool is not None]
    pairs = [(before, after or {}) for before, after in zip(listed, delivered, strict=True)]
    expected = [baseline for baseline, tool in zip(baselines, delivered, strict=True) if tool is not None]
    scores = [scores["overall"] or 0 for scores, _ in score_blind(arrived, review, expected)]
    parameters = [name in _parameters(after) for before, after in pairs for name in _parameters(before)]
    descriptions = []
    for before, after in pairs:
        kept = _descriptions(after)
        descriptions += [any(text in each for each in kept) for text in _descriptions(before)]
    shares = {
        "tools": len(arrived) / len(listed),
        "parameters": _share(parameters),
        "descriptions": _share(descriptions),
    }
    for name, key in _KEYS.items():
        shares[name] = _share([bool(after.get(key)) for before, after in pairs if before.get(key)])
    return shares | {"score": sum(scores) / len(listed), "scoreOfArrived": fmean(scores) if scores else None}


def _parameters(tool: Json) -> Json:
    return table_at(tool, "inputSchema", "properties")


def _descriptions(tool: Json) -> list[str]:
    """The tool's own, and those of its fields at any depth."""
    facts = read_facts(tool)
    return [text for text in (facts.description, *(text for field in facts.fields for text in field.texts)) if text]


def _share(flags: list[bool]) -> float | None:
    return fmean(flags) if flags else None
