"""The phrases that head a group of documents: those that many of them use, and few others do."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from bbc_tfidf.annotate.repeats import nested, repeats_better
from bbc_tfidf.base.arrays import Floats, Ints, Strings, column, encode, examples, places
from bbc_tfidf.base.best import best
from bbc_tfidf.base.hashing import number, repeats

SPARE = 10
"""So many times `k` phrases stay in the running, since some will only repeat others."""


class Votes(NamedTuple):
    """An element for each phrase of each document that takes part."""

    group: Ints
    phrase: Ints
    """A code from 0. Of two phrases that tie in score and count, the lower comes first."""
    vote: Floats
    worth: Floats | float
    """A factor for the phrase's score, which leaves its share of the votes as it is."""
    uses: Ints


def headings(
    votes: Votes, sizes: Ints, k: int, power: int, spell: Callable[[Ints], tuple[Strings, Strings]]
) -> pd.DataFrame:
    """Each `group`'s `k` best phrases, with their `term, word, count, score, rank`.

    With `rate` a phrase's votes per document in the group, and `elsewhere` the same outside it, its score
    is rate * (rate / (rate + elsewhere)) ** power. `spell` gives some votes' phrases, and their terms.
    """
    pair, n_pairs = number((votes.phrase.astype(np.int64) << 32) + votes.group)
    one = examples(pair, n_pairs)
    group, phrase, own = votes.group[one], votes.phrase[one], np.bincount(pair, votes.vote)
    others = np.maximum(np.bincount(votes.phrase, votes.vote)[phrase] - own, 0)
    rate, elsewhere = own / sizes[group], others / np.maximum(sizes.sum() - sizes[group], 1)
    score = np.bincount(pair, votes.vote * votes.worth) / sizes[group] * (rate / (rate + elsewhere)) ** power
    count = np.bincount(pair, votes.uses).astype(np.int64)
    rows, _ = best(score, SPARE * k, group, lambda rows: [-count[rows], phrase[rows]])

    # Each phrase as it is most often written.
    row = pd.Index(rows).get_indexer(pair)
    voters = np.flatnonzero(row >= 0)
    written, terms = spell(voters)
    usual, _ = best(repeats((row[voters] << 32) + encode(written)[0]).astype(float), 1, row[voters])

    words = pc.split_pattern(terms.take(usual), " ")
    starts = words.offsets.to_numpy()
    word = (np.repeat(group[rows], np.diff(starts)).astype(np.int64) << 32) + encode(words.flatten())[0]
    kept = np.flatnonzero(
        ~repeats_better(*nested(number(word)[0], starts), -np.arange(len(rows), dtype=float))
    )
    kept = kept[places(group[rows[kept]]) <= k]
    rows, usual = rows[kept], usual[kept]
    table = {"group": group[rows], "term": column(terms.take(usual)), "word": column(written.take(usual))}
    return pd.DataFrame(table | {"count": count[rows], "score": score[rows], "rank": places(group[rows])})
