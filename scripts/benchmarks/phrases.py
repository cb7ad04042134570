"""Key phrases and names, beside YAKE and beside plain tf-idf."""

from collections.abc import Callable
from functools import partial

import pandas as pd

import bbc_tfidf as bt
from benchmarks.cases import Case, Side
from benchmarks.inputs import Inputs


def phrase_cases(data: Inputs) -> list[Case]:
    def side(name: str, function: Callable[[list[str]], object], megabytes: int | None = None) -> Side:
        return Side(name, call=lambda: partial(function, data.texts(megabytes)))

    def from_texts(question: Callable[[bt.Corpus], pd.DataFrame]) -> Callable[[list[str]], pd.DataFrame]:
        return lambda texts: question(bt.preprocess(texts))

    # Names are looked up on use, so that a side's process imports only what it times.
    phrases, names = from_texts(lambda c: bt.key_phrases(c)), from_texts(lambda c: bt.names(c))
    weights = side("our tfidf", from_texts(lambda c: bt.tfidf(c)), 100)
    by_category = Side("", call=lambda: partial(bt.key_phrases, bt.preprocess(data.articles), by="category"))
    return [
        Case("library", "Texts to key phrases, BBC", side("", phrases), side("YAKE", _yake), 50, 3),
        Case("library", "Texts to key phrases, 100 MB", side("", phrases, 100), weights, 0.25, 3),
        Case("library", "Texts to names, BBC", side("", names)),
        Case("library", "Key phrases by category", by_category),
    ]


def _yake(texts: list[str]) -> list[object]:
    from yake import KeywordExtractor

    return list(map(KeywordExtractor(lan="en", top=10).extract_keywords, texts))
