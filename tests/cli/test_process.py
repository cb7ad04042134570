"""What only a real process shows: signals, pipes, terminals and a disk that fills."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import pytest

import bbc_tfidf as bt
from tests.cli.harness import SAMPLE, alive, files, finished, ok, one_line, run_apart, started, tree, until

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
pytestmark = pytest.mark.slow
OUT = Path("reports/out")
# Two processes draw the clouds, and the run then waits at the first of them that is done.
HOLD = """
import time
from bbc_tfidf.pictures import many
many.CLOUDS_PER_WORKER, many.cores = 1, lambda: 2
def held(results, n_clouds, *_):
    if n_clouds == 40:
        next(results)
        print("drawing", flush=True)
        time.sleep(600)
    return results
many.progress = held
"""


@pytest.fixture
def before():
    ok("rank", SAMPLE / "tech", "--tables-only", "--out", OUT)
    (OUT / "notes.md").write_text("mine")
    return files(OUT.parent)


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, None)]
)
def test_a_stop_leaves_the_old_report_and_no_worker(before, number, status):
    with started("rank", SAMPLE, "--out", OUT, before=HOLD) as command:
        assert "drawing\n" in iter(command.stdout.readline, "")
        workers = command.children(recursive=True)
        assert len(workers) >= 2
        assert "Another run is writing" in one_line(run_apart("rank", SAMPLE, "--out", OUT))
        os.killpg(command.pid, number)
        result = finished(command)
        until(lambda: not any(map(alive, workers)))
    if status:
        one_line(result, status)
    else:
        assert before.items() < files(OUT.parent).items()
        ok("rank", SAMPLE / "tech", "--tables-only", "--out", OUT)
    assert files(OUT.parent) == before


SWALLOWED = {
    "in a finaliser": "class Doomed:\n def __del__(self): signal.raise_signal(NUMBER)\ndef lose(): Doomed()",
    "by a library": "def lose():\n try: signal.raise_signal(NUMBER)\n except BaseException: pass",
    "as another error": "def lose():\n try: signal.raise_signal(NUMBER)\n finally: raise ImportError",
}


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
@pytest.mark.parametrize("code", SWALLOWED.values(), ids=SWALLOWED)
def test_a_stop_is_never_lost(before, code, number, status):
    code += f"\nNUMBER = {number}\nimport bbc_tfidf.cli.reports as cli"
    code += "\ncli.print_table = lambda *_, **__: lose()"
    one_line(run_apart("rank", SAMPLE, "--tables-only", "--out", OUT, before=code), status)
    assert files(OUT.parent) == before


def test_a_kill_waits_for_the_swap_to_end(before):
    code = """
from bbc_tfidf.report.output import swap
trade = swap._trade
swap._trade = lambda *paths: (trade(*paths), signal.raise_signal(signal.SIGTERM))
"""
    folder = OUT.stat().st_ino
    one_line(run_apart("rank", SAMPLE, "--tables-only", "--out", OUT, before=code), 143)
    assert len(bt.read_report(OUT).documents) == 40
    assert (OUT.stat().st_ino, files(OUT.parent).keys()) == (folder, before.keys())


@pytest.mark.parametrize(
    ("most_bytes", "options"), [(2000, []), (30_000, []), (6000, ["--cluster", "local", "--workers", 1])]
)
def test_a_full_disk(before, most_bytes, options):
    cap = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({most_bytes}, {most_bytes}))"
    result = run_apart(
        "rank", SAMPLE / "sport", "--out", OUT, *options, before=f"sys.dont_write_bytecode = True\n{cap}"
    )
    assert "Free some space" in one_line(result)
    assert files(OUT.parent) == before


@pytest.fixture
def closed_pipe():
    read, write = os.pipe()
    os.close(read)
    yield write
    os.close(write)


def test_the_report_is_written_though_nobody_reads_the_messages(closed_pipe, tmp_path):
    source = tree(tmp_path / "one", {"a": "A corpus of one gets a note"})
    assert run_apart("rank", source, "--tables-only", stdout=closed_pipe, stderr=closed_pipe).status == 0
    assert len(bt.read_report("reports/one").documents) == 1


def test_an_answer_cut_short_by_its_reader_is_no_error(closed_pipe):
    assert run_apart("similar", SAMPLE, stdout=closed_pipe)[::2] == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full.")
def test_an_answer_that_cannot_be_saved_is_an_error():
    with Path("/dev/full").open("w") as full:
        assert "No space" in one_line(run_apart("duplicates", SAMPLE, stdout=full))


def test_a_terminal_that_knows_only_ascii(tmp_path):
    source = tree(tmp_path / "in", {"a": "Café moon", "b": "sun"})
    result = run_apart("search", source, "moon", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "Caf\\xe9" in result.out


@pytest.mark.parametrize(
    ("options", "label"),
    [([], "Clouds"), (["--cluster", "local", "--workers", 1, "--part-size", 0.009], "Counting")],
)
def test_progress_shows_in_a_terminal_and_not_in_a_pipe(options, label):
    args = ["rank", SAMPLE, "--clouds", 8, *options]
    eager = "from bbc_tfidf.base import progress; progress.QUIET_SECONDS = 0"
    assert run_apart(*args, before=eager)[::2] == (0, "")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    shown = b""
    with started(*args, before=eager, stderr=terminal) as command, os.fdopen(screen, "rb", 0) as reader:
        os.close(terminal)
        with suppress(OSError):  # How Linux says that the other end has closed.
            while chunk := reader.read(4096):
                shown += chunk
        assert finished(command).status == 0
    assert f"{label}:" in shown.decode()
