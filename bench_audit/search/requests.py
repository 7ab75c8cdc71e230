"""Reading example requests: a map from a tool's name to what people would ask when they need that tool."""

import json
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from bench_core.errors import BenchError
from bench_core.files import parse_json, read_text

MAX_REQUESTS = 100_000
MAX_REQUEST_LENGTH = 10_000  # characters

RequestsSource = str | os.PathLike[str] | Mapping[str, Sequence[str]]

_EXPECTED = 'expected a map from a tool\'s name to a list of requests, as in {"find_room": ["somewhere to meet"]}'


class Requests:
    """The requests of a JSON or YAML file, or of a map, checked. One that a tool has twice counts once."""

    def __init__(self, source: RequestsSource) -> None:
        if isinstance(source, str | os.PathLike):
            self.source, given = os.fspath(source), _parse(Path(source).expanduser())
        else:
            self.source, given = "requests", source
        if not isinstance(given, Mapping):
            raise BenchError(f"{self.source}: {_EXPECTED}")
        self.by_tool = {str(name): _texts(texts, f"{self.source}: {name!r}") for name, texts in given.items()}
        count = sum(map(len, self.by_tool.values()))
        if not count:
            raise BenchError(f"{self.source}: has no request; {_EXPECTED}")
        if count > MAX_REQUESTS:
            raise BenchError(f"{self.source}: more than the limit of {MAX_REQUESTS:,} requests")


def _parse(path: Path) -> Any:
    from bench_toolchains.yaml_files import parse_yaml

    text = read_text(path)
    if path.suffix.lower() == ".json":
        return _parse_json(text, path)
    documents = [each for each in parse_yaml(text, str(path), scalars_as_text=True) if each is not None]
    if len(documents) > 1:
        raise BenchError(f"{path}: has {len(documents)} YAML documents, where one is needed")
    return documents[0] if documents else {}


def _parse_json(text: str, path: Path) -> Any:
    """A parser keeps only the last of a repeated key, which would drop requests unseen."""
    parsed = parse_json(text, str(path))
    if isinstance(parsed, dict):
        names = Counter(name for name, _ in json.loads(text, object_pairs_hook=list))
        for name, count in names.items():
            if count > 1:
                raise BenchError(f"{path}: {name!r} stands {count} times; put its requests in one list")
    return parsed


def _texts(texts: Any, place: str) -> list[str]:
    if not isinstance(texts, list | tuple):
        raise BenchError(f'{place}: expected a list of requests, as in ["somewhere to meet"]')
    for number, text in enumerate(texts, 1):
        if isinstance(text, dict):
            raise BenchError(f"{place}: request {number} is not text; in YAML, put one that has a colon in quotes")
        if not isinstance(text, str) or not text.strip():
            raise BenchError(f"{place}: request {number} is empty or not text")
        if len(text) > MAX_REQUEST_LENGTH:
            raise BenchError(f"{place}: request {number} is longer than the limit of {MAX_REQUEST_LENGTH:,} characters")
    return list(dict.fromkeys(texts))
