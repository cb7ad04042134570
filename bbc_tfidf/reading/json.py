"""Records in JSON, and an article that is one of them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading.chats import slack_messages
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.decoding import plain_line_ends
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.reader import Document, Reading, headed


def read_article(data: bytes, reading: Reading) -> Iterator[Document]:
    records = json_records(reading.decode(data))
    if any(record.get("type") == "message" and "ts" in record for record in records):
        yield from slack_messages(records, reading)
        return
    for record in records:
        names, values = list(record), list(map(_joined, record.values()))
        try:
            roles = reading.options.columns.find(names, "", lambda i: type(values[i]) is not str, True)  # noqa: B023
        except InputError:
            roles = {}
        if not roles or not isinstance(values[roles["text"]], str | None):
            raise Unreadable("JSON with no field that is plainly the text")
        roles = {role: i for role, i in roles.items() if role in ("text", "title", "category")}
        found = {role: str(values[i] or "") for role, i in roles.items()}
        others = {name: record[name] for i, name in enumerate(names) if i not in roles.values()}
        yield others | found | {"text": plain_line_ends(headed(found.get("title", ""), found["text"]))}


def _joined(value: Any) -> Any:
    """A text may be a list of paragraphs."""
    return "\n\n".join(value) if isinstance(value, list) and all(type(i) is str for i in value) else value


def json_records(text: str) -> list[dict[str, Any]]:
    """The objects of JSON Lines, of an array, or of the one list in an object such as {"articles": [...]}."""
    # Not strict, so that a tab typed inside a string is a tab. Files joined end to end leave marks between.
    decoder, gap, values, place = json.JSONDecoder(strict=False), re.compile(r"[\s\ufeff]*"), [], 0
    try:
        while (place := gap.match(text, place).end()) < len(text):  # type: ignore[union-attr]
            value, place = decoder.raw_decode(text, place)
            values += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        raise Unreadable(f"line {error.lineno:,} is not JSON ({error.msg.removesuffix(' at')})") from None
    except (ValueError, RecursionError):
        raise Unreadable("a number is too long, or the nesting too deep") from None
    if not all(isinstance(value, dict) for value in values):
        raise Unreadable('a record is not an object such as {"text": "..."}')
    if len(values) == 1 and text.lstrip()[:1] == "{" and "text" not in Columns().roles_named(values[0]):
        lists = [
            v for v in values[0].values() if v and isinstance(v, list) and all(type(i) is dict for i in v)
        ]
        return next((rows for rows in lists if "text" in Columns().roles_named(rows[0])), values)
    return values
