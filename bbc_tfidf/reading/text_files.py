"""Text files, on disk or in a zip, as documents."""

import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import pandas as pd
import pyarrow as pa

from bbc_tfidf.errors import InputError
from bbc_tfidf.progress import progress
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.batches import batches
from bbc_tfidf.reading.decoding import decode
from bbc_tfidf.reading.documents import document_table
from bbc_tfidf.reading.kinds import without_suffix
from bbc_tfidf.reading.listing import READ_ERRORS, File, reading, unreadable
from bbc_tfidf.reading.strings import STR, as_strings


@dataclass(frozen=True)
class TextFiles:
    """Files that are a document each."""

    files: Sequence[File]
    encoding: str | None
    archive: Path | None = None

    @property
    def n_bytes(self) -> int:
        return sum(file.n_bytes for file in self.files)

    def read(self) -> pd.DataFrame:
        if self.archive is None:
            text = self._texts(lambda location: open(location, "rb", buffering=0))  # noqa: PTH123, SIM115
        else:
            with reading(self.archive), zipfile.ZipFile(self.archive) as archive:
                text = self._texts(archive.open)
        ids = pd.Index([without_suffix(file.name) for file in self.files], dtype=STR)
        tops = [file.name.partition("/")[0] if "/" in file.name else "" for file in self.files]
        return document_table(ids, text, category=as_strings(tops))

    def split(self, max_bytes: int) -> list["TextFiles"]:
        groups = batches(self.files, [file.n_bytes for file in self.files], max_bytes)
        return [TextFiles(group, self.encoding, self.archive) for group in groups]

    def _texts(self, opener: Callable[[str], IO[bytes]]) -> pa.ChunkedArray:
        """A batch at a time, so that the text is never held whole both in Python and in Arrow."""
        parts = self.split(limits.BLOCK_BYTES)
        chunks = []
        for part in progress(parts, len(parts), "Reading"):
            chunks += as_strings([self._text(file, opener) for file in part.files]).chunks
        return pa.chunked_array(chunks, pa.large_string())

    def _text(self, file: File, opener: Callable[[str], IO[bytes]]) -> str:
        try:
            with opener(file.location) as stream:
                # Without a size, zipfile inflates all there is before it looks at the size declared.
                data = stream.read(file.n_bytes + 1)
                if len(data) != file.n_bytes:
                    # The file has changed since it was listed, or the system gave only a part of it.
                    data += stream.read()
        except READ_ERRORS as error:
            raise unreadable(file.location, error) from None
        return decode(data, self.encoding, file.location)


def check_files(files: Sequence[File], source: str) -> None:
    """Refuse what the names and sizes alone show to be wrong."""
    _refuse_summaries(files, source)
    seen: dict[str, File] = {}
    for file in files:
        limits.check_document(file.name, file.n_bytes)
        doc = without_suffix(file.name)
        if (first := seen.setdefault(doc, file)) is not file:
            raise InputError(f"{first.name!r} and {file.name!r} would share the id {doc!r}. Rename one.")


def _refuse_summaries(files: Sequence[File], source: str) -> None:
    """The "BBC News Summary" download holds each story twice, and mixing the two skews every weight."""
    folders = {Path(folder) for folder in {file.name.rpartition("/")[0] for file in files}}
    folders |= {parent for folder in folders for parent in folder.parents}
    summaries = {folder.parent for folder in folders if folder.name.lower() == "summaries"}
    for folder in sorted(folders):
        if folder.parent in summaries and folder.name.lower().replace("_", " ") == "news articles":
            inside = Path(source).is_dir()
            choice = f"Choose {str(source / folder)!r}" if inside else f"Unpack it and choose {folder.name!r}"
            raise InputError(
                f"{source!r} holds both {folder.name!r} and their 'Summaries', which are two corpora. "
                f"{choice}, or the 'Summaries' folder beside it."
            )
