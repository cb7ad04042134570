"""The word lists that ship with the package. `scripts/build_lexicon.py` makes them."""

import gzip
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Strings, strings

DATA = Path(__file__).parent / "data"


@cache
def english_stop_list() -> frozenset[str]:
    """NLTK's English stop words, as they are."""
    return frozenset((DATA / "stop_words.txt").read_text(encoding="utf-8").split())


@cache
def english_stems() -> frozenset[str]:
    """The stems of the words in WordNet."""
    return frozenset(gzip.decompress((DATA / "stems.txt.gz").read_bytes()).decode().split())


def stop_lists() -> tuple[Strings, Strings]:
    """A language's code and one of its stop words, for all languages but English."""
    return _two_columns("stop_words")


def lemma_table(name: str) -> tuple[Strings, Strings]:
    """Forms and their lemmas: "nouns" as NLTK's lemmatiser has them, or the "irregular" forms."""
    return _two_columns(name)


@cache
def _two_columns(name: str) -> tuple[Strings, Strings]:
    lines = gzip.decompress((DATA / f"{name}.tsv.gz").read_bytes()).replace(b"\t", b"\n").removesuffix(b"\n")
    cells = pc.split_pattern(strings([lines.decode()]), "\n").flatten()
    # The first two cells are the header.
    return cells.take(np.arange(2, len(cells), 2)), cells.take(np.arange(3, len(cells), 2))
