"""The score of a candidate phrase, and the choice of each document's best.

A score is a product of factors, each a measure of the phrase raised to a constant power.
"""

from typing import NamedTuple

import numpy as np

from bbc_tfidf.annotate.candidates import PhraseCounts
from bbc_tfidf.annotate.repeats import nested, repeats_better
from bbc_tfidf.base.arrays import Flags, Floats, Ints, row_numbers, runs
from bbc_tfidf.base.best import best
from bbc_tfidf.languages.language import Language
from bbc_tfidf.weighting.weights import Collection

COMMONEST = 9
"""The top of the scale of `Classes.uses`."""
DEPENDENT = 0.1
"""What an occurrence counts for when it leans on other words, or lies inside a longer phrase."""
OPENING = 30
"""Positions count from here, so that the first few differ little."""
ARTICLE = 1000
"""Tokens. Past this length a document's opening is longer, and a phrase must come again to matter."""
CROWDED = 0.75
"""The factor for the third and later phrases on one word, so that a list does not harp on it."""


class Powers(NamedTuple):
    """The power of each measure. `scripts/tune_phrases.py` fits and cross-validates those for English."""

    standing: float
    position: float
    single: float
    everyday: float
    inside: float
    length: float
    acronym: float
    person: float
    passing: float


ENGLISH = Powers(0.3, -0.5, -0.3, -1.2, -0.4, -0.25, 1.6, -0.8, -0.4)
OTHER_LANGUAGES = ENGLISH._replace(single=0.0, inside=0.0, acronym=0.0, person=0.0, passing=0.0)


class Scores(NamedTuple):
    """An element for each entry."""

    factors: dict[str, Floats]
    """The log of each."""
    score: Floats
    repeats: Flags
    """It holds all the words of a better entry, or that holds all of its own."""


def powers_for(language: Language) -> Powers:
    return ENGLISH if language.has_word_classes else OTHER_LANGUAGES


def rarities(collection: Collection) -> Floats:
    """Each term's idf, scaled to 1 for a term in no document. One in them all still has a little."""
    return 1 - np.log(np.maximum(2 * collection.df, 1)) / np.log(2 * (collection.n_docs + 1))


def word_weights(entries: PhraseCounts, rarity: Floats) -> Floats:
    """Each word's count, damped, then raised for a rare term and lowered for an everyday one."""
    everyday = np.minimum(entries.word_uses, COMMONEST) / COMMONEST
    return entries.word_count**0.75 * np.exp(0.4 * (rarity.take(entries.word_term) - everyday))


def score_entries(entries: PhraseCounts, rarity: Floats, powers: Powers) -> Scores:
    sizes, firsts = np.diff(entries.starts), entries.starts[:-1]
    weight, opener = word_weights(entries, rarity).take(entries.words), entries.words[firsts]
    longer, shorter = nested(entries.words, entries.starts)
    # An everyday word makes a poor phrase alone, and a poor opening unless the document dwells on it.
    everyday = np.minimum(entries.word_uses[opener], COMMONEST) / COMMONEST
    everyday /= np.where(sizes > 1, np.sqrt(entries.word_count[opener]), 1)
    stretch = np.maximum(entries.doc_length / ARTICLE, 1)
    is_long_name = entries.is_name & (sizes > 1)
    measures = [
        np.log(entries.free + DEPENDENT * entries.count) * np.minimum(np.sqrt(stretch), 3),
        np.log1p(entries.first / (OPENING * stretch)),
        sizes == 1,
        everyday,
        np.log1p(np.bincount(shorter, minlength=len(sizes))) * ~is_long_name,
        np.maximum(sizes - 2, 0),
        entries.is_acronym * rarity.take(entries.word_term[opener]),
        entries.is_person,
        is_long_name / entries.count,
    ]
    factors = {"words": np.log(np.add.reduceat(weight, firsts))}
    factors |= {
        name: power * measure for name, power, measure in zip(Powers._fields, powers, measures, strict=True)
    }
    score = np.exp(sum(factors.values()))

    repeats = repeats_better(longer, shorter, score)
    is_crowded = _crowded(entries, weight, score * ~repeats) & ~repeats
    factors["crowded"] = is_crowded * np.log(CROWDED)
    return Scores(factors, np.where(is_crowded, score * CROWDED, score), repeats)


def _crowded(entries: PhraseCounts, weight: Floats, score: Floats) -> Flags:
    """Whether two better entries have the same heaviest word."""
    entry = row_numbers(entries.starts)
    is_heaviest = weight == np.maximum.reduceat(weight, entries.starts[:-1])[entry]
    word = entries.words[is_heaviest][runs(entry[is_heaviest])[:-1]]
    for _ in range(2):
        top = np.zeros(len(entries.word_term))
        np.maximum.at(top, word, score)
        score = score * (score < top[word])
    return score > 0


def best_entries(entries: PhraseCounts, scores: Scores, k: int) -> tuple[Ints, Ints]:
    """Each document's best `k` entries in order, and their ranks. Of two that tie, the earlier is first."""
    rows = np.flatnonzero(~scores.repeats)
    chosen, rank = best(scores.score[rows], k, entries.doc[rows])
    return rows[chosen], rank
