"""Sending tool lists through real client libraries, and judging what comes out."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from typing import Any, NamedTuple

from msgspec.structs import replace
from tqdm import tqdm

from bench_audit.clients.comparison import FINE, LOSES, REFUSES, THE_TOOL, Change, as_tool, changes
from bench_audit.clients.environments import prepare
from bench_audit.clients.features.listings import repeated_name
from bench_audit.clients.libraries import Client
from bench_audit.clients.process import ClientProcess
from bench_audit.sources.listing import Listing, name_of
from bench_core.contract import Json
from bench_core.loose import table_at


class Outcome(NamedTuple):
    """What one client made of one tool."""

    received: Json | None = None
    changes: tuple[Change, ...] = ()
    error: str = ""

    @property
    def verdict(self) -> str:
        if self.error:
            return REFUSES
        return LOSES if self.changes else FINE

    def sentences(self) -> list[str]:
        return [self.error] if self.error else list(map(str, self.changes))


class ClientRun(NamedTuple):
    client: str
    version: str
    outcomes: list[list[Outcome]]  # by listing, then by tool


def run_clients(listings: Sequence[Listing], clients: Sequence[Client]) -> list[ClientRun]:
    """Installs what is missing, one at a time, and then runs a client on each core."""
    stop = Event()
    processes = [ClientProcess(client, *prepare(client), stop.is_set) for client in clients]
    progress = tqdm(total=len(listings) * len(clients), desc="Replaying", unit="list", disable=None, leave=False)
    with progress, ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            futures = [pool.submit(_run, process, listings, progress.update) for process in processes]
            for future in as_completed(futures):
                future.result()  # so that the first failure stops the rest
            return [future.result() for future in futures]
        finally:
            stop.set()


def _run(process: ClientProcess, listings: Sequence[Listing], advance: Callable[[], Any]) -> ClientRun:
    outcomes = []
    with process:
        for listing in listings:
            outcomes.append(_judge_list(process, listing) if listing.tools else [])
            advance()
        process.check_health()
    return ClientRun(process.client.name, process.version, outcomes)


def _judge_list(process: ClientProcess, listing: Listing) -> list[Outcome]:
    """The list goes through whole, as in real use. Where that hides which tool is at fault, each goes alone."""
    tools = listing.tools

    def alone(tool: Any) -> Outcome:
        return _judge_list(process, replace(listing, tools=[tool], first_page_size=0))[0]

    declarations, error = process.send(listing)
    if error:
        if len(tools) == 1:
            return [Outcome(error=error)]
        outcomes = list(map(alone, tools))
        if any(outcome.error for outcome in outcomes):
            return outcomes
        together = Outcome(error=f"with the rest of the list: {error}")
        to_blame = set(repeated_name.detect(listing)) or range(len(tools))
        return [together if index in to_blame else outcome for index, outcome in enumerate(outcomes)]

    paired, spare = _pair_by_name(tools, declarations)
    unpaired = [index for index in range(len(tools)) if index not in paired]
    if len(spare) == len(unpaired):  # they were renamed, and none was dropped
        paired |= zip(unpaired, spare, strict=True)
    outcomes = []
    for index, tool in enumerate(tools):
        if index in paired:
            outcomes.append(Outcome(paired[index], tuple(changes(table_at(tool), as_tool(paired[index])))))
        elif table_at(tool, "_meta", "ui").get("visibility") == ["app"]:  # the server asks that no model see it
            outcomes.append(Outcome())
        elif spare and len(tools) > 1:
            outcomes.append(alone(tool))
        else:
            outcomes.append(Outcome(changes=(Change("tool-dropped", THE_TOOL),)))
    return outcomes


def _pair_by_name(tools: list[Any], declarations: list[Json]) -> tuple[dict[int, Json], list[Json]]:
    """The declarations by their tools' indexes, and those left over. A library that drops a twin keeps the last."""
    by_name = defaultdict(list)
    for number, declaration in enumerate(declarations):
        by_name[_bare_name(as_tool(declaration))].append(number)
    numbers = {}
    from_the_end = len(declarations) < len(tools)
    for index in sorted(range(len(tools)), reverse=from_the_end):
        if candidates := by_name[_bare_name(tools[index])]:
            numbers[index] = candidates.pop(-1 if from_the_end else 0)
    spare = sorted(number for candidates in by_name.values() for number in candidates)
    return {index: declarations[number] for index, number in numbers.items()}, [declarations[each] for each in spare]


def _bare_name(tool: Any) -> str:
    """Libraries change case and punctuation, and may put the replay server's command first."""
    name = name_of(tool).removeprefix("sh_server_")
    return re.sub(r"[\W_]", "", name).lower()
