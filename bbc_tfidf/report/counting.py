"""The first pass: read a part, count it, and keep the counts until all parts' totals are known."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.analysis.copies import fingerprints, first_copies
from bbc_tfidf.analysis.frequencies import words_in_docs
from bbc_tfidf.corpus import build_corpus, texts_of
from bbc_tfidf.corpus.counts import count_words
from bbc_tfidf.corpus.ngrams import phrase_sizes
from bbc_tfidf.corpus.pieces import count_whole, pieces_of
from bbc_tfidf.corpus.tally import Tally
from bbc_tfidf.languages.detect import Evidence
from bbc_tfidf.reading.answers import answer_columns, as_answers
from bbc_tfidf.reading.record import Record, merge
from bbc_tfidf.report.columns import ExtraColumns
from bbc_tfidf.report.kept import CORPUS, COUNTS, FINGERPRINTS, TITLES
from bbc_tfidf.report.titles import Titles
from bbc_tfidf.report.workspace import Readable, Workspace
from bbc_tfidf.text.chain import WHY_DROPPED
from bbc_tfidf.weighting.weights import count_terms


@dataclass(frozen=True)
class Totals:
    terms: Tally
    """Of what the report weighs, which may be phrases."""
    words: Tally
    """Of single words. It is mostly the same object."""
    sizes: list[int]
    """The number of documents in each part."""
    amounts: Counter[str]
    """Of `bytes`, `all_words`, `dropped_duplicates`, `untitled` documents and their `headlines`.

    With `--split`, those last are of the `unsplit` documents, of which some stayed `whole`.
    """
    evidence: Evidence
    languages: set[str]
    """Those that the parts were read in."""
    emptied_by: str | None
    """The step that dropped the last word, if none is left."""
    record: Record
    columns: ExtraColumns

    @staticmethod
    def merge(parts: "list[Totals]") -> "Totals":
        words = terms = Tally.merge([part.terms for part in parts])
        if parts[0].words is not parts[0].terms:
            words = Tally.merge([part.words for part in parts])
        steps = [part.emptied_by for part in parts]
        emptied_by = None if None in steps else max(map(str, steps), key=list(WHY_DROPPED).index)
        sizes = [size for part in parts for size in part.sizes]
        amounts = sum((part.amounts for part in parts), Counter())
        evidence = sum((part.evidence for part in parts), Counter())
        languages = set().union(*(part.languages for part in parts))
        columns = ExtraColumns.merge(
            [part.columns for part in parts if sum(part.sizes)] or [parts[0].columns]
        )
        record = merge(part.record for part in parts)
        return Totals(terms, words, sizes, amounts, evidence, languages, emptied_by, record, columns)


def count_part(work: Workspace, numbered: tuple[int | None, Readable]) -> Totals:
    """A part with no number is of the reference corpus, of which only the totals are wanted."""
    (number, part), settings = numbered, work.settings
    docs, record = part.read(workers=True, first_lines=False)
    # A table's own column of either name may hold anything, such as running text or addresses.
    is_mail = not record.columns and any(name in docs for name in ("sender", "thread"))
    links = ["question"] if answer_columns(docs) else ["mail"] * is_mail
    docs = as_answers(docs)
    unsplit, n_whole = docs, 0
    if into := None if number is None else settings.split:
        docs = pieces_of(unsplit, into, settings.recipe)
        n_whole = count_whole(docs)
    n_read, prints = len(docs), fingerprints(docs)
    if settings.drop_duplicates:
        is_first = first_copies(prints) == np.arange(n_read)
        docs, prints = docs[is_first], prints[is_first]
    corpus = build_corpus(docs, settings.recipe)
    # A phrase that is rare in one part may be common in the whole, or in the reference.
    least = 1 if work.in_parts or settings.reference else settings.pruning.min_df
    sizes, with_first = phrase_sizes(settings.ngrams), settings.scheme.tf_rule.needs_positions
    counts, found = count_terms(corpus, sizes, None, with_first, least)
    words = terms = Tally.of(counts, found)
    if found is not corpus.occurrences():
        words = Tally.of(corpus.counts, corpus.occurrences())
    unsplit = unsplit if into else docs
    titles = Titles.of(unsplit, settings.with_text)
    if number is not None:
        work.kept[TITLES.of(number)] = titles.handed_down(unsplit, docs) if into else titles
        work.kept[COUNTS.of(number)] = counts, count_words(corpus.occurrences()), docs.drop(columns="text")
        work.kept[FINGERPRINTS.of(number)] = prints.assign(doc=docs.index)
        if not settings.tables_only:
            work.kept[CORPUS.of(number)] = corpus
    amounts = Counter(
        bytes=pc.sum(pc.binary_length(texts_of(docs)), min_count=0).as_py(),
        all_words=int(words_in_docs(corpus).sum()),
        dropped_duplicates=n_read - len(docs),
        unsplit=len(unsplit),
        whole=n_whole,
        **titles.amounts(),
    )
    language = corpus.recipe.language
    return Totals(
        terms,
        words,
        [len(docs)],
        amounts,
        corpus.evidence(),
        {language},
        corpus.emptied_by(),
        record,
        ExtraColumns.of(docs, settings, links),
    )
