"""`index.html` and `page/`: a view of the saved tables that opens from disk, with no server."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from bbc_tfidf.analysis.keyness import no_keyness
from bbc_tfidf.base.errors import notify
from bbc_tfidf.page.documents import MOST_NAMES, MOST_TOP_WORDS, write_documents
from bbc_tfidf.page.later_clouds import LATER_CLOUDS
from bbc_tfidf.report.listed import Listed
from bbc_tfidf.page.lookup import write_lookup
from bbc_tfidf.page.markup import markup
from bbc_tfidf.page.overview import MOST_WITH_KEY_WORDS, category_cards, overview
from bbc_tfidf.page.parts import Parts
from bbc_tfidf.report.saved import Saved
from bbc_tfidf.report.settings import Settings

DPI = 130
MOST_SKIPPED = 200


@dataclass
class Page:
    """A page in the making. Sections add their figures and notes. The rest comes from the saved tables."""

    saved: Saved
    settings: Settings
    name: str
    counts: dict[str, int]
    categories: dict[str, int]
    """The number of documents in each, by name. Those with none are under ""."""
    skipped: list[tuple[str, str]] = field(default_factory=list)
    """Files that were not read, by name or by number, and why."""
    figures: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    category_clouds: dict[str, str] = field(default_factory=dict)
    key_words: pd.DataFrame = field(default_factory=no_keyness)
    """The rows of keyness to show, best first."""

    def tell(self, note: str) -> None:
        """Say what is left out, both on the page and to whoever makes the report."""
        self.notes.append(note)
        notify(note)

    def chart(
        self, name: str, caption: str, size: tuple[float, float], draw: Callable[[Figure], Any]
    ) -> None:
        figure = Figure(figsize=size, layout="constrained")
        draw(figure)
        figure.savefig(self.saved.folder / "figures" / name, dpi=DPI)
        self.figures.append((f"figures/{name}", caption))

    def write(self) -> None:
        parts, listed = Parts(self.saved.folder), Listed.of(self.saved, self.counts["documents"])
        self._note_limits(len(listed))
        parts.write("categories", category_cards(self.key_words, self.categories, self.category_clouds))
        parts.write(LATER_CLOUDS, [])
        recipe = self.settings.recipe
        data = {
            "counts": self.counts,
            "notes": self.notes,
            "skipped": self.skipped[-MOST_SKIPPED:],
            "skipsMore": len(self.skipped) > MOST_SKIPPED,
            "figures": self.figures,
            "settings": {
                "language": recipe.language_rules.name,
                "weighsPhrases": self.settings.ngrams[1] > 1,
                "mostNames": MOST_NAMES,
            },
            "documents": write_documents(parts, listed, list(self.categories)),
            "lookup": write_lookup(parts, listed, recipe),
            **overview(listed),
        }
        page = markup(self.name, data | {"version": parts.version})
        (self.saved.folder / "index.html").write_bytes(page)

    def _note_limits(self, n_listed: int) -> None:
        n_docs, top = self.counts["documents"], self.settings.top
        if n_listed < n_docs:
            self.tell(
                f"The page lists and searches the first {n_listed:,} of {n_docs:,} documents, and takes its "
                "map, key phrases and charts over time from those. The tables have them all."
            )
        if self.settings.clouds is not None and (n_clouds := self.settings.n_clouds(n_docs)) < n_docs:
            which = f"Only the first {n_clouds:,} of {n_docs:,} documents" if n_clouds else "No documents"
            self.notes.append(f"{which} were given a word cloud. 'bbc-tfidf clouds' draws any that you name.")
        if top > MOST_TOP_WORDS:
            self.notes.append(
                f"A document shows the first {MOST_TOP_WORDS} of its {top:,} top words, and as many key "
                "phrases. The tables have them all."
            )
        if len(self.categories) > MOST_WITH_KEY_WORDS:
            self.notes.append(
                f"Only the {MOST_WITH_KEY_WORDS:,} largest of {len(self.categories):,} categories show their "
                "key words."
            )
