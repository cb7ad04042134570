"""Each kind of document gives the words that a reader would see."""

import io
import os
import pickle
import random
import struct
import time
import zipfile
import zlib

import pandas as pd
import pytest

from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading import limits, office, tables
from bbc_tfidf.reading.files import File
from bbc_tfidf.reading.load import load
from bbc_tfidf.reading.record import announce, merge
from bbc_tfidf.reading.source import open_source
from bbc_tfidf.reading.workers import in_workers
from tests.reading import samples
from tests.reading.samples import docx, mail, odt, package, paragraphs, pdf

PROSE = ["Harbour lease", "The café doesn’t pay £5.", "Rent is due monthly."]
FILES = samples.in_every_format(*PROSE)


def test_the_same_prose_in_any_format_gives_the_same_words(tree, zipped, read_here):
    files = {f"firm/lease.{suffix}": content for suffix, content in FILES.items()} | {"other/a.txt": "x"}
    source = open_source(tree(files))
    docs, record = source.read()
    for suffix in FILES:
        assert docs.text[f"firm/lease.{suffix}"].split() == " ".join(PROSE).split(), suffix
    assert (set(docs.title), set(docs.category)) == ({"Harbour lease", "x"}, {"firm", "other"})
    assert docs.date.dropna().to_dict() == {"firm/lease.eml": pd.Timestamp("2026-03-03 09:00")}
    frames, records = zip(*(pickle.loads(pickle.dumps(part)).read() for part in source.parts(1)), strict=True)
    pd.testing.assert_frame_equal(pd.concat(frames), docs)
    assert merge(records) == record
    pd.testing.assert_frame_equal(read_here(zipped(files)), docs)


@pytest.mark.parametrize("name", ["a.txt", "a"])
@pytest.mark.parametrize("suffix", ["pdf", "docx", "odt", "rtf", "html"])
def test_what_a_file_holds_overrules_its_name(write, name, suffix, read_here):
    assert read_here(write(name, FILES[suffix])).text.item().split() == " ".join(PROSE).split()


RUN = "<w:r><w:t>{}</w:t></w:r>".format
SEEN = {
    "a.docx": docx(
        f"<w:tbl><w:tc>{paragraphs(['one'])}</w:tc><w:tc>{paragraphs(['two'])}</w:tc></w:tbl><w:p>"
        f"<w:ins>{RUN('three')}</w:ins><w:moveFrom>{RUN('no')}</w:moveFrom><mc:Fallback>{RUN('no')}</mc:Fallback>"
        "<w:r><w:instrText>HYPERLINK no</w:instrText></w:r>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>no</w:t></w:r></w:p>",
        footnotes=paragraphs(["four"]),
        comments=paragraphs(["no"]),
    ),
    "a.odt": odt(
        "<text:tracked-changes>no</text:tracked-changes><text:p>one<text:s/>two<text:note>"
        "<text:note-citation>1</text:note-citation>"
        "<text:note-body><text:p>three</text:p></text:note-body></text:note>four</text:p>"
    ),
    "a.rtf": r'{\rtf1 one\cell {\field{\*\fldinst{HYPERLINK "no"}}{\fldrslt two}}{\deleted no}'
    r"{\*\footnote three} four}",
    "a.html": "<title>Shown</title><div class='menu'>no</div><table><td>o<b>n</b>e<td>two</table>"
    "<p hidden>no</p><img alt='no'><li>three<sup><a href='#n'>1</a></sup><br>"
    "<pre>four</pre><!-- no --><style>no</style><nav><ul class='menu' hidden><li>no</ul></nav>",
    "a.md": "one | two\n--|--\n*three*[^1] | <!-- no -->\n\n[^1]: four\n\n[no]: http://no",
    "a.sgm": "<REUTERS ID=1><DATE>no</DATE>"
    "<TEXT><TITLE>one two</TITLE><BODY>three four</BODY></TEXT></REUTERS>",
    "b.html": "<header><a href=/>no</a> <a href=/n>no</a></header><header><h1>one</h1></header>"
    "<div class='with-nav'><a href=a>two</a> three <a href=b>four</a></div><dialog>no</dialog>"
    "<div id='mainMenu'><a href=a>no</a> | <a href=b>no</a></div><video>no</video>",
    "ep-00-01-17.txt": '<CHAPTER ID=1>\none two\n<SPEAKER ID=1 NAME="no">\nthree\n<P>\nfour\n',
    "links.eml": "Subject: one\n\ntwo<https://example.org/no> three<mailto:no@example.org> [cid:no.png] four",
    "torn.eml": "Subject: one\nContent-Type: multipart/mixed; boundary=x\n\ntwo three four",
    "rich.eml": "Subject: one\nContent-Type: text/richtext\n\ntwo three four",
    "10001": "Path: no\nFrom: no@example.org\nSubject: one two\nLines: 1\n\nthree four",
}


@pytest.mark.parametrize("name", SEEN)
def test_only_what_a_reader_sees_counts(write, name, read_here):
    assert read_here(write(name, SEEN[name])).text.item().split() == ["one", "two", "three", "four"]


def test_a_hyphen_at_the_end_of_a_pdfs_line_stays_there(write, read_here):
    assert (
        read_here(write("a.pdf", pdf(["more infor-", "mation here"]))).text.item()
        == "more infor-\nmation here"
    )


def drawn(*lines):
    """A page of lines, each with its height."""
    return "".join(f"BT /F 9 Tf 20 {y} Td ({line}) Tj ET\n" for y, line in lines)


def test_headers_count_once_and_page_numbers_and_note_marks_never(write, read_here):
    marked = "Rent is due) Tj 4 Ts /F 6 Tf (1) Tj 0 Ts /F 9 Tf ( on form B2 of Annex3."
    pages = [
        drawn((770, "Harnby LLP"), (750, "Lease"), (600, "Agreed."), (30, "Page 1 of 3")),
        drawn((770, "Harnby LLP"), (750, marked), (600, "Agreed."), (50, "1 Monthly."), (30, "Page 2 of 3")),
        drawn((770, "Harnby LLP"), (750, "Signed."), (30, "Page 3 of 3")),
    ]
    lines = ["Lease", "Agreed.", "Rent is due on form B2 of Annex3.", "Agreed.", "Monthly.", "Signed."]
    firm, number = paragraphs(["Harnby LLP"]), paragraphs(["Page 1 of 3"])
    files = {
        "a.pdf": pdf(*pages),
        "a.docx": docx(paragraphs(lines), header1=firm, header2=firm, footer1=number),
        "a.rtf": r"{\rtf1{\headerr {Harnby LLP}}{\footer Page 1 of 3}" + r"\par ".join(lines) + "}",
    }
    for name, content in files.items():
        assert read_here(write(name, content)).text.item().split() == " ".join([*lines, "Harnby LLP"]).split()


def test_a_pdf_keeps_lines_that_agree_by_chance_and_not_what_is_cropped_away(write, read_here):
    lines = ["Agreed.", "Agreed.", "Rent", "Term", "Notice"]
    data = pdf(*(drawn((700, line), (790, f"Proof of {line}")) for line in lines))
    data = data.replace(b"/MediaBox", b"/CropBox[0 0 600 760]/MediaBox")
    assert read_here(write("a.pdf", data)).text.item().split() == lines


def test_a_stamped_scan_has_no_text_and_a_short_letter_with_a_logo_has(write, refusal, read_here):
    picture = "q {0} 0 0 {0} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n".format
    stamp = drawn((780, "Case 1:20-cv-01234 Document 5 Filed 01/02/20 Page 1 of 9"))
    assert "needs OCR" in refusal(read_here, write("a.pdf", pdf(picture(600) + stamp)))
    assert read_here(write("b.pdf", pdf(picture(50) + drawn((500, "Paid."))))).text.item() == "Paid."


def test_a_reuters_story_has_its_headline_date_and_topics(write, read_here):
    story = "<REUTERS NEWID=1><DATE> 2-MAR-1987 15:01:01.79</DATE><TOPICS><D>tin</D><D>zinc</D></TOPICS>"
    story += "<TEXT>&#2;\n<TITLE>TIN &lt;UP></TITLE><BODY>It rose.&#3;</BODY></TEXT></REUTERS>"
    docs = read_here(write("a.sgm", story))
    assert list(docs.iloc[0]) == [
        "",
        "TIN <UP>",
        "TIN <UP>\n\nIt rose.",
        "tin zinc",
        pd.Timestamp("1987-03-02"),
    ]


def test_an_old_mail_keeps_its_subject_and_a_file_inside_it_is_named(write, read_here):
    old = b"Subject: Caf\xe9\nContent-Type: application/pdf; name=deed.pdf\n\nx"
    with pytest.warns(Notice, match=r"deed\.pdf"):
        assert read_here(write("a.eml", old)).title.item() == "Café"


def test_a_mailbox_is_many_documents_and_attachments_are_named(write, read_here):
    second = mail("Two", "Second")
    second.add_attachment(b"x", "application", "pdf", filename="deed.pdf")
    start = b"From desk@example.org Tue Mar  3 09:00:00 2026\n"
    plain = b"Subject: One\nDate: soon\n\nFrom here on\n>From there\n\n"
    with pytest.warns(Notice, match=r"attached to a mail; .*'in\.mbox/deed\.pdf'"):
        docs = read_here(write("in.mbox", start + plain + start + bytes(second)))
    assert docs.text.str.strip().to_dict() == {
        "in/1": "One\n\nFrom here on\nFrom there",
        "in/2": "Two\n\nSecond",
    }
    assert docs.date.isna().tolist() == [True, False]


BAD = {
    "scan.pdf": (pdf(None), "needs OCR"),
    "locked.pdf": (pdf(["x"], locked=True), "password"),
    "cut.pdf": (b"%PDF-1.4\n1 0", "damaged"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
    "cut.docx": (FILES["docx"][:90], "not a zip"),
    "torn.docx": (docx("<w:p>"), "damaged"),
    "noise.txt": (zlib.compress(bytes(range(256)) * 9 + str(7**4000).encode()), "not plain text"),
    "noise.rtf": (bytes(range(256)), "not plain text"),
    "noise.eml": (bytes(range(256)), "not plain text"),
    "numbers.txt": (struct.pack("<2000h", *range(2000)), "not plain text"),
    "settings.json": ('{"theme": "dark"}', "no field"),
    "script.html": ("<script>show()</script>", "no text"),
    "old.wpd": ("x", "not read"),
}


def test_bad_files_are_named_and_cost_only_themselves(tree):
    root = tree({name: content for name, (content, _) in BAD.items()} | {f"{n}.txt": "x" for n in range(4)})
    docs, record = open_source(root).parts(10**9)[0].read()
    reasons = {entry["path"]: entry["reason"] for entry in record.as_json()["skipped"]}
    assert (list(docs.index), reasons.keys()) == (list("0123"), BAD.keys())
    assert [name for name, (_, said) in BAD.items() if said not in reasons[name]] == []
    with pytest.warns(Notice, match=r"Left out 13 files .* 1 \.pdf \(no text, .*: 'scan\.pdf'\)"):
        announce(record)


@pytest.mark.parametrize(("error", "said"), [(TypeError, "a fault in"), (DeprecationWarning, "a warning")])
@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
@pytest.mark.usefixtures("calamine")
def test_an_error_of_ours_is_not_blamed_on_the_file(
    write, refusal, read_here, monkeypatch, name, error, said
):
    def slip(*_):
        raise error

    monkeypatch.setattr(office, "Package", slip)
    monkeypatch.setattr(tables, "check_sheets", slip)
    message = refusal(read_here, write(name, FILES["docx"]))
    assert said in message
    assert "damaged" not in message


@pytest.mark.parametrize("suffix", ["docx", "pptx", "odt", "rtf", "pdf"])
def test_no_damage_to_a_file_is_taken_for_a_fault_of_ours(suffix):
    chance, data = random.Random(0), FILES[suffix]

    def spoil(data):
        a, b, n = chance.randrange(len(data)), chance.randrange(len(data)), chance.randrange(12)
        return data[:a] + data[b : b + n] + data[a + chance.choice([0, n]) :]

    for _ in range(100):
        spoilt = spoil(data.encode() if suffix == "rtf" else data)
        if suffix not in ("rtf", "pdf") and chance.random() < 0.5:
            parts = zipfile.ZipFile(io.BytesIO(data))
            name = chance.choice(parts.namelist())
            spoilt = package({x: parts.read(x) for x in parts.namelist()} | {name: spoil(parts.read(name))})
        assert "a fault in" not in samples.text_of(f"a.{suffix}", spoilt)


def test_a_small_part_of_a_folder_is_not_taken_for_the_whole(tree, refusal):
    root = tree({f"{n}.wpd": "x" for n in range(24)} | {f"{n}.txt": "x" for n in range(4)})
    assert "Only 4 of the 28 files" in refusal(load, root)


def test_scanned_pages_among_others_are_counted(write, read_here):
    with pytest.warns(Notice, match="1 of 2 pages"):
        assert read_here(write("a.pdf", pdf(PROSE, None))).title.item() == PROSE[0]


def test_entities_in_an_office_file_are_not_followed(write, read_here):
    private = write("private.txt", "secret").as_uri()
    document = docx(f"<w:p>{RUN('one &e;')}</w:p>", before=f'<!DOCTYPE x [<!ENTITY e SYSTEM "{private}">]>')
    assert read_here(write("a.docx", document)).text.item() == "one"


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
@pytest.mark.usefixtures("calamine")
def test_the_limits_hold_inside_office_files(write, refusal, monkeypatch, name, read_here):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 10_000)
    assert "unpacks to over" in refusal(read_here, write(name, docx(" " * 10**6)))


def test_the_size_goes_by_text_and_not_by_pictures(write):
    assert open_source(write("a.pdf", pdf(PROSE) + bytes(10**7))).n_bytes < 10**5


def test_a_damaged_lzma_member_gives_one_line(write, refusal):
    data = package({"a.txt": "some words " * 50}, zipfile.ZIP_LZMA)
    assert "Cannot read 'a.txt'" in refusal(load, write("a.zip", data[:39] + b"\xff" * 9 + data[48:]))


def test_a_zips_unicode_path_field_is_honoured(write):
    member, name = zipfile.ZipInfo("____.txt"), "Мост.txt".encode()
    member.extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(b"____.txt")) + name
    assert list(load(write("a.zip", package({member: "x"}))).index) == ["Мост"]


@pytest.mark.parametrize("fault", ["crash", pytest.param("hang", marks=pytest.mark.slow)])
def test_a_reader_that_crashes_or_hangs_costs_one_file(monkeypatch, fault):
    def read(files):
        for name, _, _ in files:
            if name == "crash":
                os._exit(1)
            time.sleep(600 * (name == "hang"))
            yield name.upper()

    monkeypatch.setattr(limits, "SECONDS", 2 if fault == "hang" else 60)
    names = [*"ab" * 40, fault, *"cd" * 40]
    files = [File(name, "", 1) for name in names]
    assert list(in_workers(read, files)) == [*"AB" * 40, None, *"CD" * 40]
