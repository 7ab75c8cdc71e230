"""Tool search: whether a client that shows the model only what a search returns would find each tool.

`ranking.rank_requests` does the work. It is not imported here, because it loads numpy.
"""

from bench_audit.search.found import SHOWN, as_row, is_found, no_longer_found, share_found
from bench_audit.search.requests import Requests, RequestsSource

__all__ = ["SHOWN", "Requests", "RequestsSource", "as_row", "is_found", "no_longer_found", "share_found"]
