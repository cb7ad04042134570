"""Write a report whole or not at all, without touching anything else in its folder."""

import errno
import hashlib
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.stopping import raise_if_stopped, uninterrupted
from bbc_tfidf.report.output import swap, system
from bbc_tfidf.report.output.contents import Contents, folders_of, is_folder, survey, walk
from bbc_tfidf.report.output.manifest import MANIFEST, read_manifest, write_manifest
from bbc_tfidf.report.output.place import SCRATCH_SUFFIX, check_apart, check_place, real_path

NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


@dataclass
class Draft:
    """The report in the making: write its files under `path`, and describe it in `manifest`."""

    path: Path
    manifest: dict[str, Any]
    _out: Path
    _sources: list[Path]

    def check(self, names: Iterable[str]) -> None:
        """Refuse now, before the long work, if files of these relative paths could not be put in place."""
        with _clear_errors(self._out):
            self._survey(set(names))

    def files(self) -> set[str]:
        """Those written so far."""
        return {name for name, entry in walk(self.path) if not is_folder(entry)}

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder on the report's disk, which is gone after the block."""
        (folder := self.path / ".scratch").mkdir()
        try:
            yield folder
        finally:
            # A cluster's running task cannot be stopped. It writes by way of this folder, so now it fails.
            with suppress(PermissionError):
                folder = folder.rename(self.path / ".closed")
        shutil.rmtree(folder)

    def _survey(self, names: set[str]) -> Contents:
        old = survey(self._out)
        written = names | old.report_files
        written |= folders_of(written)
        for source in self._sources:
            if source.is_relative_to(self._out) and source.relative_to(self._out).as_posix() in written:
                raise InputError(
                    f"The report would write over or into its source, {str(source)!r}. "
                    "Choose another output folder."
                )
        old.refuse_overwriting(names)
        return old

    def _publish(self, keep: bool) -> None:
        files = self.files() | {MANIFEST}
        # An empty folder is in no list of files, so the next run would take it for the user's.
        for name in sorted(dict(walk(self.path)).keys() - files - folders_of(files), reverse=True):
            (self.path / name).rmdir()
        old = self._survey(files)
        if keep:
            swap.add_files(self._out, old.report_files - files, self.path)
            files |= old.report_files
        write_manifest(self.path, self.manifest, files, old.user_folders & folders_of(files))
        with uninterrupted():
            raise_if_stopped()
            swap.swap_in(self.path, files, old)


@contextmanager
def replacing(
    out: str | os.PathLike[str], *, sources: Iterable[str | os.PathLike[str]] = (), keep: bool = False
) -> Iterator[Draft]:
    """A draft that takes the place of the report at `out` when the block ends without an error.

    With `keep`, there must be a report already. The draft starts with its manifest, and those of its files
    that the draft does not write anew stay.
    """
    if not os.fspath(out) or "\0" in os.fspath(out):
        raise InputError(f"{os.fspath(out)!r} is not a folder's name. Name the output folder.")
    with ExitStack() as stack:
        with _clear_errors(out):
            out = real_path(out)
            real_sources = [real_path(source) for source in sources]
            check_place(out)
            for source in real_sources:
                check_apart(out, source)
            scratch = stack.enter_context(_scratch_folder(out))
            # A name of its own, since a killed run's workers may still be writing to theirs.
            path = scratch / (swap.DRAFT + secrets.token_hex(4))
            draft = Draft(path, read_manifest(out) if keep else {}, out, real_sources)
            draft.check([MANIFEST])
            path.mkdir()
            if out.exists():
                system.copy_permissions(out, path)
        try:
            yield draft
        except OSError as error:
            if error.errno in NO_ROOM or path.name in str(error):
                raise _cannot_write(out, error) from error
            raise
        with _clear_errors(out):
            draft._publish(keep)


def _cannot_write(out: str | os.PathLike[str], error: OSError) -> InputError:
    cause = os.strerror(error.errno) if error.errno else " ".join(str(error).split())
    if error.errno in NO_ROOM:
        remedy = ". Free some space, or choose another output folder."
    elif getattr(error, "winerror", None) in system.IN_USE:
        remedy = ". Close any program that has it or one of its files open, or choose another output folder."
    else:
        remedy = (
            f" at {str(error.filename)!r}" if error.filename else ""
        ) + ". Choose another output folder."
    return InputError(f"Cannot write the report to {os.fspath(out)!r}: {cause}{remedy}")


@contextmanager
def _clear_errors(out: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _cannot_write(out, error) from error


@contextmanager
def _scratch_folder(out: Path) -> Iterator[Path]:
    """A locked, tidy, hidden folder beside `out`. It goes at the end, with any parents left empty."""
    from filelock import FileLock, Timeout

    name = os.fsencode(out.name)
    short = out.name if len(name) < 200 else hashlib.sha256(name).hexdigest()
    scratch = out.with_name(f".{short}{SCRATCH_SUFFIX}")
    made = [scratch, *(parent for parent in out.parents if not parent.exists())]
    lock_path = scratch / "lock"
    lock = FileLock(lock_path, blocking=False)
    if scratch.is_symlink():
        raise InputError(
            f"{str(scratch)!r} is a link, but its name is needed for scratch space. Move it away."
        )
    try:
        scratch.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(
                f"Another run is writing to {str(out)!r}. Wait for it, or choose another output folder."
            ) from None
        swap.tidy(scratch, out)
        try:
            yield scratch
        finally:
            with uninterrupted(), _clear_errors(out):
                try:
                    swap.tidy(scratch, out)
                except PermissionError as error:
                    # A file of the old report that is still open can wait for the next run.
                    if getattr(error, "winerror", None) not in system.IN_USE or not out.exists():
                        raise
    finally:
        # Unlinking after the release could take the file from the next holder, except on Windows, which
        # unlinks no open file and whose lock removes its own.
        if lock.is_locked:
            with suppress(OSError):
                lock_path.unlink()
            lock.release()
        for folder in made:
            with suppress(OSError):
                folder.rmdir()
