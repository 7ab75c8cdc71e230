"""What a tool's name and description say that a call does."""

from itertools import pairwise
from typing import NamedTuple

from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import sentences
from bench_audit.meaning.verbs import (
    COMPUTES,
    DESTROYS,
    MOSTLY_NOUNS,
    OFTEN_NOUNS,
    READS,
    SELDOM_NOUNS,
    VERBS_BEFORE_AN_ARTICLE,
    WRITES,
)
from bench_core.tools.facts import Facts
from bench_core.tools.vocabulary import words
from bench_core.tools.words import is_verb, name_parts

_NAMES_A_REPORT = words("info details detail status history stats summary overview report times log count by for")
_AFTER_A_VERB = Pattern(r"~(a|an|the|all|any|each|every|one|it|this|new|your|up|down|out)\b")
_UNKNOWN_VERB = Pattern(r"\s*(?!(is|are|has|does|can|tells?|says?|for|in|on|if)\b)[a-z]+~(an?|the|one|every|all)\b")
_AFTER_A_NOUN = Pattern(r"~(of|for|in|near|at|on|by|from|that|which|with|and|per|between)\b|[:,]")

# "Advice on pruning" and "How much is left" name an answer, so the verb in the tool's name is only its topic.
_NAMES_AN_ANSWER = Pattern(r"\s*((the|an?|how|what|which|when|where|who|whether)|(\w+~){1,2}(of|on|for|per|about))\b")
_EXPORTS = Pattern(
    r"""(export|dump|download)s?~((?!or\b|optionally)[\w']+~){0,6}?(to|into)~(an?~|the~)?(\w+~)?
        (file|disk|folder|directory)\b
    (?!~(format|or)\b)"""
)

_LEADING_WORD = Pattern(
    r"""([^\n|\]]{1,24}[|\]]~*)?
    ((use~|call~)?(this|a|the)~(tool|function|endpoint)~(to~|that~|will~)?|(use|call)~(this|it)~to~|tool~to~
     |(allows?|lets?)~(you|users?)~(to~)?)?
    ((?!apply|reply)\w+ly~|bulk[-~]|batch[-~]|hard-|force[-~])?(?P<word>[a-z]+)\b(?!-)"""
)
_CAPITALISED = Pattern(r"(?-i:\b[A-Z][a-z]+\b)")
# "and deletes it", "then mark them": a further action, which its object tells from a noun.
_FURTHER_ACTION = Pattern(
    r"""(\b(and|then|also|or|it|this)|^|,)~?(\w+ly~)?\b(?P<word>[a-z]+)
    ~(?=(it|them|the|an?|its|their|all|any|each|every|one|that|those)\b)"""
)
_LIST_OF_VERBS = Pattern(r"\s*[a-z]+((,~?|/)(?!(and|or)\b)[a-z]+)*(,?~(and|or)~|/)[a-z]+\b")  # "View, create and edit"
_NAMES_A_FORERUNNER = Pattern(r"replaces~.{0,30}\b(retired|deprecated|legacy|former|endpoint|tool)\b")
_NOT_DONE = Pattern(r"\b(not|never|no|nothing|without|cannot|nor|would|to|can|may)\b|n't")
_CHANGES_NOTHING = Pattern(
    r"""(^|[.:(\[]~?|\bis~(a~)?)read-only(?!~(and|or|fields?|propert\w+|files?|mode|flag|access|users?|link|role))
    |\b(no|without(~any)?)~side[-~]effects|\bmakes?~no~changes
    |(?<!again~)(?<!twice~)\b(changes|modifies|writes)~nothing(?=[.;]|$)
    |\b(does~not|doesn't|never|without)~(chang|modif|alter|writ)\w*~(anything|any~(data|state))(?!~else)"""
)
_ONLY_PRETENDS = Pattern(
    r"""\b(dry[-~]run|preview|simulat|would|in[-~]memory|nothing~is|no~\w+~(is|are)~|unchanged|untouched
        |unsigned~(transaction|tx|payload)
    |(not|never|without|n't)~(\w+~){0,2}(chang|modif|sav|stor|record|writ|sen[dt]|persist|appl|execut|run|touch|creat
        |delet))"""
)
_OFFERS_A_CHOICE = Pattern(r"\b(if|when|unless|set|pass|use|call|first|other|but)\b")
# What a pure function works on: "Add two numbers" and "Remove duplicates from a list" change nothing.
_WORKS_ON_VALUES = Pattern(
    r"""\b(numbers|integers|floats|vectors|matrices|strings?|whitespace|duplicates|accents|punctuation|stop~?words
    |(from|in|of|to)~(an?|the)~(text|date|timestamp|array)|(given|input|supplied)~(text|list|json|html|date)
    |^appl(y|ies)~([\w-]+~){0,3}(model|method|framework|approach|formula|heuristic)(e?s)?(?=~(to|for)~|[.]|$)
    |hash|checksum|uuid|random|summary|chart|diagram|histogram|plot|qr~code|embeddings?)\b"""
)
_SIDE_EFFECT = Pattern(
    r"""\b((is|are|be|gets?)~(\w+~)?
        (marked|removed|deleted|cleared|consumed|created|saved|written|logged|recorded|charged|billed|reset|locked)
    |(mark|remov|delet|clear|consum|creat|sav|writ|stor|advanc|acknowledg|cach|download|lock|claim|increment|record)
        (e?s|ing)~(it|them|the|an?|to|each|one)
    |downloads|side[-~]effect|credits?|to~disk|to~a~file|checks?[-~](in|out)
    |checks?~(\w+~){1,4}(in|out|off)(?=[.,;]|$))\b"""
)
_SAVES = Pattern(r"\b(to|will|also)~(save|write|mark|delete|clear|create)\b")  # in a parameter's description
_HINTS_AT_A_SIDE_EFFECT = words("and or in out next replace return")  # in a name


class Effect(NamedTuple):
    verbs: list[str]  # the main verb, then any further writes; none if the tool only pretends or computes
    only_reads: bool  # the name and the description agree on that, or the description promises it

    def verb_among(self, verbs: frozenset[str]) -> str:
        return next((verb for verb in self.verbs if verb in verbs), "")


def effect_of(facts: Facts) -> Effect:
    text, parts = facts.description.lower(), name_parts(facts.name)
    named = name_verb(facts.name)
    leading, later = leading_verb(text), _later_verb(facts.description, named)
    opens_a_sentence = not facts.description.lstrip()[:1].islower()
    main = (leading or later) if opens_a_sentence else (later or leading)
    if main in OFTEN_NOUNS and not _is_used_as_a_verb(main, text, parts):
        main = ""
    if named in COMPUTES and main in ("create", "add"):  # "Create a report", on generate_report
        main = named
    is_a_topic = named not in SELDOM_NOUNS - {"set"} and _NAMES_AN_ANSWER.match(text)
    is_sure = not text.strip() or named in SELDOM_NOUNS | DESTROYS or _agrees_with_write(text, named)
    if not main and not is_a_topic and is_sure:
        main = named
    if _EXPORTS.match(text.lstrip()):
        main = "write"
    further = [verb for verb in _further_writes(text) if not (named in COMPUTES and verb == "create")]
    verbs = [main, *_listed_writes(text), *further]
    verbs += [verb for link, verb in pairwise(parts) if link in ("and", "or") and verb in WRITES]
    if named in READS:  # "Holds a patron has placed", on list_holds
        verbs = [verb for verb in verbs if f"{verb}s" not in parts] or [""]

    promises_no_change = bool(_CHANGES_NOTHING.search(text))
    is_named_for_a_thing = len(parts) > 1 and (not named or named.endswith(("ing", "ed")))  # as is opening_hours
    is_a_reader = main in READS and (named in READS or is_named_for_a_thing) and not _has_side_effect(facts)
    only_reads = WRITES.isdisjoint(verbs) and (promises_no_change or is_a_reader)
    does_not_write = promises_no_change or (not WRITES.isdisjoint(verbs) and _is_not_really_done(text))
    return Effect([] if does_not_write else verbs, only_reads)


def _agrees_with_write(text: str, named: str) -> bool:
    """Whether the text opens with some action, as in "Hand a ticket over", or has the name's as its second."""
    if named not in WRITES:
        return False
    before, found, _ = sentences(text)[0].partition(f" and {named}")
    opens_with_an_action = named not in OFTEN_NOUNS and _UNKNOWN_VERB.match(text)
    return bool(opens_with_an_action or (found and not _NOT_DONE.search(before)))


def _has_side_effect(facts: Facts) -> bool:
    if _SIDE_EFFECT.search(facts.description.lower()) or not _HINTS_AT_A_SIDE_EFFECT.isdisjoint(name_parts(facts.name)):
        return True
    return any(_SAVES.search(each) for field in facts.fields for each in field.texts)


def name_verb(name: str) -> str:
    """The verb of a name, wherever it stands. One that is seldom a noun wins: `post_search` searches."""
    verbs = [part for part in name_parts(name) if is_verb(part) or part in WRITES]
    return next((verb for verb in verbs if verb in SELDOM_NOUNS), verbs[0] if verbs else "")


def leading_verb(description: str) -> str:
    """The verb that opens a description, after any words such as "This tool will"; empty if there is none."""
    found = _LEADING_WORD.match(description.lstrip()[:200].lower())
    word = _base_form(found["word"]) if found else ""
    return word if word in WRITES or (is_verb(word) and not word.endswith(("ed", "ing"))) else ""


def _later_verb(description: str, named: str) -> str:
    """The verb of a sentence that follows a title or keywords: one that reads, or the name's. Others may be advice."""
    verbs = [leading_verb(word[0]) for word in _CAPITALISED.matches(description[:300])]
    if named and named in verbs:
        return named
    readers = READS - {"return"}  # writers return something too
    return next((verb for verb in verbs if verb in readers and named not in WRITES), "")


def _is_used_as_a_verb(word: str, text: str, name: tuple[str, ...]) -> bool:
    """By what follows it in the description or, failing that, by its place in the name."""
    found = _LEADING_WORD.match(text.lstrip()[:200])
    rest = found.string[found.end() :] if found else ""
    if _AFTER_A_VERB.match(rest):
        return True
    if word in VERBS_BEFORE_AN_ARTICLE:
        return False
    names_an_action = word in name and _NAMES_A_REPORT.isdisjoint(name) and READS.isdisjoint(name)
    return names_an_action and not _AFTER_A_NOUN.match(rest)


def _base_form(word: str) -> str:
    """`deletes` gives delete. Other forms stay as they are, since "deleted files" and "booking" do nothing."""
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return next((form for form in forms if form in READS or form in WRITES), word)


def _listed_writes(text: str) -> list[str]:
    """The writes in a list of verbs that opens the text, after its first."""
    found = _LIST_OF_VERBS.match(text)
    listed = [_base_form(word) for word in name_parts(found[0])] if found else []
    if not listed or listed[0] in OFTEN_NOUNS or not is_verb(listed[0]):
        return []
    has_an_object = found and _AFTER_A_VERB.match(text[found.end() :])
    return [verb for verb in listed[1:] if verb in WRITES and (verb not in OFTEN_NOUNS or has_an_object)]


def _further_writes(text: str) -> list[str]:
    """After the first sentence, an imperative speaks to the model ("Set the limit"), so only "sets" counts."""
    found = []
    for number, sentence in enumerate(sentences(text)[:6]):
        if _NAMES_A_FORERUNNER.match(sentence):
            continue
        for match in _FURTHER_ACTION.matches(sentence):
            verb = _base_form(match["word"])
            is_of_the_tool = verb != match["word"] or (number == 0 and match.start() > 0)
            if (
                verb in WRITES
                and verb not in MOSTLY_NOUNS
                and is_of_the_tool
                and not _NOT_DONE.search(sentence[: match.end()])
            ):
                found.append(verb)
    return found


def _is_not_really_done(text: str) -> bool:
    """Whether the change that a description names is only previewed, or made to a value that was passed in."""
    parts = sentences(text)
    if parts and _WORKS_ON_VALUES.search(parts[0]) and "permanent" not in text:
        return True
    return any(_ONLY_PRETENDS.search(each) and not _OFFERS_A_CHOICE.search(each) for each in parts)
