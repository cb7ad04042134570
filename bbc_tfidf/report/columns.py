"""The columns that describe a report's documents beyond their titles: dates, fields, and others if asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from bbc_tfidf.base.errors import InputError, notify
from bbc_tfidf.reading.date_names import DATE_IN_NAME, date_columns, passed_over
from bbc_tfidf.reading.dates import NAME_ONE, NotDates, count_written, look_up, read_days, written_days
from bbc_tfidf.reading.documents import COLUMNS
from bbc_tfidf.reading.metadata import field_names
from bbc_tfidf.report.settings import Settings

OWN_COLUMNS = ("length", "n_terms", "cloud", "date")
# These say who wrote or spoke, which a report gives away only along with what was said.
PEOPLE = ("sender", "recipients", "thread", "speaker")


def _asked_for(settings: Settings) -> list[str]:
    """By `--fields` and `--split`. A field whose name the split took has a trailing `_`."""
    added = ["parent", "part", *["speaker"] * (settings.split == "turn")] if settings.split else []
    return [*(name + "_" * (name in added) for name in field_names(settings.reading.get("fields"))), *added]


@dataclass(frozen=True)
class ExtraColumns:
    """What some parts hold. All must get the same columns, and dates are judged as a whole."""

    types: dict[str, str]
    """Of the columns to keep."""
    written: dict[str, pd.DataFrame]
    """`count_written` of each column that may date the documents."""
    passed_over: frozenset[str]
    named: str | None
    """The column that the user chose, which has been copied to `date`."""
    days: pd.Series | None = None
    """Once settled: the date of each written day, under the name of the column that is read."""
    n_docs: pd.Series | None = None
    """Of each of those."""

    @property
    def date_column(self) -> str | None:
        """Once settled: the source's column that dates the report, if any does."""
        return None if self.days is None else self.named or str(self.days.name)

    @staticmethod
    def of(docs: pd.DataFrame, settings: Settings, links: Sequence[str] = ()) -> "ExtraColumns":
        """`links` are the columns that say what a document belongs to, which are always kept."""
        others = docs.drop(columns=list(COLUMNS))
        wanted = dict.fromkeys([*_asked_for(settings), *links, *PEOPLE * settings.with_text])
        kept = others if settings.keep_columns else others.filter(list(wanted))
        types = {
            str(name): str(kind) if kind.kind in "iufbM" else "str" for name, kind in kept.dtypes.items()
        }
        named = settings.reading.get("date_column")
        dating = others[date_columns(others)] if named is None else others.reindex(columns=["date"])
        written = {str(name): count_written(values, written_days(values)) for name, values in dating.items()}
        return ExtraColumns(types, written, frozenset(passed_over(others)), named)

    @staticmethod
    def merge(parts: "list[ExtraColumns]") -> "ExtraColumns":
        types, written = dict(parts[0].types), dict(parts[0].written)
        for part in parts[1:]:
            for name in types | part.types:
                types[name] = types[name] if types.get(name) == part.types.get(name) else "str"
            for name, days in part.written.items():
                both = pd.concat([written.get(name), days]).groupby(level=0)
                written[name] = both.agg({"example": "first", "n": "sum"})
        others = frozenset().union(*(part.passed_over for part in parts))
        return ExtraColumns(types, written, others, parts[0].named)

    def settled(self, language: str) -> "ExtraColumns":
        """With the dates read. Where they could be read two ways, the report has none, and says why."""
        reasons = []
        for name in date_columns(pd.DataFrame(columns=list(self.written))):
            written = self.written[name]
            if self.named and written.empty:
                reasons.append(f"No document has a value in a column called {self.named!r}. {NAME_ONE}")
                break
            try:
                days = read_days(written["example"].to_dict(), self.named or name, language, bool(self.named))
                return replace(self, written={}, days=days.rename(name), n_docs=written["n"])
            except NotDates as error:
                # A column called "day" or "time" need not have been meant as dates.
                reasons += [str(error)] * bool(self.named or (len(written) and DATE_IN_NAME.search(name)))
            except InputError as error:
                reasons.append(str(error))
                break
        if self.passed_over and not self.named:
            names = ", ".join(map(repr, sorted(self.passed_over)))
            reasons.append(f"Those in {names} may be of something other than the documents. {NAME_ONE}")
        if reasons:
            notify(f"The report has no dates. {' '.join(reasons)}")
        return replace(self, written={})

    def dates(self, docs: pd.DataFrame) -> pd.Series:
        assert self.days is not None
        return look_up(written_days(docs.reindex(columns=[self.days.name]).iloc[:, 0]), self.days)

    def columns(self, docs: pd.DataFrame) -> pd.DataFrame:
        """Those of a part. One whose name is taken gets a trailing `_`."""
        table = docs.rename(columns=str).reindex(columns=list(self.types)).astype(self.types)
        if self.named not in (None, "date") or (self.days is not None and self.days.name == "date"):
            table = table.drop(columns="date", errors="ignore")
        table = table.rename(columns={name: f"{name}_" for name in OWN_COLUMNS})
        return table if self.days is None else pd.concat([self.dates(docs).to_frame("date"), table], axis=1)
