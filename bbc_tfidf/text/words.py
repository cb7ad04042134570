"""What counts as a word, and where the words lie in a run of text."""

import html
import re
import unicodedata
from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc
import regex

from bbc_tfidf.arrays import Ints, Strings, flags, rewrite, strings, utf8
from bbc_tfidf.text.recipe import Recipe

SPACES = " \t\n\v\f\r"
EDGES = SPACES + "\"'.,;:!?()[]“”‘’«»"
APOSTROPHES = "'’‘ʼ`´′＇"
HYPHENS = "\\-‐‑－"
INVISIBLE = "\u00ad\u200e\u200f\u2060\ufeff"

WORD = regex.compile(
    rf"""(
    (?: (?<![^\s(\[]) [-−] (?=\p{{Sc}}?\.?\d) )?                # -5%
    (?: \p{{Sc}} (?=\.?\d) )?                                   # £600m
    (?: (?<![^\s(\[\p{{Sc}}−-]) \. (?=\d) )?                    # .75
    [\p{{L}}\p{{N}}] [\p{{L}}\p{{N}}\p{{M}}]*+
    (?: (?=[^\s,] | ,\d) (?:
        (?: [{HYPHENS}{APOSTROPHES}]                            # search-engine, O'Driscoll
          | [{INVISIBLE}\u200c\u200d]++
          | [.:/–‒⁄٫٬] (?<=\d.) (?=\d)                          # 15.8, 10:30, 24/7
          | , (?<=\d,) (?=\d{{1,3}}(?!\d))                      # 1,000
          | %? [-–]? \p{{Sc}} (?=\d)                            # US$100, £5m-£6m
          | & (?<=\b\w{{1,3}}&) (?=\w{{1,2}}\b)                 # AT&T
          | \. (?<=\b(?:\p{{L}}|Ph)\.) (?=\p{{L}}\b)            # U.S, Ph.D
          | \. (?<=\.\p{{L}}\.) [{HYPHENS}{APOSTROPHES}]        # U.S.-led
          | \. (?=(?:[\w-]{{1,63}}\.){{0,3}}(?:com|org|net|gov|edu|biz|info|io|tv|uk|eu|de|fr|au|ca)\b)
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
    r"""^["'(“]*([A-Za-z0-9]+([-'’][A-Za-z0-9]+)*|[£$€]?[0-9]+(,[0-9]{3})*(\.[0-9]+)?(%|[a-z]*))"""
    r"""["'”).,;:!?]*\s*$"""
)
BETWEEN_SPACES = re.compile(r"(\S+)")
PILED_MARKS = regex.compile(r"[^\P{M}\u034f]{30}\K(?=[^\P{M}\u034f])")
ENTITY = re.compile(r"(&(?:amp;)?(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});)")


def word_spans(chunks: Strings, recipe: Recipe) -> tuple[Ints, Ints, Ints]:
    """Each word's chunk, and its first and end byte in all the chunks' bytes, in order.

    A chunk with no word in it, such as a lone dash, gets one empty span.
    """
    _, starts = utf8(chunks)
    edges = EDGES if recipe.split_punctuation else SPACES
    opened = pc.utf8_ltrim(chunks, edges)
    core = pc.utf8_rtrim(opened, edges)
    first = starts[1:] - pc.binary_length(opened).to_numpy()
    end = first + pc.binary_length(core).to_numpy()

    # Most chunks are one plain word and some quotes or a comma. Only the others need the pattern.
    is_plain = flags(pc.utf8_is_alpha(core) if recipe.split_punctuation else pc.ascii_is_printable(core))
    odd = np.flatnonzero(~is_plain)
    if recipe.split_punctuation and len(odd):
        odd = odd[~flags(pc.match_substring_regex(chunks.take(odd), PLAIN))]
    owner, odd_first, odd_end = _matches(chunks.take(odd), recipe)
    owner = odd[owner]
    end[odd] = first[odd] = starts[odd]

    n_words = np.bincount(owner, minlength=len(chunks))
    chunk = np.repeat(np.arange(len(chunks)), np.maximum(n_words, 1))
    first, end, matched = first[chunk], end[chunk], n_words[chunk] > 0
    first[matched], end[matched] = starts[owner] + odd_first, starts[owner] + odd_end
    return chunk, first, end


def _matches(chunks: Strings, recipe: Recipe) -> tuple[Ints, Ints, Ints]:
    """Each match's chunk, and its first and end byte in that chunk, from one pass over them all."""
    text = "\n".join(chunks.to_pylist())
    raw = ENTITY.split(text) if recipe.rules == "standard" else [text]
    read = [_read_entity(part) if i % 2 else part for i, part in enumerate(raw)]
    pattern = WORD if recipe.split_punctuation else BETWEEN_SPACES
    edges = _ends(pattern.split("".join(read)))[:-1]

    # The edges lie in the text as read. Move each on by what the entities before it lost.
    read_ends = _ends(read)[1::2]
    lost = np.concatenate([[0], _ends(raw)[1::2] - read_ends])
    edges = edges + lost[np.searchsorted(read_ends, edges, side="right")]

    starts = utf8(chunks)[1] + np.arange(len(chunks) + 1)
    owner = np.searchsorted(starts, edges[::2], side="right") - 1
    return owner, edges[::2] - starts[owner], edges[1::2] - starts[owner]


def _ends(parts: list[str]) -> Ints:
    return utf8(strings(parts))[1][1:]


def _read_entity(entity: str) -> str:
    # Web pages often escape twice, as in "&amp;pound;".
    return html.unescape(html.unescape(entity))


def read_entities(text: str) -> str:
    """
    >>> read_entities("Beyonc&#233; at AT&T")
    'Beyoncé at AT&T'
    """
    return ENTITY.sub(lambda match: _read_entity(match[0]), text) if "&" in text else text


def spell(words: Strings, recipe: Recipe) -> Strings:
    """Words as a reader sees them: entities read, accents composed, invisible marks gone."""
    if recipe.rules == "blog":
        return words
    unusual = pc.or_(pc.invert(pc.string_is_ascii(words)), pc.match_substring(words, "&"))
    return rewrite(words, unusual, all_at_once(_spell))


def _spell(words: str) -> str:
    return composed(re.sub(f"[{INVISIBLE}]", "", read_entities(words)))


def composed(text: str) -> str:
    """Unicode's NFC. A joiner after every 30 accents in a row, as the standard advises, keeps it linear."""
    return unicodedata.normalize("NFC", PILED_MARKS.sub("\u034f", text))


def all_at_once(change: Callable[[str], str]) -> Callable[[list[str]], list[str]]:
    """Change many words in one call, as the lines of one text."""

    def change_lines(words: list[str]) -> list[str]:
        changed = change("\n".join(words)).split("\n")
        return changed if len(changed) == len(words) else [change(word) for word in words]

    return change_lines
