"""Markdown and XML lose no text, and count none of what is only about it."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.files import File
from bbc_tfidf.reading.markdown import read_markdown
from bbc_tfidf.reading.reader import Options, Reading
from bbc_tfidf.reading.xml import read_xml


def read(reader, content):
    data = content.encode() if isinstance(content, str) else content
    return list(reader(data, Reading(File("a", "", len(data)), Options(None, Columns()))))


@pytest.mark.parametrize(
    "front",
    [
        "---\n# draft\nlast-edited: no\ntitle: 'Tide: high'\n---\n",
        "\ufeff---\r\n\r\ntitle: >\r\n  Tide:\r\n  high\r\ntags: [no]\r\n...\r\n",
        "---\ntitle: Tide: high\nauthor: no\n---\n",
        "+++\n# draft\ntitle = 'Tide: high'\n[extra]\ntitle = 'no'\n+++\n",
        "---\ntitle: 'Tide: high'\n---\n# Tide: high\n",
        "# Tide: *high*\n",
    ],
)
def test_front_matter_gives_only_its_title(front):
    assert read(read_markdown, f"{front}It rose.") == [
        {"title": "Tide: high", "text": "Tide: high\n\nIt rose."}
    ]


@pytest.mark.parametrize(
    "start", ["one", "# one", "- one", "\nNote: one\n", "We said: one", "[" * 2000 + "one"]
)
def test_an_opening_rule_is_not_front_matter(start):
    assert "one" in read(read_markdown, f"---\n{start}\n---\ntwo")[0]["text"]


@given(st.integers(1, 80), st.sampled_from(["- ", "> ", "1. ", "> - "]))
def test_nothing_in_or_after_a_deep_list_is_lost(depth, mark):
    outline = "".join(f"{'  ' * n}- w{n}\n" for n in range(depth))
    text = read(read_markdown, f"{outline}\nmiddle\n\n{mark * depth}deep\n\nend")[0]["text"]
    assert [word for word in text.split() if word[0].isalpha()] == [
        *(f"w{n}" for n in range(depth)),
        *["middle", "deep", "end"],
    ]


XML = {
    "<DOC><DOCNO>no</DOCNO><SECTION>one</SECTION></DOC>": ("", "one"),
    "<!DOCTYPE r [ <!ELEMENT r ANY> %more; ]><r>one</r>": ("", "one"),
    "<S><TITLE>Tide</TITLE><SUMMARY>one</SUMMARY><TEXT>two</TEXT></S>": ("Tide", "Tide|one|two"),
    "<DOC><DOCNO>no</DOCNO><DD>no</DD><HL><P>Tide</P> <P>up</P></HL><TEXT>a</TEXT></DOC>": (
        "Tide up",
        "Tide|up|a",
    ),
    "<DOC><HEAD>Tide</HEAD><HEAD>one</HEAD><TEXT><DATE>May</DATE></TEXT></DOC>": ("Tide", "Tide|one|May"),
    '<p><hi>T</hi>he tide was mea\n <lb break="no"/>sured.</p>': ("", "The tide was measured."),
    "<p>un<x>believ</x>able one<lb/>two <title>Emma</title> too</p>": ("", "unbelievable one two Emma too"),
    "<r>By<x>Ann</x> <x>one</x><y>two</y><note>three</note></r>": ("", "By Ann one two|three"),
    "<r><a>one</a><b>two</b></r>": ("", "one|two"),
    "<r a='>no'>AT&T &lt;UP> 1 < 2 caf&eacute;&hyph;R&D;<!-- <b>no --></r>": (
        "",
        "AT&T <UP> 1 < 2 café R&D;",
    ),
    "<r><![CDATA[a<b &amp; c ]]><d><![CDATA[<p>one</p>two]]></d></r>": ("", "a<b &amp; c one|two"),
    "<!DOCTYPE r [<!ENTITY a 'one &#38;#38;'><!ENTITY b SYSTEM 'b.txt'>]><r>&a; &b;</r>": ("", "one &"),
    "<?xml version='1.0'?><html><title>Tide</title><p hidden>no</p>one</html>": ("Tide", "one"),
}


@pytest.mark.parametrize("markup", XML)
def test_xml_gives_its_title_and_text(markup):
    [document] = read(read_xml, markup)
    assert (document["title"], document["text"].replace("\n\n", "|")) == XML[markup]


def test_the_encoding_that_xml_declares_is_believed():
    data = "<?xml version='1.0' encoding='ISO-8859-15'?><a>cœur</a>".encode("iso-8859-15")
    assert read(read_xml, data)[0]["text"] == "cœur"


def test_an_external_entity_is_not_followed(write):
    private = write("private.txt", "secret").as_uri()
    assert read(read_xml, f"<!DOCTYPE r [<!ENTITY e SYSTEM '{private}'>]><r>one &e;</r>")[0]["text"] == "one"


def test_each_reuters_story_has_a_date_with_no_zone():
    story = "<REUTERS><DATE> {0}-MAR-1987 15:01</DATE><TEXT><TITLE>UP {0}</TITLE></TEXT></REUTERS>\n".format
    assert [(one["text"], one["date"]) for one in read(read_xml, story(2) + story(3))] == [
        ("UP 2", pd.Timestamp("1987-03-02")),
        ("UP 3", pd.Timestamp("1987-03-03")),
    ]


@given(
    st.lists(st.sampled_from(["<a>", "</a>", "<P>", "</TEXT>", "<TEXT>", "<DOC>", "<hi>", "<x/>", "&", "< "]))
)
def test_no_order_of_tags_loses_a_word(tags):
    documents = read(read_xml, "".join(f"{tag} word " for tag in tags))
    assert sum(document["text"].split().count("word") for document in documents) == len(tags)


def test_costly_markup_is_read_or_refused_quickly(write, under_a_cap):
    levels = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))
    paths = [write("bomb.xml", f"<!DOCTYPE r [<!ENTITY e0 'ha ha ha ha'>{levels}]><r>&e9;</r>")]
    paths += [
        write(f"{n}.xml", "one " + s * 50_000) for n, s in enumerate(["<a>", "<DOC ", "<!--", "<a b='"])
    ]
    paths += [write(f"{n}.md", "one\n\n" + s * 10_000) for n, s in enumerate([">", "- ", "[", "*a "])]
    bomb, *lines = under_a_cap(*paths)
    assert "entities unpack" in bomb
    assert [line[2:5] for line in lines] == ["one"] * 8
