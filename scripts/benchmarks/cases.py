"""What is timed. A side is a command, or a function that prepares its input and returns the call to time."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

import bbc_tfidf as bt
from benchmarks import peers, reading
from benchmarks.inputs import Inputs

Call = Callable[[], Callable[[], object]]
Command = Callable[[Path], list[object]]
QUERY = "mobile phone music"


class Side(NamedTuple):
    name: str
    call: Call | None = None
    command: Command | None = None
    """Given a scratch folder for its output."""


class Case(NamedTuple):
    group: str
    work: str
    ours: Side
    peer: Side | None = None
    target: float | None = None
    repeats: int = 7


def all_cases(data: Inputs) -> list[Case]:
    return [*_weights(data), *_questions(data), *_sources(data), *_commands(data), *_large(data)]


def _ours(function: Callable[..., object], prepare: Callable[[], Any], *args: Any, **options: Any) -> Side:
    return _theirs("", function, prepare, *args, **options)


def _theirs(
    name: str, function: Callable[..., object], prepare: Callable[[], Any], *args: Any, **kw: Any
) -> Side:
    return Side(name, call=lambda: partial(function, prepare(), *args, **kw))


def _rank(source: Callable[[], Path], *options: object) -> Side:
    return Side(
        "", command=lambda out: [sys.executable, "-m", "bbc_tfidf", "rank", source(), "--out", out, *options]
    )


def _script(
    name: str, job: str, source: Callable[[], Path], question: str = "", script: str = "peers.py"
) -> Side:
    return Side(
        name,
        command=lambda out: [
            sys.executable,
            "-P",
            Path(__file__).with_name(script),
            job,
            source(),
            out / question,
        ],
    )


def _texts_to_weights(texts: list[str], **options: Any) -> pd.DataFrame:
    return bt.tfidf(bt.preprocess(texts), **options)


def _weights(data: Inputs) -> list[Case]:
    cases = []
    for megabytes, size, target, repeats in [
        (None, "BBC", 2, 7),
        (100, "100 MB", 5, 3),
        (1000, "1 GB", 5, 1),
    ]:
        texts, group = partial(data.texts, megabytes), "large" if megabytes == 1000 else "library"
        ours, work = _ours(_texts_to_weights, texts), f"Texts to weights, {size}"
        cases.append(
            Case(group, work, ours, _theirs("TfidfVectorizer", peers.vectorize, texts), target, repeats)
        )
        if megabytes != 1000:
            cases.append(Case(group, work, ours, _theirs("Polars", peers.polars_weights, texts), 2, repeats))
            ours = _ours(_texts_to_weights, texts, ngrams=(1, 2), min_df=5)
            peer = _theirs("TfidfVectorizer", peers.vectorize, texts, ngram_range=(1, 2), min_df=5)
            cases.append(Case(group, f"Words and pairs, min_df 5, {size}", ours, peer, target, repeats // 3))
    return cases


def _questions(data: Inputs) -> list[Case]:
    """Each side starts from its own prepared form of the corpus, made afresh for every call."""
    texts = partial(data.texts, None)

    def corpus() -> bt.Corpus:
        return bt.preprocess(data.articles)

    def weights() -> pd.DataFrame:
        return bt.tfidf(corpus())

    def matrix() -> Any:
        return peers.vectorize(texts())[0]

    def words() -> list[list[str]]:
        return peers.words_of(texts())

    def search(queries: Callable[[], list[str]]) -> tuple[Side, Side]:
        ours = Side("", call=lambda: partial(bt.search, corpus(), queries()))
        return ours, Side("bm25s", call=lambda: partial(peers.bm25_index(texts()), queries()))

    def sort_and_head(table: pd.DataFrame) -> pd.DataFrame:
        return table.sort_values("tfidf", ascending=False).groupby("doc").head(10)

    from_scikit = partial(_theirs, "NearestNeighbors", prepare=matrix)
    keyness = Side("pandas, SciPy", call=lambda: partial(peers.keyness, words(), data.articles["category"]))
    concordance = _theirs("NLTK", peers.concordance, lambda: " ".join(texts()).split(), "company")
    rows: list[tuple[Any, ...]] = [
        ("top_terms", _ours(bt.top_terms, weights), _theirs("pandas", sort_and_head, weights), 3),
        ("2,225 headline queries", *search(lambda: data.articles["title"].tolist()), 2),
        ("One query", *search(lambda: [QUERY]), 2),
        ("Ten neighbours for each article", _ours(bt.similar, corpus), from_scikit(peers.neighbours), 2),
        ("Collocations", _ours(bt.collocations, corpus), _theirs("NLTK", peers.bigrams, words), 10),
        ("Keyness", _ours(bt.keyness, corpus), keyness, 2),
        ("Concordance", _ours(bt.concordance, corpus, "company"), concordance, 2),
        ("Duplicates", _ours(bt.duplicates, corpus), from_scikit(peers.near_copies), 2),
        ("explain", _ours(bt.explain, corpus, "business/001", "profits")),
        ("One cloud", _ours(bt.word_cloud, lambda: weights().loc["tech/128"])),
    ]
    return [Case("library", *row) for row in rows]


def _sources(data: Inputs) -> list[Case]:
    readers: dict[str, Callable[..., object]] = {
        "csv": pd.read_csv,
        "csv.gz": pd.read_csv,
        "tsv": partial(pd.read_csv, sep="\t"),
        "jsonl": partial(pd.read_json, lines=True),
        "parquet": pd.read_parquet,
    }
    folder = _theirs("read_text loop", peers.read, lambda: data.bbc)
    cases = [Case("sources", "load, folder", _ours(bt.load, lambda: data.bbc), folder)]
    cases.append(Case("sources", "load, zip", _ours(bt.load, partial(data.saved_as, "zip"))))
    mixed = partial(reading.mixed_folder, data)
    sides = _ours(bt.load, mixed), _theirs("MarkItDown", reading.markitdown, mixed)
    cases.append(Case("sources", "load, 1,000 PDF, Word and HTML files", *sides, 5, 1))
    for suffix, reader in readers.items():
        path = partial(data.saved_as, suffix)
        cases.append(
            Case("sources", f"load, {suffix}", _ours(bt.load, path), _theirs("pandas", reader, path))
        )
    return cases


def _commands(data: Inputs) -> list[Case]:
    def bbc() -> Path:
        return data.bbc

    def command(*args: object) -> Side:
        return Side("", command=lambda _: [sys.executable, "-m", "bbc_tfidf", *args])

    def tables(work: str, source: Callable[[], Path], repeats: int) -> Case:
        peer = _script("scikit-learn script", "tables", source)
        return Case(
            "commands", f"rank --tables-only, {work}", _rank(source, "--tables-only"), peer, 2, repeats
        )

    blog = _rank(bbc, "--blog", "--tables-only"), _script("plain loops", "blog", bbc)
    cases = [
        Case("commands", "--help", command("--help")),
        tables("BBC", bbc, 5),
        tables("100 MB", partial(data.parts, 100), 2),
        tables("one 50 MB document", partial(data.one_document, 50), 2),
        tables("1 MB with no spaces", partial(data.one_document, 1, spaces=False), 3),
        tables("200,000 tiny files", partial(data.tiny_files, 200_000), 2),
        Case("commands", "rank --blog --tables-only, BBC", *blog, 10, 2),
    ]
    questions = {"search": [QUERY], "concordance": ["company"]}
    for name in ("search", "similar", "collocations", "keyness", "concordance", "duplicates"):
        ours = command(name, data.bbc, *questions.get(name, []))
        cases.append(Case("commands", f"{name}, BBC", ours, _script("script", "question", bbc, name), 2, 3))
    cases.append(
        Case("report", "The whole report, BBC", _rank(bbc), _script("wordcloud loop", "clouds", bbc), 15, 1)
    )
    return cases


def _large(data: Inputs) -> list[Case]:
    cases = [
        Case(
            "large", "rank --tables-only, 1 GB", _rank(partial(data.parts, 1000), "--tables-only"), repeats=1
        )
    ]
    for n_files in (20_000, 200_000):
        ours = _rank(partial(data.tiny_files, n_files))
        cases.append(Case("large", f"The default report, {n_files:,} tiny files", ours, repeats=1))
    for megabytes in (500, 5000):
        parts = partial(data.parts, megabytes)
        ours = _rank(parts, "--cluster", "local", "--workers", 2, "--worker-memory", "1.5GB")
        for name, job in [("HashingVectorizer on Dask", "hashing"), ("plain Dask pipeline", "pipeline")]:
            peer = _script(name, job, parts, script="dask_peers.py")
            cases.append(Case("cluster", f"rank --cluster local, {megabytes / 1000:g} GB", ours, peer, 2, 1))
    return cases
