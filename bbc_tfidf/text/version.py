"""The name of the rules for words, which tells whether two runs make the same terms."""

from importlib.metadata import version

from bbc_tfidf.text.recipe import Recipe

RULES_VERSION = 2
"""Raise this whenever some spelling gets another term than before."""


def word_rules(recipe: Recipe) -> str:
    """Such as "2 (PyStemmer 3.1.0, icu4py 1.2.0)". The blog's rules use NLTK, and never change."""
    number, libraries = (
        (RULES_VERSION, ["PyStemmer", "icu4py"]) if recipe.rules == "standard" else (1, ["nltk"])
    )
    return f"{number} ({', '.join(f'{name} {version(name)}' for name in libraries)})"
