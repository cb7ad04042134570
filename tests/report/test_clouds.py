import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from PIL import Image

from bbc_tfidf.errors import InputError
from bbc_tfidf.pictures.cloud import word_cloud
from bbc_tfidf.report import clouds
from bbc_tfidf.report.clouds import Cloud, draw_clouds

SIZE = {"width": 240, "height": 120}
NO_FONT_HAS = "a\U0003fffd"
# With no `if __name__` guard, as many users' scripts have none.
SCRIPT = """
import signal, sys
from bbc_tfidf.report.clouds import Cloud, draw_clouds

signal.signal(signal.SIGINT, signal.default_int_handler)
print("started", flush=True)
jobs = [Cloud(f"{i}.png", ["cup", "goal"], [2, 1]) for i in range(int(sys.argv[1]))]
try:
    draw_clouds(jobs, workers=2)
except KeyboardInterrupt:
    sys.exit(130)
"""
posix = pytest.mark.skipif(os.name != "posix", reason="Sends POSIX signals.")


def jobs_in(folder, n=9):
    words = ["cup", "final", "goal", "replay"]
    return [
        Cloud(folder / f"group{i % 2}" / f"{i}.png", [f"team{i}", *words], [9, 5, 3, 2, 1]) for i in range(n)
    ]


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.png")}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def started(monkeypatch):
    """The workers that the test started."""
    workers, start = [], clouds._start

    def record():
        workers.append(start())
        return workers[-1]

    monkeypatch.setattr(clouds, "_start", record)
    return workers


@pytest.fixture
def busy(tmp_path):
    """A script in the middle of many clouds, and its workers."""
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "script.py", "50000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as parent:
        try:
            wait_until(lambda: (tmp_path / "40.png").exists())
            workers = psutil.Process(parent.pid).children()
            assert len(workers) == 2
            yield parent, workers
        finally:
            parent.kill()


def test_the_same_bytes_whatever_the_order_or_number_of_workers(tmp_path, started):
    assert draw_clouds(jobs_in(tmp_path / "one"), **SIZE) == []
    assert not started
    assert draw_clouds(reversed(jobs_in(tmp_path / "two")), **SIZE, workers=2) == []
    assert len(started) == 2 and all(worker.returncode is not None for worker in started)
    assert len(files_in(tmp_path / "one")) == 9
    assert files_in(tmp_path / "one") == files_in(tmp_path / "two")


def test_a_file_shows_what_the_library_draws(tmp_path):
    weights = {"goal": 1.0, "cup": 3.0, "nil": 0.0}
    draw_clouds([Cloud(tmp_path / "a.png", list(weights), list(weights.values()))], **SIZE)
    assert Image.open(tmp_path / "a.png").convert("RGB").tobytes() == word_cloud(weights, **SIZE).tobytes()


@pytest.mark.parametrize("workers", [1, 2])
def test_empty_clouds_are_drawn_and_missing_letters_are_returned_once(tmp_path, workers):
    jobs = [
        Cloud(tmp_path / "empty.png", [], []),
        Cloud(tmp_path / "some.png", pd.Series(["cup", NO_FONT_HAS]), np.array([2, 1])),
        Cloud(tmp_path / "all.png", [NO_FONT_HAS], [1]),
    ]
    assert draw_clouds(jobs, **SIZE, workers=workers) == [NO_FONT_HAS]
    assert [Image.open(job.path).size for job in jobs] == [(240, 120)] * 3
    assert draw_clouds([], workers=workers) == []


def test_bad_options_are_refused_before_any_worker_starts(tmp_path, started):
    for options in {"workers": 0}, {"workers": 2, "font": "absent.ttf"}, {"workers": 2, "width": 0}:
        with pytest.raises(InputError):
            draw_clouds(jobs_in(tmp_path), **options)
    assert not started


def test_a_weight_that_is_no_number_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="'odd' is nan"):
        draw_clouds([*jobs_in(tmp_path), Cloud(tmp_path / "x.png", ["odd"], [np.nan])], **SIZE, workers=2)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Needs a device that is always full.")
def test_a_full_disk_reaches_the_caller_and_ends_the_workers(tmp_path, started):
    (tmp_path / "full.png").symlink_to("/dev/full")
    with pytest.raises(OSError) as caught:
        draw_clouds([Cloud(tmp_path / "full.png", ["cup"], [1]), *jobs_in(tmp_path, 5000)], **SIZE, workers=2)
    assert caught.value.errno == errno.ENOSPC
    assert len(started) == 2 and all(worker.returncode is not None for worker in started)


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "script.py", "4"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "started\n", "")
    assert len(files_in(tmp_path)) == 4


def test_drawing_loads_no_table_library_and_no_pyplot(tmp_path):
    check = "assert not {'pandas', 'pyarrow', 'matplotlib.pyplot'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", SCRIPT + check, "1"], cwd=tmp_path, check=True, capture_output=True)
    assert len(files_in(tmp_path)) == 1


@posix
def test_ctrl_c_ends_the_workers_without_a_traceback(busy):
    parent, workers = busy
    os.killpg(parent.pid, signal.SIGINT)
    assert parent.communicate(timeout=60)[1] == b""
    assert parent.returncode == 130 and all(map(gone, workers))


@posix
def test_no_worker_outlives_a_killed_parent(busy):
    parent, workers = busy
    parent.kill()
    wait_until(lambda: all(map(gone, workers)))
    assert parent.communicate(timeout=60)[1] == b""


@posix
def test_a_killed_worker_is_an_error_and_not_a_hang(busy):
    parent, workers = busy
    workers[0].kill()
    assert b"ChildProcessError: A process drawing clouds ended early" in parent.communicate(timeout=60)[1]
    assert all(map(gone, workers))
