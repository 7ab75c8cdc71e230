"""The values of literals, variables and members in JavaScript and Python, and assignments to them."""

from msgspec.structs import replace
from tree_sitter import Node

from bench_toolchains.reference.scanner.code.calls import roles_of
from bench_toolchains.reference.scanner.code.scopes import Scope, canonical, imported_names, member_name
from bench_toolchains.reference.scanner.code.trees import Walker, field, parts_of, text_of
from bench_toolchains.reference.scanner.code.values import (
    ENVIRONMENT,
    Value,
    either,
    hole,
    in_key_field,
    joined,
    known_text,
    labelled,
    row_of,
    secrets_in,
)
from bench_toolchains.reference.scanner.effects import Effects
from bench_toolchains.reference.scanner.sensitive import CONTENTS, HOLE, is_generic, is_key_field, is_leak
from bench_toolchains.reference.scanner.source import PYTHON

THE_ENVIRONMENT = "process.env"  # in Python too: see the aliases in words/calls.toml
SELF = ("self", "this")
_JAVASCRIPT_GLOBALS = {"exec": "child_process.exec", "open": "window.open"}

MEMBERS = ("member_expression", "attribute", "subscript_expression", "subscript")
_WRAPPERS = "parenthesized_expression await await_expression as_expression satisfies_expression non_null_expression"
_NAMES = ("identifier", "shorthand_property_identifier_pattern", "this")
_PLAIN_KEYS = ("property_identifier", "private_property_identifier", "shorthand_property_identifier")
_ROW_PATTERNS = ("array_pattern", "pattern_list", "tuple_pattern", "list_pattern", "tuple")
_TEXT_PARTS = ("string_fragment", "string_content", "escape_sequence")
_CODE_PARTS = ("template_substitution", "interpolation")
_JOINING = {"+": "", "+=": "", "/": "/", "%": ""}
_CHOOSING = ("||", "??", "or", "||=", "??=")
_MESSAGE_KINDS = ("type", "action", "event", "op")
_SIGNING_IN = ("auth", "authenticate", "login")
_LONGEST_TARGET = 30  # nodes


class Expressions(Walker):
    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self.scope = Scope()
        self.branch_start = 0
        self.handle(
            self.nothing, "comment type type_annotation interface_declaration type_alias_declaration delete_statement"
        )
        self.handle(self._variable, "identifier shorthand_property_identifier this import meta_property")
        self.handle(self._member, " ".join(MEMBERS))
        self.handle(self._wrapped, _WRAPPERS + " computed_property_name template_substitution interpolation")
        self.handle(self._string, "string template_string")
        self.handle(self._number, "number integer")
        self.handle(self._adjacent_strings, "concatenated_string")
        self.handle(self._object, "object dictionary")
        self.handle(self._row, "array list tuple set expression_list")
        self.handle(self._operation, "binary_expression binary_operator boolean_operator")
        self.handle(self._choice, "ternary_expression conditional_expression")
        self.handle(self._test, "comparison_operator not_operator unary_expression")
        self.handle(self._declaration, "variable_declarator named_expression")
        self.handle(self._assignment, "assignment assignment_expression")
        self.handle(self._update, "augmented_assignment augmented_assignment_expression")
        self.handle(self._with_as, "as_pattern")
        self.handle(self._import, "import_statement import_from_statement")

    def _variable(self, node: Node) -> Value:
        name = text_of(node)
        value = self.scope.holder(name).variables.get(name) or self._global(name)
        return self._noting_environment(node, value) if value.name == THE_ENVIRONMENT else value

    def _global(self, name: str) -> Value:
        """A name that the file does not bind stands for the well-known thing of that name."""
        if name == "env":
            return Value(name=name, secrets=frozenset({ENVIRONMENT}))
        origin = name if self.block.language == PYTHON else _JAVASCRIPT_GLOBALS.get(name, name)
        return labelled(Value(name=canonical(origin)), name)

    def _member(self, node: Node) -> Value:
        value = self.member(node, *self.owner_and_key(node))
        return self._noting_environment(node, value) if value.name == THE_ENVIRONMENT else value

    def owner_and_key(self, node: Node) -> tuple[Value, str]:
        """The parts of `owner.key` or `owner[key]`. A key that is computed has holes."""
        owner = self.evaluate(field(node, "object", "value"))
        return owner, text_of(field(node, "property", "attribute")) or self._key(field(node, "index", "subscript"))

    def _key(self, node: Node | None) -> str:
        return text_of(node) if node and node.type in _PLAIN_KEYS else as_key(self.evaluate(node))

    def member(self, node: Node, owner: Value, key: str) -> Value:
        if key in owner.fields:
            return owner.fields[key]
        name = "" if HOLE.search(key) else key
        if owner.name == THE_ENVIRONMENT:
            self.use(node, "environment", name)
        value = Value(name=member_name(owner.name, name), address=owner.address, is_handed_in=owner.is_handed_in)
        if key and (owner.name == THE_ENVIRONMENT or owner.label.endswith("Storage")):
            return labelled(value, key.strip("${} "))  # one item is as sensitive as its key says
        if not name or name.isdigit():
            value.secrets = owner.all_secrets()
        elif name in CONTENTS:  # what the owner is, and not what its other fields hold
            value.secrets = owner.secrets - secrets_in(owner.fields.values())
        return labelled(value, name)

    def _noting_environment(self, node: Node, value: Value) -> Value:
        """The whole environment is read, unless it only gives one variable or gets another name."""
        user = node.parent
        while user and user.type in _WRAPPERS.split():
            user = user.parent
        if user and user.type not in (*MEMBERS, "variable_declarator", "assignment"):
            self.use(node, "environment")
        return replace(value, secrets=frozenset({ENVIRONMENT}))

    def _wrapped(self, node: Node) -> Value:
        parts = parts_of(node)
        return self.evaluate(parts[0]) if parts else Value()

    def _string(self, node: Node) -> Value:
        parts = []
        for part in node.named_children:
            if part.type in _TEXT_PARTS:
                parts.append(Value(text_of(part)))
            elif part.type in _CODE_PARTS:
                inner = self.evaluate(part)
                parts.append(Value() if inner.name == "env" else inner)  # in a string, `env` names a stage
        return _concatenated(parts, "")

    def _number(self, node: Node) -> Value:
        return Value(text_of(node))

    def _adjacent_strings(self, node: Node) -> Value:
        return joined([self.evaluate(part) for part in parts_of(node)])

    def _object(self, node: Node) -> Value:
        result = Value()
        for part in parts_of(node):
            if part.type == "pair":
                self.put(result, self._key(field(part, "key")), self.evaluate(field(part, "value")))
            elif part.type == "shorthand_property_identifier":
                self.put(result, text_of(part), self.evaluate(part))
            else:
                self.spread(result, part)
        return Value() if _is_sign_in_message(result) else result

    def spread(self, owner: Value, node: Node) -> None:
        """Copies the fields of `...other` or `**other`."""
        other = self._wrapped(node) if node.type in ("spread_element", "dictionary_splat") else self.evaluate(node)
        owner.secrets |= other.secrets
        for key, value in other.fields.items():
            owner.set_field(key, value)

    def put(self, owner: Value, key: str, value: Value) -> None:
        is_recipient = key == "to" and value.text == hole("token")  # of a push message
        if "header_names" in roles_of(key.lower()) or is_recipient:
            return
        # `{password: typed}` is named a password by its key. A bare `token` is as often a piece of text.
        is_named_by_key = value.text and not known_text(value) and not HOLE.search(key) and key != "token"
        value = labelled(value, key) if is_named_by_key else value
        owner.set_field(key, in_key_field(value) if value.secrets and is_key_field(key) else value)

    def _row(self, node: Node) -> Value:
        return row_of([self.evaluate(part) for part in parts_of(node)])

    def _operation(self, node: Node) -> Value:
        left, right = self.evaluate(field(node, "left")), self.evaluate(field(node, "right"))
        operator = text_of(field(node, "operator"))
        if operator in _JOINING:
            result = _concatenated([left, right], _JOINING[operator])
            result.name = left.name if operator == "/" else ""  # a Path stays a Path
            return result
        if operator in _CHOOSING:
            return either(right, left)
        if operator in ("&&", "and"):
            return right
        return Value(secrets=secrets_in([left, right])) if operator in ("|", "|=") else Value()

    def _choice(self, node: Node) -> Value:
        values = [self.evaluate(part) for part in parts_of(node)]
        del values[1 if self.block.language == PYTHON else 0]  # the condition
        return either(values[-1], values[0])

    def _test(self, node: Node) -> Value:
        if text_of(field(node, "operator")) != "delete":  # deleting a variable of the environment does not read it
            self.children(node)
        return Value()

    def _declaration(self, node: Node) -> Value:
        value = self.evaluate(field(node, "value"))
        self.bind(field(node, "name"), value, self.scope)
        return value

    def _assignment(self, node: Node) -> Value:
        value = self.evaluate(field(node, "right"))
        self.bind(field(node, "left"), value, self.scope if self.block.language == PYTHON else None)
        return value

    def _update(self, node: Node) -> Value:
        value = self._operation(node)
        self.bind(field(node, "left"), value, None)
        return value

    def _with_as(self, node: Node) -> Value:
        self.bind(field(node, "alias"), self._wrapped(node), self.scope)
        return Value()

    def _import(self, node: Node) -> Value:
        for variable, origin in imported_names(node):
            self.scope.variables[variable] = labelled(Value(name=origin), variable)
        return Value()

    def bind(self, target: Node | None, value: Value, scope: Scope | None) -> None:
        """Assigns to a name, a member or a pattern. With no scope, a name keeps the scope that it has."""
        waiting = [(target, value)]
        while waiting:
            target, value = waiting.pop()
            if target is None:
                continue
            if target.type in _NAMES:
                name = text_of(target)
                (scope or self.scope.holder(name)).assign(name, value, self.at(target), self.branch_start)
            elif target.type in MEMBERS:
                self._set_member(target, value)
            else:
                waiting += self._unpacked(target, value)

    def _unpacked(self, pattern: Node, value: Value) -> list[tuple[Node | None, Value]]:
        """The parts of a pattern or parameter, each with its share of the value."""
        parts = parts_of(pattern)
        if pattern.type in _ROW_PATTERNS:
            return [(part, self.member(part, value, str(position))) for position, part in enumerate(parts)]
        if pattern.type == "object_pattern":
            keys = [
                "" if part.type == "rest_pattern" else text_of(field(part, "key", "left") or part) for part in parts
            ]
            return [(part, self.member(part, value, key.strip("'\""))) for part, key in zip(parts, keys, strict=True)]
        if pattern.type == "pair_pattern":
            return [(field(pattern, "value"), value)]
        default = self.evaluate(field(pattern, "right", "value"))
        if text_of(field(pattern, "type")) == "Path":
            default = Value(name="Path()")
        target = field(pattern, "pattern", "left", "name") or next(iter(parts), None)
        is_given = value.text or value.name or value.all_secrets()
        return [(target, value if is_given or default == Value() else default)]

    def _set_member(self, target: Node, value: Value) -> None:
        owner, key = self.owner_and_key(target)
        if "sends_when_set" in roles_of(member_name(owner.name, key)) and is_leak(value.all_secrets(), value.text):
            self.effects.sends.append(self.at(target))
        if owner.name != THE_ENVIRONMENT:
            self.put(owner, key, value)
            self.keep(field(target, "object", "value"), owner)

    def keep(self, node: Node | None, changed: Value) -> None:
        """Makes a change to `a.b` last, also where nothing was known of `a` or of `a.b`."""
        if node and node.type in _NAMES:
            name = text_of(node)
            self.scope.holder(name).variables[name] = changed
        elif node and node.type in MEMBERS and node.descendant_count < _LONGEST_TARGET:
            owner, key = self.owner_and_key(node)
            owner.set_field(key, changed)
            self.keep(field(node, "object", "value"), owner)


def as_key(value: Value) -> str:
    """A value as the key of a member. One that runs through the environment's names stands for all of them."""
    return hole(ENVIRONMENT.name) if ENVIRONMENT in value.secrets else value.text or hole("")


def _is_sign_in_message(message: Value) -> bool:
    """Whether an object such as `{type: "auth", token}` holds only keys that name no service."""
    secrets = message.all_secrets()
    if not secrets or not all(is_generic(secret.name) for secret in secrets):
        return False
    return any(message.fields[key].text.lower() in _SIGNING_IN for key in _MESSAGE_KINDS if key in message.fields)


def _concatenated(parts: list[Value], separator: str) -> Value:
    value = joined(parts, separator)
    return Value(value.text) if value.text.startswith("Bearer ") else value  # the value of an auth header
