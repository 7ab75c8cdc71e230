"""Patterns that are no regular expressions, and valid ones that some provider's engine refuses."""

import re
from collections.abc import Iterator

from bench_audit.citations import GITHUB, JSON_SCHEMA
from bench_audit.client_names import DEEPSEEK, GEMINI, LLAMA_CPP, OPENAI, TYPESCRIPT
from bench_audit.engine import Fault, node_rule
from bench_audit.model import ADVICE, ERROR, INVALID, PORTABILITY, WARNING
from bench_audit.patterns import (
    escaped_characters,
    is_lenient_pattern,
    is_python_pattern,
    is_strict_pattern,
    pieces,
    without_escapes,
)
from bench_audit.subjects import Node
from bench_audit.values import shown
from bench_core.loose import table_at, text_of
from bench_core.schema import step

_KEYWORDS = ("pattern", "patternProperties")
_SHORTHANDS = frozenset("dDwWsSbB")
_LOOKAROUND_OR_BACKREFERENCE = re.compile(r"\(\?<?[=!]|\\[1-9k]")


@node_rule(INVALID, ERROR, clients=(OPENAI, TYPESCRIPT), source=JSON_SCHEMA, keywords=_KEYWORDS)
def invalid_pattern(node: Node) -> Iterator[Fault]:
    """A pattern is not a regular expression.

    The TypeScript SDK compiles an output's patterns strictly, so there it also refuses one that only Python takes.

    Fix: Correct the expression.
    """
    for pointer, pattern in _patterns(node):
        if is_strict_pattern(pattern):
            continue
        clients = [OPENAI] if node.schema.is_input else []
        if node.schema.is_compiled(node.pointer):
            clients.append(TYPESCRIPT)
        if not is_lenient_pattern(pattern):
            yield Fault(pointer, f"{shown(pattern)} is not a regular expression.", tuple(clients))
        elif TYPESCRIPT in clients:
            yield Fault(pointer, f"{shown(pattern)} is not strict ECMAScript.", (TYPESCRIPT,))


@node_rule(
    ADVICE,
    WARNING,
    source=GITHUB + "langchain-ai/langchainjs/issues/11351",
    reported="2026-08",
    keywords=_KEYWORDS,
    inputs_only=True,
)
def pattern_dialect(node: Node) -> Iterator[Fault]:
    r"""A pattern is valid in Python or lenient ECMAScript, but not in strict ECMAScript.

    A JavaScript client that checks arguments then fails on every call. Example: `(?P<year>[0-9]{4})`, or `^https\:`.

    Fix: Write it for ECMAScript's Unicode mode, which JSON Schema uses: escape only what needs it.
    """
    for pointer, pattern in _patterns(node):
        if not is_strict_pattern(pattern) and is_lenient_pattern(pattern):
            yield Fault(pointer, f"{shown(pattern)} is not strict ECMAScript.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(OPENAI, LLAMA_CPP),
    source=GITHUB + "cline/cline/issues/14013",
    reported="2026-09",
    keywords=_KEYWORDS,
    inputs_only=True,
)
def pattern_lookaround(node: Node) -> Iterator[Fault]:
    """A pattern looks ahead, looks behind or refers back.

    The whole request is refused. Zod 4 writes such a pattern for every e-mail address. Example: `^(?!00)[A-Z0-9]{4}$`.

    Fix: Use a simpler pattern or none, and check the rest in the server.
    """
    for pointer, pattern in _patterns(node):
        if found := next(filter(_LOOKAROUND_OR_BACKREFERENCE.fullmatch, pieces(pattern)), None):
            yield Fault(pointer, f"{shown(pattern)} has {shown(found)}.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(OPENAI, GEMINI),
    source=GITHUB + "langfuse/langfuse/issues/14770",
    reported="2026-07",
    keywords=_KEYWORDS,
    inputs_only=True,
)
def pattern_needs_javascript(node: Node) -> Iterator[Fault]:
    r"""A pattern uses a Unicode property, a named group or another form that JavaScript has and Python lacks.

    The whole request is refused. The reports are about properties. Example: `^\p{L}+$`.

    Fix: List the characters, use plain groups, or check the value in the server.
    """
    for pointer, pattern in _patterns(node):
        if is_strict_pattern(pattern) and not is_python_pattern(pattern):
            yield Fault(pointer, f"{shown(pattern)} is valid in JavaScript, but not in Python.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(DEEPSEEK,),
    source=GITHUB + "NangoHQ/nango/issues/7547",
    reported="2026-09",
    keywords=_KEYWORDS,
    inputs_only=True,
)
def pattern_bracket_in_class(node: Node) -> Iterator[Fault]:
    r"""A character class holds an opening bracket that is not escaped.

    Rust's engine reads it as the start of another class, and the whole request is refused. Example: `^[a-z[\]]+$`.

    Fix: Put a backslash before it.
    """
    for pointer, pattern in _patterns(node):
        if any("[" in without_escapes(piece)[1:] for piece in pieces(pattern)):
            yield Fault(pointer, f"{shown(pattern)} has a bare [ inside a class.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(LLAMA_CPP,),
    source=GITHUB + "ggml-org/llama.cpp/issues/26930",
    reported="2026-08",
    keywords=("pattern",),
    inputs_only=True,
)
def unanchored_pattern(node: Node) -> Iterator[Fault]:
    """A pattern does not start with ^ and end with $.

    llama.cpp cannot turn it into a grammar, and refuses the whole request. The report is closed, so newer builds may
    take it.

    Fix: Anchor it at both ends, with .* where anything may stand.
    """
    pattern = node.keywords["pattern"]
    if isinstance(pattern, str) and not (pattern.startswith("^") and pattern.endswith("$")):
        yield Fault("/pattern", f"{shown(pattern)} is not anchored at both ends.")


@node_rule(
    PORTABILITY,
    WARNING,
    clients=(LLAMA_CPP,),
    source=GITHUB + "rowboatlabs/rowboat/issues/740",
    reported="2026-07",
    keywords=("pattern",),
    inputs_only=True,
)
def pattern_shorthand(node: Node) -> Iterator[Fault]:
    r"""A pattern uses a shorthand for digits, word characters, spaces or a word's boundary.

    llama.cpp's grammars have none, and it refuses the whole request. One user saw a simple pattern pass all the same.
    Example: `^\d{4}$`.

    Fix: Write the class out, as in [0-9].
    """
    pattern = text_of(node.keywords["pattern"])
    if _SHORTHANDS.intersection(escaped_characters(pattern)):
        yield Fault("/pattern", f"{shown(pattern)} has a shorthand.")


def _patterns(node: Node) -> list[tuple[str, str]]:
    """Each with its pointer."""
    patterns = [(f"/patternProperties{step(each)}", each) for each in table_at(node.keywords, "patternProperties")]
    if isinstance(pattern := node.keywords.get("pattern"), str):
        patterns.append(("/pattern", pattern))
    return patterns
