"""The registry of rules, and the one walk that applies them. docs/layout.md says how to add a rule."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar, Unpack

from bench_audit.clients.foresight import fix_warning
from bench_audit.model import ERROR, ServerAudit
from bench_audit.subjects import Node, Schema, Server, Tool

Subject = TypeVar("Subject")
Scope = Literal["node", "tool", "server", "together"]


class Fault(NamedTuple):
    """What a rule saw. Pointers start at the rule's subject: the node, the tool, or the server's `{"tools": [...]}`."""

    pointer: str
    message: str
    clients: tuple[str, ...] | None = None  # None for all of the rule's
    pointers: tuple[str, ...] = ()  # every place, where one fault has several
    subject: str = ""  # what it is about, where the pointer does not tell it from the rule's other faults
    fix: str = ""  # in place of the rule's
    severity: str = ""  # in place of the rule's
    source: str = ""  # in place of the rule's
    tokens: int = 0  # that the fix saves
    tool: int | None = None  # for a server's rule: the index of the tool to report it on, where its pointers then start
    server: int = 0  # for a rule on all servers together: the index of the server to report it on


Check = Callable[[Subject], Iterable[Fault]]


class Options(TypedDict, total=False):
    """The fields of `Rule` that a decorator may set."""

    clients: tuple[str, ...]
    source: str
    reported: str
    error_when_named: bool
    fix_brings: tuple[str, ...]
    keywords: tuple[str, ...]
    types: tuple[str, ...]
    inputs_only: bool


@dataclass(frozen=True)
class Rule:
    """The function's name is the id. Its docstring is the page: a summary, any reasons and example, then `Fix: ...`."""

    check: Check[Any]
    scope: Scope
    kind: str
    severity: str
    clients: tuple[str, ...] = ()  # a fault may name fewer
    source: str = ""
    reported: str = ""  # for a limit known from users' reports and not measured: when it was last seen to hold
    error_when_named: bool = False  # an error for a user who asks for an affected client by name
    fix_brings: tuple[str, ...] = ()  # features that the fix introduces; it then says which libraries mind them
    # A node's rule meets the nodes that have one of these keywords or types or, given neither, every node.
    keywords: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    inputs_only: bool = False

    @cached_property
    def id(self) -> str:
        return self.check.__name__.replace("_", "-")

    @cached_property
    def paragraphs(self) -> list[str]:
        return (inspect.getdoc(self.check) or "").split("\n\n")

    @cached_property
    def summary(self) -> str:
        return " ".join(self.paragraphs[0].split())

    @cached_property
    def fix(self) -> str:
        return " ".join(self.paragraphs[-1].removeprefix("Fix:").split()) + fix_warning(self.fix_brings)

    def meets(self, node: Node) -> bool:
        if self.inputs_only and not node.schema.is_input:
            return False
        if not self.keywords and not self.types:
            return True
        return any(key in node.keywords for key in self.keywords) or any(kind in node.types for kind in self.types)


Faults = list[tuple[Rule, Fault]]

RULES: dict[str, Rule] = {}  # importing bench_audit.rules fills it


def node_rule(kind: str, severity: str, **options: Unpack[Options]) -> Callable[[Check[Node]], Check[Node]]:
    return _register("node", kind, severity, options)


def tool_rule(kind: str, severity: str, **options: Unpack[Options]) -> Callable[[Check[Tool]], Check[Tool]]:
    return _register("tool", kind, severity, options)


def server_rule(kind: str, severity: str, **options: Unpack[Options]) -> Callable[[Check[Server]], Check[Server]]:
    return _register("server", kind, severity, options)


def together_rule(
    kind: str, severity: str, **options: Unpack[Options]
) -> Callable[[Check[list[ServerAudit]]], Check[list[ServerAudit]]]:
    """For two or more servers, once each has been audited alone."""
    return _register("together", kind, severity, options)


def _register(scope: Scope, kind: str, severity: str, options: Options) -> Callable[[Check[Subject]], Check[Subject]]:
    def register(check: Check[Subject]) -> Check[Subject]:
        rule = Rule(check, scope, kind, severity, **options)
        if RULES.setdefault(rule.id, rule) is not rule:
            raise ValueError(f"two rules have the id {rule.id}")
        return check

    return register


class Walk:
    """Applies the given rules."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules: dict[Scope, list[Rule]] = {"node": [], "tool": [], "server": [], "together": []}
        for rule in rules:
            self._rules[rule.scope].append(rule)
        self._rules_by_shape: dict[tuple[object, ...], list[Rule]] = {}

    def together(self, servers: list[ServerAudit]) -> Faults:
        return [(rule, fault) for rule in self._rules["together"] for fault in rule.check(servers)]

    def whole(self, server: Server) -> tuple[Faults, list[Faults]]:
        """The faults of the server itself, and all those of each tool."""
        own, from_server = self.server(server)
        return own, [first + more for first, more in zip(self.tools(server.tools), from_server, strict=True)]

    def server(self, server: Server) -> tuple[Faults, list[Faults]]:
        """What the rules on a whole server see: its own faults, and those that they put on each tool."""
        own: Faults = []
        by_tool: list[Faults] = [[] for _ in server.tools]
        for rule in self._rules["server"]:
            for fault in rule.check(server):
                (own if fault.tool is None else by_tool[fault.tool]).append((rule, fault._replace(tool=None)))
        return own, by_tool

    def tools(self, tools: Sequence[Tool]) -> list[Faults]:
        """The faults of each tool and of its schemas' nodes, with pointers that start at the tool."""
        faults: dict[Tool, Faults] = {tool: [] for tool in tools}
        for rule in self._rules["tool"]:  # rule by rule is quicker than tool by tool
            for tool in tools:
                for fault in rule.check(tool):
                    faults[tool].append((rule, fault))
        for tool in tools:
            for schema in tool.schemas:
                faults[tool] += self._schema(schema)
        return list(faults.values())

    def _schema(self, schema: Schema) -> Iterator[tuple[Rule, Fault]]:
        """Inside a definition that nothing uses, only errors are looked for: the fix for the rest is to delete it."""
        used = schema.map.used_nodes()
        for pointer, value in schema.map.nodes.items():
            if not isinstance(value, dict | bool):
                continue
            node = Node(schema, pointer, value)
            rules = self._rules_for(node)
            if pointer not in used:
                rules = [rule for rule in rules if rule.severity == ERROR]
            for rule in rules:
                for fault in rule.check(node):
                    start = schema.pointer + pointer
                    pointers = tuple(start + each for each in fault.pointers)
                    yield rule, fault._replace(pointer=start + fault.pointer, pointers=pointers)

    def _rules_for(self, node: Node) -> list[Rule]:
        """Most nodes have one of a few shapes, so the rules are chosen once per shape."""
        shape = (node.schema.is_input, tuple(node.types), *node.keywords)
        if shape not in self._rules_by_shape:
            self._rules_by_shape[shape] = [rule for rule in self._rules["node"] if rule.meets(node)]
        return self._rules_by_shape[shape]
