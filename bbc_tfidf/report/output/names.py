"""File names for labels: readable where that is safe, and apart on Linux, macOS and Windows."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

MOST_FOLDERS = 8
LONGEST_PART = 200  # Bytes. File systems allow 255, and a tag and the suffix must fit too.
LONGEST_PATH = 150  # Characters. Windows allows 260 for the whole path, the report's folder included.
READABLE_START = 40
# "~" is kept for tags, so no label can pose as another's tagged name, or as a Windows short name. A dot
# at the start would hide the file. The rest are devices that pathvalidate lets through.
ALSO_UNSAFE = re.compile(r"[~/]|^\.|^(con(in|out)\$|(con|prn|aux|nul|com\d|lpt\d) +)(\.|$)", re.IGNORECASE)
# Persian and Indic words need these invisible characters, and macOS may ignore them in a name.
JOINERS = re.compile("[\u200c\u200d]")


def cloud_names(docs: Iterable[str], suffix: str = ".png") -> list[str]:
    return [f"clouds/{name}" for name in file_names(docs, suffix)]


def flat_names(labels: Iterable[str], suffix: str = ".png") -> list[str]:
    """As `file_names`, but all in one folder, for categories.

    >>> flat_names(["sport", "tv/radio"])
    ['sport.png', 'tv_radio~62f02d250fb7d264.png']
    """
    return file_names(labels, suffix, most_folders=0)


def file_names(labels: Iterable[str], suffix: str = ".png", most_folders: int = MOST_FOLDERS) -> list[str]:
    """A relative POSIX path for each document id, with `/` making folders.

    A part that is unsafe, or that some system would confuse with another, is cleaned and tagged with its
    hash. So a name can depend on which other labels there are, but never on their order.

    >>> file_names(["business/001", "café", "news/why?"])
    ['business/001.png', 'café.png', 'news/why_~73069c6cc4c57f15.png']
    """
    from pathvalidate import FileNameValidator

    is_valid, endings = FileNameValidator(max_len=LONGEST_PART).is_valid, {"folder": "", "file": suffix}

    def entries(label: str) -> list[tuple[tuple[str, ...], str]]:
        """The folders on the way to a label's file, and the file."""
        parts = tuple(label.split("/", most_folders))
        return [(parts[:end], "folder") for end in range(1, len(parts))] + [(parts, "file")]

    def place(parts: tuple[str, ...], kind: str) -> tuple[str, ...]:
        return *parts[:-1], _folded(parts[-1] + endings[kind])

    @cache
    def name(parts: tuple[str, ...], kind: str) -> str:
        visible = JOINERS.sub("", part := parts[-1])
        is_safe = visible.isprintable() and is_valid(visible) and not ALSO_UNSAFE.search(visible)
        return (part if is_safe and n_alike[place(parts, kind)] == 1 else _tagged(part, kind)) + endings[kind]

    labels = list(labels)
    n_alike = Counter(place(*entry) for entry in {entry for label in labels for entry in entries(label)})
    paths = {label: "/".join(name(*entry) for entry in entries(label)) for label in labels}
    return [
        paths[label] if len(paths[label]) <= LONGEST_PATH else _tagged(label, "path") + suffix
        for label in labels
    ]


def _folded(name: str) -> str:
    """The same for any two names that some file system takes for one."""
    decomposed = unicodedata.normalize("NFD", JOINERS.sub("", name))
    return unicodedata.normalize("NFD", decomposed.casefold().upper().casefold())


def _tagged(text: str, kind: str) -> str:
    tag = hashlib.sha256(f"{kind} {text}".encode(errors="surrogatepass")).hexdigest()[:16]
    return re.sub(r"[^\w-]", "_", text[:READABLE_START]) + f"~{tag}"
