"""From a raw word to its weight, step by step."""

from typing import Any

import numpy as np
import pandas as pd

from bbc_tfidf.base.arrays import strings
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.corpus import Corpus, analyse, checked, doc_number
from bbc_tfidf.text.chain import WHY_DROPPED, trace
from bbc_tfidf.weighting.schemes import Scheme, as_scheme, lead_terms
from bbc_tfidf.weighting.weights import row_norms, weights_of

Step = tuple[str, str]


def explain(
    corpus: Corpus, doc: Any, word: str, *, scheme: str | Scheme = "standard", phrase: bool = False
) -> pd.DataFrame:
    """A row for each step, as `step, value`: what the chain makes of the word, then the arithmetic.

    Several words are explained as a key phrase, and so is one word with `phrase`.

    >>> from bbc_tfidf import preprocess
    >>> explain(preprocess(["The moon", "The sun"]), 0, "The,").iloc[-1].tolist()
    ['drop_stop_words', 'dropped: it was a stop word']
    """
    row, scheme = doc_number(checked(corpus), doc), as_scheme(scheme)
    if not isinstance(word, str):
        raise InputError(f"Give a word or phrase to explain, not {word!r}.")
    query, term_in_corpus = analyse([word], corpus)
    spellings = query.distinct_tokens().spellings().take(query.tokens_at()).to_pylist() or [""]
    if phrase or len(spellings) > 1:
        from bbc_tfidf.analysis.phrase_details import phrase_steps

        return pd.DataFrame(phrase_steps(corpus, doc, word), columns=["step", "value"])

    steps = [("written", word)]
    for step, words in trace(strings(spellings), corpus.recipe):
        if words.null_count:
            steps.append((step, f"dropped: it {WHY_DROPPED[step]}"))
            break
        steps.append((step, words[0].as_py()))
    else:
        steps += _arithmetic(corpus, row, term_in_corpus[0], scheme)
    return pd.DataFrame(steps, columns=["step", "value"])


def _arithmetic(corpus: Corpus, row: int, term: int, scheme: str | Scheme) -> list[Step]:
    weights = weights_of(corpus, scheme)[0].block(slice(row, row + 1))
    counts, rules, collection = weights.counts, weights.scheme, weights.collection
    entry = np.flatnonzero(counts.term == term)
    df = collection.df[term] if term >= 0 else 0
    count = counts.count[entry].sum()
    steps = [("count", f"{count}"), ("length", f"{counts.lengths[0]}")]
    steps += [("df", f"{df}"), ("N", f"{collection.n_docs}")]
    if count == 0:
        return [*steps, ("tfidf", f"0: the word is not in {'this document' if df else 'the corpus'}")]

    tfs, idfs, weighted = weights.values()
    tf, idf, weight = (f"{values[entry[0]]:.6g}" for values in (tfs, idfs, weighted))
    if rules.tf_rule.needs_positions:
        steps += [(name, f"{values[entry[0]]}") for name, values in lead_terms(counts).items()]
    numbers = dict(steps) | {"k1": rules.k1, "b": rules.b, "mean_length": f"{collection.mean_length:.6g}"}
    steps.append(("tf", _worked(rules.tf_rule.formula.format(**numbers), tf)))
    steps.append(("idf", _worked(rules.idf_rule.formula.format(**numbers), idf)))
    product = f"{tf} * {idf}"
    if rules.norm and (norm := row_norms(tfs * idfs, counts.starts, rules.norm)[0]):
        steps.append((f"{rules.norm} norm", f"{norm:.6g}"))
        product += f" / {norm:.6g}"
    return [*steps, ("tfidf", _worked(product, weight))]


def _worked(sum_: str, answer: str) -> str:
    return answer if sum_ == answer else f"{sum_} = {answer}"
