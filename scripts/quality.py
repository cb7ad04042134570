"""Measure how good the answers are on the BBC corpus, beside scikit-learn and bm25s.

Usage: python scripts/quality.py bbc/
"""

import re
import sys
import warnings
from collections.abc import Iterable

import bm25s
import numpy as np
import pandas as pd
import Stemmer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import LinearSVC

import bbc_tfidf as bt

STEMMER = Stemmer.Stemmer("english")


def bodies(docs: pd.DataFrame) -> pd.Series:
    return docs["text"].str.partition("\n")[2]


def stems(words: Iterable[str]) -> set[str]:
    return set(STEMMER.stemWords([word.lower() for word in words]))


def headline_share(docs: pd.DataFrame) -> dict[str, float]:
    """The share of a body's top five words that its hidden headline uses, on every second article.

    The `lead` formula was chosen on the others. All methods are judged by the same split and stemmer.
    """
    tops = {}
    vectorizer = TfidfVectorizer(stop_words="english")
    matrix, names = vectorizer.fit_transform(bodies(docs)), vectorizer.get_feature_names_out()
    best = [names[row.indices[np.argsort(-row.data, kind="stable")[:5]]] for row in matrix]
    tops["scikit-learn"] = pd.Series(best, index=docs.index)
    corpus = bt.preprocess(bodies(docs))
    for scheme in ("standard", "lead"):
        tops[scheme] = bt.top_terms(bt.tfidf(corpus, scheme), 5)["word"].groupby("doc").agg(list)

    def used(words: list[str], title: str) -> int:
        pieces = re.findall(r"\w+", title) + re.findall(r"[\w$£][\w$£.,'-]*[\w%]", title)
        return len(stems(words) & stems(pieces))

    held_out = docs["title"].iloc[1::2]
    return {
        name: float(np.mean([used(top[doc], title) / 5 for doc, title in held_out.items()]))
        for name, top in tops.items()
    }


def search_mrr(docs: pd.DataFrame) -> dict[str, float]:
    """MRR@10 for finding each body by its headline. A copy of the right body counts."""
    texts, titles = bodies(docs).tolist(), docs["title"].tolist()
    story = pd.factorize(bodies(docs))[0]
    with warnings.catch_warnings(action="ignore", category=bt.Notice):
        hits = bt.search(bt.preprocess(texts), sorted(set(titles))).groupby("query")["doc"].agg(list)
    options = {"stopwords": "en", "stemmer": STEMMER, "show_progress": False}
    index = bm25s.BM25(k1=1.2, b=0.75)
    index.index(bm25s.tokenize(texts, **options), show_progress=False)
    theirs, _ = index.retrieve(bm25s.tokenize(titles, **options), k=10, show_progress=False)

    def mrr(rankings: Iterable[Iterable[int]]) -> float:
        ranks = [np.flatnonzero(story[list(found)] == story[i]) for i, found in enumerate(rankings)]
        return float(np.mean([1 / (rank[0] + 1) if len(rank) else 0 for rank in ranks]))

    return {"bm25s": mrr(theirs), "search": mrr(hits.get(title, []) for title in titles)}


def classifier_accuracy(docs: pd.DataFrame) -> dict[str, float]:
    """Five-fold accuracy of a linear SVM without exact copies. Features are fitted inside each fold."""
    docs = bt.drop_duplicates(docs)
    scores: dict[str, list[float]] = {"TfidfVectorizer": [], "to_matrix": []}
    for fit, held in StratifiedKFold(5, shuffle=True, random_state=0).split(docs, docs["category"]):
        train, test = docs.iloc[fit], docs.iloc[held]
        theirs = TfidfVectorizer(sublinear_tf=True, min_df=5, ngram_range=(1, 2), stop_words="english")
        corpus, options = bt.preprocess(train), {"scheme": "sublinear", "ngrams": (1, 2), "min_df": 5}
        x_train, _, terms = bt.to_matrix(bt.tfidf(corpus, **options), docs=train.index)
        unseen = bt.tfidf(bt.preprocess(test), reference=corpus, **options)
        features = {
            "TfidfVectorizer": (theirs.fit_transform(train["text"]), theirs.transform(test["text"])),
            "to_matrix": (x_train, bt.to_matrix(unseen, terms=terms, docs=test.index)[0]),
        }
        for name, (x, x_test) in features.items():
            model = LinearSVC(random_state=0).fit(x, train["category"])
            scores[name].append(model.score(x_test, test["category"]))
    return {name: float(np.mean(folds)) for name, folds in scores.items()}


if __name__ == "__main__":
    articles = bt.load(sys.argv[1] if len(sys.argv) > 1 else "bbc")
    for measure in (headline_share, search_mrr, classifier_accuracy):
        print(measure.__name__, {name: round(value, 4) for name, value in measure(articles).items()})
