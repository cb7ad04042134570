"""What sets one group of documents apart from the others."""

import math
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.analysis.sums import docs_in_groups
from bbc_tfidf.base.arrays import Floats, Ints, column, row_numbers, runs
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.corpus import Corpus, checked, pair_index
from bbc_tfidf.corpus.counts import Counts, Occurrences, count
from bbc_tfidf.corpus.groups import By, group_number, groups_of
from bbc_tfidf.weighting.formulas import signed_g2

MAX_FULL_ROWS = 5_000_000
"""Up to this many rows, each group also lists the terms that it never uses."""


def keyness(
    corpus: Corpus, by: By = "category", *, group: Any = None, against: Any = None, phrases: bool = False
) -> pd.DataFrame:
    """A row for each term in each group, indexed by (group, term), each group's strongest first.

    Each group, or just `group`, is compared with all the rest, or with the group `against`. `g2` is
    negative where the group uses a term less than they do, and `docs` is how many of the group's documents
    hold it. With `phrases`, the terms are whole noun phrases and names.
    """
    codes, names = groups_of(checked(corpus).docs, by)
    if len(names) < 2:
        raise InputError(
            f"Keyness needs two groups, and {names.name!r} has only one value. Choose another column."
        )
    other = None if against is None else group_number(names, against)
    target = None if group is None else group_number(names, group)
    if group is not None and target == other:
        raise InputError(f"group and against are both {group!r}. Choose two different groups.")
    found = _noun_phrases(corpus) if phrases else corpus.occurrences()
    docs = docs_in_groups(count(found) if phrases else corpus.counts, codes, len(names))
    table = compare_groups(count(found, (codes, names)), found.word_counts(), target, other, docs=docs)
    if other is not None:
        table.attrs["against"] = str(names[other])
    return table


def _noun_phrases(corpus: Corpus) -> Occurrences:
    from bbc_tfidf.annotate.kept import candidates_of

    found = candidates_of(corpus).occurrences()
    if not len(found.stream):
        raise InputError("The documents hold no noun phrases or names. Compare their words instead.")
    return found


def compare_groups(
    counts: Counts,
    word_counts: Ints,
    group: int | None = None,
    other: int | None = None,
    *,
    docs: csr_matrix,
) -> pd.DataFrame:
    """`keyness` from the counts by group, the whole corpus's counts of words, and `docs_in_groups`."""
    names, lexicon, n_terms = counts.rows, counts.lexicon, len(counts.lexicon.terms)
    targets = [i for i in range(len(names)) if i != other] if group is None else [group]
    # The counts and spellings of the side that each group is compared with.
    pool, pool_word = lexicon.term_counts(word_counts), lexicon.commonest(word_counts)
    if other is not None:
        theirs = counts.block(slice(other, other + 1))
        pool = np.bincount(theirs.term, theirs.count, n_terms).astype(np.int64)
        pool_word[theirs.term] = theirs.word

    row = row_numbers(counts.starts)
    own = np.isin(row, targets)
    row, term, here, word = row[own], counts.term[own], counts.count[own].astype(np.int64), counts.word[own]
    # Both tables have an entry for just the terms that each group uses, and in the same order.
    holders = docs.sorted_indices().data[own].astype(np.int64)
    if len(targets) * n_terms <= MAX_FULL_ROWS:
        absent = np.tile(pool > 0, (len(targets), 1))
        absent[np.searchsorted(targets, row), term] = False
        target, lacked = np.nonzero(absent)
        row, term = np.append(row, np.take(targets, target)), np.append(term, lacked)
        here, word = np.append(here, np.zeros(len(lacked), np.int64)), np.append(word, pool_word[lacked])

    size = counts.lengths[row]
    elsewhere, size_elsewhere = pool[term] - here * (other is None), pool.sum() - size * (other is None)
    g2 = signed_g2(here, here + elsewhere, size, size + size_elsewhere)
    order = np.lexsort([-here, -g2, row])  # Equal counts already stand in the order of their terms.
    # Half an occurrence stands in for none, which keeps the ratio finite.
    ratio = np.fmax(here, 0.5) / np.fmax(size, 0.5) / (np.fmax(elsewhere, 0.5) / np.fmax(size_elsewhere, 0.5))
    table = {
        "word": column(lexicon.words.take(word[order])),
        "count": here[order],
        "count_elsewhere": elsewhere[order],
        "g2": g2[order],
        "p": _p_values(g2[order]),
        "log_ratio": np.log2(ratio[order]),
        "docs": np.pad(holders, (0, len(row) - len(holders)))[order],
    }
    terms = pd.Index(column(lexicon.terms), name="term")
    return pd.DataFrame(table, index=pair_index(names, row[order], terms, term[order]), copy=False)


def _p_values(g2: Floats) -> Floats:
    """The chi-squared tail with one degree of freedom. Sorted G² repeats a lot, so each run is done once."""
    starts = runs(g2)
    return np.repeat([math.erfc(z) for z in np.sqrt(np.abs(g2[starts[:-1]]) / 2).tolist()], np.diff(starts))


def no_keyness() -> pd.DataFrame:
    """The table's columns with no rows, for a corpus that has no groups to compare."""
    kinds = dict.fromkeys(["category", "term", "word"], "str") | {
        "count": "int64",
        "count_elsewhere": "int64",
    }
    kinds |= dict.fromkeys(["g2", "p", "log_ratio"], "float64") | {"docs": "int64"}
    return pd.DataFrame(columns=list(kinds)).astype(kinds).set_index(["category", "term"])
