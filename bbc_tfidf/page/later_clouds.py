"""Clouds that `bbc-tfidf clouds` draws after the page was written."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from bbc_tfidf.page.parts import Parts, path_of, read_part
from bbc_tfidf.report.output.folder import Draft

LATER_CLOUDS = "later-clouds"


def link_clouds(report: Path, draft: Draft, paths: Mapping[str, str]) -> None:
    """Make the page show each document's cloud from its path in the report.

    A report with no page, or with one that cannot show them, is left as it is.
    """
    if path_of(LATER_CLOUDS) not in draft.manifest["files"]:
        return
    earlier = {}
    with suppress(OSError, ValueError, LookupError, TypeError):
        earlier = dict(read_part(report, LATER_CLOUDS))
    Parts(draft.path).write(LATER_CLOUDS, list({**earlier, **paths}.items()))
