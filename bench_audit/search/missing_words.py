"""The words that several of a tool's requests use and the tool lacks."""

from collections import Counter
from collections.abc import Collection

from bench_audit.search.words import STOP_WORDS, fastmcp_request_words, fastmcp_tool_words

MAX_WORDS = 5
MIN_REQUESTS = 2  # that must use a word
# A word is only the writer's habit if other tools' requests use it at least half as often as this tool's do.
HABIT_SHARE = 0.5
MIN_OTHER_REQUESTS = 20  # below which a habit cannot be told from chance

# Words of asking, praising and counting, which say nothing of what is asked for.
_SMALL_TALK = """
    able additionally also always another anyone anything appreciate appreciated around assist assistance away back
    based best better came cannot come comprehensive could currently definitely detailed different either else enough
    especially etc even ever every everything exactly extremely find gave get gets getting give given gives giving go
    going gone good got great greatly hello help helpful helps hey hi highly however including information interested
    kind kindly know let like likely little look looking lot lots love made make makes making many may maybe might
    much must need needed needs never new next obtain often ok okay one particular particularly per perhaps please
    possible preferably provide provided provides quite rather really regarding related relevant right said say saying
    see several shall show shows someone something sometimes somewhere specific specifically still stuff suitable sure
    take takes tell thank thanks thing things think thinking though three together try trying two unable upon us use
    used using various via want wanted wants way well whatever whether wish within without wonder wondering would yes
    yet
"""
_EMPTY_WORDS = STOP_WORDS.union(_SMALL_TALK.split())


class MissingWords:
    def __init__(self, all_requests: Collection[str]) -> None:
        self._request_count = len(all_requests)
        self._uses = _uses(all_requests)

    def of(self, tool_text: str, requests: Collection[str]) -> list[str]:
        """The most used first. `papers` is missing beside `paper`, since FastMCP's search matches whole words."""
        known = set(fastmcp_tool_words(tool_text))
        uses = _uses(requests)
        missing = [word for word, count in uses.items() if count >= MIN_REQUESTS and word not in known]
        telling = [word for word in missing if _has_content(word) and not self._is_habit(word, uses, len(requests))]
        telling.sort(key=lambda word: (-uses[word], self._uses[word], word))
        return telling[:MAX_WORDS]

    def _is_habit(self, word: str, own_uses: Counter[str], own_requests: int) -> bool:
        other_requests = self._request_count - own_requests
        if other_requests < MIN_OTHER_REQUESTS:
            return False
        other_uses = self._uses[word] - own_uses[word]
        return other_uses / other_requests >= HABIT_SHARE * own_uses[word] / own_requests


def _uses(requests: Collection[str]) -> Counter[str]:
    """How many of the requests use each word."""
    return Counter(word for request in requests for word in set(fastmcp_request_words(request)))


def _has_content(word: str) -> bool:
    """A word that starts with a digit, such as 2024 or 3pm, is a value in one request and no name for the task."""
    return not word[0].isdigit() and word not in _EMPTY_WORDS
