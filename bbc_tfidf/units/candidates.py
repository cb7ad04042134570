"""Candidate phrases, counted by document. This needs nothing but the documents themselves."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.arrays import Flags, Ints, Strings, encode, examples, ranges, starts_of
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.counts import Occurrences
from bbc_tfidf.text.lexicon import Lexicon, build_lexicon
from bbc_tfidf.units.classes import Kind, Trait, has
from bbc_tfidf.units.grammar import Case, Quotes, Wording, grammar_of, join_rows
from bbc_tfidf.units.keys import extend, number
from bbc_tfidf.units.mentions import Mentions, find_mentions
from bbc_tfidf.units.passages import Passage, read_passages
from bbc_tfidf.units.spans import Spans, find_spans


class NameCounts(NamedTuple):
    """An element for each name in each document of a passage."""

    doc: Ints
    count: Ints  # type: ignore[assignment]
    quotes: Quotes


def count_names(passage: Passage, mentions: Mentions) -> NameCounts:
    count = np.bincount(mentions.full)
    full = np.flatnonzero(count)
    first, last = mentions.first[full], mentions.last[full]
    return NameCounts(passage.doc[first] + passage.rows.start, count[full], passage.quotes(first, last, mentions.keeps_ending[full]))


@dataclass(frozen=True)
class Entries:
    """The candidates of one passage. An *entry* is a phrase in a document, and they are in order of document."""

    doc: Ints
    count: Ints
    """Its occurrences, alone or inside a longer phrase. A name's short mentions are among them."""
    alone: Ints
    """Those that are a whole noun phrase."""
    partial: Ints
    """Those of `alone` that lean on other words: "the cause of", "this method"."""
    trimmed: Ints
    """Those that are a whole noun phrase but for its first adjectives."""
    first: Ints
    """The position of the earliest."""
    is_person: Flags
    is_acronym: Flags
    is_described: Flags
    """It opens with an everyday adjective."""
    quotes: Quotes
    """The occurrence to show."""
    starts: Ints
    words: Ints
    """With `starts`, a ragged array of each entry's words, which index the arrays below."""
    word_term: Ints
    word_count: Ints
    word_first: Ints
    word_uses: Ints
    """For each term of each document's noun phrases: its count and first position there, and how common it is."""
    names: NameCounts

    @property
    def sizes(self) -> Ints:
        return np.diff(self.starts)


@dataclass(frozen=True)
class Candidates:
    """All that key phrases and names need of a corpus, or of a part of one. It can be pickled."""

    docs: pd.Index
    lexicon: Lexicon
    """Of single words."""
    language: str
    wording: Wording
    passages: list[Entries]

    def spell(self, entries: Entries, rows: Ints) -> tuple[Strings, Strings]:
        """Those entries as they were written, and their terms."""
        sizes = entries.starts[rows + 1] - entries.starts[rows]
        terms = entries.word_term[entries.words[ranges(entries.starts[rows], sizes)]]
        written = self.wording.quote(entries.quotes.take(rows))
        return written, join_rows(self.lexicon.terms.take(terms), starts_of(sizes), " ")

    def occurrences(self) -> Occurrences:
        """Whole noun phrases, which never overlap, ready for `count`. In a document they are in no order."""
        rows = [np.flatnonzero(entries.alone) for entries in self.passages]
        written, terms = map(pa.concat_arrays, zip(*map(self.spell, self.passages, rows), strict=True))
        code, spellings = encode(written)
        lexicon, word_of = build_lexicon(spellings, terms.take(examples(code, len(spellings))))
        doc, alone = (
            np.concatenate([getattr(entries, name)[some] for entries, some in zip(self.passages, rows, strict=True)])
            for name in ("doc", "alone")
        )
        lengths = np.bincount(doc, alone, len(self.docs)).astype(np.int64)
        return Occurrences(self.docs, lexicon, np.repeat(code, alone), starts_of(lengths), word_of)


def count_candidates(corpus: Corpus) -> Candidates:
    grammar = grammar_of(corpus)
    passages = list(read_passages(corpus, grammar, entries_of))
    return Candidates(corpus.ids, corpus.lexicon, grammar.language, grammar.wording, passages)


def entries_of(passage: Passage) -> Entries:
    mentions = find_mentions(passage)
    spans = find_spans(passage, mentions)
    at, word, phrase = spans.at, spans.word, spans.phrase

    def counted(marked: Flags) -> Ints:
        return np.bincount(phrase[marked], minlength=spans.n_phrases).astype(np.int32)

    count, alone, trimmed = np.bincount(phrase, minlength=spans.n_phrases), counted(spans.is_whole), counted(spans.is_trimmed)
    partial = counted(spans.is_whole & spans.is_partial)
    earliest = _least(spans.first, phrase, spans.n_phrases)
    shown = _shown(passage, spans)
    # Part of a phrase is a candidate if it comes again, or is a name.
    kept = np.flatnonzero((alone + trimmed > 0) | (count > 1) | (counted(spans.mention >= 0) > 0))
    kept = kept[np.argsort(earliest[kept], kind="stable")]
    shown, place = shown[kept], at[earliest[kept]]
    first, size, mention = spans.first[shown], spans.size[shown], spans.mention[shown]
    opener, doc = at[first], passage.doc[place]

    word_place = at[_least(np.arange(len(at)), word, word.max(initial=-1) + 1)]
    uses = passage.grammar.classes.uses
    is_role = has(passage.traits(at[first + size - 1]), Trait.ROLE) & (mention < 0)
    return Entries(
        doc + passage.rows.start,
        count[kept].astype(np.int32),
        alone[kept],
        partial[kept],
        trimmed[kept],
        (place - passage.starts[doc]).astype(np.int32),
        np.append(mentions.is_person, False)[mention] | is_role & ROLES[0],
        (size == 1) & (passage.case[opener] >= Case.MIXED) & (mention >= 0),
        (passage.kind[opener] == Kind.ADJECTIVE) & (uses[passage.token[opener]] >= EVERYDAY) & (passage.case[opener] * ~passage.is_unsure[opener] == Case.LOWER) & (mention < 0),
        passage.quotes(opener, spans.last_place(shown), np.append(mentions.keeps_ending, False)[mention]),
        starts_of(size),
        word[ranges(first, size)].astype(np.int32),
        passage.term[word_place],
        np.bincount(word).astype(np.int32),
        (word_place - passage.starts[passage.doc[word_place]]).astype(np.int32),
        uses[passage.token[word_place]],
        count_names(passage, mentions),
    )

ROLES = [False]
EVERYDAY = 4


def _least(values: Ints, groups: Ints, n_groups: int) -> Ints:
    least = np.full(n_groups, np.iinfo(np.int64).max)
    np.minimum.at(least, groups, values)
    return least


def _shown(passage: Passage, spans: Spans) -> Ints:
    """Each phrase's span to quote: in full, outside a headline, standing alone, and in its commonest spelling."""
    n = len(spans.phrase)
    opener, closer = spans.at[spans.first], spans.at[spans.first + spans.size - 1]
    spelling, _ = number(extend(spans.phrase, passage.grammar.wording.word[passage.token[closer]]))
    fault = spans.is_short * 4 + passage.is_unsure[opener] * 2 + ~spans.is_whole
    rank = (fault * (n + 1) + n - np.bincount(spelling)[spelling]) * n + np.arange(n)
    return _least(rank, spans.phrase, spans.n_phrases) % max(n, 1)
