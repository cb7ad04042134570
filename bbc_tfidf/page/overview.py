"""What the page says of the collection as a whole. All but the categories is in `index.html` itself."""

from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.corpus.groups import NO_GROUP
from bbc_tfidf.page.themes import themes_and_map
from bbc_tfidf.report.listed import Listed
from bbc_tfidf.report.saved import TableFiles

MOST_NAMES = 60
MOST_PHRASES = 36
MOST_PAIRS = 36
TRENDS_EACH_WAY = 6
MOST_KEY_WORDS = 15
MOST_WITH_KEY_WORDS = 5000
MOST_ALIKE = 10
COMMONEST = 12
RANKS_DRAWN = 120


def overview(listed: Listed) -> dict[str, Any]:
    saved, names = listed.saved, listed.saved.table("index/names").reset_index()
    themes = themes_and_map(listed)
    return {
        **themes,
        "names": _records(
            names[:MOST_NAMES].sort_values("count", ascending=False, kind="stable"), "name", "count"
        ),
        # Names have a list of their own, but a collection with no themes opens with this one, and needs them.
        "phrases": _phrases(listed, names["name"][: None if themes["themes"] else 0]),
        "pairs": _pairs(saved),
        "trends": _trends(saved),
        "courses": _courses(saved),
        "alike": _alike(saved),
        "words": _words(saved),
    }


def _records(table: pd.DataFrame, *columns: str) -> list[list[Any]]:
    return table[list(columns)].to_numpy(object).tolist()


def _phrases(listed: Listed, names: pd.Series) -> dict[str, Any]:
    """Those that are key phrases of the most documents, each in its usual spelling, but for these names."""
    totals = pd.DataFrame({"term": [], "word": [], "count": [], "docs": []})
    for rows in listed.rows("key_phrases", ["term", "word", "count"]):
        rows = rows.drop(columns="doc").assign(docs=1)
        rows = pd.concat([totals, rows]) if len(totals) else rows
        totals = rows.groupby(["term", "word"], sort=False).sum().reset_index()
    totals = totals[~totals["word"].isin(names)]
    totals = totals.assign(all_docs=totals.groupby("term", sort=False)["docs"].transform("sum"))
    best = totals.nlargest(20 * MOST_PHRASES, "all_docs", keep="all")
    best = best.sort_values(["all_docs", "docs", "count", "word"], ascending=[False, False, False, True])
    rows = _records(best.drop_duplicates("term")[:MOST_PHRASES], "word", "all_docs")
    return {"butNames": len(names) > 0, "rows": rows}


def _pairs(saved: TableFiles) -> list[list[Any]]:
    if "collocations" not in saved:
        return []
    return _records(saved.table("collocations", ["phrase", "count"])[:MOST_PAIRS], "phrase", "count")


def _trends(saved: TableFiles) -> dict[str, list[str]] | None:
    if "trends" not in saved or (table := saved.table("trends", ["word", "change"])).empty:
        return None
    ways = {"rising": table["change"] > 0, "falling": table["change"] < 0}
    return {way: table["word"][rows][:TRENDS_EACH_WAY].tolist() for way, rows in ways.items()}


def _courses(saved: TableFiles) -> list[list[Any]] | None:
    """The rates of the words of `_trends`, where those are from the documents' start to their end."""
    if "index/courses" not in saved:
        return None
    rates = saved.table("index/courses").round(1)
    return [[word, rates.loc[word].tolist()] for words in (_trends(saved) or {}).values() for word in words]


def _alike(saved: TableFiles) -> dict[str, Any] | None:
    if "index/similarity" not in saved:
        return None
    means = saved.table("index/similarity")
    first, second = np.triu_indices(len(means), 1)
    names = means.index.astype(str).where(means.index != NO_GROUP, "")
    pairs = pd.DataFrame(
        {"first": names[first], "second": names[second], "mean": means.to_numpy()[first, second].round(4)}
    )
    best = pairs.dropna().sort_values("mean", ascending=False, kind="stable")[:MOST_ALIKE]
    return {"among": len(means), "pairs": _records(best, "first", "second", "mean")}


def _words(saved: TableFiles) -> dict[str, Any]:
    """The commonest terms, and the count at ranks that are evenly spread on a log scale."""
    table = saved.table("index/spellings", ["word", "term", "count"])
    table["total"] = table.groupby("term", sort=False)["count"].transform("sum")
    counts = -np.sort(-table["total"][~table["term"].duplicated()].to_numpy())
    ranks = np.unique(np.geomspace(1, len(counts), RANKS_DRAWN).round().astype(int))
    leading = table[table["total"] >= counts[:COMMONEST][-1]]
    leading = leading.sort_values(["total", "count", "word"], ascending=[False, False, True])
    return {
        "commonest": _records(leading.drop_duplicates("term")[:COMMONEST], "word", "total"),
        "rank": ranks.tolist(),
        "count": counts[ranks - 1].tolist(),
    }


def category_cards(
    key_words: pd.DataFrame, sizes: dict[str, int], clouds: dict[str, str]
) -> list[dict[str, Any]]:
    """Largest first, each with its key words: `word, count`."""
    largest = sorted(sizes, key=lambda name: -sizes[name])
    words: dict[str, list[list[Any]]] = {name or NO_GROUP: [] for name in largest[:MOST_WITH_KEY_WORDS]}
    best = key_words.groupby(level=0, sort=False).head(MOST_KEY_WORDS)
    for name, row in zip(best.index.get_level_values(0), _records(best, "word", "count"), strict=True):
        words.get(name, []).append(row)
    return [
        {"name": name, "size": sizes[name], "cloud": clouds.get(name), "words": words.get(name or NO_GROUP)}
        for name in largest
    ]
