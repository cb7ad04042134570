"""Themes, beside the usual scikit-learn pipeline, and counts over time."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import bbc_tfidf as bt
from benchmarks.cases import Case, Side
from benchmarks.inputs import Inputs

N_THEMES = 5


def theme_cases(data: Inputs) -> list[Case]:
    def from_texts(work: str, megabytes: int | None, target: float, repeats: int) -> Case:
        ours = Side("", call=lambda: partial(_themes, data.texts(megabytes)))
        peer = Side("scikit-learn", call=lambda: partial(usual_pipeline, data.texts(megabytes), N_THEMES))
        return Case("library", work, ours, peer, target, repeats)

    def over_time(question: Callable[[bt.Corpus], object]) -> Side:
        def dated() -> bt.Corpus:
            days = np.datetime64("2004-01-01") + np.arange(len(data.articles)) % 730
            return bt.preprocess(data.articles.assign(date=days.astype(str)))

        return Side("", call=lambda: partial(question, dated()))

    return [
        from_texts("Texts to themes, BBC", None, 1, 7),
        from_texts("Texts to themes, 100 MB", 100, 2, 1),
        Case("library", "Trends by month", over_time(lambda corpus: bt.trends(corpus))),
        Case("library", "A word's use by month", over_time(lambda c: bt.frequencies(c, "film", by="date"))),
    ]


def _themes(texts: list[str]) -> object:
    return bt.themes(bt.preprocess(texts), N_THEMES)


def usual_pipeline(texts: list[str], n: int, seed: int = 0, n_init: int = 1) -> Any:
    """Each text's group. It is at its quickest with one start, and at its best with ten."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize

    weights = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2, dtype=np.float32)
    places = normalize(TruncatedSVD(100, random_state=seed).fit_transform(weights.fit_transform(texts)))
    return KMeans(n, n_init=n_init, random_state=seed).fit_predict(places)
