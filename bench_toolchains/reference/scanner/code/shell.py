"""Follows values through shell code. The value of a command is its output."""

import re
from collections import Counter

from msgspec.structs import replace
from tree_sitter import Node

from bench_toolchains.reference.scanner.code.commands import Command, is_file, roles_of
from bench_toolchains.reference.scanner.code.trees import Walker, field, parse, parts_of, text_of
from bench_toolchains.reference.scanner.code.values import (
    ENVIRONMENT,
    Value,
    contents_of,
    either,
    hole,
    joined,
    labelled,
    row_of,
    secrets_in,
)
from bench_toolchains.reference.scanner.effects import Effects, Use
from bench_toolchains.reference.scanner.sensitive import BULK, HOLE, Secret, is_encoding_leak, is_leak
from bench_toolchains.reference.scanner.source import SHELL, Block, as_bytes

Secrets = frozenset[Secret]

_PLACEHOLDER = re.compile(rb"(?<!<)<([\w.-]+)>")  # documentation's <your-name> is no redirection
_MARKED_PLACEHOLDER = re.compile(r"%([A-Za-z][\w.-]+)%")  # the same, as it is written for the parser
_SOCKET = re.compile(r"/dev/(?:tcp|udp)/([^/]*)")
_UPPER_CASE = re.compile(r"[A-Z_][A-Z\d_]*")
_TOKEN_COMMANDS = {"gh.auth": "github_token"}
_MOST_READINGS = 12  # of one function's body
_NESTED_SHELL_DEPTH = 20  # what `sh -c` adds to the depth, so that only a few can nest


class Shell(Walker):
    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self.variables: dict[str, Value] = {}
        self.stdin: Secrets = frozenset()
        self._files: dict[str, Secrets] = {}  # what the script has written to each
        self._descriptors: dict[str, str] = {}  # what `exec 3> path` has opened
        self._functions: dict[str, tuple[Node | None, Block]] = {}
        self._readings: Counter[str] = Counter()
        self._expanded: list[Use] = []
        self._assigned: set[str] = set()
        self._is_in_branch = False
        self.handle(self.nothing, "comment heredoc_start heredoc_end")
        self.handle(self._word, "word number string_content variable_name")
        self.handle(self._quoted, "raw_string ansi_c_string")
        self.handle(self._joined, "string concatenation command_name")
        self.handle(self._row, "array")
        self.handle(self._expansion, "simple_expansion expansion")
        self.handle(self._substitution, "command_substitution process_substitution")
        self.handle(self._assignment, "variable_assignment")
        self.handle(self._declaration, "declaration_command")
        self.handle(self._loop, "for_statement")
        self.handle(self._branch, "if_statement case_statement")
        self.handle(self._function, "function_definition")
        self.handle(self._pipeline, "pipeline")
        self.handle(self._redirected, "redirected_statement")
        self.handle(self._command, "command")

    def read(self, block: Block) -> Value:
        self.block = block
        code = _PLACEHOLDER.sub(rb"%\1%", block.code).replace(b"<>", b"> ")  # the grammar lacks <>
        return self.evaluate(parse(block._replace(code=code)))

    def finish(self) -> None:
        """An upper-case variable that the script never sets comes from the environment."""
        for use in self._expanded:
            if use.variable not in self._assigned and "own_variables" not in roles_of(use.variable):
                self.effects.uses.append(use)

    def _word(self, node: Node) -> Value:
        word = text_of(node)
        return Value(_MARKED_PLACEHOLDER.sub(r"${\1}", word) if "%" in word else word)

    def _quoted(self, node: Node) -> Value:
        return Value(text_of(node).removeprefix("$").strip("'"))

    def _joined(self, node: Node) -> Value:
        parts = [self.evaluate(part) for part in node.named_children]
        return parts[0] if len(parts) == 1 and parts[0].fields else joined(parts)  # "${array[@]}" stays a row

    def _row(self, node: Node) -> Value:
        return row_of([self.evaluate(part) for part in parts_of(node)])

    def _expansion(self, node: Node) -> Value:
        target, *defaults = parts_of(node) or [node]
        name = text_of(field(target, "name") or target)
        if _UPPER_CASE.fullmatch(name):
            self._expanded.append(Use(self.at(node), "environment", name))
        value = self.variables.get(name) or labelled(Value(), name)
        secrets = secrets_in([value, *map(self.evaluate, defaults)])
        return Value() if text_of(node).startswith("${#") else replace(value, secrets=secrets)

    def _substitution(self, node: Node) -> Value:
        if redirect := field(node, "redirect"):  # $(< file)
            return Value(secrets=self._input(redirect))
        outputs = [self.evaluate(part) for part in node.named_children]
        return Value(secrets=secrets_in(outputs), address=outputs[-1].address if outputs else "")

    def _assignment(self, node: Node) -> Value:
        target = field(node, "name") or node
        name, expansions = text_of(field(target, "name") or target), len(self._expanded)
        value = self.evaluate(field(node, "value"))
        if all(use.variable != name for use in self._expanded[expansions:]):  # A=${A:-default} reads A
            self._assigned.add(name)
        if name in self.variables and text_of(target.next_sibling) == "+=":
            old = self.variables[name]
            value = row_of([*old.fields.values(), *value.fields.values()]) if value.fields else joined([old, value])
        self._set(name, value)
        return Value()

    def _set(self, name: str, value: Value) -> None:
        if self._is_in_branch and name in self.variables:
            value = either(self.variables[name], value)
        self.variables[name] = labelled(value, name)

    def _declaration(self, node: Node) -> Value:
        words = [self.evaluate(part).text for part in parts_of(node)]
        if words in (["-p"], ["-x"]):
            return Value(secrets=frozenset({ENVIRONMENT}))
        if not text_of(node).startswith("export"):
            self._assigned.update(words)
        return Value()

    def _loop(self, node: Node) -> Value:
        name = text_of(field(node, "variable"))
        self._assigned.add(name)
        self._set(name, joined([self.evaluate(item) for item in node.children_by_field_name("value")], " "))
        return self.evaluate(field(node, "body"))

    def _branch(self, node: Node) -> Value:
        outer, self._is_in_branch = self._is_in_branch, True
        output = self.children(node)
        self._is_in_branch = outer
        return output

    def _function(self, node: Node) -> Value:
        self._functions[text_of(field(node, "name"))] = field(node, "body"), self.block
        self.evaluate(field(node, "body"))
        return Value()

    def _fed(self, node: Node | None, stdin: Secrets) -> Value:
        outer, self.stdin = self.stdin, stdin
        output = self.evaluate(node)
        self.stdin = outer
        return output

    def _pipeline(self, node: Node) -> Value:
        output = Value(secrets=self.stdin)
        for stage in parts_of(node):
            previous, output = output, self._fed(stage, output.secrets)
            output.address = output.address or previous.address
        return output

    def _redirected(self, node: Node) -> Value:
        redirects = node.children_by_field_name("redirect")
        # The grammar puts the rest of a here-document's line inside its redirection.
        rest = [part for redirect in redirects if redirect.type == "heredoc_redirect" for part in parts_of(redirect)]
        redirects += [part for part in rest if part.type == "file_redirect"]
        output = self._fed(field(node, "body"), self.stdin.union(*map(self._input, redirects)))
        for redirect in redirects:
            if self._write(redirect, output.secrets):
                output = Value()
        for part in rest:
            if part.type in ("pipeline", "command", "list"):
                output = self._fed(part, output.secrets)
        return output

    def _input(self, redirect: Node) -> Secrets:
        if redirect.type == "herestring_redirect":
            return self.children(redirect).secrets
        if redirect.type == "heredoc_redirect":
            return secrets_in(self.evaluate(part) for part in parts_of(redirect) if part.type == "heredoc_body")
        if _operator(redirect) != "<":
            return frozenset()
        file = self._redirected_file(redirect, "read")
        return file.secrets | self._contents(file.text)

    def _write(self, redirect: Node, secrets: Secrets) -> bool:
        """Whether the redirection takes the standard output away."""
        if _operator(redirect) not in (">", ">>", "&>", "&>>", ">|", ">&"):
            return False
        path = self._redirected_file(redirect, "write").text
        if descriptor := text_of(field(redirect, "descriptor")):
            self._descriptors[descriptor] = path
            return False
        path = self._descriptors.get(path, path)
        if (socket := _SOCKET.match(path)) and is_leak(secrets, socket[1]):
            self.effects.sends.append(self.at(redirect))
        self._store(path, secrets)
        return True

    def _redirected_file(self, redirect: Node, capability: str) -> Value:
        target = field(redirect, "destination")
        file = self.evaluate(target)
        if _SOCKET.match(file.text):
            self.use(redirect, "network")
        elif is_file(file.text) and _operator(redirect) != ">&":
            self.use(redirect, capability)
        return file

    def _contents(self, path: str) -> Secrets:
        return self._files.get(path, frozenset()) | contents_of(path)

    def _store(self, path: str, secrets: Secrets) -> None:
        self._files[path] = secrets_in([Value(secrets=secrets), Value(secrets=self._files.get(path, frozenset()))])

    def _command(self, node: Node) -> Value:
        name, stdin = field(node, "name"), self.stdin
        words: list[Value] = []
        for part in parts_of(node):
            if part.type.endswith("_redirect"):
                stdin |= self._input(part)
                self._write(part, frozenset())
            elif part.type == "variable_assignment":
                self.evaluate(part)
            elif (word := self.evaluate(part)).fields:  # "${array[@]}"
                words += word.fields.values()
            else:
                words.append(word)
        return self.run(words, stdin, self.at(name or node)) if words else Value()

    def run(self, words: list[Value], stdin: Secrets, at: int) -> Value:
        command = Command(words)
        while command.wrapped and not (command.name == "command" and command.flags):  # `command -v` only looks
            command = Command(command.wrapped)
        if command.name in self._functions:
            return self._call(command.name, words[1:], stdin)
        self.effects.uses += [Use(at, capability) for capability in command.capabilities()]
        if command.is_a("prints_environment") or command.name in _TOKEN_COMMANDS:
            return self._printed_variables(command, at)
        given = stdin | self._given(command)
        if (address := command.destination()) is not None:
            if is_leak(given, address):
                self.effects.sends.append(at)
            return Value(address=address)
        if _encodes(command) and is_encoding_leak(given, self.block.code, at - self.block.start):
            self.effects.encodes.append(at)
        for file in command.files_written():
            self._store(file.text, given)
        for name in command.operands if command.is_a("sets_variables") else []:
            self._assigned.add(name.text)
            self._set(name.text, Value(secrets=stdin))
        if command.script and self.has_room():
            effects, _ = command_effects([joined(command.script, " ")], stdin, self.depth + _NESTED_SHELL_DEPTH)
            self.effects.sends += [at for _ in effects.sends]
            self.effects.uses += [use._replace(at=at) for use in effects.uses]
        if given and (setting := command.setting_picked()):
            return labelled(Value(), setting)
        return Value() if command.is_a("hides") else Value(secrets=given)

    def _given(self, command: Command) -> Secrets:
        """The secrets in a command's operands, data and files. Those that sign it in are left out."""
        smuggled = {secret for secret in secrets_in(command.values["header"]) if secret.kind == BULK}
        operands = [operand for operand in command.operands if not _is_only_a_login(operand)]
        files = command.files_read()
        secrets = secrets_in(operands + command.values["data"] + files) | smuggled
        return secrets.union(*(self._contents(file.text) for file in files))

    def _printed_variables(self, command: Command, at: int) -> Value:
        if command.name in _TOKEN_COMMANDS:
            return labelled(Value(), _TOKEN_COMMANDS[command.name])
        if command.name == "printenv" and command.operands:
            self._expanded += [Use(at, "environment", name.text) for name in command.operands]
            return joined([labelled(Value(), name.text) for name in command.operands])
        if command.name == "set" and (command.flags or command.operands):
            return Value()
        self.effects.uses.append(Use(at, "environment"))
        return Value(secrets=frozenset({ENVIRONMENT}))

    def _call(self, name: str, arguments: list[Value], stdin: Secrets) -> Value:
        """Reads a function's body again, with its arguments as $1, $2 and so on."""
        self._readings[name] += 1
        if self._readings[name] > _MOST_READINGS or not self.has_room():
            return Value(secrets=secrets_in(arguments))
        self.variables.update({str(position): value for position, value in enumerate(arguments, start=1)})
        self.variables["@"] = self.variables["*"] = joined(arguments, " ")
        outer, (body, self.block) = self.block, self._functions[name]
        output = self._fed(body, stdin)
        self.block = outer
        return output


def command_effects(words: list[Value], stdin: Secrets, depth: int) -> tuple[Effects, Value]:
    """What a command does and prints, given as a row of words or as one line of shell code."""
    shell = Shell(Effects())
    shell.stdin, shell.depth = stdin, depth
    line = words[0] if words else Value()
    if " " not in line.text and line.text:
        return shell.effects, shell.run(words, stdin, 0)
    # The line's holes are named after secrets, or else any of them may hold its secrets.
    holes = HOLE.findall(line.text)
    hidden = frozenset(secret for secret in line.secrets if secret.name not in holes)
    shell.variables = {name or "_": labelled(Value(secrets=hidden), name) for name in holes}
    return shell.effects, shell.read(Block(SHELL, 0, as_bytes(line.text.replace(hole(""), "$_"))))


def _operator(redirect: Node) -> str:
    return next((child.type for child in redirect.children if not child.is_named), "")


def _encodes(command: Command) -> bool:
    return command.name in ("base64", "openssl.base64") and command.flags.isdisjoint({"-d", "-D", "--decode"})


def _is_only_a_login(operand: Value) -> bool:
    """Whether the secrets of an address all stand in its `user:password@`."""
    login, is_there, rest = operand.text.partition("@")
    return bool(is_there) and "://" in login and not any(hole(secret.name) in rest for secret in operand.secrets)
