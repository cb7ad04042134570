"""The page as a reader meets it: opened from disk in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.cli.harness import SAMPLE, ok
from tests.page.visit import Visit, gazette

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        pytest.skip("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a report. An error, or a request beyond the disk, fails the test."""
    pages, faults = [], []

    def visit(report, address="", *, may_fail=False, **options):
        page = browser.new_page(**options)
        page.set_default_timeout(10_000)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: may_fail or faults.append(message.text))
        page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
        page.goto((report / "index.html").as_uri() + address)
        return Visit(page).settled()

    yield visit
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture(scope="package")
def sample(tmp_path_factory):
    out = tmp_path_factory.mktemp("page") / "sample"
    ok("rank", SAMPLE, "--clouds", 1, "--out", out)
    return out


@pytest.fixture(scope="package")
def dated(tmp_path_factory):
    """The report, with texts, of a table with dates and awkward labels."""
    folder = tmp_path_factory.mktemp("page")
    gazette().to_csv(folder / "gazette.csv", index=False)
    ok(
        "rank",
        folder / "gazette.csv",
        "--with-text",
        "--clouds",
        "none",
        "--themes",
        3,
        "--out",
        folder / "out",
    )
    return folder / "out"
