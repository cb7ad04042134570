"""What the page searches: from a spelling to its term, and from a term or phrase to its documents.

Each is a sorted dictionary, cut into parts. The page is given the first key of each part.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import coo_matrix, csr_matrix

from bbc_tfidf.base.arrays import (
    Ints,
    Strings,
    alphabetical,
    blocks,
    encode,
    inverse,
    runs,
    starts_of,
    strings,
)
from bbc_tfidf.page.parts import Parts
from bbc_tfidf.report.listed import Listed, filter_columns, numbered_rows
from bbc_tfidf.report.saved import first_rows
from bbc_tfidf.search.ranking import MARGIN, RARE
from bbc_tfidf.search.spellings import Key, Spellings
from bbc_tfidf.search.syntax import nodes_of
from bbc_tfidf.text.chain import terms_of
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.text.sentences import STOPS, SURE_STOPS
from bbc_tfidf.text.words import DOMAINS
from bbc_tfidf.weighting.schemes import SCHEMES

FORMS_A_PART = 8000
ENTRIES_A_PART = 100_000
ROW_COST = 12
"""A row's strings take about as long to load as this many entries."""
ENTRIES_AT_ONCE = 8_000_000
"""For more than this, the counts are read more than once."""


def write_lookup(parts: Parts, listed: Listed, recipe: Recipe) -> dict[str, Any]:
    """Write the parts, and return what the page needs to find them and to read a query."""
    saved, language = listed.saved, recipe.language_rules
    known = saved.table("index/spellings", ["word", "term", "count"])
    words = strings(known["word"])
    spellings = Spellings(words, strings(known["term"]), recipe)
    phrases = saved.table("index/phrases")["key"] if "index/phrases" in saved else []
    headlines = (text for rows in listed.rows("index/headlines", ["headline"]) for text in rows["headline"])
    columns = filter_columns(first_rows(saved.batches("documents"), len(listed)).set_index("doc"))
    for i, name in enumerate(columns.names):
        parts.write(f"column-{i}", dict(zip(["codes", "values"], columns.cells(name), strict=True)))
    # A headline is only words, whatever quotes, dashes and capitals it has.
    parts.write("headlines", [text for text in headlines if nodes_of(text, columns.names)])
    return {
        "spellings": _write_spellings(parts, spellings, words, known["count"].to_numpy()),
        "accented": _write_accented(parts, spellings),
        "columns": list(columns.names),
        "terms": _write_terms(parts, listed, spellings, len(words)),
        "phrases": _write_phrases(parts, listed, strings(phrases)),
        "dropped": _dropped(recipe),
        "splitsPunctuation": recipe.split_punctuation,
        "stripsSymbols": recipe.strip_symbols,
        "domains": DOMAINS,
        "acronyms": language.acronyms,
        "stops": STOPS + SURE_STOPS,
        "isTidy": language.is_tidy,
        "letters": list(language.letters.items()),
        "elision": language.elision,
        "ending": language.ending,
        "k1": SCHEMES["bm25"].k1,
        "b": SCHEMES["bm25"].b,
        "meanLength": listed.lengths.mean(),
        "margin": MARGIN,
        "rare": RARE,
    }


def _typed(words: list[str], recipe: Recipe) -> list[tuple[str, str | None]]:
    """Each word in the usual cases, with its term. Only the chain can tell these apart."""
    cases = sorted({case for word in words for case in (word, word.lower(), word.capitalize())})
    return list(zip(cases, terms_of(strings(cases), recipe).to_pylist(), strict=True))


def _dropped(recipe: Recipe) -> list[str]:
    own = () if isinstance(recipe.stop_words, bool) else recipe.stop_words
    typed = _typed([*recipe.language_rules.stop_words, *recipe.extra_stop_words, *own], recipe)
    return [word for word, term in typed if term is None]


def _ranks(values: Strings) -> Ints:
    """Equal for equal strings, and in their order."""
    codes, distinct = encode(values)
    return inverse(alphabetical(distinct))[codes]


def _write_spellings(parts: Parts, spellings: Spellings, words: Strings, counts: Ints) -> list[str]:
    forms, terms = strings(spellings.table["form"]), strings(spellings.table["term"])
    rows = pd.DataFrame({"form": _ranks(forms), "term": _ranks(terms), "count": counts[spellings.word]})
    rows["count"] = rows.groupby(["form", "term"])["count"].transform("sum")
    pairs = rows.drop_duplicates(["form", "term"]).sort_values(
        ["form", "count", "term"], ascending=[True, False, True]
    )
    starts, firsts = runs(pairs["form"].to_numpy()), []
    form_of_word = rows["form"].to_numpy()[: len(words)]
    for number, block in enumerate(blocks(starts, FORMS_A_PART)):
        own = pairs[starts[block.start] : starts[block.stop]]
        # Where a form has several terms, as "AIDS" and "aids" have, the capitals that are typed decide.
        unclear = own[own["form"].duplicated()]
        written = words.filter(np.isin(form_of_word, unclear["form"])).to_pylist()
        plain = forms.take(unclear.index.to_numpy()).to_pylist()
        part = {
            "keys": forms.take(own.index.to_numpy()).to_pylist(),
            "term": terms.take(own.index.to_numpy()).to_pylist(),
            "count": own["count"].to_numpy(),
            "typed": _typed([*written, *plain, *map(str.upper, plain)], spellings.recipe),
        }
        parts.write(f"spellings-{number}", part)
        firsts += part["keys"][:1]
    return firsts


def _write_accented(parts: Parts, spellings: Spellings) -> list[str]:
    forms = sorted(spellings.accented)
    for number, first in enumerate(range(0, len(forms), FORMS_A_PART)):
        keys = forms[first : first + FORMS_A_PART]
        terms = [[spellings.name(Key(form, term)) for term in spellings.accented[form]] for form in keys]
        parts.write(f"accented-{number}", {"keys": keys, "terms": terms})
    return forms[::FORMS_A_PART]


def _write_terms(parts: Parts, listed: Listed, spellings: Spellings, n_words: int) -> list[str]:
    """A term has a row for each of its spellings, and for each compound that it is a part of."""
    rows = spellings.table.select(["term", "form", "word"]).rename_columns(["keys", "form", "word"])
    return _write_postings(parts, "terms", rows, _Counts(listed, "index/word_counts", "word", n_words))


def _write_phrases(parts: Parts, listed: Listed, keys: Strings) -> list[str]:
    if not len(keys):
        return []
    rows = pa.table({"keys": keys, "phrase": np.arange(len(keys))})
    return _write_postings(
        parts, "phrases", rows, _Counts(listed, "index/phrase_counts", "phrase", len(keys))
    )


class _Counts:
    """A table of `doc`, a number for what is counted, and `count`, to be read by what is counted."""

    def __init__(self, listed: Listed, name: str, column: str, size: int) -> None:
        self._listed, self._name, self.column = listed, name, column
        self.n_docs = np.zeros(size, np.int64)
        for _, number, _ in self._batches():
            self.n_docs += np.bincount(number, minlength=size)

    def _batches(self) -> Iterator[Ints]:
        columns = [self.column, "count"]
        for rows in numbered_rows(self._listed.saved, self._name, columns, len(self._listed)):
            yield rows[["doc", *columns]].to_numpy(np.int32).T

    def of(self, numbers: Ints) -> csr_matrix:
        """A row of counts by document for each of these."""
        is_wanted = np.zeros(len(self.n_docs), bool)
        is_wanted[numbers] = True
        found = [batch.compress(is_wanted[batch[1]], axis=1) for batch in self._batches()]
        doc, number, count = np.hstack([np.zeros((3, 0), np.int32), *found])
        return coo_matrix((count, (number, doc)), (len(is_wanted), len(self._listed))).tocsr()[numbers]


def _write_postings(parts: Parts, name: str, rows: pa.Table, counts: _Counts) -> list[str]:
    ranks = _ranks(strings(rows["keys"]))
    order = np.argsort(ranks, kind="stable")
    rows, key_starts = rows.take(order), runs(ranks[order])
    number = rows[counts.column].to_numpy()
    costs = starts_of(counts.n_docs[number] + ROW_COST)
    edges = key_starts[[0, *(block.stop for block in blocks(costs[key_starts], ENTRIES_A_PART))]]
    for group in blocks(costs[edges], ENTRIES_AT_ONCE):
        first = edges[group.start]
        held = counts.of(number[first : edges[group.stop]])
        for i in range(group.start, group.stop):
            own, matrix = rows[edges[i] : edges[i + 1]], held[edges[i] - first : edges[i + 1] - first]
            sizes = np.diff(matrix.indptr)
            # Each document is given by its distance from the one before, which packs far smaller.
            gaps, opening = np.diff(matrix.indices, prepend=0), matrix.indptr[:-1][sizes > 0]
            gaps[opening] = matrix.indices[opening]
            labels = {
                column: values.to_numpy() if pa.types.is_integer(values.type) else values.to_pylist()
                for column, values in zip(own.column_names, own.columns, strict=True)
            }
            parts.write(f"{name}-{i}", labels | {"sizes": sizes, "gaps": gaps, "count": matrix.data})
    return rows["keys"].take(edges[:-1]).to_pylist()
