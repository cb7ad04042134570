"""The documents in groups, each with a heading: `themes.parquet`, and the map."""

from functools import partial

import numpy as np
import pandas as pd

from bbc_tfidf.themes import ThemeModel, describe_themes, fit_themes, numbered, sample_rows
from bbc_tfidf.base.arrays import Ints, starts_of
from bbc_tfidf.corpus import Corpus, build_corpus
from bbc_tfidf.report.workspace import Job
from bbc_tfidf.report.counted import Run
from bbc_tfidf.report.tables import write_part


def tabulate(run: Run) -> None:
    """Themes are learnt from a sample. They can be numbered only once every part has been assigned."""
    with run.keeping_notes():
        model, phrases = fit_themes(_sample(run), run.job.settings.themes)
    run.job.kept["themes"] = model
    described = describe_themes(phrases, run.over_parts(_assign, partial(np.sum, axis=0), "Themes"))
    run.over_parts(_write, any, "Themes", described)
    run.write("index/themes", described.drop(columns="group"))
    listed = described["group"].reset_index().merge(phrases.astype({"group": int}), on="group")
    listed = listed.assign(rank=listed.groupby("theme").cumcount() + 1).astype({"term": "str", "word": "str"})
    run.write("index/theme_phrases", listed.drop(columns="group").set_index(["theme", "term"]))


def _sample(run: Run) -> Corpus:
    collection = run.totals.words.collection
    rows = sample_rows(collection.n_docs, collection.n_tokens)
    if run.n_parts == 1 and len(rows) == collection.n_docs:
        return run.job.kept["corpus 0"]
    docs = run.over_parts(_pick, pd.concat, "Sampling", rows, starts_of(np.array(run.totals.sizes)))
    return build_corpus(docs, run.job.settings.recipe)


def _pick(job: Job, rows: Ints, starts: Ints, number: int) -> pd.DataFrame:
    own = rows[(rows >= starts[number]) & (rows < starts[number + 1])] - starts[number]
    return job.kept[f"corpus {number}"].docs[["category", "title", "text"]].iloc[own]


def _assign(job: Job, number: int) -> Ints:
    model: ThemeModel = job.kept["themes"]
    job.kept[f"themes {number}"] = assigned = model.assign(job.kept[f"corpus {number}"])
    return model.sizes(assigned)


def _write(job: Job, described: pd.DataFrame, number: int) -> bool:
    table = numbered(job.kept[f"themes {number}"], described)
    write_part(job, "themes", number, table[["theme", "label", "fit"]])
    write_part(job, "index/map", number, table.reindex(columns=["x", "y"]))
    return True
