"""A report's four tables, made on a cluster."""

import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import dask.dataframe as dd
import pandas as pd
from dask import delayed
from distributed import Client, Future

from bbc_tfidf.analysis.copies import count_copies
from bbc_tfidf.cluster.connection import Cluster, connect
from bbc_tfidf.cluster.tasks import (
    SCHEMA_FILE,
    Job,
    count_part,
    finish_vocabulary,
    merge,
    part_name,
    weigh_part,
)
from bbc_tfidf.cluster.waiting import clear_errors, results
from bbc_tfidf.errors import InputError
from bbc_tfidf.reading.documents import refuse_repeats
from bbc_tfidf.reading.source import Part, Source
from bbc_tfidf.report.folder import replacing
from bbc_tfidf.report.outcome import OnTables, record
from bbc_tfidf.report.settings import Settings
from bbc_tfidf.report.tables import DOCUMENT_TABLES, Summary
from bbc_tfidf.version import __version__

FAN_IN = 6
PARTS_PER_SHARE = 16
"""Ids and fingerprints are small, so they are compared in shares of this many parts."""


def build_on_cluster(
    source: Source,
    out: Path,
    settings: Settings,
    on_tables: OnTables,
    cluster: Cluster,
    part_bytes: int,
) -> None:
    _refuse_options(settings)
    settings = replace(settings, tables_only=True)
    parts = source.parts(part_bytes)
    with replacing(out, sources=[settings.source]) as draft:
        names = [SCHEMA_FILE, *map(part_name, range(len(parts)))]
        draft.check(
            ["vocabulary.parquet", *(f"{t}.parquet/{name}" for t in DOCUMENT_TABLES for name in names)]
        )
        job = Job(settings, draft.path, draft.path / ".scratch", __version__)
        for folder in [job.scratch, *(job.report / f"{table}.parquet" for table in DOCUMENT_TABLES)]:
            folder.mkdir()
        try:
            with clear_errors(), connect(cluster, job.scratch) as client:
                totals = _run(client, job, parts)
        finally:
            # A task cannot be stopped once it runs. It writes only by way of this folder, so now it fails.
            closed = job.scratch.rename(draft.path / ".closed")
        shutil.rmtree(closed)
        on_tables(record(draft, settings, source, *totals))


def _refuse_options(settings: Settings) -> None:
    for option, given, instead in [
        ("--reference", settings.reference is not None, "Run it in one process"),
        ("--drop-duplicates", settings.drop_duplicates, "Remove the copies first"),
        (
            "--clouds",
            settings.clouds not in (None, "none", 0),
            "Draw them afterwards with 'bbc-tfidf clouds'",
        ),
        ("--font", settings.font is not None, "Give it to 'bbc-tfidf clouds' afterwards"),
    ]:
        if given:
            raise InputError(f"{option} does not work with --cluster. {instead}.")


def _run(client: Client, job: Job, parts: list[Part]) -> tuple[Summary, int, int, int]:
    """The summary, and the numbers of words, terms and exact copies."""
    tallies = [delayed(count_part)(_whole(job), number, _whole(part)) for number, part in enumerate(parts)]
    total = _reduce(client, merge, tallies, "Counting")
    n_copies = _compare_documents(client, job, len(parts))
    [(n_words, n_terms)] = results(client, [client.submit(finish_vocabulary, job, total, pure=False)])
    summaries = [delayed(weigh_part)(_whole(job), number, total) for number in range(len(parts))]
    [summary] = results(client, [_reduce(client, Summary.merge, summaries, "Writing")])
    return summary, n_words, n_terms, n_copies


def _whole(value: Any) -> Any:
    """A value that Dask passes on as it is, without searching it for tasks."""
    return delayed(value, traverse=False)


def _reduce(client: Client, combine: Callable[[list[Any]], Any], tasks: list[Any], label: str) -> Future:
    """A future for the tasks' results, combined a few at a time so that they never pile up."""
    # Each task has a marker that ends with it and holds no result, for showing progress.
    markers = [delayed(bool)(task) for task in tasks]
    while len(tasks) > 1:
        tasks = [delayed(combine)(tasks[i : i + FAN_IN]) for i in range(0, len(tasks), FAN_IN)]
    result, *done = client.compute([*tasks, *markers])
    results(client, done, label)
    return result


def _compare_documents(client: Client, job: Job, n_parts: int) -> int:
    """Refuse repeated ids, and count exact copies, by shuffling equal values into the same share."""
    # Not `dd.read_parquet`, which would take a "[" or "*" in the folder's name for a pattern.
    paths = [job.scratch / f"{number}.ids" for number in range(n_parts)]
    ids = dd.from_map(pd.read_parquet, paths, meta={"high": "int64", "low": "int64", "doc": "str"})
    options = {"npartitions": -(-n_parts // PARTS_PER_SHARE), "shuffle_method": "tasks"}
    checks = [
        delayed(refuse_repeats)(share["doc"]) for share in ids[["doc"]].shuffle("doc", **options).to_delayed()
    ]
    prints = ids[["high", "low"]].shuffle("high", **options)
    counts = [delayed(count_copies)(share) for share in prints.to_delayed()]
    return sum(results(client, client.compute([*counts, *checks]))[: len(counts)])
