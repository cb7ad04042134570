"""Texts to weights in other languages, beside TfidfVectorizer with the same stemmer or word splitter.

The samples are small, so longer texts are drawn from their own pairs of words. Few sentences then repeat,
as that would flatter a method that works once for each distinct run of text.
"""

import random
import re
from collections import defaultdict
from functools import partial
from itertools import pairwise
from pathlib import Path

import pandas as pd
import Stemmer
from icu4py.breakers import WordBreaker

from bbc_tfidf.languages.table import LANGUAGES
from benchmarks.cases import Case, side, texts_to_weights
from benchmarks.inputs import Inputs

CODES = ["ar", "de", "es", "fi", "fr", "hi", "ja", "pl", "ru", "th", "tr", "zh"]
UNSPACED = {"ja", "th", "zh"}
MEGABYTES, DOCUMENT_WORDS = 5, 400


def texts_in(sample: Path, code: str) -> list[str]:
    """About 5 MB of one language, from a Parquet file with the columns `language` and `text`."""
    table = pd.read_parquet(sample)
    text = "\n".join(table.loc[table["language"] == code, "text"])
    words = list(WordBreaker(text, code)) if code in UNSPACED else re.findall(r"\S+\s*", text)
    following = defaultdict(list)
    for word, next_word in pairwise([*words, words[0]]):
        following[word].append(next_word)
    rng, texts = random.Random(0), []
    for _ in range(MEGABYTES * 10**6 * len(words) // len(text.encode()) // DOCUMENT_WORDS):
        drawn = [rng.choice(words)]
        while len(drawn) < DOCUMENT_WORDS:
            drawn.append(rng.choice(following[drawn[-1]]))
        texts.append("".join(drawn))
    return texts


def vectorize(texts: list[str], code: str) -> object:
    from sklearn.feature_extraction.text import TfidfVectorizer

    language = LANGUAGES[code]
    stop_words = language.stop_words
    if code in UNSPACED:

        def analyse(text: str) -> list[str]:
            return [word for word in WordBreaker(text, code) if word[0].isalnum() and word not in stop_words]
    else:
        stem = Stemmer.Stemmer(language.stemmer, 100_000).stemWords
        # Python's \w leaves out the vowel signs of Hindi.
        split = re.compile(r"[\w\u0900-\u0963]{2,}" if code == "hi" else r"\w\w+").findall

        def analyse(text: str) -> list[str]:
            return stem([word for word in split(text.lower()) if word not in stop_words])

    return TfidfVectorizer(analyzer=analyse).fit_transform(texts)


def language_cases(data: Inputs) -> list[Case]:
    """There are none unless `languages.parquet` lies beside the corpus."""
    sample, cases = data.bbc.parent / "languages.parquet", []
    for code in CODES if sample.exists() else []:
        texts = partial(data.kept, code, partial(texts_in, sample, code))
        sides = side("", texts_to_weights, texts), side("TfidfVectorizer", vectorize, texts, code)
        cases.append(Case("languages", f"Texts to weights, {LANGUAGES[code].name}", *sides, 3, 3))
    return cases
