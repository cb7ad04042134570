"""What the page shows, what it admits to leaving out, and what it must not hold."""

import json
import re
import shutil

import pandas as pd
import pytest
from playwright.sync_api import expect

import bbc_tfidf as bt
from bbc_tfidf.page import documents
from bbc_tfidf.report import listed
from tests.cli.harness import SAMPLE, files, ok, tree
from tests.page.visit import A_PAGE, LONG_CATEGORY, LONG_TITLE, MARKUP, gazette

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
ALL_TEXT = (
    "[...document.querySelectorAll('body *:not(script)')].filter((e) => e.checkVisibility() && e.innerText)"
)


@pytest.mark.slow
def test_the_first_screen_has_the_themes_and_a_map_that_opens_documents(visit, dated):
    themes, page = bt.read_report(dated).themes, visit(dated)
    sizes = themes[themes["theme"] > 0].groupby(["theme", "label"]).size()
    expect(page.locator(".theme .label")).to_have_text(sizes.index.get_level_values("label").tolist())
    expect(page.locator(".theme .figure")).to_contain_text([f"{size} · " for size in sizes])
    for part in ("#map", ".theme >> nth=0"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    points, box = (
        pd.read_parquet(dated / "index/map.parquet").dropna(),
        page.locator("#map svg").bounding_box(),
    )
    top = points["y"].idxmax()
    across = (points["x"][top] - points["x"].min()) / (points["x"].max() - points["x"].min())
    page.add_style_tag(content=".map-label { display: none }")
    page.mouse.click(box["x"] + across * box["width"], box["y"] + 1)
    expect(page.locator("#reader h2")).to_have_text(gazette().set_index("id")["title"][top])
    page.keyboard.press("Escape")
    page.locator(".theme h3 a").last.click()
    own = themes[themes["theme"] == themes["theme"].max()].sort_values("fit", ascending=False, kind="stable")
    assert page.ids() == own.index[:A_PAGE].tolist()
    order = ["Themes", "Names", "Over time", "Phrases", "Categories", "Documents", "About"]
    expect(page.locator("nav a")).to_have_text(order)


@pytest.mark.slow
def test_a_word_has_its_lines_and_its_spread(visit, dated):
    page, docs = visit(dated, "#q=zebra"), gazette()
    expect(page.locator("#found")).to_have_text("1 of 40 documents for zebra, with 2 mentions")
    expect(page.locator(".lines mark")).to_have_text(["Zebras", "zebra"])
    expect(page.locator(".lines")).to_contain_text(f"Beyoncé {MARKUP[:20]}")
    size = (docs["category"] == LONG_CATEGORY).sum()
    expect(page.locator("#by-category li")).to_have_text([f"{LONG_CATEGORY}1 of {size}"])
    counted = bt.frequencies(bt.preprocess(docs), "zebra")
    rate = re.fullmatch(
        r"Highest: ([\d.]+) per 10,000 words \(1973\)", page.inner_text("#by-period .timeline p")
    )
    assert float(rate[1]) == pytest.approx(counted["per_10k"].max(), abs=0.05)
    page.locator("#by-period a").click()
    expect(page.locator(".filter")).to_contain_text("1973")


@pytest.mark.slow
def test_a_document_leads_with_its_key_phrases_which_are_marked_in_its_text(visit, dated):
    report, doc = bt.read_report(dated), gazette()["id"][1]
    page = visit(dated, f"#doc={doc}")
    expect(page.locator("#reader h2")).to_have_text(LONG_TITLE)
    expect(page.locator("#reader h3").first).to_have_text("Key phrases")
    phrases, top = report.key_phrases.loc[doc, "word"].tolist(), report.top_terms.loc[doc]
    expect(page.locator("#reader .phrases bdi")).to_have_text(phrases)
    expect(page.locator("#reader .top bdi")).to_have_text(top["word"].tolist())
    shown = page.locator("#reader .top .figure").all_inner_texts()
    assert list(map(float, shown)) == pytest.approx(top["tfidf"].tolist(), rel=0.01)
    text, marked = page.inner_text(".text"), page.locator(".text .key").all_inner_texts()
    assert text.split() == gazette()["text"][1].split()
    assert len(marked) > 3 and all(phrase in " ".join(marked) for phrase in phrases if phrase in text)


@pytest.mark.slow
def test_markup_stays_text_and_no_category_has_key_words(visit, dated):
    page = visit(dated)
    expect(page.locator(".document h3").first).to_have_text(MARKUP)
    assert MARKUP in page.locator(".card .label").all_inner_texts() and page.locator("b").count() == 0
    page.locator(".card", has_text="No category").locator(".word").first.click()
    assert page.ids() and all(doc.startswith("tech/") for doc in page.ids())


@pytest.mark.slow
@pytest.mark.parametrize("address", ["", "#q=zebra", "#doc=business%2F003"])
def test_on_a_phone_all_fits_and_can_be_read_and_tapped(visit, dated, address):
    page = visit(dated, address, **PHONE)
    for box in ("html", "#reader"):
        assert page.locator(box).evaluate("box => box.scrollWidth <= Math.min(box.clientWidth, 375)")
    assert (
        page.evaluate(f"Math.min(...{ALL_TEXT}.map((e) => parseFloat(getComputedStyle(e).fontSize)))") >= 12
    )
    targets = page.locator(
        "a:visible:not(.column, .map-label, .key), button:visible, select, summary:visible"
    )
    assert min(targets.evaluate_all("all => all.map((e) => e.getBoundingClientRect().height)")) >= 36
    assert page.locator("[title]").count() == 0
    if "doc" in address:
        page.locator("#reader").evaluate("box => box.scrollTo(0, 1e6)")
        expect(page.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_dark_mode_and_paper(visit, dated):
    def brightness(quality):
        return (
            sum(map(int, re.findall(r"\d+", page.evaluate(f"getComputedStyle(document.body).{quality}")))) / 3
        )

    page = visit(dated, color_scheme="dark")
    assert brightness("backgroundColor") < 50 and brightness("color") > 200
    expect(page.locator("#names li").last).to_be_hidden()
    page.emulate_media(media="print")
    assert brightness("backgroundColor") == 255 and brightness("color") < 50
    expect(page.locator("#names li").last).to_be_visible()
    expect(page.locator("button:visible, #bar:visible")).to_have_count(0)


@pytest.mark.slow
def test_the_counts_and_notes_are_true(visit, tmp_path):
    texts = {
        "a": "The moon is up",
        "b": "The moon is up",
        "c": " ".join(f"w{i}x" for i in range(120)),
        "7": "",
        "README": "About these files",
    }
    (tree(tmp_path / "in", texts) / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0")
    options = ["--drop-duplicates", "--ngrams", "1,2", "--top", 110, "--clouds", 1]
    ok("rank", tmp_path / "in", "--out", tmp_path / "out", *options)
    page, run = visit(tmp_path / "out", "#doc=c"), json.loads((tmp_path / "out/run.json").read_bytes())
    expect(page.locator("#counts span")).to_contain_text(
        [f"{run['counts']['documents']} documents", "124 words"]
    )
    expect(page.locator("#caveats")).to_contain_text("1 exact copy left out")
    expect(page.locator("#skipped li")).to_have_text(
        ["1 file: README or licence", "1 file: a picture, which --ocr reads"]
    )
    expect(page.locator("#notes")).to_contain_text("Only the first 1 of")
    expect(page.locator("#notes")).to_contain_text("the first 100 of its 110 top words")
    expect(page.locator("#reader .top li")).to_have_count(100)


def test_without_the_option_the_page_holds_no_body_text(visit, tmp_path):
    secret = "we hid it under the third stone"
    texts = {
        "post": f"So {secret}",
        "sentence": f"Then {secret}.\n\nNobody saw.",
        "lines": f"Psst {secret}\nTell nobody",
        "wrapped": f"At dawn {secret}\nand went home. " + "It rained all day. " * 20,
        "paragraph": f"Look, {secret}. " * 6 + "And so on\n\nThe end.",
        "letter": f"Dear Ann, {secret},\n\nYours.",
        "news": f"Stone found in U.S.\n\nThey say {secret}.",
        "long": f"{LONG_TITLE}\n\nAgain {secret}.",
    }
    ok("rank", tree(tmp_path / "in", texts), "--clouds", "none", "--out", tmp_path / "out")
    written = files(tmp_path / "out")
    assert [
        name for name in written if not name.endswith("parquet") and b"hid it under" in written[name]
    ] == []
    assert "index/texts.parquet" not in written
    titles = visit(tmp_path / "out").locator(".document h3").all_inner_texts()
    assert set(titles) == texts.keys() - {"news", "long"} | {"Stone found in U.S.", LONG_TITLE}


@pytest.mark.slow
def test_clouds_that_are_drawn_later_appear(visit, sample, tmp_path):
    report = shutil.copytree(sample, tmp_path / "report")
    assert visit(report, "#doc=tech/001").locator("#reader img").count() == 0
    ok("clouds", report, "tech/001")
    ok("clouds", report, "sport/001", "--svg")
    for doc, suffix in {"business/001": "png", "tech/001": "png", "sport/001": "svg"}.items():
        picture = visit(report, f"#doc={doc}").locator("#reader img")
        picture.scroll_into_view_if_needed()
        expect(picture).to_have_attribute("src", f"clouds/{doc}.{suffix}")
        expect(picture).to_have_js_property("naturalWidth", 800)


@pytest.mark.slow
def test_the_page_alone_says_what_it_lacks(visit, sample, tmp_path):
    shutil.copy(sample / "index.html", tmp_path)
    page = visit(tmp_path, may_fail=True)
    expect(page.locator("#trouble")).to_contain_text("It needs the whole report’s folder")
    expect(page.locator("#counts")).to_contain_text("40 documents")


@pytest.mark.slow
def test_a_collection_too_large_to_list_says_so(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(listed, "MOST_LISTED", 25)
    for name, size in {"DOCUMENTS_A_PART": 4, "TEXT_A_PART": 3000}.items():
        monkeypatch.setattr(documents, name, size)
    result = ok("rank", SAMPLE, "--clouds", "none", "--with-text", "--out", tmp_path / "out")
    docs = bt.load(SAMPLE)
    page = visit(tmp_path / "out", f"#page=3&doc={docs.index[24]}")
    assert "the first 25 of 40 documents" in result.err and "the first 25 of 40" in page.inner_text("#notes")
    expect(page.locator(".document h3")).to_have_text(docs["title"][20:25].tolist())
    assert docs["text"].iloc[24].split()[-20:] == page.inner_text(".text").split()[-20:]
