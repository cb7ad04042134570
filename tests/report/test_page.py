"""The page as a reader meets it: opened from disk in a real browser."""

import shutil

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from bbc_tfidf.report import sections
from bbc_tfidf.report.page import Page
from bbc_tfidf.report.saved import Saved
from bbc_tfidf.report.settings import Settings
from tests.cli.harness import ok, tree

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]
MARKUP = "<b>x</b> </script><!-- <img src=x onerror=alert(1)> &amp; $name"
ODD_ID = "odd/a #1?%20+é"


def table(columns, rows):
    return pd.DataFrame(rows, columns=columns.split())


def small():
    return {
        "name": "Gazette",
        "documents": table(
            "doc category title length cloud text",
            [
                ("arts/1", "culture", "Café opens gallery", 300, "clouds/arts/1.png", "SECRETBODY"),
                ("arts/2", "culture", "Party season " + "long" * 50 + " SECRETBODY", 70000, None, ""),
                (ODD_ID, "sport", MARKUP, 1, "clouds/a #1?%20.png", ""),
                ("empty", "", "", 0, None, ""),
            ],
        ),
        "top": table(
            "doc term word count tfidf",
            [
                ("arts/1", "compani", "companies", 300, 0.5),
                ("arts/1", "artist", "artists", 2, 0.25),
                ("arts/2", "artist", "artists", 9, 0.125),
                (ODD_ID, "rugbi", "rugby", 1, 0.0),
            ],
        ),
        "neighbours": table(
            "doc other cosine exact",
            [
                ("arts/1", ODD_ID, 0.75, True),
                ("arts/1", "arts/2", 0.25, True),
                (ODD_ID, "arts/1", 0.75, True),
            ],
        ),
        "keyness": table(
            "category term word count count_elsewhere g2",
            [
                ("culture", "compani", "companies", 300, 0, 9.5),
                ("culture", "rugbi", "rugby", 0, 1, -2.0),
                ("sport", "rugbi", "rugby", 1, 0, 2.0),
            ],
        ).set_index(["category", "term"]),
        "collocations": table("phrase count pmi g2", [("rugby union", 7, 3.0, 8.0)]),
        "figures": [("figures/all #.png", "The corpus")],
        "notes": ["Weights go by count."],
    }


def write_page(path, *, name, documents, top, neighbours, keyness, collocations, figures, notes):
    """The page of these saved tables, with the given pictures."""
    (path.parent / "index").mkdir(exist_ok=True)
    (path.parent / "figures").mkdir(exist_ok=True)
    documents = documents.assign(
        n_terms=documents["doc"].map(top["doc"].value_counts()).fillna(0).astype(int)
    )
    tables = {
        "documents": documents.astype({"cloud": "str"}),
        "top_terms": top,
        "index/neighbours": neighbours,
    }
    tables |= {"keyness": keyness, "collocations": collocations}
    for file, rows in tables.items():
        rows.to_parquet(path.parent / f"{file}.parquet")
    counts = {"documents": len(documents), "words": 12345, "terms": 6, "categories": 2, "exact_duplicates": 1}
    sizes = documents["category"].value_counts().sort_index().to_dict()
    saved = Saved(path.parent, [f"{file}.parquet" for file in tables])
    page = Page(saved, Settings(source="", clouds="none"), name, counts, sizes, notes=list(notes))
    for section in (sections.categories, sections.phrases, sections.documents):
        section.present(page)
    page.figures, page.notes = figures, notes
    page.write()


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        pytest.skip("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Opens the small report with some parts changed. Any error or request beyond the disk fails the test."""
    page = browser.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    for name in ("clouds/arts/1.png", "clouds/a #1?%20.png", "figures/all #.png", "figures/sport.png"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (800, 400), "white").save(tmp_path / name)

    def show(address="", **changes):
        write_page(tmp_path / "index.html", **small() | changes)
        page.goto((tmp_path / "index.html").as_uri() + address)
        return page

    yield show
    page.close()
    assert faults == []


def ids(page):
    return [text.split(" · ")[-2] for text in page.locator(".document p.soft").all_inner_texts()]


def test_the_file_holds_no_bodies_or_stems(tmp_path):
    write_page(tmp_path / "index.html", **small())
    text = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "rugby" in text and "rugbi" not in text and "SECRETBODY" not in text


def test_overview_categories_and_phrases(show):
    page = show()
    assert page.locator("#counts dd").all_inner_texts() == ["4", "12,345", "6", "2", "1"]
    expect(page.locator("#notes")).to_have_text("Weights go by count.")
    expect(page.locator("#category-list h3")).to_have_text(["No category", "culture", "sport"])
    expect(page.locator("#category-list .words")).to_have_text(["", "companies", "rugby"])
    expect(page.locator("#phrase-list span")).to_have_text(["rugby union", "7"])
    page.get_by_role("button", name="2 documents").click()
    assert ids(page) == ["arts/1", "arts/2"]
    page.get_by_role("button", name="rugby").click()
    assert ids(page) == [ODD_ID]
    expect(page.locator("#query")).to_be_in_viewport()


def test_every_picture_loads_whatever_its_name(show):
    images = show().locator("img").all()
    assert len(images) == 5
    for image in images:
        image.scroll_into_view_if_needed()
        expect(image).to_have_js_property("naturalWidth", 800)


def test_filtering(show):
    page = show()
    for query, found in {
        "CAFE": ["arts/1"],
        "artists": ["arts/2", "arts/1"],
        "arty": [],
        "cult": ["arts/1", "arts/2"],
        "culture compan": ["arts/1"],
        "arts/2": ["arts/2"],
        "<b>x": [ODD_ID],
        "(.*": [],
        " ": ["arts/1", "arts/2", ODD_ID, "empty"],
    }.items():
        page.fill("#query", query)
        assert ids(page) == found, query


def test_by_keyboard_from_search_to_a_neighbour_and_back(show):
    page = show()
    page.keyboard.type("/gallery")
    expect(page.locator("#found")).to_have_text("1 of 4 documents")
    for key in ["Tab"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator("dialog td")).to_have_text(["companies", "300", "0.500", "artists", "2", "0.250"])
    expect(page.locator("dialog .nearest .number")).to_have_text(["0.75", "0.25"])
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("dialog h2")).to_have_text(MARKUP)
    page.go_back()
    expect(page.locator("dialog h2")).to_have_text("Café opens gallery")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator(".document h3 a")).to_be_focused()
    page.wait_for_url("**/index.html#documents")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_be_visible()


def test_markup_is_shown_as_typed_everywhere(show):
    parts = small()
    page = show(
        name=MARKUP,
        notes=[MARKUP],
        figures=[("figures/sport.png", MARKUP)],
        documents=parts["documents"].assign(category=[MARKUP] * 3 + ["z"]),
        top=parts["top"].assign(word=MARKUP),
        collocations=parts["collocations"].assign(phrase=MARKUP),
    )
    for place in ("h1", "#notes li", "figcaption", "#category-list h3", "#phrase-list span", ".words span"):
        expect(page.locator(place).first).to_have_text(MARKUP)
    assert page.title().startswith(MARKUP) and page.locator("b").count() == 0


def test_nothing_sticks_out_on_a_phone(show):
    page = show("#doc=arts%2F2", name="n" * 200, top=small()["top"].assign(word="w" * 200))
    page.set_viewport_size({"width": 320, "height": 640})
    expect(page.locator("dialog")).to_contain_text("70,000 words")
    for box in ("html", "dialog"):
        assert page.locator(box).evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_bare_corpus(browser, tmp_path):
    ok("rank", tree(tmp_path / "in", {"7": "", "8": "moon"}), "--out", tmp_path / "out")
    page = browser.new_page()
    page.goto((tmp_path / "out" / "index.html").as_uri() + "#doc=7")
    expect(page.locator("dialog h2")).to_have_text("7")
    expect(page.locator("dialog")).to_contain_text("No words are left")
    expect(page.locator("nav a:visible")).to_have_text(["Overview", "Documents"])


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::bbc_tfidf.Notice")
def test_a_large_corpus_is_compact_and_paged(show, tmp_path, monkeypatch):
    monkeypatch.setattr(sections.categories, "MOST_CLOUDS", 0)
    n = 100_000
    docs = pd.RangeIndex(n).astype("str")
    described = {"category": "c" + (pd.RangeIndex(n) % 3000).astype("str"), "title": "Story " + docs}
    page = show(
        documents=pd.DataFrame({"doc": docs, **described, "length": 5, "cloud": "clouds/arts/1.png"}),
        top=pd.DataFrame({"doc": docs, "term": "t", "word": "w" + docs, "count": 1, "tfidf": 1.0}),
        neighbours=pd.DataFrame({"doc": docs, "other": docs[::-1], "cosine": 0.5, "exact": True}),
    )
    assert (tmp_path / "index.html").stat().st_size < 110 * n
    assert page.locator("*").count() < 1000
    expect(page.locator(".document .nearest a").first).to_have_text("Story 99999")
    expect(page.locator(".document img").first).to_have_attribute("loading", "lazy")
    page.locator("#document-pager").get_by_text("Next").click()
    assert ids(page) == [str(doc) for doc in range(20, 40)]
    page.fill("#query", "w99999")
    assert ids(page) == ["99999"]
    page.fill("#category-query", "c2999")
    page.get_by_role("button", name="33 documents").click()
    expect(page.locator("#found")).to_have_text("33 of 100,000 documents")
    page.get_by_role("button", name="All", exact=True).click()
    expect(page.locator("#found")).to_have_text("100,000 documents")
