"""The messages of WhatsApp and Slack."""

import html
import json
import re
import zipfile
from contextlib import suppress
from datetime import UTC, datetime, time
from functools import lru_cache
from pathlib import Path
from typing import Any

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading import limits
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.files import READ_ERRORS, File, open_file, read_all
from bbc_tfidf.reading.reader import Document, Options, Reading
from bbc_tfidf.reading.record import Skipped

# "[3/4/21, 9:05:00 PM] " on an iPhone, and "03.04.2021, 21:05 - " on Android.
STAMP = re.compile(
    r"(?m)^(?P<mark>[\u200e\u200f]*)\[?(?P<day>\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4})(?P<before>[^\d\n]{1,12})"
    r"(?P<hour>\d\d?)[:.](?P<minute>[0-5]\d)(?:[:.](?P<second>[0-5]\d))?"
    r"(?P<after>[^\d\n\]-]{0,16}?)(?:\]|\s[-–])\s"
)
INVISIBLE = "[\u200e\u200f\u202a-\u202e\u2066-\u2069]"
AFTERNOON, MORNING = (
    r"(?i)\bp\.?\s?m|nachm|abends|下午|晚上|午後|오후",
    r"(?i)\ba\.?\s?m\b|上午|凌晨|午前|오전",
)
# An iPhone starts whatever it writes itself with U+200E, in any language.
NOT_TYPED = (
    r"\A\u200e.*|\A.* • \u200e.*|<[^<>\n]{1,200}>$|\A\S+-WA\d+\.\w+ \(.+\)$|\A.* \(file attached\)$"
    r"|\A(?:This message was deleted|You deleted this message|Missed \w+ call|null|location: http\S+)\.?\Z"
    r"|\APOLL:$|^\u200e?OPTION: | \(\d+ votes?\)$|@\d{7,}|@\u2068.*?\u2069"
)
BY_WHATSAPP = r"(?m)\A.*(?:WhatsApp|end-to-end)|\u200e|: <[^<>\n]+>$"
SLACK_DAY = r"(?:.*/)?\d{4}-\d\d-\d\d\.json"
SLACK_SPEECH = (None, "thread_broadcast", "reply_broadcast", "me_message", "file_share", "bot_message")
# A link with a label, a mention or a bare link, and an emoji.
SLACK_MARKUP = r"<(?![@!#])[^<>|]*\|([^<>]*)>|<[^<>]*>|(?<!\d):[a-z\d_+'-]+:|:[a-z_+-][a-z\d_+'-]*:"


def whatsapp_messages(text: str, reading: Reading) -> list[Document]:
    """Where the file leaves the order of day and month in doubt, dates stay as written for --date-order."""
    if not STAMP.match(text := text.lstrip()):
        return []
    stamps, said = list(STAMP.finditer(text)), []
    for stamp, end in zip(stamps, [*(stamp.start() for stamp in stamps[1:]), None], strict=True):
        if line := re.match(r'(?s)([^:\n"“]{1,60}):(?:\s|$)(.*)', text[stamp.end() : end]):
            # On the line of an attachment, all but the caption follows that mark.
            words = re.sub(f"(?m){NOT_TYPED}" + "|\u200e.*" * bool(stamp["mark"]), "", line[2].strip())
            sender = re.sub(INVISIBLE, "", line[1]).strip("~ \xa0\u202f")
            said.append((stamp, sender, re.sub(INVISIBLE, "", words).strip()))
    senders = {sender for _, sender, _ in said}
    # Logs and diaries have such lines too. Those with no sender are dropped, which needs a sign of WhatsApp.
    is_marked = re.search(BY_WHATSAPP, text) and len(said) > len(stamps) / 2
    is_talk = len(senders) < len(said) and (is_marked or len(said) == len(stamps))
    is_talk = is_talk or bool(re.search("WhatsApp|_chat", reading.file.name))
    if not is_talk or any(re.search(r"\b(?:DEBUG|INFO|WARN(?:ING)?|ERROR)\b", name) for name in senders):
        return []
    from bbc_tfidf.reading.date_forms import read_together

    written, days = {stamp["day"]: stamp["day"] for stamp in stamps}, {}
    with suppress(InputError):
        days = dict(zip(written, read_together(written, "date", "en"), strict=True))
    messages = []
    for stamp, sender, words in said:
        hour, half = int(stamp["hour"]) % 24, stamp["before"] + stamp["after"]
        hour = (
            hour % 12 + 12 if re.search(AFTERNOON, half) else hour % 12 if re.search(MORNING, half) else hour
        )
        clock, day = time(hour, int(stamp["minute"]), int(stamp["second"] or 0)), days.get(stamp["day"])
        date = datetime.combine(day, clock) if day else f"{stamp['day']} {clock}"
        messages.append({"text": words, "sender": sender, "date": date})
    return _with_words(messages, len(stamps), reading)


def slack_days(files: list[File], packed: zipfile.ZipFile | None) -> list[File]:
    """Those that each hold a day of a channel. The largest speaks for all."""
    if days := [file for file in files if re.fullmatch(SLACK_DAY, file.name)]:
        with suppress(*READ_ERRORS), open_file(max(days, key=lambda day: day.n_bytes), packed) as stream:
            if re.search(rb'"type":\s*"message"', head := stream.read(100_000)) and b'"ts"' in head:
                return days
    return []


def slack_messages(records: list[dict[str, Any]], reading: Reading) -> list[Document]:
    """Slack gives no zone, so the dates are in UTC."""
    channel, zip_path = Path(reading.file.location).parent, reading.options.zip_path
    users, names, messages = channel.parent / "users.json", {}, []
    with suppress(*READ_ERRORS, KeyError, ValueError, TypeError):
        names = _slack_names(users, zip_path, (zip_path or users).stat().st_mtime_ns)
    for record in records:
        if record.get("subtype") in SLACK_SPEECH and "ts" in record:
            user = record.get("user") or record.get("username")
            text = re.sub(SLACK_MARKUP, lambda found: found[1] or "", record.get("text") or "")
            message = {
                "text": html.unescape(text).strip(),
                "category": channel.name,
                "sender": names.get(user) or (record.get("user_profile") or {}).get("real_name") or user,
                "thread": f"{channel.name}/{record.get('thread_ts', record['ts'])}",
                "date": datetime.fromtimestamp(int(float(record["ts"])), UTC).replace(tzinfo=None),
            }
            messages.append(message)
    return _with_words(messages, len(records), reading)


@lru_cache(1)
def _slack_names(path: Path, zip_path: Path | None, changed: int) -> dict[str | None, str]:
    """Read once for all the days, and again if it has `changed`."""
    file = File(path.name, path.as_posix(), limits.MB)
    with Options(None, Columns(), zip_path).open_zip() as packed, open_file(file, packed) as stream:
        users = json.loads(read_all(stream))
    return {
        user["id"]: user.get("real_name") or user.get("profile", {}).get("real_name") or user.get("name")
        for user in users
    }


def _with_words(messages: list[Document], n_entries: int, reading: Reading) -> list[Document]:
    if len(messages := [message for message in messages if message["text"]]) < n_entries:
        reading.skipped.append(Skipped(reading.file.name, "a chat's system lines and media", "quiet"))
    return messages
