"""What a tool's description says of each parameter that it names."""

from collections.abc import Iterator
from itertools import chain

from bench_audit.meaning.documented import tabulated
from bench_audit.meaning.mentions import spelling
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import around
from bench_core.schema.fields import Field
from bench_core.tools.facts import Facts

END_OF_ARGUMENTS = Pattern(r"\n[~\t\#*]*+((returns?|raises|examples?|notes?)\**~*(:|\n)|:returns?\b)")
_NUMPY_TYPE = Pattern(r"^[\w\[\]|~]{1,40},~(optional|required)\n")  # the rest of "size : int, optional"
# "`limit` defaults to 50", "the status must be one of"
_PREDICATE = r"(defaults?|must|is|can|may|accepts|ranges)\b"
_AFTER_THE_NAME = rf"""[`'"*]{{0,2}}(~(parameter|argument|field))?~(?={_PREDICATE}|\()"""
_SUBJECT = Pattern(
    rf"(?<![\w-])(?P<name>[\w-]++){_AFTER_THE_NAME}", needs="~default ~must ~is ~can ~may ~accepts ~ranges ~("
)
_END_OF_CLAUSE = Pattern(rf"""[.;](\s|$)|\n|(?<=\))|,?~(and|but|while)~(?=[`'"]?\w+[`'"]?~{_PREDICATE})""")
_CONDITION = Pattern(r"\b(if|when|unless|either|or|one~of|for|to)\b")
_LIMIT_BEFORE = Pattern(r"""\b(?P<kind>default|maximum|minimum)~(for~)?[`'"]?$""")  # "The default limit is 50"
_IS_LEFT_OUT = Pattern("is~(omitted|left~out|not~(given|set|specified|provided))")
_DEMANDED = Pattern(
    r"""(^|[.;]~|\n)(requires|needs|(you~)?(must|have~to|always)~(always~|also~)?
        (provide|pass|supply|give|specify|include)
        |(it~)?is~(obligatory|mandatory|required|necessary)~to~\w+)
    ~(both~)?(?P<names>[^.;\n]{1,200})""",
    needs="requires needs must have~to always y~to~ d~to~",
)
_MAY_BE_LEFT_OUT = Pattern(
    r"""(^|[.;]~|\n|you~(can|may)~)(omit|leave~out|skip|leave(?=~\S+~out))~(the~)?
    `?(?P<name>[\w-]+)`?(~out)?~(to|for)\b""",
    needs="omit leave skip",
)
_ALL_THAT_IS_NEEDED = Pattern(
    r"(^|[.;]~|\n)only~(?P<names>[\w`,~-]{1,120}?)~(is|are)~(required|needed|mandatory)[.;]", needs="only~"
)
# "If no folder is given, INBOX is used". A plain word there may describe the default, and not be it.
_IN_ITS_ABSENCE = Pattern(
    r"""\b(if|when)~no~`?(?P<name>[\w-]+)`?~is~(given|set|specified|provided),~(it~)?(uses~|defaults~to~)?
    (?P<value>(?-i:[A-Z\d]{2,})|`[^`]+`|"[^"]+"|'[^']+')(~is~(used|assumed))?[.;]""",
    needs="if~no~ when~no~",
)
_BETWEEN_NAMES = Pattern(r"(^|,?~and~(also~)?|,~)(an?~|the~)?")

# "`room` and `date` are required"
_SEVERAL_SUBJECTS = Pattern(
    r"""(^|[.;]~|\n)(both~|the~(fields|parameters|arguments)~)?
    (?P<names>([\w`'"-]+,~){0,8}[\w`'"-]+,?~and~[\w`'"-]+)~are~(both~|all~)?
    (?P<claim>required|mandatory|obligatory|compulsory|optional)([.;]|$)""",
    needs="~are~",
)


def said_in_description(facts: Facts) -> Iterator[tuple[Field, str]]:
    by_name = {field.name.lower(): field for field in facts.parameters}
    if not by_name:
        return
    arguments = END_OF_ARGUMENTS.text_before(facts.description) if facts.entries else ""
    listed = set()
    for entry in facts.entries:
        text = END_OF_ARGUMENTS.text_before(entry.text.split("\n\n")[0]).strip()
        name = entry.name.lower()
        if name in by_name and name not in listed and text[:20] in arguments:
            text = _NUMPY_TYPE.replace(text, r"\1. ")
            listed.add(name)
            yield by_name[name], f"{text} {entry.aside}"
    unlisted = {spelling(name): field for field in facts.parameters if (name := field.name).lower() not in listed}
    for name, claim in chain(tabulated(facts.description), _claims_in_sentences(facts.description), _the_rest(facts)):
        if field := unlisted.get(spelling(name)):
            yield field, claim


def _the_rest(facts: Facts) -> Iterator[tuple[str, str]]:
    """After "Only room and date are needed", each other parameter is optional."""
    for match in _ALL_THAT_IS_NEEDED.matches(facts.description):
        by_spelling = {spelling(field.name): field.name for field in facts.parameters}
        needed = set(map(spelling, _names_in(match["names"])))
        if needed <= by_spelling.keys():
            yield from ((name, "optional") for spelt, name in by_spelling.items() if spelt not in needed)


def _names_in(listed: str) -> list[str]:
    return [name for name in _BETWEEN_NAMES.replace(listed, ",").split(",") if name]


def _claims_in_sentences(text: str) -> Iterator[tuple[str, str]]:
    """Each word that a sentence says something of, with that claim as a parameter's own description would put it."""
    for match in _SUBJECT.matches(text):
        before, _ = around(text, *match.span())
        claim = _END_OF_CLAUSE.text_before(text[match.end() : match.end() + 200])
        if limit := _LIMIT_BEFORE.search(before):
            yield match["name"], f"{limit['kind']} {claim}"
        elif not _CONDITION.search(before):
            yield match["name"], claim
        elif _IS_LEFT_OUT.match(claim):
            yield match["name"], f"if {claim}"
    for match in _SEVERAL_SUBJECTS.matches(text):
        yield from ((name.strip("`'\","), match["claim"]) for name in match["names"].split())
    for match in _MAY_BE_LEFT_OUT.matches(text):
        yield match["name"], "optional"
    for match in _IN_ITS_ABSENCE.matches(text):
        yield match["name"], f"defaults to {match['value']}."
    for match in _DEMANDED.matches(text):
        names = match["names"].partition(", which")[0]
        if not _CONDITION.search(names):
            yield from ((name, "required") for name in _names_in(names))
