"""Numbers in words and cells: halves round up, a minus is a minus sign, and zero has no sign."""

import math

import pandas as pd

from bench_core.stats import half_up

_MOST_PLACES = 6


def count(number: float, one: str, many: str = "") -> str:
    """`count(2, "tool")` is "2 tools", and `count(1, "case is", "cases are")` is "1 case is"."""
    return f"{number:,.0f} {one if number == 1 else many or one + 's'}"


def decimals(value: float, places: int = 2) -> str:
    if pd.isna(value) or math.isinf(value):
        return "n/a"
    rounded = half_up(value * 10**places) / 10**places
    return f"{rounded:,.{places}f}".replace("-", "−")


def out_of(value: float, best: float, places: int) -> str:
    """As `decimals`, with more places where rounding would make a score look perfect: 0.997, and not 1.00."""
    while value < best and places < _MOST_PLACES and decimals(value, places) == decimals(best, places):
        places += 1
    return decimals(value, places)


def ratio(value: float) -> str:
    """A score from 0 to 1, such as F1."""
    return out_of(value, 1, 2)


def percent(share: float) -> str:
    return "n/a" if pd.isna(share) else f"{out_of(100 * share, 100, 1)}%"


def signed_number(value: float, places: int = 0) -> str:
    number = decimals(value, places)
    is_unsigned = number in ("n/a", decimals(0, places)) or value < 0
    return number if is_unsigned else f"+{number}"


def interval(row: "pd.Series[float]") -> str:
    """A row's `delta`, then its `low` and `high` bounds."""
    delta, low, high = (signed_number(row[key]) for key in ("delta", "low", "high"))
    return delta if pd.isna(row["low"]) else f"{delta} [{low}, {high}]"
