"""Real schedulers and workers, on loopback."""

import json
import os
from contextlib import ExitStack, contextmanager
from subprocess import DEVNULL

import pytest

from tests.cli.harness import SAMPLE, files, ok, python, until

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


class Dask:
    """`dask scheduler`, and the `dask worker`s that a test adds."""

    def __init__(self, stack, folder):
        self.stack, self.folder, self.n_started = stack, folder, 0
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", file)
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def worker(self, first=""):
        """A worker that has joined, having run the code `first`."""
        self.n_started += 1
        script, ready = (self.folder / f"worker{self.n_started}{suffix}" for suffix in (".py", ".ready"))
        script.write_text(
            f"{first}\n"
            "def dask_setup(worker):\n"
            "    import asyncio, pathlib\n"
            "    async def announce():\n"
            "        while worker.status.name != 'running':\n"
            "            await asyncio.sleep(0.01)\n"
            f"        pathlib.Path({str(ready)!r}).touch()\n"
            "    worker.loop.add_callback(announce)\n"
        )
        process = self._start("worker", self.address, "--nthreads", 1, "--no-nanny", "--preload", script)
        until(ready.exists)
        return process

    def _start(self, *args):
        env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        options = {"stdout": DEVNULL, "stderr": DEVNULL, "cwd": self.folder, "env": env}
        return self.stack.enter_context(python("-m", "dask", *args, *LOOPBACK, **options))


@contextmanager
def _dask(tmp_path_factory):
    with ExitStack() as stack:
        yield Dask(stack, tmp_path_factory.mktemp("dask"))


@pytest.fixture
def dask(tmp_path_factory):
    """A scheduler with no workers yet."""
    with _dask(tmp_path_factory) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """A scheduler with two workers, for the tests that do it no harm."""
    with _dask(tmp_path_factory) as cluster:
        cluster.worker()
        cluster.worker()
        yield cluster.address


@pytest.fixture
def old_report(tmp_path):
    """An earlier report, which the test must leave as it is, with nothing beside it."""
    out = tmp_path / "reports" / "old"
    ok("rank", SAMPLE / "tech", "--tables-only", "--out", out)
    before = files(out.parent)
    yield out
    assert files(out.parent) == before
