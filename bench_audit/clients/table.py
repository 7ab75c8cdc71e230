"""The measured table: what each client does with each feature, and with each probe."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from bench_audit.clients.comparison import CHANGES, REFUSES
from bench_core.results import FORMAT_VERSION
from bench_core.saved import GENERATOR, Kind, SavedFile

SHIPPED_TABLE = Path(__file__).parent / "table.json"


class Effect(Struct, frozen=True):
    """What one client does with a feature in one place. Where a client is fine, there is none."""

    feature: str
    place: str
    client: str
    verdict: str
    kinds: tuple[str, ...]  # of the changes

    @property
    def loses_the_inside(self) -> bool:
        """Whether the library never looks at what the value holds."""
        return any(kind in ("field-dropped", "type-dropped", "type-changed") for kind in self.kinds)

    @property
    def wording(self) -> str:
        if self.verdict == REFUSES:
            return "raises an error"
        return " and ".join(CHANGES[kind][1] for kind in self.kinds)


class Result(Struct, omit_defaults=True):
    """What one client did with one probe, if it was not fine."""

    verdict: str
    kinds: tuple[str, ...]
    changes: list[str]
    cause: str = ""  # another feature of the probe, if that one accounts for the result
    received: Any = None  # the input schema as the model would receive it


class ProbeRow(Struct):
    id: str
    feature: str
    place: str
    sent: list[Any]  # the tools
    results: dict[str, Result]  # by client


class Effects(Struct):
    """The part of the table that an audit reads."""

    clients: dict[str, str]  # the version of each
    effects: list[Effect]


class Table(Effects):
    probes: list[ProbeRow]


@cache
def shipped_effects() -> Effects:
    return msgspec.json.decode(SHIPPED_TABLE.read_bytes(), type=Effects)


def load_table(path: str | Path = "") -> Table:
    """A table that `effector-bench clients` wrote or, with no path, the shipped one."""
    return SavedFile(path or SHIPPED_TABLE, Kind.OTHER).decode(Table)


def table_json(table: Table) -> bytes:
    """A line for each effect, probe and result, so that a change to the file can be read."""

    def line(value: object) -> str:
        return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()

    def probe(row: ProbeRow) -> str:
        opening = line({"id": row.id, "feature": row.feature, "place": row.place, "sent": row.sent}).removesuffix("}")
        results = ",".join(f"\n      {line(client)}: {line(result)}" for client, result in row.results.items())
        return f'{opening}, "results": {{{results}}}}}'

    head = {"generator": GENERATOR, "formatVersion": FORMAT_VERSION, "clients": table.clients}
    parts = [f"{line(key)}: {line(value)}" for key, value in head.items()]
    for key, rows in (("effects", map(line, table.effects)), ("probes", map(probe, table.probes))):
        parts.append(f'"{key}": [\n    ' + ",\n    ".join(rows) + "\n  ]")
    return ("{\n  " + ",\n  ".join(parts) + "\n}\n").encode()


def departures(measured: Table, shipped: Table) -> list[str]:
    """Where a new measurement differs from the shipped table, for the clients that both have."""
    clients = [client for client in measured.clients if client in shipped.clients]
    found = [
        f"{client} is at {measured.clients[client]}, and the table has {shipped.clients[client]}"
        for client in clients
        if measured.clients[client] != shipped.clients[client]
    ]
    old, new = ({probe.id: probe for probe in table.probes} for table in (shipped, measured))
    for name in old | new:
        if name not in old or name not in new or old[name].sent != new[name].sent:
            found.append(f"the probe {name} was added, removed or edited")
            continue
        for client in clients:
            before, after = _gist(old[name].results.get(client)), _gist(new[name].results.get(client))
            if before != after:
                found.append(f"{client} on {name}: {after}, where the table has {before}")
    return found


def _gist(result: Result | None) -> str:
    """An error's own words may differ between versions of Python, so they are left out."""
    if result is None:
        return "fine"
    return " ".join([result.verdict, *result.kinds]) + (f" (caused by {result.cause})" if result.cause else "")
