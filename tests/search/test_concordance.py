"""Words in their context, against slices of the text."""

import re

import pytest

import bbc_tfidf as bt
from bbc_tfidf.search.places import find_places
from tests.data.stories import TERM_OF, corpus_of, ends_sentence, stories, text_of


def naive(phrase, exact, width):
    wanted = phrase.split()

    def matches(token, word):
        if exact:
            return token.word == word
        return token.term == TERM_OF[word] if TERM_OF[word] else token.word.lower() == word.lower()

    for doc, tokens in stories().items():
        for i in range(len(tokens) - len(wanted) + 1):
            run = tokens[i : i + len(wanted)]
            if not all(map(matches, run, wanted)) or any(map(ends_sentence, run[:-1])):
                continue
            parts = text_of(tokens[:i]), text_of(run[:-1]) + run[-1].word, run[-1].gap
            left, match, right = (
                re.sub(r"\s+", " ", part) for part in (*parts[:2], parts[2] + text_of(tokens[i + len(run) :]))
            )
            if not exact or match == phrase:
                yield [doc, i, left[-width:] if width else "", match, right[:width]]


@pytest.mark.parametrize("width", [0, 7, 1000])
@pytest.mark.parametrize(
    ("phrase", "exact"),
    [("company", False), ("CAFÉ", False), ("Москва", False), ("£5m", False), ("Moon", True), ("the", True)],
)
def test_words_equal_slices_of_the_text(phrase, exact, width):
    found = bt.concordance(corpus_of(stories()), phrase, exact=exact, width=width)
    assert found.to_numpy().tolist() == list(naive(phrase, exact, width)) != []


@pytest.mark.parametrize(
    ("text", "phrase", "options", "lines"),
    [
        ("Two Companies, one", "company", {}, ["Two |Companies|, one"]),
        ("The Bank Of England's", "bank of england", {}, ["The |Bank Of England's|"]),
        ("bank in England", "bank of england", {}, []),
        ("the moon. Sun", "moon sun", {}, []),
        ("the moon\n\nsun", "moon sun", {}, []),
        ("moon moon moon", "moon moon", {}, ["|moon moon| moon", "moon |moon moon|"]),
        ("moon\nsun", "moon sun", {"exact": True}, ["|moon sun|"]),
        ("moon, sun", "moon sun", {"exact": True}, []),
        ("moon, moon.", "moon,", {"exact": True}, ["|moon,| moon."]),
        ("moons moon Moon", "moon", {"exact": True}, ["moons |moon| Moon"]),
        ("up to be seen", "to be", {"exact": True}, ["up |to be| seen"]),
        ("moon - sun", "moon - sun", {"exact": True}, ["|moon - sun|"]),
        ("Tom &amp; Jerry", "Tom & Jerry", {"exact": True}, ["|Tom & Jerry|"]),
        ("&#163;5 Beyonc&#233; &amp; co", "Beyoncé", {}, ["£5 |Beyoncé| & co"]),
        ("see Beyonc&#233;.", "Beyoncé", {"exact": True}, ["see |Beyoncé|."]),
        ("see &quot;moon&quot;", '"moon"', {"exact": True}, ['see |"moon"|']),
        ("one cafe\u0301 here", "café", {}, ["one |cafe\u0301| here"]),
        ("😀😀😀 moon 😀😀😀", "moon", {"width": 3}, ["😀😀 |moon| 😀😀"]),
        ("old" + " " * 300 + "moon", "moon", {}, ["old |moon|"]),
        ("  rise/fall—rise", "fall", {}, [" rise/|fall|—rise"]),
        ("the moon", "quasar", {}, []),
        ("an Oscar-winning film", "oscar", {}, ["an |Oscar-winning| film"]),
        ("an Oscar-winning film", "Oscar", {"exact": True}, []),
        ("an Oscar-winning film", "oscar film", {}, []),
        ("a New York-based firm", "new york", {}, ["a |New York-based| firm"]),
        ("two interest-rate cuts", "interest rates", {}, ["two |interest-rate| cuts"]),
        ("economy, Economists", "econom*", {}, ["|economy|, Economists", "economy, |Economists|"]),
        ("economy, Economists", "Econom*", {"exact": True}, ["economy, |Economists|"]),
        ("the rising costs", "th* *ing cost", {}, ["|the rising costs|"]),
        ("<p>Slow <b>plot</b>.<br>Fine", "plot", {}, [" Slow |plot|. Fine"]),
        ("see https://t.co/x moon", "moon", {}, ["see https://t.co/x |moon|"]),
        ("more infor-\nmation", "information", {}, ["more |information|"]),
        ("我喜欢猫和狗。", "猫", {}, ["我喜欢|猫|和狗。"]),
        ("中国的经济发展很快", "经济发展", {"width": 2}, ["国的|经济发展|很快"]),
        pytest.param("z" * 99_999 + " moon", "moon", {"width": 3}, ["zz |moon|"], id="beside a huge word"),
        ("I don’t stop", "don't stop", {}, ["I |don’t stop|"]),
    ],
)
def test_matches(text, phrase, options, lines):
    found = bt.concordance(bt.preprocess(["", text, "star"]), phrase, **options)
    assert (found["left"] + "|" + found["match"] + "|" + found["right"]).tolist() == lines


@pytest.mark.parametrize(
    ("recipe", "matches"),
    [("standard", ["Moons", "moon", "moon"]), ("plain", ["moon", "moon"]), ("blog", ["Moons", "moon"])],
)
def test_each_recipe_matches_its_own_terms(recipe, matches):
    corpus = bt.preprocess(['“Hi” (Moons) and "moon". The moon, too'], recipe)
    assert bt.concordance(corpus, "moon")["match"].tolist() == matches
    assert bt.concordance(corpus, "moon", exact=True)["right"].tolist() == ['". The moon, too', ", too"]


def test_a_phrase_never_runs_into_the_next_document():
    assert bt.concordance(bt.preprocess(["the moon", "sun", "moon"]), "moon sun").empty


def test_a_stop_word_points_to_an_exact_match():
    with pytest.warns(bt.Notice, match="exact"):
        assert bt.concordance(bt.preprocess(["the moon"]), "the").empty


def test_the_dot_of_a_title_ends_no_sentence():
    corpus = bt.preprocess(["They met Dr. Moon.", "They met. Moon left."])
    assert bt.concordance(corpus, "dr moon")["match"].tolist() == ["Dr. Moon"]
    assert bt.concordance(corpus, "met moon").empty


def test_an_exact_match_ignores_how_an_accent_is_stored():
    assert bt.concordance(bt.preprocess(["a cafe\u0301", "a cafe"]), "café", exact=True)["doc"].tolist() == [
        0
    ]


@pytest.mark.parametrize(
    ("text", "phrase", "options", "match"),
    [
        ("on Radio 4's show", "radio 4", {}, "Radio 4's"),
        ("in Smith v. Jones", "Smith v Jones", {}, "Smith v. Jones"),
        ("a good 😀 day", "good 😀", {"exact": True}, "good 😀"),
        ("cats - dogs", " cats - ", {"exact": True}, "cats -"),
        ("please don’t go", "don't go", {"exact": True}, "don’t go"),
        ("the moon", "moon", {"width": 10**30}, "moon"),
    ],
)
def test_less_usual_phrases(text, phrase, options, match):
    assert bt.concordance(bt.preprocess([text]), phrase, **options)["match"].tolist() == [match]


@pytest.mark.parametrize(
    ("pattern", "first", "end"),
    [("we", [0, 4], [1, 5]), ("we vot*", [0, 4], [2, 6]), ("vote", [1, 3, 5], [2, 4, 6]), ("", [], [])],
)
def test_the_places_of_a_pattern_take_in_stop_words(pattern, first, end):
    spans = find_places(bt.preprocess(["We voted", "a no-vote; we vote"]), pattern)
    assert (spans.first.tolist(), spans.end.tolist()) == (first, end)
