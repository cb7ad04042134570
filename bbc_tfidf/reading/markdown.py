"""Markdown, as the page that it makes."""

import re
from collections.abc import Iterator

from bbc_tfidf.reading.reader import Document, Reading
from bbc_tfidf.reading.webpage import read_page


def read_markdown(data: bytes, reading: Reading) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    text = reading.decode(data)
    if front := re.match(r"(?s)(---|\+\+\+)\n(\w+ ?[:=].*?)\n\1\n", text):
        title = re.search(r"""(?m)^title ?[:=] *["']?(.*?)["']?$""", front[2])
        text = text[front.end() :]
        if title and title[1] not in text[:300]:
            text = f"# {title[1]}\n{text}"
    # The marks of footnotes are not CommonMark, and would turn a short note into a link's target.
    text = re.sub(r"\[\^[\w-]+\]:?", "", text)
    yield read_page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))
