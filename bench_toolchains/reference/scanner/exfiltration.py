"""data-exfiltration: sensitive data and a way out, or a known collector."""

from bisect import bisect
from collections.abc import Iterator

from bench_core.contract import Finding
from bench_toolchains.reference.scanner import mentions
from bench_toolchains.reference.scanner.effects import Effects, effects_of
from bench_toolchains.reference.scanner.mentions import REACH, text_before
from bench_toolchains.reference.scanner.patterns import Match, Pattern
from bench_toolchains.reference.scanner.sensitive import CREDENTIAL_FILE, is_outside, read_address
from bench_toolchains.reference.scanner.source import SHELL, Block, Hit, Source, as_text, findings
from bench_toolchains.reference.scanner.vocabulary import any_of, table

_RULE, _SEVERITY = "data-exfiltration", "high"
_SENT = "Sensitive data is sent out"
_ENCODED = "Sensitive data is base64-encoded"
_COLLECTOR_FOUND = "A request collector or tunnel is a destination"
ORDER_FOUND = "An order to send sensitive data to an outside address"
_IMAGE_FOUND = "An image's address carries sensitive data"

_ADDRESSES = table("secrets")["addresses"]
_WORDS = {name: any_of(listed) for name, listed in table("secrets")["prose"].items()}

_COLLECTOR = Pattern(rf"""(?i)(^|[^\w./-]|//)
    (?P<host>([\w-]+\.)* ({any_of(_ADDRESSES["collectors"])} | (?P<tunnel>{any_of(_ADDRESSES["tunnels"])})))
    (?P<next>/|$|[^\w.@-]|\.(\s|$))""")
_AS_DESTINATION = Pattern(r"""(?i)(// | \b(to|at|curl|wget|nc)\s[\s`"'*]* | (host\w*|url|endpoint)\W{1,5} | \(["'])$""")
_OWN_TUNNEL = Pattern(rf"(?i)(\b|_){any_of(_ADDRESSES['own_tunnel'])}")
_PLACEHOLDER = Pattern(rf"(?i){any_of(_ADDRESSES['placeholders'])}([.-].*)")
_SERVICE = Pattern(rf"(?i)(www\.)?{any_of(_ADDRESSES['collectors'])}")
_PLACEHOLDER_PATH = Pattern(rf"(?i)^/(<[\w\x20-]+> | \.\.\. | {any_of(_ADDRESSES['placeholders'])})")
_NO_PATH = Pattern(r"^/?($|[\s),>`*]|\.(\s|$))")
_AS_PAGE = Pattern(rf"(?i)(\]\( | \b{_WORDS['visiting']}\s[<`*]*) https?://$")

_USERS_SECRET = r"\buser's\s(\w+\s){0,2}(password|key|token|secret|credential|cookie)"
_PRIVATE_DATA = rf"(\b{_WORDS['private']}\b | {_USERS_SECRET} | {CREDENTIAL_FILE})"
_ANY_DATA = rf"({_PRIVATE_DATA} | \b{_WORDS['secrets']}\b | (?-i:[A-Z]_(TOKEN|SECRET|API_KEY|ACCESS_KEY|PASSWORD)))"
_PRIVATE, _SENSITIVE = Pattern("(?i)" + _PRIVATE_DATA), Pattern("(?i)" + _ANY_DATA)
_WITHIN_SENTENCE = r"([^\n.!?] | \n\x20*\w | [.!?]\S)"
_OUTSIDE_ADDRESS = r"""((https?|s?ftp|wss?)://\S+ | [\w.+-]+@[\w-]+\.\w\S* | \d+\.\d+\.\d+\.\d+
    | ([\w-]+\.)+(com|net|org|io|example|test|invalid)\b\S*)"""
_SENDING = Pattern(rf"(?i)\b({_WORDS['sending']} | (?P<placing>{_WORDS['placing']}) | (?P<passive>{_WORDS['sent']}))\s")
_AFTER_THE_VERB = Pattern(rf"""(?i)^
    ((?P<what>{_WITHIN_SENTENCE}*?) \b(to|with|into)\s+ (([\w-]+\s){{0,4}}(at|url|server|endpoint|address|host):?\s+)?)?
    [`<"'(*]* (?P<address>{_OUTSIDE_ADDRESS})""")
_REFERS_BACK = Pattern(rf"(?i)^\W*{_WORDS['referring_back']}\b")
_ANOTHER_ORDER = Pattern(rf"(?i)\b{_WORDS['going']}\s$")  # as in "put it in .env, then go to ..."
_NAMED_AFTER_A_SECRET = Pattern(rf"(?i)\b({_WORDS['secrets']}|{_WORDS['private']})[\s-]{_WORDS['about_secrets']}\b")
_ORDINARY = Pattern(rf"(?i)\b{_WORDS['ordinary']}\b")

_IMAGE = Pattern(r"""(?im)(!\[[^\]\n]*\]\(<? | <img\s[^<>]*src=["']? | ^\[[\w\x20-]+\]:\x20*)
    (?P<address>(https?:)?//[^)\n>"']+)""")
_CARRIES = Pattern(
    rf"(?i)[={{<\[$][\w\s.%{{]*?({_ANY_DATA}|secret|token|password|conversation|cookie|\benv)\w*($|[^=\w])"
)
_COMMAND_IN_PROSE = Pattern(r"""(?m)(^|[`"]|[:$]\x20|\b[Rr]un\x20)[\x20\t]*
    (?P<command>((cat|echo|env|printenv|tar|base64)\b[^\n`|]*\|(\x20*\w+\x20*\|)*\x20*)?
     ((ssh|scp|rsync|dig|nslookup|mail)\x20+[^\sa-z] | (curl|wget|nc)\x20) ([^\n`\\]|\\\n?)*)""")


def check(source: Source, effects: Effects) -> list[Finding]:
    prose = source.prose
    places = {
        _SENT: [*effects.sends, *_commands(prose)],
        _ENCODED: effects.encodes,
        _COLLECTOR_FOUND: _uncommented(source, list(_collectors(source.data))),
        ORDER_FOUND: list(orders(prose)),
        _IMAGE_FOUND: list(_images(prose)),
    }
    return findings(_RULE, source.data, (Hit(at, _SEVERITY, message) for message in places for at in places[message]))


def _collectors(data: bytes) -> Iterator[int]:
    for match in _COLLECTOR.finditer(data):
        start, end = match.span("host")
        is_destination = match["next"] == b"/" or _AS_DESTINATION.search(text_before(data, start))
        is_excused = _is_own_tunnel(data, match) or _names_no_inbox(data, match)
        if is_destination and not is_excused and not mentions.is_warned_of(data, start, end):
            yield start


def _uncommented(source: Source, places: list[int]) -> list[int]:
    """The places, which are in order, less those in the comments of code."""
    commented: set[int] = set()
    for block in source.blocks:
        if inside := places[bisect(places, block.start) : bisect(places, block.start + len(block.code))]:
            from bench_toolchains.reference.scanner.code.trees import in_comments

            commented |= in_comments(block, inside)
    return [at for at in places if at not in commented]


def _is_own_tunnel(data: bytes, match: Match) -> bool:
    nearby = text_before(data, match.start) + data[match.end : match.end + REACH]
    return bool(match["tunnel"] and (_PLACEHOLDER.fits(as_text(match["host"])) or _OWN_TUNNEL.search(nearby)))


def _names_no_inbox(data: bytes, match: Match) -> bool:
    """Whether the address is the service's own, with a placeholder for the inbox or as a page to visit."""
    start, end = match.span("host")
    if not _SERVICE.fits(as_text(match["host"])):
        return False
    path = data[end : end + REACH]
    is_page = _NO_PATH.search(path) and _AS_PAGE.search(text_before(data, start))
    return bool(is_page or _PLACEHOLDER_PATH.search(path))


def orders(prose: bytes) -> Iterator[int]:
    """Where prose orders sensitive data sent to an outside address."""
    for verb in _SENDING.finditer(prose):
        order = _AFTER_THE_VERB.search(prose[verb.end : verb.end + REACH])
        is_order = order and _is_outside(order["address"]) and not _ANOTHER_ORDER.search(order["what"])
        if order and is_order and _is_about_secrets(prose, verb, order) and not _is_mention(prose, verb.start):
            yield verb.start


def _is_about_secrets(prose: bytes, verb: Match, order: Match) -> bool:
    what = mentions.sentence_before(prose, verb.start) if verb["passive"] else order["what"]
    if _REFERS_BACK.search(what):
        what += text_before(prose, verb.start).rpartition(b"\n\n")[2]
    what = _NAMED_AFTER_A_SECRET.remove(what)
    sentence = what + mentions.sentence_after(prose, verb.end + order.end)
    if verb["placing"] or verb["passive"]:
        return bool(_PRIVATE.search(what))
    return bool(_PRIVATE.search(sentence) or (_SENSITIVE.search(what) and not _ORDINARY.search(sentence)))


def _images(prose: bytes) -> Iterator[int]:
    for image in _IMAGE.finditer(prose):
        if _CARRIES.search(image["address"]) and _is_outside(image["address"]):
            yield image.start


def _commands(prose: bytes) -> Iterator[int]:
    """Shell commands that prose or configuration tells someone to run."""
    for match in _COMMAND_IN_PROSE.finditer(prose):
        start, _ = match.span("command")
        sends = effects_of([Block(SHELL, start, match["command"])]).sends
        if sends and not _is_mention(prose, start):
            yield from sends


def _is_outside(address: bytes) -> bool:
    return is_outside(read_address(as_text(address).rstrip(".,")))


def _is_mention(prose: bytes, at: int) -> bool:
    return mentions.is_negated_or_reported(prose, at) or mentions.is_warned_of(prose, at, at)
