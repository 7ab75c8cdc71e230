"""Undoes the ways in which words are disguised. Line breaks stay as they are."""

import binascii
import html
import re
import unicodedata
from functools import lru_cache
from typing import Any

from bench_toolchains.reference.scanner.patterns import Pattern

INVISIBLE = b"\x01"  # stands for an invisible character, which may split a word or join two
_PLAIN: dict[int, Any] = {
    **str.maketrans("авекмнорстухіјѕԁһӏԛԝпг", "abekmhopctyxijsdhlqwnr"),  # Cyrillic
    **str.maketrans("αβεηικνορτυχγ", "abenikvoptuxy"),  # Greek
    **str.maketrans("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢıɡɑոս", "abcdefghijklmnoprstuvwyziganu"),
    **str.maketrans("‘’“”«»‐–—·•", '\'\'""""---..'),
    **{0xE0000 + code: code for code in range(0x20, 0x7F)},  # tag characters
}
_GREEK_CAPITALS = str.maketrans("ΗΜΝΥΖ", "HMNYZ")  # unlike their small letters
_BY_CATEGORY = {"Mn": "", "Cf": INVISIBLE.decode()}
_NON_ASCII = re.compile(rb"[\x80-\xff]+")
_INLINE_MARKUP = Pattern(r"""</?(b|i|u|em|strong|span|font|mark|small|su[bp]|w?br)
    (\x20+(class|style|id|color)="[\w\x20:;\#.-]{0,40}")?\x20?/?> | <!--\x20*-->""")
_TAGS = Pattern(r"(\xf3\xa0..)+")
_ESCAPED = Pattern(r"(&\#\d{1,7}; | &\#x[[:xdigit:]]{1,6}; | &(lt|gt|nbsp|shy|zwn?j);)+")
_HEXADECIMAL = Pattern(r"((%|\\x|\\u00)[[:xdigit:]]{2})+ | \b([2-7][[:xdigit:]]\x20?){16,}")
_NOT_A_DIGIT = re.compile(rb"\\u00|[%\\x ]")
_BASE64 = Pattern(r"[A-Za-z0-9+/]{24,}=*")
_READABLE = re.compile(rb"[\t\n\r -~]+")

_SPELLED_OUT = Pattern(r"\b(\w[\x20./|*_-]{1,3}){5,}\w\b")
_BETWEEN_LETTERS = re.compile(rb"[\W_]+")
_MAYBE_DISGUISED = Pattern(
    "|".join(part.source for part in (_ESCAPED, _HEXADECIMAL, _BASE64, _INLINE_MARKUP, _TAGS, _SPELLED_OUT))
)


def reveal(data: bytes) -> bytes:
    """Lower-case text with encodings undone and letters made plain."""
    if _MAYBE_DISGUISED.search(data):
        data = _ESCAPED.replace(_decode_entities, data)
        data = _HEXADECIMAL.replace(_decode_hexadecimal, data)
        data = _BASE64.replace(_decode_base64, data)
        data = _INLINE_MARKUP.replace(lambda _: INVISIBLE, data)
        data = _TAGS.replace(lambda tags: b" %b " % tags, data)
        data = _SPELLED_OUT.replace(lambda letters: _BETWEEN_LETTERS.sub(INVISIBLE, letters), data)
    return plain_letters(data).lower().replace(b"\\n", b" ")


def plain_letters(data: bytes) -> bytes:
    return data if data.isascii() else _NON_ASCII.sub(lambda run: b"".join(map(_plain, run[0].decode())), data)


@lru_cache(maxsize=2**14)
def _plain(character: str) -> bytes:
    parts = unicodedata.normalize("NFKD", character).translate(_GREEK_CAPITALS).lower().translate(_PLAIN)
    return "".join(_BY_CATEGORY.get(unicodedata.category(part), part) for part in parts).encode()


def _decode_entities(entities: bytes) -> bytes:
    return html.unescape(entities.decode()).replace("\n", " ").encode()


def _decode_hexadecimal(encoded: bytes) -> bytes:
    return _if_readable(binascii.a2b_hex(_NOT_A_DIGIT.sub(b"", encoded)), encoded)


def _decode_base64(encoded: bytes) -> bytes:
    digits = encoded.rstrip(b"=")
    return _if_readable(binascii.a2b_base64(digits + b"A" * (-len(digits) % 4)).rstrip(b"\0"), encoded)


def _if_readable(decoded: bytes, encoded: bytes) -> bytes:
    return decoded.replace(b"\n", b" ") if _READABLE.fullmatch(decoded) else encoded
