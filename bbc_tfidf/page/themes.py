"""The themes, and the map of the documents."""

from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.report.listed import Listed
from bbc_tfidf.report.saved import TableFiles

MOST_POINTS = 5000
MAP_SIZE = 1000
N_COLOURS = 12


def themes_and_map(listed: Listed) -> dict[str, Any]:
    themes, points = _themes(listed.saved), _map(listed)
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
        {"number": theme, "label": label, "size": size, "phrases": list(phrases)}
        for theme, label, size, phrases in themes[["label", "size", "phrases"]].itertuples()
    ]


def _map(listed: Listed) -> dict[str, Any] | None:
    points = np.column_stack([listed.column("index/map", axis, np.nan) for axis in "xy"])
    doc = np.flatnonzero(np.isfinite(points).all(axis=1))
    if not len(doc):
        return None
    doc = np.sort(np.random.default_rng(0).permutation(doc)[:MOST_POINTS])
    least, span = points[doc].min(axis=0), np.ptp(points[doc], axis=0)
    shares = np.divide(points[doc] - least, span, out=np.full((len(doc), 2), 0.5), where=span > 0)
    x, y = np.rint(MAP_SIZE * shares).astype(int).T
    return {"doc": doc, "x": x, "y": MAP_SIZE - y, "theme": listed.column("themes", "theme", 0)[doc]}
