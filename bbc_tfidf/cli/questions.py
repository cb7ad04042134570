"""The commands that print an answer."""

from argparse import Namespace
from collections.abc import Collection
from typing import Any

import pandas as pd

import bbc_tfidf as bt
from bbc_tfidf.cli.options import archive_of, corpus_of, scheme_of, text_in
from bbc_tfidf.cli.printing import print_csv, print_json, print_table
from bbc_tfidf.errors import InputError, notify

STEMS = ("term", "first", "second")


def _answer(args: Namespace, table: pd.DataFrame, hidden: Collection[str] = (), **layout: Any) -> None:
    if args.json:
        print_json(table)
    elif args.csv:
        print_csv(table.drop(columns=list(STEMS), errors="ignore"))
    else:
        print_table(table.drop(columns=[*STEMS, *hidden], errors="ignore"), **layout)


def _first_rows(args: Namespace, table: pd.DataFrame) -> pd.DataFrame:
    if args.top is not None and args.top < len(table):
        notify(f"These are the first {args.top:,} of {len(table):,} rows. --top shows more.")
    return table.iloc[: args.top]


def search(args: Namespace) -> None:
    lines = [] if args.queries is None else text_in(args.queries, "--queries").splitlines()
    queries = [*args.query, *filter(str.strip, lines)]
    if not queries:
        raise InputError("Give a query, or a file of them with --queries.")
    if archive := archive_of(args):
        from bbc_tfidf.report import questions

        hits = questions.search(archive, queries, args.top, scheme_of(args))
    else:
        hits = bt.search(corpus_of(args), queries, args.top, scheme=scheme_of(args))
    _answer(args, hits, hidden=["query"] if len(queries) == 1 else [])


def similar(args: Namespace) -> None:
    if archive := archive_of(args):
        from bbc_tfidf.report import questions

        docs, neighbours = archive.documents, questions.similar(archive, args.doc, args.top, scheme_of(args))
    else:
        corpus = corpus_of(args)
        docs, neighbours = corpus.docs, bt.similar(corpus, args.doc, args.top, scheme=scheme_of(args))
    _answer(args, neighbours.join(docs["title"], on="other"))


def collocations(args: Namespace) -> None:
    pairs = bt.collocations(corpus_of(args), window=args.window, min_count=args.min_count)
    _answer(args, _first_rows(args, pairs), hidden=["ppmi"])


def nearest(args: Namespace) -> None:
    words = bt.nearest_words(
        corpus_of(args), args.word, args.top, window=args.window, min_count=args.min_count
    )
    _answer(args, words.reset_index())


def explain(args: Namespace) -> None:
    _answer(args, bt.explain(corpus_of(args), args.doc, args.word, scheme=scheme_of(args)), longest=None)


def keyness(args: Namespace) -> None:
    table = bt.keyness(corpus_of(args), args.by, group=args.group, against=args.against)
    top = table.groupby(level=0, sort=False).head(args.top)
    _answer(args, top.rename_axis([args.by + "_" * (args.by in top.columns), "term"]).reset_index())


def concordance(args: Namespace) -> None:
    lines = bt.concordance(corpus_of(args), args.phrase, exact=args.exact, width=args.width)
    _answer(args, _first_rows(args, lines), right=["left"], longest=None)


def duplicates(args: Namespace) -> None:
    corpus = corpus_of(args)
    pairs = bt.duplicates(corpus, args.threshold, scheme=scheme_of(args))
    _answer(args, _first_rows(args, pairs).join(corpus.docs["title"], on="doc"))
