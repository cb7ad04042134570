"""The documents that hold each phrase that the page may show, so that every one of them leads somewhere.

`index/phrases` has each phrase's key. `index/phrase_counts` has a row for each phrase in each document, and
gives both by their row numbers. They do not tell where a word stands, so no text can be rebuilt from them.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import column, starts_of, strings
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.kept import CORPUS, Key
from bbc_tfidf.report.listed import Listed
from bbc_tfidf.report.tables import part_writer
from bbc_tfidf.report.workspace import Workspace
from bbc_tfidf.search.phrase_tree import PhraseTree

TREE = Key[PhraseTree]("phrase tree")
OF_DOCUMENTS = {"key_phrases": "word", "names": "name", "top_terms": "word"}
OF_THE_WHOLE = {
    "index/names": "name",
    "index/theme_phrases": "word",
    "trends": "word",
    "collocations": "phrase",
}
"""Each table that may hold phrases, and its column with them as they are written."""


def tabulate(counted: CountedParts) -> None:
    """It must come after the sections that write those tables."""
    work, saved = counted.work, counted.saved()
    documents = Listed.of(saved, sum(counted.totals.sizes))
    found = [saved.table(name, [of]).reset_index()[of] for name, of in OF_THE_WHOLE.items() if name in saved]
    for name, of in OF_DOCUMENTS.items():
        if name != "top_terms" or work.settings.ngrams[1] > 1:
            found += [rows[of].drop_duplicates() for rows in documents.rows(name, [of])]
    phrases = pc.unique(pa.concat_arrays([strings([]), *map(strings, found)]))
    work.kept[TREE] = tree = PhraseTree.of(phrases, work.settings.recipe)
    counted.write("index/phrases", pd.DataFrame({"key": column(tree.keys)}))
    counted.over_parts(
        _count, any, "Indexing", starts_of(np.array(counted.totals.sizes)).tolist(), len(documents)
    )


def _count(work: Workspace, first_docs: list[int], n_listed: int, number: int) -> bool:
    found: Iterable[Any] = [np.zeros((3, 0), np.int64)]
    if first_docs[number] < n_listed:
        found = work.kept[TREE].count(work.kept[CORPUS.of(number)])
    with part_writer(work, "index/phrase_counts", number) as write:
        for doc, phrase, count in found:
            table = pa.table({"doc": doc + first_docs[number], "phrase": phrase, "count": count})
            write(table.filter(pc.field("doc") < n_listed))
    return True
