"""The phrases that say what each document, or each group of them, is about."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.analysis.phrase_scores import best_entries, powers_for, rarities, score_entries
from bbc_tfidf.arrays import column, encode, find
from bbc_tfidf.corpus import Corpus, checked, pair_index, preprocess
from bbc_tfidf.errors import whole_number
from bbc_tfidf.parallel import on_threads
from bbc_tfidf.units.candidates import Candidates, Entries, count_candidates
from bbc_tfidf.weighting.weights import Collection, by_recipe_of


def key_phrases(corpus: Corpus, k: int = 10, *, by: Any = None, reference: Any = None) -> pd.DataFrame:
    k = whole_number("k", k)
    corpus, collection = with_collection(corpus, reference)
    return best_phrases(count_candidates(corpus), collection, k)


def with_collection(corpus: Corpus, reference: Any = None) -> tuple[Corpus, Collection]:
    """A corpus by the recipe of its reference, if it has one, and what that knows of its terms."""
    if reference is None:
        counts = checked(corpus).counts
        return corpus, Collection(len(corpus), int(counts.lengths.sum()), counts.df)
    if not isinstance(reference, Corpus):
        reference = preprocess(reference, checked(corpus).recipe)
    corpus, known = by_recipe_of(reference, corpus), reference.counts
    df = np.append(known.df, 0)[find(corpus.lexicon.terms, known.lexicon.terms)]
    return corpus, Collection(len(reference), int(known.lengths.sum()), df)


def best_phrases(candidates: Candidates, collection: Collection, k: int = 10) -> pd.DataFrame:
    """Each document's `k` best candidates. `collection.df` is for the terms of `candidates.lexicon`."""
    rarity, powers = rarities(collection), powers_for(candidates.language)

    def best_in(entries: Entries) -> tuple[Any, ...]:
        scores = score_entries(entries, rarity, powers)
        rows, rank = best_entries(entries, scores, k)
        return *candidates.spell(entries, rows), entries.doc[rows], entries.count[rows], scores.score[rows], rank

    written, terms, *numbers = zip(*on_threads(best_in, candidates.passages), strict=True)
    doc, count, score, rank = map(np.concatenate, numbers)
    term, terms = encode(pa.concat_arrays(terms))
    table = {"word": column(pa.chunked_array(written)), "count": count.astype(np.int64), "score": score, "rank": rank}
    index = pair_index(candidates.docs, doc, pd.Index(column(terms), name="term"), term)
    return pd.DataFrame(table, index=index, copy=False)
