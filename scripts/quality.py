"""Measure how good the answers are, beside scikit-learn, bm25s, YAKE and pySBD.

Usage: python scripts/quality.py bbc/ [LABELLED...]

Each further argument is a Parquet file with `text`, and the `keys` that people chose or the `sentences`
that they marked, or a folder of such files.
"""

import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import bm25s
import numpy as np
import pandas as pd
import Stemmer
from nltk.stem import PorterStemmer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import LinearSVC

import bbc_tfidf as bt

STEMMER = Stemmer.Stemmer("english")
COPY = 0.8
"""The cosine from which one article counts as a copy of another."""
ENGLISH_SETS = ["duc2001", "inspec", "semeval2017"]
porter = cache(PorterStemmer().stem)


def bodies(docs: pd.DataFrame) -> pd.Series:
    return docs["text"].str.partition("\n")[2]


def stems(words: Iterable[str]) -> set[str]:
    return set(STEMMER.stemWords([word.lower() for word in words]))


def untuned(docs: pd.DataFrame) -> pd.Index:
    """The BBC articles that `lead` was not tuned on: every second one, less copies of the others."""
    tuning = docs.index[::2]
    pairs = bt.duplicates(bt.preprocess(docs), COPY)
    copies = [*pairs["doc"][pairs["other"].isin(tuning)], *pairs["other"][pairs["doc"].isin(tuning)]]
    return docs.index[1::2].difference(copies)


def headline_share(docs: pd.DataFrame, held_out: pd.Index) -> dict[str, float]:
    """The share of a body's top five words that its hidden headline uses, on the `held_out` articles.

    All methods are judged by the same split and stemmer.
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

    return {
        name: float(np.mean([used(top[doc], title) / 5 for doc, title in docs["title"][held_out].items()]))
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


def phrase_key(phrase: str) -> str:
    return " ".join(map(porter, phrase.lower().split()))


def phrase_f1(found: Iterable[Iterable[str]], chosen: Iterable[Iterable[str]]) -> float:
    """F1 in per cent, summed over documents. Phrases match by their Porter stems, and each counts once."""
    n_right = n_phrases = 0
    for pair in zip(found, chosen, strict=True):
        ours, theirs = (set(map(phrase_key, phrases)) - {""} for phrases in pair)
        n_right += len(ours & theirs)
        n_phrases += len(ours) + len(theirs)
    return 200 * n_right / n_phrases


def key_phrase_f1(labelled: pd.DataFrame, with_peer: bool = True) -> dict[str, float]:
    """F1@10 against the phrases that people chose. YAKE has its best limit on a phrase's length."""
    corpus = bt.preprocess(labelled["text"].tolist())
    tables = {"top_terms": bt.top_terms(bt.tfidf(corpus)), "key_phrases": bt.key_phrases(corpus)}
    scores = {}
    for name, table in tables.items():
        found = table["word"].groupby("doc").agg(list)
        scores[name] = phrase_f1([found.get(doc, []) for doc in corpus.ids], labelled["keys"])
    if with_peer:
        from yake import KeywordExtractor

        def yake(longest: int) -> float:
            extract = KeywordExtractor(lan=corpus.recipe.language, n=longest, top=10).extract_keywords
            return phrase_f1([dict(extract(text)) for text in labelled["text"]], labelled["keys"])

        scores["YAKE"] = max(map(yake, (1, 2, 3)))
    return scores


def sentence_f1(labelled: pd.DataFrame, with_peer: bool = True) -> dict[str, float]:
    """A sentence is right if it has the letters and digits of one that people marked in its document."""

    def keys(sentences: Iterable[str]) -> Counter[str]:
        return Counter(filter(None, (re.sub(r"[\W_]", "", sentence) for sentence in sentences)))

    def f1(found: Iterable[Iterable[str]]) -> float:
        pairs = list(zip(map(keys, found), map(keys, labelled["sentences"]), strict=True))
        return 2 * sum((a & b).total() for a, b in pairs) / sum((a + b).total() for a, b in pairs)

    parts = bt.split(labelled["text"].tolist(), "sentence")
    scores = {"split": f1(parts.groupby("parent", sort=False)["text"].agg(list))}
    if with_peer:
        from pysbd import Segmenter

        scores["pySBD"] = f1(map(Segmenter().segment, labelled["text"]))
    return scores


if __name__ == "__main__":
    articles = bt.load(sys.argv[1] if len(sys.argv) > 1 else "bbc")
    for measure, values in [
        ("headline_share", headline_share(articles, untuned(articles))),
        ("search_mrr", search_mrr(articles)),
        ("classifier_accuracy", classifier_accuracy(articles)),
    ]:
        print(measure, {name: round(value, 4) for name, value in values.items()})
    for given in map(Path, sys.argv[2:]):
        for path in sorted(given.glob("*.parquet")) or [given]:
            table = pd.read_parquet(path)
            scores = (key_phrase_f1 if "keys" in table else sentence_f1)(table)
            print(path.stem, {name: round(f1, 3) for name, f1 in scores.items()})
