"""Follows values through the statements, functions and calls of JavaScript, TypeScript and Python."""

from collections import Counter

from msgspec.structs import replace
from tree_sitter import Node

from bench_toolchains.reference.scanner.code.calls import Call, roles_of
from bench_toolchains.reference.scanner.code.expressions import MEMBERS, SELF, THE_ENVIRONMENT
from bench_toolchains.reference.scanner.code.libraries import Libraries
from bench_toolchains.reference.scanner.code.scopes import Scope, member_name
from bench_toolchains.reference.scanner.code.trees import field, parse, parts_of, text_of
from bench_toolchains.reference.scanner.code.values import (
    LOOP_ITEM,
    Value,
    contents_of,
    either,
    hole,
    known_text,
    secrets_in,
)
from bench_toolchains.reference.scanner.effects import Effects
from bench_toolchains.reference.scanner.sensitive import Secret, secret_kind
from bench_toolchains.reference.scanner.source import Block

_DEFINITIONS = ("function_declaration", "generator_function_declaration", "function_definition", "method_definition")
_CONSTRUCTORS = ("__init__", "constructor")
_BRANCHES = "if_statement elif_clause else_clause except_clause catch_clause switch_case case_clause"
_COMPREHENSIONS = "list_comprehension set_comprehension dictionary_comprehension generator_expression"
_MOST_READINGS = 12  # of one function's body, each with other arguments
_GUESSED_ROLES = {"requests", "writes", "mails", "copies"}  # these go by a variable's name too, as in `session.post`
_OWN = "?"  # the name of something that the file defines, which is no library's


class _Function:
    def __init__(self, node: Node, scope: Scope, block: Block) -> None:
        self.node, self.scope, self.block = node, scope, block
        self.results: dict[object, Value] = {}  # by what is telling in the arguments


class Script(Libraries):
    """One instance reads all of a file's blocks in a language, so that a name bound in one is known in the next."""

    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self._unread: list[_Function] = []
        self._readings: Counter[int] = Counter()
        self._returned = Value()
        self.handle(self._definition, " ".join(_DEFINITIONS))
        self.handle(self._function, "arrow_function function_expression generator_function lambda")
        self.handle(self._class, "class_definition class_declaration")
        self.handle(self._field, "public_field_definition field_definition")
        self.handle(self._return, "return_statement yield yield_expression")
        self.handle(self._branch, _BRANCHES)
        self.handle(self._loop, "for_statement for_in_statement for_in_clause")
        self.handle(self._comprehension, _COMPREHENSIONS)
        self.handle(self._call, "call call_expression new_expression")

    def read(self, block: Block) -> None:
        self.block = block
        root = parse(block)
        for statement in root.named_children:  # a function may be called above its definition
            if (definition := field(statement, "declaration") or statement).type in _DEFINITIONS:
                self._definition(definition)
        self.evaluate(root)
        # Callers tend to stand below what they call, and they know its arguments, so they are read first.
        while self._unread:
            function = self._unread.pop()
            if not self._readings[function.node.id]:
                self._run_uncalled(function)

    def _run_uncalled(self, function: _Function) -> None:
        self._run(function, [Value(is_handed_in=True) for _ in _parameters(function.node)], Value())

    def _function(self, node: Node) -> Value:
        function = _Function(node, self.scope, self.block)
        self._unread.append(function)
        return Value(name=_OWN, function=function)

    def _definition(self, node: Node) -> Value:
        name, value = text_of(field(node, "name")), self._function(node)
        parameters = _parameters(node)
        if node.type == "method_definition" or _is_static(node) or (parameters and text_of(parameters[0]) in SELF):
            self._instance().set_field(name, value)
            if name in _CONSTRUCTORS:
                self._run_uncalled(value.function)
        else:
            self.scope.variables[name] = value
        return Value()

    def _instance(self) -> Value:
        """One object stands for every instance of the file's classes."""
        variables = self.scope.holder("self").variables
        instance = variables.setdefault("self", Value(name=_OWN))
        return variables.setdefault("this", instance)

    def _class(self, node: Node) -> Value:
        self.scope.variables[text_of(field(node, "name"))] = self._instance()
        self.evaluate(field(node, "body"))
        return Value()

    def _field(self, node: Node) -> Value:
        self.put(self._instance(), text_of(field(node, "name", "property")), self.evaluate(field(node, "value")))
        return Value()

    def _run(self, function: _Function, arguments: list[Value], keywords: Value) -> Value:
        """Reads a function's body with these arguments, unless it was read with ones that are as telling."""
        telling = tuple(map(_what_is_telling, [*arguments, keywords]))
        if telling in function.results:
            return function.results[telling]
        function.results[telling] = Value(secrets=secrets_in([*arguments, keywords]))
        if self._readings[function.node.id] < _MOST_READINGS and self.has_room():
            self._readings[function.node.id] += 1
            outer = self.scope, self.block, self.branch_start, self._returned
            self.scope, self.block, self._returned = Scope(function.scope), function.block, Value()
            self.branch_start = self.at(function.node)
            function.results[telling] = self._body(function.node, arguments, keywords)
            self.scope, self.block, self.branch_start, self._returned = outer
        return function.results[telling]

    def _body(self, node: Node, arguments: list[Value], keywords: Value) -> Value:
        positional = iter(arguments)
        for parameter in _parameters(node):
            name = text_of(next(iter(parts_of(parameter)), parameter))
            if parameter.type == "dictionary_splat_pattern":
                self.bind(parameter, keywords, self.scope)
            elif name not in SELF:
                self.bind(parameter, keywords.fields.get(name) or next(positional, Value()), self.scope)
        body = field(node, "body")
        value = self.evaluate(body)
        return self._returned if body and body.type in ("block", "statement_block") else value

    def _return(self, node: Node) -> Value:
        for part in parts_of(node):
            value = self.evaluate(part)
            self._returned = either(self._returned, value) if self._returned != Value() else value
        return Value()

    def _branch(self, node: Node) -> Value:
        outer, self.branch_start = self.branch_start, self.at(node)
        self.children(node)
        self.branch_start = outer
        return Value()

    def _loop(self, node: Node) -> Value:
        target, items = field(node, "left"), field(node, "right")
        if target is None:
            return self.children(node)
        row = self.evaluate(items)
        item = Value(row.text + hole("") if row.fields else "", label=LOOP_ITEM, secrets=row.all_secrets())
        self.bind(target, item, self.scope)
        self.evaluate(field(node, "body"))
        self.evaluate(field(node, "alternative"))
        return Value()

    def _comprehension(self, node: Node) -> Value:
        item, *clauses = parts_of(node)
        for clause in clauses:
            self.evaluate(clause)
        return Value(secrets=self.evaluate(item).all_secrets())

    def _call(self, node: Node) -> Value:
        target = field(node, "function", "constructor")
        if target and target.type in MEMBERS:
            owner, key = self.owner_and_key(target)
            callee = owner.fields.get(key) or Value(name=member_name(owner.name, key), label=key)
            roles = roles_of(callee.name) | (roles_of(f"?{owner.label}.{key}") & _GUESSED_ROLES)
        else:
            owner, callee = Value(), self.evaluate(target)
            roles = roles_of(callee.name)
        call = Call(callee.name, roles, owner, *self._arguments(field(node, "arguments")))
        if callee.function:
            return self._run(callee.function, call.arguments, call.keywords)
        if callee.name == _OWN:
            return self._construct(callee, call)
        result = self.library_call(node, call, callee.label)
        if "stores" in roles and target and owner.name != THE_ENVIRONMENT:
            key = known_text(call.argument(0)) or str(len(owner.fields))
            self.put(owner, key, Value(secrets=secrets_in(call.given())))
            self.keep(field(target, "object"), owner)
        return self._with_callbacks(call, result)

    def _with_callbacks(self, call: Call, result: Value) -> Value:
        """A callback is handed what the call gives, and what it returns is part of the result."""
        handed = Value(secrets=result.all_secrets(), address=result.address)
        returned = [self._run(value.function, [handed, handed], Value()) for value in call.arguments if value.function]
        return replace(result, secrets=secrets_in([result, *returned])) if returned else result

    def _construct(self, instance: Value, call: Call) -> Value:
        for name in _CONSTRUCTORS:
            if constructor := instance.fields.get(name, Value()).function:
                self._run(constructor, call.arguments, call.keywords)
        return instance

    def _arguments(self, node: Node | None) -> tuple[list[Value], Value]:
        arguments, keywords = [], Value()
        for part in parts_of(node) if node and node.type in ("arguments", "argument_list") else [node]:
            if part and part.type == "keyword_argument":
                keywords.set_field(text_of(field(part, "name")), self.evaluate(field(part, "value")))
            elif part and part.type == "dictionary_splat":
                self.spread(keywords, part)
            else:
                arguments.append(self.evaluate(part))
        return arguments, keywords


def _parameters(function: Node) -> list[Node]:
    return parts_of(field(function, "parameters")) or function.children_by_field_name("parameter")


def _is_static(definition: Node) -> bool:
    if definition.parent is None or definition.parent.type != "decorated_definition":
        return False
    *decorators, _ = parts_of(definition.parent)
    return any(text_of(name) == "staticmethod" for decorator in decorators for name in parts_of(decorator))


def _what_is_telling(value: Value) -> tuple[frozenset[Secret], str, bool]:
    """What in an argument can change the findings in a function's body."""
    is_telling = "://" in value.text or contents_of(value.text) or secret_kind(value.text)
    return value.all_secrets(), value.text if is_telling else "", value.is_handed_in
