"""On any Unicode: no crash, counts add up, and neither order nor batch size changes a value."""

import sys
import unicodedata
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bbc_tfidf as bt
from bbc_tfidf.corpus import counts
from bbc_tfidf.text import split
from tests.data.stories import stories, table_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::bbc_tfidf.base.errors.Notice")

AWKWARD = [
    *" \n\r\t\0\x1c\x85\xa0\u2029\u00ad\u200d\ufeff\u0301.,-'’&£%/İßﬁ½²1sU😀",
    *[
        "moon",
        " Moons ",
        " sun ",
        " the ",
        "n't",
        "'ll",
        "U.S.",
        "&amp;",
        "&#233;",
        "&#0;",
        "&#10;",
        "&nbsp;",
    ],
    *[
        "<br />",
        "<b>",
        "-\n",
        "â€™",
        "_x000D_",
        "_",
        "*",
        '"',
        "http://t.co/a",
        "@b.org",
        " IT ",
        " IS ",
        "l'",
    ],
    *["猫", "经济", "。", "です", "ภาษา", " dans les avec "],
]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=20).map("".join)
TEXTS = st.lists(TEXT, min_size=1, max_size=6)
SWITCHES = ["split_punctuation", "drop_short", "lowercase", "strip_symbols", "numbers", "stop_words", "stem"]
RECIPES = (
    st.sampled_from(list(bt.RECIPES.values()))
    | st.builds(
        bt.Recipe,
        rules=st.sampled_from(["standard", "blog"]),
        **dict.fromkeys([*SWITCHES, "links"], st.booleans()),
    )
    | st.builds(bt.Recipe, language=st.sampled_from(["fr", "tr", "zh"]))
)


def is_short(term):
    return len(term) < 2 and not unicodedata.name(term, "CJK").startswith(("CJK", "HANGUL SYLLABLE"))


def documents(texts):
    texts = [*texts, "moon sun moon"]
    return pd.DataFrame({"text": texts, "category": ["ab"[i % 2] for i in range(len(texts))]})


def answers(docs, recipe):
    """What every function makes of the documents, in an order that does not depend on theirs."""
    corpus = bt.preprocess(docs, recipe)
    weights = bt.tfidf(corpus, "sublinear", ngrams=(1, 3))
    by_doc = {
        "tokens": bt.tokens(corpus),
        "weights": weights,
        "lead": bt.tfidf(corpus, "lead"),
        "top": bt.top_terms(weights, 3),
        "similar": bt.similar(corpus, k=2),
        "concordance": bt.concordance(corpus, "moon"),
    }
    copies = bt.duplicates(corpus, 0.3)
    copies[["doc", "other"]] = [sorted(pair) for pair in copies[["doc", "other"]].to_numpy()] or None
    return {
        name: table.reset_index(drop="doc" in table).sort_values("doc", kind="stable", ignore_index=True)
        for name, table in by_doc.items()
    } | {
        "vocabulary": corpus.vocabulary,
        "groups": bt.tfidf(corpus, "lead", by="category", ngrams=(1, 2)),
        "best": bt.top_terms(weights, 5, per_doc=False),
        "cosine": bt.cosine(weights).sort_index().sort_index(axis=1),
        "duplicates": copies.sort_values(["doc", "other"], ignore_index=True),
        "search": bt.search(corpus, sorted(docs["text"]), 2),
        "collocations": bt.collocations(corpus, window=3, min_count=1),
        "nearest": bt.nearest_words(corpus, "moon", min_count=1),
        "keyness": bt.keyness(corpus),
        "explain": bt.explain(corpus, docs.index.max(), "moon", scheme="bm25"),
    }


def check_order_and_batches(docs, recipe, seed, size):
    expected = answers(docs, recipe)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(split, "BATCH_BYTES", size)
        patch.setattr(split, "SMALLEST_BATCH_BYTES", 1)
        block = counts.BLOCK
        for name, module in list(sys.modules.items()):
            if name.startswith("bbc_tfidf.") and getattr(module, "BLOCK", None) is block:
                patch.setattr(module, "BLOCK", size)
        found = answers(docs.sample(frac=1, random_state=seed), recipe)
    for name, table in expected.items():
        pd.testing.assert_frame_equal(found[name], table, check_exact=True, check_index_type=False, obj=name)


@settings(max_examples=12)
@given(TEXTS, RECIPES, st.integers(0, 99), st.sampled_from([2, 7, 40]))
def test_order_and_batches_change_no_value(texts, recipe, seed, size):
    check_order_and_batches(documents(texts), recipe, seed, size)


@pytest.mark.parametrize("recipe", bt.RECIPES)
def test_order_and_batches_change_no_value_in_longer_texts(recipe):
    check_order_and_batches(table_of(stories()), recipe, seed=0, size=300)


@given(TEXTS, RECIPES)
def test_counts_add_up(texts, recipe):
    corpus = bt.preprocess(documents(texts), recipe)
    tokens, weights = bt.tokens(corpus).reset_index(), bt.tfidf(corpus)
    pairs = Counter(zip(tokens["doc"], tokens["term"], strict=True))
    assert weights["count"].to_dict() == pairs
    assert corpus.vocabulary["count"].to_dict() == Counter(tokens["term"])
    assert corpus.vocabulary["df"].to_dict() == Counter(term for _, term in pairs)
    assert weights["tf"].groupby("doc").sum().round(9).eq(1).all()


@given(TEXTS, RECIPES)
def test_a_document_is_split_the_same_in_any_company(texts, recipe):
    recipe = bt.preprocess(documents(texts), recipe).recipe

    def first(texts):
        return bt.tokens(bt.preprocess(documents(texts), recipe)).query("doc == 0").to_dict()

    assert first(texts) == first(texts[:1])


@given(TEXTS)
def test_standard_terms_are_two_characters_or_more_with_no_space(texts):
    terms = bt.preprocess(documents(texts)).vocabulary.index
    assert [term for term in terms if is_short(term) or term.split() != [term]] == []


@settings(max_examples=30)
@given(TEXT)
def test_a_word_that_is_shown_can_be_looked_up(text):
    corpus = bt.preprocess(documents([text]))
    for (doc, position), word in bt.tokens(corpus)["word"].items():
        assert [doc, position] in bt.concordance(corpus, word)[["doc", "position"]].to_numpy().tolist()
