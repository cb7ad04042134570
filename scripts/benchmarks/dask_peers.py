"""What people would run on Dask without this package, on two workers of 1.5 GB.

Usage: python dask_peers.py hashing|pipeline SOURCE OUT
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from dask import bag
from distributed import Client, LocalCluster
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer

LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "worker_dashboard_address": "127.0.0.1:0",
}


def hashing(parts: bag.Bag, out: Path) -> None:
    """HashingVectorizer on each part, as dask-ml runs it. It stops at df: no terms, weights or tables."""

    def frequencies(part: Path) -> Any:
        matrix = HashingVectorizer(stop_words="english").transform(pd.read_parquet(part)["text"])
        return np.bincount(matrix.indices, minlength=matrix.shape[1])

    np.save(out / "df.npy", parts.map(frequencies).sum().compute())


def pipeline(parts: bag.Bag, out: Path) -> None:
    """Count each part, add up df, then write the weights and each document's top ten to Parquet."""

    def count(part: Path) -> tuple[int, pd.Series]:
        docs, vectorizer = pd.read_parquet(part), CountVectorizer(stop_words="english")
        entries, terms = vectorizer.fit_transform(docs["text"]).tocoo(), vectorizer.get_feature_names_out()
        doc, term = (
            pd.Categorical.from_codes(entries.row, docs["id"]),
            pd.Categorical.from_codes(entries.col, terms),
        )
        pd.DataFrame({"doc": doc, "term": term, "count": entries.data}).to_pickle(out / f"{part.stem}.counts")
        return len(docs), pd.Series(np.bincount(entries.col), terms)

    def add(tallies: Any) -> tuple[int, pd.Series]:
        sizes, dfs = zip(*tallies, strict=True)
        return sum(sizes), pd.concat(dfs).groupby(level=0, sort=False).sum()

    def weigh(part: Path, total: tuple[int, pd.Series]) -> None:
        table, (n_docs, df) = pd.read_pickle(out / f"{part.stem}.counts"), total
        idf = np.log(n_docs / df.reindex(table["term"].cat.categories).to_numpy())[table["term"].cat.codes]
        table["tfidf"] = table["count"] / table.groupby("doc")["count"].transform("sum") * idf
        table.to_parquet(out / f"tfidf.{part.name}")
        table.sort_values("tfidf", ascending=False).groupby("doc").head(10).to_parquet(
            out / f"top.{part.name}"
        )

    parts.map(weigh, parts.map(count).reduction(add, add)).compute()


if __name__ == "__main__":
    job, source, folder = sys.argv[1:]
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, memory_limit="1.5GB", **LOOPBACK) as cluster,
        Client(cluster),
    ):
        files = bag.from_sequence(sorted(Path(source).glob("*.parquet")), partition_size=3)
        {"hashing": hashing, "pipeline": pipeline}[job](files, Path(folder))
