"""`queries.toml`, which the library, a saved report and the page are all held to."""

import tomllib
from pathlib import Path

import pandas as pd

TABLE = tomllib.loads(Path(__file__).with_name("queries.toml").read_text("utf-8"))
ANSWERS = TABLE["answers"] | TABLE["answers_from_texts"]
FAULTS = TABLE["faults"] | {"(" * 5000 + "a OR b": 52, "NOT " * 5000 + "a": 205}


def source_in(folder):
    pd.DataFrame(TABLE["documents"]).to_csv(folder / "queries.csv", index=False)
    return folder / "queries.csv"
