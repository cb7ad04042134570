"""The phrases that say what each document, or each group of them, is about."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.analysis.phrase_scores import best_entries, powers_for, rarities, score_entries
from bbc_tfidf.annotate.candidates import Candidates, PhraseCounts
from bbc_tfidf.annotate.headings import Votes, headings
from bbc_tfidf.annotate.kept import candidates_of
from bbc_tfidf.base.arrays import Ints, column, encode, label_ranks, strings
from bbc_tfidf.base.errors import whole_number
from bbc_tfidf.base.hashing import index_in, keys_of, term_keys
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.corpus import Corpus, checked, pair_index
from bbc_tfidf.corpus.groups import groups_of
from bbc_tfidf.corpus.spans import Spans
from bbc_tfidf.corpus.tally import Collection
from bbc_tfidf.weighting.weights import beside_reference

N_VOTES = 20
"""How many phrases of each document take part in its group's. Each has a vote of 1 / sqrt(rank)."""


def key_phrases(corpus: Corpus, k: int = 10, *, by: Any = None, reference: Any = None) -> pd.DataFrame:
    """Each document's `k` best phrases, indexed by (doc, term), with `word, count, score, rank`.

    With `by`, each group's: those that many of its documents share, and few others. `reference` is a corpus
    whose recipe and idf are used in place of this one's.

    >>> from bbc_tfidf import preprocess
    >>> text = "The Bank of England held interest rates. Mortgage lenders expect interest rates to fall."
    >>> key_phrases(preprocess([text]))[["word", "count", "rank"]]
                                   word  count  rank
    doc term
    0   interest rate    interest rates      2     1
        mortgag lender  Mortgage lenders      1     2
        bank england    Bank of England      1     3
    """
    k = whole_number("k", k)
    corpus, collection = with_collection(corpus, reference)
    if by is None or (isinstance(by, str) and by == "doc"):
        return best_phrases(candidates_of(corpus), collection, k)
    (group, names), candidates = groups_of(corpus.docs, by), candidates_of(corpus)
    own = best_phrases(candidates, collection, max(k, N_VOTES))
    (doc, term), terms, written = own.index.codes, own.index.levels[1], strings(own["word"])
    votes = Votes(
        group[doc], label_ranks(terms)[term], own["rank"].to_numpy() ** -0.5, 1.0, own["count"].to_numpy()
    )
    table = headings(
        votes, np.bincount(group), k, 2, lambda rows: (written.take(rows), strings(terms).take(term[rows]))
    )
    table.index = pair_index(
        names, table.pop("group").to_numpy(), terms, terms.get_indexer(table.pop("term"))
    )
    # The count is in all the group's documents, and not only in those where the phrase is among the best.
    return table.assign(count=np.bincount(spans_of_rows(candidates, table, group)[0], minlength=len(table)))


def with_collection(corpus: Corpus, reference: Any = None) -> tuple[Corpus, Collection]:
    """A corpus by the recipe of its reference, if it has one, and what that knows of the corpus's terms."""
    if reference is None:
        return corpus, Collection.of(checked(corpus).counts)
    corpus, known = beside_reference(corpus, reference, range(1, 2))
    return corpus, known.collection_for(corpus.lexicon)


def best_phrases(candidates: Candidates, collection: Collection, k: int = 10) -> pd.DataFrame:
    """Each document's `k` best candidates. `collection.df` is for the terms of `candidates.lexicon`."""
    rarity, powers = rarities(collection), powers_for(candidates.language)

    def best_in(entries: PhraseCounts) -> tuple[Any, ...]:
        scores = score_entries(entries, rarity, powers)
        rows, rank = best_entries(entries, scores, k)
        return (
            *candidates.written_and_terms(entries, rows),
            entries.doc[rows],
            entries.count[rows],
            scores.score[rows],
            rank,
        )

    written, terms, *numbers = zip(*on_threads(best_in, candidates.batches), strict=True)
    doc, count, score, rank = map(np.concatenate, numbers)
    term, distinct = encode(pa.concat_arrays(terms))
    table = {
        "word": column(pa.chunked_array(written)),
        "count": count.astype(np.int64),
        "score": score,
        "rank": rank,
    }
    index = pair_index(candidates.docs, doc, pd.Index(column(distinct), name="term"), term)
    return pd.DataFrame(table, index=index, copy=False)


def spans_of_rows(candidates: Candidates, table: pd.DataFrame, group: Ints) -> tuple[Ints, Spans]:
    """Each occurrence that a table of key phrases counts, and its row. `group` codes the documents."""
    terms = strings(table.index.get_level_values("term"))
    wanted = term_keys(table.index.codes[0], terms, candidates.lexicon.terms)

    def find_in(entries: PhraseCounts) -> list[Ints]:
        term, starts = entries.word_term[entries.words], entries.starts
        row = index_in(keys_of(group[entries.doc], term, starts[:-1], np.diff(starts)), wanted)[
            entries.span_entry
        ]
        return [values[row >= 0] for values in (row, *entries.spans)]

    row, first, end = map(np.concatenate, zip(*on_threads(find_in, candidates.batches), strict=True))
    return row, Spans(first, end)
