"""Which words stand together, and the phrases that they make."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, Ints, Strings, encode, examples, flags, join
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.base.hashing import keys_across
from bbc_tfidf.base.parallel import on_threads
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.corpus.counts import Occurrences
from bbc_tfidf.text.lexicon import Lexicon, build_lexicon

LONGEST_PHRASE = 3
SHORTEST_OPENING = 8


def phrase_sizes(ngrams: int | tuple[int, int]) -> range:
    """
    >>> list(phrase_sizes(2)), list(phrase_sizes((1, 3)))
    ([2], [1, 2, 3])
    """
    bounds = list(ngrams) if isinstance(ngrams, tuple | list) else [ngrams, ngrams]
    valid = len(bounds) == 2 and all(isinstance(n, int | np.integer) for n in bounds)
    if not (valid and 1 <= bounds[0] <= bounds[1] <= LONGEST_PHRASE):
        raise InputError(f"ngrams must be 1, 2, 3 or a (shortest, longest) pair of them, not {ngrams!r}.")
    return range(bounds[0], bounds[1] + 1)


def openings(corpus: Corpus) -> Ints:
    """The last position of each document's opening sentence. A short one, such as a headline, runs on."""
    starts = corpus.doc_starts()
    ends = np.append(np.flatnonzero(corpus.sentence_ends), starts[-1])
    earliest = np.minimum(starts[:-1] + SHORTEST_OPENING, starts[1:] - 1)
    return ends[np.searchsorted(ends, earliest)] - starts[:-1]


def pairs_within(corpus: Corpus, word: Ints, window: int) -> list[Ints]:
    """For each distance up to `window`, where a kept word has another that far on in its sentence.

    `word` is each position's word, or -1. A window of 1 is the rule for phrases: no punctuation at all.
    """
    goes_on = ~corpus.sentence_ends
    if window == 1:
        marked, stream = corpus.distinct_tokens().marked, corpus.tokens_at()
        goes_on &= marked.after.match(r"\s*").take(stream)
        opens_with_word = marked.before.match(r"\s*") & flags(pc.not_equal(marked.words, ""))[marked.word]
        goes_on[:-1] &= opens_with_word.take(stream[1:])
    kept = word >= 0
    firsts = []
    open_: Flags = kept
    for distance in range(1, window + 1):
        open_ = open_[:-1] & goes_on[distance - 1 : -1]
        firsts.append(np.flatnonzero(open_ & kept[distance:]))
        if not open_.any():
            break
    return firsts


def number_rows(columns: list[Ints], n_values: int) -> tuple[Ints, Ints]:
    """A code for each distinct row across the columns, and for each code one row that has it."""
    codes = columns[0]
    for values in columns[1:]:
        codes, distinct = encode(pa.array(codes.astype(np.int64) * n_values + values))
    return codes, examples(codes, len(distinct))


def phrases(corpus: Corpus, sizes: range, min_count: int = 1) -> tuple[Occurrences, Ints | None]:
    """The phrases of those sizes, and how many each document has (None for words alone).

    Phrases seen fewer than `min_count` times count towards that number, but are never spelt out.
    """
    found, lexicon = corpus.occurrences(), corpus.lexicon
    if sizes == range(1, 2):
        return found, None
    word = corpus.words_at()
    (pairs,) = pairs_within(corpus, word, 1)
    firsts = {1: np.flatnonzero(word >= 0), 2: pairs, 3: pairs[:-1][np.diff(pairs) == 1]}

    stream = np.full((len(word), len(sizes)), -1, np.int32)
    spellings, terms, n_before = [], [], 0
    spelt = on_threads(lambda size: _spell_out(word, firsts[size], size, lexicon, min_count), sizes)
    for lane, (where, codes, its_spellings, its_terms) in enumerate(spelt):
        stream[where, lane] = codes + n_before
        n_before += len(its_spellings)
        spellings.append(its_spellings)
        terms.append(its_terms)
    lexicon, word_of = build_lexicon(pa.concat_arrays(spellings), pa.concat_arrays(terms))
    lengths = sum(np.diff(np.searchsorted(firsts[size], found.starts)) for size in sizes)
    word_of = np.append(word_of, np.int32(-1))
    starts = found.starts * len(sizes)
    return Occurrences(found.docs, lexicon, stream.ravel(), starts, word_of, len(sizes)), np.asarray(lengths)


def _spell_out(
    word: Ints, firsts: Ints, size: int, lexicon: Lexicon, min_count: int
) -> tuple[Ints, Ints, Strings, Strings]:
    """Where the phrases of one size start, each one's code, and each code's spelling and term."""
    if size == 1:
        return firsts, word.take(firsts), lexicon.words, lexicon.terms.take(lexicon.term_of)
    words = [word.take(firsts + i) for i in range(size)]
    if min_count > 1:
        often = seen_often([lexicon.term_of.take(column) for column in words], min_count)
        firsts, words = firsts.take(often), [column.take(often) for column in words]
    codes, example = number_rows(words, len(lexicon.words))
    words = [column[example] for column in words]
    spellings = join([lexicon.words.take(column) for column in words])
    return firsts, codes, spellings, join([lexicon.terms.take(lexicon.term_of[column]) for column in words])


def seen_often(columns: list[Ints], min_count: int) -> Ints:
    """The rows that occur at least `min_count` times, and a few that do not.

    Rows are counted in hashed buckets, which is several times quicker than telling them all apart.
    """
    bits = max(len(columns[0]), 1).bit_length()
    bucket = (keys_across(columns) >> np.uint64(64 - bits)).view(np.int64)
    return np.flatnonzero((np.bincount(bucket) >= min_count).take(bucket))
