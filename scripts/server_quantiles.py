"""Write the quantiles behind the audit's percentile: `python scripts/server_quantiles.py FOLDER`.

FOLDER holds a tool list per server. Run this again whenever the blind rubric changes.
"""

import argparse
import datetime
from pathlib import Path

import msgspec

from bench_audit.quantiles import QUANTILES_FILE, Quantiles
from bench_audit.scoring import score_tools
from bench_audit.sources import read_listings
from bench_core.tools.blind import server_score

SOURCE = "open-source MCP servers, most of them as the Toucan data set (TheAgentArk/Toucan) listed them in mid-2025"


def measure(folder: Path, source: str = SOURCE) -> Quantiles:
    servers = [[each.scores["overall"] for each in score_tools(listing.tools)] for listing in read_listings(folder)]
    means = sorted(mean for mean in map(server_score, servers) if mean is not None)
    scores = [means[(2 * hundredth + 1) * len(means) // 200] for hundredth in range(100)]
    return Quantiles(source, datetime.date.today().isoformat(), len(means), sum(map(len, servers)), scores)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--source", default=SOURCE, help="what the servers are, as reports will say it")
    args = parser.parse_args()
    quantiles = measure(args.folder, args.source)
    QUANTILES_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(quantiles), indent=0) + b"\n")
    print(f"{quantiles.servers} servers; the median score is {quantiles.scores[50]}")
