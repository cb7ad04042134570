"""Fixtures for the tests of pictures."""

from pathlib import Path

import pytest
from matplotlib.font_manager import fontManager

from bbc_tfidf.pictures import fonts, lettering


@pytest.fixture(autouse=True, scope="module")
def only_bundled_fonts():
    """Hide the system's fonts, so that every machine has the same letters."""
    caches = fonts.installed_fonts, fonts._fonts_with, lettering.letter
    with pytest.MonkeyPatch.context() as patch:
        bundled = [entry for entry in fontManager.ttflist if Path(entry.fname).parent == fonts.BUNDLED]
        patch.setattr(fontManager, "ttflist", bundled)
        patch.setattr(fonts, "findSystemFonts", list)
        for cache in caches:
            cache.cache_clear()
        yield
    for cache in caches:
        cache.cache_clear()
