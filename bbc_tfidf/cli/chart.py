"""The `chart` command."""

from argparse import Namespace
from pathlib import Path

import pandas as pd

import bbc_tfidf as bt
from bbc_tfidf.cli.options import corpus_of, scheme_of
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.errors import InputError
from bbc_tfidf.pictures.charts import rows_of
from bbc_tfidf.terminal import harmless

TAKES = {"top": ("doc", "group"), "cloud": ("doc", "group"), "keyness": ("group", "against")}


def chart(args: Namespace) -> None:
    out = Path(args.out)
    if out.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"Give a file that ends in .png or .svg, not {args.out!r}.")
    if out.exists() and not args.overwrite:
        raise InputError(f"{args.out!r} exists. Choose another name, or give --overwrite.")
    given = [name for name in ("doc", "group", "against") if getattr(args, name) is not None]
    if wrong := [name for name in given if name not in TAKES.get(args.kind, ())]:
        raise InputError(f"The {args.kind} chart does not take --{wrong[0]}. Leave it out.")
    if args.doc is not None and args.group is not None:
        raise InputError("Give either --doc or --group, not both.")

    corpus = corpus_of(args)
    size = {} if args.top is None else {"max_words" if args.kind == "cloud" else "k": args.top}
    name = args.group if args.doc is None else args.doc
    if args.kind == "cloud":
        bt.save_cloud(rows_of(_weights(args, corpus), name), out, font=args.font, **size)
    else:
        import matplotlib

        matplotlib.use("agg")
        if args.kind == "top":
            ax = bt.plot_top_terms(_weights(args, corpus), name, font=args.font, **size)
        elif args.kind == "keyness":
            table = bt.keyness(corpus, args.by, group=args.group, against=args.against)
            ax = bt.plot_keyness(table, name and table.index[0][0], font=args.font, **size)
        elif args.kind == "similarity":
            ax = bt.plot_similarity(corpus, args.by, scheme=scheme_of(args), font=args.font)
        else:
            ax = bt.plot_rank_frequency(corpus, font=args.font)
        out.parent.mkdir(parents=True, exist_ok=True)
        ax.figure.savefig(out, dpi=200)
    print(harmless(f"Wrote {out}"))


def _weights(args: Namespace, corpus: Corpus) -> pd.DataFrame:
    return bt.tfidf(corpus, scheme_of(args), by=None if args.group is None else args.by)
