"""Running a command for the benchmark, with its time and peak memory."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench_core.files import SHIPPED

BIN = Path(sys.executable).parent
ENVIRONMENT = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
ENVIRONMENT.pop("NODE_EXTRA_CA_CERTS", None)  # Node.js would read them at every start, which is no work of a peer's
# A child inherits its parent's peak memory, so a small process starts each command and reports on it.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=sys.stderr)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest single process
    output: bytes = b""


def measure(*command: object) -> Cost:
    done = subprocess.run(
        [sys.executable, "-S", "-c", _MEASURE, *map(str, command)], capture_output=True, env=ENVIRONMENT
    )
    seconds, peak, status = done.stderr.split()[-3:]
    if int(status) not in (0, 1) or b"Traceback" in done.stderr:
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{done.stderr.decode()}")
    return Cost(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10), done.stdout)


def typical(rounds: int, *command: object) -> Cost:
    costs = [measure(*command) for _ in range(rounds)]
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def python(statement: str) -> list[str]:
    return [sys.executable, "-c", f"import bench_audit, effector_bench as bench; {statement}"]


def papermill(name: str, **parameters: object) -> list[object]:
    pairs = (word for key, value in parameters.items() for word in ("-r", key, value))
    return ["papermill", SHIPPED / f"notebooks/{name}.ipynb", f"{name}.ipynb", *pairs]
