"""The shared array tricks, against plain Python."""

from itertools import groupby, pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbc_tfidf.base import arrays

NUMBERS = st.lists(st.integers(0, 4)).map(lambda values: np.array(values, np.int64))
# Few letters and a shared beginning, so that strings tie beyond their first eight bytes.
STRINGS = st.lists(st.builds(str.__add__, st.sampled_from(["", "1234567"]), st.text("a\0é😀", max_size=4)))


@given(STRINGS)
def test_alphabetical_is_by_code_point(values):
    assert [values[i] for i in arrays.alphabetical(arrays.strings(values))] == sorted(values)


@given(STRINGS, st.integers(0, 3))
def test_bytes_round_trip_from_a_slice(values, skip):
    sliced = arrays.strings(values)[skip:]
    assert arrays.from_utf8(*arrays.utf8(sliced)).to_pylist() == values[skip:]


@given(STRINGS, STRINGS, st.sampled_from([0, 500]))
def test_find_among_few_or_many(values, among, n_more):
    values, among = [*values, None], [*dict.fromkeys(among), *map(str, range(n_more))]
    expected = [among.index(value) if value in among else -1 for value in values]
    assert arrays.find(arrays.strings(values), arrays.strings(among)).tolist() == expected


@given(NUMBERS)
def test_runs_and_places(values):
    lengths = [len(list(run)) for _, run in groupby(values)]
    assert np.diff(arrays.runs(values)).tolist() == lengths
    assert arrays.places(values).tolist() == [i + 1 for length in lengths for i in range(length)]


@given(st.lists(st.lists(st.sampled_from([0, 1, 2, 2**32]), min_size=1), min_size=1))
def test_first_maxima(rows):
    starts = arrays.starts_of(np.array([len(row) for row in rows]))
    found = arrays.first_maxima(np.concatenate(rows), starts) - starts[:-1]
    assert found.tolist() == [row.index(max(row)) for row in rows]


@given(NUMBERS, st.integers(1, 9))
def test_blocks_cover_every_row_once_and_stay_small(lengths, size):
    parts = arrays.blocks(arrays.starts_of(lengths), size)
    assert (parts[0].start, parts[-1].stop) == (0, len(lengths))
    assert all(one.stop == following.start for one, following in pairwise(parts))
    assert all(lengths[part][:-1].sum() <= size for part in parts)


@pytest.mark.parametrize(
    ("labels", "ranks"),
    [
        (["a", "b"], [0, 1]),
        (["b", "é", "B"], [1, 2, 0]),
        ([10, 9], [1, 0]),
        (["b", 10, 9], [2, 0, 1]),
        ([], []),
    ],
)
def test_label_ranks(labels, ranks):
    assert arrays.label_ranks(pd.Index(labels)).tolist() == ranks
