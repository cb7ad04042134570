"""A mistake gets one line that names it and the nearest choices."""

import pandas as pd
import pytest

import bbc_tfidf as bt
from bbc_tfidf.base.terminal import escape_controls
from tests.data.stories import corpus_of, stories


def with_column(**column):
    return bt.preprocess(pd.DataFrame({"text": ["moon", "sun"], **column}))


CORPUS = corpus_of(stories())
WEIGHTS = bt.tfidf(CORPUS)
MISTAKES = {
    "scheme 'bm52'. Choose from: 'bm25'": lambda: bt.tfidf(CORPUS, "bm52"),
    "scheme None": lambda: bt.search(CORPUS, "moon", scheme=None),
    "recipe 'blgo'. Choose from: 'blog'": lambda: bt.preprocess(["moon"], "blgo"),
    "document 'd0077'. The nearest are: 'd007'": lambda: bt.similar(CORPUS, "d0077"),
    "document 'D007'. The nearest are: 'd007'": lambda: bt.explain(CORPUS, "D007", "moon"),
    "document ['d007']": lambda: bt.similar(CORPUS, ["d007"]),
    "document '1'. Choose from: 1, 0": lambda: bt.similar(bt.preprocess(["moon", "sun"]), "1"),
    "column 'catgory'. Choose from: 'category'": lambda: bt.tfidf(CORPUS, by="catgory"),
    "column 'Title'. Choose from: 'title'": lambda: bt.keyness(CORPUS, "Title"),
    "column 'tfdif'. Choose from: 'tfidf'": lambda: bt.to_matrix(WEIGHTS, column="tfdif"),
    "category 'teck'. Choose from: 'tech'": lambda: bt.keyness(CORPUS, group="teck"),
    "word 'comit'. The nearest are: 'comet'": lambda: bt.nearest_words(CORPUS, "comit"),
    "tf rule 'logs'. Choose from: 'log'": lambda: bt.Scheme(tf="logs"),
    "idf rule 'smoth'. Choose from: 'smooth'": lambda: bt.Scheme(idf="smoth"),
    "norm 'L2'. Choose from: 'l2'": lambda: bt.Scheme(norm="L2"),
    "rules 'blogs'. Choose from: 'blog'": lambda: bt.Recipe(rules="blogs"),
    "b from 0 to 1": lambda: bt.Scheme(b=2),
    "stem must be True or False": lambda: bt.Recipe(stem="no"),
    "stop_words takes a list": lambda: bt.Recipe(stop_words="english"),
    "preprocess(docs)": lambda: bt.tfidf(CORPUS.docs),
    "Expected a Corpus": lambda: bt.similar(WEIGHTS),
    "tfidf(corpus)": lambda: bt.top_terms(CORPUS),
    "k must be a whole number of 1 or more, not 0": lambda: bt.top_terms(WEIGHTS, 0),
    "k must be a whole number of 1 or more, not 2.5": lambda: bt.search(CORPUS, "moon", 2.5),
    "min_df must be a whole number": lambda: bt.tfidf(CORPUS, min_df=0.5),
    "max_df_share must be above 0 and at most 1": lambda: bt.tfidf(CORPUS, max_df_share=5),
    "after pruning with min_df=99": lambda: bt.tfidf(CORPUS, min_df=99),
    "after pruning with min_df=98": lambda: bt.tfidf(CORPUS, ngrams=2, min_df=98),
    "not 4": lambda: bt.tfidf(CORPUS, ngrams=4),
    "not (2, 1)": lambda: bt.tfidf(CORPUS, ngrams=(2, 1)),
    "window must be": lambda: bt.collocations(CORPUS, window=0),
    "threshold must be": lambda: bt.duplicates(CORPUS, 90),
    "needs two groups": lambda: bt.keyness(bt.preprocess(["moon", "sun"])),
    "two different groups": lambda: bt.keyness(CORPUS, group="tech", against="tech"),
    "Give a word or phrase": lambda: bt.concordance(CORPUS, " "),
    "one word that the recipe keeps": lambda: bt.nearest_words(CORPUS, "the"),
    "Lower min_count": lambda: bt.nearest_words(CORPUS, "moon", min_count=9999),
    "query must be": lambda: bt.search(CORPUS, 5),
    "'sun' more than once": lambda: bt.to_matrix(WEIGHTS, terms=["sun", "sun"]),
    "terms takes a list": lambda: bt.to_matrix(WEIGHTS, terms="sun"),
    "not '1' and 0.75": lambda: bt.Scheme(k1="1"),
    "single words, such as ['said', 'mr'], not 5": lambda: bt.Recipe(stop_words=5),
    "not 'New York'": lambda: bt.Recipe(extra_stop_words=["New York"]),
    "category ['tech']": lambda: bt.keyness(CORPUS, group=["tech"]),
    "both 1": lambda: bt.keyness(with_column(n=[1, 2]), "n", group=1, against="1"),
    "holds lists": lambda: bt.tfidf(with_column(tags=[["a"], ["b"]]), by="tags"),
    "Rename that column": lambda: bt.tfidf(with_column(term=["spring", "autumn"]), by="term"),
    "not DataFrame": lambda: bt.search(CORPUS, CORPUS.docs),
    "scheme 'nope'": lambda: bt.explain(CORPUS, "d007", "the", scheme="nope"),
    "df above 0": lambda: bt.idf(10, [1, 0]),
    "joint of 0 or more": lambda: bt.pmi(-1, 1, 1, 10),
}


@pytest.mark.parametrize(("message", "mistake"), MISTAKES.items(), ids=MISTAKES)
def test_one_line_that_names_the_mistake(message, mistake):
    with pytest.raises(bt.InputError) as error:
        mistake()
    assert message in str(error.value) and str(error.value).isprintable()


def test_the_nearest_of_very_many_documents():
    corpus = bt.preprocess(pd.Series("moon", [f"tech/{i:05}" for i in range(20_000)]))
    with pytest.raises(bt.InputError, match="The nearest are: 'tech/12345'"):
        bt.similar(corpus, "tech/12345.txt")


def test_a_notice_points_at_the_callers_line():
    with pytest.warns(bt.Notice) as caught:
        bt.search(CORPUS, "quasar")
    assert [notice.filename for notice in caught] == [__file__]


@pytest.mark.parametrize(
    ("text", "shown"),
    [("a\r\nb", r"a\r\nb"), ("\x9b2J", r"\x9b2J"), ("\u202eabc", r"\u202eabc"), ("£ é 東京", "£ é 東京")],
)
def test_control_characters_are_escaped(text, shown):
    assert escape_controls(text) == shown
