"""Each document's cloud. They take longest, so they are drawn while the other sections are made."""

from bbc_tfidf.base.errors import notify
from bbc_tfidf.report.clouds import drawing_documents
from bbc_tfidf.report.counted import CountedParts
from bbc_tfidf.report.saved import first_rows
from bbc_tfidf.report.settings import MOST_CLOUDS_UNASKED


def tabulate(counted: CountedParts) -> None:
    settings, saved = counted.work.settings, counted.saved()
    if n_clouds := settings.n_clouds(counted.totals.words.collection.n_docs):
        named = first_rows(saved.batches("documents", ["cloud"]), n_clouds)
        paths = {doc: saved.folder / path for doc, path in named.to_numpy().tolist()}
        counted.unfinished.enter_context(drawing_documents(saved, paths, settings.recipe, font=settings.font))
    elif settings.clouds is None:
        with counted.keeping_notes():
            notify(
                f"There are over {MOST_CLOUDS_UNASKED:,} documents, so they have no clouds of their own. "
                "'--clouds all' draws them, and 'bbc-tfidf clouds' draws any that you name."
            )
