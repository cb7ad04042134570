"""Where a report may go."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading.source import holds_documents
from bbc_tfidf.report.output import system
from bbc_tfidf.report.output.manifest import MANIFEST, read_manifest

SCRATCH_SUFFIX = ".bbc-tfidf"


def real_path(path: str | os.PathLike[str]) -> Path:
    """The absolute path, with `~` and links resolved. Unlike Path's methods, it lets a loop of links pass."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


def check_place(out: Path) -> None:
    """Refuse a place where a folder cannot be built alongside and then moved in."""
    if any(part.startswith(".") and part.endswith(SCRATCH_SUFFIX) for part in out.parts):
        raise InputError(f"{str(out)!r} is another run's scratch space. Give the report's full path.")
    nearest = next(path for path in (out, *out.parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"{str(nearest)!r} is not a folder. Choose another output folder.")
    if nearest != out:
        if not os.access(nearest, os.W_OK):
            raise InputError(f"Cannot make a folder in {str(nearest)!r}. Choose another output folder.")
    elif (mounted := system.on_another_volume(out)) or not os.access(out.parent, os.W_OK):
        cause = "it is a mount point" if mounted else "its parent is read-only"
        raise InputError(
            f"Cannot replace {str(out)!r} safely, as {cause}. "
            f"Choose a folder inside it, such as {str(out / 'report')!r}."
        )


def source_key(source: str, out: Path) -> str:
    """What tells one source from another. It shows no path, and holds when both are moved together."""
    path = str(real_path(source))
    with suppress(ValueError):  # They are on different drives.
        path = os.path.relpath(path, real_path(out))
    return hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()[:16]


def refuse_another_sources_report(out: Path, source: str) -> None:
    """Two sources may have one name, and so one folder by default."""
    if (out / MANIFEST).exists():
        old = read_manifest(out)
        typed = str(settings.get("source")) if isinstance(settings := old.get("settings"), dict) else ""
        if (old.get("source_key") or source_key(typed.replace("\0", ""), out)) != source_key(source, out):
            raise InputError(
                f"{str(out)!r} holds the report of another source, {typed!r}. "
                "Give --out another folder, or name this one with --out to replace that report."
            )


def check_apart(out: Path, source: Path) -> None:
    """Refuse an output that is the source, or that would mix with its documents."""
    if not source.exists():
        return
    for folder in (out, *out.parents):
        if folder.exists() and folder.samefile(source):
            if folder == out:
                raise InputError(f"The output {str(out)!r} is the source. Choose another output folder.")
            hidden = any(part.startswith(".") for part in out.relative_to(folder).parts)
            if not hidden and holds_documents(out):
                raise InputError(
                    f"The output {str(out)!r} lies among the documents of {str(source)!r}. "
                    "Choose an output folder outside the source."
                )
