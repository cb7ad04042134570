"""A word or phrase in its context."""

import re
from functools import cache, partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.arrays import Flags, Ints, Strings, column, flags, ranges, rewrite, starts_of, strings
from bbc_tfidf.corpus import Corpus, analyse, checked, texts_of
from bbc_tfidf.errors import InputError, notify, whole_number
from bbc_tfidf.reading.limits import DOCUMENT_BYTES
from bbc_tfidf.text.characters import APOSTROPHES, all_at_once, composed, read_entities
from bbc_tfidf.text.tokens import BREAK, PUNCTUATION
from bbc_tfidf.text.words import EDGES

APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
LONGEST_GAP = 4096


def concordance(corpus: Corpus, phrase: str, *, exact: bool = False, width: int = 40) -> pd.DataFrame:
    """A row for each occurrence: `doc, position, left, match, right`, with `width` characters a side.

    Words match through the recipe, so `company` finds `Companies`, and the stop words of a phrase such as
    `bank of england` match in any case. With `exact`, whole words match only as typed.
    """
    width = min(whole_number("width", width, least=0), DOCUMENT_BYTES)
    if not isinstance(phrase, str) or not phrase.strip():
        raise InputError(f"Give a word or phrase to look for, not {phrase!r}.")
    query, term_in_corpus = analyse([phrase.strip()], checked(corpus))
    at = _occurrences(corpus, query, term_in_corpus, exact)
    if not exact and len(query.lexicon.terms) == 0:
        notify(f"The recipe drops every word of {phrase!r}. An exact match finds stop words.")
        at = at[:0]
    # Punctuation typed before or after the words must be there too, and becomes part of the match.
    n_words, opening, closing = len(query.tokens_at()), "", ""
    if exact:
        typed = _contexts(query, np.array([0]), n_words, len(phrase))
        opening, words, closing = (part[0].as_py() for part in typed)
    left, match, right = _contexts(corpus, at, n_words, width + len(opening + closing))
    if exact:
        same = pc.equal(_straight(pc.utf8_normalize(match, "NFC")), _straight(strings([composed(words)]))[0])
        same = flags(same) & flags(pc.ends_with(left, opening)) & flags(pc.starts_with(right, closing))
        at, left, match, right = at[same], left.filter(same), match.filter(same), right.filter(same)
    doc, position = corpus.locate(at)
    table = {"doc": corpus.ids.take(doc), "position": position}
    backwards = pc.utf8_slice_codeunits(pc.utf8_reverse(left), len(opening), len(opening) + width)
    table["left"] = column(pc.utf8_reverse(backwards))
    table["match"] = opening + column(match) + closing
    table["right"] = column(pc.utf8_slice_codeunits(right, len(closing), len(closing) + width))
    return pd.DataFrame(table)


def _bare(corpus: Corpus) -> Strings:
    """Each token's word without punctuation, which a recipe that splits only at spaces leaves on."""
    return pc.utf8_trim(corpus.distinct_tokens().spellings(), EDGES)


def _straight(words: Strings) -> Strings:
    """With every apostrophe as the one on a keyboard."""
    return rewrite(words, pc.invert(pc.string_is_ascii(words)), all_at_once(partial(APOSTROPHE.sub, "'")))


def _occurrences(corpus: Corpus, query: Corpus, term_in_corpus: Ints, exact: bool) -> Ints:
    """The places in the stream where each of the query's words is matched in turn."""
    stream, starts = corpus.tokens_at(), corpus.doc_starts()

    @cache
    def compared(whose: Corpus) -> Strings:
        words = _straight(_bare(whose))
        return words if exact else pc.replace_substring_regex(pc.utf8_lower(words), "'s$", "")

    def tokens_matching(token: int) -> Flags:
        word = query.words_of_tokens()[token]
        if exact or word < 0:
            return flags(pc.equal(compared(corpus), compared(query)[token]))
        is_term = corpus.lexicon.term_of == term_in_corpus[query.lexicon.term_of[word]]
        return np.append(is_term, False)[corpus.words_of_tokens()]

    wanted = query.tokens_at()
    at = np.flatnonzero(tokens_matching(wanted[0]).take(stream))
    at = at[at + len(wanted) <= starts[np.searchsorted(starts, at, side="right")]]
    for i in range(1, len(wanted)):
        at = at[tokens_matching(wanted[i])[stream[at + i]]]
        if not _is_break(query, wanted[i - 1], wanted[i]):
            at = at[~_is_break(corpus, stream[at + i - 1], stream[at + i])]
    return at


def _is_break(corpus: Corpus, token: Ints, following: Ints) -> Flags:
    before, after = corpus.distinct_tokens().signs
    return (after[token] + before[following]) % PUNCTUATION >= BREAK


def _margins(corpus: Corpus) -> tuple[Ints, Ints, Ints]:
    """For each token, the bytes before its bare word, the bytes after it, and its whole size."""
    before, word, after = corpus.distinct_tokens().sizes().T
    size = before + word + after
    if not corpus.recipe.split_punctuation:
        words = corpus.distinct_tokens().part(1)
        opened = pc.binary_length(pc.utf8_ltrim(words, EDGES)).to_numpy()
        before, after = before + word - opened, after + opened - pc.binary_length(_bare(corpus)).to_numpy()
    return before, after, size


def _contexts(corpus: Corpus, at: Ints, n_words: int, width: int) -> list[Strings]:
    """At least `width` characters before each match, the match, and as many after it, each on one line.

    Tokens tile a text, so their sizes add up to any word's place in it.
    """
    stream, starts = corpus.tokens_at(), corpus.doc_starts()
    before, after, size = _margins(corpus)
    docs, which = np.unique(np.searchsorted(starts, at, side="right") - 1, return_inverse=True)
    lengths = starts[docs + 1] - starts[docs]
    offsets = starts_of(size.take(stream.take(ranges(starts[docs], lengths))))
    low, high = starts_of(lengths)[which], starts_of(lengths)[which + 1]
    here = low + at - starts[docs][which]
    first = offsets[here] + before[stream[at]]
    end = offsets[here + n_words] - after[stream[at + n_words - 1]]
    # A token shows as two characters or more, and a huge one must not be copied for every match near it.
    n_tokens, most = min(width // 2 + 1, len(offsets)), min(4 * width + LONGEST_GAP, offsets[-1])
    opening = np.maximum(offsets[np.maximum(here - n_tokens, low)], first - most)
    closing = np.minimum(offsets[np.minimum(here + n_words + n_tokens, high)], end + most)
    text = b"".join(texts_of(corpus.docs).take(docs).cast(pa.large_binary()).to_pylist())

    def cut(firsts: Ints, ends: Ints) -> Strings:
        spans = zip(firsts.tolist(), ends.tolist(), strict=True)
        return strings([_one_line(text[a:b].decode(errors="ignore")) for a, b in spans])

    return [cut(opening, first), cut(first, end), cut(end, closing)]


def _one_line(text: str) -> str:
    text = read_entities(text)
    return text if text.isprintable() and "  " not in text else " ".join(f"|{text}|".split())[1:-1]
