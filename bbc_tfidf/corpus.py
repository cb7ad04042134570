"""Documents and a recipe become arrays of tokens."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.arrays import Ints, column, encode, find, row_numbers
from bbc_tfidf.counts import Counts, Occurrences, count
from bbc_tfidf.errors import InputError, unknown
from bbc_tfidf.reading.documents import as_documents
from bbc_tfidf.terminal import harmless
from bbc_tfidf.text.chain import WHY_DROPPED, last_straw, terms_of
from bbc_tfidf.text.lexicon import Lexicon, build_lexicon
from bbc_tfidf.text.pieces import Pieces, cut
from bbc_tfidf.text.recipe import Recipe, as_recipe

NO_GROUP = "(none)"


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents, the recipe that cleaned them, their vocabulary and their tokens. It never changes."""

    _docs: pd.DataFrame
    recipe: Recipe
    pieces: Pieces
    words: Occurrences
    """The stream of pieces, one for each position, dropped words included."""

    @property
    def docs(self) -> pd.DataFrame:
        """The documents. Changing this table does not change the corpus."""
        return self._docs.copy(deep=False)

    @property
    def lexicon(self) -> Lexicon:
        return self.words.lexicon

    @cached_property
    def counts(self) -> Counts:
        """Terms counted by document."""
        return count(self.words)

    @property
    def vocabulary(self) -> pd.DataFrame:
        """A row for each term: its commonest `word`, its `count`, and the `df` documents that hold it."""
        return vocabulary_table(self.lexicon, self.words.word_counts(), self.counts.df)

    def __len__(self) -> int:
        return len(self._docs)

    def __repr__(self) -> str:
        vocabulary = self.vocabulary
        lines = [
            f"Corpus: {len(self):,} documents, {vocabulary['count'].sum():,} words kept, "
            f"{len(vocabulary):,} terms, recipe {self.recipe}"
        ]
        sizes = self._docs["category"].value_counts().drop("", errors="ignore").sort_index()
        if len(sizes):
            listed = [f"{name} {size:,}" for name, size in sizes.head(8).items()]
            lines.append(f"  categories: {', '.join(listed)}{', …' * (len(sizes) > 8)}")
        lines.append(f"  commonest words: {', '.join(vocabulary.nlargest(8, 'count')['word'].str[:30])}")
        if n_empty := int((self.counts.lengths == 0).sum()):
            lines.append(f"  documents with no terms: {n_empty:,}")
        return "\n".join(map(harmless, lines))


def vocabulary_table(lexicon: Lexicon, word_counts: Ints, df: Ints) -> pd.DataFrame:
    words = lexicon.words.take(lexicon.commonest(word_counts))
    table = {"word": column(words), "count": lexicon.term_counts(word_counts), "df": df}
    return pd.DataFrame(table, index=pd.Index(column(lexicon.terms), name="term"))


def preprocess(docs: Any, recipe: str | Recipe = "standard") -> Corpus:
    """Split and clean documents: a table from `load`, or a Series, dict or list of strings.

    >>> preprocess(["The moon orbits the earth.", "Moons orbit planets."])
    Corpus: 2 documents, 6 words kept, 4 terms, recipe standard
      commonest words: moon, orbit, earth, planets
    """
    corpus = build_corpus(as_documents(docs), as_recipe(recipe))
    if len(corpus.lexicon.terms) == 0:
        raise nothing_left(last_straw(corpus.pieces.spellings(), corpus.recipe))
    # Nearly every question needs these, so the wait comes once, here.
    _ = corpus.counts.df
    return corpus


def nothing_left(step: str) -> InputError:
    if step == "split":
        return InputError("No terms are left after the step 'split': the documents hold no words.")
    return InputError(
        f"No terms are left after the step {step!r}: every word that reached it {WHY_DROPPED[step]}. "
        "The 'plain' recipe keeps more."
    )


def build_corpus(docs: pd.DataFrame, recipe: Recipe) -> Corpus:
    """`preprocess` without its checks, for queries and parts of a corpus, which may have no terms."""
    pieces, stream, starts = cut(texts_of(docs), recipe)
    spelling, spellings = encode(pieces.spellings())
    lexicon, word_of = build_lexicon(spellings, terms_of(spellings, recipe))
    stream.flags.writeable = starts.flags.writeable = False
    return Corpus(docs, recipe, pieces, Occurrences(docs.index, lexicon, stream, starts, word_of[spelling]))


def texts_of(docs: pd.DataFrame) -> pa.ChunkedArray:
    texts = pa.array(docs["text"])
    return texts if isinstance(texts, pa.ChunkedArray) else pa.chunked_array([texts])


def tokens(corpus: Corpus) -> pd.DataFrame:
    """A row for each kept word. Positions count from 0, and skip the words that were dropped.

    >>> tokens(preprocess(["Companies of Leeds"]))
                       word     term
    doc position
    0   0         Companies  compani
        2             Leeds     leed
    """
    found, lexicon = checked(corpus).words, corpus.lexicon
    word = found.word_of[found.stream]
    kept = np.flatnonzero(word >= 0)
    doc, word = row_numbers(np.searchsorted(kept, found.starts)), word[kept]
    position = kept - found.starts[doc]
    index = pair_index(found.docs, doc, pd.RangeIndex(position.max() + 1, name="position"), position)
    terms = lexicon.terms.take(lexicon.term_of[word])
    return pd.DataFrame({"word": column(lexicon.words.take(word)), "term": column(terms)}, index=index)


def pair_index(outer: pd.Index, outer_codes: Ints, inner: pd.Index, inner_codes: Ints) -> pd.MultiIndex:
    """A two-level index straight from codes, so that no label is hashed."""
    names = [outer.name, inner.name]
    return pd.MultiIndex([outer, inner], [outer_codes, inner_codes], names=names, verify_integrity=False)


def checked(corpus: Corpus) -> Corpus:
    if not isinstance(corpus, Corpus):
        raise InputError(f"Expected a Corpus, not a {type(corpus).__name__}. Make one with preprocess(docs).")
    return corpus


def doc_number(corpus: Corpus, doc: Any) -> int:
    """The row of the document of that name."""
    docs = corpus.words.docs
    if not pd.api.types.is_hashable(doc) or doc not in docs:
        raise unknown("document", doc, docs)
    return int(docs.get_indexer([doc])[0])


def groups_of(corpus: Corpus, by: str) -> tuple[Ints, pd.Index]:
    """Each document's group by a column, and the groups' names. Those with no value form one group."""
    docs = corpus.docs
    if not isinstance(by, str) or by not in docs.columns:
        raise unknown("column", by, docs.columns)
    values = docs[by]
    if by == "term":
        raise InputError("'term' names the terms in every result. Rename that column to group by it.")
    if values.dtype == object and not values.map(pd.api.types.is_hashable).all():
        raise InputError(
            f"The column {by!r} holds lists or the like. Group by one with a single value a row."
        )
    if (missing := values.isna() | values.eq("")).any():
        values = values.astype("str").mask(missing, NO_GROUP)
    group, names = pd.factorize(values, sort=True)
    return group, pd.Index(np.asarray(names) if names.dtype == "category" else names, name=by)


def analyse(texts: list[str], corpus: Corpus) -> tuple[Corpus, Ints]:
    """Queries cleaned by a corpus's recipe, and for each of their terms its number in the corpus, or -1."""
    queries = build_corpus(as_documents(texts), corpus.recipe)
    return queries, find(queries.lexicon.terms, corpus.lexicon.terms)
