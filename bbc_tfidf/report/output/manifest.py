"""`run.json`, which marks a folder as a report and lists the files that belong to it."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from bbc_tfidf.base.errors import InputError

FORMAT_VERSION = 1
MANIFEST = "run.json"
EDITABLE = (".xlsx", ".png", ".svg")
"""These are packed or drawn, so that any edit changes their size."""
# Other tools write a run.json too, and the files that theirs list must never be taken for ours.
WRITER = "bbc-tfidf"


def read_manifest(folder: str | os.PathLike[str]) -> dict[str, Any]:
    """A report's settings, counts and list of files. A missing, damaged or newer one is refused."""
    path = Path(folder, MANIFEST)
    try:
        manifest = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(
            f"No report in {str(folder)!r}: it has no {MANIFEST}. Give a folder that 'bbc-tfidf rank' wrote."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {str(path)!r}: {error.strerror}. Choose another folder.") from None
    except (ValueError, RecursionError):
        manifest = None
    match manifest:
        case {"format_version": int(version)} if version > FORMAT_VERSION:
            raise InputError(
                f"The report in {str(folder)!r} has format version {version}, newer than this program's "
                f"{FORMAT_VERSION}. Upgrade bbc-tfidf, or choose another folder."
            )
        case {"format_version": int(), "written_by": writer, "files": list(files), **rest} if (
            writer == WRITER
        ):
            folders = rest.get("user_folders", [])
            if isinstance(folders, list) and all(isinstance(name, str) for name in files + folders):
                return manifest
    raise InputError(
        f"{str(path)!r} is damaged, or was not written by bbc-tfidf. "
        "Make the report again in another folder, or move this whole folder away first."
    )


def write_manifest(
    folder: Path, entries: Mapping[str, Any], files: Iterable[str], user_folders: Iterable[str]
) -> None:
    """Write `run.json`. `user_folders` hold files of the report but were there first, so must outlast it."""
    manifest = {"written_by": WRITER, "format_version": FORMAT_VERSION, **entries}
    manifest.update(user_folders=sorted(user_folders), files=sorted(files))
    editable = (name for name in manifest["files"] if name.endswith(EDITABLE))
    manifest["sizes"] = {name: (folder / name).stat().st_size for name in editable}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="ascii")
