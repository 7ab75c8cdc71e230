"""Seeded inputs of any size for the benchmark, recombined from the shipped corpora so that no two are alike."""

import json
import random
from pathlib import Path
from typing import Any

from bench_core.cases.model import CATEGORIES
from bench_core.files import SHIPPED

_TOOLS = json.loads((SHIPPED / "tier_b/tools/corpus.json").read_text(encoding="utf-8"))["tools"]
_WORDS = sorted({word.strip(".,").lower() for tool in _TOOLS for word in tool["baseline"]["description"].split()})


def write_corpus(folder: Path, count: int, source: Path = SHIPPED / "corpus") -> Path:
    chance = random.Random(count)
    folder.mkdir()
    for category in CATEGORIES:
        cases = json.loads((source / f"{category}.json").read_text(encoding="utf-8"))
        drawn = []
        for number, case in enumerate(chance.choices(cases, k=count // len(CATEGORIES))):
            padding = {key: case[key] + "\n" * chance.randrange(20) for key in ("content", "pipeline") if key in case}
            drawn.append(case | padding | {"id": f"{case['id']}-{number}"})
        _write(folder / f"{category}.json", drawn)
    return folder


def write_experiment(path: Path, count: int) -> Path:
    chance = random.Random(count)
    entries = []
    for number, tool in enumerate(chance.choices(_TOOLS, k=count)):
        wording = _wording(chance, tool["baseline"], number)
        entries.append(
            tool | {arm: tool[arm] | wording for arm in ("baseline", "effector", "annotated")} | {"id": str(number)}
        )
    return _write(path, {"tools": entries})


def write_server(path: Path, count: int) -> Path:
    chance = random.Random(path.name)
    tools = [tool[chance.choice(("baseline", "annotated"))] for tool in chance.choices(_TOOLS, k=count)]
    return _write(path, {"tools": [tool | _wording(chance, tool, number) for number, tool in enumerate(tools)]})


def write_servers(folder: Path, servers: int, tools_each: int) -> Path:
    folder.mkdir()
    for number in range(servers):
        write_server(folder / f"server-{number}.json", tools_each)
    return folder


def write_next_version(path: Path, server: Path) -> Path:
    """The server's tools, of which one in ten gains a required parameter and one in ten is reworded."""
    tools = json.loads(server.read_text(encoding="utf-8"))["tools"]
    for tool in tools[::10]:
        schema = tool["inputSchema"]
        schema["properties"] = schema.get("properties", {}) | {"tenant": {"type": "string"}}
        schema["required"] = [*schema.get("required", ()), "tenant"]
    for tool in tools[5::10]:
        tool["description"] += " It may take a moment."
    return _write(path, {"tools": tools})


def write_requests(path: Path, server: Path) -> Path:
    """Five requests for every 50th tool, from words of its description and others."""
    chance = random.Random(path.name)
    requests = {}
    for tool in json.loads(server.read_text(encoding="utf-8"))["tools"][::50]:
        words = tool["description"].split()
        requests[tool["name"]] = [" ".join(chance.sample(words, 3) + chance.sample(_WORDS, 4)) for _ in range(5)]
    return _write(path, requests)


def write_configuration(path: Path, command: Path, servers: int) -> Path:
    return _write(path, {"mcpServers": {f"server-{n}": {"command": str(command)} for n in range(servers)}})


def _wording(chance: random.Random, tool: dict[str, Any], number: int) -> dict[str, str]:
    extra = " ".join(chance.sample(_WORDS, 6))
    return {"name": f"{tool['name']}_{number}", "description": f"{tool['description']} {extra}"}


def _write(path: Path, content: object) -> Path:
    path.write_text(json.dumps(content), encoding="utf-8")
    return path
