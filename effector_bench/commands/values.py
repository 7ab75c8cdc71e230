"""Types for the values of options."""

from argparse import ArgumentTypeError


def not_empty(text: str) -> str:
    """For an option that names something to judge or to gate on. `--baseline "$UNSET"` must not pass unnoticed."""
    if not text.strip():
        raise ArgumentTypeError("its value is empty; is a variable unset?")
    return text


def share(text: str) -> float:
    return float(text.removesuffix("%")) / 100 if text.endswith("%") else float(text)
