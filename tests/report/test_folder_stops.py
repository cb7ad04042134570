"""What is left when a run is stopped, or the user saves a file, at each of its steps."""

import itertools
import os
import shutil
import signal
import sys
from contextlib import suppress

import pytest

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.report.output import system
from bbc_tfidf.report.output.folder import replacing
from tests.report import folder_scenes
from tests.report.folder_scenes import (
    MINE,
    NEW,
    OLD,
    assert_whole,
    disk_full,
    in_child,
    needs_fork,
    put,
    run,
    tidy_only,
    tree,
)

out, start, file_system = folder_scenes.out, folder_scenes.start, folder_scenes.file_system
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

STEPS = {"open", "os.mkdir", "os.rename", "os.link", "os.remove", "os.rmdir", "os.chmod", "os.symlink"}


def at_step(step, action):
    """Call `action` before this process's given change to the file system. Returns a list of those so far."""
    steps = []

    def hook(event, arguments):
        if event in STEPS and (event != "open" or arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            steps.append(event)
            if len(steps) == step:
                action()

    sys.addaudithook(hook)
    return steps


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


def interrupt():
    raise KeyboardInterrupt


def stopped(step, action, work):
    """Do `work` in a child with `action` at one step. False if the work has fewer steps."""

    def child():
        steps = at_step(step, action)
        with suppress(InputError, KeyboardInterrupt):
            work()
        return 3 if len(steps) < step else 0

    code = in_child(child)
    assert code in (0, 3, -signal.SIGKILL)
    return code != 3


@pytest.mark.slow
@needs_fork
@pytest.mark.parametrize(
    ("file_system", "stop"),
    [
        *(("modern", stop) for stop in (kill, ctrl_c, interrupt, disk_full)),
        ("plain", kill),
        ("plain", disk_full),
    ],
    indirect=["file_system"],
)
def test_a_stop_at_any_step_leaves_one_whole_report(out, start, file_system, stop):
    late = {"clouds/gone/late.md": "late"}

    def work():
        with replacing(out) as draft:
            put(draft.path, NEW)
            put(out, late)

    seen = []
    for step in itertools.count(1):
        start()
        identity = out.stat().st_ino
        if not stopped(step, stop, work):
            break
        if file_system == "plain" and stop is kill and not out.exists():
            tidy_only(out)
        report = NEW if (out / "top").is_file() else OLD
        mine = MINE | late if report is NEW or (out / "clouds/gone/late.md").exists() else MINE
        assert_whole(out, report, mine)
        assert stop is not ctrl_c or out.stat().st_ino == identity
        seen.append(report is NEW)
        tidy_only(out)
        assert_whole(out, report, mine)
        assert list(out.parent.iterdir()) == [out]
    assert set(seen) == {False, True}
    assert_whole(out, NEW, MINE | late)


@pytest.mark.slow
@needs_fork
def test_a_first_run_killed_at_any_step_is_absent_or_whole(out):
    for step in itertools.count(1):
        if not stopped(step, kill, lambda: run(out, NEW)):
            break
        if out.exists():
            assert_whole(out, NEW, mine={})
            shutil.rmtree(out)
        tidy_only(out)
        assert tree(out.parent) == {}
    assert step > 1


@pytest.mark.slow
@needs_fork
@pytest.mark.parametrize("name", ["clouds/gone/saved.md", "notes.md"])
def test_a_file_saved_at_any_step_survives(out, start, name):
    def save_as_editors_do():
        put(out, {name + ".tmp": "just saved"})
        (out / (name + ".tmp")).replace(out / name)

    for step in itertools.count(1):
        start()
        if not stopped(step, save_as_editors_do, lambda: run(out, NEW)):
            break
        assert_whole(out, NEW, MINE | {name: "just saved"})
    assert step > 1


@pytest.mark.slow
@needs_fork
@pytest.mark.parametrize("trade", [1, 2])
@pytest.mark.parametrize("moment", ["before", "after"])
def test_tidying_may_be_killed_too_and_respects_what_the_user_did_since(out, start, trade, moment):
    def killed_at_a_trade():
        trades, exchange = itertools.count(1), system.exchange

        def dying(hidden, out):
            if next(trades) == trade:
                put(out, {"clouds/last.md": "last moment"})
                if moment == "after":
                    exchange(hidden, out)
                kill()
            return exchange(hidden, out)

        system.exchange = dying
        run(out, NEW)

    mine = MINE | {"clouds/last.md": "last moment", "later.md": "mine", "clouds/a/mine.png": "edited"}
    del mine["notes.md"]
    for step in itertools.count(1):
        start()
        assert in_child(killed_at_a_trade) == -signal.SIGKILL
        (out / "notes.md").rename(out / "later.md")
        put(out, {"clouds/a/mine.png": "edited"})
        more = stopped(step, kill, lambda: tidy_only(out))
        tidy_only(out)
        assert_whole(out, OLD if (trade, moment) == (1, "before") else NEW, mine)
        if not more:
            break


def test_a_file_saved_under_a_new_reports_name_in_the_last_moment_is_kept_beside_it(out, start, monkeypatch):
    exchange = system.exchange

    def late(hidden, out):
        put(out, {"index.html": "mine"})
        return exchange(hidden, out)

    monkeypatch.setattr(system, "exchange", late)
    run(out, {"index.html": "page"})
    assert_whole(out, {"index.html": "page"}, MINE | {"index (recovered 1).html": "mine"})


@pytest.mark.slow
@needs_fork
def test_a_folder_made_in_the_gap_of_a_plain_file_system_is_merged(out, start):
    def killed_in_the_gap():
        system.exchange = lambda *_: False
        sys.addaudithook(lambda event, _: event == "os.rename" and not out.exists() and kill())
        run(out, NEW)

    assert in_child(killed_in_the_gap) == -signal.SIGKILL
    put(out, {"log.md": "later"})
    tidy_only(out)
    assert_whole(out, OLD, MINE | {"log.md": "later"})
