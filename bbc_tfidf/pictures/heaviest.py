"""Pick the words that a picture shows, from whichever table or mapping it was given."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.errors import InputError, notify
from bbc_tfidf.pictures.design import not_finite

MEASURES = ("tfidf", "g2", "count")


def heaviest(weights: Any, k: int, measures: tuple[str, ...] = MEASURES) -> tuple[pd.DataFrame, str]:
    """The k heaviest words of positive weight, each at its highest, and the name of what was weighed.

    The rows keep their index, and have the columns `word` and `weight`.

    >>> heaviest({"cup": 2, "the": 0, "final": 3}, 5)[0].values.tolist()
    [['final', 3.0], ['cup', 2.0]]
    """
    table, measure = _table(weights, measures)
    values = _numbers(table, measure)
    if len(values) and values.max() <= 0:
        if "count" not in table or not (measure == "tfidf" or (measure == "g2" and not values.any())):
            raise InputError("No word has a weight above zero, so there is nothing to draw.")
        notify("No word has a weight above zero, as in a corpus of one document, so words go by count.")
        measure, values = "count", _numbers(table, "count")
    # Sorting only the rows that can matter keeps a whole corpus quick. Repeated terms may call for more.
    n_positive, wanted = int((values > 0).sum()), 4 * k
    while True:
        enough = wanted >= n_positive
        rows = np.flatnonzero(values > 0 if enough else values >= np.partition(values, -wanted)[-wanted])
        best = _distinct(table.iloc[rows], values[rows])
        if enough or len(best) >= k:
            return best.head(k), measure
        wanted *= 8


def _table(weights: Any, measures: tuple[str, ...]) -> tuple[pd.DataFrame, str]:
    if isinstance(weights, pd.DataFrame):
        measure = next((name for name in measures if name in weights), None)
        if measure is None or "word" not in weights:
            raise InputError(
                f"The table needs the columns 'word' and {' or '.join(map(repr, measures))}, "
                f"but has {list(weights.columns)}."
            )
        return weights, measure
    if isinstance(weights, pd.Series) and ("term" in weights.index.names or weights.index.nlevels > 1):
        raise InputError(
            "This Series is not indexed by word, and terms are stems. "
            "Give the whole table, or table.set_index('word')[column]."
        )
    if isinstance(weights, pd.Series | Mapping):
        return pd.DataFrame(list(weights.items()), columns=["word", "weight"], dtype=object), "weight"
    raise InputError(
        "weights must be a table from tfidf or keyness, or a Series or dict of word to weight, "
        f"not {type(weights).__name__}."
    )


def _numbers(table: pd.DataFrame, measure: str) -> np.ndarray:
    values = pd.to_numeric(table[measure], errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    if not np.isfinite(values).all():
        row = table.iloc[np.isfinite(values).argmin()]
        raise not_finite(row["word"], row[measure])
    return values


def _distinct(rows: pd.DataFrame, values: np.ndarray) -> pd.DataFrame:
    """The rows in order of weight, count and term, with the first of each term and word."""
    if rows["word"].isna().any():
        raise InputError("A word is missing. Drop the rows that have none.")
    words = [str(word) for word in rows["word"]]
    terms = rows.index.get_level_values("term") if "term" in rows.index.names else rows.get("term", words)
    counts = rows["count"].to_numpy() if "count" in rows else 0
    keys = pd.DataFrame({"word": words, "weight": values, "count": counts, "term": list(map(str, terms))})
    keys = keys.sort_values(["weight", "count", "term", "word"], ascending=[False, False, True, True])
    keys = keys.drop_duplicates("term").drop_duplicates("word")
    return keys[["word", "weight"]].set_axis(rows.index[keys.index])
