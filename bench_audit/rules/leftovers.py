"""What was copied, generated or left unfinished, and published by mistake."""

from collections.abc import Iterator

from bench_audit.citations import GITHUB
from bench_audit.engine import Fault, server_rule, tool_rule
from bench_audit.meaning.mentions import spelling
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import descriptions
from bench_audit.model import MEANING, WARNING
from bench_audit.subjects import Server, Tool
from bench_audit.values import shown
from bench_core.schema.fields import HAS_FIELDS, LISTED, TYPED, Field
from bench_core.tools.vocabulary import words
from bench_core.tools.words import name_parts

LONGEST_WHOLE = 50  # characters in a text that is nothing but a placeholder

_WHOLE_PLACEHOLDER = Pattern(
    r"""\W*(todo|tbd|tba|fixme|wip|x{3,}|n/a|none|null|undefined|string|test|foo|bar|foo~?bar|asdf\w*|(blah~?)+|stub
        |dummy|temp|desc|placeholder(~text|~description)?|coming~soon|no~description(~\w+)?|待补充|待定|暂无描述
        |((a|the|my|your|tool|short|brief|some|parameter|param|default|sample|example)~)*description
         (~of~(the|this|your|my)~(tool|parameter|function))?
        |(a|my|new|my~new|example|sample)~tool)\W*
    |[<\[](describe|insert|enter|write)~[\w~]+[>\]]|[.?…_-]+|\{\{?[\w.~]+\}\}?|\$\{[\w.]+\}|%s"""
)
# TODO counts where it opens a note, so that "Find TODO comments" and "Add a todo" do not.
_PLACEHOLDER_INSIDE = Pattern(
    r"""(^|(?<=[.!?(\[\n#/])~?|(?<=:~))(?-i:TODO|FIXME|TBD|XXX)
        (?=\(\w+\)|:|~-|-~|[.)\]]?\s*$|~(fill|write|add|describe|document|fix|update|explain|finish|implement)\b)
    |^(todo|fixme|tbd)(~?:|~-)|^lorem~ipsum(?!~(gen|text|filler))|lorem~ipsum~dolor~sit
    |(^|[.:]~)\[object~object\]
    |\b_(description|summary)_\b|\{\{~?(\w+[._])?desc\w*~?\}\}|\b(description|text|docs?)~goes~here
    |\bdescription~(of|for)~(the|this|your)~(tool|parameter|function)~(goes~)?here
    |\b(add|insert|write|put|enter|your)~(a~|the~|your~)?(\w+~)?description~here
    |[<\[](insert|add|your|describe)~[\w~]{0,20}(description|here|tool|parameter|field|argument)[>\]]
    |\bfill~(this|me)~in(~later)?\W*$|(^|[.(]~?)to~be~(written|documented|filled~in)\W*$
    |description~of~what~(your|this|the)~(tool|function|parameter)~(does|is)\b
    |^describe~(what~)?(this|your)~(tool|parameter)\b|^replace~(this|me)(~with~a~(real~)?description|\W*$)""",
    needs="todo fixme tbd xxx lorem [object descri _summary_ {{ here fill~ to~be~ replace~ tool]",
)

# As `spelling` writes them. The first kind needs no further sign, unless it has a description of its own.
_FRAMEWORK_NAMES = words(
    "self cls ctx kwargs runmanager toolcontext runcontext mcpcontext requestcontext httpcontext abortsignal "
    "cancellationtoken sendnotification"
)
_SHARED_NAMES = words("args context config callbacks extra signal request req session db server runtime state")
_ZOD_INTERNALS = ("_def", "~standard")  # a zod object was passed where its shape was expected
_FRAMEWORK_TEXT = Pattern(
    r"""\b((fast)?mcp~(\w+~)?context|context~object|injected|(by|from)~the~(framework|sdk|runtime)
        |(keyword|positional)~arguments|variable.length
    |the~instance|internal~use|abort~?signal|requesthandlerextra|cancellation~?token|runnableconfig|callback~?manager
    |run~?context|depends\(
    |(starlette|fastapi|express)~request)"""
)
_FRAMEWORK_TYPES = Pattern(r"/\$defs/((run|tool|request)?context(wrapper)?|runnableconfig|callbackmanager\w*)$")


@server_rule(MEANING, WARNING)
def placeholder(server: Server) -> Iterator[Fault]:
    """A description is, or holds, a note to write one later.

    Example: "TODO fill this in", "Description goes here", or "[object Object]".

    Fix: Write the text, and remove the note.
    """
    for each in descriptions(server):
        text = each.text.strip()
        match = _WHOLE_PLACEHOLDER.fullmatch(text) if len(text) <= LONGEST_WHOLE else None
        if match and _repeats_its_name(text, each.pointer):
            continue
        if match := match or _PLACEHOLDER_INSIDE.search(text):
            yield each.fault(f"The text holds the placeholder {shown(text[match.start() :].strip())}.")


@tool_rule(MEANING, WARNING, source=GITHUB + "cobanov/teslamate-mcp/pull/7")
def framework_parameter(tool: Tool) -> Iterator[Fault]:
    """An argument that belongs to the language or framework is published as a parameter.

    The model cannot know what to pass for `ctx`, `self` or `kwargs`, and where one is required, every call fails.
    A parameter with such a name and a description of its own is left alone.

    Fix: Annotate the context argument with the framework's Context type, register a bound method, and replace
    *args and **kwargs by named parameters.
    """
    names = {field.name for field in tool.facts.parameters}
    documented = {entry.name: entry.text.partition("\n")[0] for entry in tool.facts.entries}
    for field in tool.facts.parameters:
        if _is_the_frameworks(field, names, documented.get(field.name, "")):
            message = f"{shown(field.name)} is the framework's own argument, not one for the model."
            yield Fault(f"/inputSchema{field.pointers[0]}", message)


def _repeats_its_name(text: str, pointer: str) -> bool:
    """On a parameter named description, "The description" is terse but meant."""
    holder = pointer.removesuffix("/description").rpartition("/")[2]
    return not set(name_parts(text)).isdisjoint(name_parts(holder))


def _is_the_frameworks(field: Field, siblings: set[str], docstring_line: str) -> bool:
    name = spelling(field.name)
    if field.name in _ZOD_INTERNALS or field.name in ("*args", "**kwargs"):
        return True
    if (name not in _FRAMEWORK_NAMES and name not in _SHARED_NAMES) or field.traits & LISTED:
        return False
    if name != "context" and any(map(_FRAMEWORK_TYPES.search, field.parts)):
        return True
    if name != "args" and _FRAMEWORK_TEXT.search(docstring_line):
        return True
    if texts := [text for text in field.texts if spelling(text) != name]:
        is_a_commands = name == "args" and "kwargs" not in siblings and bool(field.traits & TYPED)
        return any(map(_FRAMEWORK_TEXT.search, texts)) and not is_a_commands
    if name == "args":
        return "kwargs" in siblings or not field.traits & TYPED
    return name in _FRAMEWORK_NAMES and not field.traits & HAS_FIELDS
