"""What a run records about itself, in one process or on a cluster."""

from collections.abc import Callable
from typing import NamedTuple

from bbc_tfidf.reading.source import Source
from bbc_tfidf.report.folder import Draft
from bbc_tfidf.report.settings import Settings
from bbc_tfidf.report.tables import Summary
from bbc_tfidf.version import __version__
from bbc_tfidf.weighting.top import note_flat


class Outcome(NamedTuple):
    counts: dict[str, int]
    summary: Summary


OnTables = Callable[[Outcome], None]


def record(
    draft: Draft,
    settings: Settings,
    source: Source,
    summary: Summary,
    n_words: int,
    n_terms: int,
    n_copies: int,
) -> Outcome:
    """Fill in `run.json`."""
    counts = {
        "documents": sum(summary.categories.values()),
        "categories": len(summary.categories.keys() - {""}),
        "words": n_words,
        "terms": n_terms,
        "weights": summary.n_weights,
        "documents_without_terms": summary.n_empty,
        "documents_ranked_by_count": summary.n_flat,
        "exact_duplicates": n_copies,
        "dropped_duplicates": n_copies if settings.drop_duplicates else 0,
        "skipped": len(source.skipped),
    }
    draft.manifest.update(
        version=__version__, settings=settings.as_json(), counts=counts, skipped=source.skipped
    )
    note_flat(summary.n_flat)
    return Outcome(counts, summary)
