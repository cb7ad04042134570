"""What one step of a report leaves for later ones: in memory, or on the disk that a cluster shares."""

from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import pandas as pd

from bbc_tfidf.corpus import Corpus
from bbc_tfidf.corpus.counts import Counts, WordCounts
from bbc_tfidf.corpus.spans import Spans
from bbc_tfidf.corpus.tally import Tally
from bbc_tfidf.report.columns import ExtraColumns
from bbc_tfidf.report.titles import Titles

T = TypeVar("T")


@dataclass(frozen=True)
class Key(Generic[T]):
    """The name and type of a kept value. A section declares those that only it uses."""

    name: str

    def of(self, part: int) -> "Key[T]":
        return Key(f"{self.name} {part}")


class Kept(Protocol):
    def __getitem__(self, key: Key[T], /) -> T: ...
    def __setitem__(self, key: Key[T], value: T, /) -> None: ...


# Of each part. They are apart because a cluster's step loads the whole of whatever it asks for.
CORPUS = Key[Corpus]("corpus")
COUNTS = Key[tuple[Counts, WordCounts, pd.DataFrame]]("counts")
"""By term and by spelling, and the documents without their texts."""
FINGERPRINTS = Key[pd.DataFrame]("fingerprints")
TITLES = Key[Titles]("titles")
PHRASES_AND_NAMES = Key[tuple[Spans, Spans]]("spans")
"""Where its key phrases and names stand. Only for a report with the texts."""

# Of the whole corpus.
WORDS = Key[Tally]("words")
REFERENCE_WORDS, REFERENCE_TERMS = Key[Tally]("reference words"), Key[Tally]("reference terms")
"""Those that give the idf. With no reference, they are the corpus's own."""
EXTRA_COLUMNS = Key[ExtraColumns]("columns")
HAS_HEADLINES = Key[bool]("has headlines")
