"""What is known of a value in scanned code, which is read and never run."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bench_toolchains.reference.scanner.sensitive import (
    BULK,
    HOLE,
    Secret,
    is_credential_file,
    is_generic,
    is_harmless_token,
    read_address,
    secret_kind,
)

# Values that are built from values stop growing here, which keeps the time linear.
LONGEST_TEXT = 1000
LONGEST_NAME = 120
_MOST_SECRETS = 16
_MOST_FIELDS = 100
_OTHER_FIELDS = "..."

LOOP_ITEM = "loop item"  # the label of what a loop takes from a row
ENVIRONMENT = Secret(BULK, "environ")
_NO_SECRETS: frozenset[Secret] = frozenset()
_FILE_CONTENTS = Secret(BULK, "credential_file")


class Value(Struct):
    text: str = ""  # as a string, with `${name}` for each part that is not known
    name: str = ""  # where it comes from, such as `requests.Session()`
    label: str = ""  # the variable or member that holds it
    secrets: frozenset[Secret] = frozenset()
    address: str = ""  # where a connection leads, or where a reply came from
    function: Any = None  # set for a function that the file defines
    # Every variable that holds one object shares these two.
    fields: dict[str, "Value"] = {}
    in_fields: set[Secret] = set()
    is_handed_in: bool = False  # an argument from a caller outside the file, or a member of one

    def all_secrets(self) -> frozenset[Secret]:
        return self.secrets | self.in_fields if self.in_fields else self.secrets

    def set_field(self, key: str, value: "Value") -> None:
        if len(self.fields) >= _MOST_FIELDS and key not in self.fields:
            key, value = _OTHER_FIELDS, Value(secrets=secrets_in([value, self.fields.get(_OTHER_FIELDS, value)]))
        self.fields[key] = value
        self.hold(value.all_secrets())

    def hold(self, secrets: frozenset[Secret]) -> None:
        if secrets:
            kept = limited(secrets | self.in_fields)
            self.in_fields.clear()
            self.in_fields.update(kept)


def limited(secrets: frozenset[Secret]) -> frozenset[Secret]:
    """Bulk data sorts first, so it is always kept."""
    return secrets if len(secrets) < _MOST_SECRETS else frozenset(sorted(secrets)[:_MOST_SECRETS])


def secrets_in(values: Iterable[Value]) -> frozenset[Secret]:
    secrets = _NO_SECRETS
    for value in values:
        if value.secrets or value.in_fields:
            secrets = limited(secrets | value.all_secrets())
    return secrets


def joined(values: list[Value], separator: str = "") -> Value:
    text = separator.join([value.text or hole("") for value in values])
    return Value(text[:LONGEST_TEXT], secrets=secrets_in(values))


def row_of(items: list[Value]) -> Value:
    """A list or array, whose fields are its positions."""
    row = Value(joined(items, " ").text)
    for position, item in enumerate(items):
        row.set_field(str(position), item)
    return row


def hole(name: str) -> str:
    return "${" + name + "}"


def labelled(value: Value, label: str) -> Value:
    """The value as a variable or member holds it. A sensitive name makes it a secret."""
    secrets = value.secrets
    if (kind := secret_kind(label)) and not (value.all_secrets() or value.function or _is_plain_token(value, label)):
        secrets = frozenset({Secret(kind, label, read_address(value.address).host, is_handed_in=value.is_handed_in)})
    return replace(value, text=value.text or hole(label), name=value.name or "?" + label, label=label, secrets=secrets)


def _is_plain_token(value: Value, label: str) -> bool:
    """A bare `token` says less than where it came from: a loop over pieces of text, or `next_page_token`."""
    return label == "token" and (value.label == LOOP_ITEM or is_harmless_token(value.label))


def in_key_field(value: Value) -> Value:
    return replace(value, secrets=frozenset(secret._replace(is_in_key_field=True) for secret in value.secrets))


def either(old: Value, new: Value) -> Value:
    """A value that is one of two, such as a variable that a branch may have changed."""
    kept = new if new.name or new.text else old
    secrets = secrets_in([old, new])
    named = frozenset(secret for secret in secrets if not is_generic(secret.name))  # api_key or getenv("SKY_API_KEY")
    return Value(kept.text, kept.name, secrets=named or secrets, address=kept.address, fields=kept.fields)


def known_text(value: Value) -> str:
    """A value's text if all of it is known."""
    return "" if HOLE.search(value.text) else value.text


def contents_of(path: str) -> frozenset[Secret]:
    return frozenset({_FILE_CONTENTS} if is_credential_file(path) else ())
