"""Why a phrase has its score."""

from typing import Any

import numpy as np

from bbc_tfidf.analysis.key_phrases import with_collection
from bbc_tfidf.analysis.phrase_scores import (
    Scores,
    best_entries,
    powers_for,
    rarities,
    score_entries,
    word_weights,
)
from bbc_tfidf.annotate.batches import Batch, batch_of
from bbc_tfidf.annotate.candidates import Candidates, PhraseCounts, count_phrases
from bbc_tfidf.annotate.mentions import find_mentions
from bbc_tfidf.annotate.repeats import nested
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.hashing import keys_of
from bbc_tfidf.corpus import Corpus, analyse, doc_number

Step = tuple[str, str]
REASONS = {
    "words": "the sum of its words' weights",
    "standing": "{free} of {count} times a noun phrase in its own right",
    "position": "first at position {first}",
    "single": "one word",
    "everyday": "opens with an everyday word",
    "inside": "its words are in longer phrases too",
    "length": "over two words",
    "acronym": "an acronym",
    "person": "seems to be a person's name",
    "passing": "a name, which matters less the less it is mentioned",
    "crowded": "two better phrases have the same heaviest word",
}


def phrase_steps(corpus: Corpus, doc: Any, phrase: str, *, reference: Any = None) -> list[Step]:
    """The steps from a phrase as written to its score and rank in a document, as (step, value).

    >>> from bbc_tfidf import preprocess
    >>> phrase_steps(preprocess(["Gordon Brown spoke. Mr Brown left."]), 0, "Brown")[:3]
    [('written', 'Brown'), ('phrase', 'Gordon Brown'), ('term', 'gordon brown')]
    """
    corpus, collection = with_collection(corpus, reference)
    number = doc_number(corpus, doc)
    if not isinstance(phrase, str):
        raise InputError(f"Give one phrase to explain, not {phrase!r}.")
    batch = batch_of(corpus, slice(number, number + 1))
    grammar, entries, steps = batch.grammar, count_phrases(batch, find_mentions(batch)), [("written", phrase)]
    candidates = Candidates(corpus.ids, corpus.lexicon, grammar.language, grammar.wording, [entries])
    written, terms = (
        texts.to_pylist() for texts in candidates.written_and_terms(entries, np.arange(len(entries.doc)))
    )
    if (row := _entry_of(phrase, corpus, batch, entries)) is None:
        return [*steps, ("score", "none: it is no noun phrase or name of this document")]

    rarity = rarities(collection)
    scores, weights = (
        score_entries(entries, rarity, powers_for(grammar.language)),
        word_weights(entries, rarity),
    )
    steps += [("phrase", written[row]), ("term", terms[row]), ("count", f"{entries.count[row]}")]
    steps.append(("N", f"{collection.n_docs}"))
    for word, term in zip(
        entries.words[entries.starts[row] : entries.starts[row + 1]], terms[row].split(" "), strict=True
    ):
        facts = f"count {entries.word_count[word]}, df {collection.df[entries.word_term[word]]}"
        steps.append(
            (f"weight of {term}", f"{weights[word]:.6g}: {facts}, commonness {entries.word_uses[word]}")
        )
    numbers = {name: getattr(entries, name)[row] for name in ("free", "count", "first")}
    factors = {name: f"{np.exp(logs[row]):.6g}" for name, logs in scores.factors.items() if logs[row]}
    steps += [(name, f"{factor}: {REASONS[name].format(**numbers)}") for name, factor in factors.items()]
    steps.append(("score", f"{' * '.join(factors.values())} = {scores.score[row]:.6g}"))
    return [*steps, ("rank", _rank(entries, scores, row, written))]


def _entry_of(phrase: str, corpus: Corpus, batch: Batch, entries: PhraseCounts) -> int | None:
    """The entry with the phrase's terms, or else that of the name for which they stand."""
    query, known = analyse([phrase], corpus)
    words = query.words_at()
    terms = known[query.lexicon.term_of[words[words >= 0]]]
    if not len(terms):
        return None
    key = keys_of(np.zeros(1, int), terms, np.zeros(1, int), np.array([len(terms)]))
    seeds, starts = np.zeros(len(entries.doc), int), entries.starts
    own = keys_of(seeds, entries.word_term[entries.words], starts[:-1], np.diff(starts))
    kept = np.flatnonzero(batch.term >= 0)
    first, end = (kept.searchsorted(edge - batch.origin) for edge in entries.spans)
    as_written = keys_of(np.zeros(len(first), int), batch.term[kept], first, end - first)
    return next(
        (int(row) for row in [*np.flatnonzero(own == key), *entries.span_entry[as_written == key]]), None
    )


def _rank(entries: PhraseCounts, scores: Scores, row: int, written: list[str]) -> str:
    rows, _ = best_entries(entries, scores, len(written))
    if not scores.repeats[row]:
        return f"{rows.tolist().index(row) + 1}"
    longer, shorter = nested(entries.words, entries.starts)
    rivals = {*longer[shorter == row], *shorter[longer == row]}
    return f"none: it repeats {next(written[better] for better in rows if better in rivals)!r}"
