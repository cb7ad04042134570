"""Mails read as a mail program shows them."""

import base64
import io
import quopri
from datetime import UTC, datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading.columns import Columns
from bbc_tfidf.reading.files import File
from bbc_tfidf.reading.mail import read_mail, read_mailbox
from bbc_tfidf.reading.reader import Options, Reading

MARK = "From a@example.org Mon Jan  4 10:00:00 2021\n"
MIXED = "Content-Type: multipart/mixed; boundary={0}\n\n--{0}\n".format


def read(content, reader=read_mail):
    """The documents, and the names of what was left out."""
    reading = Reading(File("a", "", 0), Options(None, Columns()))
    documents = list(reader(io.BytesIO(content.encode() if isinstance(content, str) else content), reading))
    return documents, [skipped[0] for skipped in reading.skipped]


def texts(content, reader=read_mail):
    return [document["text"].strip() for document in read(content, reader)[0]]


def word(label, data):
    return f"=?{label}?B?{base64.b64encode(data).decode()}?="


@pytest.mark.parametrize(
    ("options", "body", "shown"),
    [
        ("format=flowed", "one \ntwo\nthree", "one two\nthree"),
        ('Format="Flowed"; DelSp=Yes', "har \nbour  \nopens", "harbour opens"),
        ("format=flowed; delsp=yes", "> har \n> bour \n>> deep \nmine", "> harbour\n>> deep\nmine"),
        ("format=flowed", "a \n From b\n >c \nd", "a From b\n>c d"),
        ("format=flowed; delsp=yes", "bye \n-- \nAnn", "bye\n-- \nAnn"),
        ("delsp=yes", "one \ntwo", "one \ntwo"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_flowed_lines_are_joined(options, body, shown, end):
    assert texts(f"Content-Type: text/plain; {options}\n\n{body}".replace("\n", end)) == [shown]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_a_mail_or_mailbox_may_be_saved_again_in_unicode(encoding):
    mail = "Subject: Café\r\nContent-Type: text/plain; charset=koi8-r\r\n\r\nМост\r\n"
    assert texts(mail.encode(encoding)) == ["Café\n\nМост"]
    assert texts(((MARK + mail) * 2).encode(encoding), read_mailbox) == ["Café\n\nМост"] * 2


@pytest.mark.parametrize("header", ["Content-Type: text/plain; charset=ISO-2022-JP\n", ""])
def test_japanese_mail_keeps_vendor_characters(header):
    assert texts(f"Subject: \x1b$B2q5D\x1b(B\n{header}\n\x1b$B-!M=;;\x1b(B") == ["会議\n\n①予算"]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (word("windows-874", "ประชุม".encode("cp874")), "ประชุม"),
        (word("utf-8", "会議".encode()[:4]) + "\n " + word("UTF-8", "会議".encode()[4:]), "会議"),
        ("Re: =?latin1*fr?q?c=9Cur_?= =?koi8-r?Q?=C4=C1?= now", "Re: cœur да now"),
        ("=?utf-8?b?w6k?= =?", "é =?"),
        ("=?unicode_escape?q?\\x41?=", "\\x41"),
        ("a =?utf-8?b?w?=", "a"),
        ("a =?utf-8?q?=00=01?=", "a"),
    ],
)
def test_subjects_and_file_names_are_decoded(written, shown):
    mail = f'Subject: {written}\nContent-Disposition: attachment; filename="{written}"\n\nx'
    [document], _ = read(mail)
    assert (document["title"], document["attached"][0][0].strip()) == (shown, shown)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("filename*0*=windows-874''%A1; filename*1*=%D2.pdf", "กา.pdf"),
        ("filename*=unicode_escape''%5Cx41", "\\x41"),
        ("filename*=a; filename*0=b", "unnamed.txt"),
    ],
)
def test_a_file_name_may_carry_its_own_label(written, shown):
    assert read(f"Content-Disposition: attachment; {written}\n\nx")[0][0]["attached"] == [(shown, b"x")]


def test_a_bare_subject_is_in_the_encoding_of_the_body():
    mail = f"Subject: да\n{MIXED('b')}Content-Type: text/plain; charset=cp866\n\nнет\n--b--"
    assert texts(mail.encode("cp866")) == ["да\n\nнет"]


@pytest.mark.parametrize(
    ("packing", "pack"), [("BASE64 ", base64.encodebytes), ("quoted-printable", quopri.encodestring)]
)
def test_an_attached_mail_gives_its_own_words(packing, pack):
    inner = pack("Content-Type: text/html; charset=utf-8\n\n<p>The café".encode()).decode()
    headers = f"Content-Type: message/rfc822\nContent-Transfer-Encoding: {packing}\n"
    assert texts(f"{MIXED('b')}\nSee\n--b\n{headers}\n{inner}\n--b--") == ["See\n\nThe café"]


DATES = {
    "Mon, 4 Jan 2021 23:30:00 -0500": (datetime(2021, 1, 4, 23, 30), datetime(2021, 1, 5, 4, 30, tzinfo=UTC)),
    "4 Jan 2021 00:00 -0000": (datetime(2021, 1, 4), datetime(2021, 1, 4, tzinfo=UTC)),
    "4 Jan 2021 00:00": (datetime(2021, 1, 4), None),
    "4 Jan 2021 00:00 +9999": (datetime(2021, 1, 4), None),
    "31 Dec 9999 23:00 -0500": (datetime(9999, 12, 31, 23), None),
    "2021-01-04T23:30:00-05:00": (datetime(2021, 1, 4, 23, 30), datetime(2021, 1, 5, 4, 30, tzinfo=UTC)),
    "2021-01-04 23:30": (datetime(2021, 1, 4, 23, 30), None),
    "31 Feb 2021 10:00 +0000": (None, None),
    f"1 Feb {10**30} 10:00 +0000": (None, None),
    "Monday, January 4, 2021 2:30 PM": (datetime(2021, 1, 4, 14, 30), None),
    "soon": (None, None),
}


def test_a_mails_date_is_as_its_sender_wrote_it_and_a_bad_one_costs_nothing(write, read_here):
    docs = read_here(write("a.mbox", "".join(f"{MARK}Date: {date}\n\nx\n\n" for date in DATES)))
    dates = [tuple(None if pd.isna(v) else v for v in row) for row in docs[["date", "date_utc"]].to_numpy()]
    assert dates == list(DATES.values())


@pytest.mark.parametrize(
    "header",
    ["no colon here", "To: <a@[", "Content-Type: text/plain charset=x", "Content-Type: text/plain; a*"],
)
def test_a_bad_header_costs_nothing(header):
    assert texts(f"{MARK}{header}\nSubject: One\n\nx\n\n" * 2, read_mailbox) == ["One\n\nx"] * 2


def test_a_mail_that_is_not_text_costs_only_itself():
    documents, left_out = read(f"{MARK}To: a\n\n\1\2\3\n{MARK}To: a\n\nx", read_mailbox)
    assert ([document["text"].strip() for document in documents], left_out) == (["x"], ["a/mail 1"])


@pytest.mark.parametrize(
    "separator",
    [
        "From - Mon Jan 04 10:00:00 2021",
        "From 1688000000000000000@xxx Mon Jan 04 10:00:00 +0000 2021",
        "From MAILER-DAEMON Mon Jan  4 10:00 EST 2021",
        "From ann at example.org  Mon Jan  4 10:00:00 2021",
        "From a@example.org Mon, 4 Jan 2021 10:00:00 +0100",
        "From a@example.org",
        "From -8412345678901234567",
        "From ",
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_separators_of_mail_programs(separator, end):
    box = f"{separator}\nX-Status: 1\nSubject: One\n\nx\n" * 2
    assert texts(box.replace("\n", end), read_mailbox) == ["One\n\nx"] * 2


@pytest.mark.parametrize(
    "body",
    [
        "From 9:00 to 10:30 we meet.\nLunch: soup",
        "From 9:00 to 10:30\nSubject: budget",
        "From 4 Jan 2021 at 10:30\nTo: noon",
        f"{MARK}is how a mailbox starts.",
    ],
)
def test_a_line_of_prose_is_no_separator(body):
    assert texts(f"{MARK}To: a\n\nPlan\n\n{body}\n\n" * 2, read_mailbox) == [f"Plan\n\n{body}"] * 2


def test_parts_nested_too_deeply_are_named(write, read_here):
    with pytest.warns(Notice, match="attached to a mail"):
        docs = read_here(write("a.eml", "Subject: One\n" + "Content-Type: message/rfc822\n\n" * 5000 + "x"))
    assert docs.text.item().strip() == "One"


def test_deep_nesting_and_huge_headers_are_quick(write, under_a_cap):
    mails = [
        "".join(map(MIXED, range(20_000))),
        "Content-Type: message/rfc822\nContent-Transfer-Encoding: quoted-printable\n\n" * 5000,
        'Content-Type: text/plain; a="' + ";" * 10**6,
        "Date: " + "(" * 10**6,
        "To: " + "a" * 300_000 + " a@b" + " '" * 50_000 + "\nCc: " + "a@" * 200_000,
        "".join(f"X{n}: y\nDate: y\n" for n in range(100_000)) + MIXED("b") + "\n--b\n" * 10_000,
        "\n" + "[cid:" * 200_000,
        "Content-Type: text/plain; format=flowed\n\n" + "a \n" * 300_000,
        "\n" + MARK * 50_000 + "From " + "2021 1:11 " * 100_000 + "x",
    ]
    mails = [f"Subject: One\n{mail}" for mail in mails] + ["Subject: One" + " =?utf-8?q?a?=\n" * 100_000]
    lines = under_a_cap(*(write(f"{n}.mbox", MARK + mail) for n, mail in enumerate(mails)))
    assert [line[:5] for line in lines] == ["['One"] * len(mails)


SCRAPS = [MIXED("b"), *"\n;=*'\"\0é", "--b\n", "Subject: ", "Date: ", "4 Jan 2021 10:00", "=?utf-7?q?", "?="]
SCRAPS += ["Content-Type: ", "message/rfc822", "text/plain", "charset", "name", "format=flowed", "\x1b$B"]
SCRAPS += ["Content-Transfer-Encoding: base64\n"]


@given(st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join))
def test_no_mail_harms_its_neighbours(scraps):
    sound = f"\n{MARK}Subject: One\n\nx\n"
    first, *_, last = texts(f"{sound}{MARK}To: a\n{scraps}{sound}", read_mailbox)
    assert first == last == "One\n\nx"


def test_real_mails_in_a_mailbox_read_as_they_do_alone(shared):
    table = pd.read_parquet(shared / "data" / "mail" / "enron.parquet")
    mails = [f"{row.headers.strip()}\n\n{row.body}\n" for row in table.itertuples()]
    assert texts(MARK + MARK.join(mails), read_mailbox) == [texts(mail)[0] for mail in mails]
