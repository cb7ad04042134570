"""A scheme is a tf rule, an idf rule and a norm."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Floats, Ints
from bbc_tfidf.base.errors import InputError, choose, unknown
from bbc_tfidf.corpus.counts import Counts
from bbc_tfidf.weighting.formulas import idf


class TfRule(NamedTuple):
    formula: str
    apply: Callable[[Counts, "Scheme", float], Floats]
    """From the counts, the scheme and the mean length of a document."""
    needs_positions: bool = False


class IdfRule(NamedTuple):
    formula: str
    apply: Callable[[int, Ints], Floats]


def _each_entry(counts: Counts, by_row: Floats) -> Floats:
    return np.repeat(by_row, np.diff(counts.starts))


def _share(counts: Counts, scheme: "Scheme", mean_length: float) -> Floats:
    return counts.count / _each_entry(counts, counts.lengths.astype(float))


def _saturated(counts: Counts, scheme: "Scheme", mean_length: float) -> Floats:
    half_way = scheme.k1 * (1 - scheme.b + scheme.b * counts.lengths / mean_length)
    return counts.count / (counts.count + _each_entry(counts, half_way))


def lead_terms(counts: Counts) -> dict[str, Ints]:
    """For each entry: its first position, 2 if that is in the opening sentence or else 1, and its letters."""
    assert counts.first is not None and counts.openings is not None
    opening = 1 + (counts.first <= _each_entry(counts, counts.openings))
    letters = pc.utf8_length(counts.lexicon.terms.take(counts.term)).to_numpy()
    return {"first": counts.first, "opening": opening, "letters": np.maximum(letters, 1)}


def _lead(counts: Counts, scheme: "Scheme", mean_length: float) -> Floats:
    first, opening, letters = lead_terms(counts).values()
    return counts.count * opening / np.sqrt((10.0 + first) * letters)


def _seen(df: Ints) -> Floats:
    """A term that a reference corpus lacks counts as in half a document: finite, and above all others."""
    return np.maximum(df, 0.5)


TF_RULES = {
    "share": TfRule("{count} / {length}", _share),
    "count": TfRule("{count}", lambda counts, *_: counts.count.astype(float)),
    "log": TfRule("1 + ln({count})", lambda counts, *_: 1 + np.log(counts.count)),
    "bm25": TfRule("{count} / ({count} + {k1} * (1 - {b} + {b} * {length} / {mean_length}))", _saturated),
    "lead": TfRule("{count} * {opening} / sqrt((10 + {first}) * {letters})", _lead, needs_positions=True),
}
IDF_RULES = {
    "ln": IdfRule("ln({N} / {df})", lambda n, df: idf(n, _seen(df))),
    "log10": IdfRule("log10({N} / {df})", lambda n, df: idf(n, _seen(df), 10)),
    "log2": IdfRule("log2({N} / {df})", lambda n, df: idf(n, _seen(df), 2)),
    "blog": IdfRule("ln({N} / ({df} + 1))", lambda n, df: idf(n, df + 1)),
    "smooth": IdfRule("ln((1 + {N}) / (1 + {df})) + 1", lambda n, df: idf(n + 1, df + 1) + 1),
    "bm25": IdfRule(
        "ln(1 + ({N} - {df} + 0.5) / ({df} + 0.5))", lambda n, df: np.log1p((n - df + 0.5) / (df + 0.5))
    ),
    "lead": IdfRule("ln({N} / {df}) ** 0.75", lambda n, df: idf(n, _seen(df)) ** 0.75),
    "none": IdfRule("1", lambda n, df: np.ones(len(df))),
}
NORMS = (None, "l1", "l2")


@dataclass(frozen=True)
class Scheme:
    """Any mix of rules. `k1` and `b` set the "bm25" tf rule.

    >>> print(Scheme(tf="log", idf="smooth", norm="l2"))
    sublinear
    """

    tf: str = "share"
    idf: str = "ln"
    norm: str | None = None
    k1: float = 1.2
    b: float = 0.75

    def __post_init__(self) -> None:
        choose("tf rule", self.tf, TF_RULES)
        choose("idf rule", self.idf, IDF_RULES)
        if self.norm not in NORMS:
            raise unknown("norm", self.norm, NORMS)
        are_numbers = isinstance(self.k1, Real) and isinstance(self.b, Real)
        if not (are_numbers and 0 <= self.k1 < np.inf and 0 <= self.b <= 1):
            raise InputError(f"k1 must be 0 or more and b from 0 to 1, not {self.k1!r} and {self.b!r}.")

    def __str__(self) -> str:
        return next((name for name, scheme in SCHEMES.items() if scheme == self), repr(self))

    @property
    def tf_rule(self) -> TfRule:
        return TF_RULES[self.tf]

    @property
    def idf_rule(self) -> IdfRule:
        return IDF_RULES[self.idf]


SCHEMES = {
    "standard": Scheme("share", "ln"),
    "blog": Scheme("share", "blog"),
    "textbook": Scheme("count", "log10"),
    "count": Scheme("count", "none"),
    "sklearn": Scheme("count", "smooth", "l2"),
    "sublinear": Scheme("log", "smooth", "l2"),
    "gensim": Scheme("count", "log2", "l2"),
    "bm25": Scheme("bm25", "bm25"),
    "lead": Scheme("lead", "lead"),
}


def as_scheme(scheme: str | Scheme) -> Scheme:
    """A scheme, from its name or itself."""
    return scheme if isinstance(scheme, Scheme) else choose("scheme", scheme, SCHEMES)
