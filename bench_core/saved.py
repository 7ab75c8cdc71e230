"""The one reader of the JSON files that the product writes. A file's kind is told from its content alone."""

from codecs import BOM_UTF8
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from bench_core.errors import BenchError
from bench_core.files import decode_text, parse_json
from bench_core.results import FORMAT_VERSION

T = TypeVar("T")

GENERATOR = "effector-bench"


class Kind(StrEnum):
    """Each value completes the sentence "This file holds ..."."""

    RESULTS = "the results of a run"
    AUDIT = "the results of an audit"
    SNAPSHOT = "a snapshot of a server's tools"
    COMPARISON = "a comparison of runs"
    TOOL_COMPARISON = "a comparison of tool lists"
    BADGE = "a badge"
    SARIF = "a SARIF log"
    OTHER = f"other results of {GENERATOR}"


# The first of these keys that one of our files has at its top level tells its kind.
_TELLING_KEYS = {
    "snapshot": Kind.SNAPSHOT,
    "servers": Kind.AUDIT,
    "oldToolchain": Kind.COMPARISON,
    "breaking": Kind.TOOL_COMPARISON,
    "cases": Kind.RESULTS,
    "tools": Kind.RESULTS,
}


def kind_of(document: Any) -> Kind | None:
    """The kind of parsed JSON, or None if the product did not write it."""
    if not isinstance(document, dict):
        return None
    if "schemaVersion" in document and str(document.get("label")).startswith(GENERATOR):
        return Kind.BADGE
    properties = document.get("properties")
    if "runs" in document and isinstance(properties, dict) and properties.get("generator") == GENERATOR:
        return Kind.SARIF
    has_scored_rows = "formatVersion" in document and ("cases" in document or "compositionChains" in document)
    if document.get("generator") != GENERATOR and not has_scored_rows:
        return None
    return next((kind for key, kind in _TELLING_KEYS.items() if key in document), Kind.OTHER)


def require_readable_version(document: dict[str, Any], source: str | Path) -> None:
    """Refuse one of our files that is in a later format. A snapshot gives its version as `snapshot`."""
    versions = [document[key] for key in ("snapshot", "formatVersion") if key in document]
    for version in versions or [None]:
        if version != FORMAT_VERSION:
            raise BenchError(f"{source}: format version {version!r}; this release reads {FORMAT_VERSION}")


def outline(data: bytes) -> dict[str, Any]:
    """The top level of a JSON object, with its long values left undecoded. Empty for anything else."""
    try:
        raw = msgspec.json.decode(data.removeprefix(BOM_UTF8), type=dict[str, msgspec.Raw])
        return {key: msgspec.json.decode(value) if len(value) < 1000 else value for key, value in raw.items()}
    except (ValueError, RecursionError):
        return {}


class SavedFile:
    """A file of one of the wanted kinds, whole and in a format that this release reads. It may be of any size."""

    def __init__(self, path: str | Path, *wanted: Kind) -> None:
        self.path = Path(path).expanduser()
        try:
            self._data = self.path.read_bytes().removeprefix(BOM_UTF8)
        except OSError as error:
            raise BenchError(f"{path}: {error.strerror}") from None
        self.outline = outline(self._data)
        if not self.outline:
            parse_json(decode_text(self._data, str(path)), str(path))  # raises, naming the place of the fault
        self.kind = kind_of(self.outline)
        if self.kind is None:
            raise BenchError(f"{path}: not a result file of {GENERATOR}, where {' or '.join(wanted)} should be")
        if self.kind not in (Kind.BADGE, Kind.SARIF):
            require_readable_version(self.outline, path)
        if self.kind not in wanted:
            raise BenchError(f"{path}: holds {self.kind}, not {' or '.join(wanted)}")

    def decode(self, model: type[T], part: msgspec.Raw | None = None) -> T:
        """The file as `model`, or a part that an earlier call left undecoded."""
        try:
            return msgspec.json.decode(self._data if part is None else part, type=model)
        except (ValueError, RecursionError) as error:
            raise BenchError(f"{self.path}: not a whole result file of {GENERATOR}: {error}") from None
