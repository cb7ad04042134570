"""A word or phrase in its context."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from bbc_tfidf.arrays import Flags, Ints, Strings, column, flags, ranges, starts_of, strings
from bbc_tfidf.corpus import Corpus, analyse, checked, texts_of
from bbc_tfidf.errors import InputError, notify, whole_number
from bbc_tfidf.text.pieces import BREAK, PUNCTUATION
from bbc_tfidf.text.words import EDGES, read_entities


def concordance(corpus: Corpus, phrase: str, *, exact: bool = False, width: int = 40) -> pd.DataFrame:
    """A row for each occurrence: `doc, position, left, match, right`, with `width` characters a side.

    Words match through the recipe, so `company` finds `Companies`, and the stop words of a phrase such as
    `bank of england` match in any case. With `exact`, whole words match only as typed.
    """
    width = whole_number("width", width, least=0)
    if not isinstance(phrase, str) or not phrase.strip():
        raise InputError(f"Give a word or phrase to look for, not {phrase!r}.")
    query, term_in_corpus = analyse([phrase], checked(corpus))
    at = _occurrences(corpus, query, term_in_corpus, exact)
    if not exact and len(query.lexicon.terms) == 0:
        notify(f"The recipe drops every word of {phrase!r}. An exact match finds such words.")
        at = at[:0]
    doc = np.searchsorted(corpus.words.starts, at, side="right") - 1
    first, end = _byte_spans(corpus, doc, at, len(query.words.stream))
    if exact:
        # Take in as much of the punctuation around the words as was typed.
        typed, (opening, closing) = " ".join(phrase.split()), _edge_bytes(query)
        first, end = np.maximum(first - opening, 0), end + closing
    table = pd.DataFrame(
        {"doc": corpus.words.docs.take(doc), "position": at - corpus.words.starts[doc]}
        | _contexts(corpus, doc, first, end, width)
    )
    return table[table["match"] == read_entities(typed)].reset_index(drop=True) if exact else table


def _bare(corpus: Corpus) -> Strings:
    """Each piece's word without punctuation, which a recipe that splits only at spaces leaves on."""
    return pc.utf8_trim(corpus.pieces.spellings(), EDGES)


def _occurrences(corpus: Corpus, query: Corpus, term_in_corpus: Ints, exact: bool) -> Ints:
    """The places in the stream where each of the query's words is matched in turn."""
    stream, starts = corpus.words.stream, corpus.words.starts
    spellings, typed = _bare(corpus), _bare(query)

    def pieces_matching(piece: int) -> Flags:
        word = query.words.word_of[piece]
        if exact:
            return flags(pc.equal(spellings, typed[piece]))
        if word < 0:
            return flags(pc.equal(pc.utf8_lower(spellings), pc.utf8_lower(typed[piece])))
        is_term = corpus.lexicon.term_of == term_in_corpus[query.lexicon.term_of[word]]
        return np.append(is_term, False)[corpus.words.word_of]

    wanted = query.words.stream
    at = np.flatnonzero(pieces_matching(wanted[0]).take(stream))
    at = at[at + len(wanted) <= starts[np.searchsorted(starts, at, side="right")]]
    for i in range(1, len(wanted)):
        at = at[pieces_matching(wanted[i])[stream[at + i]]]
        if not _is_break(query, wanted[i - 1], wanted[i]):
            at = at[~_is_break(corpus, stream[at + i - 1], stream[at + i])]
    return at


def _is_break(corpus: Corpus, piece: Ints, following: Ints) -> Flags:
    before, after = corpus.pieces.signs
    return (after[piece] + before[following]) % PUNCTUATION >= BREAK


def _margins(corpus: Corpus) -> tuple[Ints, Ints, Ints]:
    """For each piece, the bytes before its bare word, the bytes after it, and its whole size."""
    before, word, after = corpus.pieces.sizes().T
    size = before + word + after
    if not corpus.recipe.split_punctuation:
        words = corpus.pieces.part(1)
        opened = pc.binary_length(pc.utf8_ltrim(words, EDGES)).to_numpy()
        before, after = before + word - opened, after + opened - pc.binary_length(_bare(corpus)).to_numpy()
    return before, after, size


def _edge_bytes(query: Corpus) -> tuple[int, int]:
    """The bytes of punctuation that were typed before the first word and after the last."""
    before, after, _ = _margins(query)
    text, stream = query.docs["text"].iloc[0].encode(), query.words.stream
    return len(text[: before[stream[0]]].lstrip()), len(text[len(text) - after[stream[-1]] :].rstrip())


def _byte_spans(corpus: Corpus, doc: Ints, at: Ints, n_words: int) -> tuple[Ints, Ints]:
    """The first and end byte of each match in its document. Pieces tile a text, so their sizes add up."""
    stream, starts = corpus.words.stream, corpus.words.starts
    before, after, size = _margins(corpus)
    docs, which = np.unique(doc, return_inverse=True)
    lengths = starts[docs + 1] - starts[docs]
    offsets = starts_of(size.take(stream.take(ranges(starts[docs], lengths))))
    doc_start = starts_of(lengths)[which]
    here, base = doc_start + at - starts[doc], offsets[doc_start]
    first = offsets[here] - base + before[stream[at]]
    return first, offsets[here + n_words] - base - after[stream[at + n_words - 1]]


def _contexts(corpus: Corpus, doc: Ints, first: Ints, end: Ints, width: int) -> dict[str, object]:
    """The text to the left, the match and the text to the right, each on one line."""
    docs, which = np.unique(doc, return_inverse=True)
    texts = texts_of(corpus.docs).take(docs).cast(pa.large_binary()).to_pylist()
    reach = 4 * width + 16  # A character takes up to four bytes.

    def cut(firsts: Ints, ends: Ints) -> Strings:
        spans = zip(which.tolist(), firsts.tolist(), ends.tolist(), strict=True)
        return strings([_one_line(texts[i][a:b].decode(errors="ignore")) for i, a, b in spans])

    left, right = cut(np.maximum(first - reach, 0), first), cut(end, end + reach)
    return {
        "left": column(pc.utf8_slice_codeunits(left, -width, None if width else 0)),
        "match": column(cut(first, end)),
        "right": column(pc.utf8_slice_codeunits(right, 0, width)),
    }


def _one_line(text: str) -> str:
    text = read_entities(text)
    return text if text.isprintable() and "  " not in text else " ".join(f"|{text}|".split())[1:-1]
