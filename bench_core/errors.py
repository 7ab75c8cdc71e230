"""The one error that users are meant to read."""


class BenchError(Exception):
    """Bad input or a broken toolchain. The message names the file and place; commands exit with 2."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback."""
        return [f"BenchError: {self}"]


def require_choice(what: str, value: object, choices: "tuple[str, ...]") -> None:
    """Refuse a value that is not one of the choices, and list them."""
    if value not in choices:
        raise BenchError(f"unknown {what} {value!r}; choose from {', '.join(choices)}")
