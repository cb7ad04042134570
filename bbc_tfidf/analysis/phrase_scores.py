"""The score of a candidate phrase, and the choice of each document's best."""

from typing import NamedTuple

import numpy as np

from bbc_tfidf.arrays import Flags, Floats, Ints, places
from bbc_tfidf.units.candidates import Entries
from bbc_tfidf.units.keys import nested
from bbc_tfidf.weighting.top import contenders
from bbc_tfidf.weighting.weights import Collection


class Constants(NamedTuple):
    """How much each part of the score counts. `python scripts/tune_phrases.py` cross-validates them."""

    words: float
    standing: float
    position: float
    single: float
    length: float
    acronym: float
    person: float
    adjective: float


ENGLISH = Constants(1.0, 0.5, -0.45, -0.4, -0.2, 0.8, -0.8, -0.4)
OTHER_LANGUAGES = Constants(1.0, 0.5, -0.45, 0.0, -0.2, 0.8, 0.0, 0.0)
NEST={}
K = dict(idf=.5, pos=.15, part=.6, trim=.3, cnt=.1, off=30, pw=.5, pc=0.0, su=.4, sc=.6)


def constants_for(language: str) -> Constants:
    return ENGLISH if language == "en" else OTHER_LANGUAGES


def rarities(collection: Collection) -> Floats:
    """Each term's idf as a share of the highest that the collection can give."""
    most = np.log(2 * (collection.n_docs + 1))
    return 1 - np.log(np.maximum(2 * collection.df, 1)) / most


def word_weights(entries: Entries, rarity: Floats) -> Floats:
    unusual = 1 - np.minimum(entries.word_uses, 9) / 10
    return entries.word_count ** K["pw"] * (unusual + K["idf"] * 2 * rarity.take(entries.word_term)) / (10.0 + entries.word_first) ** K["pos"]


def parts(entries: Entries, rarity: Floats) -> list[Floats]:
    """What each of the `Constants` multiplies, for each entry."""
    sizes, opener = entries.sizes, entries.words[entries.starts[:-1]]
    weight = np.add.reduceat(word_weights(entries, rarity).take(entries.words), entries.starts[:-1])
    standing = entries.alone - K["part"] * entries.partial + K["trim"] * entries.trimmed + K["cnt"] * entries.count
    return [
        np.log(weight),
        np.log(standing),
        np.log(K["off"] + entries.first),
        (sizes == 1) * (K.get("s0", .5) + K["sc"] * np.log(entries.count) + K["su"] * entries.word_uses[opener]),
        np.maximum(sizes - 2, 0),
        entries.is_acronym,
        entries.is_person / entries.count ** K["pc"],
        entries.is_described,
    ]


def scores(entries: Entries, rarity: Floats, constants: Constants) -> Floats:
    return np.exp(sum(constant * part for constant, part in zip(constants, parts(entries, rarity), strict=True)))


def repeating(entries: Entries, score: Floats) -> Flags:
    """The entries that hold a better one, or lie inside it, unless that one is itself left out."""
    longer, shorter = NEST.get(id(entries)) or nested(entries.words, entries.starts)
    longer_wins = score[longer] >= score[shorter]
    winner, loser = np.where(longer_wins, longer, shorter), np.where(longer_wins, shorter, longer)
    out = np.zeros(len(score), bool)
    while len(loser):
        # An entry that no rival is left to beat is in, and puts out those that it beats.
        at_risk = np.zeros(len(score), bool)
        at_risk[loser] = True
        out[loser[~at_risk[winner]]] = True
        undecided = ~out[winner] & ~out[loser]
        winner, loser = winner[undecided], loser[undecided]
    return out


def best_entries(entries: Entries, score: Floats, k: int) -> tuple[Ints, Ints]:
    """Each document's best `k` entries in order, and their ranks. Of two that tie, the earlier is first."""
    rows = np.flatnonzero(~repeating(entries, score))
    rows = rows[contenders(entries.doc[rows], score[rows], k)]
    rows = rows[np.lexsort([-score[rows], entries.doc[rows]])]
    rank = places(entries.doc[rows])
    return rows[rank <= k], rank[rank <= k]
