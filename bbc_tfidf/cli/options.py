"""The options that all commands on a corpus share, turned into the library's values."""

import os
from argparse import Namespace
from pathlib import Path

from bbc_tfidf.analysis.copies import drop_duplicates
from bbc_tfidf.corpus import Corpus, preprocess
from bbc_tfidf.errors import InputError
from bbc_tfidf.memory import check_fits
from bbc_tfidf.reading.load import open_source
from bbc_tfidf.text.recipe import Recipe, as_recipe
from bbc_tfidf.weighting.schemes import Scheme, as_scheme

BLOG = {"encoding": "latin-1", "recipe": "blog", "scheme": "blog"}


def _option(args: Namespace, name: str, default: str | None) -> str | None:
    given = getattr(args, name)
    if args.blog and given not in (None, BLOG[name]):
        raise InputError(
            f"--blog means --{name} {BLOG[name]}, not {given}. Leave out one of the two options."
        )
    return BLOG[name] if args.blog else default if given is None else given


def expanded(path: str) -> Path:
    """A shell leaves the "~" of `--out=~/report` as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises on "~nobody-at-all")


def reading_of(args: Namespace) -> dict[str, str | None]:
    columns = {name: getattr(args, name) for name in ("text_column", "id_column", "category_column")}
    return {"encoding": _option(args, "encoding", None), **columns}


def recipe_of(args: Namespace) -> Recipe:
    recipe = as_recipe(str(_option(args, "recipe", "standard")))
    return recipe.but(
        extra_stop_words=args.extra_stop_words.replace(",", " ").split(), numbers=not args.no_numbers
    )


def scheme_of(args: Namespace) -> Scheme:
    return as_scheme(str(_option(args, "scheme", args.default_scheme)))


def corpus_of(args: Namespace) -> Corpus:
    if args.default_scheme:
        scheme_of(args)  # A slip in its name should not wait for the corpus to be read.
    recipe, source = recipe_of(args), open_source(args.source, **reading_of(args))
    check_fits(source.n_bytes)
    docs = source.read()
    return preprocess(drop_duplicates(docs) if args.drop_duplicates else docs, recipe)
