"""A tool's annotations, against what its name and description say that it does."""

from collections.abc import Iterator

from bench_audit.citations import GITHUB
from bench_audit.engine import Fault, tool_rule
from bench_audit.meaning.effects import Effect, effect_of, name_verb
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import around
from bench_audit.meaning.verbs import ACCUMULATES, DESTROYS, WRITES
from bench_audit.model import MEANING, WARNING
from bench_audit.subjects import Tool
from bench_audit.values import shown
from bench_core.loose import table_at
from bench_core.schema.fields import BOOLEAN, LISTED
from bench_core.tools.facts import Facts

_FOR_GOOD = Pattern(
    r"""\b(irreversibl[ey]|(cannot|can't|can~not)~be~(undone|recovered|restored|reversed|reverted)
        |permanent(ly)?~(delet|remov|eras|lost)\w*
    |overwrit(es|ing)|(is|are|will~be)~(overwritten|lost|erased))"""
)
_LOSES_NOTHING = Pattern(
    r"""\b((to|into)~(the~)?(trash|bin|recycl)|soft[-~]delet|reversible|recoverable|can~(be~)?(restore|undo|recover)
    |nothing~is~(deleted|lost)|drag(ged|ging)?\b|drops?~[\w~-]{1,60}~onto)"""
)
_ONLY_ADDS = Pattern(r"\b(non-?destructive|(append|add)-only|only~(adds|appends)|never~(overwrit|delet|remov)\w+)")
_REPEATS_ADD_UP = Pattern(
    r"""\b(not~idempotent|(each|every)~(call|time|invocation|request)\b[^.]{0,30}\b
        (new|another|additional|further|adds|creates|sends|charges
        |appends)
    |(further|more|again)\b[^.]{0,30}\b(each|every)~(call|time)
    |(twice|again)\b[^.]{0,20}\b(duplicate|second|another|two|twice))"""
)
_REPEATS_ARE_SAFE = Pattern(
    r"""\b(idempotent\b|safe~to~(retry|repeat|call~(again|repeatedly|twice|more~than~once))
    |(again|twice|repeat\w*)\b[^.]{0,40}\b(no~(\w+~)?effect|changes~nothing|does~nothing|no-op))"""
)
_GUARDS_REPEATS = Pattern(
    "idempoten|exist|already|upsert|unless|duplicat|once|same|ensure|or~(update|replace)|overwrit"
)
_REACHES_OUT = Pattern(
    r"""\b((search\w*|brows\w+|crawl\w*|from|on|across)~the~(public~|open~|live~)?(web|internet)\b
        (?!~(app|ui|server|console|interface|portal|shop))
    |web~search|(third-party|external)~(api|service)s?
    |(any|arbitrary|public|external|remote)~(public~)?(url|web~?site|web~?page|host|e-?mail~address)
    |(fetch|download|scrape|crawl)\w*~(\w+~){0,4}(url|web~?page|web~?site)\b(?!~(of|for)))"""
)
_STAYS_IN = Pattern(
    r"""\b((works|runs|entirely|fully|completely)~(offline|locally)|never~leaves
    |no~(network|internet|external)~(access|calls?|requests?|connection)
    |(never|does~not|doesn't|without)~(\w+~){1,2}(the~)?(network|internet))"""
)
_DENIES = Pattern(r"\b(not|never|no|without|nothing|instead|rather|use|unlike|if)\b|n't|non-$")


@tool_rule(MEANING, WARNING, source=GITHUB + "aovestdipaperino/tokensave/issues/94")
def contradicted_hint(tool: Tool) -> Iterator[Fault]:
    """An annotation says the opposite of the tool's name or description.

    Clients run a read-only tool without asking, and ask before a destructive one. So a deleter that is marked
    read-only runs unasked, and a reader that is marked destructive teaches users to approve without reading.

    Example: `delete_booking`, "Delete a booking and free its seats.", with `"readOnlyHint": true`.

    Fix: Set the hint to what the tool really does, or correct the description.
    """
    annotations = table_at(tool.fields.get("annotations"))
    hints = {hint: annotations[hint] for hint in _EVIDENCE_AGAINST if isinstance(annotations.get(hint), bool)}
    if not hints:
        return
    effect = effect_of(tool.facts)
    if hints.get("readOnlyHint") and not effect.verb_among(WRITES):
        hints.pop("idempotentHint", None)  # MCP gives it no meaning on a read-only tool
    for hint, value in hints.items():
        if evidence := _EVIDENCE_AGAINST[hint](value, effect, tool.facts):
            yield Fault(f"/annotations/{hint}", f"{hint} is {shown(value)}, but {evidence}.")


def _against_read_only(value: bool, effect: Effect, facts: Facts) -> str:
    if value:
        return _verb_said(effect.verb_among(WRITES))
    return "the tool only reads" if effect.only_reads else ""


def _against_destructive(value: bool, effect: Effect, facts: Facts) -> str:
    text, verb = facts.description, effect.verb_among(DESTROYS)
    if value and effect.only_reads:
        return "the tool only reads"
    if value:
        return "" if verb else _words_said(_ONLY_ADDS, text)
    if not effect.verb_among(WRITES) or _words_said(_LOSES_NOTHING, text):
        return ""
    is_an_aside = verb in ("remove", "clear") and verb != effect.verbs[0]  # "Set or clear the due date"
    if verb and not is_an_aside:
        return _verb_said(verb)
    if effect.verb_among(ACCUMULATES) and "overwrit" not in text.lower():  # sending cannot be undone, but only adds
        return ""
    return _words_said(_FOR_GOOD, text)


def _against_idempotent(value: bool, effect: Effect, facts: Facts) -> str:
    text = facts.description
    if not value:
        return _words_said(_REPEATS_ARE_SAFE, text)
    names = " ".join(field.name for field in facts.parameters)
    if _words_said(_REPEATS_ARE_SAFE, text) or "idempoten" in names.lower():
        return ""
    if said := _words_said(_REPEATS_ADD_UP, text):
        return said
    if name_verb(facts.name) == "toggle" and not any(field.traits & (BOOLEAN | LISTED) for field in facts.parameters):
        return "each call will toggle once more"
    verb = effect.verb_among(ACCUMULATES)
    may_find_it_there = _GUARDS_REPEATS.search(text) or (verb == "create" and " new " not in text)
    if verb and name_verb(facts.name) in ACCUMULATES | {"add"} and not may_find_it_there:
        return f"each call will {verb} once more"
    return ""


def _against_open_world(value: bool, effect: Effect, facts: Facts) -> str:
    reaches_out, stays_in = _words_said(_REACHES_OUT, facts.description), _words_said(_STAYS_IN, facts.description)
    if reaches_out and stays_in:
        return ""
    return stays_in if value else reaches_out


_EVIDENCE_AGAINST = {
    "readOnlyHint": _against_read_only,
    "destructiveHint": _against_destructive,
    "idempotentHint": _against_idempotent,
    "openWorldHint": _against_open_world,
}


def _verb_said(verb: str) -> str:
    return f"the tool says that it will {verb}" if verb else ""


def _words_said(pattern: Pattern, text: str) -> str:
    """The first match that its clause does not deny."""
    for match in pattern.matches(text):
        before, _ = around(text, *match.span())
        if not _DENIES.search(before):
            return f"the description says {shown(match[0])}"
    return ""
