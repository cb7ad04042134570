"""`index/`: single words counted by spelling, whatever the report weighs. Later questions start from it.

`spellings` has a row for each word of the lexicon. `word_counts` has one for each word in each document,
and gives both by their row numbers, in `spellings` and in `documents`.
"""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from bbc_tfidf.base.arrays import blocks, row_numbers, runs, strings
from bbc_tfidf.corpus import vocabulary_table
from bbc_tfidf.corpus.counts import WordCounts
from bbc_tfidf.corpus.tally import Collection, Tally
from bbc_tfidf.report.kept import WORDS
from bbc_tfidf.report.saved import ROWS_AT_ONCE, TableFiles
from bbc_tfidf.report.tables import part_writer
from bbc_tfidf.report.workspace import Workspace
from bbc_tfidf.text.lexicon import Lexicon


def write_tally(work: Workspace, words: Tally) -> None:
    lexicon = words.lexicon
    columns = {"word": lexicon.words, "term": lexicon.terms.take(lexicon.term_of), "count": words.word_counts}
    table = pa.table(columns | {"df": words.collection.df.take(lexicon.term_of)})
    (work.folder / "index").mkdir()
    pq.write_table(table, work.folder / "index" / "spellings.parquet", use_dictionary=["count", "df"])


def read_tally(saved: TableFiles, counts: dict[str, int]) -> Tally:
    table = saved.table("index/spellings")
    terms = strings(table["term"])
    starts = runs(terms.dictionary_encode().indices.to_numpy())
    lexicon = Lexicon(terms.take(starts[:-1]), strings(table["word"]), row_numbers(starts))
    collection = Collection(counts["documents"], counts["kept_words"], table["df"].to_numpy()[starts[:-1]])
    return Tally(lexicon, table["count"].to_numpy(), collection)


def write_word_counts(work: Workspace, number: int, first_doc: int, counts: WordCounts) -> None:
    word_of = work.kept[WORDS].word_numbers(counts.lexicon)
    with part_writer(work, "index/word_counts", number) as write:
        for rows in blocks(counts.starts, ROWS_AT_ONCE):
            starts = counts.starts[rows.start : rows.stop + 1]
            entries = slice(starts[0], starts[-1])
            doc = row_numbers(starts) + np.int64(first_doc + rows.start)
            count = counts.count[entries].astype(np.int32)
            write(pa.table({"doc": doc, "word": word_of.take(counts.word[entries]), "count": count}))


def main_words(saved: TableFiles, counts: dict[str, int], language: str, k: int) -> pd.DataFrame:
    """The `k` words that weigh most in the whole corpus, without the empty ones: `word, documents, count`."""
    from bbc_tfidf.languages.empty import is_empty

    words = read_tally(saved, counts)
    table = vocabulary_table(words.lexicon, words.word_counts, words.collection.df)
    # No document adds more than a few, so that one long text about one thing does not lead.
    weight = np.minimum(table["count"], 5 * table["df"]) * np.log1p(words.collection.n_docs / table["df"])
    table = table.iloc[np.argsort(-weight.to_numpy(), kind="stable")[: 20 * k]]
    table = table[~is_empty(table["word"], language)].rename(columns={"df": "documents"})
    return table[["word", "documents", "count"]][:k]
