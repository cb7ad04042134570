"""The columns that describe a report's documents beyond their titles: dates, fields, and others if asked."""

from dataclasses import dataclass, replace

import pandas as pd

from bbc_tfidf.errors import InputError, notify
from bbc_tfidf.reading.dates import NotDates, date_columns, look_up, read_days, written_days
from bbc_tfidf.reading.documents import COLUMNS
from bbc_tfidf.reading.metadata import field_names
from bbc_tfidf.report.settings import Settings

OWN_COLUMNS = ("length", "n_terms", "cloud", "date")


@dataclass(frozen=True)
class Described:
    """What some parts hold. All must get the same columns, and dates are judged as a whole."""

    types: dict[str, str]
    """Of the columns to keep."""
    written: dict[str, set[str]]
    """The distinct days in each column that may hold the dates, likeliest column first."""
    days: pd.Series | None = None
    """Once settled: the date of each of those, under the name of the column that was chosen."""

    @staticmethod
    def of(docs: pd.DataFrame, settings: Settings) -> "Described":
        others = docs.drop(columns=list(COLUMNS))
        fields = field_names(settings.reading.get("fields"))
        kept = others if settings.keep_columns else others.filter(fields)
        types = {
            str(name): str(kind) if kind.kind in "iufbM" else "str" for name, kind in kept.dtypes.items()
        }
        return Described(types, {name: set(_days(others[name]).dropna()) for name in date_columns(others)})

    @staticmethod
    def merge(parts: "list[Described]") -> "Described":
        types, written = dict(parts[0].types), dict(parts[0].written)
        for part in parts[1:]:
            for name in types | part.types:
                types[name] = types[name] if types.get(name) == part.types.get(name) else "str"
            written |= {name: days | written.get(name, set()) for name, days in part.written.items()}
        return Described(types, written)

    def settled(self, language: str) -> "Described":
        """With the dates read. Where they could be read two ways, the report has none, and says why."""
        for name, written in self.written.items():
            try:
                return replace(self, written={}, days=read_days(written, name, language).rename(name))
            except NotDates:
                continue
            except InputError as error:
                notify(f"The report has no dates. {error}")
                break
        return replace(self, written={})

    def dates(self, docs: pd.DataFrame) -> pd.Series:
        assert self.days is not None
        return look_up(_days(docs.reindex(columns=[self.days.name]).iloc[:, 0]), self.days)

    def columns(self, docs: pd.DataFrame) -> pd.DataFrame:
        """Those of a part. One whose name is taken gets a trailing `_`."""
        table = docs.rename(columns=str).reindex(columns=list(self.types)).astype(self.types)
        if self.days is None:
            return table.rename(columns={name: f"{name}_" for name in OWN_COLUMNS[:-1]})
        table = table.drop(columns=["date"] * (self.days.name == "date"), errors="ignore")
        table = table.rename(columns={name: f"{name}_" for name in OWN_COLUMNS})
        return pd.concat([self.dates(docs).to_frame("date"), table], axis=1)


def _days(values: pd.Series) -> pd.Series:
    """A column called "time" may hold lists, or anything else."""
    return written_days(values.astype("str") if values.dtype == object or values.isna().all() else values)
