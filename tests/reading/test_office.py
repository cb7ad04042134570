"""Word, PowerPoint and OpenDocument: what is hidden, what is in other parts, and what costs too much."""

import io
import zipfile

import pytest

from bbc_tfidf.base.errors import Notice
from tests.reading.samples import WORD, docx, links, mail, odt, package, paragraphs, pptx, text_of

ON, OFF = "<w:vanish/>", '<w:vanish w:val="0"/>'


def adding(data, members):
    old = zipfile.ZipFile(io.BytesIO(data))
    return package({name: old.read(name) for name in old.namelist()} | members)


def style(kind, name, says="", parent="", default=0):
    inner = f'<w:basedOn w:val="{parent}"/><w:rPr>{says}</w:rPr>'
    return f'<w:style w:type="{kind}" w:styleId="{name}" w:default="{default}">{inner}</w:style>'


def line(text, paragraph="", character="", says=""):
    run = f'<w:r><w:rPr><w:rStyle w:val="{character}"/>{says}</w:rPr><w:t>{text}</w:t></w:r>'
    return f'<w:p><w:pPr><w:pStyle w:val="{paragraph}"/></w:pPr>{run}</w:p>'


STYLES = style("paragraph", "H", ON) + style("paragraph", "Child", "", "H") + style("character", "C", ON)
STYLES += (
    style("paragraph", "Shown", OFF, "H") + style("paragraph", "Loop", "", "Loop") + style("table", "T", ON)
)
NO = line("no")
WORD_FILES = {
    "chain": docx(line("no", "Child") + line("no", "", "C") + line("yes", "Shown"), styles=STYLES),
    "switched off": docx(line("yes", "H", says=OFF), styles=STYLES),
    "switched twice": docx(line("yes", "H", "C"), styles=STYLES),
    "loop": docx(line("yes", "Loop"), styles=STYLES),
    "default style": docx(NO + line("yes", "Shown"), styles=STYLES + style("paragraph", "N", ON, default=1)),
    "defaults": docx(NO + line("yes", "Shown"), styles=f"<w:docDefaults>{ON}</w:docDefaults>{STYLES}"),
    "table": docx(
        f'<w:tbl><w:tblPr><w:tblStyle w:val="T"/></w:tblPr>{NO}</w:tbl>{line("yes")}', styles=STYLES
    ),
    "once hidden": docx(line("yes", says=f"<w:rPrChange><w:rPr>{ON}</w:rPr></w:rPrChange>")),
    "row": docx(f"<w:tr><w:trPr><w:del/></w:trPr>{NO}</w:tr>{line('yes')}"),
    "cell": docx(f"<w:tc><w:tcPr><w:cellDel/></w:tcPr>{NO}</w:tc>{line('yes')}"),
    "box": docx(
        f'<w:anchor><w:docPr hidden="1"/>{NO}</w:anchor><w:anchor><w:docPr/>{line("yes")}</w:anchor>'
    ),
    "shape": docx(f'<w:sp><w:nvSpPr><w:cNvPr hidden="1"/></w:nvSpPr>{NO}</w:sp>{line("yes")}'),
    "old shape": docx(
        f'<shape xmlns="urn:schemas-microsoft-com:vml" style="visibility: hidden">{NO}</shape>{line("yes")}'
    ),
    "note": docx(
        f'<w:r><w:rPr>{ON}</w:rPr><w:footnoteReference w:id="1"/></w:r><w:footnoteReference w:id="2"/>',
        footnotes=f'<w:footnote w:id="1">{NO}</w:footnote><w:footnote w:id="2">{line("yes")}</w:footnote>',
    ),
}


@pytest.mark.parametrize("name", WORD_FILES)
def test_word_hides(name):
    assert text_of("a.docx", WORD_FILES[name]) == "yes"


@pytest.mark.parametrize(
    "body",
    [
        '<text:p text:style-name="Child">no<text:span>no</text:span>no</text:p><text:p>yes</text:p>',
        '<text:h text:style-name="H">no<text:span text:style-name="Shown">yes</text:span>no</text:h>',
        '<text:p><text:span text:style-name="H">yes</text:span></text:p>',
        '<text:section text:display="none"><text:p>no</text:p></text:section>yes',
        '<text:p>no<text:hidden-paragraph text:is-hidden="true"/></text:p>yes',
        '<text:hidden-text text:is-hidden="true">no</text:hidden-text>yes',
        '<text:page text:style-name="Slide"><text:p text:style-name="Seen">no</text:p></text:page>yes',
    ],
)
def test_open_document_hides(body):
    one = (
        '<s:style s:family="{}" s:name="{}" s:parent-style-name="{}"><s:text-properties {}/></s:style>'.format
    )
    styles = one("paragraph", "H", "", 's:display="none"') + one("paragraph", "Child", "H", "")
    styles += one("text", "Shown", "", 's:display="true"') + one("paragraph", "Seen", "", 's:display="true"')
    styles += one("drawing-page", "Slide", "", 's:visibility="hidden"')
    assert text_of("a.odt", adding(odt(body), {"styles.xml": f'<x xmlns:s="urn:s">{styles}</x>'})) == "yes"


def test_a_hidden_slide_and_its_notes_are_left_out_with_a_note(write, read_here):
    members = {"ppt/slides/slide1.xml": f'<x show="0" {WORD}>{NO}</x>'}
    for n, note in (1, "no"), (2, "two"):
        members[f"ppt/slides/_rels/slide{n}.xml.rels"] = links(f"../notesSlides/notesSlide{n}.xml")
        members[f"ppt/notesSlides/notesSlide{n}.xml"] = f"<x {WORD}>{line(note)}</x>"
    with pytest.warns(Notice, match="1 of 2 slides"):
        assert read_here(write("a.pptx", adding(pptx(["one", "no"]), members))).text.item() == "one\ntwo"


def inserting(name, content, tag='altChunk w:id="a"', times=1):
    data = docx(line("one") + f"<w:{tag}/>" * times + line("four"))
    return adding(data, {"word/_rels/document.xml.rels": links(f"/word/{name}"), f"word/{name}": content})


SERIES = (
    "<ser><tx><strCache><pt><v>three</v></pt></strCache></tx><numCache><pt><v>4.5</v></pt></numCache></ser>"
)
CHART = f"<x><title><p><t>two</t></p></title>{SERIES * 2}<extLst><t>no</t></extLst></x>"
INSERTED = [
    ("a.htm", "<p>two<script>no</script><p>three"),
    ("a.mht", bytes(mail("", "two three"))),
    ("a.rtf", r"{\rtf1 two {\v no}three}"),
    ("a.txt", "two three".encode("utf-16")),
    ("a.docx", docx(paragraphs(["two", "three"]))),
    ("a.xml", f"<w:document {WORD}>{paragraphs(['two', 'three'])}</w:document>"),
    ("data.xml", "<x><p><t>two</t></p><p><t>three</t></p></x>", 'relIds w:dm="a"'),
    ("chart.xml", CHART, 'chart w:id="a"'),
]


@pytest.mark.parametrize("case", INSERTED, ids=lambda case: case[0])
def test_another_part_is_read_in_its_place(case):
    assert text_of("a.docx", inserting(*case)).split() == ["one", "two", "three", "four"]


def test_an_open_document_charts_labels_are_read():
    chart = "<x><body><chart><p>two</p><p>4.5</p></chart></body></x>"
    data = adding(odt('one<text:object text:href="./O 1"/>three'), {"O 1/content.xml": chart})
    assert text_of("a.odt", data).split() == ["one", "two", "three"]


def test_a_damaged_chart_costs_only_itself(write, read_here):
    with pytest.warns(Notice, match=r"chart\.xml"):
        docs = read_here(write("a.docx", inserting("chart.xml", "<x>", 'chart w:id="a"')))
    assert docs.text.item().split() == ["one", "four"]


def test_small_files_that_would_cost_a_lot_are_refused(write, under_a_cap):
    nested = docx(line("x"))
    for _ in range(7):
        nested = inserting("a.docx", nested)
    files = {
        "a.docx": (docx("<w:p/>" * 10**7), "tags and attributes"),
        "a.odt": (odt("<text:p/>" * 10**7), "tags and attributes"),
        "parts.docx": (
            docx("", **{f"header{n}": "<w:br/>" * 10**6 for n in range(5)}),
            "tags and attributes",
        ),
        "again.docx": (inserting("a.txt", "word " * 10**6, times=1000), "for one document"),
        "nested.docx": (nested, "deeper than"),
        "spaces.odt": (odt('a<text:s text:c="2000000000"/>b'), "a b"),
    }
    said = under_a_cap(*(write(name, data) for name, (data, _) in files.items()))
    assert [line for line, (_, wanted) in zip(said, files.values(), strict=True) if wanted not in line] == []


def test_an_inserted_page_is_read_whole(write, read_here):
    page = f"<p>two</p><article><p>{'The board met today. ' * 20}</p></article><footer>three</footer>"
    assert {"two", "three"} <= set(read_here(write("a.docx", inserting("a.htm", page))).text.item().split())
