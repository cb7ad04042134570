"""Key phrases of documents and groups, their scores and their places. The texts are model-written."""

import math
import pickle
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bbc_tfidf as bt
from bbc_tfidf.analysis.key_phrases import best_phrases, spans_of_rows
from bbc_tfidf.analysis.names import count_names
from bbc_tfidf.analysis.phrase_details import phrase_steps
from bbc_tfidf.annotate.kept import candidates_of
from bbc_tfidf.corpus import build_corpus
from bbc_tfidf.corpus.counts import count
from bbc_tfidf.weighting.weights import Collection


@pytest.fixture(scope="module")
def corpus(sample_folder):
    return bt.preprocess(bt.load(sample_folder))


def phrases_in(text, language="en"):
    return set(bt.key_phrases(bt.preprocess([text], bt.Recipe(language=language)))["word"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Bank of England raised interest rates.", {"Bank of England", "interest rates"}),
        ("He backed the war on terror and freedom of speech.", {"war on terror", "freedom of speech"}),
        ("A tax on sugar came. The tax on sugar went.", {"tax on sugar"}),
        ("A tax on sugar came.", {"tax", "sugar"}),
        ("ID cards are costly. Voters dislike ID cards. The cards will go.", {"ID cards", "Voters"}),
        ("The council plans a new bridge.", {"council", "new bridge"}),
        ("They will report on the council plans.", {"council plans"}),
        ("Mr Jones said on Monday that £5m went in 2004, or 76%.", {"Jones"}),
        ("The prime minister met striker Wayne Rooney.", {"Wayne Rooney"}),
        ("Last year several important lawsuits failed.", {"lawsuits"}),
        ("The battery life is great but the screen scratches easily.", {"battery life", "screen"}),
        ("We like machine learning. They use machine learning.", {"machine learning"}),
        ("Kestrel battles to title\n\nIt was won by Kestrel.", {"Kestrel", "title"}),
        ("OIL PRICES RISE AGAIN\nIt hit oil prices.", {"oil prices"}),
        ("We solved the Hamilton–Jacobi equation.", {"Hamilton–Jacobi equation"}),
        ("It is solar\npower, or the wind.\n\nTurbines stood.", {"solar power", "wind", "Turbines"}),
        ("The roof needs repair.", {"roof", "repair"}),
        (
            "It came. This phone lacks storage. Customer service sucks.",
            {"phone", "storage", "Customer service"},
        ),
        ("Police praise app\n\nIt is good.", {"Police", "app"}),
        ("Storm damages church roof", {"Storm", "church roof"}),
        ("We sell these:\n\nGarden tools\n\nKitchen taps", {"Garden tools", "Kitchen taps"}),
        ("Tax cuts lift spirits\n\nWe like the tax cuts.", {"tax cuts", "spirits"}),
        ("She beat the world number one.", {"world number one"}),
        ("The Child Support Agency (CSA) failed, as the CSA does.", {"Child Support Agency"}),
        ("Hi, the film is 120nm or so, lol.", {"film"}),
        ("2005 3-0 £600m", set()),
    ],
)
def test_a_list_reads_as_an_editor_would_write_it(text, expected):
    assert phrases_in(text) == expected


def test_a_long_run_of_nouns_still_gives_phrases():
    words = "apple banana cherry grape melon lemon peach mango pear kiwi"
    assert set(" ".join(phrases_in(words)).split()) == set(words.split())


def test_a_long_text_is_not_judged_by_its_first_page():
    filler = "It was so, and it is not so now. " * 40
    text = (
        "We saw a whale boat crew. "
        + filler * 30
        + f"We saw the white whale, a boat and a crew. {filler}" * 30
    )
    assert bt.key_phrases(bt.preprocess([text]), 1)["word"].tolist() == ["white whale"]


def test_other_languages():
    french = "La crise financière touche les bureaux de vote. Les bureaux de vote manquent d'eau."
    assert phrases_in(french, "fr") == {"crise financière", "bureaux de vote", "eau"}
    german = "Wir kritisieren die staatlichen Beihilfen und loben den Bericht."
    assert phrases_in(german, "de") == {"staatlichen Beihilfen", "Bericht"}
    assert "Euroopan parlamentti" in phrases_in(
        "Euroopan parlamentti on täällä. Se on Euroopan parlamentti.", "fi"
    )


def test_the_table(corpus):
    table = bt.key_phrases(corpus, 5)
    assert table.index.names == ["doc", "term"] and table.index.is_unique
    assert list(table.columns) == ["word", "count", "score", "rank"]
    assert table["rank"].tolist() == [1, 2, 3, 4, 5] * len(corpus)
    assert (table["score"].groupby("doc").diff().dropna() <= 0).all()
    pd.testing.assert_frame_equal(
        table.reset_index(), bt.key_phrases(corpus, 9).query("rank <= 5").reset_index()
    )
    terms = bt.tokens(bt.preprocess(table["word"].tolist()))["term"].groupby("doc").agg(" ".join)
    assert terms.tolist() == table.index.get_level_values("term").tolist()


@pytest.mark.parametrize("by", [None, "category"])
def test_no_entry_only_repeats_another(corpus, by):
    for _, rows in bt.key_phrases(corpus, 30, by=by).groupby(level=0):
        words = [set(term.split()) for term in rows.index.get_level_values("term")]
        assert not any(one <= other for one, other in permutations(words, 2))


@pytest.mark.parametrize("recipe", ["blog", "plain", bt.Recipe(stem=False, lowercase=False)])
def test_any_recipe_will_do(recipe):
    corpus = bt.preprocess(['They cheered "the Bank of England," and then interest rates.'], recipe)
    assert set(bt.key_phrases(corpus)["word"]) == {"Bank of England", "interest rates"}


def test_a_word_that_the_user_drops_is_in_no_phrase():
    corpus = bt.preprocess(["The widget factory burned."], bt.Recipe(extra_stop_words=["widget"]))
    assert bt.key_phrases(corpus)["word"].tolist() == ["factory"]


def test_a_reference_says_which_words_are_rare():
    new = bt.preprocess(["They saw a walrus and a narwhal."])
    for common, rare in permutations(["walrus", "narwhal"]):
        assert bt.key_phrases(new, 1, reference=[common] * 9)["word"].tolist() == [rare]


def test_bad_arguments(corpus):
    for arguments in [{"k": 0}, {"by": "colour"}]:
        with pytest.raises(bt.InputError):
            bt.key_phrases(corpus, **arguments)
    with pytest.raises(bt.InputError, match="preprocess"):
        bt.key_phrases(["text"])


def test_a_groups_phrases_are_spread_over_it_and_typical_of_it():
    texts = [f"The press office liked {topic}." for topic in ["wind farms"] * 3 + ["cup finals"] * 3]
    texts[0] += " We sell zinc buckets." * 9
    corpus = bt.preprocess(pd.DataFrame({"text": texts, "desk": list("aaabbb")}))
    table = bt.key_phrases(corpus, 1, by="desk")
    assert table.index.names == ["desk", "term"]
    assert table[["word", "count", "rank"]].to_numpy().tolist() == [
        ["wind farms", 3, 1],
        ["cup finals", 3, 1],
    ]
    pd.testing.assert_frame_equal(bt.key_phrases(corpus, by="doc"), bt.key_phrases(corpus))


def test_whole_phrases_can_be_counted_like_words():
    corpus = bt.preprocess(["We saw wind farms, a wind farm and wind.", "It is so.", "We saw wind farms."])
    counts = count(candidates_of(corpus).occurrences())
    assert counts.lengths.tolist() == [3, 0, 1]
    assert counts.lexicon.terms.take(counts.term).to_pylist() == ["wind", "wind farm", "wind farm"]
    assert counts.count.tolist() == [1, 2, 1]


def test_the_steps_lead_to_the_score_and_rank(corpus):
    for phrase, _, score, rank in bt.key_phrases(corpus).loc["tech/006"].to_numpy():
        steps = dict(phrase_steps(corpus, "tech/006", phrase))
        factors, result = steps["score"].split(" = ")
        assert math.prod(map(float, factors.split(" * "))) == pytest.approx(score, rel=1e-4)
        assert (float(result), steps["rank"]) == (pytest.approx(score, rel=1e-5), str(rank))


def test_a_score_worked_by_hand():
    corpus = bt.preprocess(["Then came a zorb blick.", "A zorb."])
    zorb, blick = (math.exp(0.4 * (1 - math.log(2 * df) / math.log(6))) for df in (2, 1))
    expected = (zorb + blick) * 1.1**0.3 * (1 + 3 / 30) ** -0.5
    assert bt.key_phrases(corpus).loc[(0, "zorb blick"), "score"] == pytest.approx(expected)


def test_the_steps_say_why_a_phrase_is_not_listed():
    corpus = bt.preprocess(["We like wind farms. Wind farms need wind."])
    assert phrase_steps(corpus, 0, "wind")[-1] == ("rank", "none: it repeats 'wind farms'")
    for phrase in ["farms need", "the", "", "zeppelin"]:
        assert "no noun phrase" in phrase_steps(corpus, 0, phrase)[-1][1]


def test_places_are_the_occurrences_that_were_counted(corpus):
    table, texts = bt.key_phrases(corpus), corpus.docs["text"]
    row, spans = spans_of_rows(candidates_of(corpus), table, np.arange(len(corpus)))
    assert np.bincount(row).tolist() == table["count"].tolist()
    found = pd.Series(
        [texts.iloc[doc][start:end] for doc, start, end in np.transpose(corpus.in_texts(spans))]
    )
    is_once = table["count"].to_numpy() == 1
    assert (
        found.groupby(row).first().str.removesuffix("'s")[is_once].tolist() == table["word"][is_once].tolist()
    )


def in_parts(corpus, cuts):
    """Key phrases and names as a cluster makes them: each part alone, then weighed by the whole."""
    tables, df = [], corpus.vocabulary["df"]
    for rows in filter(len, np.split(np.arange(len(corpus)), cuts)):
        part = pickle.loads(pickle.dumps(build_corpus(corpus.docs.iloc[rows], corpus.recipe)))
        whole = Collection(len(corpus), 0, df[part.lexicon.terms.to_pylist()].to_numpy())
        tables.append(
            (best_phrases(candidates_of(part), whole).reset_index(), count_names(part).reset_index())
        )
    return [pd.concat(parts, ignore_index=True) for parts in zip(*tables, strict=True)]


def assert_same_in_parts(corpus, cuts):
    for got, whole in zip(in_parts(corpus, cuts), [bt.key_phrases(corpus), bt.names(corpus)], strict=True):
        pd.testing.assert_frame_equal(got, whole.reset_index(), check_exact=True)


def test_parts_give_exactly_the_values_of_the_whole(corpus):
    assert_same_in_parts(corpus, [1, 2, 17])


def test_no_phrase_is_taken_for_part_of_another_by_chance():
    random = np.random.default_rng(0)
    nouns = [f"{a}{b}zorb" for a in "bdfgklmnprstv" for b in "aeiou"]
    words = [random.choice(nouns, 5, replace=False) for _ in range(3000)]
    texts = [f"The {a} {a}, the {b} {c}, the {d} and the {e}." for a, b, c, d, e in words]
    assert len(bt.key_phrases(bt.preprocess(texts, bt.Recipe(language="en")))) == 4 * len(texts)


def test_a_corpus_of_many_passages_gives_each_copy_the_same_phrases(corpus):
    texts = corpus.docs["text"].tolist()
    table = bt.key_phrases(bt.preprocess(texts * 60))
    assert table.loc[2360:].to_numpy().tolist() == table.loc[:39].to_numpy().tolist()


PIECES = """Mr Mrs Sir Lord President Will Gordon Brown Brown's Bank England of the and & on van W. U.S. 9
    May Corp told said plans rising tax big wind farms , . - " : OIL l'eau de Union européenne Herr der"""
TEXTS = st.lists(st.sampled_from([*PIECES.split(), "\n"]), max_size=14).map(" ".join)


@pytest.mark.filterwarnings("ignore::bbc_tfidf.Notice")
@settings(max_examples=15)
@given(st.lists(TEXTS, min_size=2, max_size=4), st.sampled_from(["en", "en", "fr", "de"]))
def test_no_document_depends_on_its_neighbours(texts, language):
    corpus = bt.preprocess([*texts, "Zinc"], bt.Recipe(language=language))
    assert_same_in_parts(corpus, list(range(1, len(corpus))))
