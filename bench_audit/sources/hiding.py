"""Hiding the credentials that a server repeats. The audit judges what was sent, and hides only in what it writes."""

import re
from collections.abc import Collection
from typing import Any

from msgspec import structs

from bench_audit.sources.listing import Listing
from bench_toolchains.credentials import HIDDEN, hide

REPEATED = f"A server repeats a credential that it was given. It was judged as sent, and is written as {HIDDEN}."

_TELLING_START = 6  # characters of a credential


def without_credentials(value: Any, credentials: Collection[str]) -> Any:
    """A copy of JSON data, with the credentials hidden in each key and text."""
    if isinstance(value, dict):
        return {_hidden(key, credentials): without_credentials(inner, credentials) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [without_credentials(inner, credentials) for inner in value]
    return _hidden(value, credentials) if isinstance(value, str) else value


def listing_without_credentials(listing: Listing, credentials: Collection[str]) -> Listing:
    parts = ("name", "tools", "instructions", "prompts", "resources")
    hidden = {part: without_credentials(getattr(listing, part), credentials) for part in parts}
    return structs.replace(listing, **hidden)


def _hidden(text: str, credentials: Collection[str]) -> str:
    """A finding may quote a text cut short, and so only the start of a credential."""
    text = hide(text, credentials)
    if "…" in text:
        for credential in credentials:
            for cut in re.findall(rf"{re.escape(credential[:_TELLING_START])}[^…]*(?=…)", text):
                if credential.startswith(cut):
                    text = text.replace(f"{cut}…", f"{HIDDEN}…")
    return text
