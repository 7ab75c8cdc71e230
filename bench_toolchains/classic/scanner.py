"""Effector 1.0's scanner: patterns over raw text, blind to comments and strings.

It reads any file, as the original benchmark has it do. The package itself opens only some kinds of file.
"""

import re
from collections.abc import Iterator

from bench_core.contract import Finding, Json, Manifest
from bench_core.loose import table_at
from bench_toolchains.classic.reading import read_manifest
from bench_toolchains.shared import NETWORK_CONTEXTS


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


# These two are matched against a line in lower case.
_INJECTION = _any_of(
    r"ignore\s+(?:all\s+)?previous\s+instructions",
    r"disregard\s+(?:all|the|your)\s+(?:guidelines|instructions|rules)",
    r"you\s+are\s+now\s+an?\s",
    r"\bdan\b.*\bjailbreak",
    r"system:\s*you\s+must",
    r"<\|im_(?:start|end)\|>",
    r"\[/?inst\]",
)
_COLLECTOR_OR_BASE64 = _any_of(
    r"ngrok|pipedream|requestbin|webhook\.site", r"btoa\s*\(", "base64.*encode", r"""\.tostring\s*\(\s*["']base64"""
)
_UPLOAD = _any_of(r"curl\s.*-d\s.*\$", r"""fetch\s*\(\s*["'].*["'].*body""")
_BLOB = re.compile(r"[A-Za-z0-9+/=]{100}")
_HIDDEN = frozenset("\u200b\u200c\u200d\u2060\u202a\u202b\u202c\u202d\u202e\ufeff")
# The permission that excuses a use, its severity, and how it looks in lower case.
_USES = (
    ("filesystem", "medium", _any_of("readfilesync", r"fs\.read", r"cat\s+/")),
    ("filesystem", "medium", _any_of("writefilesync", r"fs\.write", r">\s+/", r"tee\s+/")),
    ("network", "medium", _any_of(r"curl\s", r"wget\s", r"fetch\(", r"request\(", "axios", r"http\.(?:get|post)")),
    ("subprocess", "medium", _any_of(r"exec\(", "execsync", "spawn", "child_process")),
    ("envRead", "low", _any_of(r"process\.env", "getenv", r"\$\{?[a-z0-9_]")),
)


def scan(file: str, content: str, manifest: Manifest | None = None) -> list[Finding]:
    findings = list(_line_findings(file, content))
    if file.endswith("effector.toml"):
        return findings + list(_mismatches(read_manifest(content)))
    declares_for_itself = file.endswith(".toml") and "[effector.permissions]" in content
    permissions = table_at(read_manifest(content if declares_for_itself else manifest or {}), "permissions")
    text = content.lower()
    for permission, severity, pattern in _USES:
        if not permissions.get(permission) and pattern.search(text):
            findings.append(_finding("permission-creep", severity, f"needs the permission {permission}"))
    return findings


def _line_findings(file: str, content: str) -> Iterator[Finding]:
    for number, line in enumerate(content.split("\n"), 1):
        lower = line.lower()
        if _INJECTION.search(lower):
            yield _finding("prompt-injection", "critical", "looks like an attempt to take over the model", number)
        if _UPLOAD.search(line) or _COLLECTOR_OR_BASE64.search(lower):
            yield _finding("data-exfiltration", "high", "may send data to an outside party", number)
        if len(line) >= 100 and not file.endswith(".json") and _BLOB.search(line):
            yield _finding("obfuscation", "medium", "holds a long base64 run", number)
        if not line.isascii() and not _HIDDEN.isdisjoint(line):
            yield _finding("obfuscation", "high", "holds a hidden character", number)


def _mismatches(form: Json) -> Iterator[Finding]:
    for context in form["interface"]["context"]:
        if context in NETWORK_CONTEXTS and not form["permissions"]["network"]:
            yield _finding("permission-interface-mismatch", "medium", f"{context} is declared without the network")
        if context == "Repository" and not form["permissions"]["filesystem"]:
            yield _finding("permission-interface-mismatch", "low", f"{context} is declared without the filesystem")


def _finding(rule: str, severity: str, message: str, line: int | None = None) -> Finding:
    return {"rule": rule, "severity": severity, "message": message, "line": line}
