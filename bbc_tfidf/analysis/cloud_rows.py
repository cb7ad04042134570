"""A document's weights as its cloud shows them: names whole, and no empty words."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.annotate.grammar import bare, join_rows
from bbc_tfidf.base.arrays import Ints, Strings, column, encode, find, flags, ranges, strings
from bbc_tfidf.base.hashing import index_in
from bbc_tfidf.corpus import build_corpus, pair_index
from bbc_tfidf.languages.empty import is_empty
from bbc_tfidf.reading.documents import as_documents
from bbc_tfidf.text.recipe import Recipe


def cloud_rows(weights: pd.DataFrame, names: pd.DataFrame, recipe: Recipe) -> pd.DataFrame:
    """Rows of `tfidf` and of `names`, both indexed as they come, become `word, count, tfidf` by (doc, term).

    A name takes the place of its words, and weighs as much as its part in the heaviest of them. A word stays
    too if the document mostly uses it outside names. `recipe` is the one that made the weights.

    >>> from bbc_tfidf import names, preprocess, tfidf
    >>> corpus = preprocess(["Mr Cory Doctorow said 15 laws failed, and Doctorow left.", "Laws failed."])
    >>> cloud_rows(tfidf(corpus), names(corpus), corpus.recipe).loc[0, "word"].tolist()
    ['Cory Doctorow', 'failed', 'laws', 'left']
    """
    (docs, terms), (doc, term) = weights.index.levels, weights.index.codes
    written, count, weight = (
        strings(weights["word"]),
        weights["count"].to_numpy(),
        weights["tfidf"].to_numpy(),
    )
    name_doc = docs.get_indexer(names.index.levels[0])[names.index.codes[0]]
    name, used = pd.factorize(names.index.codes[1])
    spelt, name_count = strings(names.index.levels[1][used]), names["count"].to_numpy()
    word_terms, starts = _terms_of(spelt, recipe)

    # An element for each word of each name that has a row of weights.
    sizes = np.diff(starts)[name]
    owner = np.repeat(np.arange(len(name)), sizes)
    word_term = find(word_terms, strings(terms))[ranges(starts[name], sizes)]
    row = index_in(_pairs(name_doc[owner], word_term), _pairs(doc, term))
    owner, row = owner[row >= 0], row[row >= 0]

    in_names = np.bincount(row, name_count[owner], len(weights))
    has_capital = flags(pc.not_equal(pc.utf8_lower(written), written))
    is_taken = (in_names >= count) | has_capital & (3 * in_names >= count)
    name_weight = np.full(len(name), -np.inf)
    np.maximum.at(name_weight, owner, weight[row] * np.minimum(name_count[owner] / count[row], 1))
    # "TimeWarner" goes into "Time Warner". An acronym stays, since it is a whole name too.
    capitals = np.flatnonzero(has_capital & (in_names == 0))
    code, _ = encode(pa.concat_arrays([written.take(capitals), pc.replace_substring(spelt, " ", "")]))
    whole = index_in(
        _pairs(doc[capitals], code[: len(capitals)]), _pairs(name_doc, code[len(capitals) + name])
    )
    capitals, whole = capitals[whole >= 0], whole[whole >= 0]
    is_taken[capitals] = True
    np.maximum.at(name_weight, whole, weight[capitals])
    # Where "Apple" is outnumbered by "apple", the one term is shown once.
    name_weight[owner[(sizes[owner] == 1) & ~is_taken[row]]] = -np.inf
    words, shown = (
        np.flatnonzero(~is_taken & ~is_empty(written, recipe.language)),
        np.flatnonzero(name_weight > -np.inf),
    )

    code, all_terms = encode(pa.concat_arrays([strings(terms), join_rows(word_terms, starts, " ")]))
    doc, term = np.append(name_doc[shown], doc[words]), code[np.append(name[shown] + len(terms), term[words])]
    table = pd.DataFrame(
        {
            "word": column(pa.concat_arrays([spelt.take(name[shown]), bare(written.take(words))[0]])),
            "count": np.append(name_count[shown], count[words]),
            "tfidf": np.append(name_weight[shown], weight[words]),
        },
        index=pair_index(docs, doc, pd.Index(column(all_terms), name="term"), term),
    )
    # Of two names with the same terms, such as "Brit Award" and "Brit Awards", the first is the commoner.
    pairs = _pairs(doc, term)
    rows = np.flatnonzero(index_in(pairs, pairs) == np.arange(len(pairs)))
    return table.take(rows[np.argsort(doc[rows], kind="stable")])


def _pairs(doc: Ints, term: Ints) -> Ints:
    return (doc.astype(np.int64) << 32) + term + 1


def _terms_of(names: Strings, recipe: Recipe) -> tuple[Strings, Ints]:
    """The terms of each name's words, as a ragged array."""
    if not len(names):
        return names, np.zeros(1, np.int64)
    corpus = build_corpus(as_documents(pd.Series(column(names))), recipe)
    word, lexicon = corpus.words_at(), corpus.lexicon
    kept = np.flatnonzero(word >= 0)
    return lexicon.terms.take(lexicon.term_of[word[kept]]), np.searchsorted(kept, corpus.doc_starts())
