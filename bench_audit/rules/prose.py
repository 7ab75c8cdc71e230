"""What is said of a parameter, against what its schema enforces."""

from collections.abc import Iterator

from bench_audit.citations import GITHUB
from bench_audit.engine import Fault, node_rule, tool_rule
from bench_audit.meaning.agreement import is_same_limit, refused_values, unsaid_values, wrong_default
from bench_audit.meaning.declared import allowed_values, schema_limits
from bench_audit.meaning.parameters import Prose, limits_by_keyword, prose_of
from bench_audit.meaning.patterns import Pattern
from bench_audit.model import CONTRADICTION, MEANING, WARNING
from bench_audit.subjects import Node, Tool
from bench_audit.values import declared_types, shown, some
from bench_core.loose import list_of, strings_of, table_at
from bench_core.schema import step
from bench_core.tools.words import stems

_SAID_OF_SEVERAL = Pattern(r"(?P<subject>\w+)~are~(optional|required)")


@tool_rule(MEANING, WARNING)
def default_against_prose(tool: Tool) -> Iterator[Fault]:
    """A parameter's text states one default, and its schema another.

    Example: "Page size. Defaults to 50." beside `"default": 10`.

    Fix: Make the text and the schema give the value that the code uses.
    """
    for prose in prose_of(tool):
        if prose.claims.defaults and (found := wrong_default(prose)):
            stated, fact = found
            yield _fault(prose, f"defaults to {stated}", fact)


@tool_rule(MEANING, WARNING)
def bound_against_prose(tool: Tool) -> Iterator[Fault]:
    """A parameter's text states one limit, and its schema another.

    Example: "Page size, at most 500." beside `"maximum": 100`.

    Fix: Make the text and the schema give the limit that the code enforces.
    """
    for prose in prose_of(tool):
        for keyword, stated in limits_by_keyword(prose).items():
            enforced = schema_limits(prose.field, keyword)
            if enforced and not any(is_same_limit(each, *limit, prose.text) for each in stated for limit in enforced):
                claim = f"is at {'least' if keyword.startswith('min') else 'most'} {stated[0].value:.15g}"
                yield _fault(prose, claim, f"{keyword} is {shown(enforced[0][0])}", keyword)


@tool_rule(MEANING, WARNING)
def values_against_prose(tool: Tool) -> Iterator[Fault]:
    """A parameter's text offers a value that its enum refuses, or gives a full list that lacks one of the enum's.

    Example: "One of 'open', 'pending' or 'solved'." beside `"enum": ["open", "closed"]`.

    Fix: Make the text and the enum list the same values, or leave the list to the enum.
    """
    names, tools = {field.name for field in tool.facts.fields}, tool.server.by_name
    for prose in prose_of(tool):
        if not (prose.claims.lists or prose.claims.offered) or not (values := allowed_values(prose.field)):
            continue
        # A text may quote the name of a parameter or tool too.
        refused = [each for each in refused_values(prose, values) if each not in names and each not in tools]
        if refused:
            yield _fault(prose, f"may be {some(refused)}", f"enum is {some(values)}")
        elif unsaid := unsaid_values(prose, values):
            yield _fault(prose, "takes only the values that it lists", f"enum also has {some(unsaid)}")


@tool_rule(MEANING, WARNING)
def required_against_prose(tool: Tool) -> Iterator[Fault]:
    """A parameter's text calls it required and the schema does not, or the reverse.

    A condition, such as "required when the action is create", is no disagreement.

    Example: "Required. The ticket's status.", on a parameter that is not in `required`.

    Fix: Put the parameter in the required list if a call needs it, take it out if not, and make the text agree.
    """
    claiming = [prose for prose in prose_of(tool) if bool(prose.claims.required) != bool(prose.claims.optional)]
    claiming = [prose for prose in claiming if not _is_about_a_part(prose)]
    if not tool.input or not claiming:
        return
    schema = tool.input.map
    required = {at: set(strings_of(table_at(node).get("required"))) for at, node in schema.nodes.items()}
    required_somewhere = set().union(*required.values())  # perhaps under a condition
    for prose in claiming:
        field = prose.field
        if prose.claims.required:
            if field.name not in required_somewhere:
                yield _fault(prose, "is required", "required list lacks it")
        elif all(field.name in required[schema.parent(pointer)[0]] for pointer in field.pointers):
            parts = field.parts.values()
            takes_null = any("null" in declared_types(part) for part in parts)  # how strict modes write "optional"
            if not takes_null and not any("default" in part for part in parts):  # that is required-with-default
                yield _fault(prose, f"can be left out ({shown(prose.claims.optional)})", "required list has it")


@node_rule(
    CONTRADICTION, WARNING, keywords=("required",), inputs_only=True, source=GITHUB + "sktime/sktime-mcp/pull/102"
)
def required_with_default(node: Node) -> Iterator[Fault]:
    """A parameter is required, and also has a default.

    The default invites the model to leave it out, and a call that does so is refused.

    Fix: Take it out of the required list, or remove the default.
    """
    for name in dict.fromkeys(strings_of(node.keywords["required"])):
        child = table_at(node.properties.get(name))
        if "default" in child and "const" not in child and len(list_of(child.get("enum"))) != 1:
            message = f"{shown(name)} is required, but has the default {shown(child['default'])}."
            yield Fault(f"/properties{step(name)}", message)


def _is_about_a_part(prose: Prose) -> bool:
    """As "Units are optional" is, on a parameter named answer."""
    subject = _SAID_OF_SEVERAL.search(prose.text)
    return subject is not None and stems(subject["subject"]).isdisjoint(stems(prose.field.name))


def _fault(prose: Prose, claim: str, fact: str, keyword: str = "") -> Fault:
    place = f"/inputSchema{prose.field.pointers[0]}"
    message = f"The text says that {shown(prose.field.name)} {claim}, but the schema's {fact}."
    subject = f"{'.'.join(prose.field.path)} {keyword}".strip()
    return Fault(place, message, pointers=(place, prose.pointer), subject=subject)
