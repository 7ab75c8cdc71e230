"""From saved text to data: JSON, JSON with comments, a stream of values, an HTTP response or YAML."""

import json
import re
from typing import Any

from bench_core.errors import BenchError
from bench_core.files import MAX_DEPTH, parse_json, too_deep_error

JSON_SUFFIXES = (".json", ".jsonc", ".json5", ".jsonl", ".ndjson")
YAML_SUFFIXES = (".yaml", ".yml")

_HTTP_HEADERS = re.compile(r"(?:HTTP/[\d.]+ \d{3}.*\n(?:.*\S.*\n)*+\r?\n)++")
_EVENT_STREAM = re.compile(r"\s*(?:event|data|id|retry|):")
_JSON_START = re.compile(r"\s*(?:[\[{]|/[/*])")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_NOT_BLANK = re.compile(r"\S")


def parse_documents(text: str, source: str, suffix: str = "") -> list[Any]:
    """Every value in the text. Its form is told from its content, unless the suffix says YAML."""
    if is_yaml(text, suffix):
        from bench_toolchains.yaml_files import parse_yaml

        return [document for document in parse_yaml(text, source) if document is not None]
    text = json_part(text)
    try:
        return [parse_json(text, source)]
    except BenchError:
        if not text.strip():
            raise
    try:
        return [_parse_json5(text, source)]
    except BenchError as json5_error:
        try:
            return _parse_stream(text, source)
        except BenchError as strict_error:
            # The strict parser names the cause better, but it stops at the first comment.
            has_comment = re.search("/[/*]", _STRING.sub("", text))
            raise (json5_error if has_comment else strict_error) from None


def is_yaml(text: str, suffix: str) -> bool:
    if suffix in YAML_SUFFIXES or suffix in JSON_SUFFIXES:
        return suffix in YAML_SUFFIXES
    return not _JSON_START.match(json_part(text))


def json_part(text: str) -> str:
    """Blank out what `curl` saves around the JSON: headers, and events' framing. Lines and columns stay."""
    if headers := _HTTP_HEADERS.match(text):
        text = "\n" * headers[0].count("\n") + text[headers.end() :]
    if not _EVENT_STREAM.match(text):
        return text
    lines = []
    is_in_message = False
    for line in re.split(r"\r\n?|\n", text):
        field, _, value = line.partition(":")
        if not line.strip():
            is_in_message = False
        elif field == "data" and _JSON_START.match(value):
            is_in_message = True
        lines.append(" " * len("data:") + value if field == "data" and is_in_message else "")
    return "\n".join(lines) if any(lines) else text


def _parse_json5(text: str, source: str) -> Any:
    """JSON5 covers the comments and trailing commas of editors' files."""
    import pyjson5

    try:
        return parse_json(json.dumps(pyjson5.decode(text, MAX_DEPTH)), source)
    except pyjson5.Json5NestingTooDeep:
        raise too_deep_error(source) from None
    except pyjson5.Json5Exception as error:
        cause, _, rest = str(error.message).partition(" near ")
        offset = int(digits[0]) if (digits := re.match(r"\d+", rest)) else len(text)
        line = text.count("\n", 0, offset) + 1
        cause = re.sub(r"b'(\w+)'", r"\1", cause)
        raise BenchError(f"{source}: line {line}: not valid JSON: {cause}") from None


def _parse_stream(text: str, source: str) -> list[Any]:
    """Values one after another, as JSON Lines and `jq` write them."""
    documents, end = [], 0
    decoder = json.JSONDecoder()
    while first := _NOT_BLANK.search(text, end):
        start = first.start()
        try:
            _, end = decoder.raw_decode(text, start)
            documents.append(parse_json(text[start:end], source))
        except (ValueError, RecursionError, BenchError):
            # Parse the rest on its own lines, so that the error names the right one.
            return [*documents, parse_json("\n" * text.count("\n", 0, start) + text[start:], source)]
    return documents
