"""Books in EPUB."""

import pandas as pd
import pytest

from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading.outline import HEADING_END
from tests.reading.samples import package, text_of


def epub(chapters, about="", locked=""):
    """The manifest and the zip have the chapters in the opposite order to the spine. None is a lost one."""
    items = [f'<item id="c{n}" href="../text/part%20{n}.xhtml"/>' for n in range(len(chapters))]
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    book = f'<package xmlns="urn:opf" xmlns:opf="urn:opf">{about}{"".join(items[::-1])}{spine}</package>'
    members = {"META-INF/container.xml": '<x><rootfile full-path="own/book.opf"/></x>', "own/book.opf": book}
    if locked:
        members["META-INF/encryption.xml"] = f'<x><CipherReference URI="{locked}"/></x>'
    for n, body in reversed(list(enumerate(chapters))):
        if body is not None:
            members[f"text/part {n}.xhtml"] = f"<html><head><title/></head><body>{body}</body></html>"
    return package(members)


def test_chapters_come_in_the_order_of_the_spine_with_their_headings():
    chapters = ["<nav><h1>Contents</h1></nav>", "<h1>One</h1><p hidden=''/>a<br/>b", "<h2>Two</h2>c", "d"]
    expected = f"One{HEADING_END}\n\na\nb\n\nTwo{HEADING_END * 2}\n\nc\n\nd"
    assert text_of("a.epub", epub(chapters)) == expected


def test_an_older_table_of_contents_loses_its_links():
    guide = '<reference type="toc" href="../text/part%200.xhtml"/>'
    data = epub(["<a href='1'><b>One</b></a><p>Preface</p>", "<a href='2'>Story</a>"], guide)
    assert text_of("a.epub", data) == "Preface\n\nStory"


@pytest.mark.parametrize(
    ("dates", "date"),
    [
        ("<date>2011-03-04T23:00:00-05:00</date>", "2011-03-04 23:00"),
        ('<date>2008-06</date><date opf:event="original-publication">1597</date>', "1597-01-01"),
        ('<date opf:event="conversion">2018-10-19</date><date>0101-01-01</date><date>soon</date>', None),
    ],
)
def test_a_book_has_its_title_and_the_date_it_was_published(write, read_here, dates, date):
    book = read_here(write("a.epub", epub(["x"], f"<title>Low\n Tide</title>{dates}"))).iloc[0]
    assert (book["title"], book.get("date")) == ("Low Tide", date and pd.Timestamp(date))


@pytest.mark.parametrize(("locked", "said"), [("text/part%200.xhtml", "locked with DRM"), ("a.otf", "x")])
def test_drm_is_told_from_a_scrambled_font(locked, said):
    assert text_of("a.epub", epub(["x"], locked=locked)) == said


def test_what_a_book_lacks_is_named(write, read_here):
    data = epub(["x", None], '<item id="p" href="p.png" media-type="image/png"/><itemref idref="p"/>')
    with pytest.warns(Notice, match=r"a picture in a book.*missing from its book: 'a\.epub/text/part 1"):
        assert read_here(write("a.epub", data)).text.item() == "x"
    assert text_of("a.epub", epub(["<img/>"], "<title>Comic</title>")) == "no text"
    assert "names no book" in text_of("a.epub", package({"META-INF/container.xml": "<x/>"}))
