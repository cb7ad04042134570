"""Generated documents whose words, terms and breaks are known, and plain loops that count them."""

import random
from collections import Counter
from functools import cache
from typing import NamedTuple

import pandas as pd

import bbc_tfidf as bt

FAMILIES = {
    "moon": ["moon", "Moon", "moons"],
    "compani": ["company", "Companies", "companies"],
    "orbit": ["orbit", "orbited"],
    "bank": ["bank", "Bank"],
    "child": ["child", "children"],
    "café": ["café", "CAFÉ"],
    "москва": ["Москва"],
    "£5m": ["£5m"],
    None: ["the", "of", "The", "x"],
} | {word: [word] for word in ["sun", "star", "comet", "river", "film", "goal", "vote", "song", "tax", "oil"]}
TERM_OF = {word: term for term, words in FAMILIES.items() for word in words}
GAPS = [" "] * 16 + [", ", "; ", ". ", "! ", '." ', "\n", "\r\n", "\n\n", "  ", "/", "\u00a0"]


class Token(NamedTuple):
    word: str
    term: str | None
    gap: str
    """What follows the word."""


@cache
def stories(seed=0, n_docs=30, longest=60):
    """Each document's tokens, under names that are not in sorted order."""
    rng = random.Random(seed)
    words = list(TERM_OF)
    shares = [1 / (i + 4) for i in range(len(words))]

    def story():
        drawn = rng.choices(words, shares, k=rng.randint(3, longest))
        pairs = zip(drawn, [*drawn[1:], "end"], strict=True)
        return [
            Token(word, TERM_OF[word], _plain(word, rng.choice(GAPS), following)) for word, following in pairs
        ]

    return {f"d{i:03}": story() for i in rng.sample(range(n_docs), n_docs)}


def _plain(word, gap, following):
    """Where it would take judgement to say whether a sentence ends, a blank line says so."""
    is_capital = following[0].isupper()
    is_doubtful = ("\n" in gap and not following[0].islower()) or (gap == '." ' and not is_capital)
    return gap + "\n\n" * (is_doubtful or (word == "x" and "." in gap))


def text_of(tokens):
    return "".join(token.word + token.gap for token in tokens)


def table_of(docs):
    categories = [["tech", "arts", "sport"][i % 3] for i in range(len(docs))]
    return pd.DataFrame({"text": map(text_of, docs.values()), "category": categories}, index=list(docs))


def corpus_of(docs, recipe="standard"):
    return bt.preprocess(table_of(docs), recipe)


def terms_of(tokens):
    return [token.term for token in tokens if token.term]


def ends_sentence(token):
    return "." in token.gap or "!" in token.gap or token.gap.count("\n") > 1


def phrases_of(tokens, size):
    """Every run of `size` kept words with nothing but space between them."""
    runs = (tokens[i : i + size] for i in range(len(tokens) - size + 1))
    return [
        run
        for run in runs
        if all(token.term for token in run)
        and all(run[i].gap.isspace() and not ends_sentence(run[i]) for i in range(size - 1))
    ]


def phrase_terms(tokens, sizes):
    return [" ".join(terms_of(run)) for size in sizes for run in phrases_of(tokens, size)]


def pair_counts(docs, window):
    """How often each ordered pair of terms falls within the window."""
    if window == 1:
        return Counter(tuple(terms_of(run)) for tokens in docs.values() for run in phrases_of(tokens, 2))
    counts = Counter()
    for tokens in docs.values():
        for i, first in enumerate(tokens):
            for j in range(i + 1, min(i + window + 1, len(tokens))):
                if ends_sentence(tokens[j - 1]):
                    break
                if first.term and tokens[j].term:
                    counts[first.term, tokens[j].term] += 1
    return counts


def term_counts(token_lists):
    return Counter(term for tokens in token_lists for term in terms_of(tokens))


def dense(weights, corpus):
    """Weights as a document by term table, made by pandas alone."""
    return (
        weights["tfidf"].unstack(fill_value=0.0).reindex(corpus.docs.index, fill_value=0.0).sort_index(axis=1)
    )
