"""Rebuild the table of English word classes in bbc_tfidf/languages/data from WordNet.

Usage: NLTK_DATA=/folder/with/corpora python scripts/build_word_classes.py [FOLDER]
"""

import gzip
import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nltk.corpus import wordnet

from bbc_tfidf.languages.classes import ALWAYS_VERB, DATA, NEVER_VERB, Kind, Trait

SENSE = 0.4
"""Each sense counts as this many uses, so that words which the tagged texts lack still lean one way."""
SHARE = {"base": 0.35, "s": 0.12, "ing": 0.15, "past": 0.4, "singular": 0.7, "plural": 0.3}
"""About how a verb's uses, and a noun's, are spread over its forms."""
SAME_IN_THE_PAST = {
    "beat",
    "bid",
    "cut",
    "hit",
    "hurt",
    "put",
    "quit",
    "set",
    "shed",
    "shut",
    "split",
    "spread",
}
NATIVES = ["inhabitant.n.01", "native.n.01", "african.n.01", "english_person.n.01", "citizen.n.01"]
SMALL_WORD = re.compile(r"[a-z]+_(of|on|for|in|to|at|and)_[a-z]+")

Uses = Any
"""A `Counter` of fractions, which its annotations do not allow."""
Readings = dict[str, Uses]


def irregular(pos: str) -> dict[str, list[str]]:
    """Each lemma's irregular forms."""
    forms = defaultdict(list)
    with wordnet.open(f"{pos}.exc") as lines:
        for form, *lemmas in map(str.split, lines):
            for lemma in lemmas:
                forms[lemma].append(form)
    return forms


def with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")


def with_ending(word: str, ending: str) -> str:
    if ending != "ing" and re.search("[^aeiou]y$", word):
        return word[:-1] + "i" + ending
    return (word if ending == "ing" and word.endswith("ee") else word.removesuffix("e")) + ending


def senses() -> Iterator[tuple[str, str, float, str]]:
    """Each sense's spelling, part of speech, uses and topic. "one" marks an individual, "native" a people."""
    with wordnet.open("cntlist.rev") as lines:
        tagged = {key: int(count) for key, _, count in map(str.split, lines)}
    natives = {
        kind for name in NATIVES for kind in wordnet.synset(name).closure(lambda synset: synset.hyponyms())
    }
    for synset in wordnet.all_synsets():
        topic = (
            "one " * bool(synset.instance_hypernyms()) + synset.lexname() + " native" * (synset in natives)
        )
        for lemma in synset.lemmas():
            yield lemma.name(), synset.pos().replace("s", "a"), tagged.get(lemma.key(), 0) + SENSE, topic


def gather() -> tuple[Readings, Readings, set[str]]:
    """The uses of each lower-case lemma, what else is known of each word, and the set phrases."""
    lemmas: Readings = defaultdict(Counter)
    facts: Readings = defaultdict(Counter)
    set_phrases = set()
    for written, pos, uses, topic in senses():
        word = written.lower()
        if "_" in word:
            first, *_, last = word.split("_")
            if topic == "one noun.person" and written.istitle():
                facts[first]["given"] += 1
                facts[last]["surname"] += 1
            elif pos == "a" and written.istitle():  # Sri Lankan
                facts[last].update(proper=1, adjective=1)
            elif pos == "n" and SMALL_WORD.fullmatch(written):
                set_phrases.add(word.replace("_", " "))
        elif written == word:
            lemmas[word][pos] += uses
            facts[word]["role"] += uses * topic.startswith("noun.person")
            if pos == "v" and word.endswith("ize"):  # The tagged texts are American.
                lemmas[word[:-2] + "se"][pos] += uses
        elif not written.isupper():
            facts[word]["proper"] += uses
            facts[word]["place"] += topic in ("one noun.location", "one noun.object")
            facts[word]["adjective"] += pos == "a"
            facts[word]["person"] += topic.startswith("noun.person")
            facts[word]["native"] += 1 if topic.endswith("native") else -1
    return lemmas, facts, set_phrases


def inflect(lemmas: Readings) -> Readings:
    """The uses of each form, in each of its readings."""
    forms: Readings = defaultdict(Counter)
    nouns, verbs, adjectives = irregular("noun"), irregular("verb"), irregular("adj")
    for word, uses in lemmas.items():
        forms[word].update(singular=uses["n"] * SHARE["singular"], adjective=uses["a"], adverb=uses["r"])
        if uses["n"] and len(word) > 2:
            for form in {with_s(word), re.sub("man$", "men", word), *nouns.get(word, [])} - {word}:
                forms[form]["plural"] += uses["n"] * SHARE["plural"]
        if uses["a"] >= 3 and len(word) <= 7:
            for form in adjectives.get(word) or [with_ending(word, "er"), with_ending(word, "est")]:
                forms[form]["adjective"] += uses["a"] / 20
        if uses["v"]:
            odd = verbs.get(word, [])
            readings = {with_ending(word, "ed"): "past", with_ending(word, "ing"): "ing", with_s(word): "s"}
            readings |= {word + "es": "s"} if word.endswith("o") else {}
            readings |= {form: "ing" if form.endswith("ing") else "past" for form in odd if form[-1] != "s"}
            for form, reading in [*readings.items(), (word, "base")]:
                forms[form][reading] += uses["v"] * SHARE[reading]
            forms[word]["base"] += uses["v"] * (word in SAME_IN_THE_PAST)
    return {form: +uses for form, uses in forms.items() if +uses}


def classify(form: str, uses: Uses) -> tuple[int, int]:
    """A form's kind, and twice the log of the odds that it is a verb."""
    noun = uses["singular"] + uses["plural"]
    verb, other = uses["base"] + uses["s"] + uses["ing"] + uses["past"], noun + uses["adjective"]
    if uses["adverb"] > verb + other or (uses["adverb"] and form.endswith("ly") and not noun and other < 3):
        return Kind.ADVERB, NEVER_VERB
    odds = NEVER_VERB if not verb else ALWAYS_VERB
    if verb and other:
        odds = max(-8, min(round(2 * math.log(verb / other)), 8))
    if uses["ing"]:
        return Kind.ING, min(odds, 5)
    if uses["past"] > noun + uses["base"]:
        return Kind.PAST, min(odds, 5)
    if uses["adjective"] > 4 * noun:
        return Kind.ADJECTIVE, odds
    return Kind.PLURAL if uses["plural"] + uses["s"] > uses["singular"] else Kind.NOUN, odds


def traits_of(uses: Uses, facts: Uses) -> Trait:
    total = uses.total()
    is_native = facts["adjective"] > 0 or facts["native"] > 0
    has = {
        Trait.COMMON: total > facts["proper"] and (total > 1 or not facts["given"] + facts["surname"]),
        Trait.PROPER: facts["proper"] > 0,
        Trait.PLACE: facts["place"] > 0 and facts["given"] < 3,
        Trait.GIVEN: facts["given"] > 0 and total < 120 * facts["given"] and not facts["adjective"],
        Trait.NATIVE: is_native and total < 2 * facts["proper"],
        Trait.ROLE: facts["role"] > total / 2 > 0,
        Trait.THING: uses["singular"] + uses["plural"] > 0,
    }
    return Trait(sum(trait for trait, holds in has.items() if holds))


def rows() -> Iterator[tuple[str, int, int, int, int]]:
    lemmas, facts, set_phrases = gather()
    forms = inflect(lemmas)
    for form in sorted({*forms, *(word for word in facts if facts[word]["proper"] + facts[word]["given"])}):
        if re.fullmatch(r"[a-z]+(-[a-z]+)*", form):
            uses = forms.get(form, Counter())
            kind, odds = classify(form, uses) if uses else (Kind.NOUN, NEVER_VERB)
            if not uses and facts[form]["adjective"] and not facts[form]["person"]:
                kind = Kind.ADJECTIVE
            traits = traits_of(uses, facts[form])
            yield form, kind, odds, traits, round(math.log2(1 + uses.total()))
            if Trait.NATIVE in traits and facts[form]["person"] and form + "s" not in forms:
                yield form + "s", Kind.PLURAL, NEVER_VERB, Trait.PROPER | Trait.NATIVE, 0
    yield from ((phrase, Kind.NOUN, NEVER_VERB, 0, 0) for phrase in sorted(set_phrases))


def main(folder: Path) -> None:
    lines = [
        "form\tkind\tverb\ttraits\tuses",
        *(
            "\t".join([row[0], *(str(int(n)) for n in row[1:])])
            for row in {row[0]: row for row in rows()}.values()
        ),
    ]
    (folder / "english.tsv.gz").write_bytes(gzip.compress("\n".join([*lines, ""]).encode(), mtime=0))
    (folder / "WORDNET_LICENSE").write_text(wordnet.license(), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DATA)
