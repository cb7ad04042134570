"""Links, tags, broken words and misread bytes."""

import html
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bbc_tfidf as bt
from bbc_tfidf.base.arrays import strings
from bbc_tfidf.text.mend import mend, mend_all
from bbc_tfidf.text.typed import words_typed

LINKS = [
    "https://t.co/9fQz7LmB2x",
    "HTTP://EXAMPLE.ORG/a_b-c?d=1&e=2#f",
    "www.bbc.co.uk/news",
    "www.example.com",
    "bit.ly/2xYz",
    "pic.twitter.com/aB3dE",
    "ftp://files.example.net:21/x.zip",
    "https://ru.wikipedia.org/wiki/Москва",
    "jo.bloggs+news@mail.example.co.uk",
    "mailto:jo@example.org",
]


def words(text, recipe="standard"):
    return bt.tokens(bt.preprocess([text], recipe))["word"].tolist()


@pytest.mark.parametrize("around", ["ferry {} late", "ferry ({}), late", "ferry:{}. late", 'ferry "{}" late'])
def test_a_link_is_no_word_unless_asked_for(around):
    texts = [around.format(link) for link in LINKS]
    assert (
        bt.tokens(bt.preprocess([*texts, *map(html.escape, texts)]))["word"].tolist()
        == ["ferry", "late"] * 20
    )
    kept = bt.tokens(bt.preprocess(texts, bt.Recipe(links=True))).iloc[1::3]
    assert kept["word"].tolist() == LINKS
    assert kept["term"].tolist() == [link.lower() for link in LINKS]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Amazon.com and bbc.co.uk", "Amazon.com bbc.co.uk"),
        ("ferry https://t.c…", "ferry"),
        ("ferry&#32;late@noon", "ferry late noon"),
        ("新闻https://t.co/9fQ世界", "新闻 世界"),
        ("@river_trust #solar_system __init__ Name_____Date", "river_trust solar_system init Name Date"),
        ("Slow plot.<br /><br />Fine acting.", "Slow plot Fine acting"),
        ("rise<BR>fall</p><p class='x y'>sun<td>moon", "rise fall sun moon"),
        ('<a href="http://x.org/?a>b" download>un<b>real</b></a><i>sun</i>', "unreal sun"),
        ("<img src=cat.png alt=Cat>sun<my-tag>moon</headline>", "sun moon"),
        ('&lt;A HREF="x"&gt;sun&lt;/A&gt;&lt;br /&gt;moon', "sun moon"),
        (
            "<!DOCTYPE html>sun<!-- note --><style>p {color: red}</style><script>var x</script>moon",
            "sun moon",
        ),
        ("aa < bb and cc > dd", "aa bb cc dd"),
        ("aa<bb and cc>dd", "aa bb cc dd"),
        ("List<String> <3 sun", "List String sun"),
        ("infor-\nmation infor\u00ad\r\nmation infor- \n  mation", "information information information"),
        (
            "London-\nbased well-\nknown Wal-\nMart e-\nmail 25-\nyear-old",
            "London-based well-known Wal-Mart e-mail 25-year-old",
        ),
        (
            "Lon-\ndon GOVERN-\nMENT Khodor-\nkovsky Yukos-\nowned",
            "London GOVERNMENT Khodorkovsky Yukos-owned",
        ),
        ("Mitglied-\nstaaten thous-\nand", "Mitgliedstaaten thousand"),
        ("pre-\nand post-war", "pre post-war"),
        ("sun -\nmoon\n- star-\n\ncomet", "sun moon star comet"),
        ("didnâ€™t â€œsunâ€\x9d cafÃ© Â£5", "sun café £5"),
        ("café, Spaß“ and naÃ¯ve", "café Spaß naïve"),
        ("sun_x000D_\nmoon_x000D__x000A_star", "sun moon star"),
        ("sun.\\n\\nmoon\\nStar C:\\news", "sun moon Star news"),
    ],
)
def test_the_words_of_damaged_text(text, expected):
    assert words(text) == expected.split()
    assert words_typed(text, bt.Recipe()) == words(text, "plain")


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252"])
@pytest.mark.parametrize("text", ["Déjà vu à Noël", "Москва и Киев", "Größe zählt", "It’s 5€ – fine"])
def test_utf8_read_as_another_encoding_is_mended(text, encoding):
    # Windows passes on the five bytes that its code page lacks.
    misread = "".join(bytes([byte]).decode(encoding, "ignore") or chr(byte) for byte in text.encode())
    assert words(misread, "plain") == words(text, "plain")


def test_wrapping_lines_with_hyphens_changes_no_term(sample_folder):
    rng, texts = random.Random(0), bt.load(sample_folder)["text"]

    def broken(word):
        at = rng.randint(2, len(word[0]) - 3)
        return f"{word[0][:at]}-\n{word[0][at:]}"

    clean, wrapped = (
        bt.tokens(bt.preprocess(docs))
        for docs in (texts, texts.map(lambda text: re.sub("[a-z]{7,}", broken, text)))
    )
    assert wrapped["term"].tolist() == clean["term"].tolist()
    assert (wrapped["word"] == clean["word"]).mean() > 0.99


BITS = [
    "<b>",
    "&lt;i&gt;",
    "_x000D_",
    "\\n",
    "\n",
    "\r",
    " ",
    "\t",
    "-",
    "‐",
    "\u00ad",
    "ab",
    "A",
    *"Ãâé©€™š\xa0",
]


@given(st.lists(st.lists(st.sampled_from(BITS), max_size=6).map("".join), min_size=30, max_size=30))
def test_the_look_at_bytes_misses_no_damage(texts):
    assert mend_all(strings(texts)).to_pylist() == list(map(mend, texts))


def test_the_blog_mends_nothing():
    text = "infor-\nmation <br> http://t.co/x didnâ€™t 我喜欢猫"
    assert words(text, "blog") == text.split()


@pytest.mark.parametrize(
    "bit", ["<a b=c ", "<!-- <b>", "<script>", "a.", "a@", "a-\n", "&lt;a b=&quot;", "a_", "猫"]
)
def test_endless_openings_take_no_endless_time(bit):
    assert words(bit * 30_000 + " moon")[-1].endswith("moon")
