"""Tool search as a tidy DataFrame."""

import pandas as pd

from bench_audit.model import Audit
from bench_audit.search import SHOWN, as_row


def request_frame(audit: Audit) -> pd.DataFrame:
    """A row per example request, with each engine's rank (NA for no score) and whether that finds the tool."""
    rows = [{"server": server.name, **as_row(request)} for server in audit.servers for request in server.requests]
    ranks = dict.fromkeys(SHOWN, "Int64")
    found = {f"foundBy{engine.title()}": "bool" for engine in SHOWN}
    return pd.DataFrame(rows, columns=["server", "tool", "request", *ranks, *found, "rival"]).astype(ranks | found)
