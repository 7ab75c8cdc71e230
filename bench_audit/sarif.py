"""An audit's findings as SARIF 2.1.0, for code scanning."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from bench_audit.engine import Rule
from bench_audit.model import Audit, Finding
from bench_audit.rules import RULES
from bench_core import __version__
from bench_core.contract import Json
from bench_core.files import read_text
from bench_core.text import printable

_NAME = re.compile(r"""\bname["']?[ \t]*[:=][ \t]*["']?([^"'\s,}]+)""")


def sarif(audit: Audit, paths: Sequence[Path | None]) -> Json:
    """`paths` gives each server's file, if it has one."""
    rules = {name: index for index, name in enumerate(name for name in RULES if name not in audit.disabled)}
    results = []
    for server, path in zip(audit.servers, paths, strict=True):
        uri = _uri(path) if path else quote(server.name, safe="")
        lines = _lines_by_name(path)
        for names, findings in [([], server.findings), *(([tool.name], tool.findings) for tool in server.tools)]:
            # Tools that share a name take its lines in turn.
            own = lines.get(names[0], [1]) if names else [1]
            place = {"artifactLocation": {"uri": uri}, "region": {"startLine": own.pop(0) if own[1:] else own[0]}}
            results += [_result(finding, rules[finding.rule], [server.name, *names], place) for finding in findings]
    driver = {"name": "effector-bench", "version": __version__, "rules": [_rule(RULES[name]) for name in rules]}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "properties": {"generator": "effector-bench"},
        "runs": [{"tool": {"driver": driver}, "results": results}],
    }


def _rule(rule: Rule) -> Json:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "help": {"text": rule.fix},
        "helpUri": rule.source,
        "defaultConfiguration": {"level": rule.severity},
        "properties": {"tags": [rule.kind]},
    }


def _result(finding: Finding, rule_index: int, names: list[str], place: Json) -> Json:
    clients = f" Affects {', '.join(finding.clients)}." if finding.clients else ""
    text = printable(f"{names[-1]}{finding.pointer}: {finding.message}{clients} {finding.fix}")
    # In a SARIF message, brackets make links and braces make placeholders.
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")
    logical = {"name": names[-1], "fullyQualifiedName": "/".join(names) + finding.pointer}
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": {"text": text},
        "locations": [{"physicalLocation": place, "logicalLocations": [logical]}],
        "properties": {"pointer": finding.pointer, "clients": finding.clients},
    }


def _uri(path: Path) -> str:
    """Relative to the working folder, as code scanning expects; a file elsewhere goes by its name alone."""
    relative = Path(os.path.relpath(path))
    return quote(os.fsencode(path.name if relative.parts[0] == ".." else relative))


def _lines_by_name(path: Path | None) -> dict[str, list[int]]:
    """The parsers keep no positions, so a finding is placed on the line that gives its tool's name."""
    lines: dict[str, list[int]] = {}
    for number, line in enumerate(read_text(path).split("\n") if path and path.is_file() else (), 1):
        for name in _NAME.findall(line):
            lines.setdefault(name, []).append(number)
    return lines
