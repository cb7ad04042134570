"""The page in Chromium, opened from disk. Each timing starts with a new tab and an empty cache."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.cases import QUERY, Case, Side
from benchmarks.inputs import Inputs

N_DOCS = 100_000
TYPING_MS = 1000
"""From the first screen to the search. The page loads nothing meanwhile."""
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
SETTLED = f"""async () => {{
  const results = document.getElementById("results");
  while (results.ariaBusy !== "false") await new Promise((go) => setTimeout(go, 1));
  await {PAINTED};
}}"""
SEARCH = f"""async (query) => {{
  document.getElementById("query").value = query;
  document.getElementById("search").requestSubmit();
  await ({SETTLED})();
  if (!document.querySelector(".document")) throw new Error("Nothing was found.");
}}"""


def page_cases(data: Inputs) -> list[Case]:
    tabs = _Tabs()

    def first_screen() -> Callable[[], object]:
        return partial(_open, tabs.fresh(), _report(data))

    def search(query: str) -> Callable[[], object]:
        _open(tab := tabs.fresh(), _report(data))
        tab.wait_for_timeout(TYPING_MS)
        return partial(tab.evaluate, SEARCH, query)

    sides = {"first screen": Side("", call=first_screen)}
    for query in (QUERY, "said", '"prime minister"'):
        sides[f"search for {query}"] = Side("", call=partial(search, query))
    return [
        Case(
            "page",
            f"Page, {N_DOCS:,} documents: {work}",
            side,
            repeats=3,
            most_seconds=0.2 if "search" in work else 2,
        )
        for work, side in sides.items()
    ]


def _report(data: Inputs) -> Path:
    """Of generated documents that are as long as the BBC's."""
    source, report = data.scratch / f"{N_DOCS}-documents.parquet", data.scratch / f"{N_DOCS}-report"
    if not report.exists():
        data.generate(2, N_DOCS).to_parquet(source, index=False)
        command = [sys.executable, "-m", "bbc_tfidf", "rank", str(source), "--out", str(report)]
        subprocess.run(command, check=True, capture_output=True)
    return report


def _open(tab: Any, report: Path) -> None:
    """Until the whole page is drawn, with its map and its first documents."""
    tab.goto((report / "index.html").resolve().as_uri())
    tab.evaluate(SETTLED)


class _Tabs:
    def __init__(self) -> None:
        self._browser: Any = None

    def fresh(self) -> Any:
        from playwright.sync_api import sync_playwright

        if self._browser is None:
            options = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
            chromium = sync_playwright().start().chromium
            self._browser = chromium.launch(executable_path=shutil.which("chromium"), args=options)
        for context in self._browser.contexts:
            context.close()
        return self._browser.new_page()
