"""`effector-bench run`: execute the notebooks and publish their reports."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bench_core.files import SHIPPED
from effector_bench.commands.selectors import add_selectors, score_selected
from effector_bench.output.badges import tier_a_badge
from effector_bench.output.formats import DEFAULT_OUT, tell
from effector_bench.output.results import results_document
from effector_bench.output.terminal import as_text
from effector_bench.results.saved import result_json, result_keys
from effector_bench.results.writing import Content, require_replaceable

_TIER_FILES = ["tier_[ab].html", "tier_[ab]-[0-9]*.html", "tier_[ab].ipynb", "tier_[ab].json"]
_CLIENT_FILES = ["clients.html", "clients-[0-9]*.html", "clients.ipynb"]
_DOCUMENTS = {
    "Rules": "docs/rules.md",
    "Scanner rules": "docs/scanner-rules.md",
    "Audit rules": "docs/audit-rules.md",
    "Methodology": "METHODOLOGY.md",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_selectors(parser)
    parser.add_argument("--out", type=Path, default=DEFAULT_OUT, metavar="DIR", help="default: %(default)s")
    parser.add_argument(
        "--notebooks", type=Path, default=SHIPPED / "notebooks", metavar="DIR", help="run your own copies, from `init`"
    )


def main(args: Namespace) -> int:
    require_replaceable(args.out / "index.html")  # before a long run, not after it
    results = score_selected(args, for_report=True)
    from effector_bench.report.publish import Page, publish

    # The toolchain is asked once, here. Each tier's notebook reads its rows and writes them back with its analysis.
    pages = [Page("Overview", args.notebooks / "overview.ipynb", {"results": "."})]
    files: dict[str, Content] = {"badge.json": tier_a_badge(results)}
    for title, name, rows in (("Tier A", "tier_a", results.tier_a), ("Tier B", "tier_b", results.tier_b)):
        if rows:
            files[f"{name}.json"] = result_json(result_keys(rows))
            pages.append(Page(title, args.notebooks / f"{name}.ipynb", {"results": f"{name}.json", "out": "."}))
    outdates = list(_TIER_FILES)
    has_measured_clients = all((args.out / name).exists() for name in ("clients.json", "clients.html"))
    if not has_measured_clients:  # a page that `clients` wrote is neither replaced nor removed
        outdates += _CLIENT_FILES
        if results.tier_b and (clients := args.notebooks / "clients.ipynb").exists():
            pages.append(Page("Clients", clients))
    pages += [Page(title, SHIPPED / file) for title, file in _DOCUMENTS.items()]
    publish(pages, args.out, files, outdates)
    print(as_text(results_document(results)), end="", flush=True)
    tell(f"Open {args.out / 'index.html'}")
    return 0
