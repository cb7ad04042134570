"""A report's four tables, made on a cluster."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import dask.dataframe as dd
from dask import delayed
from distributed import Client, KilledWorker, as_completed

from bbc_tfidf.analysis.copies import count_copies
from bbc_tfidf.cluster.connection import connect
from bbc_tfidf.cluster.tasks import Job, count_part, finish_vocabulary, merge, part_name, weigh_part
from bbc_tfidf.errors import InputError
from bbc_tfidf.progress import progress
from bbc_tfidf.reading.documents import refuse_repeats
from bbc_tfidf.reading.source import Part, Source
from bbc_tfidf.report.folder import replacing
from bbc_tfidf.report.outcome import OnTables, record
from bbc_tfidf.report.settings import Settings
from bbc_tfidf.report.tables import DOCUMENT_TABLES, Summary

FAN_IN = 6
PARTS_PER_SHARE = 16
"""Ids and fingerprints are small, so they are compared in shares of this many parts."""


def build_on_cluster(
    source: Source,
    out: Path,
    settings: Settings,
    on_tables: OnTables,
    *,
    address: str,
    part_bytes: int,
    workers: int | None = None,
    memory: str | None = None,
) -> None:
    _refuse_options(settings)
    parts = source.parts(part_bytes)
    with replacing(out, sources=[settings.source]) as draft:
        draft.check(
            ["vocabulary.parquet", *(part_name(t, i) for t in DOCUMENT_TABLES for i in range(len(parts)))]
        )
        job = Job(settings, draft.path, draft.path / ".scratch")
        for folder in [job.scratch, *(job.report / f"{table}.parquet" for table in DOCUMENT_TABLES)]:
            folder.mkdir()
        with connect(address, job.scratch, workers, memory) as client:
            try:
                results = _run(client, job, parts)
            except KilledWorker:
                raise InputError(
                    "Workers kept dying on one task, most likely for want of memory. "
                    "Give them more, or choose a smaller --part-size."
                ) from None
        shutil.rmtree(job.scratch)
        on_tables(record(draft, settings, source, *results))


def _refuse_options(settings: Settings) -> None:
    for option, given, instead in [
        ("--reference", settings.reference, "Run it in one process"),
        ("--drop-duplicates", settings.drop_duplicates, "Remove the copies first"),
        (
            "--clouds",
            settings.clouds not in (None, "none", 0),
            "Draw them afterwards with 'bbc-tfidf clouds'",
        ),
        ("--font", settings.font, "Give it to 'bbc-tfidf clouds' afterwards"),
    ]:
        if given:
            raise InputError(f"{option} does not work with --cluster. {instead}.")


def _run(client: Client, job: Job, parts: list[Part]) -> tuple[Summary, int, int, int]:
    """The summary, and the numbers of words, terms and exact copies."""
    tallies = [delayed(count_part)(_whole(job), number, _whole(part)) for number, part in enumerate(parts)]
    total = _reduce(client, merge, tallies, "Counting")
    n_words, n_terms = client.submit(finish_vocabulary, job, total, pure=False).result()
    n_copies = _compare_documents(client, job, len(parts))
    summaries = [delayed(weigh_part)(_whole(job), number, total) for number in range(len(parts))]
    return _reduce(client, Summary.merge, summaries, "Writing").result(), n_words, n_terms, n_copies


def _whole(value: Any) -> Any:
    """A value that Dask passes on as it is, without searching it for tasks."""
    return delayed(value, traverse=False)


def _reduce(client: Client, combine: Callable[[list[Any]], Any], tasks: list[Any], label: str) -> Any:
    """A future for the tasks' results, combined a few at a time so that they never pile up."""
    # Each task has a marker that ends with it and holds no result, for showing progress.
    markers = [delayed(bool)(task) for task in tasks]
    while len(tasks) > 1:
        tasks = [delayed(combine)(tasks[i : i + FAN_IN]) for i in range(0, len(tasks), FAN_IN)]
    result, *done = client.compute([*tasks, *markers])
    for marker in progress(as_completed(done), len(done), label, "part"):
        marker.result()
    return result


def _compare_documents(client: Client, job: Job, n_parts: int) -> int:
    """Refuse repeated ids, and count exact copies, by shuffling equal values into the same share."""
    ids = dd.read_parquet(
        [str(job.scratch / f"{number}.ids") for number in range(n_parts)], parquet_file_extension=None
    )
    options = {"npartitions": -(-n_parts // PARTS_PER_SHARE), "shuffle_method": "tasks"}
    checks = [
        delayed(refuse_repeats)(share["doc"]) for share in ids[["doc"]].shuffle("doc", **options).to_delayed()
    ]
    prints = ids[["high", "low"]].shuffle("high", **options)
    _, counts = client.gather(
        [client.compute(checks), client.compute([*map(delayed(count_copies), prints.to_delayed())])]
    )
    return sum(counts)
