"""Reports of documents in parts: with --split, and where a few long ones are too few for themes."""

import random
from pathlib import Path

import pandas as pd
import pytest

import bbc_tfidf as bt
from tests.cli.harness import SAMPLE, ok, refused, tree
from tests.report.test_privacy import OUT, holding, in_a_scratch_folder, rank  # noqa: F401

SUBJECTS = [["harbour", "ferry", "sailor", "anchor", "cargo"], ["garden", "tulip", "hedge", "spade", "seed"]]


def tale(n_sentences=300, seed=0):
    """It moves from one subject to the other, in sentences of ten words."""
    pick = random.Random(seed).sample
    words = (pick(SUBJECTS[2 * i >= n_sentences], 3) for i in range(n_sentences))
    return " ".join("The {} was by the {} and with a {}.".format(*three) for three in words)


def test_one_long_document_has_the_themes_and_trends_of_its_parts():
    said = rank(tree(Path("in"), {"a": tale()})).out
    assert "those of 30 parts of about 100 words" in said
    report, parts = bt.read_report(OUT), bt.preprocess(bt.split(bt.load("in"), 100))
    assert report.documents.index.tolist() == ["a"]
    assert report.themes["label"].equals(bt.themes(parts)["label"])
    assert report.themes["theme"].nunique() > 1
    assert report.trends.equals(bt.trends(parts, "part"))
    assert len(report.trends) == 10
    sheets = pd.read_excel(OUT / "report.xlsx", sheet_name=None, engine="openpyxl")
    assert list(sheets["Themes"]) == ["theme", "label", "parts", "phrases"]
    assert sheets["Documents"]["theme"][0] in set(report.themes["label"])


@pytest.mark.parametrize(
    ("sizes", "options", "n_words"),
    [([99], [], None), ([100] * 10, [], None), ([100] * 4, ["--themes", 2], None), ([2000], [], 200)],
)
def test_when_and_how_finely_a_report_splits(sizes, options, n_words):
    rank({"text": [tale(n, seed) for seed, n in enumerate(sizes)]}, *options)
    assert bt.read_report(OUT).run["counts"].get("words_in_a_part") == n_words


def test_a_longer_document_makes_no_trend_of_its_own_words():
    rank({"text": ["The ferry left the harbour. " * 1500, "The tulip is in the garden. " * 300]})
    assert bt.read_report(OUT).trends.empty


def test_dated_documents_have_trends_by_date():
    rank({"text": [tale(400)[:7000], tale(400)[-7000:]], "date": ["2020", "2021"]})
    assert set(bt.read_report(OUT).trends["peak"].dt.year) == {2020, 2021}


@pytest.mark.parametrize("into", ["sentence", "paragraph", "line"])
def test_a_part_goes_by_its_documents_headline_and_never_by_its_own_words(into):
    rank(
        {"text": ["Rain stops play\n\nI will be dismissed\non Friday, they said.\n\nIt is so."]},
        "--split",
        into,
    )
    documents = bt.read_report(OUT).documents
    assert set(documents["title"]) == {"Rain stops play"}
    assert list(documents)[-2:] == ["parent", "part"]
    assert not holding("will be dismissed")


def test_speakers_and_chapters_titles_are_kept():
    rank({"text": ["ANN: It rained.\nBOB: It snowed."]}, "--split", "turn")
    assert bt.read_report(OUT).documents["speaker"].tolist() == ["ANN", "BOB"]
    said = rank({"text": ["CHAPTER 1\nIt rained.\nCHAPTER 2\nIt snowed.", "Hail"]}, "--split", "chapter")
    assert bt.read_report(OUT).documents["title"].tolist() == ["CHAPTER 1", "CHAPTER 2", ""]
    assert "1 of 2 documents cannot be split into chapters" in said.err


def test_questions_take_split_and_a_saved_report_does_not():
    assert "tech/006/" in ok("search", SAMPLE, "robot", "--split", "sentence").out
    assert "choose sentence" in refused("search", SAMPLE, "robot", "--split", "word", status=2)
    assert "no words" in refused("rank", tree(Path("in"), {"a": " "}), "--split", 5)
    rank(SAMPLE, "--tables-only")
    assert "--split needs the texts" in refused("search", OUT, "robot", "--split", "line")


@pytest.mark.parametrize("kind", [["cloud"], ["frequencies", "ferry"]])
def test_charts_as_pdf(kind):
    ok("chart", tree(Path("in"), {"a": tale()}), kind[0], "a.pdf", *kind[1:], "--split", 100)
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")
