"""What could be a phrase in a batch: each noun phrase, and each part of one that ends in a noun."""

from dataclasses import dataclass

import numpy as np

from bbc_tfidf.annotate.batches import Batch, Words, following, previous
from bbc_tfidf.annotate.grammar import Case, Gap
from bbc_tfidf.annotate.mentions import Mentions
from bbc_tfidf.annotate.tagging import Tags, tag
from bbc_tfidf.base.arrays import Flags, Ints, find, join, ranges
from bbc_tfidf.base.hashing import extend, number, repeats, scramble
from bbc_tfidf.languages.classes import Kind, Trait, has, set_phrases

LONGEST = 6
"""Words with terms in a phrase."""
PIECE = 3
"""A longer run, such as a list of tags, is cut into pieces of this many words."""


@dataclass(frozen=True)
class NounRuns:
    """The noun phrases of a batch, with an element for each of their words that has a term."""

    words: Words
    word: Ints
    """A number that is the same for the same term in the same document."""
    begins: Ints
    ends: Ints
    """The first and last places that it brings along, since a name may have words with no term: Falcon 9."""
    in_name: Flags
    is_head: Flags
    joined: Flags
    """The run goes on to the next word."""
    bound: Flags
    """It cannot be cut there either: it is inside a name, or at the "on" of "war on terror"."""
    mention_first: Ints
    mention_last: Ints
    """For each mention of a name, its first and last words among these."""


@dataclass(frozen=True)
class Phrasings:
    """An element for each span."""

    runs: NounRuns
    first: Ints
    last: Ints
    """Its first and last words among those of the runs."""
    phrase: Ints
    """A number that is the same for the same terms in the same document, and for mentions of one name."""
    n_phrases: int
    mention: Ints
    """The mention that it is, or -1."""
    is_short: Flags
    """It stands for a longer name."""
    is_whole: Flags
    is_free: Flags
    """It is whole, and is not there just for other words' sake."""


def find_phrasings(batch: Batch, mentions: Mentions) -> Phrasings:
    runs = _find_runs(batch, mentions)
    words, opens = runs.words, ~previous(runs.joined)
    # A run's phrase ends at its last noun.
    closers = np.maximum.reduceat(runs.is_head * np.arange(1, len(words) + 1), np.flatnonzero(opens))
    closes = np.zeros(len(words), bool)
    closes[closers[closers > 0] - 1] = True
    # "Prime minister" is a title, and so is "Tory leader" before a person's name.
    before_person = np.zeros(len(batch), bool)
    before_person[mentions.first[mentions.is_person] - 1] = True
    is_title = words.have(Trait.OFFICE) | before_person[words.at] & words.touches & words.are(
        Kind.NOUN, Kind.FIGURE
    )
    is_title |= runs.joined & following(is_title & ~runs.in_name)
    first, last, phrase, n_phrases = _parts(runs, runs.is_head & ~runs.bound & (runs.in_name | ~is_title))

    mention = np.full(len(words), -1)
    mention[runs.mention_first] = np.arange(len(mentions.first))
    mention = mention[first]
    named = np.flatnonzero(mention >= 0)
    is_more = runs.mention_last[mention[named]] != last[named]
    mention[named[is_more]], named = -1, named[~is_more]
    phrase_of = np.full(len(mentions.first), -1)
    phrase_of[mention[named]] = phrase[named]
    in_full = phrase_of[mentions.full[mention[named]]]
    is_short = np.zeros(len(first), bool)
    is_short[named] = (in_full >= 0) & (in_full != phrase[named])
    phrase[is_short] = in_full[is_short[named]]

    is_whole = opens[first] & closes[last]
    whole, is_free = np.flatnonzero(is_whole), is_whole.copy()
    edges = batch.words(runs.begins[first[whole]]), batch.words(runs.ends[last[whole]])
    is_free[whole] = ~_are_dependent(*edges, mention[whole] >= 0)
    return Phrasings(runs, first, last, phrase, n_phrases, mention, is_short, is_whole, is_free)


def _find_runs(batch: Batch, mentions: Mentions) -> NounRuns:
    in_name = np.zeros(len(batch), bool)
    in_name[ranges(mentions.first, mentions.last - mentions.first + 1)] = True
    tags, bound = tag(batch, in_name), in_name.copy()
    links = _links(batch, tags, in_name)
    bound[mentions.last] = False
    bound[links] = bound[links - 1] = True
    bound[tags.numbered - 1] = True
    joined = tags.joined | bound
    # An adjective goes with "Alaska pipeline", but not with "Alaska" alone.
    joined[mentions.first - 1] &= joined[mentions.last] | bound[mentions.first - 1]

    words = batch.words((tags.inside | bound) & (batch.term >= 0))
    first, last = (
        np.searchsorted(words.at, mentions.first),
        np.searchsorted(words.at, mentions.last, "right") - 1,
    )
    begins, ends = words.at.copy(), words.at.copy()
    begins[first], ends[last] = mentions.first, mentions.last
    joined, bound = joined[ends], bound[ends]
    _cut_long_runs(joined, bound)
    word, _ = number(scramble(np.arange(len(batch.starts)))[words.doc] + words.term.astype(np.uint64))
    return NounRuns(
        words, word, begins, ends, in_name[words.at], tags.head[words.at], joined, bound, first, last
    )


def _links(batch: Batch, tags: Tags, in_name: Flags) -> Ints:
    """The small words that belong in a phrase: it is a set one, or its nouns mostly come together."""
    has_term = batch.term >= 0
    between = previous(tags.head & batch.touches & has_term) & following(tags.inside & has_term)
    links = batch.words(has(batch.traits, Trait.LINK) & batch.touches & ~in_name & between)
    left, right = links.moved(-1), links.moved(1)
    together = repeats(extend(extend(links.doc, left.term), right.term))
    belongs = (
        (together > 1) & ~left.have(Trait.EMPTY | Trait.OFFICE) & ~(in_name[left.at] & in_name[right.at])
    )

    wanted = np.zeros(batch.term.max(initial=0) + 2, bool)
    wanted[left.term[belongs]] = wanted[right.term[belongs]] = True
    nouns, n_uses = batch.words(wanted.take(batch.term)), np.zeros(len(batch), np.int32)
    n_uses[nouns.at] = repeats(extend(nouns.doc, nouns.term))
    belongs &= 2 * together > np.minimum(n_uses[left.at], n_uses[right.at])

    some = np.flatnonzero(left.have(Trait.OPENS_SET))
    if len(some):
        forms = [words[some].spelt() for words in (left, links, right)]
        belongs[some] |= (find(join(forms), set_phrases()) >= 0) | (find(join(forms[:2]), set_phrases()) >= 0)
    return links.at[belongs]


def _cut_long_runs(joined: Flags, bound: Flags) -> None:
    lasts = np.flatnonzero(~joined)
    lengths = np.diff(lasts, prepend=-1)
    lasts, lengths = lasts[lengths > LONGEST], lengths[lengths > LONGEST]
    words = ranges(lasts - lengths + 1, lengths)
    cuts = words[(np.repeat(lasts, lengths) - words) % PIECE == 0]
    joined[cuts] = bound[cuts]


def _parts(runs: NounRuns, may_close: Flags) -> tuple[Ints, Ints, Ints, int]:
    """The first word, last word and phrase of each part that tells something, and how many phrases."""
    is_telling = ~runs.words.have(Trait.EMPTY) | runs.in_name
    first = last = np.flatnonzero(~previous(runs.bound))
    key, tells, found = runs.word[first].astype(np.uint64), is_telling[first], []
    for _ in range(LONGEST):
        done, on = np.flatnonzero(may_close[last] & tells), np.flatnonzero(runs.joined[last])
        found.append((first[done], last[done], key[done]))
        first, last = first[on], last[on] + 1
        key, tells = extend(key[on], runs.word[last]), tells[on] | is_telling[last]
    firsts, lasts, (singles, *keys) = zip(*found, strict=True)
    # Single words are numbered already.
    longer, n_longer = number(np.concatenate(keys))
    phrase = np.append(singles.astype(np.intp) + n_longer, longer)
    return np.concatenate(firsts), np.concatenate(lasts), phrase, int(phrase.max(initial=-1)) + 1


def _are_dependent(first: Words, last: Words, is_name: Flags) -> Flags:
    """Whether each phrase is there for other words' sake, or only to give a source."""
    # "The cause of", "this method", "50 square miles", "experimental results"
    is_dependent = ((last.after == Kind.OF) & last.touches | last.have(Trait.EMPTY)) & ~is_name
    is_dependent |= (first.at == last.at) & first.follow(Trait.POINTER) | (first.before == Kind.FIGURE)
    # "Told the BBC", "(Reuters) - ", "Chen et al.", "Chen (2001)"
    named = np.flatnonzero(first.case != Case.LOWER)
    first, last = first[named], last[named]
    is_told = first.follow(Trait.TELLS) | (first.before == Kind.DETERMINER) & first.moved(-1).follow(
        Trait.TELLS
    )
    dash = last.moved(1)
    is_cited = ((dash.kind == Kind.FIGURE) | dash.are_cues("citing")) & (last.gap <= Gap.COMMA)
    is_told |= is_cited & (first.case == Case.CAPITAL) & is_name[named]
    is_dependent[named] |= is_told | (last.gap == Gap.COMMA) & (dash.kind == Kind.OTHER) & (
        dash.gap == Gap.OPENING
    )
    return is_dependent
