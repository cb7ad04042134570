"""What an output folder holds: which part a run wrote, and which part is the user's."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.report.output.manifest import MANIFEST, read_manifest
from bbc_tfidf.report.output.system import on_another_volume


def walk(folder: str | Path, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Every entry below a folder with its relative path, parents first. Links are not followed."""
    with os.scandir(folder) as scan:
        entries = list(scan)
    for entry in entries:
        yield prefix + entry.name, entry
        if is_folder(entry):
            yield from walk(entry.path, f"{prefix}{entry.name}/")


def is_folder(entry: os.DirEntry[str]) -> bool:
    return entry.is_dir(follow_symlinks=False)


def folders_of(names: Iterable[str]) -> set[str]:
    """All the folders on the way to these files.

    >>> sorted(folders_of(["a/b/c.png", "d.png"]))
    ['a', 'a/b']
    """
    folders = set()
    for name in names:
        while (name := name.rpartition("/")[0]) and name not in folders:
            folders.add(name)
    return folders


@dataclass
class Contents:
    """Relative POSIX paths below `root`. "Files" of the user's are anything but folders, so links too."""

    root: Path
    manifest: dict[str, Any] = field(default_factory=dict)
    report_files: set[str] = field(default_factory=set)
    user_files: set[str] = field(default_factory=set)
    folders: set[str] = field(default_factory=set)
    user_folders: set[str] = field(default_factory=set)

    def refuse_overwriting(self, names: set[str]) -> None:
        """Stop if a file under any of these names would take the place of something of the user's."""
        needed_folders = self.user_folders | folders_of(self.user_files | self.user_folders)
        clashes = (names & needed_folders) | ((names | folders_of(names)) & self.user_files)
        if clashes:
            raise in_the_way(self.root / min(clashes), others=len(clashes) - 1)


def in_the_way(path: Path, others: int = 0) -> InputError:
    more = f" (and {others:,} more)" if others else ""
    return InputError(
        f"The report would overwrite {str(path)!r}{more}, which is not, or not only, an earlier run's work. "
        "Move it away, or choose another output folder."
    )


def _is_edited(name: str, entry: os.DirEntry[str], found: Contents) -> bool:
    """Work that someone has saved in a workbook or a picture makes it theirs."""
    sizes = found.manifest.get("sizes")
    return isinstance(sizes, dict) and name in sizes and sizes[name] != entry.stat().st_size


def survey(root: Path) -> Contents:
    """Sort a folder's entries by owner, and refuse a folder that could not be replaced.

    The manifest's paths are only compared with what is found, so one that leads outside does nothing.
    """
    found = Contents(root)
    if not root.exists():
        return found
    if os.path.lexists(root / MANIFEST):
        if (root / MANIFEST).is_symlink() or not (root / MANIFEST).is_file():
            raise in_the_way(root / MANIFEST)
        found.manifest = read_manifest(root)
    listed = {MANIFEST, *found.manifest.get("files", ())}
    for name, entry in walk(root):
        if is_folder(entry):
            if on_another_volume(Path(entry.path)):
                raise InputError(f"A volume is mounted at {entry.path!r}. Choose another output folder.")
            found.folders.add(name)
        elif name in listed and entry.is_file(follow_symlinks=False) and not _is_edited(name, entry, found):
            found.report_files.add(name)
        else:
            found.user_files.add(name)
    report_folders = folders_of(listed) - set(found.manifest.get("user_folders", ()))
    found.user_folders = found.folders - report_folders
    for folder in (root / name for name in sorted({"", *folders_of(found.report_files)})):
        if not os.access(folder, os.W_OK):
            raise InputError(f"{str(folder)!r} is read-only. Allow writing, or choose another output folder.")
    return found
