"""The commands and their options. Nothing numeric is imported here, so `--help` is instant."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from typing import Any, NoReturn

from bbc_tfidf.base.terminal import escape_controls
from bbc_tfidf.version import __version__

SCHEMES = "standard, blog, textbook, count, sklearn, sublinear, gensim, bm25 or lead"
RECIPES = "standard, blog or plain"
PERIODS = ["day", "week", "month", "year", "decade"]
PIECES = ["sentence", "line", "paragraph", "page", "chapter", "turn"]
WORDS = "a word, a phrase in quotes, a pattern such as 'econom*', or a named list such as money=tax,wage"
MOST_ROWS = 2**31 - 1


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {escape_controls(message)}. See '{self.prog} --help'.\n")


def parse(argv: Sequence[str]) -> Namespace:
    parser, commands = build_parsers()
    if not argv or argv[0] not in commands:
        return parser.parse_args(argv)
    # Only a command's own parser lets options stand between its arguments. Before Python 3.13 it then
    # loses a "--", after which there are no options anyway.
    command = commands[argv[0]]
    return (command.parse_args if "--" in argv else command.parse_intermixed_args)(argv[1:])


def build_parsers() -> tuple[Parser, dict[str, Parser]]:
    """The program's parser, and each command's."""
    parser = Parser(prog="bbc-tfidf", description="Find what each document in a collection is about.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(run: str, purpose: str) -> ArgumentParser:
        added = commands.add_parser(
            run.split(".")[1], help=purpose, description=purpose[0].upper() + purpose[1:]
        )
        added.set_defaults(run=run)
        return added

    def question(name: str, purpose: str, k: int | None, scheme: str | None = None) -> ArgumentParser:
        added = _with_corpus(command(f"questions.{name}", purpose), scheme)
        add = added.add_mutually_exclusive_group().add_argument
        add("--json", action="store_true", help="print JSON in place of a table")
        add("--csv", action="store_true", help="print CSV for a spreadsheet: end with > answer.csv")
        if k is not None:
            _add_k(added, k or None, f"how many to show (default: {k or 'all'})")
        return added

    _rank(_with_corpus(command("reports.rank", "rank each document's words, and write a report"), "standard"))
    _clouds(command("reports.clouds", "redraw clouds from a saved report"))
    fetch = command("download.fetch", "download the BBC corpus")
    fetch.add_argument("folder", nargs="?", default="bbc", help="where to put it (default: bbc)")

    add = question("phrases", "list the key phrases of each document or group", 10).add_argument
    add("doc", nargs="?", help="only this document, or with --by this group")
    add("--by", metavar="COLUMN", help="a column of groups, such as category")
    add("--reference", metavar="SOURCE", help="tell rare words by this corpus or report")

    add = question("names", "list who and what each document mentions", 0).add_argument
    add("doc", nargs="?", help="only this document")

    themes = question("themes", "group the documents into labelled themes", None)
    _add_themes(themes, "-n")
    themes.add_argument("--seed", type=int, default=0, help="another number starts the grouping elsewhere")

    frequencies = question("frequencies", "count words by document, group or period", None)
    frequencies.add_argument("words", nargs="+", metavar="WORD", help=WORDS)
    frequencies.add_argument("--by", metavar="COLUMN", help="a column of groups or dates (default: doc)")
    _add_every(frequencies)

    trends = question("trends", "list the words that rise and fall over time", 20)
    trends.add_argument(
        "--by", default="date", metavar="COLUMN", help="dates, or numbers such as part (default: date)"
    )
    _add_every(trends)

    add = question("search", "find the documents that best match a query", 10, "bm25").add_argument
    add("query", nargs="*", default=[], help="a query for each argument, as in 'rent AND lease date:2021'")
    add("--queries", metavar="FILE", help="a text file with a query on each line")

    add = question("similar", "list the documents nearest to one, or to each", 10, "sublinear").add_argument
    add("doc", nargs="?", help="a document, such as tech/128")

    _add_pairs(question("collocations", "list pairs of words that go together", 20), window=1)
    nearest = question("nearest", "list the words that are used most like a word", 10)
    nearest.add_argument("word", help="any form of it: 'companies' is 'company'")
    _add_pairs(nearest, window=4)

    add = question("explain", "show how a word gets its weight", None, "standard").add_argument
    add("doc", help="a document, such as tech/128")
    add("word", help="as it might be written there: put quotes around a phrase")
    add("--phrase", action="store_true", help="explain even one word as a key phrase")

    add = question("keyness", "list the words that set each group apart", 10).add_argument
    add("--by", default="category", metavar="COLUMN", help="the column of groups (default: category)")
    add("--group", help="only this group")
    add("--against", metavar="GROUP", help="compare with this group, not with all the rest")
    add("--phrases", action="store_true", help="compare whole phrases and names, not words")

    add = question("concordance", "show a word or phrase in its context", 0).add_argument
    add("phrase", help="put quotes around several words")
    add("--exact", action="store_true", help="match as typed, which also finds stop words")
    add("--width", type=int, default=40, help="characters on each side (default: 40)")

    add = question("duplicates", "list exact and near copies", 0, "count").add_argument
    add("--threshold", type=float, default=0.9, help="the least cosine of a near copy (default: 0.9)")

    _chart(_with_corpus(command("chart.chart", "draw one chart or cloud for a slide"), "standard"))
    return parser, commands.choices


def _with_corpus(parser: ArgumentParser, scheme: str | None) -> ArgumentParser:
    parser.add_argument("source", help="a folder or zip of documents, one document, or a table")
    add = parser.add_argument_group("reading").add_argument
    add("--encoding", help="the files' encoding, if it is guessed wrongly")
    add("--text-column", action="append", metavar="NAME", help="a table's text column; repeat it for several")
    for name in ("id", "category", "date"):
        add(f"--{name}-column", metavar="NAME", help=f"a table's {name} column, if its name is unusual")
    add("--date-order", choices=["dmy", "mdy", "ymd"], help="how to read a date such as 03/04/21")
    add("--ocr", action="store_true", help="read scans and pictures of pages, with Tesseract")
    add("--fields", metavar="PATTERN", help="read columns from file names, as in '{date}-{speaker}'")
    add("--metadata", metavar="FILE", help="a table of more columns, joined by id or file name")
    add("--split", type=_into, metavar="INTO", help=f"{', '.join(PIECES)} or a number of words")
    add("--drop-duplicates", action="store_true", help="keep only the first of each set of exact copies")
    add = parser.add_argument_group("cleaning and weighting").add_argument
    add("--recipe", help=f"{RECIPES} (default: standard)")
    add("--language", help="a name or code, such as french or fr (default: told from the text)")
    add("--stop-words", metavar="FILE", help="the words to drop, in place of the language's own list")
    add("--extra-stop-words", metavar="WORDS|FILE", default="", help="more words to drop, such as said,mr")
    add("--keep-links", action="store_true", help="keep each link and e-mail address as one term")
    add("--no-numbers", action="store_true", help="drop numbers")
    if scheme:
        add("--scheme", help=f"{SCHEMES} (default: {scheme})")
    add("--blog", action="store_true", help="the blog's method: latin-1, and its recipe and scheme")
    parser.set_defaults(scheme=None, default_scheme=scheme)
    return parser


def _add_k(parser: ArgumentParser, default: int | None, help: str) -> None:
    parser.add_argument("--top", "-k", type=_count, default=default, metavar="K", help=help)


def _add_pairs(parser: ArgumentParser, window: int) -> None:
    add = parser.add_argument
    add("--window", type=int, default=window, help=f"how far apart two words may be (default: {window})")
    add("--min-count", type=_count, default=5, metavar="N", help="leave out what is rarer (default: 5)")


def _add_themes(parser: ArgumentParser, *short: str) -> None:
    parser.add_argument("--themes", *short, type=_count, metavar="N", help="how many (default: chosen)")


def _add_every(parser: ArgumentParser) -> None:
    parser.add_argument("--every", choices=PERIODS, help="the period (default: chosen from the dates' span)")


def _add_font(parser: ArgumentParser) -> None:
    parser.add_argument("--font", help="a font file or installed family for the pictures")


def _rank(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", metavar="DIR", help="the report's folder (default: reports/<source name>)")
    _add_k(parser, 10, "words for each document in top_terms.parquet (default: 10)")
    add("--tables-only", action="store_true", help="write the four tables and run.json, and nothing else")
    add("--clouds", type=_how_many, metavar="all|none|N", help="default: all, or none above 5,000 documents")
    _add_font(parser)
    _add_themes(parser)
    add("--with-text", action="store_true", help="put the documents' texts on the page")
    add("--keep-columns", action="store_true", help="put the source's other columns in the report")
    add("--ngrams", type=_sizes, default=(1, 1), metavar="N[,M]", help="2 for pairs, 1,2 for words and pairs")
    add("--min-df", type=_count, default=1, metavar="N", help="drop terms in fewer documents")
    add(
        "--max-df-share",
        type=float,
        default=1.0,
        metavar="SHARE",
        help="drop terms in a larger share of them",
    )
    add("--reference", metavar="SOURCE", help="weigh with the idf of this corpus or report")
    add = parser.add_argument_group("corpora larger than memory").add_argument
    add("--cluster", metavar="local|ADDRESS", help="work through the corpus in parts, on Dask")
    add("--workers", type=_count, metavar="N", help="local workers (default: one for each core)")
    add("--worker-memory", metavar="SIZE", help="the limit for each local worker, such as 1.5GB")
    add("--part-size", type=float, metavar="MB", help="text in each task (default: 32)")


def _clouds(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("report", help="a folder that 'bbc-tfidf rank' wrote")
    add("doc", nargs="*", default=[], help="documents, such as tech/128 (default: all)")
    add("--width", type=int, default=800, help="in pixels (default: 800)")
    add("--height", type=int, default=400, help="in pixels (default: 400)")
    add("--max-words", type=_count, default=50, metavar="N", help="default: 50")
    add("--seed", type=int, default=0, help="another number gives another arrangement")
    add("--svg", action="store_true", help="write SVG in place of PNG")
    _add_font(parser)


def _chart(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("kind", choices=["top", "keyness", "similarity", "frequency", "cloud", "themes", "frequencies"])
    add("out", help="a new .png, .svg or .pdf file")
    add("words", nargs="*", default=[], metavar="WORD", help=f"for frequencies: {WORDS}")
    _add_every(parser)
    _add_themes(parser)
    add("--phrases", action="store_const", const=True, help="for top, keyness and cloud: phrases, not words")
    add("--doc", help="for top and cloud: one document")
    add("--group", help="for top, keyness and cloud: one group")
    add("--against", metavar="GROUP", help="for keyness: compare with this group, not with all the rest")
    add("--by", metavar="COLUMN", help="the column of groups (default: category)")
    _add_k(parser, None, "words to show (default: 10, or 50 in a cloud)")
    add("--overwrite", action="store_true", help="replace the file if it exists")
    _add_font(parser)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"give a whole number of 1 or more, not {text!r}")
    return min(int(text), MOST_ROWS)


def _into(text: str) -> str | int:
    if text not in PIECES and not text.isdecimal():
        raise ArgumentTypeError(f"choose {', '.join(PIECES)} or a number of words, not {text!r}")
    return text if text in PIECES else _count(text)


def _how_many(text: str) -> Any:
    if text not in ("all", "none") and not text.isdecimal():
        raise ArgumentTypeError(f"choose all, none or a number, not {text!r}")
    return int(text) if text.isdecimal() else text


def _sizes(text: str) -> tuple[int, int]:
    sizes = text.replace("-", ",").split(",")
    if len(sizes) > 2 or not all(size.strip().isdecimal() for size in sizes):
        raise ArgumentTypeError(f"give a length such as 2, or a range such as 1,2, not {text!r}")
    return int(sizes[0]), int(sizes[-1])
