"""Fit the powers of the English phrase score, and measure them on documents that the fit did not see.

Usage: python scripts/tune_phrases.py FOLDER

The folder holds duc2001.parquet, inspec.parquet and semeval2017.parquet, each with `text` and `keys`.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from quality import ENGLISH_SETS, phrase_key

import bbc_tfidf as bt
from bbc_tfidf.analysis.key_phrases import with_collection
from bbc_tfidf.analysis.phrase_scores import ENGLISH, Powers, best_entries, rarities, score_entries
from bbc_tfidf.annotate.kept import candidates_of
from bbc_tfidf.base.arrays import Flags, Floats

FOLDS, ROUNDS, TRIALS = 5, 24, 12
START = Powers(
    standing=0.5,
    position=-0.3,
    single=-0.5,
    everyday=-0.5,
    inside=0,
    length=0,
    acronym=0,
    person=0,
    passing=0,
)
STEPS = np.array([0.08, 0.08, 0.2, 0.3, 0.1, 0.1, 0.4, 0.25, 0.15])


class Labelled:
    """A set's candidates, and which of them people chose."""

    def __init__(self, path: Path) -> None:
        table = pd.read_parquet(path)
        corpus, collection = with_collection(bt.preprocess(table["text"].tolist()))
        candidates = candidates_of(corpus)
        (self.entries,), self.rarity = candidates.batches, rarities(collection)
        written, _ = candidates.written_and_terms(self.entries, np.arange(len(self.entries.doc)))
        chosen = [set(map(phrase_key, keys)) - {""} for keys in table["keys"]]
        pairs = zip(written.to_pylist(), self.entries.doc, strict=True)
        self.is_right = np.array([phrase_key(phrase) in chosen[doc] for phrase, doc in pairs])
        self.n_chosen, self.fold = np.array(list(map(len, chosen))), np.arange(len(table)) % FOLDS

    def tally(self, powers: Powers, docs: Flags, smooth: bool = False) -> Floats:
        """F1's numerator and denominator. A cut that fades out around rank 10 makes a steadier aim."""
        rows, rank = best_entries(self.entries, score_entries(self.entries, self.rarity, powers), 14)
        share = (np.minimum((14.5 - rank) / 8, 1) if smooth else rank <= 10) * docs[self.entries.doc[rows]]
        return np.array([200 * share[self.is_right[rows]].sum(), share.sum() + self.n_chosen[docs].sum()])


def fit(sets: list[Labelled], use: Callable[[Labelled], Flags]) -> Powers:
    """Move towards the best of some random trials, again and again."""
    random, centre = np.random.default_rng(0), np.array(START)
    for _ in range(ROUNDS):
        moves = random.normal(size=(TRIALS // 2, len(centre))) * STEPS
        trials = centre + np.vstack([moves, -moves])
        f1 = [sum(np.divide(*one.tally(Powers(*trial), use(one), True)) for one in sets) for trial in trials]
        centre = trials[np.argsort(f1)[-TRIALS // 3 :]].mean(axis=0)
    return Powers(*centre.round(2).tolist())


def main(folder: Path) -> None:
    sets = [Labelled(folder / f"{name}.parquet") for name in ENGLISH_SETS]

    def everything(one: Labelled) -> Flags:
        return one.fold >= 0

    def report(method: str, tallies: list[Floats]) -> None:
        print(
            f"{method}:",
            {name: round(float(a / b), 1) for name, (a, b) in zip(ENGLISH_SETS, tallies, strict=True)},
        )

    report("As shipped", [one.tally(ENGLISH, everything(one)) for one in sets])
    fitted = fit(sets, everything)
    report(f"{fitted}, fitted on all", [one.tally(fitted, everything(one)) for one in sets])
    folds = [fit(sets, lambda one, fold=fold: one.fold != fold) for fold in range(FOLDS)]  # type: ignore[misc]
    held_out = [
        np.sum([one.tally(powers, one.fold == i) for i, powers in enumerate(folds)], axis=0) for one in sets
    ]
    report(f"{FOLDS}-fold", held_out)
    others = [fit([other for other in sets if other is not one], everything) for one in sets]
    report(
        "Fitted on the other sets",
        [one.tally(powers, everything(one)) for one, powers in zip(sets, others, strict=True)],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
