"""What is timed. A side is a command, or a function that prepares its input and returns the call to time."""

import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

import bbc_tfidf as bt
from benchmarks import peers, reading
from benchmarks.inputs import Inputs

Call = Callable[[], Callable[[], object]]
Command = Callable[[Path], list[object]]
QUERY = "mobile phone music"
IMPORTS = {
    "": ["bbc_tfidf.weighting.table"],
    "TfidfVectorizer": ["sklearn.feature_extraction.text"],
    "MarkItDown": ["markitdown"],
}
"""What a side imports before the timer starts, which matters where it is timed only once."""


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
    repeats: int = 5
    first_call: bool = False
    """Each repeat is the first call of a new process."""
    most_seconds: float | None = None
    most_bytes: float | None = None


def all_cases(data: Inputs) -> list[Case]:
    parts = [_weights, _lookups, _questions, _sources, _commands, _large]
    return [case for part in parts for case in part(data)]


def side(
    name: str, function: Callable[..., object], prepare: Callable[[], Any], *args: Any, **kw: Any
) -> Side:
    """Times `function(prepare(), ...)`. Our own sides have no name."""

    def call() -> Callable[[], object]:
        for module in IMPORTS.get(name, []):
            import_module(module)
        return partial(function, prepare(), *args, **kw)

    return Side(name, call)


_ours = partial(side, "")


def _command(*args: object) -> list[object]:
    return [sys.executable, "-m", "bbc_tfidf", *args]


def _rank(source: Callable[[], Path], *options: object) -> Side:
    return Side("", command=lambda out: _command("rank", source(), "--out", out, *options))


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


def texts_to_weights(texts: list[str], **options: Any) -> pd.DataFrame:
    return bt.tfidf(bt.preprocess(texts), **options)


def _weights(data: Inputs) -> list[Case]:
    cases = []
    bbc, large = partial(data.texts, None), partial(data.texts, 100)
    shapes: list[tuple[str, Callable[[], list[str]], float, float]] = [
        ("BBC", bbc, 3, 1.2),
        ("short posts", data.posts, 2.5, 1.2),
        ("wire copy", data.wire_copy, 3, 1.2),
        ("five long documents", data.long_documents, 3, 1.2),
        ("100 MB", large, 7, 2),
    ]
    for shape, texts, target, polars_target in shapes:
        work, ours = f"Texts to weights, {shape}", _ours(texts_to_weights, texts)
        peer = side("TfidfVectorizer", peers.vectorize, texts)
        cases += [
            Case("library", work, ours, peer, target),
            Case("library", work, ours, side("Polars", peers.polars_weights, texts), polars_target),
        ]
        if shape in ("BBC", "short posts", "100 MB"):
            cases.append(Case("library", f"{work}, first call", ours, peer, target, 3, first_call=True))
    for group, shape, texts, target in [("library", "BBC", bbc, 2), ("extra", "100 MB", large, 5)]:
        ours = _ours(texts_to_weights, texts, ngrams=(1, 2), min_df=5)
        peer = side("TfidfVectorizer", peers.vectorize, texts, ngram_range=(1, 2), min_df=5)
        cases.append(Case(group, f"Words and pairs, min_df 5, {shape}", ours, peer, target, 3))

    def validate(name: str, vectorizer: Callable[[], Any]) -> Side:
        return Side(
            name, lambda: partial(peers.cross_validate, bbc(), data.articles["category"], vectorizer())
        )

    ours, peer = validate("", lambda: bt.Vectorizer()), validate("TfidfVectorizer", peers.vectorizer)
    return [*cases, Case("library", "Five-fold cross-validation, BBC", ours, peer, 2, 3)]


def _lookups(data: Inputs) -> list[Case]:
    """The first call on a corpus builds an index, on both sides. Later calls use it."""
    texts, doc = partial(data.texts, None), 1000

    def corpus(megabytes: int | None = None) -> bt.Corpus:
        return bt.preprocess(data.texts(megabytes))

    def later(first: Side) -> Side:
        def call() -> Callable[[], object]:
            assert first.call
            timed = first.call()
            timed()
            return timed

        return Side(first.name, cache(call))

    def headlines() -> list[str]:
        return data.articles["title"].tolist()

    def bm25s(queries: Callable[[], list[str]]) -> Side:
        return Side("bm25s", lambda: partial(peers.bm25_index(texts()), queries()))

    def matrix() -> Any:
        return peers.vectorize(texts())[0]

    def nltk(word: str) -> Side:
        return Side("NLTK", lambda: partial(peers.concordance(texts()), word))

    # Each has our side, the peer's first call, and the peer with its index made.
    lookups = {
        "One query": (
            _ours(bt.search, corpus, QUERY),
            side("bm25s", lambda all_texts: peers.bm25_index(all_texts)([QUERY]), texts),
            bm25s(lambda: [QUERY]),
        ),
        "similar for one article": (
            _ours(bt.similar, corpus, doc),
            side("SciPy", lambda weights: peers.neighbours_of(weights, doc)(), matrix),
            Side("SciPy", lambda: peers.neighbours_of(matrix(), doc)),
        ),
    }
    for word in ("Yukos", "company"):
        lookups[f"Concordance of '{word}'"] = _ours(bt.concordance, corpus, word), nltk(word), nltk(word)
    cases = []
    for work, (ours, first, ready) in lookups.items():
        cases += [
            Case("library", f"{work}, first call", ours, first, repeats=3),
            Case(
                "library", f"{work}, later calls", later(ours), later(ready), repeats=20, most_seconds=0.001
            ),
        ]
    ours = later(_ours(bt.search, partial(corpus, 100), QUERY))
    cases.append(Case("library", "One query, later calls, 100 MB", ours, repeats=20, most_seconds=0.001))
    ours = later(Side("", lambda: partial(bt.search, corpus(), headlines())))
    return [*cases, Case("library", "2,225 headline queries, later calls", ours, later(bm25s(headlines)), 2)]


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

    def sort_and_head(table: pd.DataFrame) -> pd.DataFrame:
        return table.sort_values("tfidf", ascending=False).groupby("doc").head(10)

    from_scikit = partial(side, "NearestNeighbors", prepare=matrix)
    keyness = Side("pandas, SciPy", call=lambda: partial(peers.keyness, words(), data.articles["category"]))
    rows: list[tuple[Any, ...]] = [
        ("top_terms", _ours(bt.top_terms, weights), side("pandas", sort_and_head, weights), 3),
        ("Ten neighbours for each article", _ours(bt.similar, corpus), from_scikit(peers.neighbours), 2),
        ("Collocations", _ours(bt.collocations, corpus), side("NLTK", peers.bigrams, words), 10),
        ("Keyness", _ours(bt.keyness, corpus), keyness, 2),
        ("Duplicates", _ours(bt.duplicates, corpus), from_scikit(peers.near_copies), 2),
        ("explain", _ours(bt.explain, corpus, "business/001", "profits")),
        ("One cloud", _ours(bt.word_cloud, lambda: weights().loc["tech/128"])),
    ]
    return [Case("library", *row)._replace(repeats=3) for row in rows]


def _sources(data: Inputs) -> list[Case]:
    readers: dict[str, Callable[..., object]] = {
        "csv": pd.read_csv,
        "csv.gz": pd.read_csv,
        "tsv": partial(pd.read_csv, sep="\t"),
        "jsonl": partial(pd.read_json, lines=True),
        "parquet": pd.read_parquet,
    }
    folder = side("read_text loop", peers.read, lambda: data.bbc)
    cases = [Case("sources", "load, folder", _ours(bt.load, lambda: data.bbc), folder)]
    cases.append(Case("sources", "load, zip", _ours(bt.load, partial(data.saved_as, "zip"))))
    mixed = partial(reading.mixed_folder, data, 60)
    sides = _ours(bt.load, mixed), side("MarkItDown", reading.markitdown, mixed)
    cases.append(Case("sources", "load, 60 PDF, Word and HTML files", *sides, 5, 3))
    ours = _ours(bt.load, partial(reading.mixed_folder, data))
    cases.append(Case("sources", "load, 1,000 PDF, Word and HTML files", ours, repeats=3))
    for suffix, reader in readers.items():
        path = partial(data.saved_as, suffix)
        cases.append(Case("sources", f"load, {suffix}", _ours(bt.load, path), side("pandas", reader, path)))
    return cases


def _commands(data: Inputs) -> list[Case]:
    def bbc() -> Path:
        return data.bbc

    def command(*args: object) -> Side:
        return Side("", command=lambda _: _command(*args))

    def tables(work: str, source: Callable[[], Path], group: str = "commands") -> Case:
        peer = _script("scikit-learn script", "tables", source)
        return Case(group, f"rank --tables-only, {work}", _rank(source, "--tables-only"), peer, 2, 3)

    blog = _rank(bbc, "--blog", "--tables-only"), _script("plain loops", "blog", bbc)
    cases = [
        Case("commands", "--help", command("--help")),
        tables("BBC", bbc),
        tables("100 MB", partial(data.parts, 100)),
        tables("one 50 MB document", partial(data.one_document, 50)),
        tables("1 MB with no spaces", partial(data.one_document, 1, spaces=False)),
        tables("200,000 tiny files", partial(data.tiny_files, 200_000), "extra"),
        Case("commands", "rank --blog --tables-only, BBC", *blog, 10, 2),
    ]
    questions = {"search": [QUERY], "concordance": ["company"]}
    for name in ("search", "similar", "collocations", "keyness", "concordance", "duplicates"):
        ours = command(name, data.bbc, *questions.get(name, []))
        cases.append(Case("commands", f"{name}, BBC", ours, _script("script", "question", bbc, name), 2, 3))
    cases.append(
        Case("report", "The whole report, BBC", _rank(bbc), _script("wordcloud loop", "clouds", bbc), 2, 1)
    )
    return cases


def _large(data: Inputs) -> list[Case]:
    texts, report = partial(data.texts, 1000), data.scratch / "1000MB-report"

    def rank(_: object = None) -> list[object]:
        return _command("rank", data.parts(1000), "--out", report, "--tables-only")

    def saved() -> Path:
        """The report that an earlier row wrote."""
        if not report.exists():
            subprocess.run(list(map(str, rank())), check=True, capture_output=True)
        return report

    weights = _ours(texts_to_weights, texts), side("TfidfVectorizer", peers.vectorize, texts)
    new = ["rank", data.bbc / "tech" / "001.txt", "--tables-only", "--reference"]
    from_report: dict[str, Command] = {
        "rank one article --reference REPORT, 1 GB": lambda out: _command(*new, saved(), "--out", out),
        "search REPORT, 1 GB": lambda _: _command("search", saved(), QUERY),
    }
    cases = [
        Case("1GB", "Texts to weights, 1 GB", *weights, 5, 1, most_bytes=6e9),
        Case("1GB", "rank --tables-only, 1 GB", Side("", command=rank), repeats=1),
    ]
    for work, command in from_report.items():
        cases.append(Case("1GB", work, Side("", command=command), most_seconds=3, most_bytes=1e9))
    for group, n_files in [("report", 20_000), ("extra", 200_000)]:
        ours = _rank(partial(data.tiny_files, n_files))
        cases.append(Case(group, f"The default report, {n_files:,} tiny files", ours, repeats=1))
    for group, megabytes in [("cluster", 500), ("5GB", 5000)]:
        parts = partial(data.parts, megabytes)
        ours = _rank(parts, "--tables-only", "--cluster", "local", "--workers", 2, "--worker-memory", "1.5GB")
        work = f"rank --tables-only --cluster local, {megabytes / 1000:g} GB"
        for name, job in [("HashingVectorizer on Dask", "hashing"), ("plain Dask pipeline", "pipeline")]:
            peer = _script(name, job, parts, script="dask_peers.py")
            cases.append(Case(group, work, ours, peer, 2, 1))
    return cases
