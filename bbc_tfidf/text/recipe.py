"""A recipe sets each step of the chain."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from bbc_tfidf.base.errors import InputError, choose, unknown
from bbc_tfidf.languages.english import BLOG_ENGLISH, ENGLISH
from bbc_tfidf.languages.language import Language
from bbc_tfidf.languages.table import AUTO, LANGUAGES, language_code

RULES = ("standard", "blog")


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How words become terms. The switches stand in the order of the chain.

    >>> Recipe(stem=False, extra_stop_words=["said"])
    Recipe(extra_stop_words=('said',), stem=False)
    """

    rules: str = "standard"
    """Whose version of each step to use: "standard", or "blog" with the post's faults."""
    language: str = AUTO
    """A name or a two-letter code. "auto" is English, unless the corpus is plainly something else."""
    split_punctuation: bool = True
    """Split at punctuation as well as at white space."""
    links: bool = False
    """Keep each link and e-mail address as one term."""
    drop_short: bool = True
    lowercase: bool = True
    strip_symbols: bool = True
    numbers: bool = True
    """Keep numbers such as 2005, 3-0 and £600m."""
    stop_words: bool | Collection[str] = True
    """True for the language's list, False for none, or a list of your own in its place."""
    extra_stop_words: Collection[str] = ()
    lemmatise: bool = True
    stem: bool = True

    def __post_init__(self) -> None:
        if self.rules not in RULES:
            raise unknown("rules", self.rules, RULES)
        object.__setattr__(self, "language", language_code(self.language))
        if self.rules == "blog" and self.language not in (AUTO, ENGLISH.code):
            raise InputError(
                f"The blog's rules are for English, not {LANGUAGES[self.language].name}. "
                "Use the 'standard' recipe."
            )
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is bool and not isinstance(value, bool):
                raise InputError(f"{field.name} must be True or False, not {value!r}.")
        if not isinstance(self.stop_words, bool):
            object.__setattr__(self, "stop_words", _word_list("stop_words", self.stop_words))
        object.__setattr__(self, "extra_stop_words", _word_list("extra_stop_words", self.extra_stop_words))

    @property
    def language_rules(self) -> Language:
        """The language as the steps apply it."""
        return BLOG_ENGLISH if self.rules == "blog" else LANGUAGES.get(self.language, ENGLISH)

    def but(self, **changes: Any) -> "Recipe":
        """This recipe with some steps set otherwise."""
        return replace(self, **changes)

    def __repr__(self) -> str:
        changed = [field.name for field in fields(self) if getattr(self, field.name) != field.default]
        return f"Recipe({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    def __str__(self) -> str:
        """Its name, if it has one. The language is no part of that."""
        steps = self.but(language=AUTO)
        return next((name for name, recipe in RECIPES.items() if recipe == steps), repr(steps))


def _word_list(name: str, words: Collection[str] | None) -> tuple[str, ...]:
    listed = [] if words is None else list(words) if isinstance(words, Iterable) else [words]
    wrong = [word for word in listed if not isinstance(word, str) or len(word.split()) > 1]
    if isinstance(words, str) or wrong:
        got = wrong[0] if wrong else words
        raise InputError(f"{name} takes a list of single words, such as ['said', 'mr'], not {got!r}.")
    return tuple(sorted({word.strip() for word in listed}))


STANDARD = Recipe()
RECIPES = {
    "standard": STANDARD,
    "blog": Recipe(rules="blog", split_punctuation=False),
    "plain": Recipe(drop_short=False, stop_words=False, lemmatise=False, stem=False),
}


def as_recipe(recipe: str | Recipe) -> Recipe:
    """A recipe, from its name or itself."""
    return recipe if isinstance(recipe, Recipe) else choose("recipe", recipe, RECIPES)
