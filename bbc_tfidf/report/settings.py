"""What a report is asked to hold."""

from dataclasses import asdict, dataclass, field
from typing import Any

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.corpus.ngrams import phrase_sizes
from bbc_tfidf.text.recipe import STANDARD, Recipe
from bbc_tfidf.weighting.schemes import SCHEMES, Scheme
from bbc_tfidf.weighting.weights import Pruning

MOST_CLOUDS_UNASKED = 5000


@dataclass(frozen=True, kw_only=True)
class Settings:
    source: str
    reading: dict[str, Any] = field(default_factory=dict)
    """The options of `load`."""
    recipe: Recipe = STANDARD
    scheme: Scheme = SCHEMES["standard"]
    ngrams: tuple[int, int] = (1, 1)
    pruning: Pruning = field(default_factory=Pruning)
    reference: str | None = None
    split: str | int | None = None
    drop_duplicates: bool = False
    top: int = 10
    tables_only: bool = False
    clouds: int | str | None = None
    """"all", "none", how many of the first documents get one, or None to go by the corpus's size."""
    font: str | None = None
    with_text: bool = False
    keep_columns: bool = False
    themes: int | None = None

    def __post_init__(self) -> None:
        phrase_sizes(self.ngrams)
        if self.tables_only and (self.with_text or self.themes):
            option = "--with-text" if self.with_text else "--themes"
            raise InputError(f"{option} is for the full report. Leave out either it or --tables-only.")
        if self.tables_only and self.clouds not in (None, "none", 0):
            raise InputError("--tables-only draws no clouds. Leave out either it or --clouds.")

    def n_clouds(self, n_docs: int) -> int:
        """How many documents get a cloud."""
        if (
            self.tables_only
            or self.clouds == "none"
            or (self.clouds is None and n_docs > MOST_CLOUDS_UNASKED)
        ):
            return 0
        return min(self.clouds, n_docs) if isinstance(self.clouds, int) else n_docs

    def as_json(self) -> dict[str, Any]:
        """Named recipes and schemes go by their names, with their parts beside them."""
        values = asdict(self)
        parts = {"recipe_steps": values["recipe"], "scheme_rules": values["scheme"]}
        values |= values.pop("reading") | values.pop("pruning")
        return values | {"recipe": str(self.recipe), "scheme": str(self.scheme)} | parts
