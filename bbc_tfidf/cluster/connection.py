"""Start a local cluster, or join a running one and check that it can do the job."""

import logging
import os
import pkgutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import dask
from dask.utils import parse_bytes
from distributed import Client, LocalCluster

from bbc_tfidf.errors import InputError, whole_number
from bbc_tfidf.threads import cores
from bbc_tfidf.version import __version__

WAIT_SECONDS = 5
LOOPBACK = "127.0.0.1"


@contextmanager
def connect(address: str, scratch: Path, workers: int | None, memory: str | None) -> Iterator[Client]:
    """A client for "local", with workers that end with the block, or for a scheduler's address."""
    with ExitStack() as stack:
        # Dask logs each task's error with its traceback. The caller gets the error itself.
        stack.enter_context(dask.config.set({"logging.distributed": "critical"}))
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        if address == "local":
            cluster = stack.enter_context(_local_cluster(scratch, workers, memory))
            yield stack.enter_context(Client(cluster))
            return
        if workers is not None or memory is not None:
            raise InputError(
                "--workers and --worker-memory need '--cluster local'. A running cluster has its own."
            )
        client = stack.enter_context(_join(address))
        _check_workers(client, address, scratch)
        yield client


def _local_cluster(scratch: Path, workers: int | None, memory: str | None) -> LocalCluster:
    try:
        limit = "auto" if memory is None else parse_bytes(memory)
    except ValueError:
        raise InputError(f"--worker-memory takes a size such as 1.5GB, not {memory!r}.") from None
    return LocalCluster(
        n_workers=cores() if workers is None else whole_number("--workers", workers),
        threads_per_worker=1,
        memory_limit=limit,
        host=LOOPBACK,
        # Dask serves HTTP even with no dashboard, and on every interface unless it is told which.
        dashboard_address=f"{LOOPBACK}:0",
        worker_dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(scratch),
        silence_logs=logging.CRITICAL,
    )


def _join(address: str) -> Client:
    if not address.rpartition(":")[2].isdigit():
        raise InputError(f"--cluster takes 'local' or an address such as tcp://host:8786, not {address!r}.")
    try:
        return Client(address, timeout=WAIT_SECONDS)
    except (OSError, ValueError, TypeError, RuntimeError):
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
    versions = client.run(pkgutil.resolve_name, name, on_error="return")
    try:
        versions[address] = client.run_on_scheduler(pkgutil.resolve_name, name)
    except (ImportError, AttributeError):
        versions[address] = None
    for where, version in versions.items():
        if version != __version__:
            has = f"version {version} of bbc-tfidf" if isinstance(version, str) else "no version of bbc-tfidf"
            raise InputError(
                f"{where} has {has}, and this is {__version__}. Install the same one everywhere."
            )
    for where, sees in client.run(os.access, str(scratch), os.W_OK).items():
        if not sees:
            raise InputError(f"The worker at {where} cannot write beside the output. Choose a shared folder.")
