"""`index.html` and `page/`: a view of the saved tables that opens from disk, with no server."""

from bbc_tfidf.page.documents import MOST_NAMES, MOST_TOP_WORDS, write_documents
from bbc_tfidf.page.later_clouds import LATER_CLOUDS
from bbc_tfidf.page.lookup import write_lookup
from bbc_tfidf.page.markup import markup
from bbc_tfidf.page.overview import MOST_WITH_KEY_WORDS, category_cards, overview
from bbc_tfidf.page.parts import Parts
from bbc_tfidf.report.listed import Listed
from bbc_tfidf.report.presentation import Presentation

MOST_SKIPPED = 200


def write_page(shown: Presentation) -> None:
    parts, listed = Parts(shown.saved.folder), Listed.of(shown.saved, shown.counts["documents"])
    _note_limits(shown, len(listed))
    parts.write("categories", category_cards(shown.key_words, shown.categories, shown.category_clouds))
    parts.write(LATER_CLOUDS, [])
    recipe = shown.settings.recipe
    data = {
        "counts": shown.counts,
        "notes": shown.notes,
        "skipped": shown.skipped[-MOST_SKIPPED:],
        "skipsMore": len(shown.skipped) > MOST_SKIPPED,
        "figures": shown.figures,
        "settings": {
            "language": recipe.language_rules.name,
            "weighsPhrases": shown.settings.ngrams[1] > 1,
            "mostNames": MOST_NAMES,
        },
        "documents": write_documents(parts, listed, list(shown.categories)),
        "lookup": write_lookup(parts, listed, recipe),
        **overview(listed),
    }
    page = markup(shown.name, data | {"version": parts.version})
    (shown.saved.folder / "index.html").write_bytes(page)


def _note_limits(shown: Presentation, n_listed: int) -> None:
    n_docs, top = shown.counts["documents"], shown.settings.top
    if n_listed < n_docs:
        shown.tell(
            f"The page lists and searches the first {n_listed:,} of {n_docs:,} documents, and takes its "
            "map, key phrases and charts over time from those. The tables have them all."
        )
    if shown.settings.clouds is not None and (n_clouds := shown.settings.n_clouds(n_docs)) < n_docs:
        which = f"Only the first {n_clouds:,} of {n_docs:,} documents" if n_clouds else "No documents"
        shown.notes.append(f"{which} were given a word cloud. 'bbc-tfidf clouds' draws any that you name.")
    if top > MOST_TOP_WORDS:
        shown.notes.append(
            f"A document shows the first {MOST_TOP_WORDS} of its {top:,} top words, and as many key "
            "phrases. The tables have them all."
        )
    if len(shown.categories) > MOST_WITH_KEY_WORDS:
        shown.notes.append(
            f"Only the {MOST_WITH_KEY_WORDS:,} largest of {len(shown.categories):,} categories show their "
            "key words."
        )
