"""Weights as a SciPy matrix."""

import pytest

import bbc_tfidf as bt

COUNTS = bt.tfidf(bt.preprocess({"b": "sun moon sun", "empty": "the", "a": "star sun"}), "count")


@pytest.mark.parametrize(
    ("table", "options", "docs", "terms", "values"),
    [
        (COUNTS, {}, "b a", "moon star sun", [[1, 0, 2], [0, 1, 1]]),
        (COUNTS.iloc[::-1], {}, "a b", "moon star sun", [[0, 1, 1], [1, 0, 2]]),
        (COUNTS.reset_index(), {}, "b a", "moon star sun", [[1, 0, 2], [0, 1, 1]]),
        (COUNTS.query("count > 1"), {}, "b", "sun", [[2]]),
        (COUNTS.iloc[:0], {}, "", "", []),
        (COUNTS, {"column": "df"}, "b a", "moon star sun", [[1, 0, 2], [0, 1, 2]]),
        (COUNTS, {"terms": ["sun", "new", "moon"]}, "b a", "sun new moon", [[2, 0, 1], [1, 0, 0]]),
        (COUNTS, {"docs": ["empty", "a"]}, "empty a", "moon star sun", [[0, 0, 0], [0, 1, 1]]),
    ],
)
def test_matrix_and_labels(table, options, docs, terms, values):
    matrix, its_docs, its_terms = bt.to_matrix(table, **options)
    assert (its_docs.tolist(), its_terms.tolist()) == (docs.split(), terms.split())
    assert (matrix.format, matrix.toarray().tolist()) == ("csr", values)


def test_changing_the_matrix_leaves_the_table_alone():
    table = COUNTS.copy()
    bt.to_matrix(table)[0].data[:] = 0
    assert table.equals(COUNTS)


def test_a_further_index_level_is_not_taken_for_the_terms():
    table = COUNTS.assign(category="sky").set_index("category", append=True)
    assert bt.to_matrix(table)[2].tolist() == ["moon", "star", "sun"]
