"""Run the command as a user would, in this process or in a real one."""

import io
import os
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from bbc_tfidf.cli import main

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "data" / "sample"
GIVE_UP_SECONDS = 90


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*args):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            status = main(list(map(str, args)))
        except SystemExit as stop:
            status = stop.code
    return Result(status, out.getvalue(), err.getvalue())


def ok(*args):
    result = run(*args)
    assert result.status == 0, result.err
    assert all(line.startswith("Note: ") for line in result.err.splitlines())
    return result


def one_line(result, status=1):
    """The message of a run that failed as it should."""
    assert result.status == status, result.err
    assert result.err.startswith("bbc-tfidf")
    assert result.err.count("\n") == 1, result.err
    return result.err


def refused(*args, status=1):
    return one_line(run(*args), status)


def tree(folder, texts):
    """A folder with a .txt file for each id."""
    for name, text in texts.items():
        path = folder / f"{name}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return folder


def files(folder):
    """The bytes of every file below a folder, hidden ones too."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def until(condition):
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@contextmanager
def python(*args, **options):
    """A process with a group of its own, as in a terminal. Nothing of that group outlives the block."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    options = pipes | {"encoding": "utf-8"} | options
    with psutil.Popen([sys.executable, *map(str, args)], start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, psutil.Error):
                os.killpg(process.pid, 9) if os.name == "posix" else process.kill()


def started(*args, before="", **options):
    """The command in a real process, which first runs the code `before`."""
    # A job in a script's background inherits a deaf ear to Ctrl-C.
    code = "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    return python("-c", f"{code}{before}\nfrom bbc_tfidf.cli import run\nrun()", *args, **options)


def finished(process):
    out, err = process.communicate(timeout=GIVE_UP_SECONDS)
    return Result(process.returncode, out, err)


def run_apart(*args, **options):
    with started(*args, **options) as process:
        return finished(process)
