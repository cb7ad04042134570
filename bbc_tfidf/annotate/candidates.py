"""Candidate phrases, counted by document. This needs nothing but the documents themselves."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.annotate.batches import Batch
from bbc_tfidf.annotate.grammar import TokenRuns, Wording, join_rows
from bbc_tfidf.annotate.mentions import Mentions
from bbc_tfidf.annotate.noun_phrases import LONGEST, Phrasings, find_phrasings
from bbc_tfidf.base.arrays import Flags, Ints, Strings, encode, examples, ranges, starts_of
from bbc_tfidf.base.hashing import least, repeats
from bbc_tfidf.corpus.counts import Occurrences
from bbc_tfidf.corpus.spans import Spans
from bbc_tfidf.languages.language import Language
from bbc_tfidf.text.lexicon import Lexicon, build_lexicon


@dataclass(frozen=True)
class PhraseCounts:
    """The candidates of one batch. An *entry* is a phrase in a document. They stand in the text's order."""

    doc: Ints
    count: Ints
    """Its occurrences, alone or inside a longer phrase. A name's short mentions are among them."""
    alone: Ints
    """Those that are a whole noun phrase."""
    free: Ints
    """Those of `alone` that do not lean on other words, as in "the cause of" or "told the BBC"."""
    first: Ints
    """The position of the earliest."""
    doc_length: Ints
    """In tokens."""
    is_name: Flags
    is_person: Flags
    is_acronym: Flags
    token_runs: TokenRuns
    """The occurrence to show."""
    starts: Ints
    words: Ints
    """With `starts`, a ragged array of each entry's words, which index the arrays below."""
    word_term: Ints
    word_count: Ints
    word_uses: Ints
    """For each term of each document's noun phrases: its count there, and how common it is."""
    spans: Spans
    span_entry: Ints
    """Each occurrence that is counted, and its entry."""


@dataclass(frozen=True)
class Candidates:
    """All that key phrases need of a corpus, or of a part of one."""

    docs: pd.Index
    lexicon: Lexicon
    """Of single words."""
    language: Language
    wording: Wording
    batches: list[PhraseCounts]

    def written_and_terms(self, entries: PhraseCounts, rows: Ints) -> tuple[Strings, Strings]:
        """Those entries as they were written, and their terms."""
        sizes = entries.starts[rows + 1] - entries.starts[rows]
        terms = entries.word_term[entries.words[ranges(entries.starts[rows], sizes)]]
        written = self.wording.written(entries.token_runs.take(rows))
        return written, join_rows(self.lexicon.terms.take(terms), starts_of(sizes), " ")

    def spell_entries(self, entry: Ints) -> tuple[Strings, Strings]:
        """The same for some entries, in order, which are numbered through all the batches."""
        firsts = starts_of(np.array([len(entries.doc) for entries in self.batches]))
        rows = (
            own - first
            for own, first in zip(np.split(entry, entry.searchsorted(firsts[1:-1])), firsts, strict=False)
        )
        written, terms = map(
            pa.concat_arrays, zip(*map(self.written_and_terms, self.batches, rows), strict=True)
        )
        return written, terms

    def occurrences(self) -> Occurrences:
        """Whole noun phrases, which never overlap, ready for `count`. In a document they are in no order."""
        doc, alone = map(np.concatenate, zip(*((one.doc, one.alone) for one in self.batches), strict=True))
        rows = np.flatnonzero(alone)
        (written, terms), doc, alone = self.spell_entries(rows), doc[rows], alone[rows]
        code, spellings = encode(written)
        lexicon, word_of = build_lexicon(spellings, terms.take(examples(code, len(spellings))))
        lengths = np.bincount(doc, alone, len(self.docs)).astype(np.int64)
        return Occurrences(self.docs, lexicon, np.repeat(code, alone), starts_of(lengths), word_of)


def count_phrases(batch: Batch, mentions: Mentions) -> PhraseCounts:
    phrasings = find_phrasings(batch, mentions)
    grammar, runs, phrase = batch.grammar, phrasings.runs, phrasings.phrase

    def counted(marked: Flags) -> Ints:
        return np.bincount(phrase.compress(marked), minlength=phrasings.n_phrases).astype(np.int32)

    count = np.bincount(phrase, minlength=phrasings.n_phrases).astype(np.int32)
    alone, free = counted(phrasings.is_whole), counted(phrasings.is_free)
    # Part of a phrase is a candidate if it comes again, or is a name.
    kept = np.flatnonzero((alone > 0) | (count > 1) | (counted(phrasings.mention >= 0) > 0))
    shown, earliest = (
        _shown(batch, phrasings, count)[kept],
        least(phrasings.first, phrase, phrasings.n_phrases)[kept],
    )
    order = np.argsort(earliest * (LONGEST + 1) + (phrasings.last - phrasings.first)[shown], kind="stable")
    kept, shown, earliest = kept[order], shown[order], runs.begins[earliest[order]]
    first, last, mention, doc = (
        phrasings.first[shown],
        phrasings.last[shown],
        phrasings.mention[shown],
        batch.doc[earliest],
    )

    word_count = np.bincount(runs.word)
    word_token = runs.words.token[least(np.arange(len(runs.word)), runs.word, len(word_count))]
    # Brown and Apple are no everyday words where they are mostly names.
    is_plain = 2 * np.bincount(runs.word, runs.in_name) <= word_count
    # "IMF" is a use of the last word of "International Monetary Fund".
    np.maximum.at(word_count, runs.word[last], count[kept].astype(word_count.dtype))
    entry = np.full(phrasings.n_phrases, -1, np.int32)
    entry[kept] = np.arange(len(kept))
    found = np.flatnonzero(entry[phrase] >= 0)
    edges = (
        runs.begins[phrasings.first[found]] + batch.origin,
        runs.ends[phrasings.last[found]] + batch.origin + 1,
    )
    return PhraseCounts(
        doc=doc + batch.rows.start,
        count=count[kept],
        alone=alone[kept],
        free=free[kept],
        first=(earliest - batch.starts[doc]).astype(np.int32),
        doc_length=np.diff(batch.starts).astype(np.int32)[doc],
        is_name=mention >= 0,
        is_person=np.append(mentions.is_person, False)[mention],
        is_acronym=(first == last) & (mention >= 0) & grammar.is_acronym[runs.words.token[first]],
        token_runs=TokenRuns.of(
            batch.token, runs.begins[first], runs.ends[last], np.append(mentions.keeps_ending, False)[mention]
        ),
        starts=starts_of(last - first + 1),
        words=runs.word[ranges(first, last - first + 1)].astype(np.int32),
        word_term=grammar.term[word_token],
        word_count=word_count.astype(np.int32),
        word_uses=grammar.classes.uses[word_token] * is_plain,
        spans=Spans(*(edge.astype(np.min_scalar_type(-batch.origin - len(batch) - 1)) for edge in edges)),
        span_entry=entry[phrase[found]],
    )


def _shown(batch: Batch, phrasings: Phrasings, count: Ints) -> Ints:
    """Each phrase's span to quote: in full, with no doubtful capital, whole, and spelt as most are."""
    shown, rivals = (
        examples(phrasings.phrase, phrasings.n_phrases),
        np.flatnonzero((count > 1)[phrasings.phrase]),
    )
    phrase, words, n = phrasings.phrase[rivals], phrasings.runs.words, len(rivals)
    doubt = (words.is_unsure.astype(np.int8) + words.in_headline)[phrasings.first[rivals]]
    fault = phrasings.is_short[rivals] * 6 + doubt * 2 + ~phrasings.is_whole[rivals]
    ending = batch.grammar.wording.word[batch.token[phrasings.runs.ends[phrasings.last[rivals]]]]
    # One number holds the fault, the spelling's votes and, to break ties, the index.
    rank = (fault * (n + 1) + n - repeats((phrase << 32) + ending)) * n + np.arange(n)
    shown[count > 1] = rivals[least(rank, phrase, phrasings.n_phrases)[count > 1] % max(n, 1)]
    return shown
