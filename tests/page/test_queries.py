"""The page takes the same queries as the library."""

import pytest
from playwright.sync_api import expect

import bbc_tfidf as bt
from tests.cli.harness import ok
from tests.page.visit import expected
from tests.search.table import ANSWERS, FAULTS, TABLE, source_in


def report_in(folder, *options):
    ok("rank", source_in(folder), "--clouds", "none", "--keep-columns", "--out", folder / "out", *options)
    return folder / "out"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return report_in(tmp_path_factory.mktemp("queries"), "--with-text")


def test_the_answers_their_order_and_the_faults(visit, report, tmp_path):
    page, corpus = visit(report), bt.preprocess(bt.load(source_in(tmp_path)))
    found = {query: page.ask(query)[1] for query in ANSWERS}
    assert {q: sorted(docs) for q, docs in found.items()} == {
        q: sorted(a.split()) for q, a in ANSWERS.items()
    }
    assert found == {query: expected(corpus, query) for query in ANSWERS}
    remarks = {query: f"at character {place}," for query, place in FAULTS.items()}
    for query, remark in (remarks | {"catgory:x": "the columns are", "stars:7": "No document fits"}).items():
        assert page.ask(query)[0] == 0
        expect(page.locator("#remarks")).to_contain_text(remark)


def test_without_the_texts_it_is_right_or_says_why_not(visit, tmp_path):
    page = visit(report_in(tmp_path))
    for query, docs in ANSWERS.items():
        if sorted(page.ask(query)[1]) != sorted(docs.split()):
            assert query in TABLE["answers_from_texts"]
            remarks = page.inner_text("#remarks")
            assert "Without the texts" in remarks or "too common" in remarks, query


@pytest.mark.parametrize(
    ("query", "marks"),
    [
        ("IT", ["IT"]),
        ("amazon", ["Amazon", "Amazon"]),
        ('"Capt Smith"', ["Capt. Smith"]),
        ('"rent review"~4 id:boiler', ["rent is up for a review"]),
        ("boiler NOT (printer AND Lay)", ["boiler", "boiler"]),
    ],
)
def test_only_hits_are_marked(visit, report, query, marks):
    page = visit(report)
    page.ask(query)
    expect(page.locator(".lines mark")).to_have_text(marks)


def test_key_phrases_and_names_stand_where_python_found_them(visit, report):
    saved, page = bt.read_report(report), visit(report, "#doc=cheney")
    phrases, names = set(saved.key_phrases.loc["cheney", "word"]), set(saved.names.loc["cheney"].index)
    marked = set(page.locator(".text .key").all_inner_texts())
    assert {"Amazon", "IBM", "BBC"} <= marked <= phrases | names
