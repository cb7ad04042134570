"""How well `themes` agrees with known categories, beside the usual scikit-learn pipeline.

python scripts/theme_quality.py SOURCE...
"""

import sys

import numpy as np
import pandas as pd
from benchmarks.themes import usual_pipeline
from sklearn.metrics import normalized_mutual_info_score

import bbc_tfidf as bt

SEEDS = range(5)


def agreement(corpus: bt.Corpus) -> pd.DataFrame:
    """NMI with the categories, given their number: a row for each seed. Theme 0 counts as a group."""
    known, texts = corpus.docs["category"], corpus.docs["text"].tolist()
    n = known.nunique()
    groups = {
        "themes": [bt.themes(corpus, n, seed=seed)["theme"] for seed in SEEDS],
        "pipeline": [usual_pipeline(texts, n, seed, n_init=10) for seed in SEEDS],
    }
    return pd.DataFrame(
        {name: [normalized_mutual_info_score(known, one) for one in found] for name, found in groups.items()}
    )


def purity(corpus: bt.Corpus) -> tuple[int, float]:
    """The number of themes chosen, and the share of documents in one where their category is the majority."""
    counts = pd.crosstab(bt.themes(corpus)["theme"], corpus.docs["category"]).drop(0, errors="ignore")
    most = counts.max(axis=1)
    return len(counts), most[2 * most > counts.sum(axis=1)].sum() / len(corpus)


if __name__ == "__main__":
    for source in sys.argv[1:] or ["bbc"]:
        corpus = bt.preprocess(bt.load(source))
        scores = agreement(corpus)
        means = [f"{name} {nmi.mean():.3f} (range {np.ptp(nmi):.3f})" for name, nmi in scores.items()]
        print(f"{source}: NMI of {', '.join(means)}; {'{} chosen, purity {:.3f}'.format(*purity(corpus))}")
