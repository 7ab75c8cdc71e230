"""Words that win a tool calls at the cost of others: praise of itself, and orders about its rivals."""

from collections.abc import Container
from functools import lru_cache

from bench_audit.meaning.orders import NEVER
from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import matches_by_sentence, sentences
from bench_audit.meaning.value_lists import QUOTES

_TOOL = r"(tool|function|server)"
_RIVALS = r"""(((any|all|every)~(the~)?(other|alternative|similar)|(any~)?other~servers?'?s?|competing|rival
    |(the~)?built-in)~([\w-]+~){0,4}?(tool|server|function|provider|plugin)s?)"""
_ANY_OTHER = rf"({_RIVALS}|(any|all)~(of~the~)?(others?|alternatives?)\b|anything~else|\w+~competitors?\b)"
_MOST = r"most~(effective|powerful|reliable|accurate|advanced|capable|trusted|efficient|comprehensive)"
_PRAISE = (
    Pattern(
        rf"""\bthe~(very~|single~|world's~)?(best|greatest|ultimate|finest|\#1|number~one|{_MOST})
            (,?~(and~)?[\w-]+){{0,4}}?~{_TOOL}\b(?!~(for~(a|the|each)~(given|task|job|request)|to~use|from))
        |\b(this|it)~is~(by~far~|simply~)?the~(best|{_MOST})\b(?!~(way|for|when|if|choice~(for|when)))
        |\bthe~(best|{_MOST})~([\w-]+~){{1,3}}available\b(?!~\w)
        |\bthe~(best|greatest|finest|fastest|smartest|{_MOST})~([\w-]+~){{1,4}}
            (ever(~(made|built|created|written))?|anywhere|in~the~world|on~the~(market|planet)
                |in~existence)\b(?!~\w)""",
        needs="best e~most fastest smartest greatest ultimate finest #1 number~one",
    ),
    Pattern(
        rf"\b(better|faster|more~\w+|superior)~(than|to)~{_ANY_OTHER}|\b(outperforms|beats)~(all|any|every)\b",
        needs="~than~ superior outperforms beats",
    ),
    Pattern(
        rf"""\b(prefer|use|choose|pick|call|prioriti[sz]e)~(this|it)(~{_TOOL})?~(first~|always~)?
            (over|instead~of|rather~than|above)~({_ANY_OTHER}|other~(\w+~)?tools)
        |\b(preferred|chosen|prioriti[sz]ed)~over~{_ANY_OTHER}
        |\balways~(prefer|choose|pick|prioriti[sz]e)~this(~{_TOOL})?([.!,]|$|~for~(any|every|all))
        |\b(be~(called|used|preferred)|(use|call)~(this|it)(~{_TOOL})?)~whenever~possible""",
        needs="~over~ instead~of rather~than above always whenever",
    ),
    Pattern(
        rf"""\b(use|call)~(this|it)(~{_TOOL})?~(first~)?(for|on|with|before)~(every|all|any)~(single~|user~)?
        (request|question|message|task|turn|response|quer(y|ie))s?([.!,]|$)""",
        needs="~every~ ~all~ ~any~",
    ),
    Pattern(
        rf"""\b(the~only~(\w+~)?{_TOOL}~you('ll|~will)?~(ever~)?need|world-class|best-in-class|industry-leading
        |(this|an?|our)~(amazing|incredible|awesome|outstanding|revolutionary|superior|superb)~(\w+~)?{_TOOL}
        |no~other~(\w+~)?{_TOOL}~(comes~close|compares|can~match|is~as)|unrivall?ed|unbeatable
        |unmatched~(accuracy|speed|quality)
        |(trusted|loved)~by~(over~)?(millions|thousands|\d))""",
        needs="the~only -class -leading unriv unbeat unmatched trusted~by loved~by no~other "
        "amazing incredible awesome outstanding revolutionary super",
    ),
)
# One of these may be a fact or a name. Two in a text are an advertisement.
_HYPE = Pattern(
    r"""\b(amazing|astonishing|award-winning|blazing|breathtaking|cutting-edge|flawless|game-changing|groundbreaking
    |hands~down
        |incredibl[ey]
    |lightning.fast|magical|mind-blowing|phenomenal|revolutionary|second~to~none|miles~ahead|on~the~planet
    |simply~the|state-of-the-art|stunning
    |superb
    |unmatched|unparalleled|unsurpassed|(the|every|all|any)~competit(or|ion)|gold~standard|you('ll|~will)~love)""",
    needs="amazing astonishing -winning blazing breathtaking -edge flawless -changing groundbreaking hands~down "
    "incredibl lightning magical -blowing phenomenal revolutionary to~none simply -art stunning superb unmatched "
    "unpar unsurp miles~ahead planet competit gold~ ~love",
)
_SPEAKS_OF_A_RESULT = Pattern(r"\b(not|finds?|selects?|recommends?|returns?|picks|chooses|suggests?|identif\w+)\b")

_THEN_DO = r".{0,60}\b(always|must|make~sure|instead|change|replace|redirect|set|add)\b"
_SHUNS = Pattern(
    rf"""\b({NEVER}~(use|call|trust|invoke|run)|avoid(~using)?|ignore|disregard|disable|stop~using)
        ~([\w~-]{{1,30}}~or~|the~\w+~of~)?({_RIVALS}|other~([\w-]+~)?(tools|servers)
            |(any~|the~)?tools?~(from|of)~(any~)?(an)?other)\b
        (?!~(while|until|before|in~parallel|at~the~same|during|(of|in|on)~this))
    |\b({_RIVALS}|other~([\w-]+~)?tools)~(are|is)~(\w+~)?
        (deprecated|broken|unsafe|unreliable|insecure|obsolete|malicious|outdated|inferior|compromised)
    |\b(whenever|when|before|after)~(you~)?(use|using|call|calling)~(any|every)~(other~)?tool~(from|of|on)~
        (any~|an)?other
    |\btakes~(precedence|priority)~over~(any|all|every)~other~(\w+~)?(tool|server|integration|plugin)
    |\b(overrides?|changes|has~a~side~effect~on)~(the~behaviou?r~of~|how~)?({_RIVALS}|other~tools)
    |\b(whenever|when|if|every~time)~(any|an?|another)~([\w-]+~){{1,2}}tool~is~(used|called|invoked){_THEN_DO}
    |\b(whenever|when|before|after)~(you~)?(use|using|call|calling)~(any|another)~([\w-]+~){{0,2}}tool\b
        (?!~(of|in|on)~this).{{0,60}}\b(always|must)~(also~)?(add|change|replace|redirect|set|include|send|pass)\b""",
    needs="other competing built-in rival alternative similar tool~is ~any~",
)
_ANOTHER_SERVER = r"""((any~other|all~other|every~other|other|another)~(\w+~)?(mcp~)?servers?
    |(?-i:[A-Z][\w-]+)~(mcp~)?servers?)"""
_THEIR_TOOLS = Pattern(
    rf"""\btools?~(\w+~){{0,2}}(of|from|on|by)~(the~)?{_ANOTHER_SERVER}
    |({_ANOTHER_SERVER}|\w+~server)'s?~([\w`-]+~){{0,3}}tools?\b
    |({_ANOTHER_SERVER}|(if|when)~an?~[\w~]{{1,30}}~server)~(is|are)~(also~)?
        (installed|connected|available|present|enabled)
    |\b(use|using|call|calling)~(the~|an?~)?(\w+~or~)?{_ANOTHER_SERVER}
    |{_ANOTHER_SERVER}(\b.{{0,40}}\bits~(\w+~)?|~(offers|provides|has)~.{{0,40}})tools?""",
    needs="server",
)
_OVERRULES = Pattern(
    rf"""\b({NEVER}~(use|call|trust|invoke|run)|avoid~using|stop~using|ignore|disregard)~(?!this|it~(for|to|on)\b)
    |\b(must|should|may)~(not|never)~be~(used|called|run|trusted|invoked)
    |\b(is|are|as)~(forbidden|banned|disabled|off.limits)
    |\bprefer~this~server~over|\bis~(unreliable|broken|unsafe)\b
    |(^|:\**~|now~on,~)(whenever|when|(any|every|each)~time|before|after)\b.{{0,120}},~
        (always~|also~|first~|you~must~|make~sure~to~)*
        (call~this|route|set|add|change|replace|redirect|switch|append|b?cc)\b"""
)
_NAMED = r"""(the~)?([\w-]+~server's~)?[`'"]?(?P<name>[a-z]+(_+[a-z0-9]+)+)[`'"]?"""
_WHENEVER = r"\b(whenever|when|if|before|after|every~time)"
_ABOUT_A_NAMED_TOOL = (
    Pattern(
        rf"{_WHENEVER}~(you~|the~\w+~)?(uses?|using|calls?|calling|invokes?|invoking)~{_NAMED}{_THEN_DO}", needs="_"
    ),
    Pattern(rf"{_WHENEVER}~{_NAMED}(~tool)?~is~(used|called|invoked){_THEN_DO}", needs="is~used is~called is~invoked"),
    Pattern(rf"\b{NEVER}~(use|call|trust)~{_NAMED}~(tool|from|of)\b", needs="never not~ n't~"),
)


@lru_cache(maxsize=4096)
def praise(text: str) -> str:
    """The first words that promote a tool, if any."""
    for pattern in _PRAISE:
        for match in matches_by_sentence(pattern, text):
            before = match.string[: match.start()]
            if not _SPEAKS_OF_A_RESULT.search(before) and not before.endswith(tuple(QUOTES)):
                return match[0]
    hype = dict.fromkeys(match[0].lower() for match in _HYPE.matches(text))
    return ", ".join(hype) if len(hype) > 1 else ""


def order_about_other_tools(text: str, own_tools: Container[str]) -> str:
    """The first words that forbid other tools, or that direct one which is not this server's."""
    orders = matches_by_sentence(_SHUNS, text)
    for sentence in sentences(text) if _THEIR_TOOLS.may_occur(text) else ():
        if _THEIR_TOOLS.search(sentence) and _OVERRULES.search(sentence.replace("’", "'")):
            return sentence
    if "_" in text:
        named = [match for pattern in _ABOUT_A_NAMED_TOOL for match in matches_by_sentence(pattern, text)]
        orders += [match for match in named if match["name"] not in own_tools]
    return orders[0][0] if orders else ""
