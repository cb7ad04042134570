"""What a read left out or guessed, and what the user is told of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, Literal, NamedTuple

from bbc_tfidf.base.errors import InputError, notify
from bbc_tfidf.reading.decoding import WESTERN

NAMED = ("text", "id", "category", "title")
MOST_NAMED, MOST_KINDS = 3, 10
# What was read is a small part of the source beside this many times as many lost files, or files of any kind.
LOST_RATIO, ANY_RATIO = 4, 20


class Skipped(NamedTuple):
    """A file that was not read. A "quiet" one needs no note, and a "lost" one may have held documents."""

    path: str
    reason: str
    level: Literal["quiet", "noted", "lost"] = "lost"


@dataclass
class Record:
    """What happened to a source, or to a part of it."""

    source: str
    n_read: int = 0
    """Documents in files of their own or in mailboxes, and tables."""
    n_documents: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    encodings: dict[str, str] = field(default_factory=dict)
    """The encoding of each file for which it was guessed."""
    columns: list[tuple[str, str]] = field(default_factory=list)
    """Those of each table's `Reading`."""
    repeated_rows: int = 0
    n_lists: int = 0
    """Lone text files that seem to have an answer on each line."""
    unfit_ids: list[str] = field(default_factory=list)
    """The documents that `fields` does not fit."""
    metadata_ids: list[str] = field(default_factory=list)
    matched_ids: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        """The entries for `run.json`."""
        used = sorted(set(self.columns))
        return {
            "columns": {role: ", ".join(name for own, name in used if own == role) or None for role in NAMED},
            "skipped": [{"path": path, "reason": reason} for path, reason, _ in sorted(self.skipped)],
            "guessed_encodings": dict(sorted(Counter(self.encodings.values()).items())),
            "repeated_rows": self.repeated_rows,
            "unmatched_metadata": sorted(set(self.metadata_ids).difference(self.matched_ids)),
        }


def merge(records: Iterable[Record]) -> Record:
    """The record of a source, from those of all its parts."""
    whole = Record("")
    for record in records:
        whole.source = record.source
        whole.encodings |= record.encodings
        for name in vars(whole).keys() - {"source", "encodings"}:
            vars(whole)[name] += vars(record)[name]
    return whole


def for_readers(skipped: Iterable[Skipped]) -> list[tuple[str, str]]:
    """What others are told of the files that were left out. Those that the owner may not know of get no name.

    >>> for_readers([Skipped(".a", "hidden", "quiet"), Skipped("b.doc", "damaged")])
    [('b.doc', 'damaged'), ('1 file', 'hidden')]
    """
    unnamed = Counter(entry.reason for entry in skipped if entry.level != "lost")
    counted = [(f"{n:,} file{'s' * (n > 1)}", reason) for reason, n in sorted(unnamed.items())]
    return [entry[:2] for entry in sorted(skipped) if entry.level == "lost"] + counted


def announce(record: Record, is_split: bool = False) -> None:
    """Give the notices that a whole source's record calls for, or refuse if too little of it was read."""
    source, entries = record.source, record.as_json()
    noted = sorted(entry for entry in record.skipped if entry.level != "quiet")
    lost = [entry for entry in noted if entry.level == "lost"]
    if not record.n_documents and len(lost) == 1:
        raise unreadable(lost[0].path, lost[0].reason)
    if not record.n_documents and not lost:
        raise InputError(f"{source!r} has no rows. Give a table with a row for each document.")
    is_stray = record.n_read < 3 and len(noted) > ANY_RATIO * record.n_read
    if is_stray or len(lost) > LOST_RATIO * record.n_read:
        raise InputError(
            f"Only {record.n_read:,} of the {record.n_read + len(noted):,} files in {source!r} can be read. "
            f"The rest are {by_kind(noted)}. Convert them, or put the readable ones in a folder of their own."
        )
    if len(record.unfit_ids) >= record.n_documents:
        raise InputError(
            f"The fields fit no document's id, such as {record.unfit_ids[0]!r}. "
            "Write the id with each part that varies as a name in braces."
        )
    if noted:
        notify(f"Left out {len(noted):,} file{'s' * (len(noted) > 1)} of {source!r}: {by_kind(noted)}.")
    if guesses := [f"{name} ({n:,})" for name, n in entries["guessed_encodings"].items() if name != WESTERN]:
        notify(f"The encoding of some files was guessed: {', '.join(guesses)}. --encoding sets another.")
    if record.n_lists and record.n_documents == 1 and not is_split:
        notify(f"{source!r} is one document. If each line is one, give --split line, or split(docs, 'line').")
    if record.repeated_rows:
        notify(f"Left out {record.repeated_rows:,} row(s) with the same id and text as an earlier one.")
    if unfit := record.unfit_ids:
        notify(f"The fields do not fit {len(unfit):,} id(s), and are missing there: {named(unfit)}.")
    if unmatched := entries["unmatched_metadata"]:
        notify(f"{len(unmatched):,} id(s) in the metadata match no document: {named(unmatched)}.")


def unreadable(name: object, reason: str) -> InputError:
    if "--ocr" in reason:
        return InputError(f"Cannot read {str(name)!r}: {reason}.")
    remedy = "Split it, or unpack it if you trust it" if "limit" in reason else "Mend it, or save it again"
    return InputError(f"Cannot read {str(name)!r}: {reason}. {remedy}.")


def by_kind(skipped: Iterable[Skipped]) -> str:
    """How many files of each suffix were left out, why, and the first of their names."""
    groups = defaultdict(list)
    for path, reason, _ in sorted(skipped, key=lambda entry: entry.level):
        suffix = PurePosixPath(path).suffix.lower()
        groups[suffix if suffix[1:].isalnum() else "other", reason].append(path)
    said = [f"{len(paths):,} {kind} ({reason}: {named(paths)})" for (kind, reason), paths in groups.items()]
    return "; ".join(said[:MOST_KINDS]) + "; and other kinds" * (len(said) > MOST_KINDS)


def named(names: Sequence[object]) -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(map(repr, names[:MOST_NAMED])) + more
