"""The articles of a download from Nexis or Factiva."""

import re
from contextlib import suppress
from datetime import datetime

from bbc_tfidf.reading.reader import Document, Reading, headed
from bbc_tfidf.reading.record import Skipped

# How their names start in English, German, Dutch, French, Spanish, Italian and Portuguese. "Mardi" is a day.
MONTHS = """j[aä]n|ene|gen f[eé][bv] m[aä]r(?!di|te)|maar a[pvb]r ma[yig]|mei jui?n|giu jui?l|lug
    aug|aoû|ago se[pt] o[cktu]t nov d[eéi][cz]"""
MONTH = rf"\b(?i:{'|'.join(f'({name})' for name in MONTHS.split())})"
DATE_LINE = rf"(?:\w+,? )?(?:\d\d?\w*\.? (?:de )?)?{MONTH}[\w/.]*,? (?:de |\d\d?, ?)?\d{{4}}\b.{{0,50}}"
DATE_LINE += r"|(?:(?:Spring|Summer|Fall|Autumn|Winter),? )?\d{4}"
PAGE_LINE = r"(?m)^(?:Page|Seite) \d+ (?:of|von|sur) \d+(?: ©.*Factiva.*)?$"
LONGEST_COVER = 2000
RIGHTS = r"(?i)©|\(c\)|copyright|rights reserved"
NEXIS_TAIL = r"\n(?:Classification\n+(?=[\w -]+:)|Load-Date:)"
OLD_FIELD = r"(?:BYLINE|AUTOR|AUTEUR|SECTION|RUBRIK|RUBRIQUE|LENGTH|LÄNGE|LONGUEUR|DATELINE|SOURCE):\s"
OLD_TAIL = r"\n(?:(?:LOAD-DATE|LANGUAGE|URL|SPRACHE|DATE-CHARGEMENT|LANGUE):|UPDATE: \d+\. |SUBJECT: .*%)"
FACTIVA_CODE = r"(?m)^(?:SE|HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|LP|CLM)(?:\s+|$)"
FACTIVA_TAIL = r"\n(?:(?:RF|CT|ART|CO|IN|NS|RE|IP[CD]|PUB|AN)(?:[\t\n]|$| \w+ ?: )|(?:IP[CD]|PUB) )"


def articles(text: str, reading: Reading) -> list[Document]:
    """There are none unless marks divide the text, and most of its pieces have an article's heading."""
    for mark, read in LAYOUTS if "ument" in text or "UMENT" in text else ():
        if len(chunks := re.split(rf"\n[^\S\n]*+(?:{mark})[^\S\n]*+(?![^\n])", "\n" + text)) == 1:
            continue
        chunks = [re.sub(PAGE_LINE, "", "\n".join(map(_tidy, chunk.splitlines()))) for chunk in chunks]
        found = list(map(read, chunks))
        if 2 * sum(map(bool, found)) >= len(found):
            # Nexis's old mark opens an article, and the others end one.
            outside = 0 if read is _old_nexis else -1
            if not found[outside] and len(chunks[outside]) < max(LONGEST_COVER, len(text) / 4):
                del found[outside]
                if chunks.pop(outside).strip():
                    reading.skipped.append(Skipped(reading.file.name, "an export's own pages", "quiet"))
            return [one or {"text": chunk.strip()} for one, chunk in zip(found, chunks, strict=True)]
    return []


def date_in(written: str) -> datetime | None:
    """A year, with its month and day if it has them.

    >>> [f"{date_in(day):%F}" for day in ["3. März 2021", "2021 2021/03/03/", "2021 Spring"]]
    ['2021-03-03', '2021-03-03', '2021-01-01']
    """
    if year := re.search(r"\b[12]\d{3}", written):
        month, day = re.search(MONTH, written), re.search(r"(?<![\d:])\d\d?(?![\d:])", written)
        numbers = (month.lastindex, day and day[0]) if month else (1, 1)
        figures = re.search(rf"{year[0]}[/-](\d\d?)\b[/-]?(\d\d?)?", written)
        for pair in (figures.groups() if figures else numbers, (1, 1)):
            with suppress(ValueError):
                return datetime(int(year[0]), int(pair[0] or 1), int(pair[1] or 1))
    return None


def _tidy(line: str) -> str:
    return line.replace("\xa0", " ").strip()


def _lines(text: str) -> list[str]:
    return list(filter(None, text.split("\n")))


def _article(title: str, source: str, date: str, body: str) -> Document:
    title = " ".join(title.split())
    text = headed(title, re.sub(r"\n{3,}", "\n\n", body.strip())).strip()
    return {"title": title, "text": text, "date": date_in(date), "source": source}


def _nexis(chunk: str) -> Document | None:
    """The headline, the source and the date, then fields, and the text under "Body"."""
    head, found, body = chunk.partition("\nBody\n")
    head, _, highlight = head.partition("\nHighlight:")
    lines = _lines(head)
    at = max((i for i, line in enumerate(lines) if re.fullmatch(DATE_LINE, line)), default=0)
    if not found or not at:
        return None
    title = " ".join(above := lines[: at - 1])
    if len(above) > 5:
        # A cover page comes first. Its list has the headline too, which shows how many lines that takes.
        title = next((t for n in (4, 3, 2) if title.count(t := " ".join(above[-n:])) > 1), above[-1])
    # A PDF has the headline at the top of each page.
    kept = (line for line in re.split(NEXIS_TAIL, body)[0].split("\n") if line not in (title, "Graphic"))
    return _article(title, lines[at - 1], lines[at], "\n".join([highlight, *kept]))


def _old_nexis(chunk: str) -> Document | None:
    """The source, the date and the headline, then fields on both sides of the text."""
    kept = re.split(OLD_TAIL, chunk)[0].strip()
    blocks = re.split(r"\n\n+" if re.search(r"\n\n[A-ZÄ]+: ", kept) else r"\n+", kept)
    first = next((i for i, block in enumerate(blocks) if re.match(OLD_FIELD, block)), 0)
    lines = _lines("\n".join(blocks[:first]))
    if not (date := next((line for line in lines if re.fullmatch(DATE_LINE, line)), "")):
        return None
    title = "" if date in blocks[first - 1] else blocks[first - 1].removeprefix("HEADLINE:")
    texts = (re.sub(r"^(?:HIGHLIGHT|BODY|GRAPHIC):\s*", "", block) for block in blocks[first:])
    body = "\n\n".join(text for text in texts if not re.match(OLD_FIELD, text))
    return _article(title, lines[0], date, body)


def _factiva(chunk: str) -> Document | None:
    """The headline, then the length, date, source and rights. Each may follow a code, such as HD."""
    if not (length := re.search(r"(?m)^(WC\s+)?\d[\d,. ]* (?:words|Wörter|mots|palabras|parole)$", chunk)):
        return None
    above, below = chunk[: length.start()], chunk[length.end() :]
    if length[1] and len(parts := re.split(r"\n(?:LP|TD)\s", below, maxsplit=2)) > 1:
        title = "".join(re.findall(r"(?s)\nHD\s(.*?)(?=\n(?:BY|CR)\s|\Z)", above)[-1:])
        facts = _lines(re.sub(FACTIVA_CODE, "", parts[0]))
        body = re.split(FACTIVA_TAIL, "\n".join(parts[1:]))[0]
    else:
        # A section may stand above the headline, and a byline below. Both are shorter, as a rule.
        lines = [line for line in _lines(above)[-4:] if not re.search(r"^(?i:by|von|par) |\.{5}", line)]
        title = max(re.sub(r"\n(?=[a-z])", " ", "\n".join(lines)).split("\n"), key=len)
        facts = _lines(below)[:12]
        ends = [i for i, line in enumerate(facts) if re.search(RIGHTS, line) or line == "English"] or [1]
        last = next(i for i in ends if i + 1 not in ends)
        body = re.split(rf"(?:\n+.+){{{last + 1}}}", below, maxsplit=1)[-1]
    date, source, *_ = [*(fact for fact in facts if not re.match(r"\d\d?:\d\d", fact)), "", ""]
    return _article(title, source, date, body) if date_in(date) else None


LAYOUTS = (
    (r"End of Document", _nexis),
    (r"\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:von|de|van) \d+", _old_nexis),
    (r"(?:AN\s+)?Do[ck]umento?\s\w{6,10}\d{8}\w{7,10}", _factiva),
)
