"""Running one computation in a process of its own, where running out of time or memory harms nothing else."""

import faulthandler
import os
import resource
from collections.abc import Callable
from contextlib import suppress

CPU_SECONDS = 5
EXTRA_MEMORY = 256 * 2**20  # bytes

_FIRST_STATUS = 100  # clear of the statuses that a failure gives


def confined(compute: Callable[[], int]) -> int | None:
    """The function's result, a small number, or None if it passed a limit."""
    import psutil

    memory = psutil.Process().memory_info().vms + EXTRA_MEMORY
    child = os.fork()
    if child == 0:
        status = 1
        try:
            faulthandler.disable()
            os.close(2)  # passing a limit is no fault to report
            for kind, limit in (
                (resource.RLIMIT_CORE, 0),
                (resource.RLIMIT_CPU, CPU_SECONDS),
                (resource.RLIMIT_AS, memory),
            ):
                with suppress(ValueError, OSError):  # a lower limit is in force, or the system has none
                    resource.setrlimit(kind, (limit, limit))
            status = _FIRST_STATUS + compute()
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return status - _FIRST_STATUS if status >= _FIRST_STATUS else None
