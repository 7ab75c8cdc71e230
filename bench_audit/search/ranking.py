"""Putting example requests to each search, over all the tools of a finished audit."""

from collections import Counter, defaultdict
from difflib import get_close_matches

from bench_audit.model import Audit, RequestRank
from bench_audit.search.engines import SEARCHES, Entry, Rivals, entry_of, own_text
from bench_audit.search.missing_words import MissingWords
from bench_audit.search.requests import Requests
from bench_core.errors import BenchError
from bench_core.text import shorten

MAX_NAMED = 5  # unknown names in one message


class Catalogue:
    """The tools that a client searches together."""

    def __init__(self, entries: list[Entry]) -> None:
        self._searches = {engine: search(entries) for engine, search in SEARCHES.items()}
        self._rivals = Rivals(entries)
        self._names = _distinct_names(entries)

    def rank(self, request: str, place: int, name: str) -> RequestRank:
        """For a request that is meant for the tool at this place."""
        ranks = {engine: search.rank(request, place) for engine, search in self._searches.items()}
        rival = self._rivals.rival(request, place)
        return RequestRank(name, request, ranks, None if rival is None else self._names[rival])


def rank_requests(audit: Audit, requests: Requests) -> None:
    """Fill each server's `requests`, and the `missing_words` of each tool that has requests."""
    tools = [(server, tool) for server in audit.servers for tool in server.tools]
    entries = [entry_of(tool.listed(), server.name, server.instructions) for server, tool in tools]
    asked = _requests_by_place(entries, requests, audit)
    catalogue = Catalogue(entries)
    missing_words = MissingWords([text for texts in asked.values() for text in texts])
    for server in audit.servers:
        server.requests = []
    for place, texts in asked.items():
        server, tool = tools[place]
        server.requests += [catalogue.rank(text, place, tool.name) for text in texts]
        tool.missing_words = missing_words.of(own_text(entries[place]), texts)


def _distinct_names(entries: list[Entry]) -> list[str]:
    """Each tool's name, as `server/tool` where another tool has it too."""
    counts = Counter(entry.name for entry in entries)
    return [entry.name if counts[entry.name] == 1 else f"{entry.server}/{entry.name}" for entry in entries]


def _requests_by_place(entries: list[Entry], requests: Requests, audit: Audit) -> dict[int, list[str]]:
    """A name stands for every tool that has it, and `server/tool` for that server's only."""
    places = defaultdict(list)
    for place, entry in enumerate(entries):
        places[entry.name].append(place)
        places[f"{entry.server}/{entry.name}"].append(place)
    if unknown := [name for name in requests.by_tool if name not in places]:
        message = f"{requests.source}: {_no_such_tools(unknown, [entry.name for entry in entries])}"
        if not audit.failed:
            raise BenchError(message)
        audit.notices.append(f"{message}. Their requests were left out: a source that failed may have them.")
    asked: dict[int, list[str]] = {}
    for name, texts in requests.by_tool.items():
        for place in places[name] if texts else ():
            asked[place] = list(dict.fromkeys(asked.get(place, []) + texts))
    return asked


def _no_such_tools(unknown: list[str], names: list[str]) -> str:
    told = []
    for name in unknown[:MAX_NAMED]:
        short = shorten(name, 128)
        close = get_close_matches(short, names, n=1, cutoff=0.8)
        told.append(f"{short!r} (did you mean {close[0]!r}?)" if close else repr(short))
    more = f" and {len(unknown) - MAX_NAMED:,} more" if len(unknown) > MAX_NAMED else ""
    return f"no tool is named {', '.join(told)}{more}"
