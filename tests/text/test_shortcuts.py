"""The filters that spare most words the slow steps never change a result."""

import itertools
import string

import pytest
import Stemmer
from hypothesis import example, given, settings
from hypothesis import strategies as st
from nltk.stem.snowball import EnglishStemmer

import bbc_tfidf as bt
from bbc_tfidf.text import steps
from bbc_tfidf.text.mend import mend
from bbc_tfidf.text.words import WORD, word_pattern

BITS = ["a", "US", "rise", "é", "1", "15", "000", "bn", *"\"'’“”().,;:!?-%£$&/_# \n"]


@settings(max_examples=200)
@given(st.lists(st.lists(st.sampled_from(BITS), max_size=7).map("".join), min_size=20, max_size=20))
@example(["(£1,000.50bn),", "15%.", "a.", "'rise's'", '"1-a".'])
def test_the_split_is_the_word_pattern(texts):
    found = bt.tokens(bt.preprocess([*texts, "end"], bt.RECIPES["plain"].but(strip_symbols=False)))
    assert found["word"].tolist() == WORD.findall("\n".join([*map(mend, texts), "end"]))


@pytest.mark.parametrize("links", [False, True])
def test_links_names_and_tags_are_split_as_the_pattern_would(links):
    bits = ["https://t.co/", "http://", "@", "#", "aB", "1", "_", ".", "/", "?", "x.com", "-"]
    texts = list(map("".join, itertools.product(bits, repeat=3)))
    recipe = bt.RECIPES["plain"].but(strip_symbols=False, links=links)
    found = bt.tokens(bt.preprocess(texts, recipe))
    assert found["word"].tolist() == word_pattern(recipe, may_link=True).findall("\n".join(texts))


def test_many_words_lose_the_same_symbols_as_each_would_alone():
    bits = ["a", "1", "000", "'s", *"-_,.:/%£"]
    words = [*map("".join, itertools.product(bits, repeat=4)), "£1,000,000", "a-a_1's", "£1.1-1a"]
    recipe = bt.Recipe(drop_short=False)
    alone = [recipe.language_rules.strip(word) or None for word in words]
    assert steps.strip_symbols(words, recipe).to_pylist() == alone


@pytest.mark.parametrize(
    ("recipe", "reference"),
    [("standard", Stemmer.Stemmer("english").stemWord), ("blog", EnglishStemmer().stem)],
)
def test_every_ending_is_stemmed_as_the_stemmer_would(recipe, reference):
    words = ["considerat" + "".join(end) for end in itertools.product(string.ascii_lowercase, repeat=3)]
    assert steps.stem(words, bt.RECIPES[recipe]).to_pylist() == list(map(reference, words))


def test_piled_accents_and_endless_contractions_stay_one_word():
    texts = ["x" + "\u0301\u0316" * 100_000 + "x", "x" + "'d" * 100_000 + "x"]
    assert bt.tfidf(bt.preprocess(texts))["count"].tolist() == [1, 1]
