"""Put a finished draft in a report's place, so that a stop at any moment leaves one whole report.

1. The user's files are hard-linked into the draft, which makes it a full stand-in for the folder.
2. The stand-in and the folder trade places in one step. From here on, readers see the new report.
3. Out of sight, the real folder is brought up to date.
4. They trade back, so the folder keeps its identity: its permissions, and the shells that stand in it.

Whichever of the two is out of sight at the end, or after a kill, is cleared by `tidy`. It deletes only what
the journal lists as spare, so a file that the user saved in the wrong moment is moved back, not lost.
"""

import json
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from bbc_tfidf.report.output import system
from bbc_tfidf.report.output.contents import Contents, folders_of, in_the_way, is_folder, walk

# Names in the scratch folder. Only HIDDEN and DISPLACED can ever hold the one copy of a user's file.
DRAFT, HIDDEN, DISPLACED, JOURNAL, COPY = "draft-", "hidden", "aside", "journal.json", "copy"


def swap_in(draft: Path, files: set[str], old: Contents) -> None:
    """Make `files`, which lie in `draft`, the report at `old.root`. `tidy` must follow, come what may."""
    out, scratch = old.root, draft.parent
    if not out.exists():
        system.rename(draft, out)
        return
    old_stamps = {name: _stamp(out, name) for name in old.report_files}
    journal = {
        "mirrored": _mirror(old, draft),
        "report": [*old_stamps.values(), *(_stamp(draft, name) for name in files)],
        "folders": sorted(old.folders | folders_of(files)),
    }
    (scratch / JOURNAL).write_text(json.dumps(journal), encoding="ascii")
    hidden = system.rename(draft, scratch / HIDDEN)
    _trade(hidden, out)
    # The new report is in place. Should the rest fail, the stand-in simply stays.
    with suppress(OSError):
        for name, stamp in old_stamps.items():
            if _stamp(hidden, name) == stamp:
                (hidden / name).unlink()
        _remove_empty(hidden, old.folders - old.user_folders - folders_of(files))
        add_files(out, files, hidden)
        _trade(hidden, out)


def add_files(source: Path, names: set[str], target: Path) -> None:
    """Duplicate files into a folder in the scratch folder, never over a file or through a link."""
    for folder in (target / name for name in sorted(folders_of(names))):
        if folder.is_symlink() or not folder.is_dir():
            folder.mkdir()
    for name in sorted(names):
        system.duplicate(source / name, target / name, target.parent / COPY)


def tidy(scratch: Path, out: Path) -> None:
    """Clear up after a run, however far it got. This too may be stopped at any point and run again."""
    hidden, displaced = scratch / HIDDEN, scratch / DISPLACED
    if displaced.exists() and hidden.exists():  # Stopped while the report's place was empty.
        if out.exists():
            _move_back(out, displaced, set())
        displaced.rename(out)
    elif displaced.exists():
        displaced.rename(hidden)
    if hidden.exists():
        journal = json.loads((scratch / JOURNAL).read_bytes())
        _remove_files(hidden, spare={*journal["report"], *journal["mirrored"]})
        _remove_empty(hidden, {"", *journal["folders"]})
        if hidden.exists():
            _move_back(hidden, out, set(journal["mirrored"]))
    for name in (JOURNAL, COPY):
        (scratch / name).unlink(missing_ok=True)
    for draft in scratch.glob(DRAFT + "*"):
        _allow_removal(draft)
        shutil.rmtree(draft)


def _stamp(root: Path, name: str) -> str:
    """What tells this version of a file from a later one, and is the same for its duplicates."""
    status = (root / name).lstat()
    return f"{status.st_size} {status.st_mtime_ns} {name}"


def _mirror(old: Contents, draft: Path) -> list[str]:
    """Duplicate all that is the user's into the draft, and return the stamps of the files."""
    folders = sorted(old.user_folders | folders_of(old.user_files | old.user_folders))
    for name in folders:
        (draft / name).mkdir(exist_ok=True)
    stamps = []
    for name in sorted(old.user_files):
        try:
            system.duplicate(old.root / name, draft / name, draft.parent / COPY)
        except FileExistsError:  # Two spellings of one name, on a file system that ignores case.
            raise in_the_way(old.root / name) from None
        except FileNotFoundError:  # The user has just deleted it.
            continue
        stamps.append(_stamp(draft, name))
    for name in reversed(folders):
        system.copy_permissions(old.root / name, draft / name)
    return stamps


def _trade(hidden: Path, out: Path) -> None:
    if not system.exchange(hidden, out):
        displaced = system.rename(out, hidden.with_name(DISPLACED))
        system.rename(hidden, out)
        system.rename(displaced, hidden)


def _allow_removal(root: Path) -> None:
    for folder, _, _ in os.walk(root):
        if not os.access(folder, os.W_OK):
            Path(folder).chmod(0o700)


def _remove_files(root: Path, spare: set[str]) -> None:
    _allow_removal(root)
    for name, entry in walk(root):
        if not is_folder(entry) and _stamp(root, name) in spare:
            (root / name).unlink()


def _remove_empty(root: Path, names: set[str]) -> None:
    """Remove those of the named folders that hold nothing else. The root's name is ""."""
    for name in reversed(["", *(name for name, entry in walk(root) if is_folder(entry))]):
        if name in names and not any((root / name).iterdir()):
            (root / name).rmdir()


def _move_back(source_root: Path, target_root: Path, outdated: set[str], name: str = "") -> None:
    """Merge one folder into another. Where both have news under one name, both versions are kept."""
    source, target = source_root / name, target_root / name
    kinds = {path.is_dir() and not path.is_symlink() for path in (source, target)}
    if not os.path.lexists(target):
        source.rename(target)
    elif kinds == {True}:
        for child in list(source.iterdir()):
            _move_back(source_root, target_root, outdated, Path(name, child.name).as_posix())
        source.rmdir()
    elif os.path.samestat(source.lstat(), target.lstat()):
        source.unlink()
    elif kinds == {False} and _stamp(target_root, name) in outdated:
        source.replace(target)
    else:
        others = (target.with_stem(f"{target.stem[:50]} (recovered {n})") for n in count(1))
        source.rename(next(path for path in others if not os.path.lexists(path)))
