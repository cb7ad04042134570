"""Find what each document in a collection is about.

>>> import bbc_tfidf as bt
>>> weights = bt.tfidf(bt.preprocess(["The moon orbits the earth.", "The earth orbits the sun."]))
>>> bt.top_terms(weights, k=1)["word"].tolist()
['moon', 'sun']
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from bbc_tfidf.version import __version__ as __version__

# Each name's module is imported on first use, so that `--help` and small jobs start quickly.
_NAMES = {
    "base.errors": ["InputError", "Notice"],
    "reading.load": ["load"],
    "text.recipe": ["RECIPES", "Recipe"],
    "corpus": ["Corpus", "preprocess", "tokens"],
    "corpus.pieces": ["split"],
    "weighting.formulas": ["idf", "pmi", "ppmi"],
    "weighting.schemes": ["SCHEMES", "Scheme"],
    "weighting.table": ["tfidf"],
    "weighting.top": ["top_terms"],
    "weighting.matrix": ["to_matrix"],
    "weighting.vectorizer": ["Vectorizer"],
    "search.hits": ["search"],
    "analysis.similarity": ["cosine", "similar"],
    "analysis.copies": ["drop_duplicates"],
    "analysis.duplicates": ["duplicates"],
    "analysis.collocations": ["collocations"],
    "analysis.contexts": ["nearest_words", "ppmi_matrix"],
    "analysis.keyness": ["keyness"],
    "search.concordance": ["concordance"],
    "analysis.key_phrases": ["key_phrases"],
    "analysis.names": ["names"],
    "analysis.frequencies": ["frequencies"],
    "analysis.trends": ["trends"],
    "themes": ["themes"],
    "analysis.explain": ["explain"],
    "pictures.cloud": ["save_cloud", "word_cloud"],
    "pictures.charts": ["plot_keyness", "plot_rank_frequency", "plot_similarity", "plot_top_terms"],
    "pictures.themes": ["plot_themes"],
    "pictures.frequencies": ["plot_frequencies"],
    "report.archive": ["read_report"],
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}
__all__ = sorted(_MODULES)


class _Package(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        """Importing the folders `search` and `themes` must not hide the functions of those names."""
        if name not in _MODULES or not isinstance(value, ModuleType):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
