"""A news page gives its article and its date. Any other page is read whole."""

import json
import sys
from datetime import datetime

import pytest

from bbc_tfidf.reading.outline import HEADING_END
from bbc_tfidf.reading.webpage import read_page


def prose(subject, n=4):
    rest = f"was debated by the harbour board, which met over {subject} today and will return to {subject}."
    return [f"Point {i} about {subject} {rest}" for i in range(n)]


def tagged(texts, tag="p"):
    return "".join(f"<{tag}>{text}</{tag}>" for text in texts)


def linked_data(said):
    return f"<script type='application/ld+json'>{json.dumps(said)}</script>"


DECLARED = "<meta property=og:type content=article>"
STORY = tagged(prose("dredging"))
LINKS = "".join(f"<li><a href=/{i}>Teaser {i}</a>" for i in range(20))
COMMENTS = f"<div id=comments>{tagged(prose('trolls', 6))}</div>"
QUESTIONS = ["How do refunds work?", "Who pays the postage?", "Can I cancel?"]


def site(main=STORY, head=DECLARED, before="", after=""):
    return (
        f"<html><head>{head}</head><body><div class=cookie>We use cookies.</div>{before}"
        f"<div class=article-body>{main}</div>{after}<div class=sidebar><ul>{LINKS}</ul></div></body></html>"
    )


@pytest.fixture
def read(write, read_here):
    return lambda page: read_here(write("a.html", page)).iloc[0]


@pytest.mark.parametrize(
    "page",
    [
        site(after=COMMENTS),
        site(head="", after=tagged(f"<a href=/other>{text}</a> More" for text in prose("trolls", 6))),
        site(head=linked_data({"@graph": [{"@type": "NewsArticle"}]}), after=COMMENTS),
        site(head="<meta name=pubdate content=2021-03-04>", after=COMMENTS),
        site(head=""),
        site(
            after=f"<div class=related>{tagged((f'<a href=/a>{one}</a>' for one in QUESTIONS), 'h3')}</div>"
        ),
        site(head=linked_data({"@type": "NewsArticle"}), after=f"<aside>{tagged(QUESTIONS, 'h3')}</aside>"),
        site(STORY + "<p hidden>Secret</p>", DECLARED + "<style>.a{display:none}</style>", "<p class=a>No"),
        site(before=f"<article class=post hidden>{tagged(prose('secrets', 20))}</article>"),
        site(after="<div class=sidebar><p>harbour board</p></div>"),
        site(before=f"<img src=data:{'a' * 2_000_000}>"),
    ],
    ids=[
        "comments",
        "long teasers",
        "json",
        "dated",
        "undeclared",
        "teasers",
        "news",
        "hidden",
        "hidden article",
        "echo",
        "image",
    ],
)
def test_only_the_article_is_read(read, page):
    assert read(page).text.split("\n\n") == prose("dredging")


def test_a_short_article_is_found(read):
    [story] = prose("dredging", 1)
    page = f"<div class=cookie>We use cookies.</div><article><p>{story}</p></article><footer>Ours</footer>"
    assert read(page).text == story


@pytest.mark.parametrize(
    ("title", "before"),
    [
        ("", "<h1>The Bugle</h1><h1>Port to be dug</h1>"),
        ("Port to be dug - The Bugle", "<h1>The Bugle</h1><div>Port to be dug</div><p>Port to be dug</p>"),
    ],
)
def test_the_headline_is_first(read, title, before):
    page = site(head=f"{DECLARED}<title>{title}</title>", before=f"<header>{before}</header>")
    assert read(page).text.split("\n\n") == ["Port to be dug", *prose("dredging")]


def test_headings_cells_and_lines_are_as_on_any_page(read):
    table = "<table><tr><td>Silt<td>12<tr><td>Sand<td>7</table><p>Low<br>tide</p>"
    main = (
        f"<h1>Port</h1>{STORY}<h2 class=share>Costs</h2>{tagged(prose('costs'))}{table}{tagged(prose('mud'))}"
    )
    text = read(site(main)).text
    assert text == read_page(main)["text"]
    assert f"Costs{HEADING_END * 2}\n" in text


def test_a_page_that_claims_no_article_loses_nothing_from_its_midst(read):
    main = f"{STORY}<div class=share>Share capital</div>{tagged(prose('costs'))}"
    assert read(site(main, head="")).text == read_page(main)["text"]


WHOLE = {
    "questions": site(
        STORY + "".join(f"<details><summary>{one}</summary>Ask.</details>" for one in QUESTIONS)
    ),
    "table": site(f"<table>{'<tr><td>Silt<td>12' * 50}</table>"),
    "mostly elsewhere": site(head="", after=COMMENTS),
    "manual": site(head="").replace("article-body", "text"),
    "contract": f"<p>The parties</p>{tagged(prose('rent'), 'article')}<footer>Signed</footer>",
    "word": site(head="<meta name=ProgId content=Word.Document>"),
    "factiva": site(f"<p class='articleParagraph enarticleParagraph'>One</p>{STORY}"),
    "book": site(tagged(prose("whales", 2000))),
    "deep": site(STORY + "<div>" * 300 + tagged(prose("depths"))),
    "heavy": site(after=f"<div title={'a' * 2_000_000}></div>"),
    "crowded": site(after="<br>" * 10_000),
}


@pytest.mark.parametrize("kind", WHOLE)
def test_what_is_no_article_is_read_whole(read, kind):
    assert read(WHOLE[kind]).text == read_page(WHOLE[kind])["text"]


def test_a_page_without_furniture_needs_no_library(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "trafilatura", None)
    contents, cited = LINKS.replace("=/", "=#"), "<a href=/law>Act</a> " * 30
    page = f"<ul class=story>{contents}</ul>{STORY}<p>{cited}<footer>Signed</footer>"
    assert read(page).text == read_page(page)["text"]


def test_a_button_is_read_if_it_is_a_title():
    page = (
        "<h2><button aria-expanded=true>Refunds</button></h2><button>When?</button>Soon<button>Send</button>"
    )
    assert read_page(page)["text"] == "Refunds\n\nWhen?\n\nSoon"


@pytest.mark.parametrize(
    "said",
    [
        "<meta property=article:published_time content=2021-03-04T23:30:00-08:00>",
        "<meta name=DC.date.issued content='March 4, 2021 11:30 PM'>",
        "<meta name=pubdate content=soon><time pubdate datetime='2021-03-04 23:30'></time>",
        "<script type=application/ld+json>{</script><meta itemprop=datePublished content=2021-03-04T23:30Z>",
        linked_data([1, {"review": {"datePublished": "1999-01-01"}, "datePublished": "2021-03-04T23:30"}]),
    ],
)
def test_the_date_of_publication_is_kept_as_written(read, said):
    assert read(f"{said}<p>Text").date == datetime(2021, 3, 4, 23, 30)


@pytest.mark.parametrize(
    "said",
    [
        "<p>On <time datetime=2021-03-04>4 March 2021</time></p><footer>© 2021</footer>",
        "<meta property=article:modified_time content=2021-03-04>",
        *(f"<meta name=pubdate content={day}>" for day in ["2021", "03/04/2021", "0001-01-01", "9" * 40]),
        "<time pubdate datetime=2021-03-04></time><time pubdate datetime=2021-03-05></time>",
    ],
)
def test_no_date_is_guessed(read, said):
    assert "date" not in read(f"{said}<p>Text")
