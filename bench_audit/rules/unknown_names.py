"""Text that sends the model to a tool or parameter that does not exist."""

from collections.abc import Iterator

from bench_audit.citations import GITHUB
from bench_audit.engine import Fault, server_rule
from bench_audit.meaning.documented import example_calls, example_keys, listed_arguments
from bench_audit.meaning.known_names import known_names
from bench_audit.meaning.mentions import Names, mentions
from bench_audit.meaning.missing_parameters import is_missing_parameter
from bench_audit.meaning.missing_tools import is_missing_tool
from bench_audit.meaning.texts import Text, descriptions
from bench_audit.model import MEANING, WARNING
from bench_audit.subjects import Server, Tool, read_once
from bench_audit.values import shown
from bench_core.tools.vocabulary import words

MAX_SUGGESTIONS = 50  # per server and rule, since each compares a name with all the others

_NEVER_PUBLISHED = words("ctx self cls context none kwargs args")  # a docstring may explain these too


@server_rule(MEANING, WARNING, source=GITHUB + "datacommonsorg/agent-toolkit/pull/21")
def unknown_tool(server: Server) -> Iterator[Fault]:
    """A text sends the model to a tool that the server does not have.

    Models call the name that they were given, and the call fails. This often follows a renaming. The rule reads
    descriptions, instructions, prompts and resources, and is silent on a partial list.

    Example: "Call `lookup_ticket` first.", where the tool is `find_ticket`.

    Fix: Write the name of the tool that exists, or drop the sentence.
    """
    if server.listing.has_more_pages:
        return
    found = [
        (text, mention.name)
        for text in descriptions(server)
        for mention in mentions(text.text)
        if is_missing_tool(known_names(server), mention, text.tool)
    ]
    for number, (text, name) in enumerate(dict.fromkeys(found)):
        meant = _likely_tool(name, server, text.tool) if number < MAX_SUGGESTIONS else ""
        yield text.fault(f"There is no tool {shown(name)}.{_suggestion(meant)}", name)


@server_rule(MEANING, WARNING)
def unknown_parameter(server: Server) -> Iterator[Fault]:
    """A tool's text tells the model to pass a parameter that the tool does not have.

    The argument is refused or, worse, ignored. Another spelling counts, such as `is_revision` for `isRevision`.

    Example: "Set `include_comments` to true for the thread.", on a tool whose only parameter is `ticket_id`.

    Fix: Write the name as the schema has it, add the parameter, or drop the sentence.
    """
    found = [(text, *each) for text in descriptions(server) for each in _missing_parameters(server, text)]
    for number, (text, tool, name) in enumerate(dict.fromkeys(found)):
        names = (field.name for field in tool.facts.fields)
        meant = Names(names).likely(name) if number < MAX_SUGGESTIONS else ""
        yield text.fault(f"{shown(tool.name)} has no parameter {shown(name)}.{_suggestion(meant)}", name)


def _missing_parameters(server: Server, text: Text) -> Iterator[tuple[Tool, str]]:
    if text.pointer.startswith("/outputSchema"):
        return
    for mention in mentions(text.text):
        tool = text.tool or known_names(server).tool_spoken_of(mention)
        if tool and tool.input and is_missing_parameter(known_names(server), mention, tool, text):
            yield tool, mention.name
    set_out = [(server.by_name[tool], name) for tool, name in example_calls(text.text, server.by_name)]
    if text.tool and text.pointer == "/description":
        parameters = {field.name for field in text.tool.facts.parameters}
        names = *listed_arguments(text.text, parameters), *example_keys(text.text, parameters)
        set_out += [(text.tool, name) for name in names]
    for tool, name in set_out:
        if tool.input and name not in _NEVER_PUBLISHED and all(field.name != name for field in tool.facts.fields):
            yield tool, name


def _likely_tool(name: str, server: Server, speaker: Tool | None) -> str:
    """A tool does not send the model to itself."""
    meant = _tool_names(server).likely(name)
    if speaker and meant == speaker.name:
        return Names(tool.name for tool in server.tools if tool is not speaker).likely(name)
    return meant


@read_once
def _tool_names(server: Server) -> Names:
    return Names(server.by_name)


def _suggestion(meant: str) -> str:
    return f" The likely name is {shown(meant)}." if meant else ""
