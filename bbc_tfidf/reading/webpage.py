"""What a reader sees of a web page. Markdown and mail are read by way of this too."""

import re
from collections.abc import Iterator
from typing import Any

from bbc_tfidf.reading.article import QUESTION, article, published
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.outline import FLAGS, with_headings
from bbc_tfidf.reading.reader import HEAD_BYTES, Document, Reading
from bbc_tfidf.reading.styles import is_gone, looks

DEEPEST, MOST_ATTRIBUTES = 20_000, 5_000
UNSEEN = """title, script, style, template, noscript, noembed, iframe, svg, select, datalist, textarea,
    nav, menu, rt, del, video, audio, sup:has(a[href*='#']), a[href*='#']:has(> sup:only-child),
    [role=navigation], [role=menu], [role=menubar],
    :is(div, ul):is(.nav, .navbar, .navigation, .menu, #nav, #navbar, #navigation, #menu)"""
# A button that is a heading, or asks a question, is the title of the text that it unfolds.
BUTTONS = "button:not(:is(h2, h3, h4, h5, h6, dt) > [aria-expanded])"
# These are menus only if they are nearly all links.
MAYBE_MENUS = """header, footer, aside, :is(div, ul):is(
    [class*=menu i], [id*=menu i], [class*=nav i], [id*=nav i],
    [class*=footer], [id*=footer], [class*=breadcrumb])"""
BLOCKS = """p div h1 h2 h3 h4 h5 h6 li dt dd td th caption hr blockquote address center pre legend fieldset
    article section header footer main aside figure figcaption summary details form ul ol dialog"""
# The source's own line ends are only spaces, so these two marks stand for those that a reader sees.
LINE, BLOCK = "\u2028", "\u2029"
EDGES = dict.fromkeys([*BLOCKS.split(), "button"], BLOCK)
HEADINGS = {f"h{level}": FLAGS[level] for level in range(1, 7)}
CROWDED = re.compile(
    rf"""<\w++(?:\s++[^\s<>="']++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]*+))?+){{{MOST_ATTRIBUTES + 1}}}"""
)


def read_html(data: bytes, reading: Reading) -> Iterator[Document]:
    """Of a page with a site's furniture around an article, only the article."""
    tree = _parse(decoded(data, reading))
    title, date, (marked, unseen) = _title(tree), published(tree), _seen(tree)
    blocks = article(tree, [*filter(None, map(str.strip, marked.split(BLOCK)))], unseen, title)
    text = with_headings(paragraphs(BLOCK.join(blocks)))
    yield {"title": title, "text": text} | ({"date": date} if date else {})


def decoded(data: bytes, reading: Reading) -> str:
    markup = reading.decode(data, declared_encoding(data))
    if markup.startswith("<?xml"):
        # To an HTML parser, all that follows <script/> is script.
        markup = re.sub(r"<(script|style|title|textarea|iframe)\b[^<>]*/>", "", markup)
    return markup


def declared_encoding(data: bytes) -> str:
    """The label in an XML declaration or a <meta> tag."""
    head = data[:HEAD_BYTES].decode("latin-1")
    if found := re.match(r"""\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)""", head):
        return found[1]
    for meta in _parse(head).css("meta[charset], meta[http-equiv=content-type i]"):
        said = meta.attrs.get("charset") or meta.attrs.get("content") or ""
        if found := re.search(r"""(?i)(?:^|charset\s*=)[\s"']*+([\w.:-]++)(?!/\w)""", said):
            return found[1]
    return ""


def read_page(markup: str) -> dict[str, Any]:
    """Its "title" and its "text"."""
    tree = _parse(markup)
    return {"title": _title(tree), "text": with_headings(paragraphs(_seen(tree)[0]))}


def paragraphs(marked: str) -> str:
    blocks = re.sub("[ \t\n]+", " ", marked).split(BLOCK)
    return re.sub(f" ?{LINE} ?", "\n", "\n\n".join(filter(None, map(str.strip, blocks))))


def _title(tree: Any) -> str:
    return title.text() if (title := tree.css_first("head > title")) else ""


def _parse(markup: str) -> Any:
    """The parser's cost is the square of the depth, so ever longer starts of the page are tried first."""
    from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

    if CROWDED.search(markup):
        raise Unreadable(f"over the limit of {MOST_ATTRIBUTES:,} attributes in one tag")
    for halvings in reversed(range((len(markup) // 16_000).bit_length() + 1)):
        start = markup[: len(markup) >> halvings]
        tree = LexborHTMLParser(start, options=LexborDocumentOptions.WO_EVENTS)
        node, depth = tree.body, 0
        while node := node and node.last_child:
            depth += 1
        # Each <b> or <font> that is left open is copied into every later paragraph.
        if depth > DEEPEST or (depth > 50 and len(tree.css("*")) > max(len(start), 100_000)):
            raise Unreadable(f"over the limit of {DEEPEST:,} nested tags, or too many are never closed")
    return tree


def _seen(tree: Any) -> tuple[str, list[Any]]:
    """The text, and the elements passed over. One walk, so that the cost does not grow with the depth."""
    if not tree.body:
        return "", []
    styled, scripted = looks(tree), bool(tree.css_first("script"))
    unseen, menus = ({node.mem_id for node in tree.css(query)} for query in (UNSEEN, MAYBE_MENUS))
    unseen |= {node.mem_id for node in tree.css(BUTTONS) if not QUESTION.search(node.text())}
    # A page that hides its whole self has a script to undo that.
    node = tree.body
    while scripted and len(inside := _filled(node, unseen)) == 1 and inside[0].tag in ("div", "main"):
        styled.pop((node := inside[0]).mem_id, None)
    unseen |= {mem_id for mem_id, look in styled.items() if is_gone(look, scripted)}
    pieces: list[str] = []
    passed = []
    n_letters = n_linked = n_links = n_headings = 0
    # An element's children, the marks that it hands down to them, and the counts when it opened.
    stack: list[Any] = [(tree.body.iter(include_text=True), frozenset(), "", None)]
    while stack:
        children, marks, edge, before = stack[-1]
        for node in children:
            if (tag := node.tag) == "-text":
                text = " " if "visibility" in marks or "font-size" in marks else node.text_content
                n_letters += (size := len(text.strip()))
                if size and marks and (within := marks & HEADINGS.keys()):
                    text = re.sub(r"(?=\S)", HEADINGS[min(within)], text, count=1)
                pieces.append(text.replace("\n", LINE) if "pre" in marks else text)
                n_linked += size * ("a" in marks)
            elif tag == "br":
                pieces.append(LINE)
            elif (mem_id := node.mem_id) in unseen:
                passed.append(node)
            else:
                before = (len(pieces), n_letters, n_linked, n_links, n_headings) if mem_id in menus else None
                if tag == "pre" or tag in HEADINGS or (tag == "a" and "href" in node.attrs):
                    marks, n_links = marks | {tag}, n_links + (tag == "a")
                for name in ("visibility", "font-size") if mem_id in styled else ():
                    if (hides := styled[mem_id].get(name)) is not None:
                        marks = marks | {name} if hides else marks - {name}
                n_headings += tag in ("h1", "h2")
                pieces.append(edge := EDGES.get(tag, ""))
                stack.append((node.iter(include_text=True), marks, edge, before))
                break
        else:
            stack.pop()
            pieces.append(edge)
            if before:
                place, letters, linked, links, headings = before
                mostly_links = n_links - links > 1 and n_linked - linked > 0.7 * (n_letters - letters)
                if mostly_links and n_headings == headings:
                    del pieces[place + 1 :]
                    n_letters, n_linked, n_links = letters, linked, links
    return "".join(pieces), passed


def _filled(node: Any, unseen: set[int]) -> list[Any]:
    children = node.iter(include_text=True, skip_empty=True)
    return [one for one in children if one.mem_id not in unseen and (one.first_child or one.is_text_node)]
