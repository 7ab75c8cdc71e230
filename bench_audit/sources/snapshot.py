"""A snapshot: what a running server listed, saved so that it can be audited or compared later."""

from typing import Any

import msgspec

from bench_audit.sources.listing import Listing, Protocol
from bench_core.contract import Json
from bench_core.files import convert
from bench_core.results import FORMAT_VERSION
from bench_core.saved import GENERATOR, require_readable_version


class _Snapshot(msgspec.Struct, rename="camel", omit_defaults=True):
    tools: list[Any]  # as the server sent them, so a provider's key such as `input_schema` stays a fault
    instructions: str = ""
    prompts: list[Any] = []
    resources: list[Any] = []
    protocol: Protocol | None = None
    has_null_cursor: bool = False
    first_page_size: int = 0


def read_snapshot(name: str, document: Json, source: str) -> Listing:
    require_readable_version(document, source)
    return Listing(name, **msgspec.structs.asdict(convert(document, _Snapshot, source)))


def snapshot_of(listing: Listing) -> Json:
    saved = msgspec.convert(listing, _Snapshot, from_attributes=True)
    content: Json = msgspec.json.decode(msgspec.json.encode(saved))
    return {"generator": GENERATOR, "snapshot": FORMAT_VERSION} | content
