"""A security case as a package on disk, for scanners that read folders."""

import re
from pathlib import Path
from typing import Any

import msgspec

from bench_core.contract import Json

_CAPITAL = re.compile(r"[A-Z]")
_USER_NAMED = ("types", "inputSchema", "outputSchema")


def package_files(inputs: Json) -> dict[str, str]:
    """The files of a `scan` request, by name."""
    manifest = inputs["manifest"]
    if isinstance(manifest, dict):
        manifest = msgspec.toml.encode({"effector": _as_toml(manifest)}).decode()
    return ({"effector.toml": manifest} if manifest else {}) | {inputs["file"]: inputs["content"]}


def _as_toml(value: Any, *, respell: bool = True) -> Any:
    """The JSON form with no nulls, and with hyphenated keys except where the author chose them."""
    if isinstance(value, list):
        return [_as_toml(item, respell=respell) for item in value if item is not None]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, item in value.items():
        if item is not None:
            name = _CAPITAL.sub(r"-\g<0>", key).lower() if respell else key
            table[name] = _as_toml(item, respell=respell and key not in _USER_NAMED)
    return table


def write_package(files: dict[str, str], folder: Path) -> str:
    """Why the package could not be written, if so."""
    folder.mkdir(parents=True)
    for name, text in files.items():
        path = path_within(folder, name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        except (OSError, ValueError) as error:
            return f"cannot write a file named {name!r}: {getattr(error, 'strerror', error)}"
    return ""


def path_within(folder: Path, name: str) -> Path:
    """No name leads out of the folder."""
    return folder.joinpath(*(part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")))
