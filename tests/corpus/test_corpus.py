"""A corpus: its tokens, vocabulary and summary, and that it never changes."""

import pickle
from collections import Counter
from contextlib import suppress
from dataclasses import FrozenInstanceError

import numpy as np
import pandas as pd
import pytest

import bbc_tfidf as bt
from bbc_tfidf.corpus.counts import count, count_words
from tests.data.stories import corpus_of, stories, table_of, term_counts, terms_of


def test_tokens_keep_their_positions_with_gaps():
    expected = [
        [doc, position, token.word, token.term]
        for doc, tokens in stories().items()
        for position, token in enumerate(tokens)
        if token.term
    ]
    table = bt.tokens(corpus_of(stories())).reset_index()
    assert table.columns.tolist() == ["doc", "position", "word", "term"]
    assert table.to_numpy().tolist() == expected


@pytest.mark.parametrize("start", ["", " ", "\n\n\t", '"', "\ufeff"])
def test_the_first_word_is_at_position_zero(start):
    assert bt.tokens(bt.preprocess([start + "moon of Mars"])).index.tolist() == [(0, 0), (0, 2)]


def test_vocabulary():
    vocabulary, docs = corpus_of(stories()).vocabulary, stories().values()
    assert vocabulary["count"].to_dict() == term_counts(docs)
    assert vocabulary["df"].tolist() == [
        sum(term in terms_of(doc) for doc in docs) for term in vocabulary.index
    ]
    assert vocabulary.loc["moon", "word"] == "moon"


def test_the_summary_is_useful_and_harmless():
    docs = pd.DataFrame({"text": ["Moons moon Moons sun", "the"], "category": ["sky", "red\x1b[31m"]})
    assert repr(bt.preprocess(docs)).splitlines() == [
        "Corpus: 2 documents, 4 words kept, 2 terms, recipe standard",
        "  language: English (en)",
        r"  categories: red\x1b[31m 1, sky 1",
        "  commonest words: Moons, sun",
        "  documents with no terms: 1",
    ]


def scribble(table):
    """Overwrite a table in place, by each route that pandas leaves open."""
    for name in table.columns:
        with suppress(ValueError):  # Read-only is as good as a copy.
            table[name].array[:] = table[name].iloc[0]
        table.loc[:, name] = table[name].iloc[-1]
    table.index.names = ["changed"] * table.index.nlevels


@pytest.mark.parametrize(
    "get",
    [lambda corpus: corpus.vocabulary, bt.tokens, bt.tfidf, bt.keyness, bt.similar],
    ids=["vocabulary", "tokens", "tfidf", "keyness", "similar"],
)
def test_changing_a_result_leaves_the_corpus_alone(get):
    corpus = corpus_of(stories())
    scribble(get(corpus))
    pd.testing.assert_frame_equal(bt.tfidf(corpus), bt.tfidf(corpus_of(stories())))


def test_changing_the_documents_leaves_the_corpus_alone():
    given = table_of(stories())
    corpus = bt.preprocess(given)
    scribble(given)
    docs = corpus.docs
    docs.loc[:, "text"] = "changed"
    docs.index.name = "changed"
    pd.testing.assert_frame_equal(corpus.docs, corpus_of(stories()).docs)
    with pytest.raises(FrozenInstanceError):
        corpus.recipe = bt.RECIPES["blog"]


def test_a_corpus_can_be_pickled():
    corpus = corpus_of(stories())
    assert bt.tfidf(pickle.loads(pickle.dumps(corpus)), ngrams=2).equals(bt.tfidf(corpus, ngrams=2))


@pytest.mark.parametrize("empty", ["", None, " \n", "the", "…"])
@pytest.mark.parametrize("place", [0, 1, 3])
def test_empty_documents_stay_and_count(empty, place):
    texts = [empty] * 4
    texts[place] = "moon sun"
    corpus = bt.preprocess(texts)
    assert len(corpus.docs) == 4
    assert bt.tfidf(corpus, ngrams=(1, 2)).loc[place, "idf"].tolist() == pytest.approx([np.log(4)] * 3)
    assert bt.tfidf(corpus, "lead").index.tolist() == [(place, "moon"), (place, "sun")]
    assert bt.search(corpus, "sun")["doc"].tolist() == [place]
    assert bt.concordance(corpus, "sun").to_numpy().tolist() == [[place, 1, "moon ", "sun", ""]]
    assert bt.collocations(corpus, min_count=1)["phrase"].tolist() == ["moon sun"]
    assert bt.similar(corpus).empty


@pytest.mark.parametrize(
    "ids",
    [[7, 10, 0], ["007", 7, "a"], [1.5, -2.0, 0.0], [("a", 1), ("a", 2), ("b", 0)], ["a\0", "a", "é"]],
    ids=str,
)
def test_ids_of_any_type_come_back_as_given(ids):
    corpus = bt.preprocess(dict(zip(ids, ["moon sun", "moon sun", "star"], strict=True)))
    assert bt.top_terms(bt.tfidf(corpus), 1).index.get_level_values("doc").tolist() == ids
    assert bt.similar(corpus, ids[1])["other"].tolist() == [ids[0]]
    assert bt.search(corpus, "star")["doc"].tolist() == [ids[2]]
    assert bt.duplicates(corpus)[["doc", "other"]].to_numpy().tolist() == [ids[:2]]
    assert bt.cosine(bt.tfidf(corpus)).columns.tolist() == ids
    assert ["count", "1"] in bt.explain(corpus, ids[2], "star").to_numpy().tolist()


def test_documents_times_terms_beyond_32_bits():
    n = 70_000
    corpus = bt.preprocess([f"w{i:05} w{(i + 1) % n:05}" for i in range(n)], "plain")
    weights = bt.tfidf(corpus, "lead", ngrams=(1, 2))
    assert weights["df"].value_counts().to_dict() == {2: 2 * n, 1: n}
    assert weights.loc[n - 1].index.tolist() == ["w00000", "w69999", "w69999 w00000"]
    assert bt.top_terms(weights, 1).index.get_level_values("doc").tolist() == list(range(n))
    assert bt.to_matrix(weights)[0].nnz == 3 * n
    assert bt.search(corpus, "w69999")["doc"].tolist() == [n - 2, n - 1]
    assert bt.similar(corpus, n - 1)["other"].tolist() == [0, n - 2]
    assert len(bt.collocations(corpus, min_count=1)) == len(bt.duplicates(corpus, 0.5)) == n


@pytest.mark.parametrize("copy", [lambda corpus: corpus, lambda corpus: pickle.loads(pickle.dumps(corpus))])
def test_no_array_that_a_corpus_hands_out_can_change_it(copy):
    corpus = copy(bt.preprocess(["moon moon sun", "sun star"]))
    before = bt.tfidf(corpus)
    shared = [corpus.counts, corpus.lexicon, corpus.occurrences()]
    arrays = [value for part in shared for value in vars(part).values() if isinstance(value, np.ndarray)]
    assert len(arrays) > 8
    for array in [*arrays, corpus.words_at(), corpus.word_counts(), corpus.sentence_ends]:
        with suppress(ValueError):
            array[:] = 1
    pd.testing.assert_frame_equal(bt.tfidf(corpus), before)


@pytest.mark.parametrize("grouped", [False, True])
def test_counts_by_spelling_add_up_to_counts_by_term(grouped):
    corpus = corpus_of(stories() | {"empty": []})
    groups = (np.arange(len(corpus)) % 3, pd.Index(list("abcd"))) if grouped else None
    by_word, expected = count_words(corpus.occurrences(), groups), count(corpus.occurrences(), groups)
    first_row = list(stories().values())[:: 3 if grouped else 99]
    words = corpus.lexicon.words.take(by_word.word[: by_word.starts[1]]).to_pylist()
    assert dict(zip(words, by_word.count, strict=False)) == Counter(
        token.word for doc in first_row for token in doc if token.term
    )
    for name in ("lengths", "starts", "term", "word", "count"):
        np.testing.assert_array_equal(getattr(by_word.by_term(), name), getattr(expected, name))
