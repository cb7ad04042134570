"""How much memory this process can still have."""

import sys
from pathlib import Path

import psutil

CONTAINER_LIMITS = [Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes")]


def free_bytes() -> int:
    """The least of the machine's free memory, a container's limit and what `ulimit -v` leaves."""
    limits = [psutil.virtual_memory().available]
    limits += [int(text) for path in CONTAINER_LIMITS if path.exists() and (text := path.read_text().strip()).isdigit()]
    if sys.platform == "linux":
        process = psutil.Process()
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            limits.append(limit - process.memory_info().rss)
    return min(limits)
