"""Which columns date the documents. A date of birth or a deadline holds dates too, and does not."""

import re

import pandas as pd

from bbc_tfidf.reading.columns import plain

EVENTS = (
    "published|created|posted|sent|submitted|recorded|received|opened|written|issued|filed|reported|added"
)
EDITS = "updated|modified"
SUBJECTS = (
    "publish|publication|pub|create|creation|post|submit|submission|open|issue|release|start|end|completion|"
    "review|article|document|doc|report|story|speech|letter|tweet|comment|message|email|mail|ticket|case|"
    "complaint|feedback|response|survey|interview|meeting|call|entry"
)
WHEN = "date|timestamp|datum|fecha|when"
ROUGHLY = "year|time|month|day"
DATING = re.compile(
    f"(?=.*(?:{WHEN}|{ROUGHLY}|{EVENTS}|{EDITS}))"
    f"(?:{WHEN}|{ROUGHLY}|{EVENTS}|{EDITS}|(?:{SUBJECTS})s?|at|on|of|first|last(?={EDITS})|utc|gmt|local|unix)+"
)
"""A name with any other word in it may be the date of something else."""
LIKELIEST_FIRST = (
    *("date", "datetime|timestamp", "(?!.*year).*pub.*", f"(?!.*year).*(?:{EVENTS}).*"),
    *(f"(?!.*(?:{EDITS})).*(?:{WHEN}).*", ".*year.*", ".*time.*"),
)
DATE_IN_NAME = re.compile(r"(?:^|[\W_])(?i:date|dob)(?:$|[\W_])|[a-z]Date|^date[A-Z]")
LIKE_A_DATE = r"\d{4}-\d\d-\d\d|\d\d?[-/. ]\w+[-/. ]\d{4}\b|\d\d?/\d\d?/\d\d\b|[A-Z][a-z]+ \d\d?, \d{4}"


def date_columns(docs: pd.DataFrame) -> list[str]:
    """The columns whose names say that they date the documents, likeliest first.

    >>> date_columns(pd.DataFrame(columns=["Year", "candidate", "Review Date", "due_date", "Created_At"]))
    ['Created_At', 'Review Date', 'Year']
    """

    def rank(name: str) -> list[bool]:
        return [name != "date", *(not re.fullmatch(kind, plain(name)) for kind in LIKELIEST_FIRST)]

    return sorted(
        (name for name in docs if isinstance(name, str) and DATING.fullmatch(plain(name))), key=rank
    )


def is_vague(name: object) -> bool:
    """Whether small numbers under this name may as well be durations or counts, as under `time` or `sent`."""
    says_so = re.search("date(?!d)|datum|fecha|year|month|pub|created", plain(name))
    return bool(DATING.fullmatch(plain(name))) and not says_so


def is_dated(values: pd.Series) -> bool:
    """Whether a column's name or type says that it holds dates, of the documents or of anything else."""
    name = str(values.name)
    is_typed = pd.api.types.infer_dtype(values) in ("datetime64", "datetime", "date", "period")
    return is_typed or bool(DATING.fullmatch(plain(name)) or DATE_IN_NAME.search(name))


def passed_over(docs: pd.DataFrame) -> list[str]:
    """The other columns that seem to hold dates."""
    others = docs.drop(columns=date_columns(docs))
    return [
        str(name)
        for name, values in others.items()
        if (is_dated(values) and values.notna().any())
        or (values.dtype == "str" and values.str.match(f"(?:{LIKE_A_DATE})").any())
    ]
