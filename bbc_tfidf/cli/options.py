"""The options that all commands on a corpus share, turned into the library's values."""

import os
import re
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bbc_tfidf.analysis.copies import drop_duplicates
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.memory import check_fits
from bbc_tfidf.corpus import Corpus, preprocess
from bbc_tfidf.corpus.pieces import split_and_tell
from bbc_tfidf.reading.files import is_report
from bbc_tfidf.reading.load import documents_of, read_text
from bbc_tfidf.reading.source import open_source
from bbc_tfidf.text.recipe import Recipe, as_recipe
from bbc_tfidf.weighting.schemes import Scheme, as_scheme

if TYPE_CHECKING:
    from bbc_tfidf.report.archive import ReportCounts

A_PATH = re.compile(r"^(~?\.*|[A-Za-z]:)[/\\]|\.(txt|csv|tsv|lst|list|text|dat|md)$", re.IGNORECASE)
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


def reading_of(args: Namespace) -> dict[str, Any]:
    names = (
        "text_column",
        "id_column",
        "category_column",
        "date_column",
        "date_order",
        "ocr",
        "fields",
        "metadata",
    )
    reading = {"encoding": _option(args, "encoding", None), **{name: getattr(args, name) for name in names}}
    return reading | ({"text_column": args.text_column[0]} if len(args.text_column or []) == 1 else {})


def recipe_of(args: Namespace) -> Recipe:
    recipe = as_recipe(str(_option(args, "recipe", "standard")))
    extra = args.extra_stop_words
    # "said" is a word, even beside a folder of that name. "stop.txt" is a file, even if it is missing.
    if os.path.isfile(expanded(extra)) or A_PATH.search(extra):  # noqa: PTH113 (Path's raises on a long name)
        extra = text_in(extra, "--extra-stop-words")
    return recipe.but(
        language=args.language or recipe.language,
        links=args.keep_links,
        numbers=not args.no_numbers,
        stop_words=_listed(text_in(args.stop_words, "--stop-words"))
        if args.stop_words
        else recipe.stop_words,
        extra_stop_words=_listed(extra),
    )


def text_in(name: str, option: str) -> str:
    """The text of a small file that an option names. It may be a pipe."""
    if not os.path.exists(expanded(name)):  # noqa: PTH110
        raise InputError(f"No file {name!r}. Give {option} a text file.")
    return read_text(expanded(name))


def _listed(text: str) -> list[str]:
    """Words between spaces, commas or line ends. As in most published lists, "# " or "|" starts a comment."""
    return re.findall(r'[^\s,;"]+', re.sub(r"(?m)(?:(?<!\S)#(?!\w)|\|).*", "", text))


def scheme_of(args: Namespace) -> Scheme:
    return as_scheme(str(_option(args, "scheme", args.default_scheme)))


def archive_of(args: Namespace) -> "ReportCounts | None":
    """The saved report that stands in the place of a source, if one does."""
    if not is_report(expanded(args.source)):
        return None
    if args.split:
        raise InputError("--split needs the texts. Give the report's source, or leave the option out.")
    from bbc_tfidf.report.archive import ReportCounts

    archive = ReportCounts(expanded(args.source))
    archive.check_options(recipe_of(args), args.drop_duplicates)
    return archive


def words_of(args: Namespace) -> dict[str, list[str]]:
    """Each argument is a word or phrase, or a named list of them, as in `money=tax,wage`."""
    parted = [typed.partition("=") for typed in args.words]
    return {name: listed.split(",") if listed else [name] for name, _, listed in parted}


def beside_reference(args: Namespace) -> tuple[Corpus, "Corpus | ReportCounts | None"]:
    """The source, cleaned as `--reference` is, and that corpus or report."""
    if args.reference is None:
        return corpus_of(args), None
    not_its_own = dict.fromkeys(["fields", "metadata", "date_column", "date_order", "split"])
    other = Namespace(**vars(args) | not_its_own | {"source": args.reference})
    reference = archive_of(other) or corpus_of(other)
    return corpus_of(args, reference.recipe), reference


def corpus_of(args: Namespace, recipe: Recipe | None = None) -> Corpus:
    if args.default_scheme:
        scheme_of(args)  # A slip in its name should not wait for the corpus to be read.
    recipe, source = recipe or recipe_of(args), open_source(args.source, **reading_of(args))
    check_fits(source.n_bytes)
    docs = documents_of(source, bool(args.split))
    if args.split:
        docs = split_and_tell(docs, args.split, recipe)
    return preprocess(drop_duplicates(docs) if args.drop_duplicates else docs, recipe)
