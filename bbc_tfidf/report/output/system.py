"""What replacing a folder needs from the operating system, where systems differ."""

import ctypes
import errno
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

AT_FDCWD = -100
RENAME_EXCHANGE = 2  # macOS calls it RENAME_SWAP, with the same value.
UNSUPPORTED = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP}
WINDOWS_JUNCTION = 0xA0000003
IN_USE = {5, 32}
"""The errors with which Windows refuses to rename a folder while anything in it is open."""
RETRY_SECONDS = (0.05, 0.2, 0.5, 1)


def rename(source: Path, target: Path) -> Path:
    """Virus scanners open each new file for a moment, so on Windows a refusal may not last."""
    for seconds in RETRY_SECONDS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return source.rename(target)
        time.sleep(seconds)
    return source.rename(target)


def exchange(first: Path, second: Path) -> bool:
    """Make two paths trade places in one step. False where the system or the file system cannot."""
    library = None if sys.platform == "win32" else ctypes.CDLL(None, use_errno=True)
    if call := getattr(library, "renameat2", None):
        failed = call(AT_FDCWD, bytes(first), AT_FDCWD, bytes(second), RENAME_EXCHANGE)
    elif call := getattr(library, "renamex_np", None):
        failed = call(bytes(first), bytes(second), RENAME_EXCHANGE)
    else:
        return False
    if failed and (code := ctypes.get_errno()) not in UNSUPPORTED:
        raise OSError(code, os.strerror(code), str(second))
    return not failed


def duplicate(source: Path, target: Path, spare: Path) -> None:
    """Give a file a second name, which must be free. Without hard links, copy it by way of `spare`."""
    try:
        os.link(source, target, follow_symlinks=False)
    except (OSError, NotImplementedError):
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target)) from None
        shutil.copy2(source, spare, follow_symlinks=False)
        spare.rename(target)


def copy_permissions(source: Path, target: Path) -> None:
    """Copy a folder's group, mode and access lists, as far as this user and file system allow."""
    with suppress(OSError, AttributeError):
        os.chown(target, -1, source.stat().st_gid)
    with suppress(OSError):
        shutil.copystat(source, target)


def on_another_volume(folder: Path) -> bool:
    """Whether something is mounted here, so that files cannot be renamed in from the parent."""
    if os.path.ismount(folder) or getattr(folder.lstat(), "st_reparse_tag", 0) == WINDOWS_JUNCTION:
        return True
    # A bind mount shows only in a rename's error. Nothing moves, since no file can have so long a name.
    impossible = "x" * 1024
    try:
        (folder / impossible).rename(folder.parent / impossible)
    except OSError as error:
        return error.errno == errno.EXDEV
    return False
