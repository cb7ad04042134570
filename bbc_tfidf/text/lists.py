"""The word lists that ship with the package. `scripts/build_lexicon.py` makes them."""

from functools import cache
from pathlib import Path

import pyarrow as pa

from bbc_tfidf.arrays import Strings, strings

DATA = Path(__file__).parent / "data"

# NLTK lists the halves of "won't" and "haven't". Contractions stay whole here, so these are real words.
NOT_STOP_WORDS = {"don", "haven", "ma", "shan", "won"}
MORE_STOP_WORDS = {"cannot", "eg", "ie", "noone", "us"}


@cache
def stop_list(rules: str) -> frozenset[str]:
    """NLTK's English stop words, as they are for "blog" and mended for "standard"."""
    words = frozenset((DATA / "stop_words.txt").read_text(encoding="utf-8").split())
    return words if rules == "blog" else (words - NOT_STOP_WORDS) | MORE_STOP_WORDS


@cache
def lemma_table(name: str) -> tuple[Strings, Strings]:
    """Forms and their lemmas: "nouns" as NLTK's lemmatiser has them, or the "irregular" forms."""
    from pyarrow import csv

    table = csv.read_csv(
        DATA / f"{name}.tsv.gz",
        parse_options=csv.ParseOptions(delimiter="\t", quote_char=False),
        convert_options=csv.ConvertOptions(column_types={"form": pa.string(), "lemma": pa.string()}),
    )
    return strings(table["form"]), strings(table["lemma"])
