"""The commands that write to a report folder."""

import sys
from argparse import Namespace
from importlib.util import find_spec
from typing import Any

import pandas as pd

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.terminal import escape_controls
from bbc_tfidf.cli.options import expanded, reading_of, recipe_of, scheme_of
from bbc_tfidf.cli.printing import print_table, shortened
from bbc_tfidf.cli.streams import ignoring_write_errors
from bbc_tfidf.languages.table import LANGUAGES
from bbc_tfidf.report.index import main_words
from bbc_tfidf.report.pipeline import build_report
from bbc_tfidf.report.saved import TableFiles
from bbc_tfidf.report.settings import Settings
from bbc_tfidf.report.weighing import Summary
from bbc_tfidf.report.workspace import StepRunner
from bbc_tfidf.weighting.weights import Pruning

PART_MB = 32
MOST_LISTED = 8
FEWEST_FOR_OVERVIEW = 10


def rank(args: Namespace) -> None:
    settings = Settings(
        source=args.source,
        reading=reading_of(args),
        recipe=recipe_of(args),
        scheme=scheme_of(args),
        ngrams=args.ngrams,
        pruning=Pruning(args.min_df, args.max_df_share),
        reference=args.reference,
        split=args.split,
        drop_duplicates=args.drop_duplicates,
        top=args.top,
        tables_only=args.tables_only,
        clouds=args.clouds,
        font=args.font,
        with_text=args.with_text,
        keep_columns=args.keep_columns,
        themes=args.themes,
    )
    runner = _runner(args)
    if args.out == "":
        raise InputError("--out is empty. Name the output folder.")
    out = build_report(
        settings, None if args.out is None else expanded(args.out), runner, _print_summary, _write_page
    )
    page = "" if args.tables_only else f": open {out / 'index.html'}"
    with ignoring_write_errors(sys.stdout):
        print(escape_controls(f"The report is in {out}{page}"))


def _write_page(shown: Any) -> None:
    from bbc_tfidf.page import write_page

    write_page(shown)


def _runner(args: Namespace) -> StepRunner:
    for name in ("workers", "worker_memory", "part_size"):
        if args.cluster is None and getattr(args, name) is not None:
            raise InputError(f"--{name.replace('_', '-')} needs --cluster.")
    if args.part_size is not None and not 0 < args.part_size < 1e6:
        raise InputError(f"--part-size takes a number of megabytes above 0, not {args.part_size}.")
    if args.cluster is None:
        return StepRunner()
    if args.drop_duplicates:
        raise InputError("--drop-duplicates does not work with --cluster. Remove the copies first.")
    if not (find_spec("dask") and find_spec("distributed")):
        raise InputError("--cluster needs Dask. In the project's folder, run: pip install '.[cluster]'")
    from bbc_tfidf.cluster.connection import Cluster
    from bbc_tfidf.cluster.runner import ClusterRunner

    part_bytes = max(int((args.part_size or PART_MB) * 1e6), 1)
    return ClusterRunner(Cluster(args.cluster, args.workers, args.worker_memory), part_bytes)


def _print_summary(run: dict[str, Any], summary: Summary, saved: TableFiles) -> None:
    counts, categories = run["counts"], summary.categories
    nouns = {"documents": "document", "all_words": "word", "terms": "term"}
    lines = [", ".join(_counted(counts[key], noun) for key, noun in nouns.items())]
    if "parts" in counts:
        lines.append(
            f"Too few documents for themes, so themes and trends are those of {counts['parts']:,} parts "
            f"of about {counts['words_in_a_part']:,} words"
        )
    lines.append(f"Language: {LANGUAGES[run['language']].name}")
    if used := [f"{role} {shortened(name, 300)!r}" for role, name in run["columns"].items() if name]:
        lines.append(f"Columns: {', '.join(used)}")
    if listed := [f"{shortened(name, 40)} {size:,}" for name, size in categories.items() if name]:
        lines.append(f"Categories: {', '.join(listed[:MOST_LISTED])}{', …' * (len(listed) > MOST_LISTED)}")
    if n_copies := counts["exact_duplicates"]:
        fate = (
            "dropped" if counts["dropped_duplicates"] else "kept (--drop-duplicates keeps the first of each)"
        )
        lines.append(f"{_counted(n_copies, 'exact duplicate')}, {fate}")
    if counts["documents_without_terms"]:
        lines.append(f"{_counted(counts['documents_without_terms'], 'document')} with no terms")
    if guessed := [f"{name} {n:,}" for name, n in run["guessed_encodings"].items()]:
        lines.append(f"Encodings guessed: {', '.join(guessed)}")
    if counts["skipped"]:
        lines.append(f"{_counted(counts['skipped'], 'file')} skipped, listed in run.json")
    with ignoring_write_errors(sys.stdout):
        print("\n".join(map(escape_controls, lines)), end="\n\n")
        for table in _overview(run, summary, saved):
            print_table(table, longest=70)
            print()


def _overview(run: dict[str, Any], summary: Summary, saved: TableFiles) -> list[pd.DataFrame]:
    """What the collection is mostly about. For the blog's rules, or a few documents, the highest weights."""
    unit = "parts" if "parts" in run["counts"] else "documents"
    if run["settings"]["recipe_steps"]["rules"] == "blog" or run["counts"][unit] < FEWEST_FOR_OVERVIEW:
        return [summary.best.reset_index()[["doc", "word", "count", "tfidf", "title"]]]
    if "index/themes" not in saved:
        return [main_words(saved, run["counts"], run["language"], MOST_LISTED + 2)]
    themes = saved.table("index/themes").rename(columns={"size": unit, "label": "theme"})
    names = (
        saved.table("index/names")
        .query("docs > 1" if unit == "documents" else "docs > 0")[:MOST_LISTED]
        .rename(columns={"count": "mentions", "docs": "documents"})
    )
    return [themes[[unit, "theme"]], *([names.reset_index()] if len(names) else [])]


def _counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"


def clouds(args: Namespace) -> None:
    from bbc_tfidf.page.later_clouds import link_clouds
    from bbc_tfidf.report.clouds import redraw

    design = {name: getattr(args, name) for name in ("width", "height", "seed", "font", "max_words")}
    report = expanded(args.report)
    paths = redraw(report, args.doc, ".svg" if args.svg else ".png", link_clouds, **design)
    for path in paths if args.doc else [f"{_counted(len(paths), 'cloud')} in {report / 'clouds'}"]:
        print(escape_controls(f"Wrote {path}"))
