"""Word classes, their table, and the words that pictures leave out."""

import gzip
from importlib.resources import files

import nltk
import pytest

from bbc_tfidf.languages.empty import is_empty
from scripts import build_word_classes


@pytest.mark.slow
def test_the_shipped_table_is_what_its_script_makes(shared, tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(shared / "data" / "nltk_data")])
    build_word_classes.main(tmp_path)
    shipped = files("bbc_tfidf.languages") / "data"
    made, kept = (gzip.decompress((folder / "english.tsv.gz").read_bytes()) for folder in (tmp_path, shipped))
    assert hash(made) == hash(kept)
    assert "Princeton" in (shipped / "WORDNET_LICENSE").read_text("utf-8")


@pytest.mark.parametrize(
    ("language", "empty", "telling"),
    [
        ("en", "Mr Dr said says would could also really people year two", "minister profit offshore march"),
        ("en", "2005 3-0 £600m $1.13bn 76% 1990s 21st Monday March Mr's", "MP3 3G G7 US WHO IT B-52 Brown's"),
        ("fr", "Mme M. était plusieurs années lundi 2012 7h44", "gouvernement été-là pays"),
        ("de", "Herr wurde Jahre Montag 15 Prozent", "Kommission Haushalt"),
        ("fi", "2000 15,5", "parlamentti"),
    ],
)
def test_empty_words(language, empty, telling):
    words = empty.split() + telling.split()
    assert [word for word, out in zip(words, is_empty(words, language), strict=True) if out] == empty.split()


def test_a_phrase_is_empty_only_if_all_its_words_are():
    assert is_empty(["last year", "Mr Bean", "Six Nations", "two million"]).tolist() == [
        True,
        False,
        False,
        True,
    ]
    assert is_empty([]).tolist() == []
