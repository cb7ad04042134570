"""What the sections have to show, beside the tables: figures, notes and key words."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from bbc_tfidf.analysis.keyness import no_keyness
from bbc_tfidf.base.errors import notify
from bbc_tfidf.report.saved import TableFiles
from bbc_tfidf.report.settings import Settings

DPI = 130


@dataclass
class Presentation:
    """Sections add their figures and notes. The page is then made from this and the saved tables."""

    saved: TableFiles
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
