"""Who and what each document mentions."""

import numpy as np
import pandas as pd

from bbc_tfidf.annotate.grammar import TokenRuns, grammar_of
from bbc_tfidf.annotate.kept import mentions_of
from bbc_tfidf.base.arrays import column, encode
from bbc_tfidf.base.errors import notify
from bbc_tfidf.corpus import Corpus, checked, pair_index


def names(corpus: Corpus) -> pd.DataFrame:
    """A row for each name in each document, indexed by (doc, name), the most mentioned first.

    >>> from bbc_tfidf import preprocess
    >>> names(preprocess(["Prices rose, Gordon Brown told the Bank of England. Mr Brown's aides agreed."]))
                         count
    doc name
    0   Gordon Brown         2
        Bank of England      1
    """
    if not checked(corpus).index(grammar_of).has_capitals:
        notify(
            "Names are told by their capitals, and this text has none, or nothing else. "
            "Use the text as it was first written, or try key_phrases."
        )
    return count_names(corpus)


def count_names(corpus: Corpus) -> pd.DataFrame:
    """`names` without its notice."""
    mentions = mentions_of(corpus)
    count = np.bincount(mentions.full)
    full = np.flatnonzero(count)
    first, count = mentions.first[full], count[full]
    tokens = TokenRuns.of(corpus.tokens_at(), first, mentions.last[full], mentions.keeps_ending[full])
    name, written = encode(corpus.index(grammar_of).wording.written(tokens))
    doc, _ = corpus.locate(first)
    # Names stand in the order of the text, which the stable sort keeps among those that tie.
    order = np.argsort((doc.astype(np.int64) << 32) - count, kind="stable")
    index = pair_index(corpus.ids, doc[order], pd.Index(column(written), name="name"), name[order])
    return pd.DataFrame({"count": count[order]}, index=index)
