"""Which of a table's columns hold the text, the id, the category and the title."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bbc_tfidf.errors import InputError

# For each role, groups of names, best first. Two names from one group leave it in doubt.
USUAL_NAMES = {
    "text": [{"text"}, {"content", "body", "article", "articletext", "fulltext", "story"}],
    "id": [{"doc"}, {"id"}, {"docid", "documentid", "articleid"}],
    "category": [{"category"}, {"labeltext", "labelname"}, {"label"}, {"topic", "class", "section"}],
    "title": [{"title"}, {"headline"}],
    "filename": [{"filename"}],
}
MOST_LISTED = 20


@dataclass(frozen=True)
class Columns:
    """The columns that the user named. The rest are found by their usual names."""

    text: str | None = None
    id: str | None = None
    category: str | None = None

    def given(self) -> dict[str, str]:
        return {role: name for role, name in vars(self).items() if name is not None}

    def known(self) -> set[str]:
        """The plain form of every name that would be recognised."""
        usual = {name for groups in USUAL_NAMES.values() for group in groups for name in group}
        return usual | set(map(plain, self.given().values()))

    def text_names(self) -> set[str]:
        """The plain form of each name that the text's column could have."""
        return set().union(*USUAL_NAMES["text"], [plain(self.text or "text")])

    def find(self, names: Sequence[str], table: str) -> dict[str, int]:
        """The position of each role's column, for the roles that the table has.

        >>> Columns().find(["ArticleId", "Text", "label", "label_text"], "a.csv")
        {'text': 1, 'id': 0, 'category': 3}
        """
        found = {role: _named(name, role, names, table) for role, name in self.given().items()}
        for role, groups in USUAL_NAMES.items():
            if role in found or (role == "filename" and "id" in found):
                continue
            for group in groups:
                places = [
                    i for i, name in enumerate(names) if plain(name) in group and i not in found.values()
                ]
                if len(places) > 1 and role in vars(self):
                    raise _doubt(f"has more than one column that could be the {role}", role, names, table)
                if places:
                    found[role] = places[0]
                    break
        if "text" not in found:
            raise _doubt("has no column that is plainly the text", "text", names, table)
        return found


def plain(name: object) -> str:
    """A column's name without regard to case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", str(name)).casefold()


def _named(wanted: str, role: str, names: Sequence[str], table: str) -> int:
    places = [i for i, name in enumerate(names) if name == wanted]
    places = places or [i for i, name in enumerate(names) if plain(name) == plain(wanted)]
    if len(places) != 1:
        raise _doubt(f"has {len(places) or 'no'} columns called {wanted!r}", role, names, table)
    return places[0]


def _doubt(fault: str, role: str, names: Sequence[str], table: str) -> InputError:
    listed = ", ".join(repr(name[:40]) for name in names[:MOST_LISTED]) or "none"
    more = f" and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
    return InputError(
        f"{table!r} {fault}. Its columns are: {listed}{more}. Name one with --{role}-column ({role}_column=)."
    )
