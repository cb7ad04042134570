"""Who and what each document mentions."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.annotate.batches import read_batches
from bbc_tfidf.annotate.candidates import Candidates, NameCounts, count_names
from bbc_tfidf.annotate.grammar import Wording, grammar_of
from bbc_tfidf.annotate.mentions import find_mentions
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
    grammar = checked(corpus).index(grammar_of)
    found = list(read_batches(corpus, grammar, lambda batch: count_names(batch, find_mentions(batch))))
    if not grammar.has_capitals:
        notify(
            "Names are told by their capitals, and this text has none, or nothing else. "
            "Use the text as it was first written, or try key_phrases."
        )
    return _tabulate(corpus.ids, grammar.wording, found)


def names_among(candidates: Candidates) -> pd.DataFrame:
    """`names` without its notice, for a caller that has counted the candidate phrases, which hold them."""
    return _tabulate(candidates.docs, candidates.wording, [entries.names for entries in candidates.batches])


def _tabulate(docs: pd.Index, wording: Wording, found: Sequence[NameCounts]) -> pd.DataFrame:
    name, written = encode(pa.concat_arrays([wording.written(counts.token_runs) for counts in found]))
    doc, count = (np.concatenate([counts[i] for counts in found]) for i in range(2))
    # Names stand in the order of the text, which the stable sort keeps among those that tie.
    order = np.argsort((doc.astype(np.int64) << 32) - count, kind="stable")
    index = pair_index(docs, doc[order], pd.Index(column(written), name="name"), name[order])
    return pd.DataFrame({"count": count[order]}, index=index)
