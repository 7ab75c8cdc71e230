"""Tools that a model cannot tell apart, and descriptions that stand on the wrong tool."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from bench_audit.engine import Fault, server_rule
from bench_audit.meaning.effects import leading_verb, name_verb
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.verbs import DESTROYS, READS, WRITES
from bench_audit.model import MEANING, WARNING
from bench_audit.subjects import Server, Tool, read_once
from bench_audit.values import shown
from bench_core.tools.names import used_words
from bench_core.tools.selection import first_words, in_another_language
from bench_core.tools.vocabulary import ARTICLES, LINKS, words
from bench_core.tools.words import GENERIC_STEMS, content_words, name_parts, opening, stem, stems

ALIKE = 0.6  # the share of their words that twins' descriptions have in common
MAX_COMPARED = 8  # tools of one name and signature that are compared in pairs

_READ_STEMS = content_words(["get", "list", "search", "show", "view", "describe", "display", "query", "look"])
_SAY_NOTHING = ARTICLES | words("of for at from s its given specified specific")
# Beside the rubric's synonyms. Each group counts as its first word.
_NEAR_SYNONYMS = ("to into", "next upcoming", "latest newest", "get return", "id identifier", "send post", "stop halt")
_ONE_MEANING = {stem(word): group[0] for group in map(str.split, _NEAR_SYNONYMS) for word in group}
_SAYS_IT_IS_A_TWIN = Pattern(r"\b(alias|deprecated)\b")
_SWITCHES = Pattern(r"^(turn|switch)\w*~(\w+~){0,4}?(?P<state>on|off)\b(?!~(or|and))")
_OPPOSITES = words(
    "start/stop enable/disable lock/unlock subscribe/unsubscribe approve/reject open/close upload/download buy/sell "
    "encrypt/decrypt encode/decode pause/resume archive/restore import/export deposit/withdraw assign/unassign "
    "create/update create/cancel create/close book/cancel"
)


@server_rule(MEANING, WARNING)
def twin_tools(server: Server) -> Iterator[Fault]:
    """Two tools have the same description, or the same parameters and nearly the same name and description.

    A model can only guess which to call. A tool that calls itself an alias or deprecated is left alone.

    Example: `find_ticket` and `fetch_ticket`, both "Find a ticket by its id."

    Fix: Remove one, or say in each description when to use it and not the other.
    """
    borrowed = _borrowed(server)
    tools = [tool for tool in server.by_name.values() if tool.facts.words and tool.index not in borrowed]
    by_text, by_parameters = defaultdict(list), defaultdict(list)
    for tool in tools:
        by_text[_plain_description(tool)].append(tool)
        by_parameters[frozenset(field.name for field in tool.facts.parameters)].append(tool)
    by_gist, by_signature = defaultdict(list), defaultdict(list)
    for parameters, group in by_parameters.items():
        for tool in group if len(group) > 1 else ():
            by_gist[_gist(tool), parameters].append(tool)
            by_signature[_loose_name(tool.name), parameters].append(tool)
    twins = {tool: group for group in (*by_gist.values(), *by_text.values()) if len(group) > 1 for tool in group}
    for group in by_signature.values():
        for tool in group if 1 < len(group) <= MAX_COMPARED else ():
            if alike := [other for other in group if other is not tool and _are_alike(tool, other)]:
                twins.setdefault(tool, alike)
    for tool, group in twins.items():
        if not _SAYS_IT_IS_A_TWIN.search(tool.facts.description):
            other = min(each.name for each in group[:MAX_COMPARED] if each is not tool)
            message = f"The description does not tell this tool from {shown(other)}."
            yield Fault("/description", message, tool=tool.index)


@server_rule(MEANING, WARNING)
def borrowed_description(server: Server) -> Iterator[Fault]:
    """A description says what a sibling's name says, and not what the tool's own name does.

    It was probably copied with the sibling's code.

    Example: "Create a ticket." on `delete_ticket`, beside a tool named `create_ticket`.

    Fix: Write a description of this tool.
    """
    for index, owner in _borrowed(server).items():
        yield Fault("/description", f"The description is about {shown(owner)}, not this tool.", tool=index)


@read_once
def _borrowed(server: Server) -> dict[int, str]:
    """By a tool's index, the sibling that its description is about."""
    by_text = defaultdict(list)
    for name, tool in sorted(server.by_name.items()):
        by_text[tool.facts.description.strip()].append(name)
    found = {}
    for tool in server.tools:
        copies = by_text[tool.facts.description.strip()][:MAX_COMPARED]
        if tool.facts.words and (owner := _owner_among_copies(tool, copies) or _owner_by_name(tool)):
            found[tool.index] = owner
    return found


def _owner_among_copies(tool: Tool, copies: list[str]) -> str:
    """Of the tools with this very description, one whose name it fits where it does not fit this tool's."""
    for other in [name for name in copies if name != tool.name]:
        mine, theirs = _loose_words(tool.name) - _loose_words(other), _loose_words(other) - _loose_words(tool.name)
        said = _loose(tool.facts.words | used_words(tool.name, tool.facts.opening))
        if switch := _SWITCHES.search(tool.facts.description):
            said |= stems("enable" if switch["state"].lower() == "on" else "disable")
        if (mine and not mine & said and theirs & said) or _fits_better(tool.server.by_name[other], tool):
            return other
    return ""


def _fits_better(owner: Tool, tool: Tool) -> bool:
    """Whether their description lacks the tool's verb, and has more of the owner's words or its kind of action."""
    said, verb = _loose(tool.facts.words), name_verb(tool.name)
    if not verb or _loose_words(verb) & (said | _loose_words(owner.name)):
        return False
    mine, theirs = _words_of(tool), _words_of(owner)
    lead = len(said & theirs - mine) - len(said & mine - theirs)
    other_verbs = name_verb(owner.name), leading_verb(tool.facts.description)
    return lead > 0 or (lead == 0 and verb in WRITES and WRITES.isdisjoint(other_verbs))


def _words_of(tool: Tool) -> frozenset[str]:
    """Of its name and its parameters."""
    texts = [text for field in tool.facts.parameters for text in (field.name, *field.texts)]
    return _loose(stems(tool.name) | content_words(opening(" ".join(texts)))) - GENERIC_STEMS


def _owner_by_name(tool: Tool) -> str:
    facts, names = tool.facts, tool.server.names
    if stems(tool.name) <= facts.words or in_another_language(facts):
        return ""
    first = first_words(facts.opening)
    rival, fit = names.best_rival(tool.name, first)
    if fit < 1 or len(stems(rival)) < 2:
        return ""
    mine, theirs = stems(tool.name) - stems(rival), stems(rival) - stems(tool.name)
    if not mine or used_words(tool.name, facts.description.split()) & mine - _READ_STEMS:
        return ""
    if facts.parameters and not facts.words & (facts.name_words - GENERIC_STEMS) and len(stems(rival)) > 2:
        return rival
    own_verb, said_verb = name_verb(tool.name), leading_verb(facts.description)
    if stems(said_verb) <= theirs and _are_opposed(own_verb, said_verb):
        return rival
    own_things, their_things = mine - stems(own_verb) - GENERIC_STEMS, theirs - stems(name_verb(rival)) - GENERIC_STEMS
    takes_their_thing = any(stems(field.name) & their_things for field in facts.parameters)
    is_what_it_acts_on = their_things & content_words(first[1:3])
    if not own_things or not is_what_it_acts_on or takes_their_thing:
        return ""
    # A word of the name may be a mere label, as in search_combined. It is a thing if something else speaks of it.
    is_swapped = own_things <= tool.server.by_name[rival].facts.words
    is_taken = any(stems(field.name) & own_things for field in facts.parameters)
    return rival if is_swapped or is_taken or names.is_shared(own_things) else ""


def _are_opposed(one: str, other: str) -> bool:
    """Whether two verbs cannot name the same action."""
    pair = {one, other}
    if pair & READS and pair & WRITES:
        return True
    if pair & DESTROYS and pair & {"create", "add", "update"}:
        return True
    return f"{one}/{other}" in _OPPOSITES or f"{other}/{one}" in _OPPOSITES


def _loose(stemmed: frozenset[str]) -> frozenset[str]:
    """All the verbs of reading count as one."""
    return frozenset("get" if word in _READ_STEMS else word for word in stemmed)


def _loose_words(name: str) -> frozenset[str]:
    return _loose(stems(name))


def _loose_name(name: str) -> frozenset[str]:
    """Without a version, or a word that adds nothing."""
    return _loose_words(re.sub(r"(?:[_-][vV]?|V)\d$|(?<=[a-z]{5})2$", "", name)) - {"info", "detail"}


def _plain_description(tool: Tool) -> str:
    """Without case, layout and articles."""
    return " ".join(word for word in tool.facts.description.lower().split() if word not in ARTICLES).rstrip(".")


def _gist(tool: Tool) -> tuple[str, ...]:
    """The description's stems in any order, with one for those of one meaning. "To" keeps the word after it."""
    plain = [_meaning(word) for word in name_parts(tool.facts.description) if word not in _SAY_NOTHING]
    plain = [word for word in plain if word != "get"]  # "Get the rooms" says what "The rooms" does
    return tuple(sorted(plain + [f"to {word}" for link, word in pairwise(plain) if link == "to"]))


@lru_cache(maxsize=2**15)
def _meaning(word: str) -> str:
    return _ONE_MEANING.get(stem(word)) or min(_loose(stems(word)), default=word)


def _tail(tool: Tool) -> tuple[str, ...]:
    return name_parts(tool.name)[1:]


def _are_alike(tool: Tool, other: Tool) -> bool:
    texts = f"{tool.facts.description} {other.facts.description}"
    if tool.name in other.facts.description or other.name in tool.facts.description or _SAYS_IT_IS_A_TWIN.search(texts):
        return False
    has_a_link = not LINKS.isdisjoint(name_parts(tool.name) + name_parts(other.name)) or "2" in _tail(tool)[:-1]
    if has_a_link and _tail(tool) != _tail(other):
        return False  # miles_to_km and km_to_miles, c2f and f2c, or links_to and links_from
    mine, theirs = _loose(tool.facts.words), _loose(other.facts.words)
    if any(word.isdigit() for word in mine ^ theirs):  # version 1 and version 2
        return False
    return len(mine & theirs) >= ALIKE * len(mine | theirs)
