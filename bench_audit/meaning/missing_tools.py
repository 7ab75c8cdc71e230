"""Whether a name in a text stands for a tool that is not there, judged by its spelling and the words around it."""

import re

from bench_audit.meaning.known_names import (
    ANOTHER_KIND_AFTER,
    ELSEWHERE,
    LITERALS,
    SWITCHED_AFTER,
    KnownNames,
    respelt_field,
    style_of,
)
from bench_audit.meaning.mentions import Mention, spelling
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.verbs import WRITES
from bench_audit.subjects import Tool
from bench_core.tools.vocabulary import VERBS
from bench_core.tools.words import content_words, is_verb, name_parts, stems

# A name that is "called" is surely a tool; one that is "used" may be.
_CALLED_BEFORE = Pattern(r"(\b(call|calling|invoke|invoking|the~tool)|调用)(~the)?:?~?$")
_CALLED_AFTER = Pattern(r"~?(tool\b(?!~(name|call|id))|工具)")
_USED_BEFORE = Pattern(
    r"""(\b(use|using|run|running|see|see~also|try|prefer|poll|check|match|via|with|from|by|after|before|to|through
    |then|of|than)(~the)?:?|\bw/|使用|通过)~?$|\bsee~also\b.*,~$"""
)
_HOW_IT_WORKS = Pattern(r"\bby~(calling|invoking)~$")  # "Ends a session by calling pg_terminate_backend"
_USED_AFTER = Pattern(r"~(first|instead|beforehand|afterwards|will|can|to~\w+)\b")
_TAKEN_BEFORE = Pattern(r"\b(run|use|through)~$")
_IN_TURN_AFTER = Pattern(r"~(first|before(hand)?|instead|afterwards?|next)\b")
_ELSEWHERE_AFTER = Pattern(
    r"""(\([^()]*\))?~(in|from|inside|within)~(the~|your~|an?~)?
        (sql|python|javascript|code|script|shell|terminal|query|sdk|api)\b"""
)
_FILE_OR_HOST = Pattern(r"\.(\w{1,2}|com|org|net|json|txt|csv|yaml|yml|toml|xml|html|pdf|png|jpg|log)$")


def is_missing_tool(known: KnownNames, mention: Mention, speaker: Tool | None) -> bool:
    name, _, before, after = mention
    if name in known.server.by_name or name in known.others or name in LITERALS:
        return False
    if "." in name and (style_of(name) not in known.styles or _FILE_OR_HOST.search(name)):
        return False
    is_called = bool(_CALLED_BEFORE.search(before) or _CALLED_AFTER.match(after))
    is_used = bool(_USED_BEFORE.search(before) or _USED_AFTER.match(after)) or _follows_a_tool(known, before)
    is_used |= _does_something(after)
    if not (is_called or is_used) or ANOTHER_KIND_AFTER.match(after) or SWITCHED_AFTER.match(after):
        return False
    if speaker and respelt_field(name, speaker):
        return False
    parts = name_parts(name)
    is_code = mention.is_identifier() or bool(mention.quote)
    if len(parts) > 1 and spelling(name) in known.spellings:
        return is_code or is_called
    if mention.is_example() or ELSEWHERE.search(before) or _ELSEWHERE_AFTER.match(after):
        return False
    if "server" in after and ELSEWHERE.search(after):
        return False
    looks_like_a_tool = _looks_like_a_tool(known, mention)
    shares_a_word = not stems(name).isdisjoint(speaker.facts.name_words if speaker else known.words)
    if is_called and not _HOW_IT_WORKS.search(before):
        return is_code or looks_like_a_tool or (style_of(name) in known.styles and shares_a_word)
    is_pointed_to = before.endswith("see ") and shares_a_word
    return looks_like_a_tool and (is_code or is_pointed_to or _is_about_its_things(known, name))


def _looks_like_a_tool(known: KnownNames, mention: Mention) -> bool:
    parts = name_parts(mention.name)
    if len(parts) < 2 or style_of(mention.name) not in known.styles:
        return False
    if parts[0] in known.openings or parts[-1] in known.endings:
        return True
    is_taken, is_in_turn = bool(_TAKEN_BEFORE.search(mention.before)), bool(_IN_TURN_AFTER.match(mention.after))
    is_an_action = mention.name[0].islower() and _is_an_action(parts[0])  # OpenAPI is a product
    ends_in_an_action = _is_an_action(parts[-1]) and (is_in_turn or known.has_verbs_last)
    is_about_its_things = _is_about_its_things(known, mention.name)
    if is_an_action or ends_in_an_action:
        return is_taken or is_about_its_things
    return is_taken and is_in_turn and is_about_its_things


def _is_about_its_things(known: KnownNames, name: str) -> bool:
    things = [part for part in name_parts(name) if not _is_an_action(part)] or name_parts(name)[1:]
    return not known.words.isdisjoint(content_words(list(things)))


def _does_something(after: str) -> bool:
    """Whether the name is the subject of a verb, as in "`list_rooms` gives the numbers"."""
    next_word = after.lstrip().partition(" ")[0]
    return next_word.endswith("s") and is_verb(next_word)


def _follows_a_tool(known: KnownNames, before: str) -> bool:
    """As in "call get_room or get_suite"."""
    last = re.search(r"([\w-]+)[`'\"]?,? \w+ $", before) if before.endswith((" or ", " and ")) else None
    return bool(last and last[1] in known.server.by_name)


def _is_an_action(word: str) -> bool:
    """A verb in its plain form: `booked_rooms` and `booking_id` name things."""
    return word.removeprefix("un") in VERBS or word.removeprefix("re") in VERBS or word in WRITES
