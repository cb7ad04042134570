"""Which row of a table is its header, and which columns hold the text, the id, the category and the title."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bbc_tfidf.base.errors import InputError

# For each role, groups of names, best first. Two names from one group leave it in doubt.
USUAL_NAMES = {
    "text": [
        {"text"},
        {"content", "body", "article", "articletext", "fulltext", "story"},
        {"description", "abstract", "review", "reviewtext", "comment", "message", "tweet"},
    ],
    "id": [{"doc"}, {"id"}, {"docid", "documentid", "articleid"}],
    "category": [
        {"category"},
        {"labeltext", "labelname"},
        {"label"},
        {"topic", "class", "section"},
        {"classindex"},
    ],
    "title": [{"title"}, {"headline"}],
    "filename": [{"filename"}],
}
ROLES = {name: role for role, groups in USUAL_NAMES.items() for group in groups for name in group}
NUMBER = re.compile(r"[-+]?\d[\d.,:/ T-]*")
MOST_LISTED = 40


class InDoubt(InputError):
    """A table's columns could not be told."""


@dataclass(frozen=True)
class Columns:
    """The columns that the user named. The rest are found by their usual names."""

    text: str | Sequence[str] | None = None
    id: str | None = None
    category: str | None = None

    @property
    def texts(self) -> list[str]:
        return [self.text] if isinstance(self.text, str) else list(dict.fromkeys(self.text or []))

    def given(self) -> list[tuple[str, str]]:
        """Each name after its role."""
        pairs = [*(("text", name) for name in self.texts), ("id", self.id), ("category", self.category)]
        return [(role, name) for role, name in pairs if name is not None]

    def roles_named(self, names: Iterable[object]) -> list[str]:
        """The role of each of these names that has one."""
        roles = ROLES | {plain(name): role for role, name in self.given()}
        return [role for name in names if (role := roles.get(plain(name)))]

    def find(
        self,
        names: Sequence[str],
        table: str,
        no_prose: Callable[[int], bool],
        lenient: bool = False,
        texts: Sequence[int] = (),
    ) -> dict[str, int]:
        """The position of each role's column. If `lenient`, any but the text is left out when in doubt.

        `texts` are the positions of the text, if they are known already.

        >>> Columns().find(["ArticleId", "Text", "label", "label_text"], "a.csv", lambda place: False)
        {'text': 1, 'id': 0, 'category': 3}
        """
        found = {"text": texts[0]} if texts else {}
        plains = ["" if i in texts else plain(name) for i, name in enumerate(names)]
        for role, wanted in self.given():
            if role not in found:
                found[role] = place_of(wanted, role, names, table)
        for role, groups in USUAL_NAMES.items():
            for group in [] if role in found or (role == "filename" and "id" in found) else groups:
                places = [i for i, name in enumerate(plains) if name in group and i not in found.values()]
                if role == "text" and "text" not in group:
                    places = [i for i in places if not no_prose(i)]
                if lenient and len(places) > 1:
                    places = [i for i in places if names[i] in groups[0]] or places * (role == "text")
                if len(places) > 1 and role in vars(self):
                    raise doubt(f"has more than one column that could be the {role}", role, names, table)
                if places:
                    found[role] = places[0]
                    break
        if "text" not in found:
            raise doubt("has no column that is plainly the text", "text", names, table)
        return found

    def header(self, rows: Sequence[Sequence[str]]) -> tuple[int, list[str] | None]:
        """Where a table starts among its first rows, below any title, and its names if it has a header."""
        for i, (names, below) in enumerate(pairwise(rows)):
            if second_header(names, below):
                return i, list(names)
        filled, roles = [sum(map(bool, row)) for row in rows], list(map(self.roles_named, rows))
        for i, row in enumerate(rows):
            # A usual name may be only a row's value, unless the lines above do not look like rows.
            below_titles = all(
                filled[j] < max(filled[i], 2) or len(rows[j]) != len(row) > 1 for j in range(i)
            )
            mostly_names = len(set(roles[i])) > 1 and len(roles[i]) > filled[i] / 2
            is_title = filled[i] == 1 and any(len(set(below)) > 1 for below in roles[i + 1 : i + 2])
            if "text" in roles[i] and (mostly_names or below_titles) and not is_title:
                return i, list(row)
        width = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1])[0]
        first = next(
            (i for i, row in enumerate(rows) if len(row) == width and filled[i] > max(filled) / 2), 0
        )
        top, *rest = (row for row in rows[first:] if len(row) == len(rows[first]))
        # A name is neither a number above numbers, nor a value that comes again, nor a sentence on its own.
        is_data = any(
            cell and rest and (cell in below or all(map(NUMBER.fullmatch, filter(None, [cell, *below]))))
            for cell, *below in zip(top, *rest, strict=True)
        ) or (len(top) == 1 and top[0].count(" ") > 4 and not top[0].endswith(("?", ":")))
        by_number = {plain(name) for name in numbered([""] * len(top))} - set(map(plain, numbered(top)))
        is_named = len(roles[first]) > 1 or any(role in dict(self.given()) for role in roles[first])
        is_numbered = by_number.intersection(map(plain, self.texts))
        return first, None if is_numbered or (is_data and not is_named) else list(top)


def second_header(names: Sequence[str], row: Sequence[str]) -> str | None:
    """The survey tool that wrote this row below the names, if it is no record."""
    if len(names) != len(row) or names == row:
        return None
    # Qualtrics spells out its own columns, which it once called V1, V2 and so on.
    pairs = {(plain(name), plain(cell)) for name, cell in zip(names, row, strict=True) if len(cell) < 20}
    if pairs & {("startdate",) * 2, ("recordeddate",) * 2, ("responseid",) * 2, ("v1", "responseid")}:
        return "Qualtrics"
    is_open = "Open-Ended Response" in row and row[0] in ("", "Response", "Open-Ended Response")
    return "SurveyMonkey" if is_open or {("respondentid", ""), ("collectorid", "")} <= pairs else None


def place_of(wanted: str, role: str, names: Sequence[str], table: str, wording: Sequence[str] = ()) -> int:
    """The position of the column that the user named, by its name or by its question's wording."""
    places = [i for i, name in enumerate(names) if name == wanted]
    for known in (names, wording):
        places = places or [i for i, name in enumerate(known) if plain(name) == plain(wanted)]
    if len(places) != 1:
        raise doubt(f"has {len(places) or 'no'} columns called {wanted!r}", role, names, table)
    return places[0]


def numbered(names: Sequence[str]) -> list[str]:
    """The names, with `column_3` for a third column that has none."""
    return [name or f"column_{place}" for place, name in enumerate(names, 1)]


def plain(name: object) -> str:
    """A column's name without regard to case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", str(name)).casefold()


def opens_with(text: str, title: str) -> bool:
    """Whether a text starts with the whole words of its title. Every text starts with an empty one."""
    text = text.lstrip()
    if len(title) > 1 and title.endswith("…"):
        return text.startswith(title[:-1])
    return not title or (text.startswith(title) and not text[len(title) : len(title) + 1].isalnum())


def doubt(fault: str, role: str, names: Sequence[str], table: str) -> InDoubt:
    # Names are matched without their punctuation, so one that is shown without its escapes still works.
    shown = [re.sub(r"[\s'\\\x00-\x1f]+", " ", str(name)).strip() for name in numbered(names)[:MOST_LISTED]]
    more = f" and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
    remedy = f"Name one with --{role}-column ({role}_column=)" if table else f"Rename one to {role!r}"
    if table and role == "text":
        remedy += f", or give one such as column_{len(names)} if the table has no header"
    subject = repr(table) if table else "The DataFrame"
    return InDoubt(
        f"{subject} {fault}. Its columns are: {', '.join(map(repr, shown)) or 'none'}{more}. {remedy}."
    )
