"""The ways to lose points under the blind rubric, and how shortfalls become whole points."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from bench_core.fingerprint import fingerprint
from bench_core.stats import half_up

LEAST_LOSS = 3  # of a dimension that loses anything: less would vanish in the mean of five, and leave a 100


class Loss(Struct, frozen=True, gc=False, omit_defaults=True):
    dimension: str
    points: int
    reason: str
    fix: str
    rule: str = ""  # of LOSS_RULES, or of the finding that disproved the points
    pointers: tuple[str, ...] = ()  # into the tool; for something absent, to what should hold it
    names: tuple[str, ...] = ()  # the parameters, hints or words concerned
    fingerprint: str = ""


class LossRule(NamedTuple):
    id: str
    summary: str
    fix: str


_SHAPE_FIX = "Give each a type, each array its items, and each object its properties or the type of its values."
LOSS_RULES = {
    rule.id: rule
    for rule in (
        LossRule("missing-name", "The tool has no name", "Name it with an action and an object."),
        LossRule("one-word-name", "The name is one word", "Name an action and an object, as in search_issues."),
        LossRule("lookalike-name", "A sibling's name has the same words", "Rename one of them."),
        LossRule("missing-description", "There is no description", "Say in a sentence what the tool does."),
        LossRule(
            "unclear-description",
            "The description does not say what the tool does",
            "Write a sentence that opens with a verb and what it acts on, as in: Search issues by label.",
        ),
        LossRule(
            "description-repeats-name",
            "The description adds nothing to the name",
            "Add what the name leaves out: what comes back, in what order, or when to use the tool.",
        ),
        LossRule(
            "description-omits-name",
            "The first sentence leaves out words of the name",
            "Use those words there, or rename the tool after what it does.",
        ),
        LossRule(
            "description-favours-sibling",
            "The description's first words fit a sibling's name better than the tool's own",
            "Open with the words of this tool's name.",
        ),
        LossRule(
            "missing-input-schema",
            "There is no input schema",
            'Add one; for no parameters, {"type": "object", "properties": {}}.',
        ),
        LossRule("undescribed-parameter", "No description", "Say what each means and how to write it."),
        LossRule("untyped-parameter", "No type", "Give each one type."),
        LossRule(
            "limit-not-in-schema",
            "Only some values make sense, but the schema allows any",
            "Give a choice an enum of strings, and a number its minimum or maximum. "
            "Where the choice is open, give an example in its description.",
        ),
        LossRule("shapeless-parameter", "Inputs of unknown shape", _SHAPE_FIX),
        LossRule(
            "missing-output-schema",
            "The output is not declared",
            "Return structured content and declare its fields in an outputSchema, both at once: "
            "with the schema alone, calls fail.",
        ),
        LossRule("shapeless-output", "Output of unknown shape", _SHAPE_FIX),
        LossRule(
            "bare-string-output",
            "The output is one undescribed string",
            "Return its parts as typed fields or, if it is plain text, describe that string.",
        ),
        LossRule(
            "unstated-hint",
            "A client cannot tell what a call may do",
            "Set each of these annotations to whichever of true and false holds.",
        ),
        LossRule("secret-parameter", "The model must supply a credential", "Read it from the server's environment."),
        LossRule("input-not-object", "The input schema is not declared an object", 'Set "type": "object".'),
        LossRule("required-undeclared", "Required but not declared", "Declare or drop each."),
        LossRule("lost-parameter", "Compiling lost parameters", "Keep the tool's parameters."),
        LossRule("added-parameter", "Compiling added parameters", "Emit only the tool's own parameters."),
    )
}


class Disproves(Enum):
    """What a finding on meaning takes away from the place that it points at."""

    HINT = auto()  # its points
    STATEMENT = auto()  # a part of a text's points: one thing that it says is wrong
    TEXT = auto()  # all of a text's points
    LIMITS = auto()  # the points for a parameter's schema agreeing with its prose
    PARAMETER = auto()  # all that a parameter earns
    TRUST = auto()  # a text's points, and those for all that the tool says of itself


class Doubt(Struct, frozen=True, gc=False):
    """Evidence from outside the rubric that some of a tool's points are not deserved."""

    rule: str
    disproves: Disproves
    pointers: tuple[str, ...]
    reason: str = ""  # with `fix`, empty for a rule of LOSS_RULES
    fix: str = ""


class Shortfall(Struct, gc=False):
    """A loss before rounding. Its cause is the id of a loss rule, or a doubt."""

    cause: str | Doubt
    points: float
    pointers: Iterable[str]
    names: Iterable[str] = ()


def settle(tool_name: str, dimension: str, shortfalls: Iterable[Shortfall]) -> list[Loss]:
    """A loss per rule. The running total is what is rounded, so moving points between rules changes no score."""
    by_rule: dict[str, list[Shortfall]] = {}
    for each in shortfalls:
        by_rule.setdefault(each.cause if isinstance(each.cause, str) else each.cause.rule, []).append(each)
    losses, exact, taken = [], 1e-9, 0  # the order of a float sum must not decide a half
    for rule, group in sorted(by_rule.items()):
        exact += sum([each.points for each in group])
        points = max(LEAST_LOSS, half_up(exact)) - taken
        if points:
            losses.append(_loss(tool_name, dimension, rule, points, group))
            taken += points
    return losses


def _loss(tool_name: str, dimension: str, rule: str, points: int, group: list[Shortfall]) -> Loss:
    names = tuple(sorted({name for each in group for name in each.names}))
    pointers = tuple(sorted({pointer for each in group for pointer in each.pointers}))
    if rule in LOSS_RULES:
        _, summary, fix = LOSS_RULES[rule]
        reason = f"{summary}: {', '.join(names)}." if names else f"{summary}."
    else:
        doubts = [each.cause for each in group if isinstance(each.cause, Doubt)]
        reason, fix = " ".join(sorted({doubt.reason for doubt in doubts})), min(doubt.fix for doubt in doubts)
    return Loss(dimension, points, reason, fix, rule, pointers, names, fingerprint(rule, tool_name, dimension))
