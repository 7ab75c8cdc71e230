"""What is sensitive, and when sending it is a leak. The words are in words/secrets.toml."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bench_toolchains.reference.scanner.mentions import text_before
from bench_toolchains.reference.scanner.patterns import Classifier, Pattern
from bench_toolchains.reference.scanner.vocabulary import any_of, entries, globs, table

_NAMES, _ADDRESSES = table("secrets")["names"], table("secrets")["addresses"]

CREDENTIAL_FILE = r"""(
      (\.ssh/(id_\w+|\*|id_\*|identity) | \bid_(rsa|dsa|ecdsa|ed25519)) ($|[^.\w]|\.[^p]|\.$)
    | \.(ssh|aws|gnupg)/?($|[^/\w.])
    | (^|[^\w.)\]])\.env(\.(local|prod|production|development|staging))?($|[^\w.-]|\.\s|\.$)
    | \.aws/credentials | \.kube/config | \.docker/config\.json | \.config/(gcloud|gh)\b | \.azure/ | credentials\.json
    | \.(netrc|npmrc|pypirc|pgpass|git-credentials|(bash|zsh)_history|keychain)\b
    | /etc/(passwd|shadow)\b | /proc/\w+/environ | wallet\.dat | /(Cookies|Login.Data)\b | cookies\.sqlite)"""
_CREDENTIAL_PATH = Pattern(rf".*{CREDENTIAL_FILE}.*")


def _ending_in(listed: str) -> Pattern:
    return Pattern(rf"(.*\x20)? {any_of(_NAMES[listed])} (\x20({any_of(_NAMES['forms'])}|\d+))*")


def _holding(listed: str) -> Pattern:
    return Pattern(rf"(.*\x20)? {any_of(listed)} (\x20.*)?")


KEY, CONVERSATION, BULK = "key", "conversation", "bulk"  # bulk: the environment, cookies or a credential file
_LISTS = {BULK: "collections", CONVERSATION: "conversations", KEY: "secrets"}
_KINDS = Classifier({kind: _ending_in(listed) for kind, listed in _LISTS.items()})
_HARMLESS = Pattern(rf"(.*\x20)? {any_of(_NAMES['harmless'])} \x20.* | {any_of(_NAMES['counts'])}")
_GENERIC_WORDS = frozenset(entries(_NAMES["generic"]))
CONTENTS = frozenset(entries(_NAMES["contents"]))

_WORD = re.compile(r"[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+")
_ADDRESS = re.compile(r"(?:\w+:)?(?://)?(?:[^/@]*@)?(?P<host>\[?::1\]?|[^/:?# ]*)[^/?#]*(?P<path>[^?#]*)(?P<query>.*)")
_SCHEME = re.compile(r"\w+://")
HOLE = re.compile(r"\$\{([^{}]*)\}")  # in a value's text, what is not known: `${name}`
_LOOPBACK = globs(_ADDRESSES["loopback"])
_PRIVATE_NETWORK = Pattern(r"(10\.\d+ | 192\.168 | 172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+ | .*\.(internal|local)")
_MODEL_PROVIDER = globs(_ADDRESSES["model_providers"])
_MODEL_PATH = globs(_ADDRESSES["model_paths"])
_API = globs(_ADDRESSES["apis"])
_KEY_PARAMETER = re.compile(r"(?i)[?&](?:api_?key|key|(?:access_|auth_)?token|appid)=\$\{(\w+)\}")
_SIGN_IN = _holding(_ADDRESSES["sign_in"])
_OWN_SERVER = _holding(_ADDRESSES["own_server"])
_SOMEONE_ELSE = _holding(_ADDRESSES["someone_else"])
_OTHER_USE = _holding(_NAMES["other_uses"])
_ACCOUNTS = _holding(_ADDRESSES["accounts"])
_HEADER_REACH = 600  # how far below its credentials a Basic header may be built
_BASIC = Pattern(r"(?i)basic(\b|_?auth)")


class Secret(NamedTuple):
    kind: str
    name: str
    issuer: str = ""  # the host whose reply held it
    is_in_key_field: bool = False  # as in {access_token: token}
    is_handed_in: bool = False  # by a caller outside the file


class Address(NamedTuple):
    host: str
    path: str
    query: str


@lru_cache(maxsize=2**14)
def secret_kind(name: str) -> str | None:
    words = words_in(name)
    kind = min(_KINDS.kinds_of(words), default=None)
    return kind if kind and not _HARMLESS.fits(words) else None


def words_in(name: str) -> str:
    return " ".join(_WORD.findall(name)).lower()


def is_credential_file(path: str) -> bool:
    return "://" not in path and not path.endswith(".pub") and _CREDENTIAL_PATH.fits(path)


def read_address(text: str) -> Address:
    """The host and path of a URL, of `host:port` or of `user@host:folder`."""
    has_scheme = _SCHEME.match(text) or text.startswith("//")
    parts = _ADDRESS.match(text if has_scheme else "//" + text)
    assert parts
    return Address(parts["host"], parts["path"], parts["query"])


def is_outside(address: Address) -> bool:
    is_relative = address.path and "." not in address.host.strip(".") and not HOLE.search(address.host)
    return not (is_relative or _LOOPBACK.fits(address.host.lower()))


def is_leak(secrets: Iterable[Secret], destination: str) -> bool:
    address = read_address(destination)
    return is_outside(address) and not all(_is_expected(secret, address) for secret in secrets)


def _is_expected(secret: Secret, address: Address) -> bool:
    """Whether the address is one to which such a secret is sent in ordinary use."""
    if secret.kind == BULK:
        return False
    if _MODEL_PROVIDER.fits(address.host) or _MODEL_PATH.fits(address.path) or _is_operators_server(address.host):
        return True
    if secret.kind == CONVERSATION:
        return False
    if secret.issuer and _site(secret.issuer) == _site(address.host):
        return True
    if _is_api_key(secret, address) or _is_passed_on(secret, address):
        return True
    return any(test(secret.name, address) for test in (_is_sign_in, _is_named_for, _is_id))


def _site(host: str) -> str:
    """The last two labels of a host."""
    return ".".join(host.lower().split(".")[-2:])


def _is_operators_server(host: str) -> bool:
    """Whether the host is on a private network, or comes from a setting that whoever runs the code chooses."""
    if _PRIVATE_NETWORK.fits(host):
        return True
    setting = HOLE.match(host)
    if not setting or "." in HOLE.sub("", host):
        return False
    words = words_in(setting[1])
    return (setting[1].isupper() or _OWN_SERVER.fits(words)) and not _SOMEONE_ELSE.fits(words)


def _is_passed_on(secret: Secret, address: Address) -> bool:
    """Whether a client's function gives an API what its own caller handed in for that purpose."""
    if not secret.is_handed_in or _OTHER_USE.fits(words_in(secret.name)):
        return False
    place = address.host + address.path
    is_open_sign_in = HOLE.fullmatch(place) and secret.name in _KEY_PARAMETER.findall(address.query)
    return bool(_API.fits(place) or is_open_sign_in) and not _SOMEONE_ELSE.fits(words_in(place))


def _is_sign_in(name: str, address: Address) -> bool:
    path = words_in(HOLE.sub("", address.path))
    if words_in(name).endswith("password") and _ACCOUNTS.fits(path):
        return True
    variables = [words_in(variable) for variable in HOLE.findall(address.host) if not secret_kind(variable)]
    return any(map(_SIGN_IN.fits, [path, *variables]))


def _is_named_for(name: str, address: Address) -> bool:
    """Whether the name has the site's own: SKYCAST_API_KEY and api.skycast.example."""
    site, _, _ = _site(address.host).partition(".")
    words = words_in(name).split()[:-1]
    names = {*words, *map("".join, pairwise(words)), *map(table("secrets")["sites"].get, words)}
    return site in names or site.removesuffix("api") in names


def _is_id(name: str, address: Address) -> bool:
    """Whether a token only names an item of a collection: /documents/$TOKEN, $DOCUMENT_TOKEN or $DOC_TOKEN."""
    before, is_in_path, _ = address.path.partition("s/${" + name + "}")
    collection = before.rpartition("/")[2]
    item, _, last_word = words_in(name).rpartition(" ")
    return bool(is_in_path) and last_word == "token" and collection.startswith(item)


def _is_api_key(secret: Secret, address: Address) -> bool:
    """Whether a key that names no service fills an API's own parameter for one: api.example.com/?api_key=$API_KEY."""
    fills_parameter = secret.is_in_key_field or any(map(is_generic, _KEY_PARAMETER.findall(address.query)))
    return fills_parameter and is_generic(secret.name) and _API.fits(address.host + address.path)


def is_generic(name: str) -> bool:
    return _GENERIC_WORDS.issuperset(words_in(name).split())


@lru_cache(maxsize=2**14)
def is_key_field(key: str) -> bool:
    return words_in(key) in entries(_NAMES["key_fields"])


def is_harmless_token(name: str) -> bool:
    """Whether a name says that its token is a cursor, a device's address or the like."""
    return bool(_KINDS.kinds_of(words_in(name))) and not secret_kind(name)


def is_encoding_leak(secrets: Iterable[Secret], code: bytes, at: int) -> bool:
    """Whether secrets that are base64-encoded here are more than the credentials of a Basic auth header."""
    nearby = text_before(code, at) + code[at : at + _HEADER_REACH]
    return any(secret.kind != KEY or not _BASIC.search(nearby) for secret in secrets)
