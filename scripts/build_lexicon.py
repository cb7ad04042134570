"""Rebuild the word lists in bbc_tfidf/languages/data from NLTK's stop lists, Stopwords ISO and WordNet.

Usage: NLTK_DATA=/folder/with/corpora python scripts/build_lexicon.py [FOLDER]
"""

import gzip
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex
import Stemmer
import stopwordsiso
from nltk.corpus import stopwords, wordnet
from nltk.stem import WordNetLemmatizer

from bbc_tfidf.languages.english import ENGLISH
from bbc_tfidf.languages.lists import DATA
from bbc_tfidf.languages.table import LANGUAGES

# WordNet's counts decide nearly every form. These are the ones that they get wrong for today's English.
ALWAYS = {"men": "man", "teeth": "tooth"} | {f"{noun}s": noun for noun in ("cd", "dvd", "mp", "pc", "tv")}
NEVER = {"agenda", "born", "data", "dice", "fed", "laden", "media", "opera", "slew", "spat", "underlying"}
COMMON = 10
"""A noun in its own right, such as `cola`, joins only a lemma used this often: not `colon`."""
RARE = 1
"""A reading that WordNet's tagged texts show at most this often is no rival to another."""
CHANGES = tomllib.loads(Path(__file__).with_name("stop_word_changes.toml").read_text(encoding="utf-8"))
CYRILLIC = dict(
    zip(["lj", "nj", "dž", *"abcčćdđefghijklmnoprsštuvzž"], "љњџабцчћдђефгхијклмнопрсштувзж", strict=True)
)
TRADITIONAL = {ord(simple): full for simple, full in CHANGES["zh"]["traditional"].split()}

stem = Stemmer.Stemmer("english").stemWord


def exceptions(pos: str) -> dict[str, list[str]]:
    with wordnet.open(f"{pos}.exc") as lines:
        return {form: lemmas for form, *lemmas in map(str.split, lines)}


def noun_table() -> dict[str, str]:
    """Every form that NLTK's lemmatiser changes: its exceptions, and its rules run backwards."""
    forms = set(exceptions("noun"))
    for noun in wordnet.all_lemma_names("n"):
        for ending, base in wordnet.MORPHOLOGICAL_SUBSTITUTIONS["n"]:
            if noun.endswith(base):
                forms.add(noun.removesuffix(base) + ending)
    lemmatise = WordNetLemmatizer().lemmatize
    return {form: lemma for form in forms if (lemma := lemmatise(form)) != form}


def uses(lemma: str, pos: str) -> int:
    """How often WordNet's tagged texts use the word in that part of speech, or -1 if it is not one."""
    senses = wordnet.lemmas(lemma, pos)
    return sum(sense.count() for sense in senses) if senses else -1


def candidates() -> Iterator[tuple[str, str, str]]:
    """Forms that a stemmer may not join to their lemma, each with that lemma and its part of speech."""
    for name, pos in [("noun", "n"), ("verb", "v")]:
        for form, lemmas in exceptions(name).items():
            yield from ((form, lemma, pos) for lemma in lemmas)
    for noun in wordnet.all_lemma_names("n"):
        if noun.endswith("man"):
            yield noun.removesuffix("man") + "men", noun, "n"
        if noun.endswith("s") and len(noun) > 2:
            yield noun + "es", noun, "n"
    for verb in wordnet.all_lemma_names("v"):
        if verb.endswith("ue"):
            yield from [(verb + "d", verb, "v"), (verb[:-1] + "ing", verb, "v")]
    yield "goes", "go", "v"


def has_rival(form: str, lemma: str, lemma_uses: int) -> bool:
    """Whether the form is also a word, or an ending on one, in another family: `found`, `lives`."""
    if uses(form, "v") >= 0 and uses(form, "v") + uses(form, "n") > 0:
        return True
    if uses(form, "n") >= 0 and lemma_uses < COMMON:
        return True
    if form.endswith("a") and lemma_uses == 0:  # Far more often a name than a Latin plural.
        return True
    if form.endswith("ises") and uses(form[:-1], "v") >= 0:  # The tagged texts spell these with z.
        return True
    bases = {form} | {form.removesuffix(ending) for ending in ("s", "d", "ed")}
    others = [base for base in bases if stem(base) == stem(form) and base != lemma]
    return any(uses(base, pos) > RARE for base in others for pos in "nv")


def irregular_table() -> dict[str, str]:
    """The forms to join to their lemma before stemming, where that parts them from no other family."""
    never = NEVER | ENGLISH.stop_words
    readings: dict[str, list[tuple[int, str]]] = {}
    for form, lemma, pos in candidates():
        if (form + lemma).isalpha() and len(lemma) > 1 and uses(lemma, pos) >= 0:
            readings.setdefault(form, []).append((uses(lemma, pos), lemma))
    table = {}
    for form, lemmas in readings.items():
        n_uses, lemma = max(lemmas)
        if stem(form) != stem(lemma) and form not in never and not has_rival(form, lemma, n_uses):
            table[form] = lemma
    table |= ALWAYS
    # "childrens" must follow "children".
    table = {f"{form}s": lemma for form, lemma in table.items() if stem(f"{form}s") == stem(form)} | table
    return {form: table.get(lemma, lemma) for form, lemma in table.items()}


def published_stop_list(code: str) -> list[str]:
    """NLTK's list where it has one, since those of Stopwords ISO hold more words with a subject."""
    if (name := LANGUAGES[code].name.lower()) in stopwords.fileids():
        return stopwords.words(name)
    words = stopwordsiso.stopwords(code)
    # The Lithuanian list was published in the wrong code page.
    return [word.encode("latin-1").decode("cp1257") if code == "lt" else word for word in words]


def other_spellings(code: str, words: set[str]) -> set[str]:
    """The same stop words in a language's other script, or with what is written onto them."""
    if code == "sr":
        return {regex.sub(r"\L<all>", lambda m: CYRILLIC[m[0]], word, all=CYRILLIC) for word in words}
    if code == "zh":
        return {word.translate(TRADITIONAL) for word in words}
    if code == "ar":
        # "And" joins the next word, and the hamza is often left out.
        words |= {"و" + word for word in words if word in CHANGES["ar"]["add"].split()} - {"وهم"}
        return words | {regex.sub("[أإ]", "ا", word) for word in words}
    return set()


def stop_list(code: str) -> list[str]:
    changes = CHANGES.get(code, {})
    source = changes.get("source", code)
    listed = [*(published_stop_list(source) if source else []), *changes.get("add", "").split()]
    words = {word.strip().lower() for word in listed} - set(changes.get("keep", "").split())
    words = {word for word in words if regex.fullmatch(r"\p{L}[\p{L}\p{M}'\u200c-]*", word)}
    return sorted(words | other_spellings(code, words))


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes(gzip.compress("\n".join([*lines, ""]).encode(), mtime=0))


def write_table(path: Path, table: dict[str, str]) -> None:
    write_lines(path, ["form\tlemma", *(f"{form}\t{lemma}" for form, lemma in sorted(table.items()))])


def main(folder: Path) -> None:
    (folder / "stop_words.txt").write_text("\n".join([*stopwords.words("english"), ""]), encoding="utf-8")
    rows = [f"{code}\t{word}" for code in sorted(set(LANGUAGES) - {"en"}) for word in stop_list(code)]
    write_lines(folder / "stop_words.tsv.gz", ["language\tword", *rows])
    (folder / "WORDNET_LICENSE").write_text(wordnet.license(), encoding="utf-8")
    write_table(folder / "nouns.tsv.gz", noun_table())
    write_table(folder / "irregular.tsv.gz", irregular_table())
    forms = [*wordnet.all_lemma_names(), *exceptions("noun"), *exceptions("verb"), *exceptions("adj")]
    write_lines(folder / "stems.txt.gz", sorted({stem(form) for form in forms if form.isalpha()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DATA)
