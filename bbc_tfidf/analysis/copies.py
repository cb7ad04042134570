"""Documents with exactly the same text."""

from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Ints, utf8
from bbc_tfidf.corpus import texts_of
from bbc_tfidf.reading.documents import as_documents

BLANK = 0


def fingerprints(docs: pd.DataFrame) -> pd.DataFrame:
    """128 bits of each text's SHA-256 in two columns, apart from white space at its ends. Blanks get 0."""
    digests = bytearray()
    for chunk in texts_of(docs).chunks:
        data, starts = utf8(chunk)
        view, edges = data.data, starts.tolist()
        for i in range(len(chunk)):
            text = view[edges[i] : edges[i + 1]].tobytes().strip()
            digests += sha256(text).digest()[:16] if text else bytes(16)
    return pd.DataFrame(np.frombuffer(digests, np.int64).reshape(-1, 2), columns=["high", "low"])


def first_copies(prints: pd.DataFrame) -> Ints:
    """For each fingerprint, the row where it first stands. Blank documents copy nothing."""
    rows = np.arange(len(prints))
    first = (
        pd.Series(rows)
        .groupby([prints["high"].to_numpy(), prints["low"].to_numpy()], sort=False)
        .transform("min")
    )
    return np.where((prints == BLANK).all(axis=1), rows, first)


def count_copies(prints: pd.DataFrame) -> int:
    """How many documents repeat an earlier one."""
    return int((first_copies(prints) != np.arange(len(prints))).sum())


def drop_duplicates(docs: Any) -> pd.DataFrame:
    """The documents without their exact copies: the first of each is kept.

    >>> drop_duplicates({"a": "Moon", "b": "Sun", "c": "Moon"}).index.tolist()
    ['a', 'b']
    """
    docs = as_documents(docs)
    return docs[first_copies(fingerprints(docs)) == np.arange(len(docs))]
