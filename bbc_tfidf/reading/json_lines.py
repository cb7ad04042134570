"""JSON Lines. Arrow's reader is not used: it turns text into dates, and refuses a column of mixed types."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import IO

import pyarrow as pa

from bbc_tfidf.errors import InputError
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.strings import without_surrogates

HEAD_BYTES = 4096
# Not strict, so that a tab typed inside a string is read as a tab.
DECODER = json.JSONDecoder(strict=False)


def blocks(stream: IO[bytes]) -> Iterator[bytes]:
    """The stream in runs of whole lines."""
    block = stream.read(limits.BLOCK_BYTES)
    if not _can_cut(block):
        yield block + stream.read()
        return
    while block:
        yield block + stream.readline()
        block = stream.read(limits.BLOCK_BYTES)


def spans(stream: IO[bytes], n_bytes: int) -> list[range]:
    """The places of runs of whole lines, found without reading the lines between."""
    cuts = [0]
    if _can_cut(stream.read(HEAD_BYTES)):
        while stream.seek(cuts[-1] + limits.BLOCK_BYTES) < n_bytes:
            stream.readline()
            # No run may be wholly blank.
            if not (line := next((line for line in stream if line.strip()), None)):
                break
            cuts.append(stream.tell() - len(line))
    return [range(start, stop) for start, stop in pairwise([*cuts, n_bytes])]


def count_records(text: str, name: str) -> int:
    return len(_array(text, name)) if _is_array(text) else sum(1 for _ in _lines(text))


def read_records(text: str, name: str) -> pa.Table:
    """A row for each line that is not blank, or for each item if the text is one JSON array."""
    if _is_array(text):
        records = _array(text, name)
    else:
        records = [_record(line, number, name) for number, line in _lines(text)]
    keys = dict.fromkeys(key for record in records for key in record)
    if records and not keys:
        return pa.table({"text": pa.nulls(len(records))})
    columns = [_column([record.get(key) for record in records]) for key in keys]
    return pa.table(columns, names=list(map(without_surrogates, keys)))


def _can_cut(head: bytes) -> bool:
    """Whether each line is a record and each byte 10 a line end, which UTF-16 and arrays rule out."""
    head = head[:HEAD_BYTES]
    return b"\0" not in head and head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def _is_array(text: str) -> bool:
    return text[:HEAD_BYTES].lstrip().startswith("[")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    # splitlines() would also cut at U+2028 and others, which JSON allows inside a string.
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line and not line.isspace())


def _record(line: str, number: int, name: str) -> dict:
    # Files joined end to end leave a byte-order mark at the start of a line.
    record = _parse(line.removeprefix("\ufeff"), number, name)
    if not isinstance(record, dict):
        raise _not_records(name, number, "it is not an object")
    return record


def _array(text: str, name: str) -> list[dict]:
    records = _parse(text, 1, name)
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise _not_records(name, 1, "an item of the array is not an object")
    return records


def _parse(text: str, first_line: int, name: str) -> object:
    try:
        return DECODER.decode(text)
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise _not_records(name, first_line + error.lineno - 1, reason) from None
    except (ValueError, RecursionError):
        raise _not_records(name, first_line, "a number is too long, or the nesting too deep") from None


def _not_records(name: str, line: int, reason: str) -> InputError:
    return InputError(
        f'Line {line:,} of {name!r} is not a JSON record ({reason}). Give one {{"text": "..."}} on each line.'
    )


def _column(values: list[object]) -> pa.Array | pa.ChunkedArray:
    """The values in their own type if they share one, else all as strings."""
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError, UnicodeEncodeError):
        spelled = [value if isinstance(value, str | None) else json.dumps(value) for value in values]
        return pa.array(map(without_surrogates, spelled), pa.large_string())
