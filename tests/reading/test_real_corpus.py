"""The BBC corpus in each form in which it circulates."""

import hashlib

import pandas as pd
import pytest

from bbc_tfidf.reading.fetch import SHA256
from bbc_tfidf.reading.load import load


@pytest.fixture(scope="module")
def bbc(shared):
    return load(shared / "data" / "bbc")


def test_the_tree(bbc):
    assert bbc.category.value_counts(sort=False).tolist() == [510, 386, 417, 511, 401]
    assert "£" in bbc.text["sport/199"]
    assert not bbc.text.str.contains("Â").any()
    assert bbc.text.duplicated().sum() == 98


def test_latin_1_is_byte_for_byte(shared):
    root = shared / "data" / "bbc"
    for doc, text in load(root, encoding="latin-1").text.items():
        assert text == (root / f"{doc}.txt").read_text("latin-1")


@pytest.mark.parametrize("name", ["bbc-fulltext.zip", "bbc-fulltext-2015.zip"])
def test_both_zips_equal_the_tree(shared, bbc, name):
    pd.testing.assert_frame_equal(load(shared / "data" / name), bbc)


def test_fetch_expects_the_current_zip(shared):
    assert hashlib.sha256((shared / "data" / "bbc-fulltext.zip").read_bytes()).hexdigest() == SHA256


@pytest.mark.parametrize("quoted", [False, True])
def test_bbc_news_data(bbc, write, quoted):
    bodies = bbc.text.str.split("\n", n=1).str[1].str.replace(r"\s+", " ", regex=True).str.strip()
    names = bbc.index.str[-3:] + ".txt"
    table = pd.DataFrame({"category": bbc.category, "filename": names, "title": bbc.title, "content": bodies})
    lines = "\n".join(map("\t".join, [table.columns, *table.to_numpy()]))
    docs = load(write("bbc-news-data.csv", table.to_csv(sep="\t", index=False) if quoted else lines))
    pd.testing.assert_frame_equal(docs[["category", "title"]], bbc[["category", "title"]])
    repeats_headline = docs.text == bodies
    assert (docs.text == bbc.title + "\n\n" + bodies).equals(~repeats_headline)
    assert repeats_headline.sum() < 10


def test_the_other_tables(bbc, write):
    numbers = [str(number) for number in range(len(bbc))]
    train = pd.DataFrame({"ArticleId": numbers, "Text": bbc.text, "Category": bbc.category})
    labelled = pd.DataFrame(
        {"text": bbc.text, "label": bbc.category.factorize()[0], "label_text": bbc.category}
    )
    for name, content in {
        "bbc-text.csv": bbc[["category", "text"]].to_csv(index=False),
        "BBC News Train.csv": train.to_csv(index=False),
        "train.jsonl": labelled.to_json(orient="records", lines=True),
    }.items():
        docs = load(write(name, content))
        pd.testing.assert_frame_equal(docs[bbc.columns], bbc.set_axis(pd.Index(numbers, name="doc")))


def test_the_tree_saved_in_windows_1252(bbc, write):
    texts = bbc.text[bbc.text.str.contains("£")]
    paths = [write(f"bbc/{doc}.txt", text.encode("windows-1252")) for doc, text in texts.items()]
    assert load(paths[0].parent.parent).text.equals(texts)


def test_the_inaugural_addresses_have_their_years_and_speakers(shared):
    docs = load(shared / "data" / "inaugural", fields="{date}-{speaker}")
    assert (len(docs), docs.loc["1861-Lincoln", ["date", "speaker"]].tolist()) == (59, ["1861", "Lincoln"])
