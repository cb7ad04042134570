"""XML and SGML, which may hold many documents."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from bbc_tfidf.reading.reader import Document, Reading
from bbc_tfidf.reading.webpage import read_page


def read_xml(data: bytes, reading: Reading) -> Iterator[Document]:
    """XML or SGML without its tags. Reuters and TREC put many stories in one file."""
    unseen = r"(?s)<(UNKNOWN|DOCNO)>.*?</\1>|<!\[CDATA\[|\]\]>|&#[0-8];"
    text = re.sub(unseen, "", reading.decode(data))
    for story in re.findall(r"(?s)<(?:REUTERS|DOC)[ >].*?</(?:REUTERS|DOC)>", text) or [text]:
        start = max(story.find("<TEXT"), 0)
        document = read_page(re.sub(r"</?[A-Za-z][^<>]*>", "<p>", story[start:]))
        if reuters := re.search(r"(?s)<DATE>\s*(\d+-\w+-\d{4}).*<TOPICS>(.*)</TOPICS>", story[:start]):
            document["topics"] = " ".join(re.findall("<D>(.*?)</D>", reuters[2]))
            with suppress(ValueError):
                document["date"] = datetime.strptime(reuters[1], "%d-%b-%Y").replace(tzinfo=UTC)
        yield document
