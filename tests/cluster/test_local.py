"""`--cluster local`: the command starts its own workers, and they end with it."""

import os
import signal

import psutil
import pytest

from tests.cli.harness import SAMPLE, alive, files, finished, ok, one_line, started, until
from tests.cluster.compare import assert_as_in_one_process

LOCAL = ["--cluster", "local", "--workers", 2, "--worker-memory", "1.5GB", "--part-size", 0.002]
# Holds the run between its two passes until a line comes in, so that a test can act in mid-run.
HOLD = """
from bbc_tfidf.cluster.runner import ClusterRunner
reduce = ClusterRunner.reduce
def held(runner, step, items, merge, label):
    import os
    if label == "Writing":
        print(*runner.client.run(os.getpid).values(), flush=True)
        sys.stdin.readline()
    return reduce(runner, step, items, merge, label)
ClusterRunner.reduce = held
"""
pytestmark = pytest.mark.slow


def held(out):
    return started("rank", SAMPLE, "--out", out, *LOCAL, "--tables-only", before=HOLD, stdin=-1)


def test_workers_listen_on_loopback_and_one_may_be_killed(tmp_path):
    with held(tmp_path / "out") as command:
        workers = [psutil.Process(int(pid)) for pid in command.stdout.readline().split()]
        children = command.children(recursive=True)
        assert len(workers) == 2
        for process in [command, *workers]:
            listening = {c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
            assert listening == {"127.0.0.1"}
        workers[0].kill()
        result = finished(command)
        assert (result.status, result.err) == (0, "")
        until(lambda: not any(map(alive, children)))
    assert_as_in_one_process(tmp_path / "out", SAMPLE, "--tables-only")


@pytest.mark.skipif(os.name != "posix", reason="Sends POSIX signals.")
@pytest.mark.parametrize("moment", ["starting", "working"])
@pytest.mark.parametrize("how", ["ctrl-c", "kill", "kill -9"])
def test_a_stop_leaves_no_worker_and_the_old_report(old_report, how, moment):
    before = files(old_report)
    with held(old_report) as command:
        if moment == "working":
            command.stdout.readline()
        # Beside the workers there is Python's own tracker of their locks.
        children = until(lambda: len(found := command.children(recursive=True)) > 2 and found)
        if how == "ctrl-c":
            os.killpg(command.pid, signal.SIGINT)
        else:
            command.send_signal(signal.SIGTERM if how == "kill" else signal.SIGKILL)
        until(lambda: not any(map(alive, [command, *children])))
        result = finished(command)
    assert files(old_report) == before
    if how == "kill -9":
        ok("rank", SAMPLE / "tech", "--tables-only", "--out", old_report)
    else:
        one_line(result, 130 if how == "ctrl-c" else 143)
