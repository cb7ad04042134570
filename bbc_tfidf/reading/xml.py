"""XML and SGML, which may hold many documents.

lxml drops text from what is not well formed, such as `AT&T` or an open <P>, so the tags are found here.
"""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from html.entities import html5
from xml.parsers import expat

from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.reader import Document, Reading
from bbc_tfidf.reading.webpage import BLOCK, BLOCKS, declared_encoding, paragraphs, read_html, read_page

TOKENS = re.compile(
    r"""<!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|\Z) | <!--.*?(?:-->|\Z) | <\?[^<>]*>
    | (?:\s|%[\w.-]+;)*+\]\s*>(?=\s*<)
    | <![A-Za-z](?:"[^"]*+"|'[^']*+'|[^<>\["'])*+[>\[]
    | <(?P<end>/?)(?P<name>[^\W\d][\w.:-]*+)(?P<rest>(?:[\s/](?:="[^"<]*+"|='[^'<]*+'|[^<>])*+)?)>
    | (?P<text>[^<]+|<)""",
    re.DOTALL | re.VERBOSE,
)
TITLES = r"title|headline|hl|hl1|ti|ttl|doctitle|article-title"
BREAKS = (
    rf"{TITLES}|{'|'.join(BLOCKS.split())}|para|head|body|text|dateline|item|note|footnote|l|cell|speaker"
)
STYLES = r"hi|b|i|u|em|emph|emphasis|strong|bold|italic|sc|span|sub|sup|w:r|w:t"
AS_WRITTEN = r"(?s)\s*<(sic|orig|abbr)\b[^<>]*>.*?</\1>\s*|</?choice>"
IDS = ("DOCNO", "DOCID", "DOCOLDNO", "DOCHDR", "UNKNOWN")
# What Reuters and TREC say of a story, outside its <TEXT>.
ABOUT = """date topics places people orgs exchanges companies mknote
    fileid first second note dd an so co in g gv ms ns re profile pub page ht parent section length type
    doctype header date_time slug trailer byline author access descript pubdate day month year xx cn tp pe"""


@dataclass(slots=True)
class Element:
    name: str
    parent: "Element | None" = None
    field: str = ""
    """The name of the title, or of the fact about a story, that this is or lies in."""
    in_story: bool = False
    has_words: bool = False
    closed: bool = False


def read_xml(data: bytes, reading: Reading) -> Iterator[Document]:
    """Reuters and TREC put many stories in one file."""
    if re.match(rb"(?:[^<]*+<[?!][^>]*+>)*+[^<]*+<html\b", data):
        yield from read_html(data, reading)
        return
    markup = _expanded(reading.decode(data, declared_encoding(data)))
    if "</teiHeader>" in markup:
        yield from map(_tei, re.split(r"(?=<TEI[\s>.])", markup)[1:] or [markup])
        return
    story: list[tuple[Element, str | None]] = []
    n_stories = 0
    for element, text in _pieces(markup):
        opens = text is None and element.name in ("DOC", "REUTERS") and not element.closed
        if opens and (n_stories := n_stories + 1) > 1:
            yield _document(story)
            story = []
        story.append((element, text))
    yield _document(story)


def _tei(markup: str) -> Document:
    """The header is the catalogue's entry. Of a <choice> of spellings, the editor's is read."""
    header, _, text = markup.rpartition("</teiHeader>")
    text = re.sub(
        r"<choice>.*?</choice>", lambda pair: re.sub(AS_WRITTEN, "", pair[0]), text, flags=re.DOTALL
    )
    return _document(list(_pieces(text))) | {"title": _document(list(_pieces(header)))["title"]}


def _expanded(markup: str) -> str:
    """With the entities that the file itself defines. expat fetches none, and stops at a bomb."""
    if "<!ENTITY" not in markup:
        return markup
    parser, pieces = expat.ParserCreate(), list[str]()
    parser.DefaultHandlerExpand = pieces.append
    parser.EndDoctypeDeclHandler = pieces.clear
    try:
        parser.Parse(markup, True)
    except expat.ExpatError as error:
        if "amplification" in str(error):
            raise Unreadable("its entities unpack to over 100 times its size") from None
        return markup
    return "".join(pieces)


def _entity(found: re.Match[str]) -> str:
    """One that only a DTD knows, such as TREC's &hyph;, is no word. R&D; is no entity."""
    known = found[1] in html5 or found[1][0] == "#"
    return html.unescape(found[0]) if known else " " if found[1][0].islower() else found[0]


def _pieces(markup: str) -> Iterator[tuple[Element, str | None]]:
    """Each run of text with its element, and each tag as its element with None."""
    top, about, n_open = Element(""), ABOUT.split(), dict[str, int]()
    markup = re.sub(r"""(?<!\s)\s*+<[lpc]b\b[^<>]*break=["']no["'][^<>]*>\s*""", "", markup)
    for token in TOKENS.finditer(markup):
        cdata, end, name, rest, text = token.groups()
        if text or cdata:
            text = re.sub(r"&(#\d{1,8};|#[xX][\da-fA-F]{1,8};|\w+;)", _entity, text) if text else cdata
            # A feed carries its pages so.
            if cdata and re.search(r"</\w+>|<(?:p|br|img)\b", cdata):
                text = read_page(cdata)["text"].replace("\n\n", BLOCK)
            top.has_words |= bool(text.strip())
            yield top, text
        elif name and not end:
            low, in_story = name.lower(), top.in_story or name in ("DOC", "REUTERS")
            field = low if name in IDS or (top.in_story and low in about) else top.field
            if re.fullmatch(TITLES, low) or (in_story and low == "head"):
                field = top.field if top.name.lower() in ("p", "para") else "title"
            element = Element(name, top, "" if low == "text" else field, in_story and low != "text")
            yield element, None
            if not rest.endswith("/"):
                top, n_open[low] = element, n_open.get(low, 0) + 1
        elif name and n_open.get(low := name.lower()):
            # SGML may leave end tags out.
            element = Element("")
            while element.name.lower() != low and top.parent:
                element, top = top, top.parent
                n_open[element.name.lower()] -= 1
            element.closed = True
            yield element, None


def _document(story: list[tuple[Element, str | None]]) -> Document:
    title, pieces, gap, fields = "", [" "], list[Element](), dict[str, list[str]]()
    # With no <TEXT>, a <SECTION> or a <PAGE> may be the story itself.
    names = {element.name.upper() for element, _ in story}
    for element, text in story:
        if text is None:
            gap.append(element)
            # Only the first title is the document's.
            if not title and element.parent and element.parent.field != "title":
                title = "".join(fields.pop("title", [])).strip()
        elif text:
            text, gap = _between(pieces[-1], gap, text) + text, []
            fields.setdefault(element.field, []).append(text)
            if element.field in ("", "title") or not ("TEXT" in names or element.field.upper() in IDS):
                pieces.append(text)
    said = {name: " ".join("".join(texts).split()) for name, texts in fields.items() if name}
    document: Document = {"title": " ".join(title.split()), "text": paragraphs("".join(pieces))}
    if "REUTERS" in names:
        document["topics"] = said.get("topics", "")
        with suppress(ValueError):
            document["date"] = datetime.strptime(said.get("date", "").partition(" ")[0], "%d-%b-%Y")
    return document


def _between(before: str, tags: list[Element], after: str) -> str:
    """What a run of tags stands for. Only a pair that has its parent's own words beside it is inline."""
    tags = [tag for tag in tags if not re.fullmatch(STYLES, tag.name.lower())]
    for tag in tags:
        is_cited = tag.name == "title" and tag.field != "title"
        if (re.fullmatch(BREAKS, tag.name.lower()) and not is_cited) or not (
            tag.parent and tag.parent.has_words
        ):
            return BLOCK
    siblings = len({id(tag.parent) for tag in tags}) < len(set(map(id, tags)))
    new_word = tags and after[0].isupper() and (before[-1].islower() or before[-1] in ".:")
    return " " if siblings or new_word or not all(tag.closed for tag in tags) else ""
