"""Pick the words that a picture shows, from whichever table or mapping it was given."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Flags, Floats, Ints
from bbc_tfidf.base.best import contenders
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.pictures.design import not_finite
from bbc_tfidf.weighting.top import best_rows, note_by_count

MEASURES = ("tfidf", "g2", "score", "count")
MAX_WORDS = 50


def heaviest(
    weights: Any, k: int, measures: tuple[str, ...] = MEASURES, per_doc: bool = False
) -> tuple[pd.DataFrame, str]:
    """The k heaviest words of positive weight, each at its highest: of the table, or of each `doc` in it.

    The rows keep their index, and gain `weight` and `by_count`. With them comes the measure's name.

    >>> heaviest({"cup": 2, "the": 0, "final": 3}, 5)[0][["word", "weight"]].values.tolist()
    [['final', 3.0], ['cup', 2.0]]
    """
    table, measure = _table(weights, measures)
    group = pd.factorize(table["doc"])[0] if per_doc else np.zeros(len(table), np.int32)
    rows, values, by_count = _choose(table, measure, group, k)
    if by_count.any() and not per_doc:
        note_by_count()
    best = table.iloc[rows].assign(weight=values[rows], by_count=by_count[rows])
    return best.assign(word=best["word"].map(str)), "count" if by_count.any() else measure


def heaviest_rows(weights: pd.DataFrame, k: int) -> pd.DataFrame:
    """The only rows of a block of tf-idf that a picture of the whole table could show."""
    return weights.iloc[_choose(weights, "tfidf", np.zeros(len(weights), np.int32), k)[0]]


def _choose(table: pd.DataFrame, measure: str, group: Ints, k: int) -> tuple[Ints, Floats, Flags]:
    """The rows to show, what each row of the table weighs, and which go by count for want of a weight."""
    values = _numbers(table, measure)
    by_count = (np.bincount(group, values > 0) == 0)[group]
    if by_count.any():
        if "count" not in table or not (measure == "tfidf" or (measure == "g2" and not values.any())):
            raise InputError("No word has a weight above zero, so there is nothing to draw.")
        values = np.where(by_count, _numbers(table, "count"), values)
    # Sorting only the rows that can matter keeps a whole corpus quick. Repeated terms may call for more.
    wanted = k
    while True:
        rows = contenders(group, values, wanted)
        keys = _keys(table, rows[values[rows] > 0], group, values)
        best = best_rows(keys, len(keys)).drop_duplicates(["doc", "term"]).drop_duplicates(["doc", "word"])
        if len(best) == len(keys) or wanted >= len(values) or (len(best) >= k and not group.any()):
            return best.groupby("doc").head(k).index.to_numpy(), values, by_count
        wanted *= 8


def _keys(table: pd.DataFrame, rows: Ints, group: Ints, values: Floats) -> pd.DataFrame:
    """What ranks these rows, indexed by their numbers."""
    some = table.iloc[rows]
    if some["word"].isna().any():
        raise InputError("A word is missing. Drop the rows that have none.")
    terms = (
        some.index.get_level_values("term") if "term" in some.index.names else some.get("term", some["word"])
    )
    keys = {"doc": group[rows], "term": terms.astype("str").array, "word": some["word"].astype("str").array}
    counts = some["count"].to_numpy() if "count" in some else 0
    return pd.DataFrame(keys | {"count": counts, "tfidf": values[rows]}, rows).sort_values(["doc", "word"])


def _table(weights: Any, measures: tuple[str, ...]) -> tuple[pd.DataFrame, str]:
    if isinstance(weights, pd.DataFrame):
        if "word" not in weights and "name" in [*weights.index.names, *weights.columns]:
            weights = _as_words(weights)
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
        "weights must be a table from tfidf, keyness, key_phrases or names, "
        f"or a Series or dict of word to weight, not {type(weights).__name__}."
    )


def _as_words(names: pd.DataFrame) -> pd.DataFrame:
    """A table from `names`, with each name once and all its mentions added up."""
    totals = names.groupby("name", sort=False)["count"].sum()
    return pd.DataFrame({"word": totals.index, "count": totals.array})


def _numbers(table: pd.DataFrame, measure: str) -> Floats:
    values = pd.to_numeric(table[measure], errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    if not np.isfinite(values).all():
        row = table.iloc[np.isfinite(values).argmin()]
        raise not_finite(row["word"], row[measure])
    return values
