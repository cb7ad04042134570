"""The phrases that head each theme: those that many of its documents use, and few others.

Every noun phrase and name of a document takes part, and not only its own best. What sets an article apart
from others on its subject ("Yukos") is seldom what they all have in common ("shares").
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.annotate.candidates import Candidates, PhraseCounts
from bbc_tfidf.base.arrays import Ints, column, examples, places
from bbc_tfidf.base.best import contenders
from bbc_tfidf.base.hashing import keys_of, number
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.themes.vectors import Sample

N_PHRASES, SPARE = 10, 3
DEPENDENT = 0.25
"""What a use counts for when it leans on other words, or lies inside a longer phrase."""
OWN = 5
"""The power of a group's part in its own rate of use and the other groups' together."""
LONGER, NAME, PERSON = 2.2, 0.8, 0.3
"""Factors for a phrase of several words, which says more, and for names, which make narrow headings."""


def theme_phrases(candidates: Candidates, sample: Sample, group: Ints) -> pd.DataFrame:
    """The `term` and `word` of each `group`'s best phrases, in order. Group 0 takes no part."""
    counts, has_boilerplate = sample.counts, len(sample.space.boilerplate) > 0

    def uses_in(entries: PhraseCounts) -> list[Ints]:
        term, firsts, sizes = entries.word_term[entries.words], entries.starts[:-1], np.diff(entries.starts)
        its_group = group[entries.doc]
        if has_boilerplate and len(term):
            its_group *= np.logical_and.reduceat(counts[np.repeat(entries.doc, sizes), term].A1 > 0, firsts)
        use = np.log1p(entries.free + DEPENDENT * (entries.count - entries.free))
        worth = LONGER ** (sizes > 1) * np.select([entries.is_person, entries.is_name], [PERSON, NAME], 1)
        return [its_group, keys_of(np.zeros(len(sizes), int), term, firsts, sizes), use, worth]

    its_group, keys, use, worth = map(
        np.concatenate, zip(*on_threads(uses_in, candidates.batches), strict=True)
    )
    entry = np.flatnonzero(its_group)
    its_group, use, worth, phrase = its_group[entry], use[entry], worth[entry], number(keys[entry])[0]
    pair, n_pairs = number((phrase << 32) + its_group)
    one, n_docs, used = examples(pair, n_pairs), np.bincount(pair), np.bincount(pair, use)
    size = np.bincount(group)[its_group[one]]
    rate = used / size
    elsewhere = (np.bincount(phrase, use)[phrase[one]] - used) / np.maximum(np.count_nonzero(group) - size, 1)
    # One document's phrase is no heading, however often that uses it, unless there is no other.
    score = (
        np.bincount(pair, use * worth) / size * (rate / (rate + elsewhere)) ** OWN * (1 - 0.99 / n_docs) ** 2
    )

    best = contenders(its_group[one], score, SPARE * N_PHRASES)
    best = best[np.lexsort([-score[best], its_group[one[best]]])]
    best = best[places(its_group[one[best]]) <= SPARE * N_PHRASES]
    rank = pd.Index(best).get_indexer(pair)
    table = _spelt(candidates, entry[rank >= 0]).assign(group=its_group[rank >= 0], rank=rank[rank >= 0])
    # Each phrase as it is most often written.
    spellings = (
        table.value_counts(sort=False).reset_index().sort_values(["rank", "count"], ascending=[True, False])
    )
    return _without_repeats(spellings.drop_duplicates("rank")[["group", "term", "word"]])


def _spelt(candidates: Candidates, entry: Ints) -> pd.DataFrame:
    """The `word` and `term` of these entries, which are numbered through all the batches."""
    spelt, first = [], 0
    for entries in candidates.batches:
        end = first + len(entries.doc)
        spelt.append(candidates.written_and_terms(entries, entry[(entry >= first) & (entry < end)] - first))
        first = end
    word, term = (column(pa.chunked_array(texts)) for texts in zip(*spelt, strict=True))
    return pd.DataFrame({"word": word, "term": term})


def _without_repeats(ranked: pd.DataFrame) -> pd.DataFrame:
    """Leave out a phrase that holds all the terms of a better one, or that a better one holds all of."""
    kept: dict[int, list[set[str]]] = {}
    rows = []
    for row, (group, term) in enumerate(zip(ranked["group"], ranked["term"], strict=True)):
        terms, better = set(term.split(" ")), kept.setdefault(group, [])
        if len(better) < N_PHRASES and not any(terms <= other or other <= terms for other in better):
            better.append(terms)
            rows.append(row)
    return ranked.iloc[rows].reset_index(drop=True)
