"""A saved report in the place of its corpus: as a reference, and to search, without the texts."""

import os
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.base.arrays import Ints, runs, strings
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.corpus.counts import Counts
from bbc_tfidf.corpus.tally import Collection, Tally
from bbc_tfidf.reading.files import is_report
from bbc_tfidf.report.index import read_tally
from bbc_tfidf.report.output.manifest import read_manifest
from bbc_tfidf.report.saved import TableFiles
from bbc_tfidf.report.tables import ALL_TABLES, TABLES
from bbc_tfidf.text.chain import terms_of
from bbc_tfidf.text.lexicon import Lexicon
from bbc_tfidf.text.recipe import STANDARD, Recipe
from bbc_tfidf.text.version import word_rules

AGAIN = "Make it again with 'bbc-tfidf rank', or give its source in its place."


def recipe_in(run: dict[str, Any]) -> Recipe | None:
    """The recipe that a `run.json` spells out, if this version can follow it."""
    try:
        return Recipe(**run["settings"]["recipe_steps"])
    except (KeyError, TypeError, InputError):
        return None


class ReportCounts:
    """What a report knows of its corpus's words."""

    def __init__(self, folder: Path) -> None:
        self.run = read_manifest(folder)
        self.saved, self.name = TableFiles(folder, self.run["files"]), f"The report in {str(folder)!r}"

    @cached_property
    def recipe(self) -> Recipe:
        """The report's, provided that it still makes the same terms."""
        recipe, rules = recipe_in(self.run), str(self.run.get("word_rules")).split()
        if recipe is None or rules[:1] != word_rules(recipe).split()[:1]:
            self._refuse_rules()
        if rules != word_rules(recipe).split():
            # A new version of the stemmer mostly changes nothing, which the saved spellings can show.
            lexicon = self.words.lexicon
            if not terms_of(lexicon.words, recipe).equals(lexicon.terms.take(lexicon.term_of)):
                self._refuse_rules()
        return recipe

    def _refuse_rules(self) -> NoReturn:
        raise InputError(f"{self.name} was made with other rules for words than this version's. {AGAIN}")

    def check_options(self, recipe: Recipe, drop_duplicates: bool) -> None:
        """Options that are left out are taken from the report. Those that are given must agree with it."""
        made_with = self.recipe
        if recipe != STANDARD:
            language = made_with.language if recipe.language == STANDARD.language else recipe.language
            if recipe.but(language=language) != made_with:
                raise InputError(
                    f"{self.name} was made with other rules for words: recipe {made_with}, language "
                    f"{made_with.language}. Leave out the options for words, or make it again with them."
                )
        if (
            drop_duplicates
            and self.run["counts"]["exact_duplicates"] > self.run["counts"]["dropped_duplicates"]
        ):
            raise InputError(
                f"{self.name} holds copies. Leave out --drop-duplicates, or make it again with it."
            )

    def as_reference(self) -> "ReportCounts":
        return self

    @cached_property
    def words(self) -> Tally:
        return read_tally(self.saved, self.run["counts"])

    def tally(self, sizes: range) -> Tally:
        """The totals for phrases of these sizes."""
        if sizes == range(1, 2):
            return self.words
        settings, counts = self.run["settings"], self.run["counts"]
        wanted = {"ngrams": [sizes[0], sizes[-1]], "min_df": 1, "max_df_share": 1, "reference": None}
        if any(settings[name] != value for name, value in wanted.items()):
            raise InputError(
                f"{self.name} lacks the counts of those phrases. Make it again with --ngrams "
                f"{sizes[0]},{sizes[-1]} and no pruning or reference, or give its source in its place."
            )
        table = self.saved.table("vocabulary")
        lexicon = Lexicon(strings(table.index), strings(table["word"]), np.arange(len(table)))
        collection = Collection(counts["documents"], counts["words"], table["df"].to_numpy())
        return Tally(lexicon, table["count"].to_numpy(), collection)

    @cached_property
    def documents(self) -> pd.DataFrame:
        """`title`, and as `length` the single words that were kept."""
        table = self.saved.table("documents", ["title", "length"])
        if self.run["settings"]["ngrams"] != [1, 1]:
            parts = self.saved.map_blocks("index/word_counts", lambda rows: _lengths(rows, len(table)))
            table["length"] = reduce(np.add, parts)
        return table

    def counts_of(self, rows: pa.Table) -> Counts:
        """Some whole documents' rows of `index/word_counts`, by term. Its rows are their numbers."""
        doc, word, count = (rows[name].to_numpy() for name in ("doc", "word", "count"))
        term = self.words.lexicon.term_of.take(word)
        entries, docs = runs(doc, term), runs(doc)
        first, lengths = entries[:-1], np.add.reduceat(count, docs[:-1], dtype=np.int64)
        numbers, starts = pd.Index(doc.take(docs[:-1])), np.searchsorted(entries, docs)
        totals = np.add.reduceat(count, first)
        return Counts(
            numbers, self.words.lexicon, lengths, starts, term.take(first), word.take(first), totals
        )


def archive_at(path: str | None) -> ReportCounts | None:
    """The report that a source names, if it is one."""
    folder = Path(os.path.expanduser(path or ""))  # noqa: PTH111 (Path's raises on "~nobody")
    return ReportCounts(folder) if path and is_report(folder) else None


def _lengths(rows: pa.Table, n_docs: int) -> Ints:
    return np.bincount(rows["doc"].to_numpy(), rows["count"].to_numpy(), n_docs).astype(np.int64)


class ReportTables(dict[str, pd.DataFrame]):
    """A report's tables by name, as `report["tfidf"]` or `report.tfidf`. `report.run` is its `run.json`."""

    run: dict[str, Any]
    archive: ReportCounts

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in self:
            raise AttributeError(f"This report has no table {name!r}. It has: {', '.join(self)}.")
        return self[name]

    def __repr__(self) -> str:
        return f"Report: {', '.join(f'{name} ({len(table):,} rows)' for name, table in self.items())}"

    def as_reference(self) -> ReportCounts:
        return self.archive


def read_report(folder: str | os.PathLike[str]) -> ReportTables:
    """The tables that `bbc-tfidf rank` saved, as the library gave them. It also serves as a `reference`."""
    archive = ReportCounts(Path(folder).expanduser())
    names = [name for name in ALL_TABLES if name in TABLES or name in archive.saved]
    report = ReportTables({name: archive.saved.table(name) for name in names})
    report.run, report.archive = archive.run, archive
    if "index/spellings" in archive.saved:
        _ = archive.words  # Now, since the folder may be replaced before they are wanted.
    return report
