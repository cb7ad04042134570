"""What a reader sees of a web page. Markdown, XML and mail are read by way of this too."""

import re
from collections.abc import Iterator
from typing import Any

from bbc_tfidf.reading.reader import HEAD_BYTES, Document, Reading

UNSEEN = """body :is(
    title, script, style, template, noscript, iframe, svg, select, textarea, button, nav, menu, rt, del,
    video, audio, dialog:not([open]),
    [hidden], [style*='display:none'], [style*='display: none'],
    sup:has(a[href*='#']), a[href*='#']:has(> sup:only-child),
    [role=navigation], [role=menu], [role=menubar],
    :is(div, ul):is(.nav, .navbar, .navigation, .menu, #nav, #navbar, #navigation, #menu))"""
BLOCKS = "p, div, h1, h2, h3, h4, h5, h6, li, dt, dd, td, th, caption, hr, blockquote, address, center,  "
BLOCKS += "article, section, header, footer, main, aside, figure, figcaption, summary, details, form, ul, ol"
# These are menus only if they are nearly all links.
MAYBE_MENUS = """body :is(header, footer, aside, :is(div, ul):is(
    [class*=menu i], [id*=menu i], [class*=nav i], [id*=nav i],
    [class*=footer], [id*=footer], [class*=breadcrumb]))"""


def read_html(data: bytes, reading: Reading) -> Iterator[Document]:
    declared = re.search(rb"""(?i)<meta[^>]*charset=["']?([\w-]+)""", data[:HEAD_BYTES])
    yield read_page(reading.decode(data, declared[1].decode() if declared else ""))


def read_page(markup: str) -> dict[str, Any]:
    """Its "title" and its "text"."""
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(markup)
    title = tree.css_first("head title")
    found = {"title": title.text() if title else ""}
    # From the inside out, so that no node is gone before its turn.
    for node in reversed(tree.css(UNSEEN)):
        node.remove(recursive=False)
    for node in reversed(tree.css(MAYBE_MENUS)):
        links = [link.text(strip=True) for link in node.css("a[href]")]
        if (
            len(links) > 1
            and len("".join(links)) > 0.7 * len(node.text(strip=True))
            and not node.css("h1, h2")
        ):
            node.remove(recursive=False)
    # The source's own line ends are only spaces, so these two marks stand for those that a reader sees.
    for node in tree.css("pre"):
        node.replace_with(f"\u2029{node.text()}\u2029".replace("\n", "\u2028"))
    for node in tree.css("br"):
        node.insert_after("\u2028")
    for node in tree.css(BLOCKS):
        node.insert_before("\u2029")
        node.insert_after("\u2029")
    blocks = re.sub("[ \t\n]+", " ", tree.body.text() if tree.body else "").split("\u2029")
    return found | {"text": re.sub(" ?\u2028 ?", "\n", "\n\n".join(filter(None, map(str.strip, blocks))))}
