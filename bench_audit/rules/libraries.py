"""What real client libraries do with a valid tool. These rules read the measured table, and know no library."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from bench_audit.client_names import LIBRARIES
from bench_audit.clients.comparison import LOSES, REFUSES
from bench_audit.clients.features import FEATURES
from bench_audit.clients.foresight import Breakage, shipped_foresight
from bench_audit.clients.table import Effect
from bench_audit.engine import RULES, Fault, server_rule
from bench_audit.model import PORTABILITY, WARNING
from bench_audit.subjects import Server, read_once

# A feature on the left is also the subject of the rule on the right, which speaks for the libraries that it names.
OTHER_RULES = {
    "no-name": "missing-name",
    "no-input-schema": "missing-input-schema",
    "input-not-object": "input-not-object",
    "null-field": "field-type",
    "tool-description-not-text": "field-type",
    "hint-not-boolean": "field-type",
    "boolean-schema": "boolean-schema",
    "not-a-schema": "invalid-schema",
    "properties-not-a-map": "invalid-schema",
    "output-not-object": "output-not-object",
    "output-broken-ref": "dangling-ref",
    "null-cursor": "null-cursor",
    "no-tools-capability": "no-tools-capability",
    "new-handshake-only": "only-new-handshake",
}


@server_rule(PORTABILITY, WARNING, clients=tuple(LIBRARIES), error_when_named=True)
def library_refuses(server: Server) -> Iterator[Fault]:
    """A client library raises an error on the tool, which in most libraries loses the server's whole list.

    It is foreseen from the [measured table](clients.md). The finding's subject is the feature that causes it.

    Fix: Avoid the feature that the finding names.
    """
    return _faults(server, REFUSES)


@server_rule(PORTABILITY, WARNING, clients=tuple(LIBRARIES), error_when_named=True)
def library_loses(server: Server) -> Iterator[Fault]:
    """A client library changes the tool's meaning on its way to the model, with no error.

    It is foreseen from the [measured table](clients.md). The finding's subject is the feature that causes it.

    Fix: Avoid the feature that the finding names.
    """
    return _faults(server, LOSES)


def _faults(server: Server, verdict: str) -> Iterator[Fault]:
    """One for each tool and feature, however many places and libraries it concerns."""
    for index, breakages in enumerate(_breakages(server)):
        by_feature = defaultdict(list)
        for breakage in breakages:
            effect = breakage.effect
            if effect.verdict == verdict and effect.client in server.clients and not _has_other_rule(effect):
                by_feature[effect.feature].append(breakage)
        for alike in by_feature.values():
            pointers = tuple(dict.fromkeys(breakage.pointer for breakage in alike))
            fault = _explained(frozenset(breakage.effect for breakage in alike))
            yield fault._replace(pointer=pointers[0], pointers=pointers, tool=index)


@read_once
def _breakages(server: Server) -> list[list[Breakage]]:
    foresight = shipped_foresight()
    by_tool = [foresight.of_tool(tool.fields, tool.facts.schema, tool.facts.output) for tool in server.tools]
    for index, breakage in foresight.of_listing(server.listing):
        by_tool[index].append(breakage)
    return by_tool


def _has_other_rule(effect: Effect) -> bool:
    rule = RULES.get(OTHER_RULES.get(effect.feature, ""))
    return rule is not None and effect.client in rule.clients


@cache
def _explained(unordered: frozenset[Effect]) -> Fault:
    """The words for some effects of one feature."""
    effects = sorted(unordered, key=lambda effect: (effect.client, effect.place))
    foresight, feature = shipped_foresight(), FEATURES[effects[0].feature]
    clients = tuple(dict.fromkeys(effect.client for effect in effects))
    return Fault(
        pointer="",
        message=f"{feature.summary.removesuffix('.')}: {foresight.describe(effects)}.",
        clients=clients,
        subject=feature.id,
        fix=feature.fix + foresight.fix_warning(feature.brings, effects[0].place),
        source=next((feature.issues[client] for client in clients if client in feature.issues), ""),
    )
