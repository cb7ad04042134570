"""How often chosen words are used, by document, group or period."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Ints, places_where, runs
from bbc_tfidf.base.errors import InputError, notify
from bbc_tfidf.corpus import Corpus, checked
from bbc_tfidf.corpus.groups import By, groups_of, is_by_doc, values_of
from bbc_tfidf.corpus.periods import periods_of
from bbc_tfidf.search.places import find_places

PER = 10_000


def frequencies(
    corpus: Corpus, words: Any, *, by: "By | None" = None, every: str | None = None
) -> pd.DataFrame:
    """A row for each of the words in each document, group or period, with `count, per_10k, docs`.

    `words` is a word, a list, or a dict from a name to a list. Each may be a phrase, or hold `*`. If `by`
    holds dates, or `every` is given, the rows are periods, each under its first day.

    >>> from bbc_tfidf import preprocess
    >>> frequencies(preprocess(["Economies and the economy", "No tax"]), "economy")
                 count  per_10k  docs
    doc word
    0   economy      2   5000.0     1
    1   economy      0      0.0     0
    """
    docs, lists = checked(corpus).docs, _named_lists(words)
    by = ("doc" if every is None else "date") if by is None else by
    dated = periods_of(docs, by, every, corpus.recipe.language)
    group, names = groups_of(docs, by) if dated is None else (dated[0], dated[1].starts)
    if names.name == "word":
        raise InputError("'word' names the words in this result. Rename that column to group by it.")

    def add_up(doc: Ints | slice, amounts: Ints | None = None) -> Ints:
        return np.bincount(group[doc] + 1, amounts, len(names) + 1)[1:]

    found = [corpus.locate(_places(corpus, patterns))[0] for patterns in lists.values()]
    count = np.column_stack([add_up(doc) for doc in found])
    n_docs = np.column_stack([add_up(np.unique(doc)) for doc in found])
    sizes = add_up(slice(None), corpus.index(words_in_docs))
    if absent := [name for name, doc in zip(lists, found, strict=True) if not len(doc)]:
        notify(f"No document holds {', '.join(map(repr, absent[:10]))}{', …' * (len(absent) > 10)}.")

    columns = {"count": count, "per_10k": PER * count / np.maximum(sizes, 1)[:, None], "docs": n_docs}
    codes = np.divmod(np.arange(count.size), len(lists))
    index = pd.MultiIndex([names, list(lists)], codes, names=[names.name, "word"], verify_integrity=False)
    table = pd.DataFrame({name: values.ravel() for name, values in columns.items()}, index)
    if dated is not None:
        # A chart must not draw a period with no text as one in which a word fell out of use.
        table.attrs = {"every": dated[1].every, "without_text": names[sizes == 0].astype("str").tolist()}
    elif not is_by_doc(by) and getattr(values_of(docs, by).dtype, "ordered", False):
        table.attrs = {"ordered": True}
    return table


def words_in_docs(corpus: Corpus) -> Ints:
    """Each document's words, with those that the recipe drops, but not punctuation that stands alone."""
    is_blank = corpus.distinct_tokens().sizes()[:, 1] == 0
    blanks, starts = places_where(corpus.tokens_at(), is_blank.take), corpus.doc_starts()
    return np.diff(starts - np.searchsorted(blanks, starts))


def _named_lists(words: Any) -> dict[str, list[str]]:
    if isinstance(words, Mapping):
        lists = {str(name): _patterns(patterns) for name, patterns in words.items()}
    else:
        lists = {pattern: [pattern] for pattern in _patterns(words)}
    if not lists:
        raise InputError("There are no words to count. Give a word, a list, or a dict of lists.")
    return lists


def _patterns(words: Any) -> list[str]:
    patterns = list(words) if isinstance(words, Iterable) and not isinstance(words, str | bytes) else [words]
    for pattern in patterns or [words]:
        if not isinstance(pattern, str) or not pattern.strip():
            raise InputError(
                f"Cannot count {pattern!r}. Give each word or phrase as a string that is not empty."
            )
    return [pattern.strip() for pattern in patterns]


def _places(corpus: Corpus, patterns: list[str]) -> Ints:
    """Where any of them starts, but for a match inside another, as "rate" is in "interest rate"."""
    first, end = map(np.concatenate, zip(*(find_places(corpus, one) for one in patterns), strict=True))
    order = np.lexsort([-end, first])
    return first[order][runs(np.maximum.accumulate(end[order]))[:-1]]
