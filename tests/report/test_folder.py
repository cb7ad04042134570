"""What a report folder accepts, refuses and keeps."""

import json
import os
import re
import tempfile
from pathlib import Path

import pytest

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.report.output.folder import read_manifest, replacing
from tests.report import folder_scenes
from tests.report.folder_scenes import (
    MINE,
    NEW,
    OLD,
    assert_whole,
    disk_full,
    in_child,
    needs_fork,
    needs_links,
    put,
    refused,
    run,
    tidy_only,
    tree,
)

out, start, file_system = folder_scenes.out, folder_scenes.start, folder_scenes.file_system
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def test_first_run_writes_the_manifest_and_no_litter(out):
    with replacing(out) as draft:
        put(draft.path, {**OLD, "unused/folder": None})
        draft.manifest.update(counts={"documents": 2})
        assert draft.path.is_absolute() and not out.exists()
    assert_whole(out, OLD, mine={})
    assert read_manifest(out)["counts"] == {"documents": 2}
    assert list(out.parent.iterdir()) == [out]


def test_rerun_removes_stale_files_and_nothing_else(out, start, file_system):
    with replacing(out) as draft:
        put(draft.path, NEW)
        put(out, {"clouds/gone/late.md": "late"})
    assert_whole(out, NEW, MINE | {"clouds/gone/late.md": "late"})
    assert list(out.parent.iterdir()) == [out]


def test_a_folder_that_the_user_made_outlasts_the_files_written_into_it(out):
    put(out, {"clouds": None})
    for files in (OLD, NEW, {}):
        run(out, files)
    assert tree(out) == {"clouds": None}


def test_failed_first_run_leaves_not_even_its_parents(tmp_path):
    tidy_only(tmp_path / "reports" / "deep" / "bbc")
    assert tree(tmp_path) == {}


@pytest.mark.skipif(os.name != "posix", reason="Windows renames no folder that a shell stands in.")
def test_the_folder_keeps_its_identity_so_a_shell_may_stand_in_it(out, start, monkeypatch, file_system):
    out.chmod(0o750)
    monkeypatch.chdir(out)
    with replacing(".") as draft:
        assert draft.path.stat().st_mode & 0o777 == 0o750
        put(draft.path, NEW)
    assert_whole(Path(), NEW)
    assert Path.cwd() == out and out.stat().st_mode & 0o777 == 0o750


@needs_links
@pytest.mark.parametrize("name", ["report", "not/yet", "x" * 255])
def test_output_through_a_link(out, start, name):
    put(out.parent, {"latest": Path(name)})
    run(out.parent / "latest", NEW)
    assert (out.parent / "latest").is_symlink()
    assert_whole(out.parent / name, NEW, MINE if name == "report" else {})


@pytest.mark.parametrize(
    ("mine", "name", "named"),
    [
        ({"index.html": "mine"}, "index.html", "index.html"),
        pytest.param({"index.html": Path("nowhere")}, "index.html", "index.html", marks=needs_links),
        ({"index.html": None}, "index.html", "index.html"),
        ({"figures": "mine"}, "figures/a.png", "figures"),
        pytest.param({"figures": Path("clouds")}, "figures/a.png", "figures", marks=needs_links),
        ({"top/mine": "mine"}, "top", "top"),
    ],
)
def test_nothing_of_the_users_is_overwritten(out, start, mine, name, named):
    with pytest.raises(InputError, match=f"overwrite '.*{named}'"), replacing(out) as draft:
        draft.check([name])
        put(out, mine)
        with pytest.raises(InputError, match=f"overwrite '.*{named}'"):
            draft.check([name])
        put(draft.path, {name: "new"})
    assert_whole(out, OLD, MINE | mine)


@pytest.mark.parametrize(
    ("text", "match"),
    [
        ("", "damaged"),
        ("[" * 100_000, "damaged"),
        ("[1]", "damaged"),
        ('{"format_version": 1, "files": ["data.csv"]}', "not written by"),
        ('{"format_version": 1, "written_by": "bbc-tfidf", "files": [1]}', "damaged"),
        ('{"format_version": 2}', "version 2, newer"),
    ],
    ids=range(6),
)
def test_a_foreign_damaged_or_newer_manifest_is_refused_on_entry(out, text, match):
    put(out, {"run.json": text, "data.csv": "mine"})
    with pytest.raises(InputError, match=match):
        read_manifest(out)
    with pytest.raises(InputError, match=match):
        replacing(out).__enter__()
    assert (out / "run.json").read_text() == text
    assert tree(out.parent) == {"report/data.csv": "mine"}


def test_paths_in_a_manifest_never_lead_outside(out, start):
    put(out.parent, {"elsewhere/x": "mine"})
    manifest = read_manifest(out)
    manifest["files"] += ["../elsewhere/x", str(out.parent / "elsewhere/x"), "link/x", "link", "", "/"]
    (out / "run.json").write_text(json.dumps(manifest))
    run(out, NEW)
    assert_whole(out, NEW)
    assert tree(out.parent / "elsewhere") == {"x": "mine"}


@needs_fork
def test_a_second_run_is_refused_and_the_first_goes_on(out, start):
    with replacing(out) as draft:
        put(draft.path, NEW)
        refused(out, OLD, "Another run")
        assert in_child(lambda: refused(out, {}, "Another run", keep=True)) == 0
    assert_whole(out, NEW)


def test_keep_redraws_some_files_and_records_new_ones(out):
    refused(out, {}, "No report", keep=True)
    with replacing(out) as draft:
        put(draft.path, OLD)
        draft.manifest["settings"] = {"top": 3}
    put(out, MINE)
    redrawn = {"clouds/a/1.png": "redrawn", "clouds/b/9.png": "added"}
    run(out, redrawn, keep=True)
    refused(out, {"clouds/a/mine.png": "redrawn"}, "mine.png", keep=True)
    assert_whole(out, OLD | redrawn)
    assert read_manifest(out)["settings"] == {"top": 3}
    run(out, NEW)
    assert_whole(out, NEW)


@pytest.mark.parametrize(
    ("source", "target", "match"),
    [
        ("texts", "texts", "is the source"),
        pytest.param("texts", "alias", "is the source", marks=needs_links),
        ("texts", "texts/sport", "among the documents"),
        ("parts", "parts/reports/parts", None),
        ("csv", "csv/reports/csv", None),
        ("report/tfidf.parquet", "report", "its source"),
        ("report/clouds", "report", "its source"),
        ("texts", "texts/reports/texts", None),
        ("parts", "parts/.reports/parts", None),
        ("report/notes.md", "report", None),
        ("texts/sport", "texts", None),
    ],
)
def test_output_and_source(out, start, source, target, match):
    root = out.parent
    put(
        root,
        {
            "texts/sport/1.txt": "a",
            "parts/0.parquet": "a",
            "parts/1.parquet": "a",
            "parts/note.txt": "a",
            "csv/a.csv": "a",
            "csv/README.txt": "a",
        }
        | ({"alias": Path("texts")} if target == "alias" else {}),
    )
    before = tree(root)
    if match:
        refused(root / target, NEW, match, sources=[root / source])
        assert tree(root) == before
    else:
        for _ in range(2):
            run(root / target, {"table.parquet": "new"}, sources=[root / source])
        assert (root / target / "table.parquet").exists() and (root / source).exists()


def test_a_tilde_is_the_home_folder(out, monkeypatch):
    monkeypatch.setenv("HOME" if os.name == "posix" else "USERPROFILE", str(out.parent))
    run("~/report", NEW)
    refused(out, OLD, "is the source", sources=["~/report"])
    assert_whole(out, NEW, mine={})


@needs_links
def test_places_that_cannot_hold_a_report(tmp_path):
    put(tmp_path, {"file": "mine", "loop": Path("loop")})
    for name in ("file", "file/below", "loop"):
        refused(tmp_path / name, NEW, "not a folder")
    refused(tmp_path / ("x" * 300), NEW, "too long")
    refused(tmp_path / ".report.bbc-tfidf/hidden", NEW, "scratch space")
    refused("", NEW, "Name the output")
    assert tree(tmp_path) == {"file": "mine", "loop": Path("loop")}


@pytest.mark.parametrize(
    ("mounted", "match"), [("report", "mount point.*inside it"), ("empty", "mounted at")]
)
def test_mount_points_are_refused(out, start, monkeypatch, mounted, match):
    monkeypatch.setattr(os.path, "ismount", lambda path: path.name == mounted)
    refused(out, NEW, match)
    assert_whole(out, OLD)


@needs_fork
def test_permissions(tmp_path_factory):
    def as_ordinary_user():
        if os.geteuid() == 0:
            os.setuid(65534)
        with tempfile.TemporaryDirectory() as root:
            out = Path(root, "report")
            run(out, OLD)
            put(out, {"frozen/a": "mine"})
            (out / "frozen").chmod(0o555)
            run(out, NEW)
            assert (out / "frozen").stat().st_mode & 0o777 == 0o555
            for locked in (out / "clouds", out, out.parent):
                locked.chmod(0o555)
                refused(out, OLD, "read-only")
            refused(out / "below", OLD, "Cannot make a folder")
            assert_whole(out, NEW, {"frozen/a": "mine"})
            assert list(out.parent.iterdir()) == [out]

    run(tmp_path_factory.mktemp("imports") / "report", {})  # The other user may be unable to read modules.
    assert in_child(as_ordinary_user) == 0


def test_a_full_disk_is_one_line_and_other_errors_pass(out, start):
    with pytest.raises(InputError, match=r"No space left on device\. Free some space"), replacing(out):
        disk_full()
    with pytest.raises(FileNotFoundError), replacing(out):
        (out.parent / "missing").read_text()
    assert_whole(out, OLD)


def test_a_file_that_is_held_open_stops_nothing_or_is_named_as_the_cause(out, start):
    with (out / "tfidf.parquet").open():
        try:
            run(out, NEW)
        except InputError as error:
            assert (os.name, "Close any program" in str(error)) == ("nt", True)
            assert_whole(out, OLD)
    run(out, NEW)
    assert_whole(out, NEW)


def test_a_path_in_a_message_is_as_the_user_would_type_it(out):
    put(out, {"index.html": "mine"})
    refused(out, {"index.html": "new"}, re.escape(f"'{out / 'index.html'}'"))
