"""Pairs of words that go together."""

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.base.arrays import Ints, column, encode, join, runs, strings
from bbc_tfidf.base.errors import whole_number
from bbc_tfidf.corpus import Corpus, checked
from bbc_tfidf.corpus.ngrams import pairs_within, seen_often
from bbc_tfidf.text.lexicon import Lexicon, vote
from bbc_tfidf.weighting.formulas import pmi, signed_g2

SEPARATORS = [" ", " … "]


def collocations(corpus: Corpus, *, window: int = 1, min_count: int = 5) -> pd.DataFrame:
    """A row for each ordered pair of terms seen `min_count` times, the best attested first.

    With a `window` of 1 the words must make a phrase. With more, the second may come up to that many
    positions after the first, in the same sentence. `phrase` is the pair's commonest spelling.
    """
    window, min_count = whole_number("window", window), whole_number("min_count", min_count)
    lexicon = checked(corpus).lexicon
    first, second, joint, phrase = _count_pairs(*word_pairs(corpus, window), lexicon, min_count)

    totals = lexicon.term_counts(corpus.word_counts())
    # Each word has `window` chances of a partner, so the joint count is scaled as NLTK scales it.
    table = joint / window, totals[first], totals[second], totals.sum()
    # A term that is most of the corpus, paired with itself, would leave the fourth cell negative.
    bits, g2 = pmi(*table), signed_g2(*table[:3], np.maximum(table[3], table[1] + table[2] - table[0]))
    order = np.lexsort([-joint, -g2])
    with np.errstate(divide="ignore", invalid="ignore"):
        npmi = bits / -np.log2(table[0] / table[3])
    columns = {
        "first": column(lexicon.terms.take(first)),
        "second": column(lexicon.terms.take(second)),
        "phrase": column(phrase),
        "count": joint,
        "expected": window * table[1].astype(float) * table[2] / table[3],
        "pmi": bits,
        "ppmi": np.maximum(bits, 0.0),
        "npmi": npmi,
        "g2": np.abs(g2),
    }
    return pd.DataFrame({name: values.take(order) for name, values in columns.items()}, copy=False)


def word_pairs(corpus: Corpus, window: int) -> tuple[Ints, Ints, int]:
    """The first and second word of every pair within the window, and how many at the front are adjacent."""
    word = corpus.words_at()
    by_distance = pairs_within(corpus, word, window)
    first = np.concatenate([word.take(where) for where in by_distance])
    second = np.concatenate([word.take(where + gap) for gap, where in enumerate(by_distance, 1)])
    return first, second, len(by_distance[0])


def _count_pairs(
    first: Ints, second: Ints, n_adjacent: int, lexicon: Lexicon, min_count: int
) -> tuple[Ints, Ints, Ints, pa.Array]:
    """Each pair of terms in order, with its count and commonest spelling."""
    term_of, n_words = lexicon.term_of, len(lexicon.words)
    often = seen_often([term_of.take(first), term_of.take(second)], min_count)
    spelt = (first.take(often).astype(np.int64) * n_words + second.take(often)) * 2 + (often >= n_adjacent)
    spelt, counts = np.unique(spelt, return_counts=True)
    (first, second), apart = np.divmod(spelt >> 1, n_words), spelt & 1

    pair = term_of[first].astype(np.int64) * len(lexicon.terms) + term_of[second]
    order = np.argsort(pair, kind="stable")
    starts = runs(pair[order])
    joint = np.add.reduceat(counts[order], starts[:-1])
    case = (lexicon.case_of[first].astype(np.int64) * n_words + lexicon.case_of[second]) * 2 + apart
    best = order[vote(encode(pa.array(case))[0], order, counts[order], starts)][joint >= min_count]
    first, second = first[best], second[best]
    phrase = join(
        [lexicon.words.take(first), lexicon.words.take(second)], strings(SEPARATORS).take(apart[best])
    )
    return term_of[first], term_of[second], joint[joint >= min_count], phrase
