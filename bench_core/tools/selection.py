"""D1, selection: whether a tool's name and description say what it does, and set it apart from its siblings."""

from collections.abc import Iterator

from bench_core.tools.facts import Facts
from bench_core.tools.losses import Disproves, Doubt, Shortfall
from bench_core.tools.names import SiblingNames, used_words
from bench_core.tools.vocabulary import OTHER_LINKS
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
FIRST_WORDS = 5

_SENTENCE_ENDS = frozenset(".!?\n")
_BEFORE_A_VERB = frozenset(("to", "that", "which", "for", "and", "or", "can", "will", "you", ":", ","))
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
    action = next((sentence for sentence in sentences if _says_what_is_done(sentence, facts)), None)
    if action is None and not is_foreign:
        if not (words & facts.name_words) - GENERIC_STEMS - VERB_STEMS:
            yield Shortfall("unclear-description", DESCRIPTION, _PLACE)
            return
        yield Shortfall("unclear-description", ACTION, _PLACE)
    if words <= stems(facts.name):
        yield Shortfall("description-repeats-name", DETAIL, _PLACE)

    used = used_words(facts.name, words)
    echo = names.share_used(facts.name, used)
    if echo < ENOUGH_ECHO and not (is_foreign and _echoes_a_parameter(facts)):
        unsaid = [part for part in name_parts(facts.name) if stems(part) - used]
        yield Shortfall("description-omits-name", ECHO * (1 - echo / ENOUGH_ECHO), _PLACE, unsaid)

    first = first_words(action or facts.opening)
    rival, rival_fit = names.best_rival(facts.name, first)
    if rival_fit > 0.9:
        lead = rival_fit - names.share_used(facts.name, used_words(facts.name, first))
        if rival_fit == 1 and len(stems(rival)) > len(stems(facts.name)):  # "Get user posts" on get_user
            lead = max(lead, 0.25)
        if lead > 0:
            yield Shortfall("description-favours-sibling", OWN_FIT * lead, _PLACE, [rival])


def first_words(tokens: list[str]) -> frozenset[str]:
    return content_words([token for token in tokens if stems(token)][:FIRST_WORDS])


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
    """A list of keywords, or only the names of the tool and its parameters, as they stand or split in lower case."""
    if is_keyword_list(tokens):
        return True
    if tokens[0].istitle() and tokens[0].isalpha() and tokens[0] != facts.name:
        return False
    parts = {part for name in (facts.name, *[field.name for field in facts.parameters]) for part in name_parts(name)}
    return all(parts.issuperset(name_parts(token)) for token in tokens)


def _says_what_is_done(sentence: list[str], facts: Facts) -> bool:
    """Whether it has a verb where one would stand, and something specific to act on."""
    own, words = stems(facts.name), content_words(sentence)
    own_verb = next((stems(part) for part in name_parts(facts.name) if stems(part) & VERB_STEMS), frozenset())
    own_object = own - own_verb - GENERIC_STEMS
    if not (words - GENERIC_STEMS - VERB_STEMS or words & own_object or stems(sentence[0]) & own):
        return False
    for place, (before, token, after) in enumerate(zip(["", *sentence], sentence, [*sentence[1:], ""], strict=False)):
        if after in _AFTER_A_NOUN:
            continue
        if is_verb(token) and (place < 3 or before in _BEFORE_A_VERB):
            return True
        if place == 0 and after and stems(token) & own:  # a verb that only the name knows: "Triangulate a mesh"
            return True
    return False


def in_another_language(facts: Facts) -> bool:
    """The rubric knows no verbs but English ones, so it takes such a description on trust."""
    if not facts.description.isascii() and any(not word.isascii() for word in facts.words - facts.name_words):
        first = [token for token in facts.opening if stems(token)][:FIRST_WORDS]
        if not "".join(first).isascii() or sum(not word.isascii() for word in facts.words) >= 3:
            return True
    return any(token in OTHER_LINKS and not stems(token) <= facts.name_words for token in facts.opening[1:12])


def _echoes_a_parameter(facts: Facts) -> bool:
    """A description in another language cannot echo an English name, but it can echo its parameters' descriptions."""
    texts = [text for field in facts.fields for text in field.texts]
    return not facts.fields or any(facts.words & content_words(opening(text)) for text in texts)
