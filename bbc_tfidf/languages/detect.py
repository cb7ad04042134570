"""Tell a corpus's language from its scripts and its stop words.

Evidence is a `Counter`. That of a corpus is the sum of its parts', however they are cut.
"""

from collections import Counter
from functools import cache
from itertools import repeat
from typing import NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from bbc_tfidf.base.arrays import Ints, Strings, encode, flags, strings
from bbc_tfidf.languages.english import ENGLISH, is_english
from bbc_tfidf.languages.lists import stop_lists
from bbc_tfidf.languages.table import LANGUAGES

Evidence: TypeAlias = Counter[tuple[str, str]]
"""Counts by script and word: each stop word of any language, and under `OTHER` all other words.
A stop word is in lower case, unless it was written as a name would be."""
OTHER = ""
KANA = "Kana"
"""Japanese is told from Chinese by any word in kana, listed or not."""

SCRIPTS = sorted({language.script for language in LANGUAGES.values()})
SCRIPT = regex.compile("|".join(rf"(?P<{name}>\p{{{name}}})" for name in SCRIPTS) + rf"|(?P<{KANA}>[ぁ-ヿ])")

LEAST_COVER = 0.1
"""In a language's own text, its stop words are at least this share of the words.
A second language must cover this share of what the first does."""
LEAST_DISTINCT = 3
HEAD_START = dict.fromkeys(["ar", "de", "en", "es", "fr", "it", "nl", "pl", "pt", "ru", "tr"], 1.5)
"""In words. It settles a sentence or two in favour of the likelier language: French, and not Catalan."""
LEAD = 1.25
"""Another language must cover this many times as many words as English does."""
LEAST_SHARE, LEAST_WORDS = 0.05, 20
"""A second language is named if it has this share of the words, and this many."""


class Choice(NamedTuple):
    language: str
    """A two-letter code."""
    notice: str | None
    """What to tell the user, if the corpus mixes languages."""


def evidence_in(spellings: Strings, counts: Ints) -> Evidence:
    """The evidence in distinct spellings that occur so many times each."""
    initial, initials = encode(pc.utf8_slice_codeunits(spellings, 0, 1))
    names = [*SCRIPTS, KANA]
    found = [SCRIPT.match(letter) for letter in initials.to_pylist()]
    script = np.array([names.index(match.lastgroup or "") if match else -1 for match in found], int)[initial]

    lower = pc.utf8_lower(spellings)
    listed = np.flatnonzero(flags(pc.is_in(lower, _lists()[1])) & (script >= 0))
    written = spellings.take(listed)
    written = pc.if_else(pc.utf8_is_title(written), written, lower.take(listed))
    evidence: Evidence = Counter()
    rest = np.bincount(script + 1, counts, len(names) + 1)[1:].astype(np.int64)
    for number, word, n in zip(
        script[listed].tolist(), written.to_pylist(), counts[listed].tolist(), strict=True
    ):
        if names[number] != KANA:
            evidence[names[number], word] += n
            rest[number] -= n
    for name, n in zip(names, rest.tolist(), strict=True):
        evidence[("Han", KANA) if name == KANA else (name, OTHER)] += n
    return +evidence


@cache
def _lists() -> tuple[Strings, Strings]:
    """The stop words that tell, and their languages. One letter of ASCII could be anything."""
    languages, words = stop_lists()
    english = sorted(ENGLISH.stop_words)
    languages = pa.concat_arrays([strings([ENGLISH.code] * len(english) + ["ja"]), languages])
    words = pa.concat_arrays([strings([*english, KANA]), words])
    telling = pc.greater(pc.binary_length(words), 1)
    return languages.filter(telling), words.filter(telling)


def choose_language(evidence: Evidence) -> Choice:
    """English, unless the evidence is plainly for something else.

    >>> choose_language(Counter({("Latin", word): 1 for word in ["dans", "les", "avec", OTHER]}))
    Choice(language='fr', notice=None)
    """
    by_script: dict[str, dict[str, int]] = {}
    for (script, word), n in evidence.items():
        by_script.setdefault(script, {})[word] = n
    sizes = {script: sum(words.values()) for script, words in by_script.items()}
    total = sum(sizes.values())
    main = min(sizes, key=lambda script: (-sizes[script], script != "Latin", script), default="Latin")
    shares = {
        script: _languages_in(script, words)
        for script, words in by_script.items()
        if script == main or sizes[script] >= max(LEAST_SHARE * total, LEAST_WORDS)
    }
    chosen = next(iter(shares.get(main, {})), ENGLISH.code)

    n_words = {code: share * sizes[script] for script in shares for code, share in shares[script].items()}
    named = [code for code, n in n_words.items() if n >= max(LEAST_SHARE * total, LEAST_WORDS)]
    if not set(named) - {chosen}:
        return Choice(chosen, None)
    named = sorted({*named, chosen}, key=lambda code: (-n_words.get(code, 0), code))
    listed = ", ".join(LANGUAGES[code].name for code in named)
    return Choice(
        chosen,
        f"The documents mix languages: {listed}. All are read as {LANGUAGES[chosen].name}. "
        "Rank each language apart, or name the one that you want.",
    )


def _is_foreign(word: str) -> bool:
    # WordNet has most pairs of letters, as abbreviations.
    return not is_english(word) if len(word) > 2 else word not in ENGLISH.stop_words


def _languages_in(script: str, counts: dict[str, int]) -> dict[str, float]:
    """The share of each language that is plainly there, the one to use first.

    The language whose stop words cover most words takes them all, and the others compete for the rest.
    """
    languages, words = _lists()
    left: Counter[str] = Counter()
    for word, n in counts.items():
        left[word if word == KANA else word.lower()] += n
    seen = pc.is_in(words, strings(list(left)))
    lists: dict[str, set[str]] = {code: set() for code in LANGUAGES}
    for code, word in zip(languages.filter(seen).to_pylist(), words.filter(seen).to_pylist(), strict=True):
        lists[code].add(word)
    size = sum(counts.values())

    def cover(code: str) -> float:
        n = sum(map(left.get, lists[code], repeat(0)))
        return n and n * (LEAD if code == ENGLISH.code else 1) + HEAD_START.get(code, 0)

    covers: dict[str, float] = {}
    while True:
        best = max(lists, key=cover)
        own = [word for word in lists[best] if left[word]]
        n = sum(left[word] for word in own)
        if len(own) < LEAST_DISTINCT or n < LEAST_COVER * max(covers.values(), default=size):
            break
        # "Los" and "Del" may be in names, and "die", "war" and "hat" are English too.
        if best != ENGLISH.code and not any(word in counts and _is_foreign(word) for word in own):
            break
        covers[best] = n
        for word in own:
            del left[word]
    if not covers and script != "Latin":
        return {max((code for code in lists if LANGUAGES[code].script == script), key=cover): 1.0}
    return {code: n / sum(covers.values()) for code, n in covers.items()}
