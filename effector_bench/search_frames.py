"""Tool search as a tidy DataFrame."""

import pandas as pd

from bench_audit.model import Audit
from bench_audit.search import SHOWN, as_row
from bench_core.contract import Json


def request_frame(audit: Audit) -> pd.DataFrame:
    """A row per example request, with each engine's rank (NA for no score) and whether that finds the tool."""
    rows = [{"server": server.name, **as_row(request)} for server in audit.servers for request in server.requests]
    return search_frame(rows, "server")


def search_frame(rows: list[Json], first_column: str) -> pd.DataFrame:
    ranks = dict.fromkeys(SHOWN, "Int64")
    found = {f"foundBy{engine.title()}": "bool" for engine in SHOWN}
    columns = [first_column, "tool", "request", *ranks, *found, "rival"]
    return pd.DataFrame(rows, columns=columns).astype(ranks | found)
