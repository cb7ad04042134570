"""File names for labels: readable where that is safe, and apart on Linux, macOS and Windows."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache

MOST_FOLDERS = 8
LONGEST_PART = 200  # Bytes. File systems allow 255, and a tag and the suffix must fit too.
LONGEST_PATH = 150  # Characters. Windows allows 260 for the whole path, the report's folder included.
READABLE_START = 40

# "~" is kept for tags, so no label can pose as another's tagged name, or as a Windows short name.
FORBIDDEN = re.compile(r'[<>:"/\\|?*~]|^[. ]|[. ]$')
DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
# Persian and Indic words need these invisible characters, and macOS may ignore them in a name.
JOINERS = re.compile("[\u200c\u200d]")


def file_names(labels: Iterable[Hashable], suffix: str = ".png") -> list[str]:
    """A relative POSIX path for each document id, with `/` making folders.

    A part that is unsafe, or that some system would confuse with another, is cleaned and tagged with its
    hash. So a name can depend on which other labels there are, but never on their order.

    >>> file_names(["business/001", "café", 7, "news/why?"])
    ['business/001.png', 'café.png', '7.png', 'news/why_~73069c6cc4c57f15.png']
    """
    return _names(labels, suffix, MOST_FOLDERS)


def flat_names(labels: Iterable[Hashable], suffix: str = ".png") -> list[str]:
    """As `file_names`, but all in one folder, for categories.

    >>> flat_names(["sport", "tv/radio"])
    ['sport.png', 'tv_radio~62f02d250fb7d264.png']
    """
    return _names(labels, suffix, most_folders=0)


def _names(labels: Iterable[Hashable], suffix: str, most_folders: int) -> list[str]:
    texts = _texts(list(labels))
    # An entry is a file or folder as its parent holds it: (parent's label with its slash, part, ending).
    files = {text: _entry(text, suffix, most_folders) for text in texts}
    folders = {}
    for parent, _, _ in files.values():
        while parent and parent not in folders:
            folders[parent] = _entry(parent[:-1], "", most_folders)
            parent = folders[parent][0]
    spellings = Counter(
        (parent, _folded(part + ending)) for parent, part, ending in (*files.values(), *folders.values())
    )

    def name(part: str, ending: str, parent: str, kind: str) -> str:
        plain = _is_safe(part) and spellings[parent, _folded(part + ending)] == 1
        return (part if plain else _tagged(part, kind)) + ending

    @cache
    def folder_path(label: str) -> str:
        if not label:
            return ""
        parent, part, _ = folders[label]
        return folder_path(parent) + name(part, "", parent, "folder") + "/"

    def file_path(text: str) -> str:
        parent, part, _ = files[text]
        path = folder_path(parent) + name(part, suffix, parent, "file")
        return path if len(path) <= LONGEST_PATH else _tagged(text, "path") + suffix

    return [file_path(text) for text in texts]


def _texts(labels: list[Hashable]) -> list[str]:
    """Labels as text, where the number 1 is marked if the string "1" is there too."""
    strings = {label for label in labels if isinstance(label, str)}
    return [
        f"{label}\0{type(label).__name__}" if label not in strings and str(label) in strings else str(label)
        for label in labels
    ]


def _entry(label: str, ending: str, most_folders: int) -> tuple[str, str, str]:
    part = label.split("/", most_folders)[-1]
    return label[: len(label) - len(part)], part, ending


def _folded(name: str) -> str:
    """The same for any two names that some file system takes for one."""
    if name.isascii():
        return name.lower()
    decomposed = unicodedata.normalize("NFD", JOINERS.sub("", name))
    return unicodedata.normalize("NFD", decomposed.casefold().upper().casefold())


def _is_safe(part: str) -> bool:
    visible = JOINERS.sub("", part)
    return (
        bool(visible)
        and visible.isprintable()
        and len(part.encode()) <= LONGEST_PART
        and not (FORBIDDEN.search(visible) or DEVICE.match(visible))
    )


def _tagged(text: str, kind: str) -> str:
    tag = hashlib.sha256(f"{kind} {text}".encode(errors="surrogatepass")).hexdigest()[:16]
    start = re.sub(r"[^\w-]", "_", text[:READABLE_START])
    return f"{start}~{tag}"
