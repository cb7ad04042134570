"""Why a phrase has its score, and where it stands."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.analysis.key_phrases import with_collection
from bbc_tfidf.analysis.phrase_scores import (
    Scores,
    best_entries,
    powers_for,
    rarities,
    score_entries,
    word_weights,
)
from bbc_tfidf.annotate.batches import Batch, batch_of, read_batches
from bbc_tfidf.annotate.candidates import Candidates, PhraseCounts, entries_of
from bbc_tfidf.annotate.grammar import grammar_of
from bbc_tfidf.annotate.mentions import find_mentions
from bbc_tfidf.annotate.noun_phrases import Phrasings, find_phrasings
from bbc_tfidf.annotate.repeats import nested
from bbc_tfidf.base.arrays import Ints, column, starts_of, strings
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.hashing import index_in, keys_of, term_keys
from bbc_tfidf.corpus import Corpus, analyse, checked, doc_number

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
    grammar = corpus.index(grammar_of)
    batch = batch_of(corpus, grammar, slice(number, number + 1))
    entries, steps = entries_of(batch), [("written", phrase)]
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
    as_written, as_counted = _span_keys(find_phrasings(batch, find_mentions(batch)), first_doc=0)
    keys = np.append(key, as_counted[as_written == key])
    seeds, starts = np.zeros(len(entries.doc), int), entries.starts
    rows = index_in(keys, keys_of(seeds, entries.word_term[entries.words], starts[:-1], np.diff(starts)))
    return next((int(row) for row in rows if row >= 0), None)


def _rank(entries: PhraseCounts, scores: Scores, row: int, written: list[str]) -> str:
    rows, _ = best_entries(entries, scores, len(written))
    if not scores.repeats[row]:
        return f"{rows.tolist().index(row) + 1}"
    longer, shorter = nested(entries.words, entries.starts)
    rivals = {*longer[shorter == row], *shorter[longer == row]}
    return f"none: it repeats {next(written[better] for better in rows if better in rivals)!r}"


def _span_keys(phrasings: Phrasings, first_doc: int) -> tuple[Ints, Ints]:
    """Each span's key by its own terms, and by those of the phrase that it counts under."""
    words = phrasings.runs.words
    own = keys_of(
        words.doc[phrasings.first] + first_doc,
        words.term,
        phrasings.first,
        phrasings.last - phrasings.first + 1,
    )
    of_phrase = np.zeros(phrasings.n_phrases, np.uint64)
    of_phrase[phrasings.phrase[~phrasings.is_short]] = own[~phrasings.is_short]
    return own, of_phrase[phrasings.phrase]


def phrase_places(corpus: Corpus, phrases: pd.DataFrame) -> pd.DataFrame:
    """A row for each occurrence that the rows of a table from `key_phrases` count, in the order of the text.

    `position` is its first word's. `match` is the occurrence, which runs from character `start` to `end` of
    the text as the corpus read it: the document's, once any tags and broken words are mended.

    >>> from bbc_tfidf import key_phrases, preprocess
    >>> corpus = preprocess(["Gordon Brown spoke. Mr Brown's gone."])
    >>> phrase_places(corpus, key_phrases(corpus))
       doc          term  position  start  end         match
    0    0  gordon brown         0      0   12  Gordon Brown
    1    0  gordon brown         4     23   28         Brown
    """
    grammar, parts = checked(corpus).index(grammar_of), corpus.distinct_tokens().parts
    docs, terms = (phrases.index.get_level_values(name) for name in ("doc", "term"))
    wanted = term_keys(corpus.ids.get_indexer(docs), strings(terms), corpus.lexicon.terms)
    before, word, after = pc.utf8_length(parts).to_numpy().reshape(-1, 3).T
    endings = 2 * grammar.wording.is_possessive(np.arange(len(word)))

    def places_in(batch: Batch) -> tuple[Any, ...]:
        phrasings = find_phrasings(batch, find_mentions(batch))
        row = index_in(_span_keys(phrasings, batch.rows.start)[1], wanted)
        found = np.flatnonzero(row >= 0)
        found = found[np.argsort(phrasings.first[found], kind="stable")]
        first, last = (
            phrasings.runs.begins[phrasings.first[found]],
            phrasings.runs.ends[phrasings.last[found]],
        )
        offsets, origin = (
            starts_of((before + word + after)[batch.token]),
            batch.starts[batch.doc[first]],
        )
        start = offsets[first] + before[batch.token[first]] - offsets[origin]
        end = offsets[last + 1] - (after + endings)[batch.token[last]] - offsets[origin]
        match = grammar.wording.written(batch.token_runs(first, last, np.zeros(len(first), bool)))
        return match, row[found], first - origin, start, end

    matches, *numbers = zip(*read_batches(corpus, grammar, places_in), strict=True)
    row, position, start, end = map(np.concatenate, numbers)
    table = {"doc": docs[row], "term": terms[row], "position": position, "start": start, "end": end}
    return pd.DataFrame(table | {"match": column(pa.chunked_array(matches))})
