"""What a worker does with one part of a corpus: the same steps as one process, in two passes.

The first pass counts a part and leaves the counts on disk. Once the tallies of all parts are merged, the
second pass weighs them. Any task may run twice if a worker dies, so files appear only by renaming.
"""

import pickle
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from bbc_tfidf.analysis.copies import fingerprints
from bbc_tfidf.arrays import Ints, encode, examples, find
from bbc_tfidf.cluster.connection import check_version
from bbc_tfidf.corpus import build_corpus, nothing_left
from bbc_tfidf.errors import InputError
from bbc_tfidf.phrases import phrase_sizes
from bbc_tfidf.reading.source import Part
from bbc_tfidf.report.settings import Settings
from bbc_tfidf.report.tables import DOCUMENT_TABLES, Summary, write_document_tables, write_vocabulary
from bbc_tfidf.text.chain import WHY_DROPPED
from bbc_tfidf.text.lexicon import Lexicon, build_lexicon
from bbc_tfidf.version import __version__
from bbc_tfidf.weighting.weights import Collection, count_terms, weigh

SCHEMA_FILE = "_common_metadata"
"""Only this names the index. pandas looks here, and Dask, which has no two-level index, does not."""


@dataclass(frozen=True)
class Job:
    settings: Settings
    report: Path
    scratch: Path
    version: str

    def check_worker(self) -> None:
        """A worker may have joined since the cluster was checked."""
        check_version("A worker", __version__, self.version)

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        """A scratch name for a file, which gets its real name once whole."""
        unfinished = self.scratch / secrets.token_hex(8)
        yield unfinished
        unfinished.replace(path)


@dataclass(frozen=True)
class Tally:
    """What some parts add to the vocabulary and the totals."""

    lexicon: Lexicon
    word_counts: Ints
    collection: Collection
    emptied_by: str | None
    """The step that dropped the last word, if none is left."""


def count_part(job: Job, number: int, part: Part) -> Tally:
    job.check_worker()
    docs = part.read()
    corpus = build_corpus(docs, job.settings.recipe)
    sizes, rule = phrase_sizes(job.settings.ngrams), job.settings.scheme.tf_rule
    counts, found = count_terms(corpus, sizes, with_first=rule.needs_positions)
    with job.writing(job.scratch / f"{number}.counts") as path, path.open("wb") as file:
        pickle.dump((counts, docs[["category", "title"]]), file, pickle.HIGHEST_PROTOCOL)
    with job.writing(job.scratch / f"{number}.ids") as path:
        fingerprints(docs).assign(doc=docs.index).to_parquet(path)
    emptied_by = corpus.emptied_by()
    collection = Collection(len(docs), int(counts.lengths.sum()), counts.df)
    return Tally(found.lexicon, found.word_counts(), collection, emptied_by)


def merge(tallies: list[Tally]) -> Tally:
    lexicons = [tally.lexicon for tally in tallies]
    spelling, words = encode(pa.concat_arrays([lexicon.words for lexicon in lexicons]))
    example = examples(spelling, len(words))
    terms = pa.concat_arrays([lexicon.terms.take(lexicon.term_of) for lexicon in lexicons]).take(example)
    merged, number = build_lexicon(words, terms)

    word_counts, df = np.zeros(len(merged.words), np.int64), np.zeros(len(merged.terms), np.int64)
    ends = np.cumsum([len(lexicon.words) for lexicon in lexicons])
    for tally, word in zip(tallies, np.split(number[spelling], ends[:-1]), strict=True):
        word_counts[word] += tally.word_counts
        df[merged.term_of[word[tally.lexicon.commonest(tally.word_counts)]]] += tally.collection.df
    n_docs = sum(tally.collection.n_docs for tally in tallies)
    n_tokens = sum(tally.collection.n_tokens for tally in tallies)
    steps = [tally.emptied_by for tally in tallies]
    emptied_by = None if None in steps else max(map(str, steps), key=list(WHY_DROPPED).index)
    return Tally(merged, word_counts, Collection(n_docs, n_tokens, df), emptied_by)


def finish_vocabulary(job: Job, total: Tally) -> tuple[int, int]:
    """Write the vocabulary, and return the numbers of words and of terms."""
    if total.collection.n_docs == 0:
        raise InputError(f"{job.settings.source!r} has no rows. Give a table with a row for each document.")
    if total.emptied_by:
        raise nothing_left(total.emptied_by)
    job.settings.pruning.check(total.collection)
    with job.writing(job.report / "vocabulary.parquet") as path:
        n_terms = write_vocabulary(path, total.lexicon, total.word_counts, total.collection, job.settings)
    return total.collection.n_tokens, n_terms


def part_name(number: int) -> str:
    return f"part.{number:07}.parquet"


def weigh_part(job: Job, number: int, total: Tally) -> Summary:
    job.check_worker()
    with (job.scratch / f"{number}.counts").open("rb") as file:
        counts, docs = pickle.load(file)
    df = total.collection.df[find(counts.lexicon.terms, total.lexicon.terms)]
    collection = replace(total.collection, df=df)
    weights = weigh(counts, job.settings.scheme, collection, job.settings.pruning)

    def write(name: str, rows: slice, indexed: bool) -> Summary:
        with ExitStack() as stack:
            final = {table: job.report / f"{table}.parquet" / name for table in DOCUMENT_TABLES}
            paths = {table: stack.enter_context(job.writing(path)) for table, path in final.items()}
            return write_document_tables(
                paths, weights.block(rows), docs[rows], job.settings.top, [], indexed
            )

    if number == 0:
        write(SCHEMA_FILE, slice(0, 0), indexed=True)
    return write(part_name(number), slice(0, len(docs)), indexed=False)
