"""All of a report beyond its four tables, a section to a file.

A section's `tabulate` makes its tables from the counted parts. Its `present` makes its figures and its
share of the page, from the saved tables alone. It may have either or both.
"""

import warnings
from contextlib import ExitStack

from bbc_tfidf.base.errors import notify
from bbc_tfidf.pictures.fonts import NoFont, note_no_font
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.presentation import Presentation
from bbc_tfidf.report.sections import (
    categories,
    clouds,
    neighbours,
    overview,
    pairs,
    phrase_index,
    phrases,
    similarity,
    spreadsheet,
    texts,
    themes,
    trends,
)
from bbc_tfidf.weighting.top import ByCount

SECTIONS = (
    *(phrases, clouds, themes, trends, overview, categories, similarity),
    *(pairs, neighbours, spreadsheet, phrase_index, texts),
)
"""In this order, since a section may read the tables of those before it."""


def tabulate(counted: CountedParts) -> None:
    for section in SECTIONS:
        if hasattr(section, "tabulate"):
            section.tabulate(counted)


def present(shown: Presentation, unfinished: ExitStack) -> None:
    (shown.saved.folder / "figures").mkdir()
    with warnings.catch_warnings(record=True, action="always") as caught:
        for section in SECTIONS:
            if hasattr(section, "present"):
                section.present(shown)
        unfinished.close()
    # Many pictures may meet one fault, which is told once.
    notices = [warning.message for warning in caught]
    no_font = sorted({word for notice in notices if isinstance(notice, NoFont) for word in notice.words})
    note_no_font(no_font)
    if no_font:
        shown.notes.append(
            f"The clouds and other pictures leave out words such as {no_font[0]!r}, {len(no_font):,} in all: "
            "no installed font had their letters."
        )
    if by_count := [notice for notice in notices if isinstance(notice, ByCount)]:
        shown.notes.append(str(by_count[-1]))
        if not shown.counts["documents_ranked_by_count"]:
            notify(by_count[-1])
    for notice in notices:
        if not isinstance(notice, NoFont | ByCount):
            warnings.warn(notice, stacklevel=1)
