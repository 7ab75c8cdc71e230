"""Effector 1.0 matches lines of text instead of parsing TOML and YAML. These readers share its faults."""

import re
from typing import Any

from bench_core.contract import Json, Manifest
from bench_toolchains.shared import REQUIRED_KEYS


def is_set(value: Any) -> bool:
    """Truth as JavaScript has it: empty lists and tables count."""
    return bool(value) or isinstance(value, dict | list)


def read_manifest(manifest: Manifest) -> Json:
    if not isinstance(manifest, str):
        return manifest
    head = _section(manifest, "effector")
    interface, permissions = _section(manifest, "effector.interface"), _section(manifest, "effector.permissions")
    return {key: _string(head, key) for key in REQUIRED_KEYS} | {
        "interface": {
            "input": _string(interface, "input"),
            "output": _string(interface, "output"),
            "context": _strings(interface, "context"),
            "nondeterminism": _string(interface, "nondeterminism"),
            "idempotent": _is_true(interface, "idempotent") or None,
            "tokenBudget": _integer(interface, "token-budget"),
            "latencyP50": _integer(interface, "latency-p50"),
        },
        "permissions": {
            "network": _is_true(permissions, "network"),
            "subprocess": _is_true(permissions, "subprocess"),
            "envRead": _strings(permissions, "env-read"),
            "envWrite": _strings(permissions, "env-write"),
            "filesystem": _strings(permissions, "filesystem"),
        },
    }


def read_steps(pipeline: str) -> list[dict[str, str]]:
    """A step starts at a line `- id:`. Quotes and comments stay in its values."""
    steps: list[dict[str, str]] = []
    for line in pipeline.split("\n"):
        key, _, value = line.strip().partition(":")
        if key == "- id":
            steps.append({"id": value.strip()})
        elif steps and key in ("effector", "parallel-with"):
            steps[-1][key] = value.strip()
    return steps


def _section(text: str, name: str) -> str:
    found = re.search(rf"(?m)^\[{re.escape(name)}\]\s*$((?:\n(?![ \t]*\[).*)*)", text)
    return found[1] if found else ""


def _value(text: str, key: str, pattern: str) -> str | None:
    found = re.search(rf"(?m)^[ \t]*{key}\s*=\s*{pattern}", text)
    return found[1] if found else None


def _string(text: str, key: str) -> str | None:
    return _value(text, key, r'"(.+?)"')


def _strings(text: str, key: str) -> list[str]:
    """Items are cut at commas, so single quotes and inline tables stay in them as text."""
    items = (_value(text, key, r"\[([^\]]*)\]") or "").split(",")
    return [text for item in items if (text := item.strip().removeprefix('"').removesuffix('"'))]


def _is_true(text: str, key: str) -> bool:
    return _value(text, key, "(true|false)") == "true"


def _integer(text: str, key: str) -> int | None:
    digits = _value(text, key, "([0-9]+)")
    return int(digits) if digits else None
