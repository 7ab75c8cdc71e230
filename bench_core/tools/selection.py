"""D1, selection: whether a tool's name and description say what it does, and set it apart from its siblings."""

from collections.abc import Iterator
from itertools import pairwise

from bench_core.tools.facts import Facts
from bench_core.tools.losses import Disproves, Doubt, Shortfall
from bench_core.tools.names import SiblingNames, used_words
from bench_core.tools.vocabulary import LINKS, OTHER_LINKS
from bench_core.tools.words import (
    GENERIC_STEMS,
    VERB_STEMS,
    content_words,
    is_keyword_list,
    is_verb,
    name_parts,
    opening,
    stems,
)

DESCRIPTION = 60  # points, of which:
ACTION = 20  # for saying what is done, and not only to what
ECHO = 10  # for using the name's words. Pasting the name in wins these, so they are few
DETAIL = 4  # for saying more than the name
OWN_FIT = 20  # for first words that fit this tool's name no worse than a sibling's
WRONG_STATEMENT = 25  # lost when a finding disproves one thing that the description says

ENOUGH_ECHO = 0.8  # of the name's weight, so that a prefix which many siblings share need not be said
ENOUGH_FIT = 0.6  # of a sibling's name
LEAD_OF_A_LONGER_NAME = 0.25
FIRST_WORDS = 5
WORDS_BEFORE_THE_VERB = 3

_SENTENCE_ENDS = frozenset(".!?\n")
_AFTER_A_NOUN = frozenset(("is", "are", "was", "were", ","))
_PLACE = ("/description",)


def selection(facts: Facts, names: SiblingNames, doubts: list[Doubt]) -> Iterator[Shortfall]:
    parts = name_parts(facts.name)
    if not parts:
        yield Shortfall("missing-name", 40, ["/name" if "name" in facts.tool else ""])
    elif names.counts[parts] > 1:
        yield Shortfall("lookalike-name", 25, ["/name"])
    if len(parts) == 1:
        yield Shortfall("one-word-name", 15, ["/name"])

    if not facts.description.strip():
        yield Shortfall("missing-description", DESCRIPTION, ["/description" if "description" in facts.tool else ""])
    elif grave := [doubt for doubt in doubts if doubt.disproves is not Disproves.STATEMENT]:
        yield from (Shortfall(doubt, DESCRIPTION / len(grave), doubt.pointers) for doubt in grave)
    else:
        shortfalls = list(_description(facts, names))
        yield from shortfalls
        at_stake = min(WRONG_STATEMENT, DESCRIPTION - sum([each.points for each in shortfalls]))
        yield from (Shortfall(doubt, at_stake / len(doubts), doubt.pointers) for doubt in doubts)


def _description(facts: Facts, names: SiblingNames) -> Iterator[Shortfall]:
    sentences = _sentences(facts)
    words = content_words([token for sentence in sentences for token in sentence])
    is_foreign = in_another_language(facts)
    main = next((sentence for sentence in sentences if _says_what_is_done(sentence, facts)), None)
    if main is None and not is_foreign:
        if not (words & facts.name_words) - GENERIC_STEMS - VERB_STEMS:
            yield Shortfall("unclear-description", DESCRIPTION, _PLACE)
            return
        yield Shortfall("unclear-description", ACTION, _PLACE)
    if words <= stems(facts.name):
        yield Shortfall("description-repeats-name", DETAIL, _PLACE)

    main = main or next(iter(sentences), [])
    used = used_words(facts.name, main)
    echo = names.share_used(facts.name, used)
    if echo < ENOUGH_ECHO and not (is_foreign and _echoes_a_parameter(facts)):
        unsaid = _words_to_add(facts.name, used, names)
        yield Shortfall("description-omits-name", ECHO * (1 - echo / ENOUGH_ECHO), _PLACE, unsaid)
    rival, lead = _rivals_lead(facts.name, first_words(main), echo, names)
    if lead > 0:
        yield Shortfall("description-favours-sibling", OWN_FIT * lead, _PLACE, [rival])


def _words_to_add(name: str, used: frozenset[str], names: SiblingNames) -> list[str]:
    """The most telling of the name's unsaid words, until they are enough. A shared prefix is seldom needed."""
    unsaid = [part for part in name_parts(name) if stems(part) - used]
    needed = []
    for part in sorted(unsaid, key=lambda part: -names.share_used(name, stems(part))):
        needed.append(part)
        used |= stems(part)
        if names.share_used(name, used) >= ENOUGH_ECHO:
            break
    return needed


def _rivals_lead(name: str, first: list[str], echo: float, names: SiblingNames) -> tuple[str, float]:
    """The sibling whose name a description's first words fit best, and how much better than this name, up to 1."""
    rival, fit = names.best_rival(name, first)
    own_fit = names.share_used(name, used_words(name, first))
    if fit == 1 and len(stems(rival)) > len(stems(name)):  # "Get user posts", on get_user
        return rival, max(fit - own_fit, LEAD_OF_A_LONGER_NAME)
    if fit == 1 or (fit >= ENOUGH_FIT and echo < min(fit, ENOUGH_ECHO)):
        return rival, fit - own_fit
    return "", 0


def first_words(tokens: list[str]) -> list[str]:
    return [token for token in tokens if stems(token)][:FIRST_WORDS]


def _sentences(facts: Facts) -> list[list[str]]:
    """The sentences of a description's opening, without lists of keywords and pasted names."""
    sentences: list[list[str]] = [[]]
    for token in facts.opening:
        if token in _SENTENCE_ENDS:
            sentences.append([])
        elif token.istitle() and sentences[-1] and _is_padding(sentences[-1], facts):
            sentences.append([token])
        else:
            sentences[-1].append(token)
    return [sentence for sentence in sentences if sentence and not _is_padding(sentence, facts)]


def _is_padding(tokens: list[str], facts: Facts) -> bool:
    """A list of keywords, or the tool's names pasted in as they stand or in lower case, with no sentence around."""
    if is_keyword_list(tokens):
        return True
    if tokens[0].istitle() and tokens[0].isalpha() and tokens[0] != facts.name:
        return False
    said = [part for token in tokens for part in name_parts(token)]
    name = list(name_parts(facts.name))
    others = set(said).difference(name, *[name_parts(field.name) for field in facts.parameters])
    holds_the_name = name in (said[: len(name)], said[-len(name) :]) and len(name) > 1
    return not others or (holds_the_name and LINKS.isdisjoint(others) and "".join(others).isascii())


def _says_what_is_done(sentence: list[str], facts: Facts) -> bool:
    """Whether it has a verb among its first words, and something specific to act on."""
    own, words = stems(facts.name), content_words(sentence)
    own_verb = next((stems(part) for part in name_parts(facts.name) if is_verb(part)), frozenset())
    own_object = own - own_verb - GENERIC_STEMS
    is_specific = len(words - GENERIC_STEMS) > 1 or words - GENERIC_STEMS - VERB_STEMS or words & own_object
    opens_with_content = sentence[0].istitle() and stems(sentence[0])  # unlike "Returns" or "Use this"
    if not (is_specific or opens_with_content or stems(sentence[0]) & own):
        return False
    words_passed = 0
    for token, after in pairwise([*sentence, ""]):
        is_own_verb = token is sentence[0] and after and stems(token) & own  # "Triangulate", which only the name knows
        if (is_verb(token) or is_own_verb) and after not in _AFTER_A_NOUN:
            return True
        words_passed += bool(stems(token))
        if words_passed > WORDS_BEFORE_THE_VERB:
            break
    return False


def in_another_language(facts: Facts) -> bool:
    """The rubric knows no verbs but English ones, so it takes such a description on trust."""
    if not facts.description.isascii():
        foreign = [word for word in facts.words - facts.name_words if not word.isascii()]
        if len(foreign) >= 3 or (foreign and not "".join(first_words(facts.opening)).isascii()):
            return True
    return any(token in OTHER_LINKS and not stems(token) <= facts.name_words for token in facts.opening[1:12])


def _echoes_a_parameter(facts: Facts) -> bool:
    """A description in another language cannot echo an English name, but it can echo its parameters' descriptions."""
    texts = [text for field in facts.fields for text in field.texts]
    return not facts.fields or any(facts.words & content_words(opening(text)) for text in texts)
