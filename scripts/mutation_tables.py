"""The mutants that mutmut does not make: an entry dropped from a table, or a branch from a pattern."""

import ast
import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import msgspec

Edit = tuple[str, str]  # what was dropped, and the file's text without it

_FIELD = "\0"  # stands for a replacement field while an f-string is read as one pattern
_PATTERN_TOKEN = re.compile(r"\\.|\[(?:\\.|[^\]])*\]|\((?:\?(?:P<\w+>|<?[=!]|[a-z]*:|>))?|.", re.DOTALL)


def dropped_from_toml(text: str) -> Iterator[Edit]:
    """The scanner's word lists, each of which is one string."""
    document = tomllib.loads(text)
    for table, key in list(_strings_in(document)):
        whole = table[key]
        separator = _separator(key, whole)
        entries = [entry.strip() for entry in (whole.split() if separator == " " else whole.split(separator))]
        for index, entry in enumerate(entries):
            if entry and key != "message":
                table[key] = separator.join(entries[:index] + entries[index + 1 :])
                yield f"{entry} from {key}", msgspec.toml.encode(document).decode()
        table[key] = whole


def _separator(key: str, entries: str) -> str:
    if key == "phrases":
        return "\n"
    return "," if re.search(r",\s", entries) else " "


def _strings_in(value: Any) -> Iterator[tuple[dict[str, Any], str]]:
    """Each table and key that hold a string."""
    if isinstance(value, dict):
        yield from ((value, key) for key, member in value.items() if isinstance(member, str))
        value = list(value.values())
    for member in value if isinstance(value, list) else ():
        yield from _strings_in(member)


def dropped_entries(source: str) -> Iterator[Edit]:
    """From the tables outside functions. A call with several strings, such as a list of choices, is a table too."""
    module = ast.parse(source)
    for statement in module.body:
        if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
            continue
        if isinstance(statement.value, ast.Subscript):  # a type alias
            continue
        for node in ast.walk(statement.value):
            columns = _columns(node)
            for index in range(len(columns[0]) if columns else 0):
                entry = [column.pop(index) for column in columns]
                shown = next(part for part in entry if part is not None)
                yield f"{ast.unparse(shown)[:60]} on line {shown.lineno}", ast.unparse(module)
                for column, part in zip(columns, entry, strict=True):
                    column.insert(index, part)


def _columns(node: ast.AST) -> list[list[Any]]:
    """The lists that hold a table's entries: keys and values, or just items."""
    if isinstance(node, ast.Dict):
        return [node.keys, node.values]
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return [node.elts]
    if isinstance(node, ast.Call) and len(node.args) > 1 and all(isinstance(arg, ast.Constant) for arg in node.args):
        return [node.args]
    return []


def dropped_branches(source: str) -> Iterator[Edit]:
    """From raw strings, which is how patterns are written."""
    module = ast.parse(source)
    lines = source.encode().splitlines()
    inside_f_strings = {part for node in ast.walk(module) if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in ast.walk(module):
        if not isinstance(node, ast.Constant | ast.JoinedStr) or node in inside_f_strings:
            continue
        if not re.match(rb"""(r|rf|fr)["']""", lines[node.lineno - 1][node.col_offset :]):
            continue
        whole = dict(vars(node))
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        pattern = "".join(str(part.value) if isinstance(part, ast.Constant) else _FIELD for part in parts)
        fields = [part for part in parts if not isinstance(part, ast.Constant)]
        for start, end in _branches(pattern):
            if isinstance(node, ast.Constant):
                node.value = pattern[:start] + pattern[end:]
            else:
                node.values = _f_string_without(pattern, fields, start, end)
            yield f"{pattern[start:end].replace(_FIELD, '{}')[:60]} on line {node.lineno}", ast.unparse(module)
        vars(node).update(whole)


def _branches(pattern: str) -> Iterator[tuple[int, int]]:
    """The span of each alternative, with one of the bars beside it."""
    groups = [[0]]  # per open group: where each of its alternatives starts
    for token in _PATTERN_TOKEN.finditer(pattern + ")"):
        if token[0].startswith("("):
            groups.append([token.end()])
        elif token[0] == "|" and groups:
            groups[-1].append(token.end())
        elif token[0] == ")" and groups:
            starts = groups.pop()
            if len(starts) > 1:
                yield from pairwise(starts)
                yield starts[-1] - 1, token.start()


def _f_string_without(pattern: str, fields: list[Any], start: int, end: int) -> list[ast.expr]:
    kept = fields[: pattern.count(_FIELD, 0, start)] + fields[pattern.count(_FIELD, 0, end) :]
    first, *rest = (pattern[:start] + pattern[end:]).split(_FIELD)
    values: list[ast.expr] = [ast.Constant(first)]
    for field, text in zip(kept, rest, strict=True):
        values += [field, ast.Constant(text)]
    return values
