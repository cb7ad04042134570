"""Find the font that was asked for, and others for the letters that it lacks."""

import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import FontEntry, FontPath, findSystemFonts, fontManager, weight_dict
from matplotlib.ft2font import FT2Font

from bbc_tfidf.base.errors import InputError, Notice, notify, unknown

Font = str | os.PathLike[str] | None

BUNDLED = Path(matplotlib.get_data_path(), "fonts", "ttf")
DEFAULT_FONT = FontPath(str(BUNDLED / "DejaVuSans-Bold.ttf"), 0)
# These claim letters, but draw boxes or mathematical signs in their place.
NOT_FOR_TEXT = ("lastresort", "adobeblank", "stixnonuni", "stixsize", "cmex", "cmmi", "cmsy")
LONGEST_LABEL = 40
MOST_NAMED = 8
REGULAR, BOLD = 400, 700


def label(text: object) -> str:
    """The text on one line, without control characters, and cut short if it would dwarf a picture.

    >>> label("two\\nlines"), label("ab" * 100)
    ('two lines', 'abababababababababababababababababababa…')
    """
    shown = str(text)
    if not shown.isprintable():
        shown = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in shown)
    shown = " ".join(shown.split())
    return shown if len(shown) <= LONGEST_LABEL else shown[: LONGEST_LABEL - 1] + "…"


def find_font(font: Font) -> FontPath:
    """The font in that file, or the installed family of that name."""
    if font is None:
        return DEFAULT_FONT
    if not isinstance(font, str | os.PathLike):
        raise InputError(f"font must be a font file or a family's name, not {font!r}.")
    path = Path(font).expanduser()
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        found = FontPath(str(path.resolve()), 0)
        if not letters_of(found):
            raise InputError(f"Cannot read {str(font)!r} as a font. Give a .ttf, .otf or .ttc file.")
        return found
    if path.suffix.lower() in (".ttf", ".otf", ".ttc") or len(path.parts) > 1:
        raise InputError(f"No font file at {str(font)!r}. Give a font file or an installed family's name.")
    for file, family in installed_fonts().items():
        if family.casefold() == str(font).casefold() and letters_of(file):
            return file
    raise unknown("font", str(font), sorted(set(installed_fonts().values())))


def fonts_for(text: str, first: FontPath, weight: int = BOLD) -> tuple[FontPath, ...] | None:
    """The fonts that between them have the text's letters, or None if some letter is in no font."""
    # Joiners and the like steer the shaping, and need no glyph.
    lacking = {c for c in set(text) - letters_of(first) if unicodedata.category(c) != "Cf"}
    fonts = [first]
    while lacking:
        others = _fonts_with(min(lacking), weight)
        if not others:
            return None
        fonts.append(max(others, key=lambda font: len(lacking & letters_of(font))))
        lacking -= letters_of(fonts[-1])
    # One font for the whole text, where there is one, keeps a word's letters alike.
    return (fonts[-1],) if set(text) <= letters_of(fonts[-1]) else tuple(fonts)


class NoFont(Notice):
    """Some words were left out of a picture."""

    words: Sequence[str]


def note_no_font(words: Sequence[str]) -> None:
    """Name the words that were left out, if any, and the option that helps."""
    if words:
        more = f" and {len(words) - MOST_NAMED:,} more" if len(words) > MOST_NAMED else ""
        named = ", ".join(repr(label(word)) for word in words[:MOST_NAMED])
        notice = NoFont(
            f"Left out {named}{more}: no installed font has their letters. Give --font (font=) one."
        )
        notice.words = words
        notify(notice)


@cache
def installed_fonts(weight: int = BOLD) -> dict[FontPath, str]:
    """Each font file and its family, best first: upright, sans-serif and near that weight."""

    def preference(entry: FontEntry) -> tuple[bool, bool, bool, int, str, int]:
        own = weight_dict.get(entry.weight, REGULAR) if isinstance(entry.weight, str) else entry.weight
        odd = entry.style != "normal" or entry.stretch != "normal" or "Mono" in entry.name
        bundled = Path(entry.fname).parent == BUNDLED
        return odd, "Sans" not in entry.name, not bundled, abs(own - weight), entry.fname, entry.index

    _add_new_fonts()
    fonts: dict[FontPath, str] = {}
    for entry in sorted(fontManager.ttflist, key=preference):
        if not entry.name.lower().replace(" ", "").startswith(NOT_FOR_TEXT):
            fonts.setdefault(FontPath(entry.fname, entry.index), entry.name)
    return fonts


@cache
def _add_new_fonts() -> None:
    """matplotlib lists the system's fonts only once, so it misses any that were installed since."""
    for path in sorted(set(findSystemFonts()) - {entry.fname for entry in fontManager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):
            fontManager.addfont(path)


@cache
def letters_of(font: FontPath) -> frozenset[str]:
    """The characters that a font can draw: none if the file is gone, broken or has no outlines."""
    try:
        face = FT2Font(font.path, face_index=font.face_index)
    except (OSError, RuntimeError):
        return frozenset()
    return frozenset(map(chr, face.get_charmap())) if face.scalable else frozenset()


@lru_cache(maxsize=20_000)
def _fonts_with(letter: str, weight: int) -> tuple[FontPath, ...]:
    return tuple(font for font in installed_fonts(weight) if letter in letters_of(font))
