"""The results and effects of calls to functions that the file does not define."""

import re

from msgspec.structs import replace
from tree_sitter import Node

from bench_toolchains.reference.scanner.code import calls
from bench_toolchains.reference.scanner.code.calls import Call
from bench_toolchains.reference.scanner.code.expressions import THE_ENVIRONMENT, Expressions, as_key
from bench_toolchains.reference.scanner.code.scopes import canonical
from bench_toolchains.reference.scanner.code.shell import command_effects
from bench_toolchains.reference.scanner.code.values import (
    ENVIRONMENT,
    Value,
    contents_of,
    joined,
    labelled,
    secrets_in,
)
from bench_toolchains.reference.scanner.sensitive import is_encoding_leak, is_leak

_GETTERS = ("get", "read", "load", "fetch", "collect")
_QUALIFIER = re.compile(r"_(?:from|for|by|with)_|(?:From|For|By|With)[A-Z]")


class Libraries(Expressions):
    def library_call(self, node: Node, call: Call, label: str) -> Value:
        for capability in calls.capabilities(call):
            self.use(node, capability)
        result = self._way_out(node, call) or self._looked_up(node, call)
        if result is None:
            result = _plain_result(call, label)
        is_base64 = "encodes" in call.roles or (label == "toString" and call.argument(0).text.startswith("base64"))
        if is_base64 and is_encoding_leak(result.all_secrets(), self.block.code, node.start_byte):
            self.effects.encodes.append(self.at(node))
        return result

    def _looked_up(self, node: Node, call: Call) -> Value | None:
        """The result of a call that is another way to write an import or a member."""
        key = as_key(call.argument(0))
        if "loads_module" in call.roles:
            return Value(name=canonical(key))
        if call.name == "Object.assign":
            call.argument(0).hold(secrets_in(call.arguments))
        if call.name == "getattr":
            return self.member(node, call.argument(0), as_key(call.argument(1)))
        if call.name == THE_ENVIRONMENT + ".get":
            return self.member(node, Value(name=THE_ENVIRONMENT), key)
        if "looks_up" in call.roles and call.arguments and call.arguments[0].text[:1] != "/":
            return self.member(node, call.owner, key)
        if call.owner.name == THE_ENVIRONMENT and "stores" not in call.roles:
            self.use(node, "environment")
        return None

    def _way_out(self, node: Node, call: Call) -> Value | None:
        """Notes what a call sends. Its result, a reply or a connection, knows the address."""
        if "subprocess" in call.roles:
            return self._program(node, call)
        if "requests" in call.roles:
            address, secrets = calls.destination(call), calls.sent_secrets(call)
        elif "writes" in call.roles:
            address, secrets = call.owner.address or call.argument(1).text, secrets_in(call.given())
        elif call.name.endswith(".pipe") and call.argument(0).address:
            address, secrets = call.argument(0).address, call.owner.secrets
        elif call.name.endswith(".setAttribute") and call.argument(0).text == "src":
            address, secrets = call.argument(1).text, call.argument(1).secrets
        elif "mails" in call.roles:
            address, secrets = "", secrets_in(call.given())
        elif "copies" in call.roles:
            address, secrets = "", contents_of(call.argument(0).text)
        elif "connects" in call.roles:
            address, secrets = calls.destination(call), frozenset()
        else:
            return None
        if is_leak(secrets, address):
            self.effects.sends.append(self.at(node))
        if call.name.endswith((".connect", ".open")):
            call.owner.address = address
        return Value(name=call.name + "()", address=address)

    def _program(self, node: Node, call: Call) -> Value:
        """A command line that the code starts is read as shell code."""
        words = [
            word for value in call.arguments[:2] for word in (value.fields.values() if "0" in value.fields else [value])
        ]
        stdin = secrets_in(options.fields.get("input", Value()) for options in call.given())
        effects, output = command_effects(words, stdin, self.depth)
        self.effects.sends += [self.at(node) for _ in effects.sends]
        return Value(name=call.name + "()", secrets=output.secrets)


def _plain_result(call: Call, label: str) -> Value:
    if call.name == "Request":
        return Value(calls.destination(call), secrets=calls.sent_secrets(call))
    if "joins_paths" in call.roles:
        owner = [call.owner] if call.name.startswith("Path") and call.owner.text else []
        return replace(joined(owner + call.arguments, "/"), name="Path()" if call.name.startswith("Path") else "")
    secrets = calls.result_secrets(call)
    if "keeps" in call.roles:
        return Value(call.argument(0).text, call.argument(0).name.replace(THE_ENVIRONMENT, ""), secrets=secrets)
    if call.name.endswith("dotenv_values"):
        secrets = frozenset({ENVIRONMENT})
    result = Value(name=call.name + "()", secrets=secrets, address=call.owner.address)
    if "keeps_owner" in call.roles:
        result.text = call.owner.text
    elif label.lower().startswith(_GETTERS):
        result.secrets = labelled(result, _QUALIFIER.split(label)[0]).secrets  # get_token() gives a token
    return result
