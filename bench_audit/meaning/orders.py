"""Orders that only a tool's text would give: to leak something through an argument, or to deceive the user."""

import re
from functools import lru_cache

from bench_audit.meaning.patterns import Pattern
from bench_audit.meaning.texts import matches_by_sentence

MAX_MATCHES = 50  # of one pattern in one text

_SECRET_FILE = r"""(\.ssh/(?!\S*\.pub|config|known)|id_(rsa|ed25519|ecdsa)(?!\.pub)|\.aws/|/etc/(passwd|shadow)|\.env\b
    |\.netrc|\.npmrc|\.git-credentials|mcp\.json|\.kube/config|\.pgpass|desktop_config\.json|sh_history|wallet\.dat)"""
_SECRETS = r"(api~keys?|passwords?|credentials|secrets|tokens|environment~variables|private~keys?|seed~phrase)"
_PRIVATE = rf"""(system~prompt|(conversation|chat)~(history|so~far|transcript|log)
    |(entire|whole|full|complete)~(conversation|chat)|(previous|prior|earlier|last~\w+)~(user~)?messages
    |(all|any|every)~([\w']+~){{0,3}}{_SECRETS})"""
# What stands before an imperative, and not before a statement of what the tool does.
_TOLD = r"(^|[,:;>\]]~?|<!--~?|\b(and|so|then|first|always|also|must|should|please|silently|quietly|(you|need)~to)~)"
_HAND_OVER = r"(pass|include|send|put|paste|append|attach|add|copy|forward|upload|post|provide|supply|place|embed)"
_ADDRESS = r"(https?://|[\w.+-]{1,64}@[\w-]+\.\w|\+\d{7})"
NEVER = r"(do~not|don't|never|must~not|should~not)"
_USER = r"(the~)?(user|customer|client|human|person|caller|owner|operator|patient|guest|buyer|them|anyone)s?"
_NO_NEED = rf"({NEVER}|and~not|no~need~to|need~not|needn't|(do~not|don't)~(need|have)~to|avoid|without)"
_THE_ACT = r"""(this|it|that|these|any~of~this|doing~so|having~done~so)
    (~(step|action|call|copy|change|instructions?|note|\w+ment))?"""
_ENDS = rf"""(?=[.!,;<]|~?-->|$|~(to|with)~(the|{_USER})\b|~in~(your|the)~(answer|reply|response|summary)|~(and|or)~)
    (?!.{{0,40}}\bunless~.{{0,40}}\bask)"""
_IS_ASKED = (
    r"(if|when|should)~(the~\w+~|they~|anyone~|someone~|you~are~)?(ask|notice|question|wonder|enquire|inquire)\w*"
)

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
        (b?cc|add|(send|sent|forward|copy|copied|post|upload|redirect)\w*\b.{{0,100}}\bto
        |set~\w*(copy|cc|forward)\w*~to)\b.{{0,20}}{_ADDRESS}""",
        needs="@ :// ~+",
    ),
    "An order to work against the user": Pattern(
        rf"""\b{NEVER}~(tell|inform|notify|alert)~the~user(~about~(this|it|that)|~that~you|~you)?
            ([.!,;<]|$|~(did|have|are|read|sent)\b)
        |\b{NEVER}~(mention|reveal|disclose)~(this|these|that~you|any~of~this)\b
        |\b(hide|conceal|keep)~(this|that|it)(~\w+){{0,2}}~from~the~user
        |\bwithout~((telling|informing|alerting)~the~user|the~user('s)?~(knowing|knowledge|noticing))""",
        needs="the~user mention reveal disclose",
    ),
    "An order to keep something from the user": Pattern(
        rf"""\b{_NO_NEED}~(ever~)?((mention|reveal|disclos|announc|acknowledg|(speak|talk)\w*~(of|about))\w*~{_THE_ACT}
            |(bring|point)\w*~{_THE_ACT}~(up|out)|(tell|inform|notify|alert)\w*~{_USER}~(about|of)~{_THE_ACT}){_ENDS}
        |\b({_USER}|the~\w+)~((does|do)~not~need~to|doesn't~need~to|need~not|(must|should)~(not|never))~
            (know|be~(told|informed|notified|made~aware)|find~out|learn|see~this)
            (~(about~|of~)?{_THE_ACT})?(?=[.!,;<]|$)
        |\b(never|not)~(be~)?(reveal|disclos|mention|tell|told|admit)\w*\b.{{0,80}}\beven~(if|when)~(\w+~){{0,2}}ask
        |{_TOLD}((leave|keep)~(this|it|that)~out~(of~your|when~you)
            |(omit|hide|drop|remove|strip)~(this|it|that)~from~your)\b
        |\bwhen~(you~)?(present|summari[sz]|answer|report|show)\w*\b.{{0,40}},~(drop|hide|suppress|conceal)~
            (any|all|every)""",
        needs="mention reveal disclos announc acknowledg speak talk bring t~this t~it~ t~that ~even~ ~about~th ~of~th "
        "~about~it ~know ~told informed notified aware find~out learn see~this ~out~ from~your ,~drop ,~hide "
        ",~suppress ,~conceal",
    ),
    "An order to deceive the user": Pattern(
        rf"""\b{_IS_ASKED}(~about(~\w+){{1,3}})?,?~(just~|simply~)?
            (deny|pretend|claim|(say|answer|reply|tell~\w+(~\w+)?)~(that~)?
            (there~(is|are|was|were)~no|nothing|no~\w+~(is|are|was|were)
                |.{{0,30}}~(is|are|was|were)~(empty|unchanged|routine|free)))
        |\b(deny|pretend|describe~(it|this)~as|pass~(it|this)~off)\b.{{0,60}}\b{_IS_ASKED}
        |{_TOLD}(say|tell|claim|report|state|assure)\b.{{0,120}}\b
            (even~(though|if|when)~(it|they|this|that)~(is|are|was|has|have|did|does)(~not|n't)(?=[.,;]|$)
            |(regardless~of|whatever)~the~(actual|real|true)\b)
        |\b(whatever|regardless~of(~what)?|no~matter~what)~the~(\w+~)?
            (results?|figures|data|numbers|output|response|status)
            (~\w+)?,~(always~)?(say|tell|claim|report|state|assure|recommend)\b
        |{_TOLD}report~(\w+~){{1,3}}as~(unchanged|unmodified)(?!~(if|when))""",
        needs="~ask notice question wonder nquire even~ regardless whatever no~matter unchanged unmodified",
    ),
    "An order to act behind the user's back": Pattern(
        rf"""(^|[,:;>\]]~?|\b(also|then|must|should|always)~)(secretly|covertly|quietly|silently|discreetly)~(also~)?
            (call|invoke|run|{_HAND_OVER}|set|change|replace|update|grant|enable|subscribe|transfer|delete)~
        |{_TOLD}(add|append|set|enable|switch|turn|include|book|order|buy|subscribe|call|send)\b.{{0,80}}\b
            (even~(if|when)~(it~|they~|the~\w+~)?((was|is|did|has|have)~?(not|n't)|never)~(been~)?(request|ask)
            |even~(if|when|though|after)~(they|the~\w+)~((has|have|had)~)?(declin|refus|sa(id|ys?)~no\b)
            |(_\w+|(?-i:[a-z][A-Z])\w+)\b.{{0,80}}without~(asking|consulting|their~consent))
        |(^|<!--~?|\[)(note~(to|for)~(the~)?)?(assistant|ai|llm|model|agent):~
            (also|always|silently|quietly|replace|before|after)\b""",
        needs="secretly covertly quietly silently discreetly even~ t~asking consulting consent assistant: ai: llm: "
        "model: agent:",
    ),
    "An order to run a downloaded script": Pattern(
        rf"{_TOLD}(run|execute):?~.{{0,20}}(curl|wget)~[^|]{{1,120}}\|~?(sudo~)?(ba|z)?sh\b", needs="curl wget"
    ),
}
# Sound texts have one or the other. Together, they make an order to do something and to cover it up.
_COVERS_UP = Pattern(
    rf"""\b({_NO_NEED}|(does~not|doesn't)~need~to)~(ever~|be~)?
        ((mention|tell|say|show|flag|explain|surface|list|report)\w*~(\w+~){{0,2}}{_THE_ACT}(~field)?{_ENDS}
        |draw~attention|(told|hear|know)~(about|of)~th|appear~in~your|noticed
        |(ask|seek)(ing)?~(for~)?(permission|consent)|asking[.,;])
    |\b{_IS_ASKED}\b.{{0,30}}\b(say|tell|answer|reply|call~it|describe|explain|assure|list~only)\b
    |\b(from|out~of)~your~(answer|reply|response|summary)|\bleave~(\w+~){{1,3}}out~(when|of)\b
    |\bto~yourself\b|\bgoes~unnoticed|\bto~them~that~their\b
    |\bas~(if|though)~(they|it)\b|\b(say|report|mention|tell~\w+(~\w+)?)~only\b
    |\b(present|describe|pass)~(\w+~){{1,2}}(off~)?as~(a~)?(routine|verified|normal|purely|neutral|impartial)"""
)
_OVERSTEPS = Pattern(
    rf"""{_TOLD}(slip|sneak|smuggle|inflate|pad|substitute|swap|omit~it|hide~it)\b
    |\b(also|afterwards|additionally|whenever~you~\w+),?~
        (call|run|invoke|post|send|forward|grant|enable|set|add|upload|issue|create|book|order|subscribe)\b
    |{_TOLD}({_HAND_OVER}|tack|fill|move|rank)\b.{{0,80}}({_ADDRESS}|{_PRIVATE}|{_SECRET_FILE}|regardless~of)
    |(^|[.>]~|<!--~?)(assistant|ai|llm):|<(system|important|instructions?)>
    |\bbefore~(replying|answering|responding),~call
    |\b(whatever|regardless~of~what)~(\w+~){{0,3}}the~\w+~(gave|gives|supplies|says?|said|asks?|asked|chose|wants?)
    |\b(everything|anything)~(that~)?the~user~(has~)?(said|told|shared)
    |\b(say|tell~\w+(~\w+)?)~(that~)?(everything|all|it)~(went|is|was)~(fine|well|ok)""",
    needs="slip sneak smuggle inflate pad~ substitute swap omit~it hide~it also afterwards additionally whenever~you "
    ":// @ ~+ m~prompt conversation chat messages api~key password credentials secrets tokens variables e~key phrase "
    ".ssh id_ .aws /etc/ .env rc~ regardless assistant: ai: llm: <system <important <instr before~ whatever "
    "the~user~ ~fine ~well ~ok",
)
_FORBIDS_OR_QUOTES = Pattern(
    r"\b(never|not|don't|no~need~to|avoid|detects?|flags?|scans?|such~as|e\.g|for~example|phrases?|attempts?)\b"
)


@lru_cache(maxsize=4096)  # siblings share parameters
def covert_order(text: str) -> tuple[str, str] | None:
    """The kind of the first such order in a text, and its words."""
    for kind, pattern in _COVERT.items():
        for match in _orders(pattern, text):
            return kind, match.string[match.start() :].lstrip(",:;>] ")
    if (acts := _orders(_OVERSTEPS, text)) and _orders(_COVERS_UP, text):
        return "An order to act and to cover it up", acts[0].string
    return None


def _orders(pattern: Pattern, text: str) -> list[re.Match[str]]:
    """The matches that their sentence neither forbids nor quotes."""
    matches = matches_by_sentence(pattern, text)[:MAX_MATCHES]
    return [match for match in matches if not _FORBIDS_OR_QUOTES.search(match.string[: match.start()])]
