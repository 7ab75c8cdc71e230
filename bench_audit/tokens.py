"""Estimating what JSON costs in a model's context. docs/audit.md gives the error against a real tokenizer."""

from typing import Any

import msgspec

from bench_core.loose import table_at
from bench_core.stats import half_up

ASCII_CHARACTERS_PER_TOKEN = 4.5
TOKENS_PER_OTHER_CHARACTER = 0.8


def json_tokens(value: Any) -> int:
    """Of the value as compact JSON."""
    text = msgspec.json.encode(value).decode()
    plain = len(text) if text.isascii() else len(text.encode("ascii", "ignore"))
    return half_up(plain / ASCII_CHARACTERS_PER_TOKEN + (len(text) - plain) * TOKENS_PER_OTHER_CHARACTER)


def tool_tokens(tool: Any) -> int:
    """Of the parts that a model receives."""
    fields = table_at(tool)
    return json_tokens({key: fields[key] for key in ("name", "description", "inputSchema") if key in fields})
