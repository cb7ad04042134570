"""What a report calls its documents. It is passed on, so it quotes no running text unless it is asked to."""

from dataclasses import dataclass

import pandas as pd
import pyarrow.compute as pc

from bbc_tfidf.base.arrays import Strings, strings
from bbc_tfidf.corpus import texts_of
from bbc_tfidf.reading.documents import first_lines
from bbc_tfidf.text.headlines import are_from_a_wire, headlines_of


@dataclass(frozen=True)
class Titles:
    """Of a part's documents. Only the whole corpus shows whether it has headlines."""

    given: Strings
    """By the source, or by a wire story's layout."""
    headlines: Strings
    """Of those with no title given."""
    first_lines: Strings | None
    """Only for a report that holds the texts."""

    @staticmethod
    def of(docs: pd.DataFrame, with_text: bool) -> "Titles":
        given, texts = strings(docs["title"]), texts_of(docs)
        headlines = pc.if_else(pc.equal(given, ""), headlines_of(texts), "")
        given = pc.if_else(are_from_a_wire(texts, headlines), headlines, given)
        return Titles(given, headlines, strings(first_lines(texts)) if with_text else None)

    def handed_down(self, docs: pd.DataFrame, pieces: pd.DataFrame) -> "Titles":
        """A piece goes by its heading or its document's title. Its own first line is running text."""
        parent, own = docs.index.get_indexer(pieces["parent"]), strings(pieces["title"])
        lines = None if self.first_lines is None else strings(first_lines(texts_of(pieces)))
        return Titles(_or_else(own, self.given.take(parent)), self.headlines.take(parent), lines)

    def amounts(self) -> dict[str, int]:
        untitled, found = pc.equal(self.given, ""), pc.not_equal(self.headlines, "")
        return {"untitled": untitled.true_count, "headlines": found.true_count}

    def headings(self, has_headlines: bool) -> Strings:
        return _or_else(self.given, self.headlines if has_headlines else None)

    def in_tables(self, has_headlines: bool) -> Strings:
        return _or_else(self.headings(has_headlines), self.first_lines)


def _or_else(titles: Strings, others: Strings | None) -> Strings:
    return titles if others is None else pc.if_else(pc.equal(titles, ""), others, titles)
