"""Word and PowerPoint files from before 2007."""

import pytest

from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading import legacy
from bbc_tfidf.reading.outline import HEADING_END
from bbc_tfidf.reading.package import OLD_OFFICE
from tests.reading.samples import text_of


@pytest.fixture
def sample(shared):
    return lambda name: (shared / "data" / "formats" / name).read_bytes()


def line(text, kind="paragraph", **more):
    return {"type": kind, "content": [{"type": "text", "text": text}], **more}


def parsed_as(monkeypatch, kind, *sections):
    monkeypatch.setattr(legacy, "_parse", lambda _: {"metadata": {"format": kind}, "sections": sections})


def test_a_word_file_gives_each_part_once_and_no_field_codes(sample):
    text = text_of("a.doc", sample("testWORD_various.doc"))
    parts = [
        "a text box",
        "a footnote",
        "header text",
        "footer text",
        "\nRow 2 Col 3\n",
        "Bullet 2",
        "ゾルゲ",
    ]
    assert [text.count(part) for part in parts] == [1] * len(parts)
    assert "http" not in text


def test_slides_give_their_text_and_not_their_masters(sample):
    expected = "Sample Powerpoint Slide Created with Microsoft Powerpoint X for Mac Service Release 1"
    assert text_of("a.ppt", sample("testPPT.ppt")).split() == expected.split()


def test_a_locked_or_cut_file_says_so(sample):
    data = bytearray(sample("testWORD_various.doc"))
    data[data.index(b"\xec\xa5") + 11] |= 1
    assert text_of("a.doc", data) == "locked with a password"
    assert text_of("a.doc", data[:5000]).startswith("damaged")


def test_headings_are_marked_and_comments_are_not_read(monkeypatch):
    comment = {"type": "endnote", "marker": "comment", "content": [line("No")]}
    headings = [line("One", "heading", level=1), line("Two", "heading", level=2)]
    parsed_as(monkeypatch, "doc", {"elements": [*headings, comment, line("Yes")]})
    assert text_of("a.doc", OLD_OFFICE) == f"One{HEADING_END}\nTwo{HEADING_END * 2}\nYes"


def test_a_hidden_slide_keeps_its_place_and_is_noted(monkeypatch, write, read_here):
    first = {"elements": [line("One")], "speaker_notes": [line("Said")]}
    parsed_as(
        monkeypatch, "ppt", first, {"elements": [line("No")], "hidden": True}, {"elements": [line("3")]}
    )
    with pytest.warns(Notice, match="1 of 3 slides"):
        assert read_here(write("a.ppt", OLD_OFFICE)).text.item() == "One\nSaid\n\f\n\f3"


def test_a_web_archive_named_doc_is_read_and_anything_else_is_told():
    head = b"MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n"
    assert text_of("a.doc", head + b"--b\nContent-Type: text/html\n\n<p>Wiki</p>\n--b--\n").strip() == "Wiki"
    assert "despite its name" in text_of("a.doc", b"x")
