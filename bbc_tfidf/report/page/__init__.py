"""`index.html`: one file that holds its data, style and script, and so opens from disk with no server."""

import base64
import hashlib
import html
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from bbc_tfidf.errors import notify
from bbc_tfidf.report.saved import Saved
from bbc_tfidf.report.settings import Settings

SCRIPTS = ("common.js", "search.js", "overview.js", "documents.js")
DPI = 130


@dataclass
class Page:
    """A page in the making. Each section reads the saved tables, and adds its data, figures and notes."""

    saved: Saved
    settings: Settings
    name: str
    counts: dict[str, int]
    categories: dict[str, int]
    """The number of documents in each, by name. Those with none are under ""."""
    data: dict[str, Any] = field(default_factory=dict)
    figures: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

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
        data = {"counts": self.counts, "notes": self.notes, "figures": self.figures, **self.data}
        script = "\n".join(map(_asset, SCRIPTS))
        page = Template(_asset("page.html")).substitute(
            name=html.escape(self.name),
            style=_asset("page.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            # With no "<" in it, no text can end the element that holds the data.
            data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        )
        (self.saved.folder / "index.html").write_bytes(page.encode(errors="replace"))


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def packed(values: NDArray[Any]) -> dict[str, str]:
    """Numbers as the bytes of a JavaScript typed array, which is smaller and quicker than their digits."""
    dtype = np.dtype("f4") if values.dtype.kind == "f" else np.min_scalar_type(values.max(initial=0))
    raw = values.astype(dtype.newbyteorder("<")).tobytes()
    return {"type": dtype.name, "bytes": base64.b64encode(raw).decode()}
