"""The `chart` command."""

import os
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib

import bbc_tfidf as bt
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.terminal import escape_controls
from bbc_tfidf.cli.options import corpus_of, expanded, scheme_of, words_of
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.corpus.groups import group_number, groups_of
from bbc_tfidf.pictures.charts import rows_of
from bbc_tfidf.pictures.heaviest import MAX_WORDS
from bbc_tfidf.reading.dates import NotDates

TAKES = {
    "top": ("doc", "group", "by", "top", "scheme", "phrases"),
    "cloud": ("doc", "group", "by", "top", "scheme", "phrases"),
    "keyness": ("group", "against", "by", "top", "phrases"),
    "similarity": ("by", "scheme"),
    "frequency": (),
    "themes": ("themes",),
    "frequencies": ("by", "every"),
}


def chart(args: Namespace) -> None:
    out = expanded(args.out)
    _check(args, out)
    corpus = corpus_of(args)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        # Drawn alongside and then renamed, so that a failure cannot spoil the picture that it would replace.
        with TemporaryDirectory(prefix=".chart-", dir=out.parent) as scratch:
            _draw(args, corpus, Path(scratch, out.name))
            Path(scratch, out.name).replace(out)
    except OSError as error:
        raise InputError(f"Cannot write {args.out!r}: {error.strerror}. Choose another place.") from None
    print(escape_controls(f"Wrote {out}"))


def _check(args: Namespace, out: Path) -> None:
    if out.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"Give a file that ends in .pdf, .png or .svg, not {args.out!r}.")
    if os.path.lexists(out) and not args.overwrite:
        raise InputError(f"{args.out!r} exists. Choose another name, or give --overwrite.")
    for name in sorted(set().union(*TAKES.values()).difference(TAKES[args.kind])):
        if getattr(args, name) is not None:
            raise InputError(f"The {args.kind} chart does not take --{name}. Leave it out.")
    if (args.kind == "frequencies") != bool(args.words):
        raise InputError("Give words after the file's name for the frequencies chart, and for no other.")
    if args.doc is not None and (args.group is not None or args.by is not None):
        raise InputError("--doc does not go with --group or --by. Choose a document or a group.")


def _draw(args: Namespace, corpus: Corpus, path: Path) -> None:
    by = "category" if args.by is None else args.by
    size = {} if args.top is None else {"max_words" if args.kind == "cloud" else "k": args.top}
    group = None
    if args.group is not None:
        names = groups_of(corpus.docs, by)[1]
        group = names[group_number(names, args.group)]
    name = group if args.doc is None else args.doc
    if args.kind in ("top", "cloud"):
        grouped = args.by if group is None else by
        if args.phrases:
            weights = bt.key_phrases(corpus, args.top or MAX_WORDS, by=grouped)
        else:
            weights = bt.tfidf(corpus, scheme_of(args), by=grouped)
    if args.kind == "cloud":
        bt.save_cloud(rows_of(weights, name), path, font=args.font, **size)
        return
    matplotlib.use("agg")
    if args.kind == "top":
        ax = bt.plot_top_terms(weights, name, font=args.font, **size)
    elif args.kind == "keyness":
        table = bt.keyness(corpus, by, group=group, against=args.against, phrases=bool(args.phrases))
        ax = bt.plot_keyness(table, group, font=args.font, **size)
    elif args.kind == "similarity":
        ax = bt.plot_similarity(corpus, by, scheme=scheme_of(args), font=args.font)
    elif args.kind == "themes":
        ax = bt.plot_themes(corpus, bt.themes(corpus, args.themes), font=args.font)
    elif args.kind == "frequencies":
        try:
            table = bt.frequencies(corpus, words_of(args), by=args.by or "date", every=args.every)
        except NotDates:
            if args.by or args.every or "date" in corpus.docs:
                raise
            table = bt.frequencies(corpus, words_of(args), by="part" if args.split else by)
        ax = bt.plot_frequencies(table, font=args.font)
    else:
        ax = bt.plot_rank_frequency(corpus, font=args.font)
    ax.figure.savefig(path, dpi=200)
