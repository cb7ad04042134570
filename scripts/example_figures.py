"""Draw the README's pictures: one cloud, and how the BBC's tech and business desks wrote about music.

Usage: python scripts/example_figures.py [SOURCE [FOLDER]]
"""

import sys
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

import bbc_tfidf as bt

DESKS = ["tech", "business"]
CREDIT = "BBC News, 2004–05 (Greene and Cunningham, 2006), without exact copies."


def figure(title: str, note: str, height: float) -> Figure:
    drawn = Figure(figsize=(9, height), layout="constrained")
    drawn.get_layout_engine().set(w_pad=0.12, h_pad=0.1)  # type: ignore[union-attr, call-arg]
    drawn.suptitle(title, x=0.01, ha="left", fontsize=16, fontweight="bold")
    drawn.supxlabel(f"{note}\n{CREDIT}", x=0.01, ha="left", fontsize=9, color="#555555")
    return drawn


def coverage(docs: pd.DataFrame, mentions: pd.DataFrame) -> Figure:
    desks = docs.index.isin(mentions["doc"])
    counts = pd.Series(desks).groupby(docs["category"].to_numpy()).agg(["sum", "size", "mean"])
    shares = {f"{desk}: {n} of {of}": 100 * share for desk, n, of, share in counts.itertuples()}
    drawn = figure("Music was a tech story", "Articles that use “music” or “musical” at least once.", 3)
    bt.plot_top_terms(pd.Series(shares, name="% of the desk’s articles"), ax=drawn.add_subplot(), title="")
    return drawn


def phrases(docs: pd.DataFrame) -> Figure:
    pairs = bt.collocations(bt.preprocess(docs.query("category == 'tech'")), min_count=2)
    pairs = pairs.query("(first == 'music' or second == 'music') and pmi > 0")
    drawn = figure("What the tech desk meant by music", "The commonest two-word phrases with “music”.", 5)
    bt.plot_top_terms(pairs.set_index("phrase")["count"], ax=drawn.add_subplot(), title="")
    return drawn


def surroundings(mentions: pd.DataFrame) -> Figure:
    # The word at each end of a line may be cut short.
    left, right = mentions["left"].str.partition(" ")[2], mentions["right"].str.rpartition(" ")[0]
    near = mentions.assign(text=left + mentions["match"] + right)
    key_words = bt.keyness(bt.preprocess(near[["category", "text"]]))
    n_business = mentions.query("category == 'business'")["doc"].nunique()
    note = f"Words near “music”, one desk against the other. Business rests on {n_business} articles."
    drawn = figure("Gadgets on one desk, profits on the other", note, 4.5)
    for ax, desk in zip(drawn.subplots(1, 2), DESKS, strict=True):
        bt.plot_keyness(key_words, desk, k=8, ax=ax, title=desk)
    return drawn


def main(source: str = "bbc", folder: str = "reports/examples") -> None:
    docs, out = bt.load(source), Path(folder)
    weights = bt.tfidf(bt.preprocess(docs))
    bt.save_cloud(weights.loc["tech/128" if "tech/128" in docs.index else docs.index[0]], out / "cloud.png")

    docs = bt.drop_duplicates(docs[docs["category"].isin(DESKS)])
    mentions = bt.concordance(bt.preprocess(docs), "music", width=120).join(docs["category"], on="doc")
    figures = {
        "coverage": coverage(docs, mentions),
        "phrases": phrases(docs),
        "context": surroundings(mentions),
    }
    for name, drawn in figures.items():
        drawn.savefig(out / f"music-{name}.png", dpi=130)


if __name__ == "__main__":
    main(*sys.argv[1:])
