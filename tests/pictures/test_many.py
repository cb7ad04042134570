"""Many clouds, drawn in this process or in several."""

import errno
import os
import signal
import sys
from pathlib import Path

import psutil
import pytest
from PIL import Image

import bbc_tfidf as bt
from bbc_tfidf.pictures.many import Cloud, draw_clouds
from tests.cli.harness import alive, files, finished, python, until

SIZE = {"width": 240, "height": 120}
NO_FONT_HAS = "a\U0003fffd"
# With no `if __name__` guard, as many users' scripts have none.
SCRIPT = """
import signal, sys
from pathlib import Path
from bbc_tfidf.pictures import many

signal.signal(signal.SIGINT, signal.default_int_handler)
many.cores, n = lambda: 2, int(sys.argv[1])
print("started", flush=True)
try:
    many.draw_clouds((many.Cloud(Path(f"{i}.png"), ["cup"], [1]) for i in range(n)), n, width=99, height=50)
except KeyboardInterrupt:
    sys.exit(130)
"""


def draw(folder, words=("cup", "final"), n=110, **options):
    clouds = [Cloud(folder / f"group{i % 2}" / f"{i}.png", [f"team{i}", *words], [9, 5, 3]) for i in range(n)]
    draw_clouds(clouds, n, **SIZE | options)
    return files(folder)


@pytest.fixture
def script(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    (work := tmp_path / "work").mkdir()
    (work / "threading.py").write_text("raise SystemExit('A file among the documents was run.')")
    return lambda n: python(tmp_path / "script.py", n, cwd=work)


@pytest.fixture
def busy(script, tmp_path):
    """A script in the middle of many clouds, and its workers."""
    with script(50_000) as parent:
        until((tmp_path / "work" / "40.png").exists)
        yield parent, parent.children(recursive=True)


def test_workers_draw_what_the_library_does_and_name_missing_letters_once(tmp_path):
    with pytest.warns(bt.Notice, match="no installed font") as notices:
        drawn = draw(tmp_path, ["cup", NO_FONT_HAS])
    assert (len(drawn), len(notices)) == (110, 1)
    expected = bt.word_cloud({"team109": 9, "cup": 5}, **SIZE)
    assert Image.open(tmp_path / "group1/109.png").convert("RGB").tobytes() == expected.tobytes()


@pytest.mark.parametrize("options", [{"font": "absent.ttf"}, {"width": 0}])
def test_bad_options_are_refused(tmp_path, options):
    with pytest.raises(bt.InputError):
        draw(tmp_path, **options)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Needs a device that is always full.")
def test_a_full_disk_reaches_the_caller(tmp_path):
    (tmp_path / "group1").mkdir()
    (tmp_path / "group1/1.png").symlink_to(Path("/dev/full"))
    with pytest.raises(OSError) as caught:
        draw(tmp_path, n=5000)
    assert caught.value.errno == errno.ENOSPC


def test_a_script_without_a_main_guard_runs_once(script, tmp_path):
    with script(110) as process:
        assert finished(process) == (0, "started\n", "")
    assert len(list(tmp_path.glob("work/*.png"))) == 110


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Sends POSIX signals.")
def test_ctrl_c_ends_the_workers_without_a_traceback(busy):
    parent, workers = busy
    os.killpg(parent.pid, signal.SIGINT)
    assert finished(parent)[::2] == (130, "")
    until(lambda: not any(map(alive, workers)))


@pytest.mark.slow
def test_no_worker_outlives_a_killed_parent(busy):
    parent, workers = busy
    assert len(workers) >= 2
    parent.kill()
    until(lambda: not any(map(alive, workers)))


@pytest.mark.slow
def test_a_killed_worker_is_an_error_and_not_a_hang(busy):
    parent, workers = busy
    psutil.Process(max(workers, key=lambda worker: worker.memory_info().rss).pid).kill()
    assert "ChildProcessError: A worker process ended early" in finished(parent).err
