"""`effector-bench clients`: replay the probes through real client libraries, and write the table."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

import msgspec

from bench_audit.auditing import chosen_names
from bench_audit.clients.comparison import LOSES, REFUSES
from bench_audit.clients.libraries import LIBRARIES, LIGHT, choose
from bench_audit.clients.measuring import measure
from bench_audit.clients.table import Table, departures, load_table, table_json
from bench_core.text import counted
from effector_bench.output import document
from effector_bench.output.formats import DEFAULT_OUT, Output, tell, write_output
from effector_bench.results.writing import require_replaceable, save_file

MAX_DEPARTURES = 20


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    clients = f"{', '.join(LIBRARIES)}; repeatable (default: {', '.join(LIGHT)})"
    add("--client", action="append", default=[], metavar="NAME", help=clients)
    add("--all", action="store_true", help="every library, which takes about 2 GB to install")
    add("--adapter", action="append", default=[], metavar="FILE", help="an adapter of your own; repeatable")
    add("--check", action="store_true", help="exit 1 if a result differs from the shipped table")
    add("--format", choices=("text", "markdown", "json", "html"), default="text")
    add("--out", type=Path, default=DEFAULT_OUT, metavar="DIR", help="where clients.json goes (default: %(default)s)")


def main(args: Namespace) -> int:
    names = LIBRARIES if args.all else chosen_names("library", args.client, LIBRARIES)
    clients = choose(names, args.adapter)
    path = args.out / "clients.json"
    require_replaceable(path)
    table = measure(clients)
    differences = departures(table, load_table())
    output = Output(
        name="clients",
        title="Clients",
        document=lambda: _summary(table, differences),
        data=lambda: msgspec.structs.asdict(table),
    )
    if args.format == "html":
        write_output(output, args.format, args.out)
    else:
        save_file(path, table_json(table))
        write_output(output, args.format)
        tell(f"The table is in {path}")
    if args.check and differences:
        tell(f"The shipped table is stale: {counted(len(differences), 'difference')}, such as {differences[0]}.")
        return 1
    return 0


def _summary(table: Table, differences: list[str]) -> document.Document:
    rows = []
    for client, version in table.clients.items():
        verdicts = Counter(probe.results[client].verdict for probe in table.probes if client in probe.results)
        features = {effect.feature for effect in table.effects if effect.client == client}
        fine = len(table.probes) - verdicts.total()
        rows.append([client, version, fine, verdicts[LOSES], verdicts[REFUSES], len(features)])
    features = {probe.feature for probe in table.probes}
    summary: document.Document = [
        document.Heading(f"{counted(len(table.probes), 'probe')} of {counted(len(features), 'feature')}"),
        document.Table(["Client", "Version", "Fine", "Lose meaning", "Refused", "Features at fault"], rows, 2),
    ]
    if differences:
        listed = document.Items(document.first_items(differences, MAX_DEPARTURES))
        return [*summary, document.Heading("Differences from the shipped table", 2), listed]
    if table.clients.keys() & LIBRARIES.keys():
        summary.append(document.Paragraph("Every library's results agree with the shipped table."))
    return summary
