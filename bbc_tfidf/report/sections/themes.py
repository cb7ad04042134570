"""The documents in groups, each with a heading: `themes.parquet`, and the map."""

from functools import partial

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import Ints, starts_of
from bbc_tfidf.corpus import Corpus, build_corpus
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.kept import Key
from bbc_tfidf.report.pieces import STRETCHES, Units, steps_of
from bbc_tfidf.report.tables import write_part
from bbc_tfidf.report.workspace import Workspace
from bbc_tfidf.themes import ThemeModel, describe_themes, fit_themes, numbered, sample_rows

MODEL, ASSIGNED = Key[ThemeModel]("themes"), Key[pd.DataFrame]("assigned")


def tabulate(counted: CountedParts) -> None:
    """Themes are learnt from a sample. They can be numbered only once every part has been assigned."""
    with counted.keeping_notes():
        model, phrases = fit_themes(_sample(counted), counted.work.settings.themes)
    counted.work.kept[MODEL] = model
    sizes = counted.over_parts(_assign, partial(np.sum, axis=0), "Themes", counted.units.key)
    described = describe_themes(phrases, sizes)
    counted.over_parts(_write, any, "Themes", counted.units, described)
    counted.write("index/themes", described.drop(columns="group"))
    listed = described["group"].reset_index().merge(phrases.astype({"group": int}), on="group")
    listed = listed.assign(rank=listed.groupby("theme").cumcount() + 1).astype({"term": "str", "word": "str"})
    counted.write("index/theme_phrases", listed.drop(columns="group").set_index(["theme", "term"]))


def _sample(counted: CountedParts) -> Corpus:
    units = counted.units
    collection = units.words.collection
    rows = sample_rows(collection.n_docs, collection.n_tokens)
    if counted.n_parts == 1 and len(rows) == collection.n_docs:
        return counted.work.kept[units.key.of(0)]
    docs = counted.over_parts(_pick, pd.concat, "Sampling", units.key, rows, starts_of(np.array(units.sizes)))
    return build_corpus(docs, counted.work.settings.recipe)


def _pick(work: Workspace, key: Key[Corpus], rows: Ints, starts: Ints, number: int) -> pd.DataFrame:
    own = rows[(rows >= starts[number]) & (rows < starts[number + 1])] - starts[number]
    return work.kept[key.of(number)].docs[["category", "title", "text"]].iloc[own]


def _assign(work: Workspace, key: Key[Corpus], number: int) -> Ints:
    model = work.kept[MODEL]
    work.kept[ASSIGNED.of(number)] = assigned = model.assign(work.kept[key.of(number)])
    return model.sizes(assigned)


def _write(work: Workspace, units: Units, described: pd.DataFrame, number: int) -> bool:
    table = numbered(work.kept[ASSIGNED.of(number)], described)
    write_part(work, "themes", number, table[["theme", "label", "fit"]])
    points = table.reindex(columns=["x", "y"])
    if units.longest:
        corpus = work.kept[units.key.of(number)]
        points["step"] = steps_of(corpus, min(units.longest, STRETCHES))
        if units.piece_words:
            points = points.join(corpus.docs[["parent", "part"]])
    write_part(work, "index/map", number, points)
    return True
