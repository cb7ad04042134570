"""The documents that hold each phrase that the page may show, so that every one of them leads somewhere.

`index/phrases` has each phrase's key. `index/phrase_counts` has a row for each phrase in each document, and
gives both by their row numbers. They do not tell where a word stands, so no text can be rebuilt from them.
"""

from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import blocks, column, starts_of, strings
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.kept import CORPUS, WORDS, Key
from bbc_tfidf.report.listed import Listed
from bbc_tfidf.report.tables import part_writer
from bbc_tfidf.report.workspace import Workspace
from bbc_tfidf.search.phrase_tree import Matcher, PhraseTree
from bbc_tfidf.search.spellings import Spellings
from bbc_tfidf.text.typed import split_typed

MOST_WORDS = 16
PLACES_AT_ONCE = 1 << 18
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
    lexicon = work.kept[WORDS].lexicon
    spellings = Spellings(lexicon.words, lexicon.terms.take(lexicon.term_of), work.settings.recipe)
    # Each chunk is split once, and the phrases share its tokens.
    split = cache(lambda chunk: split_typed(chunk, spellings.recipe))
    typed = [[token for chunk in phrase.split() for token in split(chunk)] for phrase in phrases.to_pylist()]
    typed = [tokens for tokens in typed if 1 < len(tokens) <= MOST_WORDS]
    keys = spellings.keys(token.word for tokens in typed for token in tokens)
    work.kept[TREE] = tree = PhraseTree.of(typed, keys, spellings)
    counted.write("index/phrases", pd.DataFrame({"key": column(tree.keys)}))
    counted.over_parts(
        _count, any, "Indexing", starts_of(np.array(counted.totals.sizes)).tolist(), len(documents)
    )


def _count(work: Workspace, first_docs: list[int], n_listed: int, number: int) -> bool:
    with part_writer(work, "index/phrase_counts", number) as write:
        write(pa.table(dict.fromkeys(["doc", "phrase", "count"], np.zeros(0, np.int64))))
        if first_docs[number] < n_listed:
            matcher = Matcher(work.kept[TREE], corpus := work.kept[CORPUS.of(number)])
            starts = corpus.doc_starts()[: n_listed - first_docs[number] + 1]
            for docs in blocks(starts, PLACES_AT_ONCE):
                phrase, spans = matcher.at(np.arange(starts[docs.start], starts[docs.stop]))
                pairs, count = np.unique((corpus.locate(spans.first)[0] << 32) + phrase, return_counts=True)
                doc, phrase = np.divmod(pairs, 1 << 32)
                write(pa.table({"doc": doc + first_docs[number], "phrase": phrase, "count": count}))
    return True
