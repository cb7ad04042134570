"""Candidate phrases, counted by document. This needs nothing but the documents themselves."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from bbc_tfidf.base.arrays import Flags, Ints, Strings, encode, examples, ranges, starts_of
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.corpus.counts import Occurrences
from bbc_tfidf.text.lexicon import Lexicon, build_lexicon
from bbc_tfidf.annotate.grammar import Quotes, Wording, grammar_of, join_rows
from bbc_tfidf.base.hashing import least, repeats
from bbc_tfidf.annotate.mentions import Mentions, find_mentions
from bbc_tfidf.annotate.batches import Passage, read_passages
from bbc_tfidf.annotate.noun_phrases import LONGEST, Spans, find_spans


class NameCounts(NamedTuple):
    """An element for each name in each document of a passage."""

    doc: Ints
    count: Ints  # type: ignore[assignment]
    quotes: Quotes


def count_names(passage: Passage, mentions: Mentions) -> NameCounts:
    count = np.bincount(mentions.full)
    full = np.flatnonzero(count)
    first, last = mentions.first[full], mentions.last[full]
    return NameCounts(
        passage.doc[first] + passage.rows.start,
        count[full],
        passage.quotes(first, last, mentions.keeps_ending[full]),
    )


@dataclass(frozen=True)
class Entries:
    """The candidates of one passage. An *entry* is a phrase in a document. They stand in the text's order."""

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
    quotes: Quotes
    """The occurrence to show."""
    starts: Ints
    words: Ints
    """With `starts`, a ragged array of each entry's words, which index the arrays below."""
    word_term: Ints
    word_count: Ints
    word_uses: Ints
    """For each term of each document's noun phrases: its count there, and how common it is."""
    names: NameCounts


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
            np.concatenate(
                [getattr(entries, name)[some] for entries, some in zip(self.passages, rows, strict=True)]
            )
            for name in ("doc", "alone")
        )
        lengths = np.bincount(doc, alone, len(self.docs)).astype(np.int64)
        return Occurrences(self.docs, lexicon, np.repeat(code, alone), starts_of(lengths), word_of)


def count_candidates(corpus: Corpus) -> Candidates:
    grammar = corpus.index(grammar_of)
    passages = list(read_passages(corpus, grammar, entries_of))
    return Candidates(corpus.ids, corpus.lexicon, grammar.language, grammar.wording, passages)


def entries_of(passage: Passage) -> Entries:
    mentions = find_mentions(passage)
    spans = find_spans(passage, mentions)
    grammar, runs, phrase = passage.grammar, spans.runs, spans.phrase

    def counted(marked: Flags) -> Ints:
        return np.bincount(phrase.compress(marked), minlength=spans.n_phrases).astype(np.int32)

    count = np.bincount(phrase, minlength=spans.n_phrases).astype(np.int32)
    alone, free = counted(spans.is_whole), counted(spans.is_free)
    # Part of a phrase is a candidate if it comes again, or is a name.
    kept = np.flatnonzero((alone > 0) | (count > 1) | (counted(spans.mention >= 0) > 0))
    shown, earliest = _shown(passage, spans, count)[kept], least(spans.first, phrase, spans.n_phrases)[kept]
    order = np.argsort(earliest * (LONGEST + 1) + (spans.last - spans.first)[shown], kind="stable")
    kept, shown, earliest = kept[order], shown[order], runs.begins[earliest[order]]
    first, last, mention, doc = (
        spans.first[shown],
        spans.last[shown],
        spans.mention[shown],
        passage.doc[earliest],
    )

    word_count = np.bincount(runs.word)
    word_token = runs.words.token[least(np.arange(len(runs.word)), runs.word, len(word_count))]
    # Brown and Apple are no everyday words where they are mostly names.
    is_plain = 2 * np.bincount(runs.word, runs.in_name) <= word_count
    # "IMF" is a use of the last word of "International Monetary Fund".
    np.maximum.at(word_count, runs.word[last], count[kept].astype(word_count.dtype))
    return Entries(
        doc=doc + passage.rows.start,
        count=count[kept],
        alone=alone[kept],
        free=free[kept],
        first=(earliest - passage.starts[doc]).astype(np.int32),
        doc_length=np.diff(passage.starts).astype(np.int32)[doc],
        is_name=mention >= 0,
        is_person=np.append(mentions.is_person, False)[mention],
        is_acronym=(first == last) & (mention >= 0) & grammar.is_acronym[runs.words.token[first]],
        quotes=passage.quotes(
            runs.begins[first], runs.ends[last], np.append(mentions.keeps_ending, False)[mention]
        ),
        starts=starts_of(last - first + 1),
        words=runs.word[ranges(first, last - first + 1)].astype(np.int32),
        word_term=grammar.term[word_token],
        word_count=word_count.astype(np.int32),
        word_uses=grammar.classes.uses[word_token] * is_plain,
        names=count_names(passage, mentions),
    )


def _shown(passage: Passage, spans: Spans, count: Ints) -> Ints:
    """Each phrase's span to quote: in full, with no doubtful capital, whole, and spelt as most are."""
    shown, rivals = examples(spans.phrase, spans.n_phrases), np.flatnonzero((count > 1)[spans.phrase])
    phrase, words, n = spans.phrase[rivals], spans.runs.words, len(rivals)
    doubt = (words.is_unsure.astype(np.int8) + words.in_headline)[spans.first[rivals]]
    fault = spans.is_short[rivals] * 6 + doubt * 2 + ~spans.is_whole[rivals]
    ending = passage.grammar.wording.word[passage.token[spans.runs.ends[spans.last[rivals]]]]
    # One number holds the fault, the spelling's votes and, to break ties, the index.
    rank = (fault * (n + 1) + n - repeats((phrase << 32) + ending)) * n + np.arange(n)
    shown[count > 1] = rivals[least(rank, phrase, spans.n_phrases)[count > 1] % max(n, 1)]
    return shown
