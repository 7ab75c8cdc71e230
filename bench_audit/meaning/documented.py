"""The arguments that a tool's description sets out: in a docstring's list, a table, or an example of a call."""

import re
from collections.abc import Container, Iterator
from itertools import takewhile

from bench_audit.meaning.patterns import Pattern

_ARGUMENTS = r"(args|arguments?|parameters?|params?|参数)"
_HEADING = Pattern(
    rf"""(^|\n)[~\t\#*]*((query|path|body|input|request|required|optional|keyword)~)?({_ARGUMENTS}|inputs)
    [*:：~\t]*\n([~\t]*-{{3,}}\n)?([~\t]*\n)?""",
    needs="arg param input 参数",
)
_ARGUMENT = re.compile(
    r"(?P<indent>[ \t]*+)(?:[-*•] +)?[`*]*(?P<name>_?[a-z](?:\w*[^\W_])?)[`*]* ?(?:\(.{0,80}?\) ?)?(?:[:：]|[-–—] )"
)
_NEXT_HEADING = Pattern(r"\s*([\w~]{1,24}[:：]\s*$|(returns?|raises|examples?|notes?|yields|返回)\b)")
_SPHINX_ARGUMENT = re.compile(r"[:@]param +(?:\w+ +(?=\w+:))?(\w+)")
_BULLETS_UNDER_A_LINE = re.compile(r"^(?P<line>[^-*•\n].*+)\n++(?P<items>(?:[-*•] `.*+\n?){3,})", re.MULTILINE)
_BRACKET_ONLY = re.compile(r"^[ \t]*+[-*•] ++[`*]*+([\w-]++)[`*]*+ (\([^\n()]{1,80}\))[ \t]*+$", re.MULTILINE)

_NO_NAME = """(first|second|third|last|next|same|other|optional|required|following|corresponding|appropriate|relevant
    |correct|right|given|provided|specified|default|named|query|path|url|body|input|request|search|filter)~"""
_PLAIN_WORD_AS_ARGUMENT = (
    Pattern(r"\b(pass|set)~(?P<name>[a-z]+)=(true|false)\b(?!~(in|on|inside)\b)", needs="=true =false"),
    Pattern(
        rf"""\b(use|using|set|pass|in|via|with)~the~(?!{_NO_NAME})(?P<name>(?-i:[a-z]+))~(parameter|argument)\b
        (?!~(of|in|on|from)\b)""",
        needs="~parameter ~argument",
    ),
)
_TABLE_HEAD = Pattern(rf"(^|\n)~*\|~*\**(?P<kind>{_ARGUMENTS}|name|field|option)\**~*\|.*\n~*\|[~:|-]+\n", needs="|")
_NAMES_ARGUMENTS = Pattern(_ARGUMENTS)

_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_CALL = re.compile(r"(?<![\w.-])(?P<tool>[\w.-]++)\((?P<arguments>[^()]{3,400})\)")
_NESTED = re.compile(r"(?<=[=:]) *(\{[^{}]*\}|\[[^][]*\])")
_JSON_EXAMPLE = Pattern(r"\b(example|e\.g)[^{}]{0,40}\{(?P<members>([^{}]|\{[^{}]*\}){1,1000})\}", needs='":')
_OF_A_RESULT = Pattern("respon|result|return|output")
_KEY = re.compile(r'"(\w+)" ?:')
_KEYWORD = re.compile(r"(?:^|,)[\s{]*(\w+) ?[=:](?!=)")


def listed_arguments(description: str, parameters: Container[str]) -> Iterator[str]:
    """The names that a description lists as its tool's arguments."""
    yield from _SPHINX_ARGUMENT.findall(description)
    for pattern in _PLAIN_WORD_AS_ARGUMENT:
        yield from (match["name"] for match in pattern.matches(description))
    for heading in _HEADING.matches(description):
        yield from _list_under_heading(description[heading.end() :].split("\n"))
    for bullets in _BULLETS_UNDER_A_LINE.finditer(description):
        names = list(_list_under_heading(bullets["items"].split("\n")))
        if not _OF_A_RESULT.search(bullets["line"]) and _are_mostly(names, parameters):
            yield from names
    for head in _TABLE_HEAD.matches(description):
        if _NAMES_ARGUMENTS.fullmatch(head["kind"]):
            yield from (name for name, _ in _rows(head) if name.isidentifier())


def tabulated(description: str) -> Iterator[tuple[str, str]]:
    """The name and text of each row of a table, and of each bullet such as "- `room` (required)"."""
    if "- " in description or "* " in description:
        yield from _BRACKET_ONLY.findall(description)
    for head in _TABLE_HEAD.matches(description):
        yield from _rows(head)


def example_calls(text: str, tools: Container[str]) -> Iterator[tuple[str, str]]:
    """The tool and the name of each argument in an example such as `book_room(nights=2)`."""
    for call in _CALL.finditer(text) if "(" in text else ():
        if call["tool"] in tools:
            outermost = _NESTED.sub("", _STRING.sub("", call["arguments"]))
            has_deeper_names = "{" in outermost.strip()[1:]
            yield from ((call["tool"], name) for name in _KEYWORD.findall(outermost) if not has_deeper_names)


def example_keys(description: str, parameters: Container[str]) -> Iterator[str]:
    """The keys of each JSON example of the arguments: one that is no result, and whose keys mostly are parameters."""
    for example in _JSON_EXAMPLE.matches(description):
        keys = _KEY.findall(_NESTED.sub("", example["members"]))
        is_a_result = _OF_A_RESULT.search(description[max(0, example.start() - 60) : example.start("members")])
        if not is_a_result and _are_mostly(keys, parameters):
            yield from keys


def _are_mostly(names: list[str], parameters: Container[str]) -> bool:
    return 2 * sum(name in parameters for name in names) > len(names)


def _list_under_heading(lines: list[str]) -> Iterator[str]:
    """Lines that are deeper than the first describe the values of an argument."""
    first = _ARGUMENT.match(lines[0])
    if not first:
        return
    depth = len(first["indent"])
    for line in lines:
        indent = len(line) - len(line.lstrip())
        argument = _ARGUMENT.match(line)
        if not line.strip() or indent < depth or (indent == depth and _NEXT_HEADING.match(line)):
            return
        if argument and indent == depth:
            yield argument["name"]


def _rows(head: re.Match[str]) -> Iterator[tuple[str, str]]:
    """Each cell is put as a sentence with its column's title, such as "Default: 10."."""
    _, *titles = _cells(head[0].strip().partition("\n")[0])
    for line in takewhile(lambda line: line.lstrip().startswith("|"), head.string[head.end() :].split("\n")):
        name, *cells = _cells(line)
        said = [f"{title}: {cell}." for title, cell in zip(titles, cells, strict=False) if cell.strip("-–—")]
        yield name.strip("`*"), " ".join(said)


def _cells(line: str) -> list[str]:
    return [cell.strip(" *") for cell in line.strip().strip("|").split("|")]
