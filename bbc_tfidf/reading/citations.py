"""The records of papers, as RIS, PubMed and Web of Science write them."""

import re
from collections import defaultdict

from bbc_tfidf.reading.news import date_in
from bbc_tfidf.reading.reader import Document, headed

# A few lines about the download may come first, but no sentence.
START = re.compile(
    r"\s*+(?:.{1,200}+(?<![a-z][.:])\n\s*+){0,6}?"
    r"(?:(?P<TY>TY  ?- +\w+ *\n)|(?P<PMID>PMID- \d+ *\n)|(?P<PT>PT [A-Z] *\n(?=[A-Z]{2} ))"
    r"|(?P<tabs>PT\tAU\t))"
)
DASHED = re.compile(r"(?m)^([A-Z][A-Z\d] {1,2}|[A-Z]{3} |[A-Z]{4})[-–](?: |$)")
SPACED = re.compile(r"(?m)^([A-Z][A-Z\d])(?: |$)")
# By the tag that opens a record. Outside RIS, DA is the day of the download or of the entry.
DATES = {"TY": "PY Y1 DA", "PMID": "DP", "PT": "PY PD EA"}
COLUMNS = {"authors": "AU A1", "source": "JF JT T2 JO SO", "keywords": "KW DE OT MH"}

Fields = dict[str, list[str]]


def citations(text: str) -> list[Document]:
    """A paper's words are its title and abstract."""
    if not (start := START.match(text)):
        return []
    first = str(start.lastgroup)
    text = text[start.start(first) :].replace("\xa0", " ")
    if first == "tabs":
        names, *rows = (line.split("\t") for line in text.split("\n") if line.strip())
        return [_paper({k: [v] for k, v in zip(names, row, strict=False) if v}, "PT") for row in rows]
    records: list[Fields] = []
    _, *pieces = (SPACED if first == "PT" else DASHED).split(text)
    for tag, value in zip(map(str.strip, pieces[::2]), pieces[1::2], strict=True):
        if tag == first:
            records.append(defaultdict(list))
        # Web of Science gives each author a line.
        values = value.split("\n") if tag == "AU" and first == "PT" else [value]
        records[-1][tag] += [" ".join(value.split()) for value in values if value.strip()]
    return [_paper(fields, first) for fields in records]


def _paper(fields: Fields, first: str) -> Document:
    def values(tags: str) -> list[str]:
        return next(filter(None, map(fields.get, tags.split())), [])

    title, abstract = " ".join(values("TI T1 BTI CT")[:1]), "\n\n".join(values("AB N2 OAB"))
    text = headed(title, abstract.removeprefix("[No abstract available]")).strip()
    date = date_in(" ".join(value for tag in DATES[first].split() for value in values(tag)))
    others = {name: "; ".join(values(tags)) or None for name, tags in COLUMNS.items()}
    return {"title": title, "text": text, "date": date} | others
