"""What a reader does and sees, and a small collection to do it with."""

import re
import warnings

import bbc_tfidf as bt
from tests.cli.harness import SAMPLE

MARKUP = "<b>x</b> </script><!-- <img src=x onerror=alert(1)> $name"
ODD_ID = "odd/a #1?%20+é&doc=x"
LONG_TITLE = "The committee on " + "very long and " * 20 + "final words"
LONG_CATEGORY = "Parliamentary Select Committee on Business and Related Matters"
A_PAGE = 10
SETTLED = """() => new Promise((done) => {
  const look = () => document.getElementById("results").ariaBusy === "false" ? done() : setTimeout(look, 2);
  look();
})"""


def gazette():
    """The sample's stories, one a year from 1971, with some labels changed."""
    docs = bt.load(SAMPLE).reset_index(names="id")
    docs["date"] = [f"{1971 + i}-03-04" for i in range(len(docs))]
    docs["category"] = docs["category"].replace({"tech": "", "sport": MARKUP, "business": LONG_CATEGORY})
    docs.loc[0, ["id", "title"]] = ODD_ID, MARKUP
    docs.loc[1, "title"] = LONG_TITLE
    docs.loc[2, "text"] += f"\n\nZebras met Beyonc&#233; {MARKUP} and the zebra-crossing. {'w' * 200}"
    return docs


def expected(corpus, query):
    with warnings.catch_warnings(action="ignore"):
        return bt.search(corpus, query, len(corpus))["doc"].tolist()


class Visit:
    """A Playwright page, with a few more verbs."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        return getattr(self.page, name)

    def settled(self):
        self.page.wait_for_selector("#results[aria-busy=false]", state="attached")
        return self

    def ask(self, query):
        """The number of documents found, and the ids on the first page."""
        script = f"""async (query) => {{
          document.getElementById("query").value = query;
          document.getElementById("search").requestSubmit();
          await ({SETTLED})();
          const ids = [...document.querySelectorAll(".document")].map((item) => item.dataset.id);
          return [document.querySelector("#found strong").textContent, ids];
        }}"""
        found, ids = self.page.evaluate(script, query)
        return int(re.match(r"[\d,]+", found)[0].replace(",", "")), ids

    def ids(self):
        return (
            self.settled().page.locator(".document").evaluate_all("all => all.map(item => item.dataset.id)")
        )

    def differences(self, corpus, queries):
        """The queries for which the page and the library disagree."""
        answers = {query: (self.ask(query), expected(corpus, query)) for query in queries}
        return {
            q: (got, len(docs), docs[:A_PAGE])
            for q, (got, docs) in answers.items()
            if got != (len(docs), docs[:A_PAGE])
        }
