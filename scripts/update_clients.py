"""Measure every client library again, and rewrite the shipped table and what Tier B's arms deliver.

Run it after changing a probe, a detector, an adapter or a pin. After changing Tier B's corpus or a built-in compiler,
`--tier-b` is enough. It installs all the libraries, and takes about ten minutes.
"""

import argparse

import msgspec

from bench_audit.clients import delivery
from bench_audit.clients.libraries import LIBRARIES
from bench_audit.clients.measuring import measure
from bench_audit.clients.table import SHIPPED_TABLE, table_json
from bench_core.contract import Json
from bench_core.files import SHIPPED
from bench_core.tools import experiment
from bench_core.tools.corpus import load_tools
from bench_toolchains.resolve import open_toolchain


def built_in_arms() -> list[list[Json]]:
    tools, _ = load_tools(SHIPPED / "tier_b/tools/corpus.json")
    arms = [[tool.baseline for tool in tools], [tool.annotated for tool in tools if tool.annotated]]
    for name in ("reference", "classic"):
        emitted, _ = experiment.ask(open_toolchain(name, timeout=30), tools, []) or ([], [])
        arms.append([each.tool for each in emitted])
    return arms


def write_deliveries() -> None:
    stored = delivery.measure_arms(built_in_arms())
    encode = msgspec.json.encode
    tools = b",\n".join(
        b"%s: [\n  %s]" % (encode(key), b",\n  ".join(map(encode, forms))) for key, forms in stored.tools.items()
    )
    delivery.STORED.write_bytes(b'{"clients": %s,\n"tools": {\n%s}}\n' % (encode(stored.clients), tools))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tier-b", action="store_true", help="leave the table as it is")
    if not parser.parse_args().tier_b:
        SHIPPED_TABLE.write_bytes(table_json(measure(list(LIBRARIES.values()))))
    write_deliveries()


if __name__ == "__main__":
    main()
