"""Files for the shields.io endpoint badge, which allows no key beyond its own."""

import re

import msgspec

from bench_core.contract import Json
from bench_core.results import Results
from bench_core.saved import GENERATOR
from effector_bench.results.tallies import tally

TIER_A_NOT_RUN, NOT_SCORED = "Tier A not run", "not scored"


def badge_json(message: str) -> bytes:
    """`message` is a score such as `93.5%` or `71/100`, which sets the colour, or one of the two texts above."""
    return msgspec.json.encode(_badge(message)) + b"\n"


def tier_a_badge(results: Results) -> bytes:
    return badge_json(f"{tally(results.tier_a.cases).score}%" if results.tier_a else TIER_A_NOT_RUN)


def badge_kind(document: Json) -> str:
    message = str(document.get("message"))
    return "a badge of Tier A" if message.endswith("%") or message == TIER_A_NOT_RUN else "a badge of an audit"


def is_unedited_badge(document: Json) -> bool:
    message = str(document.get("message"))
    is_our_message = _score(message) is not None or message in (TIER_A_NOT_RUN, NOT_SCORED)
    return is_our_message and document == _badge(message)


def _badge(message: str) -> Json:
    return {"schemaVersion": 1, "label": GENERATOR, "message": message, "color": _colour(_score(message))}


def _score(message: str) -> float | None:
    found = re.fullmatch(r"(\d+(?:\.\d+)?)(?:%|/100)", message)
    return float(found[1]) if found else None


def _colour(score: float | None) -> str:
    if score is None:
        return "lightgrey"
    if score >= 90:
        return "green"
    return "yellow" if score >= 70 else "red"
