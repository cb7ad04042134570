"""Markdown, as the page that it makes."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bbc_tfidf.reading.reader import Document, Reading, headed
from bbc_tfidf.reading.webpage import read_page

# The parser drops what is nested past its limit, so lists and quotes below this are read as paragraphs.
DEEPEST = 30


def read_markdown(data: bytes, reading: Reading) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    title, text = _without_front_matter(reading.decode(data).lstrip("\n"))
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST + 3}).enable(["table", "strikethrough"])
    parser.block.ruler.before("table", "deep", _deep_paragraph)
    # The marks of footnotes are not CommonMark, and would turn a short note into a link's target.
    markup = parser.render(re.sub(r"\[\^[\w-]+\]:?", "", text))
    page = read_page(markup)
    heading = read_page(markup.partition("</h1>")[0])["text"] if markup.startswith("<h1>") else ""
    yield {"title": title or page["title"] or heading, "text": headed(title, page["text"])}


def _deep_paragraph(state: Any, start: int, end: int, silent: bool) -> bool:
    from markdown_it.rules_block import paragraph

    if state.level < DEEPEST:
        return False
    state.push("hardbreak", "br", 0)  # A tight list puts nothing between its paragraphs.
    return paragraph(state, start, end, silent)


def _without_front_matter(text: str) -> tuple[str, str]:
    """The title in it, and the rest. What stands between two rules and has no fields is text."""
    import yaml
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    # The plugin knows only YAML's fence.
    is_toml = text.startswith("+++")
    fenced = re.sub(r"(?m)^\+\+\+", "---", text, count=2) if is_toml else text
    tokens = MarkdownIt("zero").use(front_matter_plugin).parse(fenced) if fenced.startswith("---") else []
    if not tokens or tokens[0].type != "front_matter" or not tokens[0].map:
        return "", text
    front = tokens[0].content
    # A slip, such as a second colon in a title, does not make it text.
    lines = re.match(r"(?:#.*\n)*+[a-z][\w-]* *[:=]", front) and re.findall(r"(?m)^([\w-]+) *[:=](.*)", front)
    fields: Any = {name: value.strip(" \"'") for name, value in lines or []}
    with suppress(yaml.YAMLError, ValueError, RecursionError):
        fields = tomllib.loads(front) if is_toml else yaml.load(front, yaml.BaseLoader)
    # Prose with a colon in it is YAML too, but starts with a capital, and has spaces or blank lines.
    key = r"[^A-Z\s]\S*|Title" if re.search(r"(?m)^\n", front) else r"\S+"
    if not isinstance(fields, dict) or not any(re.fullmatch(key, name) for name in fields):
        return "", text
    title = fields.get("title", fields.get("Title"))
    return title.strip() if isinstance(title, str) else "", "\n".join(text.split("\n")[tokens[0].map[1] :])
