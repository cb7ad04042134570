"""The engine as a scikit-learn transformer."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from bbc_tfidf.base.arrays import Ints, find, strings
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.corpus import build_corpus, preprocess
from bbc_tfidf.corpus.counts import Counts
from bbc_tfidf.corpus.ngrams import phrase_sizes
from bbc_tfidf.corpus.tally import Collection
from bbc_tfidf.reading.documents import as_documents
from bbc_tfidf.text.recipe import Recipe
from bbc_tfidf.weighting.matrix import sparse
from bbc_tfidf.weighting.schemes import Scheme, as_scheme
from bbc_tfidf.weighting.weights import Pruning, Weights, count_terms, weights_of

# A vectorizer pickled by version 0.2 looks for `Collection` under this name.
sys.modules["bbc_tfidf.tally"] = sys.modules[Collection.__module__]


class Vectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Texts to a sparse matrix of weights, in the place of `TfidfVectorizer`. The options are `tfidf`'s.

    Fitting learns `recipe_` with its language, `terms_`, their commonest `words_`, and `idf_`, and no text.

    >>> vectorizer = Vectorizer().fit(["The moon orbits.", "Planets orbit."])
    >>> vectorizer.get_feature_names_out().tolist()
    ['moon', 'orbit', 'planet']
    >>> vectorizer.transform(["Moons and comets"]).toarray().tolist()
    [[1.0, 0.0, 0.0]]
    """

    def __init__(
        self,
        recipe: str | Recipe = "standard",
        scheme: str | Scheme = "sublinear",
        ngrams: int | tuple[int, int] = 1,
        min_df: int = 1,
        max_df_share: float = 1.0,
    ) -> None:
        self.recipe, self.scheme, self.ngrams = recipe, scheme, ngrams
        self.min_df, self.max_df_share = min_df, max_df_share

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        self._learn(X)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> csr_matrix:
        return self._matrix(*self._learn(X))

    def transform(self, X: Iterable[str]) -> csr_matrix:
        """Terms that the training texts lacked are left out."""
        check_is_fitted(self)
        corpus = build_corpus(as_documents(_in_order(X)), self.recipe_)
        counts, _ = count_terms(corpus, self._sizes, with_first=self._scheme.tf_rule.needs_positions)
        return self._matrix(counts, find(counts.lexicon.terms, self._terms))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The term of each column."""
        return self.terms_

    @property
    def terms_(self) -> np.ndarray:
        check_is_fitted(self)
        return self._terms.to_numpy(zero_copy_only=False)

    @property
    def words_(self) -> np.ndarray:
        check_is_fitted(self)
        return self._words.to_numpy(zero_copy_only=False)

    def _learn(self, texts: Iterable[str]) -> tuple[Counts, Ints]:
        """The training texts' counts, and the column of each of their terms."""
        corpus = preprocess(_in_order(texts), self.recipe)
        pruning = Pruning(self.min_df, self.max_df_share)
        weights, found = weights_of(corpus, self.scheme, ngrams=self.ngrams, **vars(pruning))
        lexicon, is_kept = found.lexicon, pruning.keeps(weights.collection)
        self._terms = strings(lexicon.terms.filter(is_kept))
        self._words = lexicon.words.take(lexicon.commonest(found.word_counts())[is_kept])
        self._scheme, self._sizes = as_scheme(self.scheme), phrase_sizes(self.ngrams)
        self._collection: Collection = replace(weights.collection, df=weights.collection.df[is_kept])
        self.recipe_, self.idf_ = corpus.recipe, weights.idf[is_kept]
        return weights.counts, np.where(is_kept, np.cumsum(is_kept, dtype=np.int32) - 1, -1)

    def _matrix(self, counts: Counts, column: Ints) -> csr_matrix:
        known = counts.only(column >= 0)
        weights = Weights(known, self._scheme, self._collection, np.append(self.idf_, 0).take(column))
        return sparse(weights.values()[-1], column.take(known.term), known.starts.copy(), len(self.idf_))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _in_order(texts: Any) -> Any:
    """The texts without their ids, which a resampled set repeats."""
    if isinstance(texts, pd.DataFrame) and texts.shape[1] == 1:
        texts = texts.iloc[:, 0]
    if isinstance(texts, pd.Series | pd.DataFrame):
        texts = texts.reset_index(drop=True)
        # A matrix has a row for each of the frame's, and so cannot have one for each answer.
        is_unnamed = isinstance(texts, pd.DataFrame) and "text" not in texts
        if is_unnamed and set(as_documents(texts)) - set(texts) >= {"row", "question"}:
            raise InputError("The DataFrame has several columns of text. Give one of them.")
        return texts
    if isinstance(texts, np.ndarray) and texts.shape[1:] == (1,):
        return texts[:, 0]
    return texts.values() if isinstance(texts, Mapping) else texts
