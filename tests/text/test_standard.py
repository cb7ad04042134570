"""What the standard recipe makes of single words."""

import json
from pathlib import Path

import pytest

import bbc_tfidf as bt

GIVEN = json.loads((Path(__file__).parents[1] / "data" / "words.json").read_text(encoding="utf-8"))

SAME_TERM = [
    "rugby rugby, [rugby] «rugby» ¿rugby? „rugby“ 「rugby」 rugby。 *rugby* _rugby_ rugby™ ｒｕｇｂｙ",
    "Jones Jones's Jones' JONES’S",
    "class classes class's",
    "address addresses addressed",
    "virus viruses",
    "bus buses",
    "gas gases",
    "crisis crises",
    "focus focuses focused",
    "live lives lived living",
    "leave leaves leaving",
    "mouse mice",
    "foot feet",
    "wife wives",
    "chairman chairmen chairmen's",
    "say said says saying",
    "win won wins winning",
    "go goes went gone going",
    "sue sues sued suing",
    "buy bought buys",
    "DVD DVDs dvds DVD's",
    "CEO CEOs",
    "NGO NGOs",
    "PhD PhDs Ph.D.",
    "UK U.K. UK's U.K.'s",
    "US US's U.S.'s U.S",
    "co-operate cooperate co‑operate co\u00adoperate",
    "team-mate teammate team-mates",
    "naïve nai\u0308ve na&iuml;ve na&#xEF;ve NAÏVE",
    "Straße STRASSE",
    "final ﬁnal",
    "O'Neill O’Neill O&#39;Neill O&rsquo;Neill",
    "AT&T AT&amp;T AT&T's",
    "1,000,000 1000000",
    "£5 &pound;5 &amp;pound;5 (£5)",
    "3-0 3–0",
    "Blair Blair'll Blair'd",
]
DIFFERENT_TERMS = [
    "1.5 15 1-5 1/5 1:5",
    "£10 $10 €10 10% 10",
    "-5% 5%",
    ".75 75",
    "10² 102",
    "1,5 15",
    "10:30 1030",
    "2-1 1-2 21",
    "C++ C#",
    "M&S Ms",
    "news new",
    "found find",
    "Coria corium",
    "cola colon",
    "résumé resume",
]
DROPPED = """
    I x. 'I' é — *** !!! &amp; &nbsp; &#8212; © 😀 £ % us THE Don't DON’T isn't couldn't shouldn't've ain't
    they're you've it'll that'll who's there's what's he'd cannot e.g. i.e. don&#39;t A's
"""
ONE_TERM = """
    US IT WHO U.S. won haven Don wed shell ill id Ελλάδα القاهرة தமிழ் 東京 서울 d'Artagnan mother-in-law
    B&Q 24/7 MP3 3G bbc.co.uk US$100 £5m-£6m
"""
JOINERS = [
    "–",
    "―",
    ";",
    ":",
    "…",
    "|",
    "\\",
    "(",
    "!",
    "?",
    ".",
    "，",
    "、",
    "\u2009",
    "\u200b",
    "&nbsp;",
    "&",
]
SHOWN_AS = {
    "‘Rovers’": "Rovers",
    "(U.S.)": "U.S.",
    "45%,": "45%",
    "[1,000]": "1,000",
    "cafe\u0301!": "café",
    "AT&amp;T.": "AT&T",
    "&quot;quoted&quot;": "quoted",
    "\ufeffFirst": "First",
}


def kept(text):
    """The tokens of one text. A second document keeps the corpus from being empty."""
    return bt.tokens(bt.preprocess([text, "moon"])).drop(1, level="doc")


def term(word):
    (only,) = kept(word)["term"]
    return only


@pytest.mark.parametrize("words", GIVEN["same_term"] + [line.split() for line in SAME_TERM], ids=" ".join)
def test_a_family_is_one_term(words):
    assert {word: term(word) for word in words} == dict.fromkeys(words, term(words[0]))


@pytest.mark.parametrize(
    "words", GIVEN["different_terms"] + [line.split() for line in DIFFERENT_TERMS], ids=" ".join
)
def test_different_words_stay_apart(words):
    assert len({term(word) for word in words}) == len(words)


@pytest.mark.parametrize("word", GIVEN["dropped"] + DROPPED.split())
def test_dropped(word):
    assert kept(word)["term"].tolist() == []


@pytest.mark.parametrize("word", GIVEN["one_term"] + ONE_TERM.split())
def test_kept_whole(word):
    assert kept(word)["word"].tolist() == [word]


@pytest.mark.parametrize("text", GIVEN["two_terms"] + [f"rise{joiner}fall" for joiner in JOINERS])
def test_split_in_two(text):
    assert kept(text)["term"].tolist() == ["rise", "fall"]


@pytest.mark.parametrize(("written", "shown"), (GIVEN["shown_as"] | SHOWN_AS).items())
def test_shown_as(written, shown):
    assert kept(written)["word"].tolist() == [shown]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("IT IS RAINING. RESIDENTS WHO NEED HELP SHOULD CALL US.", "RAINING RESIDENTS NEED HELP CALL"),
        ("The WHO warned the US", "WHO warned US"),
        ("CALL US\nThe US called. Fine phone. LOVE IT!", "CALL US called Fine phone LOVE"),
        ("They said DON'T DO IT today", "said today"),
        ("IT'S RAINING HERE", "RAINING"),
        ("THE US AND THE UK", "US UK"),
        ("US TROOPS ARE HOME", "US TROOPS HOME"),
        ("US GDP", "US GDP"),
        ("the us economy worries us. The it firms", "US economy worries IT firms"),
        ("what the, it rains", "rains"),
        ("Big US IT firms and US NATO allies", "Big US IT firms US NATO allies"),
        ("UK, US, EU", "UK US EU"),
        ("IT", "IT"),
    ],
)
def test_acronyms_are_stop_words_in_a_line_of_capitals(text, words):
    assert kept(text)["word"].tolist() == words.split()


def test_a_word_that_is_only_ever_shouted_is_no_term():
    corpus = bt.preprocess(["IT IS RAINING", "CALL US", "The US"])
    assert corpus.vocabulary["count"].to_dict() == {"call": 1, "rain": 1, "us": 1}
    assert bt.concordance(corpus, "call us")["match"].tolist() == ["CALL US"]
    assert bt.concordance(corpus, "IT", exact=True)["right"].tolist() == [" IS RAINING"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("The adventurism. ADVENTURISM. An adventure.", "adventurism"),
        ("adventure adventure adventure Adventurism Adventurism adventurism ADVENTURISM", "Adventurism"),
        ("adventure adventure adventure Adventurism adventurism", "adventure"),
        ("Adventurism adventure", "adventure"),
    ],
)
def test_spellings_that_differ_only_in_case_vote_together(text, shown):
    corpus = bt.preprocess([text])
    assert corpus.vocabulary["word"].tolist() == bt.tfidf(corpus)["word"].tolist() == [shown]
    pairs = bt.preprocess([". ".join(f"wild {word.strip('.')}" for word in text.split())])
    assert bt.collocations(pairs, min_count=1)["phrase"].tolist() == [f"wild {shown}"]
    assert bt.tfidf(pairs, ngrams=2)["word"].tolist() == [f"wild {shown}"]
