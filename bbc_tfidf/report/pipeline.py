"""How a report is made: count the parts, merge, weigh, write. One process is the case of one part."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from bbc_tfidf.analysis.copies import count_copies
from bbc_tfidf.base.arrays import starts_of
from bbc_tfidf.base.errors import notify
from bbc_tfidf.corpus import nothing_left
from bbc_tfidf.corpus.ngrams import phrase_sizes
from bbc_tfidf.corpus.pieces import note_whole
from bbc_tfidf.languages.detect import choose_language
from bbc_tfidf.languages.table import AUTO
from bbc_tfidf.reading.answers import check_columns
from bbc_tfidf.reading.documents import refuse_repeats
from bbc_tfidf.reading.record import Skipped, announce, for_readers
from bbc_tfidf.reading.source import Source, open_source
from bbc_tfidf.report.archive import ReportCounts, archive_at
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.counting import Totals, count_part
from bbc_tfidf.report.index import write_tally
from bbc_tfidf.report.kept import (
    EXTRA_COLUMNS,
    FINGERPRINTS,
    HAS_HEADLINES,
    REFERENCE_TERMS,
    REFERENCE_WORDS,
    WORDS,
)
from bbc_tfidf.report.output.folder import Draft, replacing
from bbc_tfidf.report.output.names import cloud_names
from bbc_tfidf.report.output.place import refuse_another_sources_report, source_key
from bbc_tfidf.report.saved import TableFiles
from bbc_tfidf.report.settings import Settings
from bbc_tfidf.report.tables import ALL_TABLES, INDEX_TABLES, TABLES, table_files
from bbc_tfidf.report.weighing import Summary, weigh_part, write_vocabulary
from bbc_tfidf.report.workspace import Readable, StepRunner, Workspace
from bbc_tfidf.text.headlines import are_chance
from bbc_tfidf.text.version import word_rules
from bbc_tfidf.version import __version__
from bbc_tfidf.weighting.top import note_by_count

if TYPE_CHECKING:
    from bbc_tfidf.report.presentation import Presentation

OnTables = Callable[[dict[str, Any], Summary, TableFiles], None]


def open_sources(settings: Settings, with_reference: bool) -> list[Source]:
    """The source, and any reference. Of a text and a table, only the table gets the options for columns."""
    if not with_reference:
        return [open_source(settings.source, **settings.reading)]
    paths = (settings.source, str(settings.reference))
    names = ("text_column", "id_column", "category_column")
    columns = {name: value for name, value in settings.reading.items() if name in names and value}
    own = {name: value for name, value in settings.reading.items() if name not in names}
    options = [own, {name: own.get(name) for name in ("encoding", "ocr")}]
    opened = [open_source(path, **given) for path, given in zip(paths, options, strict=True)]
    if columns:
        for i in [i for i, source in enumerate(opened) if source.has_columns] or [0]:
            opened[i] = open_source(paths[i], **options[i], **columns)
    return opened


def build_report(
    settings: Settings,
    out: Path | None,
    runner: StepRunner,
    tell: OnTables,
    write_page: "Callable[[Presentation], None]",
) -> Path:
    """Write the report, and return its folder. `tell` is called after the tables, and `write_page` last."""
    if settings.font is not None:
        from bbc_tfidf.pictures.fonts import find_font

        find_font(settings.font)
    if archive := archive_at(settings.reference):
        archive.check_options(settings.recipe, settings.drop_duplicates)
        settings = replace(settings, recipe=archive.recipe)
    sources = open_sources(settings, settings.reference is not None and not archive)
    parts = runner.parts(sources)
    place = out or Path("reports", sources[0].name)
    with (
        replacing(place, sources=filter(None, [settings.source, settings.reference])) as draft,
        ExitStack() as unfinished,
    ):
        if out is None:
            refuse_another_sources_report(place, settings.source)
        n_files = len(parts[0]) if runner.in_parts else None
        names = [*INDEX_TABLES, *(TABLES if settings.tables_only else ALL_TABLES)]
        draft.check(file for name in names for file in table_files(name, n_files))
        draft.check([] if settings.tables_only else ["index.html", "report.xlsx", "figures/corpus.png"])
        run = draft.manifest
        run.update(version=__version__, source_key=source_key(settings.source, place))
        settings, summary, notes, skipped = _write_tables(draft, settings, runner, parts, archive, unfinished)
        saved = TableFiles(draft.path, draft.files())
        tell(run, summary, saved)
        if not settings.tables_only:
            from bbc_tfidf.report import sections

            facts = sources[0].name, run["counts"], summary.categories, for_readers(skipped)
            sections.present(shown := sections.Presentation(saved, settings, *facts, notes=notes), unfinished)
            write_page(shown)
    return place


def _write_tables(
    draft: Draft,
    settings: Settings,
    runner: StepRunner,
    parts: list[list[Readable]],
    archive: ReportCounts | None,
    unfinished: ExitStack,
) -> tuple[Settings, Summary, list[str], list[Skipped]]:
    """Write every table, and fill in `run.json`. The settings that are returned know their language."""
    with draft.scratch() as scratch, runner.start(scratch) as kept:
        work, n_parts = Workspace(settings, draft.path, scratch, kept, runner.in_parts), len(parts[0])
        work, totals = _count(work, runner, archive, *parts)
        draft.manifest.update(totals.record.as_json())
        draft.manifest["columns"]["date"] = work.kept[EXTRA_COLUMNS].date_column
        n_copies = totals.amounts["dropped_duplicates"] + _compare_documents(work, runner, n_parts)
        n_terms = write_vocabulary(work, totals.terms)
        clouds = _name_clouds(work, n_parts, totals.terms.collection.n_docs)
        draft.check(name for names in clouds for name in names)
        write_tally(work, totals.words)
        counted = list(zip(range(n_parts), starts_of(np.array(totals.sizes)).tolist(), clouds, strict=False))
        summary = runner.reduce(partial(weigh_part, work), counted, Summary.merge, "Writing")
        recipe = work.settings.recipe
        draft.manifest.update(
            language=recipe.language, word_rules=word_rules(recipe), settings=work.settings.as_json()
        )
        draft.manifest["counts"] = {
            "documents": totals.terms.collection.n_docs,
            "categories": len(summary.categories.keys() - {""}),
            "words": totals.terms.collection.n_tokens,
            "all_words": totals.amounts["all_words"],
            "kept_words": totals.words.collection.n_tokens,
            "terms": n_terms,
            "weights": summary.n_weights,
            "documents_without_terms": summary.n_empty,
            "documents_ranked_by_count": summary.n_flat,
            "exact_duplicates": n_copies,
            "dropped_duplicates": totals.amounts["dropped_duplicates"],
            "skipped": len(draft.manifest["skipped"]),
        }
        note_by_count(summary.n_flat)
        all_parts = CountedParts(work, runner, n_parts, totals, summary.categories, unfinished)
        if not settings.tables_only:
            from bbc_tfidf.report import sections

            sections.tabulate(all_parts)
            if (units := all_parts.units).piece_words:
                draft.manifest["counts"].update(parts=sum(units.sizes), words_in_a_part=units.piece_words)
    return work.settings, summary, all_parts.notes, totals.record.skipped


def _count(
    work: Workspace,
    runner: StepRunner,
    archive: ReportCounts | None,
    parts: list[Readable],
    reference: list[Readable] | None = None,
) -> tuple[Workspace, Totals]:
    """Count every part, and keep the totals to weigh them by. The job that is returned knows its language."""
    if reference is not None:
        work, known = _in_one_language(work, runner, [(None, part) for part in reference])
    work, totals = _in_one_language(work, runner, list(enumerate(parts)))
    if archive:
        terms, words = archive.tally(phrase_sizes(work.settings.ngrams)), archive.words
    else:
        known = totals if reference is None else known
        terms, words = known.terms, known.words
    work.kept[REFERENCE_TERMS], work.kept[REFERENCE_WORDS], work.kept[WORDS] = terms, words, totals.words
    amounts, n_docs = totals.amounts, totals.amounts["unsplit"]
    if work.settings.split:
        note_whole(work.settings.split, amounts["whole"], n_docs)
    work.kept[HAS_HEADLINES] = not are_chance(amounts["headlines"], amounts["untitled"], n_docs)
    work.kept[EXTRA_COLUMNS] = totals.columns.settled(work.settings.recipe.language)
    return work, totals


def _in_one_language(
    work: Workspace, runner: StepRunner, parts: list[tuple[int | None, Readable]]
) -> tuple[Workspace, Totals]:
    """Each part goes by its own evidence, which nearly always agrees with that of the whole."""
    totals = runner.reduce(partial(count_part, work), parts, Totals.merge, "Counting")
    announce(totals.record, bool(work.settings.split))
    check_columns(totals.record)
    if work.settings.recipe.language == AUTO:
        language, notice = choose_language(totals.evidence)
        work = replace(
            work, settings=replace(work.settings, recipe=work.settings.recipe.but(language=language))
        )
        if totals.languages != {language}:
            totals = runner.reduce(partial(count_part, work), parts, Totals.merge, "Counting")
        if notice:
            notify(notice)
    if totals.emptied_by:
        raise nothing_left(totals.emptied_by)
    return work, totals


def _compare_documents(work: Workspace, runner: StepRunner, n_parts: int) -> int:
    """Refuse repeated ids, and count exact copies."""
    keys = [FINGERPRINTS.of(number) for number in range(n_parts)]
    if n_parts > 1:
        runner.add_up_by("doc", _refuse_repeats, work, keys)
    return runner.add_up_by("high", _count_copies, work, keys)


def _refuse_repeats(share: pd.DataFrame) -> int:
    refuse_repeats(share["doc"])
    return 0


def _count_copies(share: pd.DataFrame) -> int:
    return count_copies(share[["high", "low"]])


def _name_clouds(work: Workspace, n_parts: int, n_docs: int) -> list[list[str]]:
    """For each part, the paths of the clouds of those of its documents that get one."""
    if not (n_clouds := work.settings.n_clouds(n_docs)):
        return [[]] * n_parts
    ids = [work.kept[FINGERPRINTS.of(number)]["doc"] for number in range(n_parts)]
    names = np.array(cloud_names(pd.concat(ids))[:n_clouds], object)
    return [run.tolist() for run in np.split(names, np.cumsum([len(part) for part in ids[:-1]], dtype=int))]
