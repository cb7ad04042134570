"""What people would write without this package. The whole jobs also run as scripts:

    python peers.py JOB SOURCE OUT

Each function imports its own libraries, so that a script pays only for those.
"""

import string
import sys
from collections import Counter
from math import log
from pathlib import Path
from typing import Any


def read(source: Path, encoding: str = "utf-8") -> dict[str, str]:
    if source.is_file():
        return {source.stem: source.read_text(encoding, "replace")}
    if parts := sorted(source.glob("*.parquet")):
        import pandas as pd

        return pd.read_parquet(parts).set_index("id")["text"].to_dict()
    files = sorted(source.glob("*/*.txt"))
    return {f"{path.parent.name}/{path.stem}": path.read_text(encoding, "replace") for path in files}


def vectorizer(**options: Any) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(stop_words="english", **options)


def vectorize(texts: Any, **options: Any) -> tuple[Any, Any]:
    fitted = vectorizer(**options)
    return fitted.fit_transform(texts), fitted


def polars_weights(texts: list[str]) -> Any:
    """Cleans and stems each distinct word once. It keeps no spellings or positions, and sorts nothing."""
    import polars as pl
    import Stemmer
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    split = pl.col("word").str.replace_all("\n", " ", literal=True).str.split(" ")
    words = pl.LazyFrame({"word": texts}).with_row_index("doc").with_columns(split).explode("word")
    words_now = words.collect(engine="streaming")
    distinct = words_now.lazy().select(pl.col("word").unique()).collect(engine="streaming")
    distinct = distinct.with_columns(
        clean=pl.col("word").str.to_lowercase().str.strip_chars(string.punctuation)
    )
    clean = pl.col("clean")
    distinct = distinct.filter((clean.str.len_chars() > 1) & ~clean.is_in(list(ENGLISH_STOP_WORDS)))
    stems = pl.Series(Stemmer.Stemmer("english", 0).stemWords(distinct["clean"].to_list()))
    terms = distinct.select("word", term=stems.cast(pl.Categorical))
    counts = words_now.lazy().join(terms.lazy(), on="word").group_by("doc", "term").len("count")
    weights = counts.collect(engine="streaming").with_columns(
        tf=pl.col("count") / pl.col("count").sum().over("doc"), idf=(len(texts) / pl.len().over("term")).log()
    )
    return weights.with_columns(tfidf=pl.col("tf") * pl.col("idf"))


def tables(source: Path, out: Path) -> None:
    """scikit-learn and pandas: all weights and each document's top ten, to Parquet."""
    import numpy as np
    import pandas as pd

    texts = read(source)
    matrix, vectorizer = vectorize(texts.values())
    entries = matrix.tocoo()
    weights = pd.DataFrame(
        {
            "doc": pd.Categorical.from_codes(entries.row, np.array(list(texts))),
            "term": pd.Categorical.from_codes(entries.col, vectorizer.get_feature_names_out()),
            "tfidf": entries.data,
        }
    )
    weights.to_parquet(out / "tfidf.parquet")
    weights.sort_values("tfidf", ascending=False).groupby("doc").head(10).to_parquet(out / "top.parquet")


def blog(source: Path, out: Path) -> None:
    """The blog's steps as plain loops over every word."""
    import pandas as pd
    from nltk.corpus import stopwords
    from nltk.stem import SnowballStemmer, WordNetLemmatizer

    stop, lemmatiser, stemmer = (
        set(stopwords.words("english")),
        WordNetLemmatizer(),
        SnowballStemmer("english"),
    )
    symbols = str.maketrans("", "", string.punctuation.replace(",", ""))
    counts = {}
    for doc, text in read(source, "latin-1").items():
        words = [word.lower().translate(symbols) for word in text.split() if len(word) > 1]
        counts[doc] = Counter(stemmer.stem(lemmatiser.lemmatize(word)) for word in words if word not in stop)
    df = Counter(term for terms in counts.values() for term in terms)
    rows = []
    for doc, terms in counts.items():
        length = terms.total()
        rows += [(doc, term, n / length * log(len(counts) / (df[term] + 1))) for term, n in terms.items()]
    pd.DataFrame(rows, columns=["doc", "term", "tfidf"]).to_parquet(out / "tfidf.parquet")


def clouds(source: Path, out: Path) -> None:
    """The wordcloud package at its quickest: laid out at half scale, with quick PNGs, on every core."""
    from multiprocessing import Pool

    matrix, vectorizer = vectorize(read(source).values())
    names = vectorizer.get_feature_names_out()
    rows = [dict(zip(names[row.indices], row.data, strict=True)) for row in matrix]
    with Pool() as pool:
        pool.starmap(cloud, [(weights, out / f"{i}.png") for i, weights in enumerate(rows)], chunksize=20)


def cloud(weights: dict[str, float], path: Path) -> None:
    from wordcloud import WordCloud

    layout = WordCloud(width=400, height=200, scale=2, max_words=50).generate_from_frequencies(weights)
    layout.to_image().save(path, compress_level=1)


def cross_validate(texts: list[str], labels: Any, vectorizer: Any) -> Any:
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    return cross_val_score(make_pipeline(vectorizer, LinearSVC()), texts, labels, cv=5)


def bm25_index(texts: list[str]) -> Any:
    """A function that gives bm25s's ten best documents for each query."""
    import bm25s
    import Stemmer

    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    index = bm25s.BM25(k1=1.2, b=0.75)
    index.index(bm25s.tokenize(texts, **options), show_progress=False)
    return lambda queries: index.retrieve(bm25s.tokenize(queries, **options), k=10, show_progress=False)


def neighbours(matrix: Any) -> Any:
    from sklearn.neighbors import NearestNeighbors

    return NearestNeighbors(n_neighbors=10, metric="cosine").fit(matrix).kneighbors()


def neighbours_of(matrix: Any, row: int) -> Any:
    """A function that gives one row's ten nearest, from a matrix that is ready by term."""
    by_term = matrix.T.tocsr()

    def nearest() -> Any:
        cosines = (matrix[row] @ by_term).toarray()[0]
        best = cosines.argpartition(-11)[-11:]
        return best[cosines[best].argsort()[-2::-1]]

    return nearest


def near_copies(matrix: Any) -> Any:
    from sklearn.neighbors import NearestNeighbors

    return NearestNeighbors(radius=0.1, metric="cosine").fit(matrix).radius_neighbors()


def words_of(texts: Any) -> list[list[str]]:
    from sklearn.feature_extraction.text import CountVectorizer

    return list(map(CountVectorizer(stop_words="english").build_analyzer(), texts))


def bigrams(words: list[list[str]]) -> Any:
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    finder = BigramCollocationFinder.from_documents(words)
    finder.apply_freq_filter(5)
    return finder.score_ngrams(BigramAssocMeasures.likelihood_ratio)


def keyness(words: list[list[str]], groups: Any) -> Any:
    """pandas counts, and SciPy's G² on all the 2 x 2 tables at once."""
    import numpy as np
    import pandas as pd
    from scipy.stats import power_divergence

    counts: dict[str, Counter[str]] = {}
    for group, doc in zip(groups, words, strict=True):
        counts.setdefault(group, Counter()).update(doc)
    table = pd.DataFrame(counts).fillna(0)
    here = table.to_numpy()
    term, size, total = here.sum(1, keepdims=True), here.sum(0), here.sum()
    seen = np.stack([here, term - here, size - here, total - term - size + here])
    chance = np.stack([a * b / total for b in (term, total - term) for a in (size, total - size)])
    g2 = power_divergence(seen, chance, ddof=2, lambda_="log-likelihood").statistic
    return pd.DataFrame(g2, table.index, table.columns).stack().sort_values(ascending=False)


def concordance(texts: list[str]) -> Any:
    """A function that gives all of a word's lines. NLTK builds its index on the first call."""
    from nltk import Text

    text = Text(" ".join(texts).split())
    return lambda word: text.concordance_list(word, lines=len(text))


def question(source: Path, out: Path) -> None:
    """A script that answers the question named by `out`."""
    docs = read(source)
    texts = list(docs.values())
    answers = {
        "search": lambda: bm25_index(texts)(["mobile phone music"]),
        "similar": lambda: neighbours(vectorize(texts)[0]),
        "collocations": lambda: bigrams(words_of(texts))[:20],
        "keyness": lambda: keyness(words_of(texts), [doc.split("/")[0] for doc in docs]),
        "concordance": lambda: concordance(texts)("company"),
        "duplicates": lambda: near_copies(vectorize(texts)[0]),
    }
    print(answers[out.name]())


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (tables, blog, clouds, question)}
    jobs[sys.argv[1]](Path(sys.argv[2]), Path(sys.argv[3]))
