"""Reports with a user's things in them, for the tests of the output folder."""

import errno
import os
import shutil
import traceback
from contextlib import suppress
from pathlib import Path

import pytest

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.report.output import system
from bbc_tfidf.report.output.folder import read_manifest, replacing

OLD = {"tfidf.parquet": "old", "top/part.0": "old", "clouds/a/1.png": "old", "clouds/gone/2.png": "old"}
NEW = {"tfidf.parquet/part.0": "new!", "top": "new!", "clouds/a/1.png": "new!"}
MINE = {"notes.md": "mine", "clouds/a/mine.png": "mine", "clouds/empty": None}
if os.name == "posix":
    MINE["link"] = Path("../elsewhere")

needs_links = pytest.mark.skipif(os.name != "posix", reason="Windows lets few users make links.")
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="Needs fork.")


def put(root, entries):
    """Make files from strings, folders from None and links from paths."""
    for name, content in entries.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.mkdir()
        elif isinstance(content, Path):
            path.symlink_to(content)
        else:
            path.write_text(content)


def tree(root):
    """The reverse of `put`, without run.json."""
    found = {}
    for path in root.rglob("*"):
        name = path.relative_to(root).as_posix()
        if path.is_symlink():
            found[name] = path.readlink()
        elif path.is_file() and path.name != "run.json":
            found[name] = path.read_text()
        elif path.is_dir() and not any(path.iterdir()):
            found[name] = None
    return found


def run(out, files, **options):
    with replacing(out, **options) as draft:
        put(draft.path, files)


def refused(out, files, match, **options):
    with pytest.raises(InputError, match=match) as caught:
        run(out, files, **options)
    assert "\n" not in str(caught.value)


def in_child(work):
    """The exit code of `work` in a process of its own."""
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    try:
        os._exit(work() or 0)
    except BaseException:
        os.write(2, traceback.format_exc().encode())
    finally:
        os._exit(99)


def disk_full(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def tidy_only(out):
    with suppress(ZeroDivisionError), replacing(out):
        raise ZeroDivisionError


def assert_whole(out, report, mine=MINE):
    assert tree(out) == report | mine
    assert read_manifest(out)["files"] == sorted([*report, "run.json"])


@pytest.fixture
def out(tmp_path):
    return tmp_path / "report"


@pytest.fixture
def start(out):
    """Sets the scene afresh: an old report with the user's things in it."""

    def start():
        shutil.rmtree(out.parent)
        run(out, OLD)
        put(out, MINE)

    start()
    return start


@pytest.fixture(params=["modern", "plain"])
def file_system(request, monkeypatch):
    """A plain file system has neither an atomic exchange nor hard links."""

    def no_link(*_, **__):
        raise PermissionError(errno.EPERM, "no hard links")

    if request.param == "plain":
        monkeypatch.setattr(system, "exchange", lambda *_: False)
        monkeypatch.setattr(os, "link", no_link)
    return request.param
