"""The names that a server has, and the signs that a name in a text is of some other kind."""

import re
from collections import Counter
from typing import NamedTuple

from bench_audit.meaning.mentions import Mention, spelling
from bench_audit.meaning.patterns import Pattern
from bench_audit.subjects import Server, Tool, read_once
from bench_core.loose import list_of, table_at, text_of
from bench_core.schema.fields import HAS_FIELDS
from bench_core.tools.vocabulary import VERBS, words
from bench_core.tools.words import is_verb, name_parts, stems

LITERALS = words("true false null none True False None")
_TOOL_VERBS = words(
    "get list search find fetch lookup create update delete remove add send read describe check cancel run resolve "
    "validate download upload retrieve"
)

SWITCHED_AFTER = Pattern(
    r"~?[=:]~?(true|false)\b|~(to|is)~`?(true|false)\b"
    r"|~is~(also~)?(set|given|passed|provided|specified|omitted|required|optional)\b"
    r"|~(flag|option)\b|~(must|should|can|may)~(also~)?be~(set|given|provided|specified|supplied|passed|omitted)\b"
)
ANOTHER_KIND_AFTER = Pattern(
    r"""~?(=|(api|endpoint|method|function|command|rpc|event|action|operation|permission|scope|field|table|column|key
    |module|library|package|script|hook|role|mode|status|state|setting|type|format|value|header|parameter|param
    |argument|option|flag|property|attribute)s?\b)"""
)
ELSEWHERE = Pattern(
    r"""\b((another|other|separate|different|companion|external)~(\w+~)?server|\w+~(mcp~)?server's
    |server\b.*\bits|(of|from|on|in)~the~\w+~(mcp|server)|if~(it~is~)?(available|installed|present)
    |internally|under~the~hood|api|sdk|python|javascript|sql|function|method|library|script|url)\b"""
)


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
        self.styles = set(map(style_of, server.by_name))
        firsts = Counter(part for name in server.by_name for part in name_parts(name)[:1])
        self.openings = _TOOL_VERBS | {word for word, count in firsts.items() if count > 2 or is_verb(word)}
        self.openings |= {name.partition(".")[0] for name in server.by_name if "." in name}
        lasts = Counter(part for name in server.by_name for part in name_parts(name)[1:][-1:])
        self.endings = {word for word in _TOOL_VERBS if lasts[word] > 1}  # as in room_list and guest_list
        self.has_verbs_last = sum(lasts[word] for word in lasts if word in VERBS) > len(server.by_name) / 2
        self.words = frozenset().union(*map(stems, server.by_name))

    def tool_spoken_of(self, mention: Mention) -> Tool | None:
        """In the server's own texts, the one tool that the clause names."""
        named = self.server.by_name.keys() & re.findall(r"[\w-]+", f"{mention.before} {mention.after}")
        return self.server.by_name[named.pop()] if len(named) == 1 else None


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


def respelt_field(name: str, tool: Tool) -> str:
    """The field that this name is in another style or number, or with its last word in full, if any."""
    spelt, fields = spelling(name), inputs_of(tool).by_spelling
    if field := fields.get(spelt.removesuffix("s")):
        return field
    shortest = len(spelt) - len(name_parts(name)[-1]) + 3 if len(name_parts(name)) > 1 else len(spelt)
    return next((fields[spelt[:end]] for end in range(shortest, len(spelt)) if spelt[:end] in fields), "")


class Inputs(NamedTuple):
    by_spelling: dict[str, str]  # the fields' names
    has_free_keys: bool  # a parameter is an object without properties, whose keys a text may well name
    has_code: bool  # a parameter holds code or a query, whose keywords a text may well name


@read_once
def inputs_of(tool: Tool) -> Inputs:
    fields = tool.facts.fields
    shapeless = [part for field in fields if not field.traits & HAS_FIELDS for part in field.parts.values()]
    return Inputs(
        by_spelling={spelling(field.name).removesuffix("s"): field.name for field in fields},
        has_free_keys=any(part.get("type") == "object" for part in shapeless),
        has_code=any(field.name in ("sql", "code", "script", "command", "expression") for field in fields),
    )


def style_of(name: str) -> str:
    if "." in name:
        return "dotted"
    if "-" in name:
        return "kebab-case"
    return "snake_case" if "_" in name or name.islower() else "camelCase"
