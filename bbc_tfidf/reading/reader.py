"""What the reader of a kind of file is given, and what it gives.

Worker processes import the readers, so none of them imports pandas or Arrow.
"""

import zipfile
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from bbc_tfidf.reading.columns import Columns, opens_with
from bbc_tfidf.reading.decoding import decode
from bbc_tfidf.reading.files import File
from bbc_tfidf.reading.limits import ATTACHED_DEPTH
from bbc_tfidf.reading.record import Skipped

# A document is its "text", and whatever else the file says of it, such as a "title" or a "date".
Document = dict[str, Any]
HEAD_BYTES = 8192


class Options(NamedTuple):
    """How to read the files of a source, and the zip or tar that they are in."""

    encoding: str | None
    columns: Columns
    zip_path: Path | None = None
    ocr: bool = False
    attachments: int = ATTACHED_DEPTH
    """How deep to read files that are attached to mails, and to those."""

    def open_zip(self) -> Any:
        if self.zip_path and self.zip_path.suffix.lower() != ".zip":
            from bbc_tfidf.reading.tar import Tar

            return Tar(self.zip_path)
        return zipfile.ZipFile(self.zip_path) if self.zip_path else nullcontext()


@dataclass(slots=True)
class Reading:
    """One file while it is read, and what is learnt of it on the way."""

    file: File
    options: Options
    skipped: list[Skipped] = field(default_factory=list)
    guess: str | None = None
    columns: tuple[tuple[str, str], ...] = ()
    """A role, such as "text", and the name of a column that was used for it."""
    attached: dict[int, list[tuple[str, Document]]] = field(default_factory=dict)
    """By a mail's number in the file, the documents that are attached to it, and the ends of their ids."""

    def decode(self, data: bytes, declared: str = "") -> str:
        text, guess = decode(data, self.file.name, self.options.encoding, declared.lower())
        self.guess = guess or self.guess
        return text

    def omit(self, what: str, reason: str) -> None:
        self.skipped.append(Skipped(f"{self.file.name}/{what}", reason, "noted"))


def headed(title: str, text: str) -> str:
    return text if opens_with(text, title) else f"{title}\n\n{text}"
