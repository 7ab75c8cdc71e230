"""A SARIF scanner's configuration, and its log as findings per package."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, get_args
from urllib.parse import unquote

from msgspec import Meta, Struct

from bench_core.cases.model import Rule, Severity
from bench_core.contract import Json
from bench_core.errors import BenchError
from bench_core.loose import list_of, table_at, text_of
from bench_core.results import SkillFinding

Scanned = tuple[list[SkillFinding], str]  # a package's findings, and why its scan is incomplete

_PACKAGE = re.compile(r"package-(\d{7})/?(.*)")
_SEVERITY_OF_LEVEL = {"error": "high", "warning": "medium", "note": "low", "none": "info"}


class Config(Struct, rename="kebab", forbid_unknown_fields=True):
    name: str
    command: Annotated[list[str], Meta(min_length=1)]
    categories: Annotated[dict[str, Rule], Meta(min_length=1)]
    version: str = ""
    timeout: Annotated[float, Meta(gt=0)] = 600
    exit_codes: tuple[int, ...] = (0,)
    incomplete: str = "(?!)"
    files: dict[str, str] = {}


class _Run(Struct):
    results: list[Json]  # absent or null when the scanner did not get as far as scanning
    tool: Json = {}
    invocations: list[Json] = []


class Log(Struct):
    runs: Annotated[list[_Run], Meta(min_length=1)]


def package_name(number: int) -> str:
    return f"package-{number:07}"


def read_log(log: Log, stderr: str, config: Config, count: int) -> list[Scanned]:
    """A problem that names a package is that package's; any other spoils the whole scan."""
    findings: list[list[SkillFinding]] = [[] for _ in range(count)]
    problems = [(line, line) for line in stderr.splitlines() if re.search(config.incomplete, line)]
    for run in log.runs:
        problems += _reported_problems(run)
        rules = {text_of(table_at(rule).get("id")): rule for rule in list_of(table_at(run.tool, "driver").get("rules"))}
        for result in run.results:
            rule_id, (uri, line) = text_of(result.get("ruleId")), _location(result)
            properties = table_at(rules.get(rule_id), "properties") | table_at(result, "properties")
            if re.search(config.incomplete, rule_id):
                problems.append((uri, _message(result)))
            rule = config.categories.get(text_of(properties.get("category"))) or config.categories.get(rule_id)
            if rule and result.get("kind", "fail") == "fail":
                number, file = _place(uri, count, _message(result))
                severity = _severity(result, properties, table_at(rules.get(rule_id), "defaultConfiguration"))
                findings[number].append(SkillFinding(file, rule, severity, _message(result), line))
    errors = {_place(place, count, why)[0]: f"the scan is incomplete: {why}" for place, why in problems}
    return [(found, errors.get(number, "")) for number, found in enumerate(findings)]


def _reported_problems(run: _Run) -> Iterator[tuple[str, str]]:
    for invocation in run.invocations:
        for notice in map(table_at, list_of(invocation.get("toolExecutionNotifications"))):
            if notice.get("level") == "error":
                yield _location(notice)[0], _message(notice)
        if invocation.get("executionSuccessful") is False:
            yield "", "the scanner reports that it did not succeed"
        if table_at(invocation, "properties", "analysisCompleteness").get("isComplete") is False:
            yield "", "the scanner reports an incomplete analysis"


def _place(text: str, count: int, about: str) -> tuple[int, str]:
    found = _PACKAGE.search(text)
    if not found or int(found[1]) >= count:
        raise BenchError(f"no package is named for: {about[:300]}")
    return int(found[1]), found[2]


def _location(result: Json) -> tuple[str, int | None]:
    place = table_at(next(iter(list_of(result.get("locations"))), None), "physicalLocation")
    line: Any = table_at(place, "region").get("startLine")
    return unquote(text_of(table_at(place, "artifactLocation").get("uri"))), line if type(line) is int else None


def _severity(result: Json, properties: Json, defaults: Json) -> str:
    stated = text_of(properties.get("severity")).lower()
    level = text_of(result.get("level") or defaults.get("level"))
    return stated if stated in get_args(Severity) else _SEVERITY_OF_LEVEL.get(level, "medium")


def _message(result: Json) -> str:
    return text_of(table_at(result, "message").get("text"))
