"""How good the answers are on the real corpus."""

import pandas as pd
import pytest

import bbc_tfidf as bt
from bbc_tfidf.analysis.cloud_rows import cloud_rows
from scripts import quality


@pytest.fixture(scope="module")
def docs(shared):
    return bt.load(shared / "data" / "bbc")


@pytest.fixture(scope="module")
def corpus(docs):
    return bt.preprocess(docs)


def test_lead_finds_the_headlines_words(docs):
    held_out = quality.untuned(docs)
    assert not set(docs["text"][held_out]) & set(docs["text"].iloc[::2])
    shares = quality.headline_share(docs, held_out)
    assert shares["lead"] >= 1.2 * shares["scikit-learn"] > 0.25


def test_f1_counts_each_stemmed_phrase_once_and_sums_over_documents():
    found = [["Oil spills", "oil spill", "Alaska"], ["tanker"]]
    chosen = [["oil spill", ""], ["crude oil", "cleanup"]]
    assert quality.phrase_f1(found, chosen) == pytest.approx(100 * 2 * 1 / (3 + 3))


@pytest.mark.parametrize(
    ("name", "target"), [("duc2001", 35), ("inspec", 38), ("semeval2017", 35), ("wikinews_fr", 33)]
)
def test_key_phrases_match_those_that_people_chose(shared, name, target):
    labelled = pd.read_parquet(shared / "data" / "key_phrases" / f"{name}.parquet")
    assert quality.key_phrase_f1(labelled, with_peer=False)["key_phrases"] >= target


def test_sentences_match_those_that_people_marked(shared):
    labelled = pd.read_parquet(shared / "data" / "sentences.parquet")
    assert quality.sentence_f1(labelled, with_peer=False)["split"] >= 0.85


def test_the_articles_phrases_hold_no_titles_dates_or_bare_figures(corpus):
    words = bt.key_phrases(corpus)["word"]
    debris = r"^(?:Mr|Mrs|Ms|Dr|Sir) |^(?:said|would|Monday|January|last year)$|^[^A-Za-z]*(?:m|bn)?$"
    assert words[words.str.contains(debris)].tolist() == []
    assert {"Bank of England", "war on terror", "ID cards", "Dick Pound", "Lib Dems"} <= set(words)


def test_a_cloud_has_whole_names_and_no_figures(corpus):
    rows = cloud_rows(bt.tfidf(corpus), bt.names(corpus), corpus.recipe)
    assert not rows.loc["business/001", "word"].str.contains(r"\d").any()
    assert "Cory Doctorow" in set(rows["word"])
    assert not {"Cory", "Mr", "said", "would"} & set(rows["word"])


def test_headlines_find_their_bodies(docs):
    assert quality.search_mrr(docs)["search"] >= 0.78


def test_a_classifier_does_as_well_as_on_scikit_learns_features(docs):
    accuracy = quality.classifier_accuracy(docs)
    assert accuracy["to_matrix"] >= accuracy["TfidfVectorizer"] - 0.005 > 0.9


def test_the_exact_copies_are_found(docs, corpus):
    assert len(docs) - len(bt.drop_duplicates(docs)) == 98
    assert bt.duplicates(corpus).query("exact")["other"].nunique() == 98


def test_well_known_pairs_come_first(corpus):
    assert "prime minister" in bt.collocations(corpus)["phrase"].head(5).str.lower().tolist()


def test_the_blogs_faults_are_gone(corpus):
    terms = corpus.vocabulary.index
    assert terms[terms.str.contains(r"â£|&#|\D,|,$|^.?$|^bos$")].tolist() == []


def test_every_word_shown_is_in_its_document(docs, corpus):
    texts = docs["text"][~docs["text"].str.contains(r"&#?\w+;")].to_dict()
    words = bt.tfidf(corpus)["word"].items()
    assert [word for (doc, _), word in words if doc in texts and word not in texts[doc]] == []
