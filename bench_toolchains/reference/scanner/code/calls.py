"""What a call to a library does: which capabilities it uses, and what it sends where. See words/calls.toml."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bench_toolchains.reference.scanner.code.values import Value, contents_of, joined, secrets_in
from bench_toolchains.reference.scanner.patterns import Classifier
from bench_toolchains.reference.scanner.sensitive import BULK, Secret, secret_kind, words_in
from bench_toolchains.reference.scanner.vocabulary import globs, table

_LISTS = table("calls")["capabilities"] | table("calls")["flow"]
roles_of = Classifier({role: globs(names) for role, names in _LISTS.items()}).kinds_of
_CAPABILITIES = frozenset({"read", "write", "network", "subprocess"})
_HTTP_METHODS = frozenset({"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"})
_MODE = re.compile(r"[rwaxbt+]{1,3}(?=:|$)")
_MODE_LETTERS = {"read": set("r+"), "write": set("wax+")}
_OUTPUT_KEYWORDS = ("path", "path_or_buf", "fname", "file", "filename", "excel_writer", "fp", "buf")
_CLASS_NAME = re.compile(r"(^|\.)[A-Z]\w*$")


class Call(NamedTuple):
    name: str
    roles: frozenset[str]  # the lists of words/calls.toml that have the name
    owner: Value  # of a method
    arguments: list[Value]
    keywords: Value  # with a field for each keyword argument

    def argument(self, position: int) -> Value:
        return self.arguments[position] if position < len(self.arguments) else Value()

    def given(self) -> list[Value]:
        return [*self.arguments, self.keywords]


def capabilities(call: Call) -> Iterator[str]:
    if "network_if_given_a_url" in call.roles and "://" in call.argument(0).text:
        yield "network"
        return
    yield from sorted(call.roles & _CAPABILITIES)
    if "write_if_given_a_file" in call.roles and _is_given_a_file(call):
        yield "write"
    if "open" in call.roles and not call.argument(0).text.startswith("/dev/"):
        letters = set(_mode(call))
        yield from (capability for capability, needed in _MODE_LETTERS.items() if letters & needed)


def _is_given_a_file(call: Call) -> bool:
    files = call.arguments[:1] + [value for key, value in call.keywords.fields.items() if key in _OUTPUT_KEYWORDS]
    return any(file.text != ":memory:" and "buffers" not in roles_of(file.name) for file in files)


def _mode(call: Call) -> str:
    takes_path = not call.name.startswith("Path") and not call.name.endswith("path.open")
    mode = _MODE.match(call.keywords.fields.get("mode", call.argument(1 if takes_path else 0)).text)
    return mode[0] if mode else "r"


def destination(call: Call) -> str:
    """The address that a request or a connection is given, joined to that of its client."""
    places = [value for value in call.arguments if value.text not in _HTTP_METHODS][:1]
    for options in (*places, call.keywords):
        for key, value in options.fields.items():
            if "address_keys" in roles_of(key):
                places = [joined([value, options.fields["path"]]) if "path" in options.fields else value]
    address = places[0].text if places else ""
    if "://" not in address:
        address = (call.owner.address or _unknown_base(call)) + address
    parameters = call.keywords.fields.get("params") or call.argument(1).fields.get("params") or Value()
    return address + "".join(f"?{key}={value.text}" for key, value in parameters.fields.items())


def _unknown_base(call: Call) -> str:
    """A path that is given to a client of unknown origin goes to that client's own server."""
    return "${base_url}" if call.name.startswith("?") and call.argument(0).text.startswith("/") else ""


def sent_secrets(call: Call) -> frozenset[Secret]:
    """The secrets in a request, less those that only sign it in."""
    secrets: set[Secret] = set()
    for value in call.given():
        is_body = value is call.argument(1) and call.name.startswith("axios") and call.name.endswith(("post", "put"))
        secrets |= value.all_secrets() if is_body or not value.fields else _outside_sign_in(value)
    return frozenset(secrets)


def _outside_sign_in(options: Value) -> frozenset[Secret]:
    sent = secrets_in(value for key, value in options.fields.items() if "signing_in" not in roles_of(key))
    # No header needs the environment or a credential file.
    in_headers = options.fields.get("headers", Value()).all_secrets()
    smuggled = {secret for secret in in_headers if secret.kind == BULK and "cookie" not in words_in(secret.name)}
    return options.secrets | sent | smuggled


def result_secrets(call: Call) -> frozenset[Secret]:
    """A function that the file does not define is taken to return what it is given, in some form."""
    if "hides" in call.roles or (_CLASS_NAME.search(call.name) and "containers" not in call.roles):
        return frozenset()
    secrets = call.owner.all_secrets()
    if call.roles & {"read", "open", "reads_file"}:
        secrets |= contents_of(call.owner.text) | contents_of(call.argument(0).text)
    if "queries" in call.roles:
        return secrets
    keywords = call.keywords.fields.items()
    passed = [value for key, value in keywords if call.name.endswith(("dict", "format")) or not _signs_in(key)]
    return secrets | secrets_in([*call.arguments, *passed]) | call.keywords.secrets


def _signs_in(keyword: str) -> bool:
    return bool(secret_kind(keyword)) or "signing_in" in roles_of(keyword)
