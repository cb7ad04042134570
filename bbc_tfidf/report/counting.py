"""The first pass: read a part, count it, and keep the counts until all parts' totals are known."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.analysis.copies import fingerprints, first_copies
from bbc_tfidf.corpus import build_corpus, texts_of
from bbc_tfidf.phrases import phrase_sizes
from bbc_tfidf.reading.source import Part
from bbc_tfidf.report.job import Job
from bbc_tfidf.tally import Tally
from bbc_tfidf.text.chain import WHY_DROPPED
from bbc_tfidf.weighting.weights import count_terms


@dataclass(frozen=True)
class Totals:
    terms: Tally
    """Of what the report weighs, which may be phrases."""
    words: Tally
    """Of single words. It is mostly the same object."""
    n_bytes: int
    n_dropped: int
    emptied_by: str | None
    """The step that dropped the last word, if none is left."""

    @staticmethod
    def merge(parts: "list[Totals]") -> "Totals":
        words = terms = Tally.merge([part.terms for part in parts])
        if parts[0].words is not parts[0].terms:
            words = Tally.merge([part.words for part in parts])
        steps = [part.emptied_by for part in parts]
        emptied_by = None if None in steps else max(map(str, steps), key=list(WHY_DROPPED).index)
        n_bytes, n_dropped = sum(part.n_bytes for part in parts), sum(part.n_dropped for part in parts)
        return Totals(terms, words, n_bytes, n_dropped, emptied_by)


def count_part(job: Job, numbered: tuple[int | None, Part]) -> Totals:
    """A part with no number is of the reference corpus, of which only the totals are wanted."""
    (number, part), settings = numbered, job.settings
    docs = part.read()
    n_read, prints = len(docs), fingerprints(docs)
    if settings.drop_duplicates:
        is_first = first_copies(prints) == np.arange(n_read)
        docs, prints = docs[is_first], prints[is_first]
    corpus = build_corpus(docs, settings.recipe)
    # A phrase that is rare in one part may be common in the whole, or in the reference.
    least = 1 if job.in_parts or settings.reference else settings.pruning.min_df
    sizes, with_first = phrase_sizes(settings.ngrams), settings.scheme.tf_rule.needs_positions
    counts, found = count_terms(corpus, sizes, None, with_first, least)
    words = terms = Tally.of(counts, found)
    if number is not None:
        job.kept[f"counts {number}"] = counts, docs[["category", "title"]]
        job.kept[f"prints {number}"] = prints.assign(doc=docs.index)
    if number is not None and not settings.tables_only:
        if found is not corpus.occurrences():
            words = Tally.of(corpus.counts, corpus.occurrences())
        job.kept[f"corpus {number}"] = corpus
    n_bytes = pc.sum(pc.binary_length(texts_of(docs)), min_count=0).as_py()
    return Totals(terms, words, n_bytes, n_read - len(docs), corpus.emptied_by())
