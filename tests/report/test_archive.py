"""A saved report answers as its source does, or says why it cannot."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import bbc_tfidf as bt
from tests.cli.harness import SAMPLE, ok, refused, tree

QUERIES = [
    "music downloads",
    "Companies",
    "compan*",
    "*ing cup",
    "cup -Rovers",
    "mail",
    "year-old",
    "the zzyzx",
]
NEW = {"memo": "The Harnby company will sell its zeppelin. Interest rates rose, and interest rates fell."}


@pytest.fixture(scope="module", params=["", "--ngrams 1,2 --min-df 2 --scheme lead"])
def report(request, tmp_path_factory):
    out = tmp_path_factory.mktemp("archive") / "out"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bbc_tfidf.report.index.ROWS_AT_ONCE", 500)
        ok("rank", SAMPLE, "--tables-only", "--out", out, *request.param.split())
    return out


@pytest.fixture(scope="module")
def corpus():
    return bt.preprocess(bt.load(SAMPLE))


def answer(*args):
    result = ok(*args, "--json")
    return pd.DataFrame(json.loads(result.out)), result.err


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize(
    "question",
    [
        ["search", *QUERIES],
        ["search", *QUERIES[:3], *QUERIES[4:], "--scheme", "sklearn"],
        ["similar", "tech/002"],
        ["similar", "sport/001", "--scheme", "standard", "-k", 99],
    ],
)
def test_the_same_answers(report, question, is_large, monkeypatch):
    if is_large:
        monkeypatch.setattr("bbc_tfidf.report.questions.MOST_SPELLINGS", 0)
    ours, expected = (answer(question[0], source, *question[1:]) for source in (report, SAMPLE))
    assert_frame_equal(ours[0], expected[0], rtol=1e-12)
    assert ours[1] == expected[1]


def test_a_new_document_against_a_report(report, corpus, tmp_path):
    new, out = tree(tmp_path / "new", NEW), tmp_path / "out"
    expected = bt.tfidf(bt.preprocess(NEW), "bm25", reference=corpus)
    assert_frame_equal(bt.tfidf(bt.preprocess(NEW), "bm25", reference=bt.read_report(report)), expected)
    ok("rank", new, "--reference", report, "--scheme", "bm25", "--tables-only", "--out", out)
    assert_frame_equal(bt.read_report(out).tfidf, expected)
    phrases = bt.key_phrases(bt.preprocess(NEW), reference=corpus)
    assert answer("phrases", new, "--reference", report)[0]["score"].tolist() == phrases["score"].tolist()


def test_pairs_need_a_report_that_kept_them_all(report, corpus, tmp_path):
    with pytest.raises(bt.InputError, match="--ngrams 1,2 and no pruning"):
        bt.tfidf(bt.preprocess(NEW), ngrams=(1, 2), reference=bt.read_report(report))
    ok("rank", SAMPLE, "--ngrams", "1,2", "--tables-only", "--out", tmp_path / "out")
    ours, expected = (
        bt.tfidf(bt.preprocess(NEW), ngrams=(1, 2), reference=known)
        for known in (bt.read_report(tmp_path / "out"), corpus)
    )
    assert_frame_equal(ours, expected)


def test_the_reports_recipe_and_language_are_used(tmp_path):
    old = tree(tmp_path / "old", {"a": "chevaux", "b": "vaches"})
    ok("rank", old, "--language", "fr", "--tables-only", "--out", tmp_path / "out")
    assert answer("search", tmp_path / "out", "cheval")[0]["doc"].tolist() == ["a"]
    assert bt.tfidf(["cheval"], reference=bt.read_report(tmp_path / "out"))["df"].tolist() == [1]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["concordance", "cup"], "needs the texts"),
        (["search", '"cup final"'], "needs the texts"),
        (["search", "cup", "--scheme", "lead"], "needs the texts"),
        (["search", "cup", "--recipe", "plain"], "other rules for words"),
        (["search", "cup", "--drop-duplicates"], "holds copies"),
        (["similar", "tech/01"], "'tech/001'"),
    ],
)
def test_what_a_report_cannot_answer(report, args, said):
    assert said in refused(args[0], report, *args[1:])


def test_other_rules_for_words_are_refused_but_a_stemmer_that_agrees_is_not(report, tmp_path):
    assert "Make it again" in refused("search", Path(__file__).with_name("format_1"), "moon")
    copy = shutil.copytree(report, tmp_path / "copy")
    run = json.loads((copy / "run.json").read_text())
    (copy / "run.json").write_text(
        json.dumps(run | {"word_rules": run["word_rules"] + " and another stemmer"})
    )
    assert len(answer("search", copy, "cup")[0])
    spellings = pd.read_parquet(copy / "index/spellings.parquet")
    spellings.replace({"term": {"compani": "companx"}}).to_parquet(copy / "index/spellings.parquet")
    assert "other rules for words" in refused("search", copy, "cup")
