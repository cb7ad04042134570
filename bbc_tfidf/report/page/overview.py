"""What the page says of the collection as a whole. All but the categories is in `index.html` itself."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from bbc_tfidf.arrays import find, strings
from bbc_tfidf.groups import NO_GROUP
from bbc_tfidf.report.page.listed import Listed
from bbc_tfidf.report.page.themes import themes_and_map
from bbc_tfidf.report.saved import Saved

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
    saved, names = listed.saved, _totals(listed, "names", ["name"])
    return {
        **themes_and_map(listed),
        "names": _records(_best(names, ["count", "docs"], "name", MOST_NAMES), "name", "count"),
        "phrases": _phrases(listed, names["name"]),
        "pairs": _pairs(saved),
        "trends": _trends(saved),
        "alike": _alike(saved),
        "words": _words(saved),
    }


def _records(table: pd.DataFrame, *columns: str) -> list[list[Any]]:
    return table[list(columns)].to_numpy(object).tolist()


def _totals(listed: Listed, name: str, by: list[str]) -> pd.DataFrame:
    """For each value of some columns, its `count` and the `docs` that have a row with it."""
    totals = pd.DataFrame(columns=[*by, "count", "docs"])
    for rows in listed.rows(name, [*by, "count"]):
        rows = rows.drop(columns="doc").assign(docs=1)
        totals = (pd.concat([totals, rows]) if len(totals) else rows).groupby(by, sort=False).sum().reset_index()
    return totals


def _best(table: pd.DataFrame, by: list[str], label: str, most: int) -> pd.DataFrame:
    if len(table) > most:
        table = table.nlargest(most, by[0], keep="all")
    return table.sort_values([*by, label], ascending=[False] * len(by) + [True])[:most]


def _phrases(listed: Listed, names: pd.Series) -> dict[str, Any]:
    """Those that are among the best of the most documents. With no key phrases, top words stand in."""
    are_phrases = "key_phrases" in listed.saved
    totals = _totals(listed, "key_phrases" if are_phrases else "top_terms", ["term", "word"])
    # Names have a list of their own. Small collections, which have no themes, open with this one and need them.
    if but_names := "themes" in listed.saved and len(names) > 0:
        totals = totals[find(strings(totals["word"]), strings(names)) < 0]
    totals = totals.assign(all_docs=totals.groupby("term", sort=False)["docs"].transform("sum"))
    spellings = _best(totals, ["all_docs", "docs", "count"], "word", 20 * MOST_PHRASES)
    best = spellings.drop_duplicates("term")[:MOST_PHRASES]
    return {"arePhrases": are_phrases, "butNames": but_names, "rows": _records(best, "word", "all_docs")}


def _pairs(saved: Saved) -> list[list[Any]]:
    if "collocations" not in saved:
        return []
    return _records(saved.table("collocations", ["phrase", "count"])[:MOST_PAIRS], "phrase", "count")


def _trends(saved: Saved) -> dict[str, list[str]] | None:
    if "trends" not in saved or (table := saved.table("trends", ["word", "change"])).empty:
        return None
    ways = {"rising": table["change"] > 0, "falling": table["change"] < 0}
    return {way: table["word"][rows][:TRENDS_EACH_WAY].tolist() for way, rows in ways.items()}


def _alike(saved: Saved) -> dict[str, Any] | None:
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


def _words(saved: Saved) -> dict[str, Any]:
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


def category_cards(saved: Saved, sizes: dict[str, int], clouds: dict[str, str]) -> list[dict[str, Any]]:
    """Largest first, each with its key words: `word, count, count_elsewhere`."""
    largest = sorted(sizes, key=lambda name: -sizes[name])
    words: dict[str, list[list[Any]]] = {name or NO_GROUP: [] for name in largest[:MOST_WITH_KEY_WORDS]}
    if "keyness" in saved and len(sizes) > 1:
        table = saved.table("keyness", where=pc.field("g2") > 0).reset_index()
        table = table[table["category"].isin(words)]
        if "docs" in table:
            # A word of one document says little of a category, unless it has no other.
            n_docs = table["category"].map({name or NO_GROUP: size for name, size in sizes.items()})
            table = table[(table["docs"] > 1) | (n_docs == 1)]
        best = table.groupby("category", sort=False).head(MOST_KEY_WORDS)
        for name, *row in _records(best, "category", "word", "count", "count_elsewhere"):
            words[name].append(row)
    return [
        {"name": name, "size": sizes[name], "cloud": clouds.get(name), "words": words.get(name or NO_GROUP)}
        for name in largest
    ]
