"""Whatever goes wrong on a running cluster, the user gets one line and keeps the old report."""

import signal
import socket
import sys

import pandas as pd
import pytest
from distributed import Client

import bbc_tfidf as bt
from bbc_tfidf.cluster import connection, waiting
from tests.cli.harness import SAMPLE, finished, ok, one_line, refused, run_apart, started, until
from tests.cluster.compare import assert_as_in_one_process

pytestmark = pytest.mark.slow


def instead_of(function, code):
    """Code for a worker, which runs `code` in place of a step of its tasks."""
    imports = "import os, pathlib, time\nfrom bbc_tfidf.report import counting, weighing"
    return f"{imports}\ndef step(*args, **_): {code}\ncounting.{function} = weighing.{function} = step"


@pytest.fixture
def command(old_report):
    return ["rank", SAMPLE, "--out", old_report, "--part-size", 0.005, "--cluster"]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "WAIT_SECONDS", 1)
    monkeypatch.setattr(waiting, "PATIENCE_SECONDS", 0.2)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["local", "--drop-duplicates"], "--drop-duplicates does not work"),
        *(
            (["local", "--worker-memory", size], "400MB or more")
            for size in ("much", "1.5", "10MB", "", "1e999")
        ),
        *((["local", "--part-size", size], "--part-size takes") for size in ("0", "nan", "inf")),
        (["tcp://127.0.0.1:1", "--workers", 2], "need '--cluster local'"),
        (["lcoal"], "takes 'local' or an address"),
        ([""], "takes 'local' or an address"),
    ],
)
def test_options_that_cannot_work(command, options, said):
    assert said in refused(*command, *options)


def test_without_the_extra(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install '.[cluster]'" in refused(*command, "local")


@pytest.mark.parametrize("listens", [False, True])
def test_no_scheduler(command, listens):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        before = "from bbc_tfidf.cluster import connection; connection.WAIT_SECONDS = 0.3"
        result = run_apart(*command, f"tcp://127.0.0.1:{port.getsockname()[1]}", before=before)
    assert "No Dask scheduler answers" in one_line(result)


def test_no_workers(dask, command, impatient):
    assert f"'dask worker {dask.address}'" in refused(*command, dask.address)


@pytest.mark.parametrize(
    ("first", "said"),
    [
        ("import bbc_tfidf; bbc_tfidf.__version__ = '0.0.1'", "has version 0.0.1 of bbc-tfidf"),
        ("import sys; sys.modules['bbc_tfidf'] = None", "has no version of bbc-tfidf"),
        (instead_of("build_corpus", "raise KeyError('two\\nlines')"), "The cluster failed with KeyError"),
        (instead_of("weigh", "raise MemoryError"), "for want of memory"),
        (instead_of("tabulate", "raise OSError(28, 'Full')"), "No space left on device"),
    ],
    ids=["other version", "no package", "error", "memory", "full disk"],
)
def test_a_bad_worker(dask, command, first, said):
    dask.worker(first)
    assert said in one_line(run_apart(*command, dask.address))


def test_a_scheduler_with_another_version(dask, command):
    dask.worker()
    with Client(dask.address) as client:
        client.run_on_scheduler(exec, "import bbc_tfidf; bbc_tfidf.__version__ = '0.0.1'", {})
    assert "The scheduler has version 0.0.1" in refused(*command, dask.address)


def test_a_worker_that_joins_late_is_checked_too(dask, command):
    dask.worker("import bbc_tfidf.version; bbc_tfidf.version.__version__ = '0.0.1'")
    assert "A worker has version 0.0.1" in refused(*command, dask.address)


def test_a_worker_that_cannot_see_the_output(address, tmp_path):
    with (
        pytest.raises(bt.InputError, match="Choose a shared folder"),
        connection.connect(connection.Cluster(address), tmp_path / "elsewhere"),
    ):
        pass


def test_a_source_that_workers_cannot_read(address, old_report, tmp_path, monkeypatch):
    (source := tmp_path / "in").mkdir()
    (source / "a.txt").write_text("Moon")
    check = connection._check_workers
    monkeypatch.setattr(
        connection, "_check_workers", lambda *args: (check(*args), (source / "a.txt").unlink())
    )
    message = refused("rank", source, "--out", old_report, "--cluster", address)
    assert "Cannot read" in message
    assert "a.txt" in message


def test_ids_that_repeat_across_parts(address, old_report, tmp_path):
    (source := tmp_path / "in").mkdir()
    for i in range(20):
        pd.DataFrame({"id": [f"d{i % 19}"], "text": [f"Moon {i}"]}).to_parquet(source / f"{i}.parquet")
    message = refused("rank", source, "--out", old_report, "--cluster", address, "--part-size", 1e-6)
    assert "ids are repeated: 'd0'." in message


@pytest.mark.parametrize("step", ["build_corpus", "weigh"])
def test_a_worker_killed_in_mid_run_changes_nothing(dask, tmp_path, step):
    dask.worker()
    doomed = dask.worker(instead_of(step, "os.kill(os.getpid(), 9)"))
    ok(
        "rank",
        SAMPLE,
        "--cluster",
        dask.address,
        "--part-size",
        0.002,
        "--tables-only",
        "--out",
        tmp_path / "out",
    )
    assert doomed.poll() is not None
    assert_as_in_one_process(tmp_path / "out", SAMPLE, "--tables-only")


def test_the_last_worker_is_killed(dask, command, impatient):
    dask.worker(instead_of("weigh", "os.kill(os.getpid(), 9)"))
    assert "Every worker has stopped" in refused(*command, dask.address)


@pytest.mark.parametrize(
    ("victim", "status", "said"), [("scheduler", 1, "was lost"), ("client", 130, "Interrupted")]
)
def test_a_stop_in_mid_run(dask, command, tmp_path, victim, status, said):
    busy = tmp_path / "busy"
    dask.worker(instead_of("weigh", f"pathlib.Path({str(busy)!r}).touch(); time.sleep(600)"))
    with started(*command, dask.address) as client:
        until(busy.exists)
        dask.scheduler.kill() if victim == "scheduler" else client.send_signal(signal.SIGINT)
        assert said in one_line(finished(client), status)


def test_a_task_that_goes_on_writing_does_not_spoil_the_tidying(dask, command, tmp_path):
    busy = tmp_path / "busy"
    flood = f"""
    for i in range(10**6):
        (args[0].scratch / str(i)).touch()
        if i == 2000:
            pathlib.Path({str(busy)!r}).touch()"""
    dask.worker(instead_of("part_writer", flood))
    with started(*command, dask.address) as client:
        until(busy.exists)
        client.send_signal(signal.SIGINT)
        assert "Interrupted" in one_line(finished(client), 130)
