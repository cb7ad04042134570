"""Named array tricks that the rest of the package shares.

A *ragged* array is a flat one plus `starts`: row i is `flat[starts[i]:starts[i + 1]]`.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from bbc_tfidf.base.parallel import cores

Ints = NDArray[Any]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Strings: TypeAlias = pa.LargeStringArray
CACHE_BYTES = 1 << 19
LEAST_SHARE = 10_000
MISSING = pa.scalar(-1, pa.int32())
STR = pd.StringDtype("pyarrow", na_value=np.nan)


def read_only(array: Ints) -> Ints:
    """The same array, which now refuses to be changed."""
    array.flags.writeable = False
    return array


class ReadOnly:
    """For a frozen dataclass whose arrays are shared between results, and so must be frozen too."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                read_only(value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()


def strings(values: Iterable[str | None]) -> Strings:
    """Any strings as one Arrow array, with offsets wide enough for more than 2 GB."""
    if isinstance(values, pa.LargeStringArray):
        return values
    if isinstance(values, pd.Series | pd.Index):
        values = pa.array(values)
    if isinstance(values, pa.ChunkedArray):
        values = values.chunk(0) if values.num_chunks == 1 else values.combine_chunks()
    return (
        values.cast(pa.large_string())
        if isinstance(values, pa.Array)
        else pa.array(values, pa.large_string())
    )


def column(values: Strings | pa.ChunkedArray) -> pd.api.extensions.ExtensionArray:
    """Arrow strings as a pandas `str` column, without a copy."""
    return pd.arrays.ArrowStringArray(values, dtype=STR)


def join(parts: Sequence[Strings | str], separator: Strings | str = " ") -> Strings:
    """Join arrays of strings and fixed strings, element by element."""
    fixed = [pa.scalar(p, pa.large_string()) if isinstance(p, str) else p for p in (*parts, separator)]
    return pc.binary_join_element_wise(*fixed)


def flags(mask: pa.BooleanArray) -> Flags:
    """An Arrow mask as a NumPy one, with nulls false."""
    return (mask.fill_null(False) if mask.null_count else mask).to_numpy(zero_copy_only=False)


def utf8(values: Strings) -> tuple[Ints, Ints]:
    """The bytes of all the strings, and their starts: a ragged array."""
    if len(values) == 0:
        return np.zeros(0, np.uint8), np.zeros(1, np.int64)
    _, offsets, data = values.buffers()
    starts = np.frombuffer(offsets, np.int64)[values.offset : values.offset + len(values) + 1]
    return np.frombuffer(data or b"", np.uint8)[starts[0] : starts[-1]], starts - starts[0]


def holding(values: Strings, marks: bytes, beyond_ascii: bool = False) -> Flags:
    """Which strings hold any of a few rare bytes. This is several times quicker than Arrow's search."""
    data, starts = utf8(values)
    found = data > (127 if beyond_ascii else 255)
    for mark in marks:
        found |= data == mark
    held = np.zeros(len(values), bool)
    held[starts.searchsorted(found.nonzero()[0], side="right") - 1] = True
    return held & flags(values.is_valid()) if values.null_count else held


def matching(values: Strings, pattern: str, only: Flags) -> Flags:
    """Which of the flagged strings hold a pattern. Arrow never sees the others."""
    found = np.zeros(len(values), bool)
    if len(picked := np.flatnonzero(only)):
        found[picked] = flags(pc.match_substring_regex(values.take(picked), pattern))
    return found


def from_utf8(data: Ints, starts: Ints) -> Strings:
    """The inverse of `utf8`. It copies nothing, so new `starts` cut a text up for free."""
    return Strings.from_buffers(len(starts) - 1, pa.py_buffer(starts), pa.py_buffer(data))


def encode(values: pa.Array) -> tuple[Ints, pa.Array]:
    """Each value's code (-1 for null), and the distinct values that the codes stand for."""
    encoded = values.dictionary_encode()
    return _numbers(encoded.indices), encoded.dictionary


def _numbers(indices: pa.Array) -> Ints:
    return (indices.fill_null(MISSING) if indices.null_count else indices).to_numpy()


def examples(codes: Ints, n_codes: int) -> Ints:
    """For each code, one place where it stands."""
    where = np.empty(n_codes, np.int64)
    where[codes] = np.arange(len(codes))
    return where


def find(values: Strings, others: Strings) -> Ints:
    """Where each value stands among distinct others, or -1."""
    if len(values) * 8 > len(others):
        return _numbers(pc.index_in(values, others))
    # Hashing the few is far cheaper than hashing the many.
    codes, distinct = encode(values)
    hits = _numbers(pc.index_in(others, distinct))
    where = np.full(len(distinct) + 1, -1, np.int32)
    where[hits[hits >= 0]] = np.flatnonzero(hits >= 0)
    return where[codes]


def among(values: Ints, others: Ints) -> Flags:
    """`np.isin`, with less set-up."""
    others = np.sort(others)
    return (
        others.take(others.searchsorted(values), mode="clip") == values
        if len(others)
        else np.zeros(len(values), bool)
    )


def rewrite(
    values: Strings, mask: pa.BooleanArray | Flags, change: Callable[[list[str]], list[Any]]
) -> Strings:
    """Pass the few strings that the mask picks through Python, and leave the rest in Arrow."""
    picked = mask if isinstance(mask, np.ndarray) else flags(mask)
    if not picked.any():
        return values
    mask = pa.array(picked)
    return pc.replace_with_mask(values, mask, strings(change(values.filter(mask).to_pylist())))


def starts_of(lengths: Ints) -> Ints:
    """
    >>> starts_of(np.array([2, 0, 3]))
    array([0, 2, 2, 5])
    """
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, out=starts[1:], dtype=np.int64)
    return starts


def row_numbers(starts: Ints) -> Ints:
    """The row of each element of a ragged array."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def ranges(firsts: Ints, lengths: Ints) -> Ints:
    """Many ranges end to end.

    >>> ranges(np.array([10, 5]), np.array([2, 3]))
    array([10, 11,  5,  6,  7])
    """
    starts = starts_of(lengths)
    return np.arange(starts[-1]) + (firsts - starts[:-1]).repeat(lengths)


def runs(values: Ints, *more: Ints) -> Ints:
    """The starts of the runs in which every array stays the same, and the end of the last.

    >>> runs(np.array([7, 7, 8, 9, 9]))
    array([0, 2, 3, 5])
    """
    is_start = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=is_start[1:-1])
    for others in more:
        is_start[1:-1] |= others[1:] != others[:-1]
    return is_start.nonzero()[0]


def places(groups: Ints) -> Ints:
    """Each element's place in its run, from 1."""
    starts = runs(groups)
    return ranges(np.ones(len(starts) - 1, np.int64), np.diff(starts))


def count_codes(codes: Ints, size: int) -> Ints:
    """`np.bincount`, without its 64-bit copy of the input."""
    totals = np.zeros(size, np.int64)
    np.add.at(totals, codes, 1)
    return totals


def places_where(values: Ints, test: Callable[[Ints], Flags]) -> Ints:
    """`np.flatnonzero(test(values))`, a block at a time so that the work stays in a core's cache."""
    size = CACHE_BYTES // values.itemsize
    return np.concatenate(
        [test(values[i : i + size]).nonzero()[0] + i for i in range(0, len(values) or 1, size)]
    )


def unique(values: Ints) -> Ints:
    """`np.unique`, with less set-up."""
    values = np.sort(values)
    return values[runs(values)[:-1]]


def first_maxima(values: Ints, starts: Ints) -> Ints:
    """The index of the first largest count in each row, of which none is empty."""
    best = starts[:-1].copy()
    contested = np.flatnonzero(np.diff(starts) > 1)
    lengths = starts[contested + 1] - starts[contested]
    index = ranges(starts[contested], lengths)
    # One number holds both the count and, to break ties, the index.
    score = values[index].astype(np.int64) * len(values) + (len(values) - 1 - index)
    best[contested] = len(values) - 1 - np.maximum.reduceat(score, starts_of(lengths)[:-1]) % len(values)
    return best


def blocks(starts: Ints, size: int) -> list[slice]:
    """Runs of whole rows with about `size` elements each. There is always at least one."""
    cuts = np.searchsorted(starts, np.arange(size, starts[-1], size))
    edges = np.unique(np.concatenate([[0], cuts, [len(starts) - 1]])).tolist()
    return [slice(first, end) for first, end in pairwise(edges)] or [slice(0, 0)]


def shares(values: Strings) -> list[Strings]:
    """The strings in a part for each core, if they are enough to share."""
    size = max(-(-len(values) // cores()), LEAST_SHARE)
    return [values[first : first + size] for first in range(0, len(values) or 1, size)]


def stack(parts: Iterable[Sequence[Ints]], expected: int) -> list[Ints]:
    """Each column of the parts end to end, copied as they come so that memory never holds both.

    `expected` is a generous guess at a column's length. Memory that is never written costs nothing.

    >>> stack([(np.array([1]), np.array([7])), (np.array([2, 3]), np.array([8]))], expected=2)
    [array([1, 2, 3]), array([7, 8])]
    """
    wholes: list[Ints] = []
    for columns in parts:
        if not wholes:
            wholes, ends = [np.empty(expected, part.dtype) for part in columns], [0] * len(columns)
        for i, (whole, part) in enumerate(zip(wholes, columns, strict=True)):
            first, ends[i] = ends[i], ends[i] + len(part)
            if ends[i] > len(whole):
                whole.resize(ends[i], refcheck=False)
            whole[first : ends[i]] = part
    for whole, end in zip(wholes, ends, strict=True):
        whole.resize(end, refcheck=False)
    return wholes


def order_by(key: Ints, values: Strings) -> Ints:
    """The order by an integer key, then by string. Only the ties pay for comparing strings."""
    order = np.argsort(key)
    lengths = np.diff(runs(key[order]))
    tied = np.flatnonzero(np.repeat(lengths > 1, lengths))
    ties = pa.record_batch({"key": key[order[tied]], "value": values.take(order[tied])})
    order[tied] = order[tied][
        pc.sort_indices(ties, [("key", "ascending"), ("value", "ascending")]).to_numpy()
    ]
    return order


def alphabetical(values: Strings) -> Ints:
    """The order by code point, found mostly from the first eight bytes read as one number."""
    heads = pc.binary_slice(values.cast(pa.large_binary()), 0, 8).cast(pa.large_string(), safe=False)
    padded, _ = utf8(pc.ascii_rpad(heads, 8, "\0"))
    return order_by(padded.view(">u8").astype(np.uint64), values)


def inverse(order: Ints) -> Ints:
    """Where each element went under an order."""
    place = np.empty(len(order), np.int32)
    place[order] = np.arange(len(order), dtype=np.int32)
    return place


def label_ranks(labels: pd.Index) -> Ints:
    """Each label's place in sorted order. Labels of mixed types sort as text."""
    if labels.dtype == "str" and not labels.hasnans:
        text = strings(labels)
        in_order = pc.all(pc.less(text[:-1], text[1:]), min_count=0).as_py()
        return np.arange(len(text), dtype=np.int32) if in_order else inverse(alphabetical(text))
    try:
        return inverse(labels.argsort())
    except TypeError:
        return inverse(labels.map(str).argsort())
