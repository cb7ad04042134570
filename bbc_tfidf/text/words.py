"""What counts as a word, and where the words lie in a run of text."""

import re
from functools import cache

import numpy as np
import pyarrow.compute as pc
import regex

from bbc_tfidf.base.arrays import Ints, Strings, flags, holding, matching, rewrite, strings, utf8
from bbc_tfidf.languages.characters import (
    APOSTROPHES,
    ENTITY,
    HYPHENS,
    INVISIBLE,
    UNSPACED,
    all_at_once,
    composed,
    read_entities,
    read_entity,
)
from bbc_tfidf.text.recipe import Recipe

SPACES = " \t\n\v\f\r"
EDGES = SPACES + "\"'.,;:!?()[]“”‘’«»"
MORE_EDGES = "。，、；：！？（）「」『』《》„،؛؟।"
DOMAINS = "com|org|net|gov|edu|biz|info|io|tv|uk|eu|de|fr|au|ca"

IN_LINK = rf"""[^\s<>"“”«»…—\u3000-\u303f\uff00-\uffef{UNSPACED}]"""
LINK = regex.compile(
    rf"""(?<![A-Za-z0-9]) (?:
        (?: (?i: (?:https?|s?ftps?|file) (?: :// | :/?(?=…) ) | www\d?\.(?=\w) | mailto: | doi:(?=10) )
          | (?:[A-Za-z0-9-]{{1,63}}+\.){{1,4}} (?:{DOMAINS}|[a-z]{{2}}) / (?=\w)       # bit.ly/2x
        ) (?: {IN_LINK}* (?![.,;:!?'’)\]]) {IN_LINK} )?
      | \w [\w.+%'-]{{0,63}}+ @ (?:[\w-]{{1,63}}+\.){{1,8}} \p{{L}}{{2,}}+
    )""",
    regex.VERBOSE,
)
MAYBE_LINK = r"@|:/|(?i:www\d?\.|mailto:|doi:)|\.[a-z]+/"
WORD = regex.compile(
    rf"""(
    (?: (?<![^\s(\[]) [-−] (?=\p{{Sc}}?\.?\d) )?                # -5%
    (?: \p{{Sc}} (?=\.?\d) )?                                   # £600m
    (?: (?<![^\s(\[\p{{Sc}}−-]) \. (?=\d) )?                    # .75
    [\p{{L}}\p{{N}}] [\p{{L}}\p{{N}}\p{{M}}]*+
    (?: (?=[^\s,] | ,\d) (?:
        (?: [{HYPHENS}{APOSTROPHES}]                            # search-engine, O'Driscoll
          | _{{1,2}}                                            # solar_system
          | · (?<=[lL]·) (?=[lL]) | [׳״]                        # col·legi, and Hebrew's short forms
          | [{INVISIBLE}\u200c\u200d]++
          | [.:/–‒⁄٫٬] (?<=\d.) (?=\d)                          # 15.8, 10:30, 24/7
          | , (?<=\d,) (?=\d{{1,3}}(?!\d))                      # 1,000
          | %? [-–]? \p{{Sc}} (?=\d)                            # US$100, £5m-£6m
          | & (?<=\b\w{{1,3}}&) (?=\w{{1,2}}\b)                 # AT&T
          | \. (?<=\b(?:\p{{L}}|Ph)\.) (?=\p{{L}}\b)            # U.S, Ph.D
          | \. (?<=\.\p{{L}}\.) [{HYPHENS}{APOSTROPHES}]        # U.S.-led
          | \. (?=(?:[\w-]{{1,63}}\.){{0,3}}(?:{DOMAINS})\b)
        ) [\p{{L}}\p{{N}}] [\p{{L}}\p{{N}}\p{{M}}]*+
    ) )*+
    (?: \. (?<=\.\p{{L}}\.) (?!\.)                              # U.S.
      | [%‰\p{{Sc}}] (?<=\d.)                                   # 5%, 100€
      | (?:\+\+|\#) (?<=\b[A-Za-z][+\#]+) (?!\w)                # C++
    )?
    )""",
    regex.VERBOSE,
)
# What WORD would plainly take whole, in the few kinds that Arrow's regular expressions can spot.
PLAIN = (
    r"""^["'(“@#]*([A-Za-z0-9]+([-_'’][A-Za-z0-9]+)*|[£$€]?[0-9]+(,[0-9]{3})*(\.[0-9]+)?(%|[a-z]*))"""
    r"""["'”).,;:!?]*\s*$"""
)
PLAIN_LINK = r"^https?://[A-Za-z0-9./_=?%-]*[A-Za-z0-9/]\s*$"
BETWEEN_SPACES = re.compile(r"(\S+)")
HAS_INVISIBLE = re.compile(f"[{INVISIBLE}]")


def word_pattern(recipe: Recipe, may_link: bool) -> re.Pattern[str] | regex.Pattern[str]:
    """A pattern whose only group is a word. It is quicker if the text is known to hold no link."""
    if not recipe.split_punctuation:
        return BETWEEN_SPACES
    return _with_links(recipe.links) if may_link and recipe.language_rules.is_tidy else WORD


@cache
def _with_links(are_words: bool) -> regex.Pattern[str]:
    link, word = LINK.pattern, WORD.pattern[1:-1]
    either = f"({link}|{word})" if are_words else f"{link}(*SKIP)(*FAIL)|({word})"
    return regex.compile(either, regex.VERBOSE)


def word_spans(chunks: Strings, recipe: Recipe) -> tuple[Ints, Ints, Ints]:
    """How many words each chunk has, and each word's first and end byte in its chunk, in order.

    A chunk with no word in it, such as a lone dash, gets one empty span.
    """
    edges = EDGES + MORE_EDGES if recipe.split_punctuation else SPACES
    opened = pc.utf8_ltrim(chunks, edges + "@#" * recipe.split_punctuation)
    core = pc.utf8_rtrim(opened, edges)
    first = pc.binary_length(chunks).to_numpy() - pc.binary_length(opened).to_numpy()
    end = first + pc.binary_length(core).to_numpy()

    # Most chunks are one plain word and some quotes or a comma. Only the others need the pattern.
    is_plain = flags(pc.utf8_is_alpha(core) if recipe.split_punctuation else pc.ascii_is_printable(core))
    is_odd, is_link = ~is_plain, np.zeros(len(chunks), bool)
    if recipe.split_punctuation:
        is_odd &= ~matching(chunks, PLAIN, is_odd)
        is_link = matching(chunks, PLAIN_LINK, is_odd & recipe.language_rules.is_tidy)
    may_link = matching(chunks, MAYBE_LINK + "|&#", is_odd & ~is_link)
    found = [
        _matches(chunks, np.flatnonzero(picked), word_pattern(recipe, may), recipe)
        for may, picked in [(False, is_odd & ~is_link & ~may_link), (bool(may_link.any()), may_link)]
    ]
    odd = np.flatnonzero(is_odd & ~(is_link & recipe.links))
    spans = np.hstack(found)
    owner, odd_first, odd_end = spans[:, np.argsort(spans[0], kind="stable")]
    end[odd] = first[odd] = 0

    n_words = np.bincount(owner, minlength=len(chunks))
    n_spans = np.maximum(n_words, 1)
    first, end, matched = first.repeat(n_spans), end.repeat(n_spans), (n_words > 0).repeat(n_spans)
    first[matched], end[matched] = odd_first, odd_end
    return n_spans, first, end


def _matches(
    chunks: Strings, picked: Ints, pattern: re.Pattern[str] | regex.Pattern[str], recipe: Recipe
) -> Ints:
    """Three rows: each match's chunk, and its first and end byte in that chunk, from one pass."""
    chunks = chunks.take(picked)
    text = "\n".join(chunks.to_pylist())
    raw = ENTITY.split(text) if recipe.language_rules.is_tidy else [text]
    read = [read_entity(part) if i % 2 else part for i, part in enumerate(raw)]
    edges = _ends(pattern.split("".join(read)))[:-1]

    # The edges lie in the text as read. Move each on by what the entities before it lost.
    read_ends = _ends(read)[1::2]
    lost = np.concatenate([[0], _ends(raw)[1::2] - read_ends])
    edges = edges + lost[np.searchsorted(read_ends, edges, side="right")]

    starts = utf8(chunks)[1] + np.arange(len(chunks) + 1)
    owner = np.searchsorted(starts, edges[::2], side="right") - 1
    return np.array([picked[owner], edges[::2] - starts[owner], edges[1::2] - starts[owner]])


def _ends(parts: list[str]) -> Ints:
    return utf8(strings(parts))[1][1:]


def as_read(words: Strings, recipe: Recipe) -> Strings:
    """Words as a reader sees them: entities read, accents composed, invisible marks gone."""
    if not recipe.language_rules.is_tidy:
        return words
    unusual = holding(words, b"&", beyond_ascii=True)
    return rewrite(words, unusual, all_at_once(lambda text: visible(read_entities(text))))


def visible(text: str) -> str:
    return text if text.isascii() else composed(HAS_INVISIBLE.sub("", text))


def detached(word: str, recipe: Recipe) -> tuple[str, str, str]:
    """A word's elisions, the word itself, and what is written onto its end.

    >>> detached("l'eau", Recipe(language="fr"))
    ("l'", 'eau', '')
    """
    attached = recipe.language_rules.attached
    if attached is None or not recipe.split_punctuation or (recipe.links and LINK.fullmatch(word)):
        return "", word, ""
    parts = attached.fullmatch(word)
    return (parts[1], parts[2], parts[3]) if parts else ("", word, "")
