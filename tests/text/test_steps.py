"""Each step of the chain, used alone and switched alone."""

import pytest

import bbc_tfidf as bt
from bbc_tfidf.text import split, steps

BLOG = bt.RECIPES["blog"]
TEXT = "The Children x e-mail companies 2005 rise/fall"


@pytest.mark.parametrize(
    ("step", "recipe", "results"),
    [
        (steps.drop_short, "standard", {"a": None, "é": None, "ab": "ab"}),
        (steps.lowercase, "standard", {"MOON": "moon", "Straße": "strasse", "İzmir": "izmir"}),
        (steps.lowercase, "blog", {"MOON": "moon", "Straße": "straße"}),
        (
            steps.strip_symbols,
            "standard",
            {"e-mail,": "email", "Blair's": "Blair", "3-0": "3-0", "(a)": None},
        ),
        (steps.strip_symbols, "blog", {"e-mail,": "email,", "3-0": "30", "--": ""}),
        (
            steps.drop_numbers,
            "standard",
            {"2005": None, "£1.5bn": None, "21st": None, "mp3": "mp3", "3g": "3g"},
        ),
        (steps.drop_stop_words, "standard", {"the": None, "he'll": None, "hell": "hell", "won": "won"}),
        (steps.drop_stop_words, "blog", {"the": None, "dont": "dont", "won": None}),
        (steps.lemmatise, "standard", {"children": "child", "said": "say", "boss": "boss"}),
        (steps.lemmatise, "blog", {"children": "child", "said": "said", "boss": "bos", "us": "u"}),
        (steps.stem, "standard", {"companies": "compani", "university": "universiti"}),
        (steps.stem, "blog", {"companies": "compani", "university": "univers"}),
    ],
)
def test_a_step_alone(step, recipe, results):
    recipe = bt.RECIPES[recipe]
    assert step([*results, None], recipe).to_pylist() == [*results.values(), None]
    assert step(iter(results), recipe).to_pylist() == list(results.values())
    assert step([], recipe).to_pylist() == []


@pytest.mark.parametrize(
    ("recipe", "terms"),
    [
        ("standard", "child email compani 2005 rise fall"),
        ("plain", "the children x email companies 2005 rise fall"),
        ("blog", "child email compani 2005 risefal"),
        (bt.Recipe(split_punctuation=False), "child email compani 2005 risefal"),
        (bt.Recipe(drop_short=False), "child x email compani 2005 rise fall"),
        (bt.Recipe(lowercase=False, lemmatise=False), "Children email compani 2005 rise fall"),
        (bt.Recipe(strip_symbols=False), "child e-mail compani 2005 rise fall"),
        (bt.Recipe(numbers=False), "child email compani rise fall"),
        (bt.Recipe(stop_words=False), "the child email compani 2005 rise fall"),
        (bt.Recipe(stop_words=["Rise", "E-mail"]), "the child compani 2005 fall"),
        (bt.Recipe(extra_stop_words={"FALL"}), "child email compani 2005 rise"),
        (bt.Recipe(lemmatise=False), "children email compani 2005 rise fall"),
        (bt.Recipe(stem=False), "child email company 2005 rise fall"),
        (BLOG.but(stem=False), "child email company 2005 risefall"),
    ],
    ids=str,
)
def test_one_switch_changes_one_thing(recipe, terms):
    assert bt.tokens(bt.preprocess([TEXT], recipe))["term"].tolist() == terms.split()


@pytest.mark.parametrize(
    ("stop_words", "text", "words"),
    [
        (["not"], "moon not sun", ["moon", "sun"]),
        (["don't"], "moon don’t can't", ["moon", "can't"]),
        (["he'll"], "moon he'll hell", ["moon", "hell"]),
        (["us"], "moon US us", ["moon"]),
        (["für"], "moon FÜR fu\u0308r", ["moon"]),
        ([], "the moon", ["the", "moon"]),
    ],
)
def test_a_list_of_ones_own(stop_words, text, words):
    assert bt.tokens(bt.preprocess([text], bt.Recipe(stop_words=stop_words)))["word"].tolist() == words


def test_lemmatising_without_stemming_breaks_no_word():
    corpus = bt.preprocess(["boss discuss news bosses US women"], bt.Recipe(stem=False))
    assert bt.tokens(corpus)["term"].tolist() == ["boss", "discuss", "news", "boss", "us", "woman"]


def test_recipes_are_values():
    assert len({bt.Recipe(stop_words=["a", "b"]), bt.Recipe(stop_words=("b", "a", "a"))}) == 1
    assert str(bt.Recipe(stem=False).but(stem=True)) == "standard"


@pytest.mark.parametrize(
    ("text", "step"),
    [("-- …", "split"), ("", "split"), ("a b c", "drop_short"), ("x the of", "drop_stop_words")],
)
def test_the_step_that_removed_the_last_term_is_named(text, step):
    with pytest.raises(bt.InputError, match=f"after the step '{step}'"):
        bt.preprocess([text])


def test_the_limit_on_one_word(monkeypatch):
    monkeypatch.setattr(split, "MAX_WORD_BYTES", 100)
    assert bt.tokens(bt.preprocess(["z" * 100 + " " * 200]))["word"].tolist() == ["z" * 100]
    with pytest.raises(bt.InputError, match=r"101 bytes.*limit of 100"):
        bt.preprocess(["z" * 101])
