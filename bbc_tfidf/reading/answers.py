"""A document for each answer, where a table has several columns of text.

Rows stay whole until they have their ids and metadata, so that an answer's id is the same in any part.
"""

import pandas as pd

from bbc_tfidf.base.errors import InputError, notify
from bbc_tfidf.reading.record import Record, named

# Till then an answer is in a column named by this, its number, a space and its question.
ANSWER = "answer\0"
NAME_THEM = "Name each column to read with --text-column (text_column=)."


def answer_columns(rows: pd.DataFrame) -> list[str]:
    return [name for name in rows if str(name).startswith(ANSWER)]


def as_answers(rows: pd.DataFrame) -> pd.DataFrame:
    """The second answer of row 7 is `7/2`. A blank one gives no document."""
    if not (names := answer_columns(rows)):
        return rows
    shared = rows.drop(columns=names).rename(columns={"row": "row_", "question": "question_"})
    shared, frames = shared.assign(row=rows.index.astype("str")).reset_index(drop=True), []
    for name in names:
        number, question = name.removeprefix(ANSWER).split(" ", 1)
        answers = shared.assign(text=rows[name].array, question=question, doc=shared["row"] + f"/{number}")
        frames.append(answers[answers["text"].fillna("").str.strip() != ""])
    return pd.concat(frames).sort_index(kind="stable").set_index("doc")


def check_columns(record: Record) -> None:
    """Each table, and each part of a large one, is judged alone. They must come to the same columns."""
    found = {
        role: sorted({n for own, n in record.columns if own == role}) for role in ("text", "prose", "slight")
    }
    if found["prose"] and len(found["text"]) > 1:
        raise InputError(
            f"The tables of {record.source!r}, or their parts, have their text in different columns: "
            f"{named(found['text'])}. {NAME_THEM} Or give one table at a time."
        )
    if found["slight"]:
        notify(f"There is also some prose in {named(found['slight'])}, which is not read. {NAME_THEM}")
