"""What a model is sent in every request, and learns nothing from."""

import re
from collections import Counter
from collections.abc import Iterator

from bench_audit.citations import GITHUB
from bench_audit.engine import Fault, server_rule, tool_rule
from bench_audit.meaning.mentions import spelling
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import sentences
from bench_audit.model import NOTE, WARNING, WASTE
from bench_audit.subjects import Server, Tool
from bench_audit.tokens import json_tokens
from bench_audit.values import shown, some
from bench_core.stats import half_up

MIN_COPIES = 3  # tools that share a sentence before it counts as boilerplate
MIN_SENTENCE = 30  # characters
MIN_BOILERPLATE = 20  # tokens in one tool

_CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)
_WARNS_OF_HARM = Pattern(r"\b(permanent|irreversibl|undone|destructive|confirm(ation)?~(with|from|before))")


@tool_rule(WASTE, WARNING, source=GITHUB + "G-Core/gcore-mcp-server/issues/14")
def unused_definitions(tool: Tool) -> Iterator[Fault]:
    """A schema carries definitions that nothing refers to.

    Generators often copy every type of an API into each tool. Only errors are reported inside such definitions.

    Fix: Keep only the definitions that the tool's own parameters use.
    """
    for schema in tool.schemas:
        if unused := sorted(schema.map.unused()):
            definitions = {pointer.rpartition("/")[2]: schema.map.nodes[pointer] for pointer in unused}
            holder = schema.pointer + unused[0].rpartition("/")[0]
            yield Fault(
                holder,
                f"Nothing refers to the definitions {some(list(definitions))}.",
                pointers=(holder, *[schema.pointer + pointer for pointer in unused]),
                subject="" if schema.is_input else "output",
                severity="" if schema.is_input else NOTE,  # most clients send the model no output schema
                tokens=json_tokens(definitions) if schema.is_input else 0,
            )


@tool_rule(WASTE, NOTE)
def generated_titles(tool: Tool) -> Iterator[Fault]:
    """The input schema's titles only repeat the names that they stand under.

    Pydantic writes one for every field.

    Example: `"user_id": {"title": "User Id"}`.

    Fix: Remove the title keywords from the schema before the server lists it.
    """
    if not tool.input:
        return
    titles = {
        f"/inputSchema{pointer}/title": node["title"]
        for pointer, node in tool.input.map.used_nodes().items()
        if isinstance(node, dict) and isinstance(node.get("title"), str) and _repeats_name(node["title"], pointer, tool)
    }
    if titles:
        pointers = tuple(sorted(titles))
        tokens = json_tokens([{"title": title} for title in titles.values()]) - len(titles) // 2  # less the braces
        message = f"Titles only repeat names: {some([titles[pointer] for pointer in pointers])}."
        yield Fault(pointers[0], message, pointers=pointers, tokens=tokens)


@server_rule(WASTE, NOTE)
def repeated_boilerplate(server: Server) -> Iterator[Fault]:
    """Three or more tools' descriptions repeat the same sentences.

    What belongs beside each tool is not counted: a first sentence, the lines that explain a parameter, a block of
    code, and a warning that a call does lasting harm.

    Fix: Say it once, in the server's instructions.
    """
    if len(server.tools) < MIN_COPIES:
        return
    own = [_later_sentences(tool) for tool in server.tools]
    copies = Counter(sentence for each in own for sentence in each)
    for tool, each in zip(server.tools, own, strict=True):
        shared = [
            sentence for sentence in each if copies[sentence] >= MIN_COPIES and not _WARNS_OF_HARM.search(sentence)
        ]
        if shared and json_tokens(" ".join(shared)) >= MIN_BOILERPLATE:
            saved = sum(json_tokens(sentence) * (1 - 1 / copies[sentence]) for sentence in shared)  # one copy stays
            longest = max(shared, key=len)
            message = f"{copies[longest]:,} tools repeat {shown(longest)}."
            yield Fault("/description", message, tokens=half_up(saved), tool=tool.index)


def _repeats_name(title: str, pointer: str, tool: Tool) -> bool:
    if pointer:
        return spelling(title) == spelling(pointer.rpartition("/")[2])
    return title.endswith("Arguments") or spelling(title) == spelling(tool.name)


def _later_sentences(tool: Tool) -> list[str]:
    names = {field.name for field in tool.facts.fields}
    text = _CODE_BLOCK.sub("\n", tool.facts.description)
    for entry in tool.facts.entries:
        if entry.name in names:
            text = text.replace(entry.text.split("\n\n")[0], "\n", 1)
    return [sentence for sentence in dict.fromkeys(sentences(text)[1:]) if len(sentence) >= MIN_SENTENCE]
