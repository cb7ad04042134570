"""The words that say nothing of a document, which pictures and lists of key words leave out."""

from collections.abc import Iterable

import numpy as np
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Flags, encode, flags, strings
from bbc_tfidf.languages.classes import Kind, Trait, bare, classify, forms_of, has

EVERYDAY_ADVERB = 5
"""On the scale of `Classes.uses`: "really" is over it, and "offshore" under."""


def is_empty(words: Iterable[str], language: str = "en") -> Flags:
    """Whether each is a bare figure, a date, a title or an empty word, or a phrase of nothing else.

    >>> is_empty(["Mr", "said", "would", "£1.13bn", "last year", "US", "MP3", "last orders"]).tolist()
    [True, True, True, True, True, False, False, False]
    """
    codes, distinct = encode(strings(words))
    parts = pc.split_pattern(distinct, " ")
    written, _ = bare(parts.flatten())
    form, forms = encode(forms_of(written))
    kind, _, traits, uses = classify(forms, language).take(form)
    empty = (kind > Kind.ADVERB) | has(traits, Trait.EMPTY)
    empty |= (kind == Kind.ADVERB) & ((uses >= EVERYDAY_ADVERB) | has(traits, Trait.LISTED))
    empty |= (kind == Kind.ADVERB) & has(traits, Trait.COMMON) & flags(pc.ends_with(written, "ly"))
    # Jr and de are scraps of names, but CO and LA are not.
    is_scrap = has(traits, Trait.SUFFIX) | has(traits, Trait.PARTICLE) & ~has(traits, Trait.COMMON)
    empty |= is_scrap & ~flags(pc.utf8_is_upper(written))
    empty |= has(traits, Trait.MONTH) & flags(pc.utf8_is_title(written))
    # US and WHO are no pronouns.
    is_pronoun = (kind == Kind.SUBJECT) | (kind == Kind.OBJECT)
    empty &= ~(is_pronoun & flags(pc.and_(pc.utf8_is_upper(written), pc.greater(pc.utf8_length(written), 1))))
    return np.logical_and.reduceat(empty, parts.offsets.to_numpy()[:-1]).take(codes)
