"""What one shell command does: which capabilities it uses, and what it sends where. See words/commands.toml."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from bench_toolchains.reference.scanner.code.values import Value
from bench_toolchains.reference.scanner.patterns import Classifier
from bench_toolchains.reference.scanner.vocabulary import globs, table

_TABLE = table("commands")
roles_of = Classifier({role: globs(names) for role, names in _TABLE.items() if isinstance(names, str)}).kinds_of
_CAPABILITIES = ("read", "write", "network", "subprocess")
_SYSTEM_FOLDER = re.compile(r"^\\|^/(usr/)?(local/)?s?bin/")
_BEFORE_THE_COMMAND = re.compile(r"\w+=|\d")  # a wrapper's own operands: env A=1, timeout 5
_STREAM = re.compile(r"-$|/dev/")
_ADDRESS = re.compile(r"\w+://|\$\{|[\w.-]+\.\w|localhost")
_ATTACHMENT = re.compile(r"(?:\w*=?@|\w+=<)(.+)")  # curl's @file, name=@file and name=<file
_LONGEST_CLUSTER = 12  # of short options, as in -fsSL
_WRITING_FLAGS = {"sed": "-i", "curl": "-O"}
_ONE_SETTING = re.compile(r"\^(\w+=|\w+_(URL|HOST|IP|PORT))")
_NARROW_FLAGS = {"-E", "-m", "-s", "-h"}  # with these, grep prints only the lines that match
_HEADER = re.compile(r"[A-Za-z-]+:[^/=\d]")  # no URL, port or JSON field
_REMOTE = re.compile(r"[^/]*:")


class Command:
    """A command's words, sorted into operands and the values of options."""

    def __init__(self, words: list[Value]) -> None:
        self.name = _SYSTEM_FOLDER.sub("", words[0].text)
        self.operands: list[Value] = []
        self.flags: set[str] = set()
        self.values: dict[str, list[Value]] = defaultdict(list)  # by the kinds in words/commands.toml
        self.wrapped: list[Value] = []  # the command that a wrapper runs
        if self.name == "tar" and len(words) > 1:  # its first options need no dash
            words = [words[0], Value("-" + words[1].text.removeprefix("-")), *words[2:]]
        rest = iter(words[1:])
        for word in rest:
            if word.text.startswith("-") and word.text != "-":
                self._read_option(word, rest)
            elif self.is_a("wrappers") and not _BEFORE_THE_COMMAND.match(word.text):
                self.wrapped = [word, *rest]
            elif self.is_a("headers_as_operands") and _HEADER.match(word.text):
                self.values["header"].append(word)
            else:
                self.operands.append(word)
        self.script = words[1:] if self.name in ("eval", "trap") else self.values["script"]  # shell code that it runs
        while self.is_a("has_subcommands") and self.operands:
            self.name += "." + self.operands.pop(0).text

    def is_a(self, role: str) -> bool:
        return role in roles_of(self.name)

    def _read_option(self, word: Value, rest: Iterator[Value]) -> None:
        if word.text in _TABLE["pairs"].get(self.name, "").split():
            next(rest, None)
            self.values["data"].append(next(rest, Value()))
            return
        for option, attached in _options_in(word.text):
            self.flags.add(option)
            if kind := _option_kinds(self.name).get(option):
                self.values[kind].append(replace(word, text=attached) if attached else next(rest, Value()))
                return

    def files_read(self) -> list[Value]:
        files = self.values["file"] + self.values["upload"]
        for data in self.values["data"] if self.name == "curl" else []:
            if (file := _ATTACHMENT.match(data.text)) and "--data-raw" not in self.flags:
                files.append(Value(file[1]))
        if self.is_a("reads_later_operands"):
            has_program = self.values["program"] or self.values["file"]
            files += self.operands if has_program else self.operands[1:]
        elif self.name in ("cp", "mv") or self.is_a("copies"):
            files += self.operands[:-1]
        elif self.is_a("reads_operands") or self.is_a("read"):
            files += self.operands
        return [file for file in files if is_file(file.text)]

    def files_written(self) -> list[Value]:
        files = list(self.values["output"])
        if self.name == "tee":
            files += self.operands
        elif self.name in ("cp", "mv"):
            files += self.operands[-1:]
        elif self.name == "zip":
            files += self.operands[:1]
        return [file for file in files if is_file(file.text)]

    def capabilities(self) -> Iterator[str]:
        yield from filter(self.is_a, _CAPABILITIES)
        if self.files_read() and self.name != "mv":
            yield "read"
        if self.files_written() or _WRITING_FLAGS.get(self.name) in self.flags:
            yield "write"
        if self.name == "rsync" and any(_REMOTE.match(operand.text) for operand in self.operands):
            yield "network"

    def setting_picked(self) -> str:
        """The one setting that `grep ^NAME= .env` takes from a file."""
        is_plain_search = self.name == "grep" and self.operands and self.flags <= _NARROW_FLAGS
        setting = _ONE_SETTING.fullmatch(self.operands[0].text) if is_plain_search else None
        return setting[0].strip("^=") if setting else ""

    def destination(self) -> str | None:
        """Where the command sends what it is given. Empty where that is not known, and None if it sends nothing."""
        texts = [operand.text for operand in self.operands]
        if self.is_a("mails"):
            return ""
        if self.is_a("copies"):
            return texts[-1].partition(":")[0] if texts and _REMOTE.match(texts[-1]) else None
        if self.is_a("requests") or self.is_a("connections"):
            return next(filter(_ADDRESS.search, texts), "")
        return None


def is_file(path: str) -> bool:
    return bool(path) and not _STREAM.match(path)


def _options_in(word: str) -> list[tuple[str, str]]:
    """The options in `--name=value` or `-abc`, each with the text that follows it."""
    if word.startswith("--"):
        name, _, value = word.partition("=")
        return [(name, value)]
    return [("-" + letter, word[after:]) for after, letter in enumerate(word[1:_LONGEST_CLUSTER], start=2)]


@lru_cache(maxsize=2**10)
def _option_kinds(command: str) -> dict[str, str]:
    tables = [kinds for commands, kinds in _TABLE["options"].items() if command in commands.split()]
    return {option: kind for kinds in tables for kind, options in kinds.items() for option in options.split()}
