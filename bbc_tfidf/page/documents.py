"""What the page knows of each document: columns for all, and cards, details and texts for a few at a time."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds

from bbc_tfidf.base.arrays import Ints, column, label_ranks, starts_of, strings
from bbc_tfidf.corpus.periods import Periods, find_strays, period_names
from bbc_tfidf.page.parts import Parts
from bbc_tfidf.report.listed import Listed
from bbc_tfidf.report.saved import first_rows
from bbc_tfidf.report.sections.texts import OF_TOKENS

DOCUMENTS_A_PART = 512
TEXT_A_PART = 300_000
"""Characters."""
ON_A_CARD = 6
MOST_TOP_WORDS = 100
MOST_NAMES = 24
NOT_FIELDS = ("doc", "category", "title", "text", "length", "n_terms", "cloud", "date")


def write_documents(parts: Parts, listed: Listed, categories: list[str]) -> dict[str, Any]:
    """Write the parts, and return what the page needs to find them."""
    table = first_rows(listed.saved.batches("documents"), len(listed))
    dates = table.get("date")
    dates = dates if dates is not None and dates.notna().any() else None
    fields = [name for name in table if name not in NOT_FIELDS]
    period, periods, shown = (np.zeros(len(listed), int), None, "") if dates is None else _periods(dates)
    by_document = {
        "length": listed.lengths,
        "words": listed.column("index/headlines", "words", 0),
        "order": label_ranks(pd.Index(column(listed.ids))),
        "category": pd.Index(categories).get_indexer(table["category"]),
        "theme": listed.column("themes", "theme", 0),
        "fit": listed.column("themes", "fit", 0.0),
        "period": period,
    }
    parts.write("columns", by_document | {"categories": categories})
    parts.write("ids", listed.ids.to_pylist())
    _write_cards(parts, listed, table, pd.Series(shown, table.index), fields)
    return {
        "n": len(listed),
        "aPart": DOCUMENTS_A_PART,
        "fields": fields,
        "periods": periods,
        "texts": _write_texts(parts, listed) if "index/texts" in listed.saved else None,
    }


def _periods(dates: pd.Series) -> tuple[Ints, dict[str, Any], list[str]]:
    """Each document's period from 1, or 0 with no date. Then the periods, and each date as it is shown."""
    real = dates.mask(dates.isin(find_strays(dates).index))
    periods, known = Periods.over(real), real.dropna().dt
    # Bare years are stored as their first days, and must not be shown as those.
    unit = "D" if (known.day > 1).any() else "M" if (known.month > 1).any() else "Y"
    shown = pd.Series(dates.to_numpy().astype(f"M8[{unit}]").astype(str)).mask(dates.isna(), "")
    labels = period_names(periods.starts, periods.every)
    span = {"first": shown[real.idxmin()], "last": shown[real.idxmax()]}
    return periods.of(real) + 1, {"unit": periods.every, "labels": labels, **span}, shown.tolist()


def _write_cards(
    parts: Parts, listed: Listed, table: pd.DataFrame, dates: pd.Series, fields: list[str]
) -> None:
    def runs(name: str, columns: list[str], most: int | None = None) -> Iterator[pd.DataFrame]:
        return _by_part(listed.rows(name, columns, most), columns, len(listed))

    def neighbours() -> Iterator[pd.DataFrame]:
        for rows in listed.rows("index/neighbours", ["other", "cosine"]):
            other = listed.numbers(rows["other"])
            yield rows.assign(other=other)[other >= 0]

    tables = zip(
        runs("index/headlines", ["headline"]),
        runs("key_phrases", ["word", "count"], MOST_TOP_WORDS),
        runs("top_terms", ["word", "count", "tfidf"], MOST_TOP_WORDS),
        runs("names", ["name", "count"], MOST_NAMES + 1),
        _by_part(neighbours(), ["other", "cosine"], len(listed)),
        strict=True,
    )
    for number, (headlines, phrases, top, names, nearest) in enumerate(tables):
        own = table[number * DOCUMENTS_A_PART : (number + 1) * DOCUMENTS_A_PART]
        leading = phrases[["doc", "word"]]
        if len(lacking := top.loc[~top["doc"].isin(phrases["doc"]), ["doc", "word"]]):
            leading = pd.concat([leading, lacking]).sort_values("doc", kind="stable")
        cards = {
            "id": own["doc"].tolist(),
            "date": dates[own.index].tolist(),
            "headline": strings(headlines["headline"]).to_pylist(),
            "leading": _ragged(leading.groupby("doc").head(ON_A_CARD), len(own)),
        }
        parts.write(f"cards-{number}", cards)
        lists = {"phrases": phrases, "top": top, "names": names, "nearest": nearest}
        details = {name: _ragged(rows, len(own)) for name, rows in lists.items()}
        shown = [_as_text(own[name]) for name in fields]
        parts.write(f"details-{number}", details | {"cloud": _as_text(own["cloud"]), "fields": shown})


def _as_text(values: pd.Series) -> list[str]:
    return values.astype("str").fillna("").tolist()


def _by_part(batches: Iterable[pd.DataFrame], columns: list[str], n_docs: int) -> Iterator[pd.DataFrame]:
    """The rows of each part's documents, which are numbered from 0 within it."""
    batches, held = filter(len, batches), pd.DataFrame(columns=["doc", *columns], dtype=int)
    for first in range(0, n_docs, DOCUMENTS_A_PART):
        end = first + DOCUMENTS_A_PART
        while (held.empty or held["doc"].iloc[-1] < end) and (batch := next(batches, None)) is not None:
            held = pd.concat([held, batch]) if len(held) else batch
        n_rows = held["doc"].searchsorted(end)
        own, held = held[:n_rows], held[n_rows:]
        yield own.assign(doc=own["doc"] - first)


def _ragged(rows: pd.DataFrame, n_docs: int) -> dict[str, Any]:
    columns = {
        name: values.to_numpy() if values.dtype.kind in "iuf" else pa.array(values).to_pylist()
        for name, values in rows.drop(columns="doc").items()
    }
    return {"starts": np.searchsorted(rows["doc"], np.arange(n_docs + 1)).tolist(), **columns}


def _write_texts(parts: Parts, listed: Listed) -> list[int]:
    """Returns the number of the first document in each part."""
    batches = ds.dataset(str((listed.saved.folder / "index" / "texts.parquet").absolute())).to_batches(
        batch_size=64, batch_readahead=1, fragment_readahead=1, use_threads=False
    )
    texts = (text for batch in batches for text in batch.to_pandas().to_dict("records"))
    firsts, held, size = [0], [], 0
    for doc, text in zip(range(len(listed)), texts, strict=False):
        held.append(text)
        if (size := size + len(text["text"])) >= TEXT_A_PART or doc == len(listed) - 1:
            parts.write(f"texts-{len(firsts) - 1}", _with_tokens(held))
            firsts.append(doc + 1)
            held, size = [], 0
    return firsts[:-1]


def _with_tokens(texts: list[dict[str, Any]]) -> dict[str, Any]:
    """A word's start and end are each given by the step from the one before, which packs far smaller."""
    steps = []
    for own in texts:
        edges = np.maximum.accumulate(np.stack([own["start"], own["end"]], axis=1).ravel())
        if not own["text"].isascii():
            # JavaScript counts such a character as two.
            is_wide = np.frombuffer(own["text"].encode("utf-32-le"), "<u4") > 0xFFFF
            edges = edges + np.flatnonzero(is_wide).searchsorted(edges)
        steps.append(np.diff(edges, prepend=0))
    return {
        "text": [own["text"] for own in texts],
        "starts": starts_of(np.array([len(own["word"]) for own in texts])),
        "steps": np.concatenate(steps),
        **{name: np.concatenate([own[name] for own in texts]) for name in OF_TOKENS[2:]},
    }
