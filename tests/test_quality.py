"""How good the answers are on the real corpus."""

import pytest

import bbc_tfidf as bt
from scripts import quality


@pytest.fixture(scope="module")
def docs(shared):
    return bt.load(shared / "data" / "bbc")


@pytest.fixture(scope="module")
def corpus(docs):
    return bt.preprocess(docs)


def test_lead_finds_the_headlines_words(docs):
    shares = quality.headline_share(docs)
    assert shares["lead"] >= 1.3 * shares["scikit-learn"] > 0.3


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
