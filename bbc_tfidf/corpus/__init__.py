"""Documents and a recipe become a stream of tokens."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.base.arrays import (
    Flags,
    Ints,
    Strings,
    column,
    count_codes,
    encode,
    find,
    read_only,
    row_numbers,
)
from bbc_tfidf.base.errors import InputError, notify, unknown
from bbc_tfidf.base.terminal import escape_controls
from bbc_tfidf.corpus.counts import Counts, Occurrences, count
from bbc_tfidf.corpus.spans import Spans, Stretches, stretches_of
from bbc_tfidf.languages.detect import Evidence, choose_language, evidence_in
from bbc_tfidf.languages.table import AUTO
from bbc_tfidf.reading.documents import as_documents
from bbc_tfidf.text.chain import WHY_DROPPED, step_that_drops_all, terms_of
from bbc_tfidf.text.lexicon import Lexicon, build_lexicon
from bbc_tfidf.text.recipe import Recipe, as_recipe
from bbc_tfidf.text.sentences import find_sentence_ends
from bbc_tfidf.text.shouting import with_shouted
from bbc_tfidf.text.split import cut
from bbc_tfidf.text.tokens import Tokens

T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents, the recipe that cleaned them, their vocabulary and their tokens. It never changes.

    The tokens of all the documents form one stream, dropped words included. A *place* is a token's number
    in that stream, and a *position* its number in its own document.
    """

    _docs: pd.DataFrame
    recipe: Recipe
    """Its `language` is the one that was used, and never "auto"."""
    _tokens: Tokens
    _found: Occurrences
    _dropped: Strings
    _spelling_of: Ints
    _evidence: Evidence
    _notice: str | None
    _indexes: dict[Any, Any] = field(default_factory=dict)

    @property
    def docs(self) -> pd.DataFrame:
        """The documents. Changing this table does not change the corpus."""
        return self._docs.copy(deep=False)

    @property
    def ids(self) -> pd.Index:
        return self._found.docs.view()

    @property
    def lexicon(self) -> Lexicon:
        return self._found.lexicon

    @cached_property
    def counts(self) -> Counts:
        """Terms counted by document."""
        return count(self._found)

    @property
    def vocabulary(self) -> pd.DataFrame:
        """A row for each term: its commonest `word`, its `count`, and the `df` documents that hold it."""
        return vocabulary_table(self.lexicon, self.word_counts(), self.counts.df)

    def occurrences(self) -> Occurrences:
        """The single words, ready to be counted."""
        return self._found

    def word_counts(self) -> Ints:
        """How often each word of the lexicon occurs."""
        return self._found.word_counts()

    def doc_starts(self) -> Ints:
        """The first place of each document, and the end of the last."""
        return self._found.starts

    def locate(self, places: Ints) -> tuple[Ints, Ints]:
        """The number of each place's document, and its position there."""
        doc = np.searchsorted(self._found.starts, places, side="right") - 1
        return doc, places - self._found.starts[doc]

    def distinct_tokens(self) -> Tokens:
        return self._tokens

    def tokens_at(self, places: Ints | None = None) -> Ints:
        """The number among the distinct tokens of what stands at these places, or at all."""
        return self._found.stream if places is None else self._found.stream.take(places)

    def words_of_tokens(self) -> Ints:
        """Each distinct token's word in the lexicon, or -1 if the recipe drops it."""
        return self._found.word_of

    def spellings(self) -> Strings:
        """The words of the lexicon, and after them the spellings that the recipe drops."""
        return pa.concat_arrays([self.lexicon.words, self._dropped])

    def spellings_at(self, places: Ints | None = None) -> Ints:
        """The number among `spellings()` of what stands at these places, or at all."""
        return self._spelling_of.take(self.tokens_at(places))

    def evidence(self) -> Evidence:
        """What tells the language, for `choose_language`. It is empty if the recipe named one."""
        return self._evidence.copy()

    def index(self, build: Callable[..., T], *options: Any) -> T:
        """`build(corpus, *options)`, made on first use and then kept. A pickle leaves it out."""
        key = (build, *options)
        if key not in self._indexes:
            self._indexes[key] = build(self, *options)
        return self._indexes[key]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_indexes": {}}

    def words_at(self, places: Ints | None = None) -> Ints:
        """The word in the lexicon at these places, or at all, with -1 where it was dropped."""
        return self._found.word_of.take(self.tokens_at(places))

    @cached_property
    def sentence_ends(self) -> Flags:
        """Whether each place is the last of its sentence. That of a document always is."""
        return read_only(find_sentence_ends(self._tokens, self._found.stream, self._found.starts))

    @property
    def sentences(self) -> Spans:
        end = np.flatnonzero(self.sentence_ends) + 1
        return Spans(np.append(0, end)[:-1], end)

    def in_texts(self, spans: Spans, *, with_marks: bool = False) -> Stretches:
        """Where spans stand in `docs["text"]`: from word to word, or with the punctuation at their edges."""
        stream, starts = self._found.stream, self._found.starts
        return stretches_of(spans, with_marks, self._tokens, stream, starts, texts_of(self._docs))

    def emptied_by(self) -> str | None:
        """The step of the chain that dropped the last word, if none is left."""
        return None if len(self.lexicon.terms) else step_that_drops_all(self._tokens.spellings(), self.recipe)

    def __len__(self) -> int:
        return len(self._docs)

    def __repr__(self) -> str:
        vocabulary = self.vocabulary
        lines = [
            f"Corpus: {len(self):,} documents, {vocabulary['count'].sum():,} words kept, "
            f"{len(vocabulary):,} terms, recipe {self.recipe}"
        ]
        lines.append(f"  language: {self.recipe.language_rules}")
        sizes = self._docs["category"].value_counts().drop("", errors="ignore").sort_index()
        if len(sizes):
            listed = [f"{name} {size:,}" for name, size in sizes.head(8).items()]
            lines.append(f"  categories: {', '.join(listed)}{', …' * (len(sizes) > 8)}")
        lines.append(f"  commonest words: {', '.join(vocabulary.nlargest(8, 'count')['word'].str[:30])}")
        if n_empty := int((self.counts.lengths == 0).sum()):
            lines.append(f"  documents with no terms: {n_empty:,}")
        return "\n".join(map(escape_controls, lines))


def vocabulary_table(lexicon: Lexicon, word_counts: Ints, df: Ints) -> pd.DataFrame:
    words = lexicon.words.take(lexicon.commonest(word_counts))
    table = {"word": column(words), "count": lexicon.term_counts(word_counts), "df": df}
    return pd.DataFrame(table, index=pd.Index(column(lexicon.terms), name="term"))


def preprocess(docs: Any, recipe: str | Recipe = "standard") -> Corpus:
    """Split and clean documents: a table from `load`, or a Series, dict or list of strings.

    >>> preprocess(["The moon orbits the earth.", "Moons orbit planets."])
    Corpus: 2 documents, 6 words kept, 4 terms, recipe standard
      language: English (en)
      commonest words: moon, orbit, earth, planets
    """
    corpus = build_corpus(as_documents(docs), as_recipe(recipe))
    if step := corpus.emptied_by():
        raise nothing_left(step)
    if corpus._notice:
        notify(corpus._notice)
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
    if recipe.rules == "blog":
        recipe = recipe.but(language="en")
    distinct, seen, stream, starts = cut(texts_of(docs), recipe)
    spelling, spellings = encode(distinct.spellings())
    evidence: Evidence = Counter()
    notice = None
    if recipe.language == AUTO:
        evidence = evidence_in(spellings, np.bincount(spelling, seen).astype(np.int64))
        language, notice = choose_language(evidence)
        recipe = recipe.but(language=language)
    distinct, elided = distinct.in_language(recipe)
    distinct = with_shouted(distinct, seen, spelling, spellings, stream, starts)
    if len(changed := np.array([*elided, *distinct.shouted], int)):
        spelling, spellings = _respelt(spelling, spellings, changed, distinct)

    lexicon, word_of = build_lexicon(spellings, terms_of(spellings, recipe))
    found = Occurrences(docs.index, lexicon, stream, starts, word_of[spelling])
    dropped = np.flatnonzero(word_of < 0)
    word_of[dropped] = len(lexicon.words) + np.arange(len(dropped))
    return Corpus(
        docs, recipe, distinct, found, spellings.take(dropped), read_only(word_of[spelling]), evidence, notice
    )


def _respelt(spelling: Ints, spellings: Strings, changed: Ints, distinct: Tokens) -> tuple[Ints, Strings]:
    """`encode(distinct.spellings())`, from what that was before a few tokens changed or were added."""
    code, words = encode(distinct.only(changed).spellings())
    number = find(words, spellings).copy()
    is_new = number < 0
    number[is_new] = len(spellings) + np.arange(is_new.sum())
    spelling = np.resize(spelling, len(distinct))
    spelling[changed] = number[code]
    spellings = pa.concat_arrays([spellings, words.filter(is_new)])
    is_used = count_codes(spelling, len(spellings)) > 0
    return (np.cumsum(is_used) - 1).take(spelling), spellings.filter(is_used)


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
    word, starts, lexicon = checked(corpus).words_at(), corpus.doc_starts(), corpus.lexicon
    kept = np.flatnonzero(word >= 0)
    doc, word = row_numbers(np.searchsorted(kept, starts)), word[kept]
    position = kept - starts[doc]
    index = pair_index(corpus.ids, doc, pd.RangeIndex(position.max() + 1, name="position"), position)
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
    row = corpus.ids.get_loc(doc) if pd.api.types.is_hashable(doc) and doc in corpus.ids else None
    if not isinstance(row, int | np.integer):
        raise unknown("document", doc, corpus.ids)
    return int(row)


def analyse(texts: list[str], corpus: Corpus) -> tuple[Corpus, Ints]:
    """Queries cleaned by a corpus's recipe, and for each of their terms its number in the corpus, or -1."""
    queries = build_corpus(as_documents(texts), corpus.recipe)
    return queries, find(queries.lexicon.terms, corpus.lexicon.terms)
