"""Start a local cluster, or join a running one and check that it can do the job."""

import asyncio
import os
import pkgutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import dask
from dask.utils import parse_bytes
from distributed import Client, LocalCluster, Security, comm

from bbc_tfidf.base.errors import InputError, whole_number
from bbc_tfidf.base.parallel import cores
from bbc_tfidf.base.stopping import starting_workers
from bbc_tfidf.version import __version__

WAIT_SECONDS = 5
LOOPBACK = "127.0.0.1"
LEAST_WORKER_BYTES = 400_000_000
"""A worker needs most of this for its libraries, and with less would be restarted for ever."""
LOCAL_SETTINGS = {
    # A worker that pauses for want of memory has no other task to finish, so would never resume.
    "distributed.worker.memory.pause": False,
    # A worker reads office files in processes of its own, so that one which crashes its reader costs no more.
    "distributed.worker.daemon": False,
    "distributed.worker.profile.enabled": False,
    # Dask's own value has malloc hand back every array at once, and fetching them again costs a quarter more.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": 64 << 20,
    "distributed.nanny.pre-spawn-environ.MALLOC_MMAP_THRESHOLD_": 16 << 20,
}


@dataclass(frozen=True)
class Cluster:
    """Where to run: "local", with its number of workers and the memory of each, or a scheduler's address."""

    address: str
    workers: int | None = None
    memory: str | None = None

    def __post_init__(self) -> None:
        if self.address == "local":
            self.n_workers(), self.memory_limit()
        elif not self.address.rpartition(":")[2].isdecimal():
            raise InputError(
                f"--cluster takes 'local' or an address such as tcp://host:8786, not {self.address!r}."
            )
        elif self.workers is not None or self.memory is not None:
            raise InputError(
                "--workers and --worker-memory need '--cluster local'. A running cluster has its own."
            )

    def n_workers(self) -> int:
        return cores() if self.workers is None else whole_number("--workers", self.workers)

    def memory_limit(self) -> int | str:
        if self.memory is None:
            return "auto"
        try:
            limit = parse_bytes(self.memory)
        except (ValueError, OverflowError):
            limit = 0
        if limit < LEAST_WORKER_BYTES:
            raise InputError(
                f"--worker-memory takes a size of {LEAST_WORKER_BYTES // 10**6}MB or more, such as 1.5GB, "
                f"not {self.memory!r}."
            )
        return limit


@contextmanager
def connect(cluster: Cluster, scratch: Path) -> Iterator[Client]:
    """A client. Local workers end with the block."""
    with ExitStack() as stack:
        if cluster.address == "local":
            stack.enter_context(dask.config.set(LOCAL_SETTINGS))
            # Dask cannot close a cluster that has only half started.
            with starting_workers():
                client = stack.enter_context(Client(stack.enter_context(_local_cluster(cluster, scratch))))
        else:
            client = stack.enter_context(_join(cluster.address))
            _check_workers(client, cluster.address, scratch)
        yield client


def _local_cluster(cluster: Cluster, scratch: Path) -> LocalCluster:
    return LocalCluster(
        n_workers=cluster.n_workers(),
        threads_per_worker=1,
        memory_limit=cluster.memory_limit(),
        host=LOOPBACK,
        # Dask serves HTTP even with no dashboard, and on every interface unless it is told which.
        dashboard_address=f"{LOOPBACK}:0",
        worker_dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(scratch),
        preload=["bbc_tfidf.cluster.quiet"],
    )


def _join(address: str) -> Client:
    async def greet() -> None:
        (await comm.connect(address, **Security().get_connection_args("client"))).abort()

    try:
        # A client alone would wait for ever at a port that accepts and then says nothing.
        asyncio.run(asyncio.wait_for(greet(), WAIT_SECONDS))
        return Client(address, timeout=WAIT_SECONDS)
    except Exception:  # Whatever else listens at that port can make Dask fail in any way.
        raise InputError(
            f"No Dask scheduler answers at {address!r}. Start one, or use '--cluster local'."
        ) from None


def _check_workers(client: Client, address: str, scratch: Path) -> None:
    try:
        client.wait_for_workers(1, timeout=WAIT_SECONDS)
    except TimeoutError:
        raise InputError(f"The scheduler has no workers. Start some with 'dask worker {address}'.") from None
    # Only the standard library is called, which is there even where this package is not.
    name = "bbc_tfidf:__version__"
    for worker, version in client.run(pkgutil.resolve_name, name, on_error="return").items():
        check_version(f"The worker at {worker}", version, __version__)
    try:
        version = client.run_on_scheduler(pkgutil.resolve_name, name)
    except (ImportError, AttributeError):
        version = None
    check_version("The scheduler", version, __version__)
    for worker, sees in client.run(os.access, str(scratch), os.W_OK).items():
        if not sees:
            raise InputError(f"The worker at {worker} cannot write to the output. Choose a shared folder.")


def check_version(who: str, version: object, wanted: str) -> None:
    if version != wanted:
        has = f"version {version} of bbc-tfidf" if isinstance(version, str) else "no version of bbc-tfidf"
        raise InputError(f"{who} has {has}, and the command has {wanted}. Install the same one everywhere.")
