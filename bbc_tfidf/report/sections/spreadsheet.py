"""`report.xlsx`, for colleagues with Excel."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import column, runs, strings
from bbc_tfidf.report.presentation import Presentation
from bbc_tfidf.report.saved import TableFiles, first_rows
from bbc_tfidf.report.workbook import MOST_ROWS, write_workbook

SEPARATOR = "; "
KEY_WORD_COLUMNS = {
    "count": "count here",
    "count_elsewhere": "count elsewhere",
    "docs": "documents",
    "g2": "G²",
}


def present(shown: Presentation) -> None:
    saved, n_docs = shown.saved, shown.counts["documents"]
    documents = first_rows(saved.batches("documents"), MOST_ROWS).set_index("doc")
    labels = first_rows(saved.batches("themes", ["label"]), MOST_ROWS).set_index("doc")["label"]
    unit = "parts" if "parts" in shown.counts else "documents"
    if unit == "parts":
        # A document goes under the theme that most of its parts have.
        labels = labels.groupby(saved.table("index/map")["parent"]).agg(lambda own: own.mode()[0])
    table = documents[["title", "category"]].assign(
        theme=labels,
        **{
            "key phrases": _listed(saved, "key_phrases", documents),
            "top words": _listed(saved, "top_terms", documents),
        },
    )
    others = documents.drop(columns=["title", "category", "length", "n_terms", "cloud"])
    themes = saved.table("index/themes").drop(columns="heading").rename(columns={"size": unit})
    key_words = shown.key_words.reset_index().filter(["category", "word", *KEY_WORD_COLUMNS])
    sheets = {
        "Documents": table.join(others, rsuffix="_").reset_index(),
        "Themes": themes.assign(phrases=themes["phrases"].map(SEPARATOR.join)).reset_index(),
        "Names": saved.table("index/names").reset_index().set_axis(["name", "mentions", "documents"], axis=1),
        "Key words": key_words.rename(columns=KEY_WORD_COLUMNS),
    }
    notes = []
    for name, n_rows in {"Documents": n_docs, "Key words": len(key_words)}.items():
        if n_rows > MOST_ROWS:
            notes.append(f"{name} in report.xlsx stops at Excel's limit: {MOST_ROWS:,} of {n_rows:,} rows.")
            shown.tell(notes[-1])
    sheets = {name: rows[:MOST_ROWS] for name, rows in sheets.items()}
    write_workbook(
        saved.folder / "report.xlsx", sheets | ({"Notes": pd.DataFrame({"note": notes})} if notes else {})
    )


def _listed(saved: TableFiles, name: str, documents: pd.DataFrame) -> pd.Series:
    """Each of these documents' words in a table, on one line."""
    lines = [pd.Series([], pd.Index([], "str"), "str")]
    for rows in saved.batches(name, ["word"]):
        if rows["doc"].iloc[0] not in documents.index:
            break
        starts = runs(pd.factorize(rows["doc"])[0])
        words = pa.LargeListArray.from_arrays(starts, strings(rows["word"]))
        joined = pc.binary_join(words, pa.scalar(SEPARATOR, pa.large_string()))
        lines.append(pd.Series(column(joined), rows["doc"].array[starts[:-1]]))
    return pd.concat(lines)
