"""Every run of words in a passage that could be a phrase: each noun phrase, and each part that ends in a noun."""

from dataclasses import dataclass

import numpy as np

from bbc_tfidf.arrays import Flags, Ints, find, join, ranges
from bbc_tfidf.units.classes import Kind, Trait, has, set_phrases
from bbc_tfidf.units.keys import extend, number, repeats
from bbc_tfidf.units.mentions import Mentions
from bbc_tfidf.units.passages import Passage
from bbc_tfidf.units.tagging import Tags, tag

LONGEST = 6
"""Words with terms in a phrase."""
PIECE = 3
"""A longer run, such as a list of tags, is cut into pieces of this many words."""


@dataclass(frozen=True)
class Spans:
    at: Ints
    """The places of the words that stand in noun phrases and have terms."""
    ends: Ints
    """For each of those, the last place that it brings along: the 9 of "Falcon 9"."""
    word: Ints
    """For each of those, a number that is the same for the same term in the same document."""
    in_name: Flags
    # An element for each span.
    first: Ints
    """An index into `at`."""
    size: Ints
    phrase: Ints
    """A number that is the same for the same terms in the same document, and for mentions of one name."""
    is_whole: Flags
    leans: Flags
    is_short: Flags
    """It stands for a longer name."""
    mention: Ints
    """The mention that it is, or -1."""
    n_phrases: int


def find_spans(passage: Passage, mentions: Mentions) -> Spans:
    in_name = np.zeros(len(passage), bool)
    in_name[ranges(mentions.first, mentions.last - mentions.first + 1)] = True
    tags = tag(passage, in_name)
    # A phrase cannot be cut after these places.
    bound = in_name.copy()
    bound[mentions.last] = False
    links = _links(passage, tags, in_name)
    bound[links] = bound[links - 1] = True
    joined = tags.joined | bound
    # An adjective goes with "Alaska pipeline", but not with "Alaska" alone.
    joined[mentions.first - 1] &= joined[mentions.last] | bound[mentions.first - 1]

    at = np.flatnonzero((tags.inside | bound) & (passage.term >= 0))
    mention_first, mention_last = (
        np.searchsorted(at, mentions.first),
        np.searchsorted(at, mentions.last, "right") - 1,
    )
    ends = at.copy()
    ends[mention_last] = mentions.last
    joined, bound, in_name, head, traits = (
        joined[ends],
        bound[ends],
        in_name[at],
        tags.head[at],
        passage.traits(at),
    )
    _cut_long_runs(joined, bound)
    word, _ = number((passage.doc[at].astype(np.int64) << 32) + passage.term[at])

    # A run's phrase ends at its last noun. If that is an office, the run is a title.
    opens = ~np.roll(joined, 1)
    closers = np.maximum.reduceat(np.where(head, np.arange(len(at)), -1), np.flatnonzero(opens))
    closes = np.zeros(len(at), bool)
    closes[closers[closers >= 0]] = True
    before_person = np.zeros(len(passage), bool)
    before_person[mentions.first[mentions.is_person] - 1] = True
    is_office = (
        has(traits, Trait.OFFICE) | before_person[at] & passage.touches[at] & (passage.kind[at] == Kind.NOUN)
    ) & ~in_name
    may_close = head & ~bound & ~is_office
    is_telling = ~has(traits, Trait.EMPTY) | in_name
    in_title = np.zeros(len(at), bool)
    titles = np.flatnonzero(is_office & ~opens) - 1
    in_title[titles] = ~in_name[titles]
    levels = _levels(word, np.flatnonzero(~np.roll(bound, 1)), joined, may_close & ~in_title, is_telling)
    first, key = (np.concatenate(column) for column in zip(*levels, strict=True))
    size = np.repeat(np.arange(1, LONGEST + 1), [len(level) for level, _ in levels])
    last = first + size - 1
    phrase, n_phrases = number(key)

    mention = np.full(len(at), -1)
    mention[mention_first] = np.arange(len(mention_first))
    mention = mention[first]
    mention[np.append(mention_last, -1)[mention] != last] = -1
    named = np.flatnonzero(mention >= 0)
    in_full = np.full(len(mention_first), -1)
    in_full[mention[named]] = phrase[named]
    in_full = in_full[mentions.full[mention[named]]]
    is_short = np.zeros(len(first), bool)
    is_short[named] = (in_full >= 0) & (in_full != phrase[named])
    phrase[is_short] = in_full[is_short[named]]

    leans = _leans(passage, at[first], ends[last], mention >= 0)
    return Spans(
        at, ends, word, in_name, first, size, phrase, opens[first] & closes[last], leans,
        is_short, mention, n_phrases,
    )  # fmt: skip


def _links(passage: Passage, tags: Tags, in_name: Flags) -> Ints:
    """The small words that belong in a phrase: it is a set one, or its nouns mostly come together."""
    is_free = passage.having(Trait.LINK) & passage.touches & ~in_name
    at = np.flatnonzero(
        is_free
        & np.roll(tags.head & passage.touches & (passage.term >= 0), 1)
        & np.roll(tags.inside & (passage.term >= 0), -1)
    )
    doc, left, right = passage.doc[at], passage.term[at - 1], passage.term[at + 1]
    together = repeats(extend(extend(doc, left), right))
    again = np.flatnonzero(together > 1)

    wanted = np.zeros(passage.grammar.term.max(initial=0) + 2, bool)
    wanted[left[again]] = wanted[right[again]] = True
    places = np.flatnonzero(wanted.take(passage.term))
    n_uses = np.zeros(len(passage), np.int32)
    n_uses[places] = repeats(extend(passage.doc[places], passage.term[places]))
    belongs = (together > 1) & (2 * together > np.minimum(n_uses[at - 1], n_uses[at + 1]))
    belongs &= ~has(passage.traits(at - 1), Trait.EMPTY | Trait.OFFICE) & ~(in_name[at - 1] & in_name[at + 1])
    if passage.grammar.language == "en":
        some = np.flatnonzero(has(passage.traits(at - 1), Trait.OPENS_SET))
        forms = [passage.grammar.forms.take(passage.form(at[some] + i)) for i in (-1, 0, 1)]
        belongs[some] |= find(join(forms), set_phrases()) >= 0
    return at[belongs]


def _leans(passage: Passage, first: Ints, last: Ints, is_name: Flags) -> Flags:
    """Whether each span is there for other words' sake: "the cause of", "this method", "50 miles", "told Reuters"."""
    before, traits = passage.before[first], passage.traits(first - 1)
    is_pointed_at = has(traits, Trait.POINTER) & passage.touches[first - 1] | (before == Kind.FIGURE)
    leans = (passage.after[last] == Kind.OF) & passage.touches[last] & ~is_name
    is_source = has(traits, Trait.TELLS) | (before == Kind.DETERMINER) & has(passage.traits(first - 2), Trait.TELLS)
    return leans | is_pointed_at & (first == last) | is_source


def _cut_long_runs(joined: Flags, bound: Flags) -> None:
    lasts = np.flatnonzero(~joined)
    lengths = np.diff(lasts, prepend=-1)
    lasts, lengths = lasts[lengths > LONGEST], lengths[lengths > LONGEST]
    words = ranges(lasts - lengths + 1, lengths)
    cuts = words[(np.repeat(lasts, lengths) - words) % PIECE == 0]
    joined[cuts] = bound[cuts]


def _levels(
    word: Ints, first: Ints, joined: Flags, may_close: Flags, is_telling: Flags
) -> list[tuple[Ints, Ints]]:
    """For each size, the first word and the key of each span. A span must have a word that tells something."""
    levels, key, tells = [], word[first].astype(np.uint64), is_telling[first]
    for size in range(1, LONGEST + 1):
        last = first + size - 1
        found = np.flatnonzero(may_close[last] & tells)
        levels.append((first[found], key[found]))
        on = np.flatnonzero(joined[last])
        first, following = first[on], last[on] + 1
        key, tells = extend(key[on], word[following]), tells[on] | is_telling[following]
    return levels
