"""A project's settings for the audit. They never name a program to start."""

import os
import re
from collections.abc import Iterable
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from bench_audit.auditing import chosen_names
from bench_audit.client_names import CLIENTS
from bench_audit.model import ERROR, NOTE, SEVERITIES
from bench_audit.rules import RULES
from bench_core.errors import BenchError, require_choice
from bench_core.files import convert, parse_toml, read_text
from bench_core.loose import table_at

NEVER, AUTO = "never", "auto"
FAIL_ON = (*SEVERITIES, NEVER, AUTO)
MAX_IGNORES = 1_000

_OWN_FILE, _SECTION = "effector-bench.toml", "effector-bench"
_STARTING_KEYS = ("server", "servers", "command", "url", "mcp-config", "env", "replay", "adapter", "toolchain")


class Ignore(Struct, frozen=True, forbid_unknown_fields=True):
    """Findings to leave out. Each of the three names may be a glob."""

    reason: str
    rule: str = "*"
    tool: str = "*"
    server: str = "*"

    def matches(self, server: str, tool: str, rule: str) -> bool:
        pairs = (server, self.server), (tool, self.tool), (rule, self.rule)
        return all(name == pattern or fnmatchcase(name, pattern) for name, pattern in pairs)


class Settings(Struct, rename="kebab"):
    clients: list[str] = []
    disable: list[str] = []
    severities: dict[str, str] = {}
    ignores: list[Ignore] = []
    fail_on: str | None = None
    fail_under: float | None = None
    max_tokens: int | None = None
    found_at_least: float | None = None
    baseline: str | None = None
    requests: Any = None  # a path or, from Python, a map

    def check(self) -> None:
        chosen_names("client", self.clients, CLIENTS)
        chosen_names("rule", self.disable, RULES)
        for rule, severity in self.severities.items():
            require_choice("rule", rule, tuple(RULES))
            require_choice("severity", severity, SEVERITIES)
        if len(self.ignores) > MAX_IGNORES:
            raise BenchError(f"more ignores than the limit of {MAX_IGNORES:,}; a baseline holds any number of findings")
        for number, ignore in enumerate(self.ignores, 1):
            if not ignore.reason.strip():
                raise BenchError(f"ignore {number} needs a reason")
        if self.fail_on is not None:
            require_choice("fail-on severity", self.fail_on, FAIL_ON)
        if self.fail_under is not None and not 0 <= self.fail_under <= 100:
            raise BenchError("--fail-under takes a score from 0 to 100")
        if self.max_tokens is not None and self.max_tokens < 0:
            raise BenchError("--max-tokens takes a number of tokens, which cannot be negative")
        if self.found_at_least is not None and not 0 <= self.found_at_least <= 1:
            raise BenchError("--found-at-least takes a share from 0 to 1, such as 0.8")


def chosen_settings(
    file: bool | str | os.PathLike[str],
    clients: str | Iterable[str] = (),
    disable: str | Iterable[str] = (),
    **options: Any,
) -> Settings:
    """Those of `file`, which is True for the project's own and False for none. An option replaces its setting.

    Rules that are disabled add up. With a baseline, any new finding fails the gate unless `fail_on` says otherwise.
    """
    if isinstance(file, bool):
        saved = _read_settings(path) if file and (path := _find_settings(Path.cwd())) else Settings()
    else:
        saved = _read_settings(Path(file).expanduser())
    settings = structs.replace(saved, **{name: value for name, value in options.items() if value not in (None, "")})
    settings.clients = list(chosen_names("client", clients, CLIENTS)) or saved.clients
    settings.disable = [*saved.disable, *chosen_names("rule", disable, RULES)]
    if settings.fail_on == AUTO:
        settings.fail_on = saved.fail_on or AUTO
    if settings.fail_on in (None, AUTO) and settings.baseline:
        settings.fail_on = NOTE
    elif settings.fail_on == AUTO:
        settings.fail_on = ERROR
    settings.check()
    if settings.found_at_least is not None and settings.requests is None:
        raise BenchError("--found-at-least needs example requests; give them with --requests")
    return settings


def _find_settings(start: Path) -> Path | None:
    """The nearest file with settings, from `start` upwards. The search ends at the root of a git repository."""
    for folder in (start, *start.parents):
        own, pyproject = folder / _OWN_FILE, folder / "pyproject.toml"
        if own.is_file():
            return own
        if pyproject.is_file() and "effector" in read_text(pyproject).lower() and _section(pyproject) is not None:
            return pyproject
        if (folder / ".git").exists():
            break
    return None


def _read_settings(path: Path) -> Settings:
    """Paths in the file start at its folder."""
    source = os.path.relpath(path)
    table = _section(path)
    if not isinstance(table, dict):
        raise BenchError(f"{source}: has no [tool.{_SECTION}] table")
    _refuse_unknown_keys(table, source)
    settings = convert(table, Settings, source)
    try:
        settings.check()
    except BenchError as error:
        raise BenchError(f"{source}: {error}") from None
    settings.baseline = settings.baseline and os.path.relpath(path.parent / settings.baseline)
    if requests := convert(settings.requests or "", str, f"{source}: requests"):
        settings.requests = os.path.relpath(path.parent / requests)
    return settings


def _section(path: Path) -> Any:
    """A file of our own may also keep the header that its keys had in pyproject.toml."""
    document = parse_toml(read_text(path), os.path.relpath(path))
    tools = table_at(document, "tool")
    if misspelt := [name for name in tools if name != _SECTION and re.fullmatch(r"(?i)effector.?bench", name)]:
        raise BenchError(f"{os.path.relpath(path)}: [tool.{misspelt[0]}] would be ignored; write [tool.{_SECTION}]")
    section = tools.get(_SECTION)
    if path.name == "pyproject.toml" or (section is not None and document.keys() == {"tool"}):
        return section
    return document


def _refuse_unknown_keys(table: dict[str, Any], source: str) -> None:
    keys = [field.encode_name for field in structs.fields(Settings)]
    for key in table:
        if key in _STARTING_KEYS:
            raise BenchError(f"{source}: `{key}` is no setting: only the command line starts a program or connects")
        if key not in keys:
            close = get_close_matches(key, keys, 1)
            advice = f"did you mean `{close[0]}`?" if close else f"choose from {', '.join(keys)}"
            raise BenchError(f"{source}: unknown setting `{key}`; {advice}")
