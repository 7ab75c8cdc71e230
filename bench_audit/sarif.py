"""An audit's findings as SARIF 2.1.0, with what GitHub's code scanning needs."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from urllib.parse import quote

from bench_audit.engine import Rule
from bench_audit.model import Audit, Finding, ServerAudit, into_tool
from bench_audit.places import ProjectCode, ServerPlaces
from bench_audit.rules import RULES
from bench_audit.sources import Entry, Listing, ToolFile
from bench_core import __version__
from bench_core.contract import Json
from bench_core.fingerprint import fingerprint
from bench_core.saved import GENERATOR
from bench_core.text import printable
from bench_toolchains.machine_paths import short_path

MAX_RELATED = 20  # further places of one finding


def sarif(audit: Audit, entries: Sequence[Entry]) -> Json:
    """`entries` are those that were audited, and tell each server's file."""
    left_out = {each.source for each in audit.skipped} | {each.source for each in audit.failed}
    origins = [
        entry
        for entry in entries
        if isinstance(entry, Listing) or (isinstance(entry, ToolFile) and not _is_left_out(entry, left_out))
    ]
    code = ProjectCode()
    results: list[Json] = []
    for server, origin in zip(audit.servers, origins, strict=True):
        results += _results(server, ServerPlaces(server, origin, code))
    rules = {name: index for index, name in enumerate(name for name in RULES if name not in audit.disabled)}
    for result in results:
        result["ruleIndex"] = rules[result["ruleId"]]
    driver = {"name": GENERATOR, "version": __version__, "rules": [_rule(RULES[name]) for name in rules]}
    run = {"tool": {"driver": driver}, "invocations": [_invocation(audit)], "columnKind": "unicodeCodePoints"}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "properties": {"generator": GENERATOR},
        "runs": [run | {"results": results}],
    }


def _is_left_out(file: ToolFile, left_out: set[str]) -> bool:
    """Two files can share a short path, so one that has it is read again."""
    return short_path(file.path) in left_out and not isinstance(file.read(), Listing)


def _invocation(audit: Audit) -> Json:
    notes = [("error", f"{each.source}: {each.reason}") for each in audit.failed]
    notes += [("note", f"Skipped {each.source}: {each.reason}") for each in audit.skipped]
    notes += [("note", notice) for notice in audit.notices]
    notifications = [{"level": level, "message": _message(text)} for level, text in notes]
    return {"executionSuccessful": not audit.failed, "toolExecutionNotifications": notifications}


def _rule(rule: Rule) -> Json:
    explanation = " ".join(" ".join(rule.paragraphs[:-1]).split())
    described = {
        "id": rule.id,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(explanation[:1000]),  # GitHub's limit is 1,024 characters
        "help": _message(rule.fix),
        "defaultConfiguration": {"level": rule.severity},
        "properties": {"tags": [rule.kind]},
    }
    return described | {"helpUri": rule.source} if rule.source.startswith("http") else described


def _results(server: ServerAudit, places: ServerPlaces) -> Iterator[Json]:
    for finding in server.findings:
        yield _result(finding, [server.name], places, None)
    for index, tool in enumerate(server.tools):
        for finding in tool.findings:
            yield _result(finding, [server.name, tool.name], places, index)


def _result(finding: Finding, names: list[str], places: ServerPlaces, index: int | None) -> Json:
    def physical(pointer: str) -> Json:
        path, region = places.find(index, pointer)
        return {"physicalLocation": {"artifactLocation": {"uri": _uri(path)}, "region": region}}

    tool_index, pointer = into_tool(finding.pointer) if index is None else (index, finding.pointer)
    subject = names[0] if tool_index is None else places.server.tools[tool_index].name
    clients = f" Affects {', '.join(finding.clients)}." if finding.clients else ""
    logical = {"name": names[-1], "fullyQualifiedName": "/".join(names) + finding.pointer}
    occurrence = 0 if index is None else places.occurrences[index]
    result: Json = {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": _message(f"{subject}{pointer}: {finding.message}{clients} {finding.fix}"),
        "locations": [physical(finding.pointer) | {"logicalLocations": [logical]}],
        "partialFingerprints": {"effectorBench/v1": fingerprint(names[0], finding.fingerprint, str(occurrence))},
        "properties": {"pointer": finding.pointer, "clients": finding.clients},
    }
    if others := [pointer for pointer in finding.pointers if pointer != finding.pointer][:MAX_RELATED]:
        result["relatedLocations"] = [physical(pointer) | {"id": number} for number, pointer in enumerate(others)]
    if finding.known:
        result["baselineState"] = "unchanged"
    return result


def _message(text: str) -> Json:
    """In a SARIF message, brackets make links and braces make placeholders."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text)).replace("{", "{{").replace("}", "}}")}


def _uri(path: Path) -> str:
    """From the root of the repository, as code scanning expects. A file elsewhere goes by its name alone."""
    relative = Path(os.path.relpath(path, _repository(Path.cwd())))
    return quote(os.fsencode(path.name if relative.parts[0] == ".." else relative))


@cache
def _repository(folder: Path) -> Path:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
