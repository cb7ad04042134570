"""The commands that print an answer."""

from argparse import Namespace
from collections.abc import Collection
from typing import Any

import pandas as pd

import bbc_tfidf as bt
from bbc_tfidf.base.errors import InputError, notify
from bbc_tfidf.cli.options import archive_of, beside_reference, corpus_of, scheme_of, text_in, words_of
from bbc_tfidf.cli.printing import print_csv, print_json, print_table
from bbc_tfidf.corpus.groups import group_number, groups_of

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


def _flat(table: pd.DataFrame) -> pd.DataFrame:
    """With the index as columns. Periods go by their names, and a group's column may be called anything."""
    every, flat = (
        table.attrs.get("every"),
        table.rename_axis([n + "_" * (n in table) for n in table.index.names]),
    )
    flat = flat.reset_index()
    if every:
        from bbc_tfidf.corpus.periods import period_names

        for name in flat.select_dtypes("datetime"):
            flat[name] = period_names(flat[name], every)
    return flat


def _of_one(table: pd.DataFrame, typed: str | None, names: pd.Index) -> pd.DataFrame:
    """The rows of the document or group that was typed, or all."""
    if typed is None:
        return table
    name = names[group_number(names.rename("document") if names.name == "doc" else names, typed)]
    return table[table.index.get_level_values(0) == name]


def phrases(args: Namespace) -> None:
    corpus, reference = beside_reference(args)
    table = bt.key_phrases(corpus, args.top, by=args.by, reference=reference)
    _answer(args, _flat(_of_one(table, args.doc, groups_of(corpus.docs, args.by or "doc")[1])))


def names(args: Namespace) -> None:
    corpus = corpus_of(args)
    table = _of_one(bt.names(corpus), args.doc, corpus.ids)
    _answer(args, _flat(table if args.top is None else table.groupby("doc", sort=False).head(args.top)))


def themes(args: Namespace) -> None:
    """People get a row for each theme. Programs and spreadsheets get one for each document."""
    corpus = corpus_of(args)
    table = _flat(bt.themes(corpus, args.themes, seed=args.seed).join(corpus.docs["title"]))
    if not (args.json or args.csv):
        by_theme = table.sort_values("fit", ascending=False, kind="stable").groupby(["theme", "label"])
        table = by_theme.agg(documents=("doc", "size"), typical=("doc", "first"), title=("title", "first"))
        table = table.reset_index().sort_values("theme", key=lambda theme: theme == 0, kind="stable")
    _answer(args, table, longest=60)


def frequencies(args: Namespace) -> None:
    _answer(args, _flat(bt.frequencies(corpus_of(args), words_of(args), by=args.by, every=args.every)))


def trends(args: Namespace) -> None:
    _answer(args, _first_rows(args, _flat(bt.trends(corpus_of(args), args.by, every=args.every))))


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
    _answer(
        args,
        bt.explain(corpus_of(args), args.doc, args.word, scheme=scheme_of(args), phrase=args.phrase),
        longest=None,
    )


def keyness(args: Namespace) -> None:
    table = bt.keyness(corpus_of(args), args.by, group=args.group, against=args.against, phrases=args.phrases)
    top = table.groupby(level=0, sort=False).head(args.top)
    _answer(args, _flat(top))


def concordance(args: Namespace) -> None:
    lines = bt.concordance(corpus_of(args), args.phrase, exact=args.exact, width=args.width)
    _answer(args, _first_rows(args, lines), right=["left"], longest=None)


def duplicates(args: Namespace) -> None:
    corpus = corpus_of(args)
    pairs = bt.duplicates(corpus, args.threshold, scheme=scheme_of(args))
    _answer(args, _first_rows(args, pairs).join(corpus.docs["title"], on="doc"))
