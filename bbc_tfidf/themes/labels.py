"""Each theme's number and label."""

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Ints
from bbc_tfidf.corpus.groups import NO_GROUP

IN_LABEL, LONGEST_LABEL = 3, 48
"""A label leaves out its third phrase if that would take it past so many characters."""


def describe_themes(phrases: pd.DataFrame, sizes: Ints) -> pd.DataFrame:
    """A row for each `theme`, largest first: its `label`, `size`, list of `phrases` and the model's `group`.

    Its `heading` lists the phrases that make up the label.

    `sizes` has the number of documents in each group. Any that are in none have a last row, as theme 0.
    """
    groups = [group for group in np.argsort(-sizes, kind="stable").tolist() if group and sizes[group]]
    rows, labels = [], set()
    for theme, group in enumerate(groups, 1):
        own = phrases[phrases["group"] == group]
        heading = _heading(own) or [f"Theme {theme}"]
        label = ", ".join(heading)
        # People group by the label, so no two may be the same.
        label = f"{label} ({theme})" if label in labels else label
        labels.add(label)
        rows.append((theme, label, sizes[group], own["word"].tolist(), heading, group))
    if sizes[0]:
        rows.append((0, NO_GROUP, sizes[0], [], [], 0))
    return pd.DataFrame(rows, columns=["theme", "label", "size", "phrases", "heading", "group"]).set_index(
        "theme"
    )


def _heading(phrases: pd.DataFrame) -> list[str]:
    """The best phrases that have no term in common."""
    chosen: list[str] = []
    seen: set[str] = set()
    for terms, word in zip(phrases["term"], phrases["word"], strict=True):
        if seen.isdisjoint(terms.split(" ")):
            chosen.append(word)
            seen.update(terms.split(" "))
    return chosen[: IN_LABEL - (len(", ".join(chosen[:IN_LABEL])) > LONGEST_LABEL)]


def numbered(assigned: pd.DataFrame, described: pd.DataFrame) -> pd.DataFrame:
    """What `ThemeModel.assign` gave, with each document's `theme` and `label` in place of its group."""
    row = pd.Index(described["group"]).get_indexer(assigned["group"])
    first = {"theme": described.index.to_numpy()[row], "label": described["label"].array.take(row)}
    rest = {name: values.array for name, values in assigned.items() if name != "group"}
    return pd.DataFrame(first | rest, index=assigned.index)
