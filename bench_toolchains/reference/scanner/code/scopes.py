"""The variables of JavaScript and Python code, and the names that imports give them."""

from collections.abc import Iterator

from tree_sitter import Node

from bench_toolchains.reference.scanner.code.trees import field, parts_of, text_of
from bench_toolchains.reference.scanner.code.values import LONGEST_NAME, Value, either, labelled
from bench_toolchains.reference.scanner.vocabulary import table

_ALIASES: dict[str, str] = table("calls")["aliases"]
_GLOBAL_OBJECTS = frozenset({"globalThis", "window", "global", "builtins", "__builtins__"})


class Scope:
    def __init__(self, outer: "Scope | None" = None) -> None:
        self.outer = outer
        self.variables: dict[str, Value] = {}
        self._assigned_at: dict[str, int] = {}

    def holder(self, name: str) -> "Scope":
        """The innermost scope that has the variable, or else the outermost."""
        scope = self
        while name not in scope.variables and scope.outer:
            scope = scope.outer
        return scope

    def assign(self, name: str, value: Value, at: int, branch_start: int) -> None:
        """An assignment inside a branch may not happen, so a value from before the branch is kept too."""
        if self._assigned_at.get(name, at) < branch_start and not value.function:
            value = either(self.variables[name], value)
        else:
            self._assigned_at[name] = at
        self.variables[name] = labelled(value, name)


def canonical(name: str) -> str:
    """The one name of a module or global that has several."""
    name = name.removeprefix("node:")
    return _ALIASES.get(name, name)


def member_name(owner: str, key: str) -> str:
    if key == "default":
        return owner
    if owner in _GLOBAL_OBJECTS and key != "open":  # window.open opens no file
        return canonical(key)
    return canonical(f"{owner}.{key}"[-LONGEST_NAME:])


def imported_names(statement: Node) -> Iterator[tuple[str, str]]:
    """Each variable that an import statement binds, with the name of what it holds."""
    module = canonical(_written_name(field(statement, "source", "module_name")))
    waiting = statement.children_by_field_name("name") or parts_of(statement)
    while waiting:
        part = waiting.pop()
        if part.type in ("import_clause", "named_imports", "namespace_import"):
            waiting += parts_of(part)
        elif part.type == "identifier":
            yield text_of(part), module
        elif part.type == "import_require_clause":
            yield text_of(parts_of(part)[0]), canonical(_written_name(field(part, "source")))
        elif part.type in ("import_specifier", "aliased_import", "dotted_name"):
            name = _written_name(field(part, "name") or part)
            yield text_of(field(part, "alias")) or name, member_name(module, name) if module else canonical(name)


def _written_name(node: Node | None) -> str:
    """A module's name without its quotation marks or layout."""
    return ".".join(map(text_of, parts_of(node))) or text_of(node)
