"""Where in a corpus a word, a phrase or a wildcard stands."""

from itertools import pairwise

import numpy as np
import pyarrow as pa

from bbc_tfidf.base.arrays import Ints, among, count_codes, ranges, starts_of, unique
from bbc_tfidf.corpus import Corpus
from bbc_tfidf.corpus.spans import Spans
from bbc_tfidf.search.spellings import Spellings
from bbc_tfidf.text.sentences import stop_in
from bbc_tfidf.text.tokens import n_line_ends
from bbc_tfidf.text.typed import Token, split_typed


def spellings_of(corpus: Corpus) -> Spellings:
    """For `Corpus.index`. It holds the dropped spellings too, with no term."""
    words, lexicon = corpus.spellings(), corpus.lexicon
    no_terms = pa.nulls(len(words) - len(lexicon.words), words.type)
    return Spellings(words, pa.concat_arrays([lexicon.terms.take(lexicon.term_of), no_terms]), corpus.recipe)


def _places_by_spelling(corpus: Corpus) -> tuple[Ints, Ints]:
    """A ragged array with a row for each spelling."""
    spelling = corpus.spellings_at()
    bits = len(spelling).bit_length()
    keys = np.left_shift(spelling, bits, dtype=np.int64)
    keys |= np.arange(len(keys), dtype=np.min_scalar_type(-len(keys)))
    keys.sort()
    keys &= (1 << bits) - 1
    return starts_of(count_codes(spelling, len(corpus.spellings()))), keys.astype(
        np.min_scalar_type(-len(keys))
    )


def tokens_typed(corpus: Corpus, pattern: str) -> list[Token]:
    if corpus.index(spellings_of).is_one_word(pattern):
        return [Token("", pattern.strip(), "")]
    return split_typed(pattern.strip(), corpus.recipe)


def find_places(corpus: Corpus, pattern: str, *, as_typed: bool = False) -> Spans:
    """Each occurrence of a word or phrase, any word of which may hold `*`.

    A word matches by its term, inside a compound too, and a stop word by its spelling in any case. With
    `as_typed`, all match by spelling. A phrase stays in one sentence, unless it is typed across two.

    >>> from bbc_tfidf import preprocess
    >>> find_places(preprocess(["Interest rates and the interest-rate cut"]), "interest rate")
    Spans(first=array([0, 4]), end=array([2, 5]))
    """
    spellings, tokens = corpus.index(spellings_of), tokens_typed(corpus, pattern)
    words = [token.word for token in tokens]
    if not words:
        return Spans(np.zeros(0, np.int64), np.zeros(0, np.int64))
    keys = spellings.keys(words)
    rows_of = spellings.rows_as_typed if as_typed else spellings.rows

    def matching(i: int) -> Ints:
        key = keys[words[i]]
        rows = rows_of(key)
        if len(words) > 1 and words[i].upper() in corpus.recipe.language_rules.acronyms:
            # The other words tell whether this is the pronoun.
            rows = np.append(rows, spellings.rows_as_typed(key))
        elif key.term is None and not as_typed:
            rows = rows[spellings.is_dropped(rows)]
        return unique(spellings.word[spellings.at_edge(rows, opens=i > 0, closes=i < len(words) - 1)])

    first = _runs_of(corpus, [matching(i) for i in range(len(words))], tokens)
    end = first + len(words)
    if len(words) == 1 or as_typed or not all(words) or any(key.is_wild for key in keys.values()):
        return Spans(first, end)
    # The phrase may also be written as one compound.
    last = keys[words[-1]]
    endings = {last.form, *spellings.forms_at(spellings.rows(last))}
    rows = spellings.rows_with([spellings.form("-".join([*words[:-1], ending])) for ending in endings])
    if not len(rows):
        return Spans(first, end)
    joined = _places(corpus, unique(spellings.word[rows]))
    first, kept = np.unique(np.concatenate([first, joined]), return_index=True)
    return Spans(first, np.concatenate([end, joined + 1])[kept])


def _places(corpus: Corpus, words: Ints) -> Ints:
    starts, places = corpus.index(_places_by_spelling)
    return np.sort(places.take(ranges(starts[words], starts[words + 1] - starts[words]))).astype(np.int64)


def _runs_of(corpus: Corpus, wanted: list[Ints], typed: list[Token]) -> Ints:
    """The places from which each array of spellings is matched in turn. The rarest leads."""
    starts, _ = corpus.index(_places_by_spelling)
    rarest = int(np.argmin([(starts[words + 1] - starts[words]).sum() for words in wanted]))
    at = _places(corpus, wanted[rarest]) - rarest
    if len(wanted) == 1:
        return at
    at = at[at >= 0]
    doc_starts = corpus.doc_starts()
    at = at[at + len(wanted) <= doc_starts[np.searchsorted(doc_starts, at, side="right")]]
    for i, words in enumerate(wanted):
        if i != rarest and len(at):
            at = at[among(corpus.spellings_at(at + i), words)]
    for i, (token, following) in enumerate(pairwise(typed)):
        if len(at) and not _is_typed_break(corpus, token, following):
            at = at[~corpus.sentence_ends[at + i]]
    return at


def _is_typed_break(corpus: Corpus, token: Token, following: Token) -> bool:
    gap = token.word[-2:] + token.after + following.before
    return bool(stop_in(gap) or n_line_ends(gap))
