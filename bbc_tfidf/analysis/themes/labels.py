"""Each theme's phrases, label and number."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from scipy.sparse import csr_matrix

from bbc_tfidf.analysis.headings import VOTES, headings
from bbc_tfidf.analysis.key_phrases import key_phrases
from bbc_tfidf.arrays import Flags, Ints, find, places, row_numbers, strings
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.groups import NO_GROUP

N_PHRASES = 10
IN_LABEL, LONGEST_LABEL = 3, 48
"""A label leaves out its third phrase if that would take it past so many characters."""


def theme_phrases(sample: Corpus, counts: csr_matrix, rows: Ints, group: Ints) -> pd.DataFrame:
    """The best phrases of each group of these rows. `counts` has the sample's terms outside boilerplate."""
    phrases = key_phrases(sample, VOTES)
    doc = sample.ids.get_indexer(phrases.index.levels[0])[phrases.index.codes[0]]
    kept = np.isin(doc, rows[group > 0])
    if not kept.any():
        return pd.DataFrame({"group": [], "term": [], "word": []})
    if counts.nnz < len(sample.counts.term):
        kept &= _are_own(phrases, doc, sample, counts)
    phrases = phrases[kept].assign(rank=places(doc[kept]))
    groups = group, pd.RangeIndex(group.max() + 1, name="group")
    return headings(phrases, sample.ids[rows], groups, N_PHRASES)["word"].reset_index()


def _are_own(phrases: pd.DataFrame, doc: Ints, sample: Corpus, counts: csr_matrix) -> Flags:
    """Whether each phrase's document has all its terms outside boilerplate."""
    terms = pc.split_pattern(strings(phrases.index.levels[1]), " ").take(phrases.index.codes[1])
    phrase = row_numbers(terms.offsets.to_numpy())
    is_missing = counts[doc[phrase], find(terms.flatten(), sample.lexicon.terms)].A1 == 0
    return np.bincount(phrase, is_missing, len(phrases)) == 0


def describe_themes(phrases: pd.DataFrame, sizes: Ints) -> pd.DataFrame:
    """A row for each `theme`, largest first: its `label`, `size`, list of `phrases` and the model's `group`.

    `sizes` has the number of documents in each group. Any that are in none have a last row, as theme 0.
    """
    groups = [group for group in np.argsort(-sizes, kind="stable").tolist() if group and sizes[group]]
    rows, labels = [], set()
    for theme, group in enumerate(groups, 1):
        own = phrases[phrases["group"] == group]
        label = _label(own) or f"Theme {theme}"
        # People group by the label, so no two may be the same.
        label = f"{label} ({theme})" if label in labels else label
        labels.add(label)
        rows.append((theme, label, sizes[group], own["word"].tolist(), group))
    if sizes[0]:
        rows.append((0, NO_GROUP, sizes[0], [], 0))
    return pd.DataFrame(rows, columns=["theme", "label", "size", "phrases", "group"]).set_index("theme")


def _label(phrases: pd.DataFrame) -> str:
    """The best phrases that have no term in common."""
    chosen: list[str] = []
    seen: set[str] = set()
    for terms, word in zip(phrases["term"], phrases["word"], strict=True):
        if seen.isdisjoint(terms.split(" ")):
            chosen.append(word)
            seen.update(terms.split(" "))
    label = ", ".join(chosen[:IN_LABEL])
    return label if len(label) <= LONGEST_LABEL else ", ".join(chosen[: IN_LABEL - 1])


def numbered(assigned: pd.DataFrame, described: pd.DataFrame) -> pd.DataFrame:
    """What `ThemeModel.assign` gave, with each document's `theme` and `label` in place of its group."""
    row = pd.Index(described["group"]).get_indexer(assigned["group"])
    first = {"theme": described.index.to_numpy()[row], "label": described["label"].array.take(row)}
    rest = {name: values.array for name, values in assigned.items() if name != "group"}
    return pd.DataFrame(first | rest, index=assigned.index)
