"""A report, made in one process."""

from dataclasses import asdict
from pathlib import Path

from bbc_tfidf.analysis.copies import count_copies, drop_duplicates, fingerprints
from bbc_tfidf.corpus import preprocess
from bbc_tfidf.memory import check_fits
from bbc_tfidf.reading.source import Source
from bbc_tfidf.report.folder import replacing
from bbc_tfidf.report.names import file_names
from bbc_tfidf.report.outcome import OnTables, record
from bbc_tfidf.report.settings import Settings
from bbc_tfidf.report.tables import ALL_TABLES, TABLES, write_document_tables, write_vocabulary
from bbc_tfidf.weighting.weights import weights_of


def build_report(
    source: Source, archive: Source | None, out: Path, settings: Settings, on_tables: OnTables
) -> None:
    """Write the report, calling `on_tables` before the pictures are drawn."""
    if settings.font is not None:
        from bbc_tfidf.pictures.fonts import find_font

        find_font(settings.font)
    check_fits(source.n_bytes + (archive.n_bytes if archive else 0))
    paths = [path for path in (settings.source, settings.reference) if path is not None]
    with replacing(out, sources=paths) as draft:
        draft.check(f"{name}.parquet" for name in (TABLES if settings.tables_only else ALL_TABLES))
        docs = source.read()
        reference = archive.read() if archive else None
        if settings.drop_duplicates:
            n_read = len(docs)
            docs, reference = drop_duplicates(docs), None if reference is None else drop_duplicates(reference)
            n_copies = n_read - len(docs)
        else:
            n_copies = count_copies(fingerprints(docs))
        n_clouds = settings.n_clouds(len(docs))
        clouds = [f"clouds/{name}" for name in file_names(docs.index)[:n_clouds]] if n_clouds else []
        draft.check([] if settings.tables_only else [*clouds, "index.html", "figures/corpus.png"])

        corpus = preprocess(docs, settings.recipe)
        weights, found = weights_of(
            corpus, settings.scheme, ngrams=settings.ngrams, reference=reference, **asdict(settings.pruning)
        )
        tables = {name: draft.path / f"{name}.parquet" for name in TABLES}
        summary = write_document_tables(tables, weights, docs, settings.top, clouds)
        n_terms = write_vocabulary(
            tables["vocabulary"], found.lexicon, found.word_counts(), weights.collection, settings
        )
        outcome = record(
            draft, settings, source, summary, int(weights.counts.lengths.sum()), n_terms, n_copies
        )
        on_tables(outcome)
        if not settings.tables_only:
            from bbc_tfidf.report.gallery import write_gallery

            write_gallery(draft.path, source.name, corpus, weights, clouds, outcome, settings)
