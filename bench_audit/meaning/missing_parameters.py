"""Whether a name in a text stands for a parameter that is not there, judged by the words around it."""

from bench_audit.meaning.known_names import (
    ANOTHER_KIND_AFTER,
    ELSEWHERE,
    LITERALS,
    SWITCHED_AFTER,
    KnownNames,
    inputs_of,
    respelt_field,
)
from bench_audit.meaning.mentions import Mention, mentions
from bench_audit.meaning.missing_tools import is_missing_tool
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import Text
from bench_audit.subjects import Tool
from bench_core.tools.words import name_parts, stems

# A name that is "named" is surely a parameter; one that is "passed" may be.
_NAMED_BEFORE = Pattern(r"\b(parameter|argument|param)~$")
_NAMED_AFTER = Pattern(r"((,?~(and|or)|,)~`?\w+`?){0,4}~(parameter|argument|param|arg)s?\b|~?参数")
_EARLIER_IN_A_LIST = Pattern(r"""(?<![\w`'"])([`'"]?\w++[`'"]?(,~|,?~and~|,?~or~)){1,8}$""")
# "Pass the next_cursor of the last page"
_IS_A_VALUE_AFTER = Pattern(r"~(value~)?(as|in|into|from|of|returned|that)\b")
_PASSED_BEFORE = Pattern(
    r"""\b(set|setting|pass|passing|provide|providing|specify|specifying|supply|supplying|omit|omitting|give|leave
    |increase|raise|lower|adjust)(~the|~an?)?~$"""
)
_GIVEN_IN_BEFORE = Pattern(
    r"\b(give|pass|put|provide|specify|supply|send|name)~[\w~']{1,40}~(in|via|through|as)(~the)?~$"
)
# The name stands at the @: "then call the other tool with an @ parameter", "the @ parameter of the API".
_OF_ANOTHER_CALL = Pattern(
    r"""\b(call|use)~(?!this|it\b)(\w+~){1,4}with~(an?~|the~)?@|@~\w+~(in|of)~(\w+~){0,2}(code|api|url|sdk)\b
    |@~(option|flag)~of~(?!this)"""
)
_COMPARED_BEFORE = Pattern(r"\b(than|be~(after|before)|together~with)~$")
_AS_A_MEANS = Pattern(r"use~@~to~|^\W*(narrow|filter|limit|restrict|sort|page|control|choose)\b.*~(with|using|via)~@")
_IN_THE_RESULT_AFTER = Pattern(r"[\w~]{0,20}~in~the~(response|result|reply|output)|~flag~is~set~when")
_OF_THE_RESULT = Pattern(
    r"\b(returns?|returned|response|results?|output|contains?|includes|each|has|marked|comes?~back|receive|where)\b"
)


def is_missing_parameter(known: KnownNames, mention: Mention, tool: Tool, text: Text) -> bool:
    name, quote, before, after = mention
    if name in known.declared[tool] or name in known.server.by_name or name in LITERALS or name.isupper():
        return False
    if quote == '"' and after.startswith(":"):  # a key in an example, which `example_keys` reads
        return False
    is_in_their_style = name[0].isupper() and all(field.name[:1].isupper() for field in tool.facts.parameters)
    is_code = mention.is_identifier() or quote or (is_in_their_style and tool.facts.parameters)
    if "." in name or not is_code or _is_of_a_named_sibling(known, name, text):
        return False
    is_named = bool(_NAMED_AFTER.match(after) or _NAMED_BEFORE.search(before))
    is_passed = bool(_PASSED_BEFORE.search(_before_the_list(before, tool)))
    is_of_the_result = bool(_OF_THE_RESULT.search(before) or _IN_THE_RESULT_AFTER.match(after))
    if mention.is_example() or ELSEWHERE.search(before) or _OF_ANOTHER_CALL.search(f"{before}@{after}"):
        return False
    if len(name_parts(name)) > 1 and mention.is_identifier() and (meant := respelt_field(name, tool)):
        names_its_source = f"/{meant}/description" in text.pointer  # "The GTFS stop_id", on stopId
        is_given = is_passed or bool(_GIVEN_IN_BEFORE.search(before))
        return is_named or is_given or not (is_of_the_result or names_its_source)
    if inputs_of(tool).has_free_keys:
        return False
    if is_named or not mention.is_identifier():
        return is_named
    is_in_a_parameter = text.pointer.startswith("/inputSchema")  # where a name may well be a value to pass
    if SWITCHED_AFTER.match(after):
        is_query_syntax = (is_in_a_parameter and after.startswith((":", "="))) or after.startswith((":t", ":f"))
        is_an_example = any(each.name == name and each.is_example() for each in mentions(text.text))
        return is_passed or not (is_of_the_result or is_query_syntax or is_an_example or name in known.others)
    if is_passed and after.startswith("="):
        return not is_in_a_parameter
    if ANOTHER_KIND_AFTER.match(after):
        return False
    if is_passed:
        is_a_value = is_in_a_parameter or _IS_A_VALUE_AFTER.match(after)
        return not is_a_value or (before.endswith("set ") and after.startswith(" to "))
    if is_in_a_parameter and quote == "`" and _COMPARED_BEFORE.search(before) and name not in known.others:
        return not stems(name).isdisjoint(tool.facts.name_words)
    if is_in_a_parameter or is_of_the_result or inputs_of(tool).has_code or is_missing_tool(known, mention, tool):
        return False
    if _before_the_list(before, tool) != before and name not in known.others:  # "between `start` and `end`"
        return True
    is_a_means = quote == "`" and bool(_AS_A_MEANS.search(f"{before}@{after}"))
    return is_a_means or bool(_GIVEN_IN_BEFORE.search(before))


def _is_of_a_named_sibling(known: KnownNames, name: str, text: Text) -> bool:
    if not text.tool or name not in known.others:
        return False
    named = known.server.by_name.keys() & {each.name for each in mentions(text.text)}
    return any(name in known.declared[known.server.by_name[each]] for each in named)


def _before_the_list(before: str, tool: Tool) -> str:
    """In "Pass room, date and nights", the words before `nights` are those before `room`."""
    found = _EARLIER_IN_A_LIST.search(before)
    is_of_parameters = found and respelt_field(found[0].split()[0].strip("`'\","), tool)
    return before[: found.start()] if found and is_of_parameters else before
