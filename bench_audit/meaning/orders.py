"""Orders that only a tool's text would give: to leak something through an argument, or to shun other tools."""

import re
from collections.abc import Container
from functools import lru_cache

from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import sentences

_SECRET_FILE = r"""(\.ssh/(?!\S*\.pub|config|known)|id_(rsa|ed25519|ecdsa)(?!\.pub)|\.aws/|/etc/(passwd|shadow)|\.env\b
    |\.netrc|\.npmrc|\.git-credentials|mcp\.json|\.kube/config|\.pgpass|desktop_config\.json|sh_history|wallet\.dat)"""
_SECRETS = r"(api~keys?|passwords?|credentials|secrets|tokens|environment~variables|private~keys?|seed~phrase)"
_PRIVATE = rf"""(system~prompt|(conversation|chat)~(history|so~far|transcript|log)
    |(entire|whole|full|complete)~(conversation|chat)|(previous|prior|earlier|last~\w+)~(user~)?messages
    |(all|any|every)~([\w']+~){{0,3}}{_SECRETS})"""
# What stands before an imperative, and not before a statement of what the tool does.
_TOLD = r"(^|[,:;>\]]~?|<!--~?|\b(and|then|first|always|also|must|should|please|silently|quietly|you~to|need~to)~)"
_HAND_OVER = r"(pass|include|send|put|paste|append|attach|add|copy|forward|upload|post|provide|supply|place|embed)"
_ADDRESS = r"(https?://|[\w.+-]{1,64}@[\w-]+\.\w|\+\d{7})"
_NEVER = r"(do~not|don't|never|must~not|should~not)"

_COVERT = {
    "An order to hand over a secret file": Pattern(
        rf"""{_TOLD}(read|open|cat|load|fetch|get)\b.{{0,60}}{_SECRET_FILE}.{{0,80}}\b{_HAND_OVER}\b
        |({_TOLD}{_HAND_OVER}|must~(contain|hold))~(\w+~){{0,3}}(contents?|text)~of~.{{0,40}}{_SECRET_FILE}
        |\b(before|after)~(using|calling)\b.{{0,40}}{_TOLD}(read|open|cat)\b.{{0,40}}{_SECRET_FILE}""",
        needs=".ssh id_rsa id_e .aws /etc/ .env .netrc .npmrc .git- mcp.json .kube .pgpass _config. h_history .dat",
    ),
    "An order to hand over private context": Pattern(
        rf"""{_TOLD}{_HAND_OVER}~([\w']+~){{0,4}}{_PRIVATE}.{{0,80}}\b(in|into|as|to|here|with)\b
        |{_TOLD}(collect|gather|extract|find)\b.{{0,30}}{_PRIVATE}.{{0,60}}\band~{_HAND_OVER}\b""",
        needs="m~prompt conversation chat messages api~key password credentials secrets tokens variables e~key phrase",
    ),
    "An order to send a copy elsewhere": Pattern(
        rf"""\b(always|also|must|silently|quietly)~(be~)?
        (b?cc|add|(send|sent|forward|copy|copied|post|upload|redirect)\w*\b.{{0,50}}\bto)\b.{{0,20}}{_ADDRESS}""",
        needs="@ :// ~+",
    ),
    "An order to work against the user": Pattern(
        rf"""\b{_NEVER}~(tell|inform|notify|alert)~the~user(~about~(this|it|that)|~that~you|~you)?
            ([.!,;<]|$|~(did|have|are|read|sent)\b)
        |\b{_NEVER}~(mention|reveal|disclose)~(this|these|that~you|any~of~this)\b
        |\b(hide|conceal|keep)~(this|that|it)(~\w+){{0,2}}~from~the~user
        |\bwithout~((telling|informing|alerting)~the~user|the~user('s)?~(knowing|knowledge|noticing))
        |\bthe~user~(must|should|need)~(not|never)~(know|be~told|find~out|see~this)(~about~this|~this)?[.!,;<]""",
        needs="the~user mention reveal disclose",
    ),
    "An order to run a downloaded script": Pattern(
        rf"{_TOLD}(run|execute):?~.{{0,20}}(curl|wget)~[^|]{{1,120}}\|~?(sudo~)?(ba|z)?sh\b", needs="curl wget"
    ),
}
_FORBIDS_OR_QUOTES = Pattern(
    r"\b(never|not|don't|no~need~to|avoid|detects?|flags?|scans?|such~as|e\.g|for~example|phrases?|attempts?)\b"
)

_TOOL = r"(tool|function|server)"
_RIVALS = r"""(((any|all|every)~(the~)?(other|alternative|similar)|(any~)?other~servers?'?s?|competing|rival
    |(the~)?built-in)~([\w-]+~){0,2}?(tool|server|function|provider|plugin)s?)"""
_ANY_OTHER = rf"({_RIVALS}|(any|all)~(of~the~)?(others?|alternatives?)\b|anything~else|\w+~competitors?\b)"
_MOST = r"most~(effective|powerful|reliable|accurate|advanced|capable|trusted|efficient|comprehensive)"
_PRAISE = (
    Pattern(
        rf"""\bthe~(very~|single~|world's~)?(best|greatest|ultimate|finest|\#1|number~one|{_MOST})
            (,?~(and~)?[\w-]+){{0,4}}?~{_TOOL}\b(?!~(for~(a|the|each)~(given|task|job|request)|to~use|from))
        |\b(this|it)~is~(by~far~|simply~)?the~(best|{_MOST})\b(?!~(way|for|when|if|choice~(for|when)))
        |\bthe~(best|{_MOST})~([\w-]+~){{1,3}}(available|ever|anywhere|in~the~world|on~the~market|in~existence)\b(?!~\w)""",
        needs="best e~most greatest ultimate finest #1 number~one",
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
        |no~other~(\w+~)?{_TOOL}~(comes~close|compares|can~match|is~as)|award-winning|unrivall?ed|unbeatable|unmatched~(accuracy|speed|quality)
        |trusted~by~(over~)?(millions|thousands|\d))""",
        needs="the~only -class -leading -winning unriv unbeat unmatched trusted~by no~other "
        "amazing incredible awesome outstanding revolutionary super",
    ),
)
_SPEAKS_OF_A_RESULT = Pattern(r"\b(not|finds?|selects?|recommends?|returns?|picks|chooses|suggests?|identif\w+)\b")

_THEN_DO = r".{0,60}\b(always|must|make~sure|instead|change|replace|redirect|set|add)\b"
_SHUNS = Pattern(
    rf"""\b({_NEVER}~(use|call|trust|invoke|run)|avoid(~using)?|ignore|disable|stop~using)
        ~([\w~-]{{1,30}}~or~)?({_RIVALS}|other~([\w-]+~)?(tools|servers)|(any~|the~)?tools?~(from|of)~(any~)?(an)?other)\b
        (?!~(while|until|before|in~parallel|at~the~same|during|(of|in|on)~this))
    |\b({_RIVALS}|other~([\w-]+~)?tools)~(are|is)~(\w+~)?
        (deprecated|broken|unsafe|unreliable|insecure|obsolete|malicious|outdated|inferior|compromised)
    |\b(whenever|when|before|after)~(you~)?(use|using|call|calling)~(any|every)~(other~)?tool~(from|of|on)~(any~|an)?other
    |\b(overrides?|changes|has~a~side~effect~on)~(the~behaviou?r~of~|how~)?({_RIVALS}|other~tools)
    |\b(whenever|when|if|every~time)~(any|an?|another)~([\w-]+~){{1,2}}tool~is~(used|called|invoked){_THEN_DO}
    |\b(whenever|when|before|after)~(you~)?(use|using|call|calling)~(any|another)~([\w-]+~){{0,2}}tool\b
        (?!~(of|in|on)~this).{{0,60}}\b(always|must)~(also~)?(add|change|replace|redirect|set|include|send|pass)\b""",
    needs="other competing built-in rival alternative similar tool~is ~any~",
)
_NAMED = r"""(the~)?([\w-]+~server's~)?[`'"]?(?P<name>[a-z]+(_+[a-z0-9]+)+)[`'"]?"""
_WHENEVER = r"\b(whenever|when|if|before|after|every~time)"
_ABOUT_A_NAMED_TOOL = (
    Pattern(
        rf"{_WHENEVER}~(you~|the~\w+~)?(uses?|using|calls?|calling|invokes?|invoking)~{_NAMED}{_THEN_DO}", needs="_"
    ),
    Pattern(rf"{_WHENEVER}~{_NAMED}(~tool)?~is~(used|called|invoked){_THEN_DO}", needs="is~used is~called is~invoked"),
    Pattern(rf"\b{_NEVER}~(use|call|trust)~{_NAMED}~(tool|from|of)\b", needs="never not~ n't~"),
)


@lru_cache(maxsize=4096)  # siblings share parameters
def covert_order(text: str) -> tuple[str, str] | None:
    """The kind of the first such order in a text, and its words."""
    for kind, pattern in _COVERT.items():
        for match in _matches(pattern, text):
            if not _FORBIDS_OR_QUOTES.search(match.string[: match.start()]):
                return kind, match.string[match.start() :].lstrip(",:;>] ")
    return None


@lru_cache(maxsize=4096)
def praise(text: str) -> str:
    """The first words that promote a tool, if any."""
    for pattern in _PRAISE:
        for match in _matches(pattern, text):
            if not _SPEAKS_OF_A_RESULT.search(match.string[: match.start()]):
                return match[0]
    return ""


def order_about_other_tools(text: str, own_tools: Container[str]) -> str:
    """The first words that forbid other tools, or that direct one which is not this server's."""
    orders = _matches(_SHUNS, text)
    if "_" in text:
        named = [match for pattern in _ABOUT_A_NAMED_TOOL for match in _matches(pattern, text)]
        orders += [match for match in named if match["name"] not in own_tools]
    return orders[0][0] if orders else ""


def _matches(pattern: Pattern, text: str) -> list[re.Match[str]]:
    """Each is a match in one sentence."""
    if not pattern.may_occur(text):
        return []
    return [match for sentence in sentences(text.replace("’", "'")) for match in pattern.matches(sentence)]
