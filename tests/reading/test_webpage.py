"""A web page gives the words that a browser shows, at a cost in step with its size."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbc_tfidf.reading.webpage import declared_encoding, read_page

HIDING = [
    *["DISPLAY : NONE", "display:/**/none!important;display:block", r"displ\61y:none", "mso-hide:all"],
    *["visibility:hidden", "visibility:collapse", "content-visibility:hidden", "opacity:0.0"],
    *["font-size:0", "font-size:1px", "font:0/0 a", "max-height:0px;overflow-y:hidden"],
]
SHOWING = [
    *["display:none;display:block", "--display:none", "content:'display:none'", "opacity:.5", "height:0"],
    *["font-size:0.9em", "overflow:hidden", "opacity:0;animation:in 1s", "width:0;overflow:hidden;flex:1"],
]
HIDING_SHEETS = [
    *[".A{display:none}", "@layer{.a{display:none!important}} #b{display:block!important}"],
    *[".a{display:none}", "#b{display:none}", "div > p[id^=b]{display:none}", "p:odd(,), .a{display:none}"],
    *["#b{display:none} .a{display:block}", ".a{display:none!important} #b{display:block}"],
    *["@media only screen and (min-width:40em){.a{display:none}}", "@layer x{.a{display:none}}"],
    *["div{.a{display:none}}", ".a{&#b{display:none}}", "<!-- .a{display:none} -->", r".c\:d{display:none}"],
    *[".a{display:none} .a::before{display:block}", ".a{display:none} @media print{.a{display:block}}"],
]
SHOWING_SHEETS = [
    *[".a{display:none} .a{display:block}", "div .a{display:block} .a{display:none}", ".z{display:none}"],
    *["@media print{.a{display:none}}", "@media (max-width:600px){.a{display:none}}"],
    *["@media (hover:none){.a{display:none}}", ".a{display:none} @supports (top:0){.a{display:block}}"],
    *[".a:hover{display:none}", ".a:after{display:none}", "body{display:none}", "html{visibility:hidden}"],
    *[".a:odd{display:none}", ".a{display:none} .a:lang(en){display:block}", "/* .a{display:none} */"],
    *["p{display:block} @layer x{#b{display:none}}", "@keyframes x{from{opacity:0}}", "a{" * 5000],
]
PAGES = [
    "<p style='visibility:hidden'>no<b style='visibility:visible'>one</b><i>no</i></p>two",
    "<p style='font-size:0'>no<b style='font-size:9px'>one</b><i style='font-size:2em'>no</i></p>two",
    "<p style='font-size:0'>no<font size=2>one</font></p>two",
    "<style>p{display:none}</style><p style='display:block'>one</p><p>no</p>two",
    "<style>.a{display:block}</style><p hidden class=a>one</p><p hidden>no</p>two",
    "<style media=print>p{display:none}</style><noscript><style>p{display:none}</style></noscript><p>one two",
    "<div style='display:none'><p>one two</p><p hidden>no</p></div><script>show()</script>",
    "<p style='opacity:0'>one</p>two<script>fade()</script>",
    "<?xml version='1.0'?><html><head><script src='a'/></head><body>one two</body></html>",
]


def words(markup):
    return read_page(markup)["text"].split()


@pytest.mark.parametrize("style", HIDING + SHOWING)
def test_an_inline_style(style):
    assert words(f'<p>one</p><p style="{style}">two</p>') == ["one", "two"][: 1 + (style in SHOWING)]


@pytest.mark.parametrize("sheet", HIDING_SHEETS + SHOWING_SHEETS, ids=lambda sheet: sheet[:60])
def test_a_style_sheet(sheet):
    page = f"<html lang=en><style>{sheet}</style>one<div><p class='a c:d' id=b>two</p></div>"
    assert words(page) == ["one", "two"][: 1 + (sheet in SHOWING_SHEETS)]


@pytest.mark.parametrize("page", PAGES)
def test_what_is_shown_again_is_kept(write, read_here, page):
    assert read_here(write("a.html", page)).text.item().split() == ["one", "two"]


@pytest.mark.parametrize(
    "head",
    [
        "<META CHARSET = ' koi8-r '>",
        "<meta content='text/html; charset = \"koi8-r\"' http-equiv=Content-Type>",
        "<!-- <meta charset=big5> --><meta name=a content='charset=big5'><meta charset=koi8-r>",
        "<?xml version='1.0' encoding='koi8-r'?><html>",
    ],
)
def test_the_declared_encoding_is_found(head):
    assert declared_encoding(head.encode()) == "koi8-r"


def test_a_costly_page_is_read_or_refused_quickly(write, under_a_cap):
    def times(pattern, n):
        return "".join(pattern.format(i) for i in range(n))

    tags = ["<nav>", "<div>", "<b>", "<table><td>", "<header><a href=a></a>"]
    read = [tag * 4_000 for tag in tags] + ["<nav>" * 10_000, "<select>" + "<option>x" * 60_000]
    read += [f"<style>{times('.c{}{{display:none}}', 5_000)}</style>{times('<p class=c{}>x', 5_000)}"]
    refused = ["<div>" * 500_000, f"<p {times('a{}=1 ', 200_000)}>", times("<p><b id={}>x</p>", 20_000)]
    refused += [f"<style>{times('p:not(.c{}){{display:none}}', 5_000)}</style>" + "<p>x" * 50_000]
    lines = under_a_cap(*(write(f"{n}.html", f"<p>one</p>{page}") for n, page in enumerate(read + refused)))
    assert lines[: len(read)] == ["['one']"] * len(read)
    assert ["over the limit" in line for line in lines[len(read) :]] == [True] * len(refused)


@given(st.lists(st.sampled_from([*"{}()[];:,&\\'\"@ ", ".z", "@media", "color", "display", "9e999", "/*"])))
def test_a_broken_sheet_costs_no_text(parts):
    assert words(f"<style>{''.join(parts)}</style><p>one") == ["one"]
