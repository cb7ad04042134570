"""The page of one long document."""

import pytest
from playwright.sync_api import expect

from tests.cli.harness import ok, tree
from tests.report.test_pieces import tale


@pytest.mark.slow
def test_themes_are_of_parts_and_words_are_followed_from_start_to_end(visit, tmp_path):
    ok("rank", tree(tmp_path / "in", {"a": tale()}), "--themes", 2, "--out", tmp_path / "out")
    page = visit(tmp_path / "out")
    expect(page.locator("#themes .lead")).to_contain_text("30 parts of about 100 words")
    expect(page.locator(".theme .figure")).to_have_text(["15 · 50%"] * 2)
    expect(page.locator("#trends h3")).to_have_text(["Rising words", "Falling words", "Themes"])
    page.locator(".theme h3 a").last.click()
    assert page.ids() == ["a"]
