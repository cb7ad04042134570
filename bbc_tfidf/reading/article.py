"""Which paragraphs of a web page are its article, and when it was published."""

import json
import re
import warnings
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from typing import Any
from unicodedata import normalize

from bbc_tfidf.reading.outline import FLAG, FLAGS

# Beyond these, trafilatura is slow or its parser cuts the page short. A news page is well within them.
MOST_ELEMENTS, MOST_LETTERS, MOST_MARKUP, DEEPEST = 10_000, 200_000, 2_000_000, 200
FEWEST_LINKS, FEWEST_QUESTIONS, PROSE_LETTERS, PROSE_SHARE, RUN = 20, 3, 70, 0.5, 40
QUESTION = re.compile("[?？؟]")
ASKING = ":is(h2, h3, h4, h5, dt, summary, button):not(a *, :has(button, a[href]:not([href^='#'])))"
SAYS_ARTICLE = "meta[property='og:type'][content=article i], [itemtype$=Article], [itemtype$=BlogPosting]"
HINTS = "article, meta[property^='og:'], [class*=article i], [id*=article i], [class*=story i], .post, .entry"
FURNITURE = "aside, nav, footer, .sidebar, #sidebar, .comments, #comments"
PUBLISHED = (
    r"(?i)(?:.*[:._-])?(?:(?:date)?(?:published|issued)|pub(?:lish|lished|lication)?[_-]?(?:date|time))"
)


def article(tree: Any, blocks: list[str], unseen: list[Any], title: str) -> list[str]:
    """The blocks of the article, or all of them. trafilatura only chooses, so the text is still ours."""
    kinds = str([thing.get("@type") for thing in _things(tree)])
    is_declared = bool(
        tree.css_first(SAYS_ARTICLE) or re.search("Article|BlogPosting", kinds) or published(tree)
    )
    if sum(map(len, blocks)) > MOST_LETTERS or not _may_be_article(tree, is_declared):
        return blocks
    for node in unseen:
        node.decompose()
    tree.strip_tags(["img", "source", "style"])  # A page saved as one file has megabytes in these.
    questions = set(filter(QUESTION.search, (node.text() for node in tree.css(ASKING))))
    is_faq = len(questions) >= FEWEST_QUESTIONS and "NewsArticle" not in kinds
    if is_faq or len(markup := tree.html) > MOST_MARKUP:
        return blocks
    keys = list(map(_key, blocks))
    kept = _chosen(markup, keys)
    teasers = {_key(link.text())[:PROSE_LETTERS] for link in tree.css("a[href]:not([href^='#'])")}
    prose = {
        i: len(key)
        for i, key in enumerate(keys)
        if len(key) >= PROSE_LETTERS and key[:PROSE_LETTERS] not in teasers
    }
    body = sorted(kept & prose.keys())
    if not body or (not is_declared and sum(prose[i] for i in body) < PROSE_SHARE * sum(prose.values())):
        return blocks
    kept |= {
        i for i in range(body[0], body[-1]) if not is_declared or (i + 1 in kept and FLAG.search(blocks[i]))
    }
    # The headline is the block that the title repeats, or else the last <h1> before the article.
    named = _key(title)
    heads = [i for i in range(body[-1]) if len(keys[i]) > len(named) / 3 and keys[i] in named]
    heads = heads or [i for i in range(body[0] + 1) if FLAGS[1] in blocks[i]][-1:]
    head = sorted(heads, key=lambda i: (len(keys[i]), bool(FLAG.search(blocks[i]))))[-1:]
    return [blocks[i] for i in head + [i for i in sorted(kept) if not head or keys[i] != keys[head[0]]]]


def published(tree: Any) -> datetime | None:
    """Only what the page labels as its date of publication."""
    metas = [(meta.attrs.get("property") or meta.attrs.get("name"), meta) for meta in tree.css("meta")]
    said = [meta.attrs.get("content") for name, meta in metas if re.fullmatch(PUBLISHED, name or "")]
    said += [thing.get("datePublished") for thing in _things(tree)]
    marked = tree.css("[itemprop~=datePublished], time[pubdate], time.published")
    shown = [one.attrs.get("content") or one.attrs.get("datetime") or one.text(deep=False) for one in marked]
    # Several days are those of teasers or comments.
    said += shown[:1] if len({text[:10] for text in shown}) == 1 else []
    for text in (text.strip()[:60] for text in said if isinstance(text, str)):
        from dateutil.parser import parse

        # A date that lacks a part, or could be either way round, comes out differently the second time.
        with suppress(ValueError, ArithmeticError):
            one = parse(text, default=datetime(2000, 1, 1), ignoretz=True)
            other = parse(text, default=datetime(2004, 3, 3), ignoretz=True, dayfirst=not text[:4].isdigit())
            if one == other and one.year > 1000:
                return one
    return None


def _may_be_article(tree: Any, is_declared: bool) -> bool:
    if not (is_declared or tree.css_first(HINTS)):
        return False
    # A contract has an <article> for each clause.
    is_framed = (is_declared or len(tree.css("article")) == 1) and tree.css_first(FURNITURE)
    if not is_framed and len(tree.css("a[href]:not([href^='#'], p > *)")) < FEWEST_LINKS:
        return False
    level = tree.css("body")
    for _ in range(DEEPEST):
        level = [child for node in level for child in node.iter()]
    # Word's and Factiva's exports may be full of links.
    is_export = tree.css_first("[name=progid i], .articleParagraph")
    return not (is_export or level or len(tree.css("*")) > MOST_ELEMENTS)


def _chosen(markup: str, keys: list[str]) -> set[int]:
    with warnings.catch_warnings(action="ignore"):  # Its downloader, which is never called, asks for PySocks.
        from trafilatura import extract, settings

    letters, options = "".join(keys), settings.Extractor(comments=False)
    # It takes the whole page if it finds less than this.
    options.min_extracted_size = min(options.min_extracted_size, len(letters) // 2)
    lines = list(map(_key, (extract(markup, options=options) or "").splitlines()))
    found, whole_lines = "".join(lines), set(filter(None, lines))

    def is_found(key: str, end: int) -> bool:
        """By runs of letters, since trafilatura parts lines and cells in its own way."""
        starts = {end - len(key), *range(end - len(key), end - RUN, RUN), end - RUN}
        runs = [letters[at : at + RUN] for at in starts if 0 <= at <= len(letters) - RUN]
        return key in whole_lines or 2 * sum(run in found for run in runs) >= len(starts)

    return {i for i, end in enumerate(accumulate(map(len, keys))) if is_found(keys[i], end)}


def _things(tree: Any) -> list[dict[str, Any]]:
    """What the page says of itself in JSON-LD. Things further in are those that it lists or reviews."""
    things: list[Any] = []
    for script in tree.css("script[type='application/ld+json']"):
        with suppress(ValueError, RecursionError, TypeError, AttributeError):
            said = json.loads(script.text(), strict=False)
            things += said if isinstance(said, list) else [said, *said.get("@graph", [])]
    return [thing for thing in things if isinstance(thing, dict)]


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "", normalize("NFC", text))
