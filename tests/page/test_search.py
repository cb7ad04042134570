"""The page's search must find and rank as `bt.search` does."""

import random

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import bbc_tfidf as bt
from bbc_tfidf.page import lookup
from bbc_tfidf.search import phrase_tree
from bbc_tfidf.search.phrase_tree import Matcher, PhraseTree
from bbc_tfidf.search.places import find_places
from bbc_tfidf.search.spellings import spellings_of
from tests.cli.harness import SAMPLE, ok
from tests.page.visit import expected

AWKWARD = [
    "The US told us that AIDS aids nobody. WHO knows who sent the e-mail to Wal-Mart's boss?",
    "Interest rates rose. The interest-rate cut cost £600m, or 5%, in the U.S. and at AT&T.",
    "An anti-Tony Blair rally met Tony Blair-led troops in St. Louis. Tony. Blair left.",
    "Marks & Spencer sent an email on C++ to O'Driscoll, Beyoncé and Straße 1,000 times.",
    "To be or not to be: elections, an election, electing the elected. ｆｕｌｌ 𠀀𠀁 width.",
    "The election of the election board is in the interest of the rate payers, said Tony",
    "Blair and the Bank of England, a Wal-Mart-owned bank in England.",
]
TYPED = [
    *[
        "US",
        "us",
        "U.S.",
        "AIDS",
        "aids",
        "Aids",
        "WHO",
        "who",
        "e-mail",
        "email",
        "Wal-Mart",
        "mart",
        "£600m",
    ],
    *[
        "5%",
        "AT&T",
        "C++",
        "O’Driscoll",
        "BEYONCÉ",
        "strasse",
        "1,000",
        "1000",
        "full",
        "𠀀𠀁",
        "Tony's",
        "Tony?",
    ],
    *[
        "elections",
        "election",
        "elections rally",
        "election election bank",
        "elect*",
        "*tion",
        "e*t*n",
        "*",
        "zz*",
    ],
    *[
        "bank -England",
        "-bank",
        "bank - England",
        '"Tony"',
        '"elections" bank',
        "rate-payers",
        "the",
        "(.*",
        "\\",
    ],
    *["constructor", "__proto__", '"', "bank -wal*"],
]
PHRASES = [
    "Tony Blair",
    "interest rates",
    "St. Louis",
    "Marks & Spencer",
    "Bank of England",
    "to be",
    "England bank",
]


def queries_from(corpus, n):
    """Words as they are written, alone and together, with wildcards and minus signs."""
    chance, words = random.Random(0), " ".join(corpus.docs["text"]).replace('"', "").split()
    shapes = ["{}", "{}", "{} {}", "{} {} {}", "{} {} -{kept}", '"{kept}" {}', "{:.4}*"]
    kept = chance.choices(corpus.lexicon.words.to_pylist(), k=n)
    drawn = [chance.choice(shapes).format(*chance.sample(words, 3), kept=word) for word in kept]
    return drawn + chance.sample(corpus.docs["title"].tolist(), min(n // 8, len(corpus)))


def ranked(tmp_path, texts, *options):
    pd.DataFrame({"text": texts}).to_parquet(tmp_path / "in.parquet")
    ok("rank", tmp_path / "in.parquet", "--clouds", "none", "--out", tmp_path / "out", *options)
    return tmp_path / "out", bt.load(tmp_path / "in.parquet")


def test_it_ranks_the_sample_as_the_library_does(visit, sample):
    corpus = bt.preprocess(bt.load(SAMPLE))
    page = visit(sample)
    assert page.differences(corpus, queries_from(corpus, 24)) == {}
    assert page.ask("company")[0] > 0


@pytest.mark.slow
def test_awkward_words_and_phrases_in_many_small_parts(visit, tmp_path, monkeypatch):
    for name, size in {"FORMS_A_PART": 7, "ENTRIES_A_PART": 80, "ENTRIES_AT_ONCE": 300}.items():
        monkeypatch.setattr(lookup, name, size)
    report, docs = ranked(tmp_path, AWKWARD, "--with-text")
    queries = [*TYPED, *(shape.format(phrase) for phrase in PHRASES for shape in ('"{}"', 'Tony -"{}"'))]
    assert visit(report).differences(bt.preprocess(docs), queries) == {}


@pytest.mark.parametrize("recipe", ["standard", "blog", "plain"])
def test_phrases_are_found_in_bulk_as_they_are_one_by_one(recipe, monkeypatch):
    monkeypatch.setattr(phrase_tree, "WORTH_HASHING", 50)
    corpus = bt.preprocess([*AWKWARD, "", *bt.load(SAMPLE)["text"][:3]], recipe)
    words = " ".join(corpus.docs["text"]).split()
    runs = [" ".join(words[i : i + n]) for n in (2, 3) for i in range(0, 300, n)]
    phrases = [*PHRASES, *(run for run in runs if run.replace(" ", "").isalpha())]
    spellings = corpus.index(spellings_of)
    keys = spellings.keys(token.word for phrase in phrases for token in spellings.split(phrase))
    tree = PhraseTree.of(map(spellings.split, phrases), keys, spellings)
    number, spans = Matcher(tree, corpus).at(np.arange(corpus.doc_starts()[-1]))
    for phrase in phrases:
        (key,) = PhraseTree.of([spellings.split(phrase)], keys, spellings).keys.to_pylist()
        own = number == tree.keys.to_pylist().index(key)
        assert spans.first[own].tolist() == find_places(corpus, phrase).first.tolist(), phrase


@pytest.mark.slow
def test_every_phrase_and_name_lists_all_its_documents_without_the_texts(visit, sample):
    corpus, page = bt.preprocess(bt.load(SAMPLE)), visit(sample, "#doc=business%2F001")
    links = page.locator("#reader :is(.phrases, .names) a, #names a, #phrases a, #themes .word")
    addresses = links.evaluate_all("all => all.map(a => new URLSearchParams(a.hash.slice(1)).get('q'))")
    queries = [query for query in dict.fromkeys(addresses) if " " in query][:30]
    assert len(queries) > 10 and all(expected(corpus, query) for query in queries)
    assert page.differences(corpus, queries) == {}


@pytest.mark.slow
def test_it_says_how_a_query_was_read(visit, tmp_path):
    page = visit(ranked(tmp_path, AWKWARD)[0])
    for query, remark in {
        "the bank": "too common to count: “the”",
        "election": "Also finds elected, electing, elections.",
        '"rally troops"': "“rally troops” stands for all of its words, in any order",
        "beyoncy": "“beyoncy” is not among the words that were counted",
    }.items():
        page.ask(query)
        expect(page.locator("#remarks")).to_contain_text(remark)
    page.locator("#remarks").get_by_role("link", name="beyoncé").click()
    assert page.ids() == ["3"]


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--blog"], ["--ngrams", "1,2", "--min-df", "3"]])
def test_it_ranks_the_bbc_corpus_as_the_library_does(visit, shared, tmp_path, options):
    docs = bt.load(shared / "data" / "bbc")[:: 5 if options else 1]
    report, docs = ranked(tmp_path, docs["text"], *options)
    corpus = bt.preprocess(docs, "blog" if "--blog" in options else "standard")
    queries = ["government", "elections", "election", '"Yukos"', "Yukos's", *queries_from(corpus, 150)]
    if "--blog" in options:
        # Its terms keep their punctuation, so the page knows only the spellings that the corpus has.
        queries = random.Random(0).sample(corpus.lexicon.words.to_pylist(), 100)
    assert visit(report).differences(corpus, queries) == {}


@pytest.mark.slow
def test_it_ranks_other_languages_as_the_library_does(visit, shared, tmp_path):
    for language, rows in pd.read_parquet(shared / "data" / "languages.parquet").groupby("language"):
        (tmp_path / language).mkdir()
        report, docs = ranked(tmp_path / language, rows["text"][:30].str[:2000])
        corpus, chance = bt.preprocess(docs), random.Random(0)
        words = chance.choices(corpus.lexicon.words.to_pylist(), k=30)
        queries = [*words, *map(str.upper, words[:5]), *chance.choices(" ".join(docs["text"]).split(), k=15)]
        assert visit(report).differences(corpus, queries) == {}, language
