"""Key phrases and names, beside YAKE and beside plain tf-idf."""

from collections.abc import Callable
from functools import partial

import pandas as pd

import bbc_tfidf as bt
from benchmarks.cases import Case, Side
from benchmarks.inputs import Inputs

EVERY = 10
"""YAKE takes a minute for the whole corpus, so it gets one article in so many."""


def phrase_cases(data: Inputs) -> list[Case]:
    def side(name: str, function: Callable[[list[str]], object], megabytes: int | None = None) -> Side:
        return Side(name, call=lambda: partial(function, data.texts(megabytes)))

    def from_texts(question: Callable[[bt.Corpus], pd.DataFrame]) -> Callable[[list[str]], pd.DataFrame]:
        return lambda texts: question(bt.preprocess(texts))

    # Names are looked up on use, so that a side's process imports only what it times.
    phrases, names = from_texts(lambda c: bt.key_phrases(c)), from_texts(lambda c: bt.names(c))
    weights = side("our tfidf", from_texts(lambda c: bt.tfidf(c)), 100)
    by_category = Side("", call=lambda: partial(bt.key_phrases, bt.preprocess(data.articles), by="category"))

    def on_few(name: str, function: Callable[[list[str]], object]) -> Side:
        return Side(name, call=lambda: partial(function, data.texts(None)[::EVERY]))

    few = on_few("", phrases), on_few("YAKE", _yake)
    sentences = on_few("", _split), on_few("pySBD", _pysbd)
    return [
        Case("library", "Texts to key phrases, BBC", side("", phrases), repeats=3),
        Case("library", "Texts to key phrases, every tenth BBC article", *few, 50, 3),
        Case("library", "Texts to key phrases, 100 MB", side("", phrases, 100), weights, 0.25, 3),
        Case("library", "Texts to names, BBC", side("", names)),
        Case("library", "Key phrases by category", by_category),
        Case("library", "Texts to sentences, every tenth BBC article", *sentences, 20, 3),
        Case("library", "Texts to sentences, 100 MB", side("", _split, 100), repeats=3),
    ]


def _split(texts: list[str]) -> pd.DataFrame:
    return bt.split(texts, "sentence")


def _pysbd(texts: list[str]) -> list[object]:
    from pysbd import Segmenter

    return list(map(Segmenter().segment, texts))


def _yake(texts: list[str]) -> list[object]:
    from yake import KeywordExtractor

    return list(map(KeywordExtractor(lan="en", top=10).extract_keywords, texts))
