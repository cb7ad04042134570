"""The themes, and the map of the documents."""

from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.report.listed import MOST_LISTED, Listed
from bbc_tfidf.report.saved import TableFiles, first_rows

MOST_POINTS = 5000
MAP_SIZE = 1000
N_COLOURS = 12


def themes_and_map(listed: Listed) -> dict[str, Any]:
    themes, placed_rows = _themes(listed.saved), _placed(listed)
    points = _map(placed_rows)
    if "index/courses" in listed.saved:
        shares = pd.crosstab(placed_rows["theme"], placed_rows["step"], normalize="columns")
        steps = range(listed.saved.table("index/courses").shape[1])
        shares = shares.reindex([theme["number"] for theme in themes], columns=steps, fill_value=0)
        for theme, course in zip(themes, shares.round(3).to_numpy().tolist(), strict=True):
            theme["course"] = course
    centres = pd.DataFrame(points, columns=["theme", "x", "y"]).groupby("theme").median()
    placed: list[list[np.ndarray]] = [[] for _ in range(N_COLOURS)]
    for i, theme in enumerate(themes):
        theme["colour"] = i % N_COLOURS
        if theme["number"] in centres.index:
            centre = centres.loc[theme["number"]].to_numpy()
            # Once every colour is in use, a theme takes the one whose other themes lie furthest away.
            room = [min((np.hypot(*centre - other) for other in own), default=np.inf) for own in placed]
            theme.update(colour=int(np.argmax(room)), centre=(centre / MAP_SIZE).tolist())
            placed[theme["colour"]].append(centre)
    return {"themes": themes, "map": points}


def _themes(saved: TableFiles) -> list[dict[str, Any]]:
    """Theme 0, of the documents that fit nowhere, is left out."""
    themes = saved.table("index/themes").drop(0, errors="ignore")
    return [
        {"number": theme, "label": label, "size": size, "phrases": list(phrases), "heading": list(heading)}
        for theme, label, size, phrases, heading in themes[
            ["label", "size", "phrases", "heading"]
        ].itertuples()
    ]


def _placed(listed: Listed) -> pd.DataFrame:
    """A row for each document, or for each part if the themes are of those. `doc` is a document's number."""
    rows = first_rows(listed.saved.batches("index/map"), MOST_LISTED)
    rows["theme"] = first_rows(listed.saved.batches("themes", ["theme"]), MOST_LISTED)["theme"]
    return rows.assign(doc=listed.numbers(rows.get("parent", rows["doc"]))).query("doc >= 0")


def _map(rows: pd.DataFrame) -> dict[str, Any] | None:
    points = rows[["x", "y"]].to_numpy(float)
    doc = np.flatnonzero(np.isfinite(points).all(axis=1))
    if not len(doc):
        return None
    doc = np.sort(np.random.default_rng(0).permutation(doc)[:MOST_POINTS])
    least, span = points[doc].min(axis=0), np.ptp(points[doc], axis=0)
    shares = np.divide(points[doc] - least, span, out=np.full((len(doc), 2), 0.5), where=span > 0)
    x, y = np.rint(MAP_SIZE * shares).astype(int).T
    return {"x": x, "y": MAP_SIZE - y} | {
        name: rows[name].to_numpy()[doc] for name in rows.filter(["doc", "theme", "part"])
    }
