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
from bbc_tfidf.reading.record import Skipped

# A document is its "text", and whatever else the file says of it, such as a "title" or a "date".
Document = dict[str, Any]
HEAD_BYTES = 8192


class Options(NamedTuple):
    """How to read the files of a source, and the zip that they are in."""

    encoding: str | None
    columns: Columns
    zip_path: Path | None = None
    ocr: bool = False

    def open_zip(self) -> Any:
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

    def decode(self, data: bytes, declared: str = "") -> str:
        text, guess = decode(data, self.file.name, self.options.encoding, declared.lower())
        self.guess = guess or self.guess
        return text

    def omit(self, what: str, reason: str) -> None:
        self.skipped.append(Skipped(f"{self.file.name}/{what}", reason, "noted"))


def headed(title: str, text: str) -> str:
    return text if opens_with(text, title) else f"{title}\n\n{text}"
