"""The blog's recipe, faults included, against NLTK itself."""

import string

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.corpus import stopwords, wordnet
from nltk.stem import SnowballStemmer, WordNetLemmatizer

import bbc_tfidf as bt

SYMBOLS = str.maketrans("", "", string.punctuation.replace(",", ""))
ROOTS = [
    "boss",
    "child",
    "wom",
    "leaf",
    "wol",
    "the",
    "don",
    "us",
    "ax",
    "church",
    "gen",
    "cit",
    "ma",
    "Σ",
    "İ",
]
ENDINGS = [
    "",
    "s",
    "es",
    "ses",
    "ves",
    "ies",
    "men",
    "en",
    "ren",
    "ing",
    "ly",
    "'s",
    "’s",
    "'t",
    ",",
    ".",
    "--",
]
WORDS = st.builds(str.__add__, st.sampled_from(ROOTS), st.sampled_from(ENDINGS)) | st.text(max_size=6)


def blog_terms(text):
    stop, lemmatise = set(stopwords.words("english")), WordNetLemmatizer().lemmatize
    stem = SnowballStemmer("english").stem
    words = [word.lower().translate(SYMBOLS) for word in text.split() if len(word) > 1]
    return [stem(lemmatise(word)) for word in words if word not in stop]


def our_terms(text):
    return bt.tokens(bt.preprocess([text], "blog"))["term"].tolist()


def test_the_faults_are_kept():
    text = "rugby, don't he'll US boss 3-0 -- a"
    assert our_terms(text) == ["rugby,", "dont", "hell", "u", "bos", "30", ""]


@given(words=st.lists(WORDS, max_size=30), space=st.sampled_from(" \n\t\x1c\x85\xa0\u2003"))
def test_generated_words_equal_nltk(nltk_data, words, space):
    text = space.join(["moon", *words])
    assert our_terms(text) == blog_terms(text)


def test_inflected_nouns_equal_nltk(nltk_data):
    nouns = sorted(wordnet.all_lemma_names("n"))[::97]
    text = " ".join(noun[:cut] + ending for noun in nouns for cut in (None, -1) for ending in ENDINGS[:8])
    assert our_terms(text) == blog_terms(text)


def test_every_weight_of_the_real_corpus(shared):
    corpus = bt.preprocess(bt.load(shared / "data" / "bbc", encoding="latin-1"), "blog")
    ours = bt.tfidf(corpus, "blog")["tfidf"].sort_index()
    table = pd.read_parquet(shared / "expected" / "blog_tfidf.parquet")
    expected = table.reset_index().set_index(["doc", "term"])["tfidf"].sort_index()
    assert len(ours) == 345_944
    assert ours.index.tolist() == expected.index.tolist()
    assert (ours - expected.to_numpy()).abs().max() == pytest.approx(0, abs=1e-12)
