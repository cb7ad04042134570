"""The terms whose use rises or falls, judged across documents.

Each document counts once, with the share of its words that a term takes. A straight line is fitted through
those shares, against the documents' order in time, and is tested in a way that no few can pass alone.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from bbc_tfidf.analysis.frequencies import PER, words_in_docs
from bbc_tfidf.analysis.sums import sum_in_groups
from bbc_tfidf.base.arrays import Flags, Floats, Ints, column, row_numbers
from bbc_tfidf.base.errors import InputError, notify
from bbc_tfidf.corpus import Corpus, checked
from bbc_tfidf.corpus.groups import NO_GROUP, By, groups_of, is_by_doc, values_of
from bbc_tfidf.corpus.periods import periods_of
from bbc_tfidf.corpus.tally import Tally
from bbc_tfidf.languages.empty import is_empty

WHOLE = 1 << 20
"""Shares are whole numbers out of this, so that their sums are the same in any order."""
FEWEST_DOCS = 4
FALSE_SHARE = 0.1
"""The share of the terms listed that may be there by chance."""
MOST_USED = 50
"""So many terms are also judged by themselves, at half that share.

Thousands of terms are too rare to show a trend. Among them, a novel's main characters cannot stand out.
"""


@dataclass(frozen=True)
class Usage:
    """What some documents add to each period. The tables have a row for each, and a column for each term."""

    n_docs: Ints
    docs: csr_matrix
    shares: csr_matrix
    squares: csr_matrix

    @staticmethod
    def of(corpus: Corpus, period: Ints, n_periods: int, whole: Tally | None = None) -> "Usage":
        """`period` is -1 for a document with no date. A part needs the tally of the whole corpus."""
        counts = corpus.counts
        period = np.where(counts.lengths > 0, period, -1)
        share = counts.count * np.repeat(
            WHOLE / np.maximum(corpus.index(words_in_docs), 1), np.diff(counts.starts)
        )
        share = np.ceil(share, out=share).astype(np.int64)
        values = np.ones(len(share), np.int32), share, share * share
        sums = (sum_in_groups(counts, one, period, n_periods, whole) for one in values)
        return Usage(np.bincount(period + 1, minlength=n_periods + 1)[1:], *sums)

    @staticmethod
    def merge(parts: "list[Usage]") -> "Usage":
        fields = zip(*(vars(part).values() for part in parts), strict=True)
        return Usage(*(sum(rest, first) for first, *rest in fields))


def trends(corpus: Corpus, by: By = "date", *, every: str | None = None) -> pd.DataFrame:
    """A row for each term that rises or falls, strongest first, with `word, change, peak`.

    `change` is in uses per 10,000 words, from the first period to the last, and `peak` is the period of most
    use. `by` holds dates, or anything else with an order: numbers, or "doc" for the documents' own.
    """
    dated = periods_of(checked(corpus).docs, by, every, corpus.recipe.language)
    period, names = _in_order(corpus.docs, by) if dated is None else (dated[0], dated[1].starts)
    usage = Usage.of(corpus, period, len(names))
    table = find_trends(usage, names, Tally.of(corpus.counts, corpus.occurrences()), corpus.recipe.language)
    if np.count_nonzero(usage.n_docs) < 2:
        notify("There are no trends, since all the documents are of one period.")
    elif table.empty:
        notify(
            f"No term rises or falls by more than chance would explain in {usage.n_docs.sum():,} documents."
        )
    if dated is not None:
        table.attrs["every"] = dated[1].every
    return table


def _in_order(docs: pd.DataFrame, by: By) -> tuple[Ints, pd.Index]:
    group, names = groups_of(docs, by)
    if is_by_doc(by):
        return group, names
    is_named = names != NO_GROUP
    group, names = np.where(is_named[group], np.cumsum(is_named)[group] - 1, -1), names[is_named]
    if getattr(values_of(docs, by).dtype, "ordered", False):
        return group, names
    numbers = pd.to_numeric(names, errors="coerce")
    if numbers.hasnans or names.empty:
        raise InputError(
            f"{names.name!r} holds neither dates nor numbers, so nothing can rise or fall along it. "
            "Use keyness to compare its groups, or give every to read it as dates."
        )
    order = numbers.argsort()
    return np.append(order.argsort(), -1)[group], names[order]


def find_trends(usage: Usage, periods: pd.Index, words: Tally, language: str) -> pd.DataFrame:
    """`trends` from the usage and the tally of a whole corpus."""
    lexicon = words.lexicon
    term = np.flatnonzero((usage.docs.sum(axis=0).A1 >= FEWEST_DOCS) & (np.count_nonzero(usage.n_docs) > 1))
    change, z = _lines(usage, term) if len(term) else (np.zeros(0), np.zeros(0))
    is_found = _stand_out(z, FALSE_SHARE)
    most_used = np.argsort(-usage.shares[:, term].sum(axis=0).A1, kind="stable")[:MOST_USED]
    is_found[most_used] |= _stand_out(z[most_used], FALSE_SHARE / 2)
    term, change = term[is_found], change[is_found]
    word = lexicon.words.take(lexicon.commonest(words.word_counts)[term])
    rows = np.argsort(-np.abs(change), kind="stable")
    rows = rows[~is_empty(word, language)[rows]] if len(rows) else rows
    table = {
        "word": column(word.take(rows)),
        "change": change[rows],
        "peak": periods[_peaks(usage, term[rows])],
    }
    return pd.DataFrame(table, index=pd.Index(column(lexicon.terms.take(term[rows])), name="term"))


def _lines(usage: Usage, term: Ints) -> tuple[Floats, Floats]:
    """Each term's change along its line, and that line's slope in standard errors."""
    n, n_all = usage.n_docs.astype(float), usage.n_docs.sum()
    # Time is the documents' rank, so that one mistyped year cannot tip every line.
    time = (np.cumsum(n) - n / 2) / n_all - 0.5
    weights = np.array([np.ones(len(n)), time, time**2])
    total, cross, far = weights @ usage.shares[:, term].astype(float) / WHOLE
    squares, _, far_squares = weights @ usage.squares[:, term].astype(float) / WHOLE**2
    mean, spread = total / n_all, n @ time**2
    # The second variance keeps z near or under the root of the number of documents that hold the term. The
    # first guards against a rare term that a few outlying documents merely lack.
    pooled = (squares / n_all - mean**2) * spread
    robust = far_squares - 2 * mean * far + mean**2 * spread
    z = cross / np.sqrt(np.maximum(np.maximum(pooled, robust), spread / WHOLE**2))
    return PER * cross / spread * np.ptp(time[n > 0]), z


def _stand_out(z: Floats, false_share: float) -> Flags:
    from scipy.stats import false_discovery_control, norm

    return false_discovery_control(2 * norm.sf(np.abs(z))) <= false_share


def _peaks(usage: Usage, term: Ints) -> Ints:
    """The period of each term's highest mean share, among those where two documents hold it, if any."""
    shares, docs = (table[:, term].tocsc() for table in (usage.shares, usage.docs))
    own = row_numbers(shares.indptr)
    order = np.lexsort([-shares.data / usage.n_docs[shares.indices], docs.data < 2, own])
    return shares.indices[order[shares.indptr[:-1]]]
