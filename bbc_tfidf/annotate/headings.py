"""A group's key phrases, from those of its documents."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from bbc_tfidf.annotate.repeats import nested, repeats_better
from bbc_tfidf.base.arrays import Ints, encode, first_maxima, label_ranks, places, runs, strings
from bbc_tfidf.base.best import contenders
from bbc_tfidf.base.hashing import number, repeats
from bbc_tfidf.corpus import pair_index

VOTES = 20
"""How many phrases of each document `key_phrases` takes."""
SPARE = 10
"""So many times `k` phrases stay in the running, since some will only repeat others."""


def headings(
    phrases: pd.DataFrame, docs: pd.Index, groups: tuple[Ints, pd.Index], k: int = 10
) -> pd.DataFrame:
    """Each group's `k` best phrases, from a table of each document's, and the groups of all the `docs`.

    A document gives each of its phrases a vote of 1 / sqrt(rank). With `rate` a phrase's votes per document
    in the group, and `elsewhere` the same outside it, its score is rate * (rate / (rate + elsewhere)) ** 2.
    """
    group_of_doc, names = groups
    doc = docs.get_indexer(phrases.index.levels[0])[phrases.index.codes[0]]
    group, terms, term = group_of_doc[doc], phrases.index.levels[1], phrases.index.codes[1]
    vote = phrases["rank"].to_numpy() ** -0.5
    # A row for each phrase in each group, with the rows of `phrases` that make it.
    pair = (group.astype(np.int64) << 32) + label_ranks(terms)[term]
    order = np.argsort(pair, kind="stable")
    starts = runs(pair[order]) if len(pair) else np.zeros(1, np.int64)
    written, _ = encode(strings(phrases["word"]))
    shown = order[first_maxima(repeats((number(pair)[0] << 32) + written)[order], starts)]
    count = np.add.reduceat(phrases["count"].to_numpy()[order], starts[:-1])

    votes, sizes = np.add.reduceat(vote[order], starts[:-1]), np.bincount(group_of_doc)[group[shown]]
    rate = votes / sizes
    rate_elsewhere = np.maximum(np.bincount(term, vote)[term[shown]] - votes, 0) / np.maximum(
        len(docs) - sizes, 1
    )
    score = rate * (rate / (rate + rate_elsewhere)) ** 2

    rows = contenders(group[shown], score, SPARE * k)
    rows = rows[np.lexsort([-count[rows], -score[rows], group[shown[rows]]])]
    words = pc.split_pattern(strings(terms).take(term[shown[rows]]), " ")
    word_starts = words.offsets.to_numpy()
    word = (np.repeat(group[shown[rows]], np.diff(word_starts)).astype(np.int64) << 32) + encode(
        words.flatten()
    )[0]
    rows = rows[~repeats_better(*nested(number(word)[0], word_starts), -np.arange(len(rows), dtype=float))]
    rank = places(group[shown[rows]])
    rows, rank = rows[rank <= k], rank[rank <= k]
    table = {
        "word": phrases["word"].array[shown[rows]],
        "count": count[rows],
        "score": score[rows],
        "rank": rank,
    }
    return pd.DataFrame(table, index=pair_index(names, group[shown[rows]], terms, term[shown[rows]]))
