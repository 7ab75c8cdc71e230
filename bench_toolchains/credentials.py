"""Finding credentials in command lines, URLs and variables, and hiding them in what is written."""

import os
import re
import shlex
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from urllib.parse import unquote, unquote_plus

HIDDEN = "[hidden]"

# A name holds a credential if it ends in one of these: `--api-key` does, and `--key-file` and `--max-tokens` do not.
_CREDENTIAL_NAME = re.compile(
    r"(token|secret|password|passwd|passphrase|credentials?|authorization|signature|cookie|bearer"
    r"|(api|access|private|secret)[_-]?keys?|(^|[\W_])(key|pass|pw|pwd|auth|pat|sig|jwt|dsn|session))[_-]?\d*$"
)
# These options often take a credential, but also a port, a package or a transport.
_DOUBTFUL_OPTION = re.compile(r"(?i)-[pktas]|-.*(token|secret|passw|key|licen[cs]e)(?!.*(file|path|dir|env)$).*")
_URL = re.compile(
    r"(?<![\w+.-])[a-zA-Z][\w+.-]*://"
    r"(?:(?P<userinfo>[^\s/]*|[^\s/:\[]*:(?!\d+[/?#])[^\s@]*)@)?"  # a password may hold a slash; a port is none
    r"[^\s/?#]*(?P<path>[^\s?#]*)(?P<query>\S*)"
)
# `--token=x`, `TOKEN=x`, `Authorization: Bearer x`, and `"token": "x"` in JSON.
_NAMED_VALUE = re.compile(r"""(?<![\w.-])(?P<name>[\w.-]+)["']?\s*[=:]\s*(?=(?P<value>"[^"]*"|'[^']*'|[^\n]*))""")
_AUTH_SCHEME = re.compile(r"(?i)^(bearer|basic|token)\s+")
_NUMBERED_WORD = re.compile(r"[A-Za-z][a-z]{1,11}\d{1,2}[a-z]{0,8}")  # such as context7 or base64encode
_ISSUED_KEY = re.compile(r"(sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z]|hf)[-_][\w-]{8,}|(AKIA|AIza|eyJ)[\w.-]{12,}")


def hide_credentials(line: str) -> str:
    """A command line or URL, fit to print."""
    return hide(line, possible_credentials_in(line))


def hide(text: str, credentials: Iterable[str]) -> str:
    """A short credential is hidden only where it stands alone, so that it garbles no other word."""
    for credential in sorted(filter(None, credentials), key=len, reverse=True):
        if len(credential) >= 8:
            text = text.replace(credential, HIDDEN)
        else:
            text = re.sub(rf"(?<!\w){re.escape(credential)}(?!\w)", HIDDEN, text)
    return text


def credentials_in(line: str) -> set[str]:
    """The credentials in a command line or URL, in each spelling in which a program might repeat them."""
    found = set(_in_command(line))
    return {spelling for text in found for spelling in (text, unquote(text), unquote_plus(text)) if spelling.strip()}


def possible_credentials_in(line: str) -> set[str]:
    """Also what only might be one, as in `-p secret`. A message can do without those; a tool list cannot."""
    found = credentials_in(line)
    words = _words(line)
    for option, value in pairwise(words):
        is_harmless = value.startswith("-") or re.fullmatch(r"[\d.:]{,11}|stdio", value) or os.path.lexists(value)
        if "=" not in option and _DOUBTFUL_OPTION.fullmatch(option) and not is_harmless:
            found.add(value)
    for word in words:
        if word != line and len(word.split()) > 1:
            found |= possible_credentials_in(word)
    return found


def credentials_among(variables: Mapping[str, str]) -> set[str]:
    """Those of a whole environment, which also has `PWD=/home` and `USE_AUTH=true`."""
    found = {value for name, value in variables.items() if names_credential(name) and not os.path.lexists(value)}
    found |= {secret for value in variables.values() if "://" in value for secret in credentials_in(value)}
    return {value for value in found if len(value) >= 8}


def names_credential(name: str) -> bool:
    """Whether an option, variable, header or query parameter of this name holds a credential."""
    words_apart = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)
    return _CREDENTIAL_NAME.search(words_apart.lower()) is not None


def _words(line: str) -> list[str]:
    try:
        return shlex.split(line)
    except ValueError:  # an open quote
        return [word.strip("\"'") for word in line.split()]


def _in_command(line: str) -> Iterator[str]:
    words = _words(line)
    for option, value in pairwise(words):
        is_credential_option = option.startswith("-") and "=" not in option and names_credential(option)
        if (is_credential_option or option.lower() == "bearer") and not value.startswith("--"):
            yield from _with_and_without_scheme(value)
        elif option in ("-u", "--user"):
            yield value.partition(":")[2]
    for word in words:
        yield from _in_word(word)
        if word != line and len(word.split()) > 1:  # as in `sh -c "server --token x"`
            yield from _in_command(word)


def _in_word(word: str) -> Iterator[str]:
    for url in _URL.finditer(word):
        yield from _in_url(url["userinfo"] or "", url["path"], url["query"])
    for pair in _NAMED_VALUE.finditer(word):
        is_query_parameter = word[: pair.start()].endswith(("?", "&", "#", "/"))
        if names_credential(pair["name"]) and not is_query_parameter:
            yield from _with_and_without_scheme(pair["value"].strip("\"'"))
    value = word.rpartition("=")[2] or word
    if _ISSUED_KEY.fullmatch(value) or (len(value) >= 20 and re.fullmatch(r"[\w=-]+", value) and _looks_random(value)):
        yield value


def _in_url(userinfo: str, path: str, query: str) -> Iterator[str]:
    if userinfo:
        user, _, password = userinfo.partition(":")
        yield from (userinfo, password, b64encode(unquote(f"{user}:{password}").encode(errors="replace")).decode())
        if _looks_random(user):
            yield user
    for before, segment in pairwise(path.split("/")):
        if _looks_random(segment) or (names_credential(before) and len(segment) >= 6):
            yield segment
    for parameter in re.split(r"[?&#;]", query):
        name, equals, value = parameter.partition("=")
        value = value if equals else name
        if (equals and names_credential(name)) or _looks_random(value):
            yield value


def _with_and_without_scheme(value: str) -> tuple[str, str]:
    return value, _AUTH_SCHEME.sub("", value)


def _looks_random(text: str) -> bool:
    """Unlike words, versions and dates, a key has a long run that mixes letters with digits, or case with case."""
    if _ISSUED_KEY.fullmatch(text):
        return True
    for run in re.findall(r"[A-Za-z0-9]{8,}", unquote(text)):
        mixes_digits = not (run.isalpha() or run.isdigit() or _NUMBERED_WORD.fullmatch(run))
        capitals = sum(map(str.isupper, run))
        if mixes_digits or (len(run) >= 16 and capitals > len(run) / 4):
            return True
    return False
