"""`search` and `similar`, answered from a saved report a block at a time."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Floats, Ints, flags, holding, label_ranks, rewrite, strings
from bbc_tfidf.base.errors import InputError, unknown
from bbc_tfidf.languages.characters import all_at_once
from bbc_tfidf.report.archive import ReportCounts
from bbc_tfidf.report.listed import filter_columns
from bbc_tfidf.search.hits import hits_of
from bbc_tfidf.search.postings import Postings, postings_of
from bbc_tfidf.search.ranking import Ranking
from bbc_tfidf.search.spellings import Spellings, unaccented
from bbc_tfidf.text.chain import terms_of
from bbc_tfidf.text.typed import words_typed
from bbc_tfidf.weighting.schemes import Scheme
from bbc_tfidf.weighting.weights import Weights, row_norms

MOST_SPELLINGS = 100_000
"""Of more than these, only those that could match a query are prepared for it."""
MOST_TYPED = 200


def search(archive: ReportCounts, queries: list[str], k: int, scheme: Scheme) -> pd.DataFrame:
    """As `bt.search` on the report's corpus."""
    recipe, lexicon, docs = archive.recipe, archive.words.lexicon, archive.documents
    weigh = _weigher(archive, replace(scheme, norm=None))
    chosen = _worth_preparing(archive, queries)
    spellings = Spellings(lexicon.words.take(chosen), lexicon.terms.take(lexicon.term_of[chosen]), recipe)

    def postings(wanted: Ints) -> Postings:
        number = np.full(len(lexicon.words), -1, np.int32)
        number[chosen[wanted]] = wanted
        is_wanted = number >= 0

        def pick(rows: pa.Table) -> pa.Table:
            return rows.take(np.flatnonzero(is_wanted.take(rows["word"].to_numpy())))

        found = pa.concat_tables(archive.saved.map_blocks("index/word_counts", pick))
        doc, word, count = (found[name].to_numpy() for name in ("doc", "word", "count"))
        return postings_of(doc, number.take(word), count, len(chosen))

    def row_lengths(weights: Weights) -> Floats:
        return row_norms(weights.values()[-1], weights.counts.starts, str(scheme.norm))

    def no_phrases(phrase: str, near: str | None) -> NoReturn:
        raise InputError(f"Finding the phrase {phrase!r} needs the texts. Give the report's source instead.")

    norms = None
    if scheme.norm:
        norms = _for_each_document(archive, lambda rows: row_lengths(weigh(rows)))
        norms[norms == 0] = 1
    lengths, order = docs["length"].to_numpy(), label_ranks(docs.index)
    ranking = Ranking(spellings, postings, lengths, order, lengths.mean(), scheme, norms)
    columns = filter_columns(archive.saved.table("documents") if ":" in "".join(queries) else docs)
    return hits_of(ranking, queries, k, docs.index, strings(docs["title"]), columns, no_phrases)


def _worth_preparing(archive: ReportCounts, queries: list[str]) -> Ints:
    """The numbers of the spellings that a query could find: those of some terms, and the compounds."""
    lexicon, recipe = archive.words.lexicon, archive.recipe
    typed = {word for query in queries for word in words_typed(query, recipe)}
    typed |= {part for word in typed for part in re.findall(r"[^\W_]+", word)}
    if (
        len(lexicon.words) <= MOST_SPELLINGS
        or len(typed) > MOST_TYPED
        or re.search(r"(?<!\w)\*", " ".join(queries))
    ):
        return np.arange(len(lexicon.words))
    folded, listed = recipe.language_rules.lowercase(lexicon.words), strings(sorted(typed))
    folded = rewrite(folded, holding(folded, b"", beyond_ascii=True), all_at_once(unaccented))
    openings = [unaccented(word)[:3] for word in recipe.language_rules.lowercase(listed).to_pylist()]
    # A pattern's opening ends at its star, or at a mark that has several shapes.
    starts = "|".join(re.escape(re.split(r"\W", opening)[0]) for opening in openings)
    is_near = flags(
        pc.match_substring_regex(folded, rf"^(?:{starts})|[^\pL\pN\pM]\pL|\pL[^\pL\pN\pM]|[\p{{Pd}}_]")
    )
    is_wanted = flags(pc.is_in(lexicon.terms, terms_of(listed, recipe).drop_null())).copy()
    is_wanted[lexicon.term_of[is_near]] = True
    return np.flatnonzero(is_wanted.take(lexicon.term_of))


def similar(archive: ReportCounts, doc: Any, k: int, scheme: Scheme) -> pd.DataFrame:
    """As `bt.similar` on the report's corpus, for one document."""
    from bbc_tfidf.analysis.similarity import nearest

    ids, weigh = archive.documents.index, _weigher(archive, replace(scheme, norm="l2"))
    if doc is None:
        raise InputError("Name one document of the report, or give its source to compare them all.")
    if doc not in ids:
        raise unknown("document", doc, ids)
    number = ids.get_loc(doc)
    own = archive.saved.table("index/word_counts", where=pc.field("doc") == number)
    weights, vector = weigh(pa.table(own)), np.zeros(len(archive.words.lexicon.terms))
    vector[weights.counts.term] = weights.values()[-1]

    def cosines(rows: pa.Table) -> Floats:
        others = weigh(rows)
        return np.add.reduceat(
            others.values()[-1] * vector.take(others.counts.term), others.counts.starts[:-1]
        )

    return nearest(ids, number, _for_each_document(archive, cosines), k, label_ranks(ids))


def _weigher(archive: ReportCounts, scheme: Scheme) -> Callable[[pa.Table], Weights]:
    _ = archive.recipe
    if scheme.tf_rule.needs_positions:
        raise InputError(f"The scheme {scheme} needs the texts. Give the report's source, or another scheme.")
    collection = archive.words.collection
    idf = scheme.idf_rule.apply(collection.n_docs, collection.df)
    return lambda rows: Weights(archive.counts_of(rows), scheme, collection, idf)


def _for_each_document(archive: ReportCounts, measure: Callable[[pa.Table], Floats]) -> Floats:
    """A measure of each document that has rows of counts, and 0 for the others."""
    values = np.zeros(len(archive.documents))
    for doc, measured in archive.saved.map_blocks(
        "index/word_counts", lambda rows: (pc.unique(rows["doc"]), measure(rows))
    ):
        values[doc.to_numpy()] = measured
    return values
