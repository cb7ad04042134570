"""`index.html`: one file that holds its data, style and script, and so opens from disk with no server."""

import base64
import hashlib
import html
import json
import os
from collections.abc import Hashable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path, PurePath
from string import Template
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

MOST_WORDS = 50
MOST_KEY_WORDS = 15
MOST_PHRASES = 48
# A text with no headline has its first paragraph for a title, and the page must hold no bodies.
LONGEST_TITLE = 160
SCRIPTS = ("common.js", "search.js", "overview.js", "documents.js")


def write_page(
    path: str | os.PathLike[str],
    *,
    name: str,
    counts: Mapping[str, int],
    documents: pd.DataFrame,
    top: pd.DataFrame,
    neighbours: pd.DataFrame,
    keyness: pd.DataFrame,
    collocations: pd.DataFrame,
    figures: Sequence[tuple[str | PurePath, str]],
    category_clouds: Mapping[Hashable, str | PurePath],
    notes: Sequence[str],
) -> None:
    """Write the page. Pictures are linked by their paths, which are relative to it."""
    groups = documents["category"].astype("str").fillna("")
    group_codes, group_names = pd.factorize(groups, sort=True)
    data = {
        "counts": {key: int(value) for key, value in counts.items()},
        "notes": list(notes),
        "figures": [(PurePath(figure).as_posix(), caption) for figure, caption in figures],
        "categories": _categories(group_names, np.bincount(group_codes), keyness, category_clouds),
        "phrases": _phrases(collocations),
        "documents": {**_documents(documents), "category": _packed(group_codes)},
        "top": _top_words(top, documents.index),
        "nearest": _nearest(neighbours, documents.index),
    }
    script = "\n".join(map(_asset, SCRIPTS))
    page = Template(_asset("page.html")).substitute(
        name=html.escape(name),
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # With no "<" in it, no text can end the element that holds the data.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    Path(path).write_bytes(page.encode(errors="replace"))


def _asset(name: str) -> str:
    return files("bbc_tfidf.report").joinpath("page_files").joinpath(name).read_text(encoding="utf-8")


def _packed(values: NDArray[Any]) -> dict[str, str]:
    """Numbers as the bytes of a JavaScript typed array, which is smaller and quicker than their digits."""
    dtype = np.dtype("f4") if values.dtype.kind == "f" else np.min_scalar_type(values.max(initial=0))
    raw = values.astype(dtype.newbyteorder("<")).tobytes()
    return {"type": dtype.name, "bytes": base64.b64encode(raw).decode()}


def _documents(documents: pd.DataFrame) -> dict[str, Any]:
    ids = pd.Series(documents.index.to_flat_index()).astype("str")
    titles = documents["title"].astype("str").fillna("")
    titles = titles.mask(titles.str.len() > LONGEST_TITLE, titles.str[: LONGEST_TITLE - 1] + "…")
    clouds = documents["cloud"].astype("str").fillna("").reset_index(drop=True)
    usual = clouds == "clouds/" + ids + ".png"
    return {
        "id": ids.tolist(),
        "title": titles.tolist(),
        "length": _packed(documents["length"].to_numpy(np.int64)),
        "usualCloud": _packed(usual.to_numpy(np.uint8)),
        "otherClouds": clouds[~usual & (clouds != "")].to_dict(),
    }


def _by_document(owners: NDArray[np.intp], n_docs: int) -> tuple[NDArray[np.intp], dict[str, str]]:
    """The rows to show, grouped by document, and where each document's rows start among them.

    `owners` holds each row's document number, or -1 for a row to leave out.
    """
    rows = np.argsort(owners, kind="stable")[np.count_nonzero(owners < 0) :]
    grouped = owners[rows]
    place = np.arange(len(rows)) - np.searchsorted(grouped, grouped)
    rows = rows[place < MOST_WORDS]
    return rows, _packed(np.searchsorted(owners[rows], np.arange(n_docs + 1)))


def _top_words(top: pd.DataFrame, docs: pd.Index) -> dict[str, Any]:
    rows, starts = _by_document(docs.get_indexer(top.index.get_level_values(0)), len(docs))
    codes, words = pd.factorize(top["word"].iloc[rows])
    return {
        "starts": starts,
        "words": words.tolist(),
        "word": _packed(codes),
        "count": _packed(top["count"].to_numpy(np.int64)[rows]),
        "weight": _packed(top["tfidf"].to_numpy(np.float64)[rows]),
    }


def _nearest(neighbours: pd.DataFrame, docs: pd.Index) -> dict[str, Any]:
    neighbours = neighbours.reindex(columns=["doc", "rank", "other", "cosine"]).sort_values("rank")
    others = docs.get_indexer(neighbours["other"])
    rows, starts = _by_document(np.where(others < 0, -1, docs.get_indexer(neighbours["doc"])), len(docs))
    return {
        "starts": starts,
        "other": _packed(others[rows]),
        "cosine": _packed(neighbours["cosine"].to_numpy(np.float64)[rows]),
    }


def _categories(
    names: pd.Index, sizes: NDArray[np.intp], keyness: pd.DataFrame, clouds: Mapping[Hashable, str | PurePath]
) -> list[dict[str, Any]]:
    key_words: dict[str, list[list[Any]]] = {}
    if len(keyness):
        # G² is signed, and a word that a category avoids is no key word of it.
        best = keyness[keyness["g2"] > 0].groupby(level=0, sort=False).head(MOST_KEY_WORDS)
        columns = best[["word", "count", "count_elsewhere", "g2"]].round({"g2": 1}).to_numpy(object).tolist()
        for category, row in zip(best.index.get_level_values(0), columns, strict=True):
            key_words.setdefault(str(category), []).append(row)
    paths = {str(category): PurePath(cloud).as_posix() for category, cloud in clouds.items()}
    return [
        {"name": name, "size": size, "cloud": paths.get(name), "words": key_words.get(name, [])}
        for name, size in zip(names.tolist(), sizes.tolist(), strict=True)
    ]


def _phrases(collocations: pd.DataFrame) -> list[list[Any]]:
    best = collocations.head(MOST_PHRASES).reindex(columns=["phrase", "count", "pmi", "g2"])
    return best.round({"pmi": 2, "g2": 1}).to_numpy(object).tolist()
