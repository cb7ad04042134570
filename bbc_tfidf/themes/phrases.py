"""The phrases that head each theme: those that many of its documents use, and few others.

Every noun phrase and name of a document takes part, and not only its own best. What sets an article apart
from others on its subject ("Yukos") is seldom what they all have in common ("shares").
"""

import numpy as np
import pandas as pd

from bbc_tfidf.annotate.candidates import Candidates, PhraseCounts
from bbc_tfidf.annotate.headings import Votes, headings
from bbc_tfidf.base.arrays import Ints
from bbc_tfidf.base.hashing import keys_of, number, repeats
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.themes.vectors import Sample

N_PHRASES = 10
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
    # One document's phrase is no heading, however often that uses it, unless there is no other.
    worth = worth * (1 - 0.99 / repeats((phrase << 32) + its_group)) ** 2
    votes, sizes = (
        Votes(its_group, phrase, use, worth, np.zeros(len(entry), int)),
        np.bincount(group, group > 0),
    )
    table = headings(votes, sizes, N_PHRASES, OWN, lambda rows: candidates.spell_entries(entry[rows]))
    return table[["group", "term", "word"]]
