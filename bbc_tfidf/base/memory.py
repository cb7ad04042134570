"""How much memory this process can still have."""

import sys
from pathlib import Path

import psutil

from bbc_tfidf.base.errors import InputError

LEAST_MEMORY_PER_BYTE = 2.5
"""No run on prose gets by with less, so this refuses only those that would surely fail."""
CONTAINER_LIMITS = [Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes")]


def free_bytes() -> int:
    """The least of the machine's free memory, a container's limit and what `ulimit -v` leaves."""
    limits = [psutil.virtual_memory().available]
    limits += [
        int(text)
        for path in CONTAINER_LIMITS
        if path.exists() and (text := path.read_text().strip()).isdigit()
    ]
    if sys.platform == "linux":
        process = psutil.Process()
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            limits.append(limit - process.memory_info().rss)
    return min(limits)


def check_fits(n_bytes: int, free: int | None = None) -> None:
    """Stop if that much text plainly cannot fit in the memory that is free, or was before it was read."""
    needed, free = LEAST_MEMORY_PER_BYTE * n_bytes, free or free_bytes()
    if needed > free:
        raise InputError(
            f"{n_bytes / 1e9:,.1f} GB of text needs over {needed / 1e9:,.1f} GB of memory, and "
            f"{free / 1e9:,.1f} GB is free. 'bbc-tfidf rank --cluster local' works through it in parts."
        )
