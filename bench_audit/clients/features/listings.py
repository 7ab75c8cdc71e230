"""Features of a whole list, and of the handshake before it."""

from collections.abc import Iterable, Iterator

from bench_audit.clients.features.registry import listing_feature
from bench_audit.sources.listing import NEW_HANDSHAKE, Listing, name_of
from bench_core.loose import table_at


def _all_if(condition: bool, listing: Listing) -> range:
    return range(len(listing.tools) if condition else 0)


@listing_feature()
def later_page(listing: Listing) -> Iterable[int]:
    """A tool is not on the first page of the list.

    Fix: Send all tools in one page.
    """
    return range(listing.first_page_size or len(listing.tools), len(listing.tools))


@listing_feature()
def null_cursor(listing: Listing) -> Iterable[int]:
    """The list ends with "nextCursor": null.

    Fix: Leave nextCursor out of the last page.
    """
    return _all_if(listing.has_null_cursor, listing)


@listing_feature()
def no_tools_capability(listing: Listing) -> Iterable[int]:
    """The server does not declare the tools capability.

    Fix: Add "tools": {} to its capabilities.
    """
    return _all_if(listing.protocol is not None and "tools" not in table_at(listing.protocol.capabilities), listing)


@listing_feature()
def new_handshake_only(listing: Listing) -> Iterable[int]:
    """The server answers server/discover, and not initialize.

    Fix: Answer both.
    """
    return _all_if(listing.protocol is not None and listing.protocol.handshakes == (NEW_HANDSHAKE,), listing)


@listing_feature()
def repeated_name(listing: Listing) -> Iterable[int]:
    """A later tool has the same name.

    Fix: Rename or remove one of them.
    """
    last = {name_of(tool): index for index, tool in enumerate(listing.tools)}
    return [index for index, tool in enumerate(listing.tools) if last[name_of(tool)] != index]


@listing_feature()
def name_reused(listing: Listing) -> Iterator[int]:
    """An earlier tool has the same name, and other parameters.

    Fix: Rename or remove one of them.
    """
    first: dict[str, set[str]] = {}
    for index, tool in enumerate(listing.tools):
        parameters = set(table_at(tool, "inputSchema", "properties"))
        if first.setdefault(name_of(tool), parameters) != parameters:
            yield index


@listing_feature()
def definitions_share_a_name(listing: Listing) -> Iterator[int]:
    """A definition under $defs has the name of an earlier tool's definition, and other fields.

    Fix: Give definitions that differ different names.
    """
    first: dict[str, set[str]] = {}
    for index, tool in enumerate(listing.tools):
        fields = {
            name: set(table_at(each, "properties")) for name, each in table_at(tool, "inputSchema", "$defs").items()
        }
        if any(first.get(name, own) != own for name, own in fields.items()):
            yield index
        first = fields | first
