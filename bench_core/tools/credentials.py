"""Names that ask for a credential."""

import re
from functools import lru_cache

from bench_core.tools.words import name_parts

_SECRET = re.compile(
    r"(?:^| )(?:pass(?:word|wd|phrase)|pwd|secret|credentials?|authorization|bearer|jwt|mnemonic|seed phrase"
    r"|(?:api|access|private|secret|signing|encryption|license|master|auth) ?key"
    r"|(?:api|access|auth|oauth|bearer|refresh|session|bot|app|admin|security|personal|webhook"
    r"|github|gitlab|gh|slack|npm|hf) ?token)"
    r"(?: value| hex| base 64| \d+)?$|^token$"
)
_ABOUT_A_SECRET = frozenset(("is", "has", "use", "include", "show", "hide", "require", "reset", "generate", "with"))


@lru_cache(maxsize=8192)
def is_secret_name(name: str) -> bool:
    """Whether a name asks for a credential: `api_key` and `dbPassword`, but not `max_tokens` or `page_token`."""
    parts = name_parts(name)
    return bool(parts) and parts[0] not in _ABOUT_A_SECRET and _SECRET.search(" ".join(parts)) is not None
