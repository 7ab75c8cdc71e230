"""Whether a name in a text stands for a tool or a parameter, judged by its spelling and the words around it."""

import re
from collections import Counter
from typing import NamedTuple

from bench_audit.meaning.mentions import Mention, mentions, spelling
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import Text
from bench_audit.subjects import Server, Tool, read_once
from bench_core.loose import list_of, table_at, text_of
from bench_core.schema.fields import HAS_FIELDS
from bench_core.tools.vocabulary import words
from bench_core.tools.words import is_verb, name_parts, stems

_LITERALS = words("true false null none True False None")
_TOOL_VERBS = words(
    "get list search find fetch lookup create update delete remove add send read describe check cancel run resolve "
    "validate download upload retrieve"
)

# The words before a name, then the words after it. A name that is "called" or "named" is surely a tool or a
# parameter; one that is "used" or "passed" may be.
_CALLED_BEFORE = Pattern(r"(\b(call|calling|invoke|invoking|the~tool)|调用)(~the)?:?~?$")
_CALLED_AFTER = Pattern(r"~?(tool\b(?!~(name|call|id))|工具)")
_USED_BEFORE = Pattern(
    r"""(\b(use|using|run|running|see|see~also|try|prefer|poll|check|match|via|with|from|by|after|before|to|through|then|of
    |than)(~the)?:?|使用|通过)~?$"""
)
_USED_AFTER = Pattern(r"~(first|instead|returns|gives|lists|to~(get|find|list|see|look))\b")
_NAMED_BEFORE = Pattern(r"\b(parameter|argument|param)~$")
_NAMED_AFTER = Pattern(r"~(parameter|argument|param|arg)\b|~?参数")
_PASSED_BEFORE = Pattern(
    r"""\b(set|setting|pass|passing|provide|providing|specify|specifying|supply|supplying|omit|omitting|give|leave
    |increase|raise|lower|adjust)(~the|~an?)?~$"""
)
_GIVEN_IN_BEFORE = Pattern(r"\b(give|pass|put|provide|specify|supply|send|name)~[\w~']{1,40}~(in|via|through)(~the)?~$")
_SWITCHED_AFTER = Pattern(
    r"~?[=:]~?(true|false)\b|~(to|is)~`?(true|false)\b|~is~(set|given|provided|specified|omitted|required|optional)\b"
    r"|~(flag|option)\b"
)
_ANOTHER_KIND_AFTER = Pattern(
    r"""~?(=|(api|endpoint|method|function|command|rpc|event|action|operation|permission|scope|field|table|column|key
    |module|library|package|script|hook|role|mode|status|state|setting|type|format|value|header|parameter|param
    |argument|option|flag|property|attribute)s?\b)"""
)
_ELSEWHERE = Pattern(
    r"""\b((another|other|separate|different|companion|external)~(\w+~)?server|\w+~(mcp~)?server's
    |(of|from|on|in)~the~\w+~(mcp|server)|if~(it~is~)?(available|installed|present)|internally|under~the~hood
    |api|sdk|python|javascript|sql|function|method|library|script|url)\b"""
)
_ELSEWHERE_AFTER = Pattern(
    r"(\([^()]*\))?~(in|from|inside|within)~(the~|your~|an?~)?(sql|python|javascript|code|script|shell|terminal|query)\b"
)
# The name stands at the @: "then call the other tool with an @ parameter", "the @ parameter of the API".
_OF_ANOTHER_CALL = Pattern(
    r"""\b(call|use)~(?!this|it\b)(\w+~){1,4}with~(an?~|the~)?@|@~\w+~(in|of)~(\w+~){0,2}(code|api|url|sdk)\b"""
)
_FILE_OR_HOST = Pattern(r"\.(\w{1,2}|com|org|net|json|txt|csv|yaml|yml|toml|xml|html|pdf|png|jpg|log)$")
_OF_THE_RESULT = Pattern(r"\b(returns?|returned|response|results?|output|contains?|includes|each|has|marked)\b")


class KnownNames:
    """The names that one server has, and the habits of its tools' names."""

    def __init__(self, server: Server) -> None:
        self.server = server
        extras = [table_at(each) for each in (*server.listing.prompts, *server.listing.resources)]
        extras += [table_at(argument) for each in extras for argument in list_of(each.get("arguments"))]
        self.declared = {tool: _declared(tool) for tool in server.tools}
        self.others = {text_of(each.get("name")) for each in extras}.union(*self.declared.values())
        # How a tool's name may be miswritten: in another style, or without its prefix.
        self.spellings = set(map(spelling, server.by_name))
        self.spellings |= {"".join(parts[1:]) for parts in map(name_parts, server.by_name) if len(parts) > 2}
        self.styles = set(map(_style, server.by_name))
        firsts = Counter(part for name in server.by_name for part in name_parts(name)[:1])
        self.openings = _TOOL_VERBS | {word for word, count in firsts.items() if count > 2 or is_verb(word)}
        self.openings |= {name.partition(".")[0] for name in server.by_name if "." in name}
        lasts = Counter(part for name in server.by_name for part in name_parts(name)[1:][-1:])
        self.endings = {word for word in _TOOL_VERBS if lasts[word] > 1}  # as in room_list and guest_list
        self.words = frozenset().union(*map(stems, server.by_name))

    def is_missing_tool(self, mention: Mention, speaker: Tool | None) -> bool:
        name, _, before, after = mention
        if name in self.server.by_name or name in self.others or name in _LITERALS:
            return False
        if "." in name and (_style(name) not in self.styles or _FILE_OR_HOST.search(name)):
            return False
        is_called = bool(_CALLED_BEFORE.search(before) or _CALLED_AFTER.match(after))
        is_used = bool(_USED_BEFORE.search(before) or _USED_AFTER.match(after)) or self._follows_a_tool(before)
        if not (is_called or is_used) or _ANOTHER_KIND_AFTER.match(after) or _SWITCHED_AFTER.match(after):
            return False
        if speaker and _respelt_field(name, speaker):
            return False
        parts = name_parts(name)
        is_code = mention.is_identifier() or bool(mention.quote)
        if len(parts) > 1 and spelling(name) in self.spellings:
            return is_code or is_called
        if mention.is_example() or _ELSEWHERE.search(before) or _ELSEWHERE_AFTER.match(after):
            return False
        if "server" in after and _ELSEWHERE.search(after):
            return False
        looks_like_a_tool = self._looks_like_a_tool(mention)
        if is_called:
            return is_code or looks_like_a_tool
        return looks_like_a_tool and (is_code or not self.words.isdisjoint(stems(parts[-1])))

    def is_missing_parameter(self, mention: Mention, tool: Tool, text: Text) -> bool:
        name, quote, before, after = mention
        if name in self.declared[tool] or name in self.server.by_name or name in _LITERALS or name.isupper():
            return False
        if "." in name or not (mention.is_identifier() or quote) or self._is_of_a_named_sibling(name, text):
            return False
        is_named = bool(_NAMED_AFTER.match(after) or _NAMED_BEFORE.search(before))
        is_passed = bool(_PASSED_BEFORE.search(before))
        is_of_the_result = bool(_OF_THE_RESULT.search(before))
        if mention.is_example() or _ELSEWHERE.search(before) or _OF_ANOTHER_CALL.search(f"{before}@{after}"):
            return False
        if len(name_parts(name)) > 1 and mention.is_identifier() and (meant := _respelt_field(name, tool)):
            names_its_source = f"/{meant}/description" in text.pointer  # "The GTFS stop_id", on stopId
            return is_named or is_passed or not (is_of_the_result or names_its_source)
        if _inputs(tool).has_free_keys:
            return False
        if is_named or not mention.is_identifier():
            return is_named
        is_in_a_parameter = text.pointer.startswith("/inputSchema")  # where a name may well be a value to pass
        if _SWITCHED_AFTER.match(after):
            is_query_syntax = is_in_a_parameter and after.startswith((":", "="))
            return is_passed or not (is_of_the_result or is_query_syntax or name in self.others)
        if is_passed and after.startswith("="):
            return not is_in_a_parameter
        if _ANOTHER_KIND_AFTER.match(after):
            return False
        if is_passed:
            is_a_value = is_in_a_parameter or re.match(r" (as|in|from)\b", after)
            return not is_a_value or (before.endswith("set ") and after.startswith(" to "))
        if is_in_a_parameter or is_of_the_result or _inputs(tool).has_code or self.is_missing_tool(mention, tool):
            return False
        is_a_means = quote == "`" and before.endswith("use ") and after.startswith(" to ")
        return is_a_means or bool(_GIVEN_IN_BEFORE.search(before))

    def tool_spoken_of(self, mention: Mention) -> Tool | None:
        """In the server's own texts, the one tool that the clause names."""
        named = self.server.by_name.keys() & re.findall(r"[\w-]+", f"{mention.before} {mention.after}")
        return self.server.by_name[named.pop()] if len(named) == 1 else None

    def _looks_like_a_tool(self, mention: Mention) -> bool:
        parts = name_parts(mention.name)
        if len(parts) < 2 or _style(mention.name) not in self.styles:
            return False
        is_run_first = mention.before.endswith("run ") and mention.after.startswith((" first", " before"))
        is_a_step = is_run_first and not self.words.isdisjoint(stems(parts[-1]))
        return parts[0] in self.openings or parts[-1] in self.endings or is_a_step

    def _follows_a_tool(self, before: str) -> bool:
        """As in "call get_room or get_suite"."""
        last = re.search(r"([\w-]+)[`'\"]?,? (or|and) $", before)
        return bool(last and last[1] in self.server.by_name)

    def _is_of_a_named_sibling(self, name: str, text: Text) -> bool:
        if not text.tool or name not in self.others:
            return False
        named = self.server.by_name.keys() & {each.name for each in mentions(text.text)}
        return any(name in self.declared[self.server.by_name[each]] for each in named)


@read_once
def known_names(server: Server) -> KnownNames:
    return KnownNames(server)


def _declared(tool: Tool) -> frozenset[str]:
    """The property names and fixed values in a tool's schemas."""
    names: list[object] = []
    for schema in tool.schemas:
        for node in schema.map.nodes.values():
            if isinstance(node, dict):
                names += [node.get("const"), node.get("default"), *table_at(node.get("properties"))]
                names += list_of(node.get("enum")) + list_of(node.get("examples"))
    return frozenset(name for name in names if isinstance(name, str))


def _respelt_field(name: str, tool: Tool) -> str:
    """The field that this name is in another style or number, if any."""
    return _inputs(tool).by_spelling.get(spelling(name).removesuffix("s"), "")


class _Inputs(NamedTuple):
    by_spelling: dict[str, str]  # the fields' names
    has_free_keys: bool  # a parameter is an object without properties, whose keys a text may well name
    has_code: bool  # a parameter holds code or a query, whose keywords a text may well name


@read_once
def _inputs(tool: Tool) -> _Inputs:
    fields = tool.facts.fields
    shapeless = [part for field in fields if not field.traits & HAS_FIELDS for part in field.parts.values()]
    return _Inputs(
        by_spelling={spelling(field.name).removesuffix("s"): field.name for field in fields},
        has_free_keys=any(part.get("type") == "object" for part in shapeless),
        has_code=any(field.name in ("sql", "code", "script", "command", "expression") for field in fields),
    )


def _style(name: str) -> str:
    if "." in name:
        return "dotted"
    if "-" in name:
        return "kebab-case"
    return "snake_case" if "_" in name or name.islower() else "camelCase"
