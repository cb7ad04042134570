"""The names and the candidate phrases of a whole corpus."""

import numpy as np

from bbc_tfidf.annotate.batches import Batch, batch_of, rows_of_batches
from bbc_tfidf.annotate.candidates import Candidates, PhraseCounts, count_phrases
from bbc_tfidf.annotate.grammar import grammar_of
from bbc_tfidf.annotate.mentions import Mentions, find_mentions
from bbc_tfidf.base.arrays import starts_of
from bbc_tfidf.base.parallel import meanwhile, on_threads
from bbc_tfidf.corpus import Corpus


def mentions_of(corpus: Corpus) -> Mentions:
    """By their places in the corpus."""
    found, starts, parts = corpus.index(_mentions_by_batch), corpus.doc_starts(), _prepared(corpus)
    lacking = [rows for rows in parts if rows.start not in found]
    list(on_threads(lambda rows: _mentions_in(corpus, batch_of(corpus, rows)), lacking))
    sizes = np.array([len(found[rows.start].first) for rows in parts])
    first, last, full, *rest = map(np.concatenate, zip(*(found[rows.start] for rows in parts), strict=True))
    origin = starts[[rows.start for rows in parts]].repeat(sizes)
    return Mentions(first + origin, last + origin, full + starts_of(sizes)[:-1].repeat(sizes), *rest)


def candidates_of(corpus: Corpus) -> Candidates:
    return corpus.index(_candidates)


def _candidates(corpus: Corpus) -> Candidates:
    def count(rows: slice) -> PhraseCounts:
        batch = batch_of(corpus, rows)
        return count_phrases(batch, _mentions_in(corpus, batch))

    batches, grammar = list(on_threads(count, _prepared(corpus))), corpus.index(grammar_of)
    return Candidates(corpus.ids, corpus.lexicon, grammar.language, grammar.wording, batches)


def _prepared(corpus: Corpus) -> list[slice]:
    """The batches' rows. What they share is made first, and not by each thread."""
    _ = corpus.distinct_tokens().marked, corpus.index(_mentions_by_batch)
    with meanwhile(getattr, corpus, "sentence_ends"):
        corpus.index(grammar_of)
    return corpus.index(rows_of_batches)


def _mentions_by_batch(corpus: Corpus) -> dict[int, Mentions]:
    """Whichever of names and phrases is asked for first fills this in for the other."""
    return {}


def _mentions_in(corpus: Corpus, batch: Batch) -> Mentions:
    found = corpus.index(_mentions_by_batch)
    if batch.rows.start not in found:
        found[batch.rows.start] = find_mentions(batch)
    return found[batch.rows.start]
