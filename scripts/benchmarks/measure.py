"""Time one side of a case in a process of its own, and watch its memory."""

import gc
import subprocess
import time
import warnings
from contextlib import suppress
from typing import NamedTuple

import psutil

from benchmarks.cases import Call

SAMPLE_SECONDS = 0.05
ENOUGH_SECONDS = 3
"""A side is not run again once its runs have taken this long."""


class Measured(NamedTuple):
    seconds: float
    peak_bytes: int


def best_time(call: Call, repeats: int) -> float:
    """The shortest of several calls, each on an input prepared afresh."""
    times: list[float] = []
    with warnings.catch_warnings(action="ignore"):
        while len(times) < repeats and sum(times) < ENOUGH_SECONDS:
            timed = call()
            if not times or times[-1] > SAMPLE_SECONDS:
                gc.collect()
            start = time.perf_counter()
            timed()
            times.append(time.perf_counter() - start)
            del timed
    return min(times)


def watch(command: list[object]) -> tuple[Measured, str]:
    """A command's time, the peak of its processes' memory added up, and what it printed."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        while True:
            try:
                output, errors = process.communicate(timeout=SAMPLE_SECONDS)
                break
            except subprocess.TimeoutExpired:
                with suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
    if process.returncode:
        raise ChildProcessError(f"{command} ended with status {process.returncode}:\n{errors}")
    return Measured(time.perf_counter() - start, peak), output
