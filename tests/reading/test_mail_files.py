"""A mail's people and thread, the files that mails are kept in, and the files that they carry."""

import os

import pandas as pd
import pytest
from compressed_rtf import compress

from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading import formats, limits, parts
from bbc_tfidf.reading.load import load
from bbc_tfidf.reading.source import open_source
from tests.reading.samples import docx, mail, msg, paragraphs, pdf

MARK = b"From a@example.org Mon Jan  4 10:00:00 2021\n"
SHARED = ["date", "date_utc", "sender", "recipients", "thread"]


def carrying(files, subject="Deeds", body="See"):
    message = mail(subject, body)
    message["To"] = "bo@example.org"
    for name, data in files.items():
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return bytes(message)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ('"Lee, Ann" <Ann.Lee@Example.org>', "ann.lee@example.org"),
        ("ann at example.org (Ann Lee)", "ann@example.org"),
        ('"ann@old.org" <ann@example.org>', "ann@example.org"),
        (
            "k..lee@a.org, e-mail <.bo@a.org>,\n\t'cy@a.org', K..Lee@a.org",
            "k..lee@a.org; .bo@a.org; cy@a.org",
        ),
        ("=?utf-8?q?Ren=C3=A9?=; Zoë; nobody:;", "rené; zoë"),
        ("Ann Lee [mailto:ann@example.org]", "ann@example.org"),
    ],
)
def test_a_person_has_one_spelling(write, read_here, written, kept):
    docs = read_here(write("a.eml", f"From: {written}\nTo: {written}\nCc: cc@a.org\nBcc: CC@a.org\n\nx"))
    assert (docs.sender.item(), docs.recipients.item()) == (kept, f"{kept}; cc@a.org")


def test_a_long_list_of_recipients_is_whole(write, read_here):
    everyone = [f"person{n}@example.org" for n in range(900)]
    path = write("a.txt", f"Message-ID: <1@a>\nFrom: a@a.org\nTo: {', '.join(everyone)}\nSubject: One\n\nx")
    assert read_here(path).recipients.item().split("; ") == everyone


def test_a_thread_joins_a_mail_and_its_replies(tree, read_here):
    headers = ["Subject: Fire drill", "Subject: RE: Fw:  fire drill", "Subject: Re: [staff] AW: Fire drill"]
    headers += [
        "Subject: Review: fire drill",
        "Message-ID: <1@ann>",
        "Subject: Re:\nReferences: <1@ann> <2@b>",
    ]
    threads = read_here(tree({f"{n}.eml": f"{h}\n\nx" for n, h in enumerate(headers)})).thread
    assert pd.factorize(threads)[0].tolist() == [0, 0, 0, 1, 2, 2]
    assert "ann" not in threads["5"]


@pytest.mark.parametrize("name", ["1.txt", "1.", "1.msg"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "headers",
    [
        "Message-ID: <1@a>\nFrom: Ann\nX-Folder: Sent",
        "From: ann@example.org\nDate: 4 Jan 2021 10:00",
        "From:\tAnn Lee\nSent:\tMonday, January 4, 2021 2:30 PM",
        "Return-Path: <a@a.org>\n" + "Received: from a by b\n" * 400 + "From: Ann",
    ],
    ids=["enron", "bare", "outlook", "relayed"],
)
def test_a_mail_is_told_by_its_headers(zipped, read_here, name, encoding, headers):
    content = f"{headers}\nSubject: One\n\nx".replace("\n", "\r\n").encode(encoding)
    assert read_here(zipped({name: content})).text.item() == "One\n\nx"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("memo", "To: All staff\nFrom: The Director\nSubject: Parking\n\nx"),
        ("a.txt", "From: ann@example.org\nSubject: Parking\nAction: move the cars\n\nx"),
        ("a.txt", "From: ann@example.org\nDate: 4 January 2021\nSubject: Parking\n\nx"),
        ("a.txt", "From: ann@example.org\nSubject: Parking\nShe read no further.\nTo: be continued"),
        ("a.txt", "Chapter: 1\n\nMessage-ID: <1@a>\nFrom: ann@example.org\nSubject: Parking\n\nx"),
    ],
)
def test_a_memo_or_a_story_loses_nothing(write, read_here, name, text):
    assert read_here(write(name, text)).text.item() == text


def test_enrons_mails_are_mails(shared, tree, read_here):
    table = pd.read_parquet(shared / "data" / "mail" / "enron.parquet")
    docs = read_here(tree({f"{r.Index}.txt": f"{r.headers}\n{r.body}" for r in table.itertuples()}))
    assert docs.sender.str.fullmatch(r"\S+@\S+").sum() == docs.date.count() == len(table)


@pytest.mark.parametrize("top", [None, "", "Maildir/"])
def test_a_maildir(tree, zipped, read_here, top):
    mails = ["cur/1700000000.M1.host.md,S=9;2,RS", "new/1700000001.M2.host.pl", ".Sent/cur/3.host.zip!2,S"]
    mails += ["new/1700000000.M1.host.md"]
    others = ["tmp/1700000002.M3.host", "dovecot-uidlist", ".Sent/maildirfolder", ".Drafts/dovecot.index"]
    files = dict.fromkeys([*mails, *others, "cur/._1", ".git/cur/a.txt"], "Subject: One\n\nx")
    docs = read_here(tree(files) if top is None else zipped({top + name: x for name, x in files.items()}))
    ids = ["1700000000.M1.host.md", "1700000001.M2.host.pl", "new-1700000000.M1.host.md"]
    assert docs.category.to_dict() == dict.fromkeys(ids, "") | {"Sent/3.host.zip": "Sent"}
    assert set(docs.text) == {"One\n\nx"}


def test_other_folders_may_be_called_new(tree, read_here):
    names = ["cur/a.txt", "new/1700000000.1.txt", "subscriptions", "tmp/c.txt"]
    assert read_here(tree(dict.fromkeys(names, "x"))).category.tolist() == ["cur", "new", "", "tmp"]


def test_attachments_are_documents_that_name_their_mail(tree):
    files = {"deed.pdf": pdf(["The deed"]), "bad.docx": b"x", "C:\\a\\deed.docx": docx(paragraphs(["Draft"]))}
    files |= {"logo.png": b"x", "sums.csv": b"text\nx", "card.vcf": b"BEGIN:VCARD", "scan": pdf(["Scan"])}
    box = MARK + carrying({}) + b"\n" + MARK + carrying(files)
    note = carrying({"old.eml": carrying({"a.txt": b"Inner"})}, "", "")
    source = open_source(tree({"law/inbox.mbox": box, "note.eml": note}))
    docs, record = source.whole.read()
    assert docs.mail.fillna("").to_dict() == {
        **dict.fromkeys(["law/inbox/1", "law/inbox/2", "note"], ""),
        **{f"law/inbox/2/{end}": "law/inbox/2" for end in ("1-deed.pdf", "3-deed.docx", "7-scan")},
        **dict.fromkeys(["note/1-old.eml", "note/1-old.eml/1-a.txt"], "note"),
    }
    assert docs.text["law/inbox/2/1-deed.pdf"].strip() == "The deed"
    assert len(docs[docs.category == "law"][SHARED].dropna().drop_duplicates()) == 1
    assert docs[docs.category == "law"][SHARED].notna().all(axis=None)
    left_out = [entry.path.removeprefix("law/inbox.mbox/") for entry in record.skipped]
    assert left_out == ["bad.docx", "logo.png", "sums.csv", "card.vcf"]
    apart = pd.concat(part.read()[0] for part in source.parts(1))
    pd.testing.assert_frame_equal(apart, docs, check_like=True)


def test_an_attached_text_is_in_the_encoding_of_its_label(write, read_here):
    message = mail("One", "x")
    message.add_attachment("да", charset="cp866", filename="a.txt")
    assert read_here(write("a.eml", bytes(message))).text["a/1-a.txt"].strip() == "да"
    unlabelled = bytes(message).replace(b'charset="cp866"', b"")
    assert "a" in open_source(write("a.eml", unlabelled), encoding="ascii").whole.read()[0].index


def test_a_saved_web_page_has_no_sender(write, read_here):
    assert "sender" not in read_here(write("a.mht", "From: <Saved by Blink>\nSubject: One\n\nx"))


def test_attachments_are_bounded(write, read_here, monkeypatch):
    data = b"Subject: Last\n\nx"
    for _ in range(8):
        data = carrying({"a.eml": data})
    with pytest.warns(Notice, match="attached to a mail"):
        assert len(read_here(write("a.eml", data))) == 1 + limits.ATTACHED_DEPTH
    monkeypatch.setattr(limits, "LETTERS", limits.Allowance("letters", 1000, 0))
    with pytest.warns(Notice, match="over 1,000 letters"):
        assert len(read_here(write("b.eml", carrying({"a.txt": b"x" * 600, "b.txt": b"x" * 600})))) == 2


def test_an_attachment_that_crashes_its_reader_costs_no_mail(write, monkeypatch):
    def read_files(files, options, plain_only=False):
        if options.attachments and not plain_only:
            os._exit(1)
        yield from formats.read_files(files, options, plain_only)

    monkeypatch.setattr(parts, "read_files", read_files)
    with pytest.warns(Notice, match=r"deed\.pdf"):
        assert list(load(write("a.mbox", MARK + carrying({"deed.pdf": b"x"}))).index) == ["a/1"]


@pytest.mark.parametrize(
    "body",
    [
        {0x1000: "да<https://example.org>"},
        {0x1000: "да".encode("cp866"), 0x3FFD: 866},
        {0x1013: "<p>да".encode()},
        {0x1009: compress(rb"{\rtf1\ansicpg1251\fromhtml1{\*\htmltag <p>}\'e4\'e0}")},
    ],
    ids=["text", "code page", "html", "rtf"],
)
def test_outlooks_bodies(write, read_here, body):
    assert read_here(write("a.msg", msg({0x37: "One"} | body))).text.item().strip() == "One\n\nда"


def test_outlooks_people_dates_and_attachments(tree, read_here):
    sent = {0x37: "RE: One", 0x1000: "See", 0xC1F: "/O=FIRM/CN=ANN", 0xC1A: "Ann Lee", 0x39: 1325424 * 10**11}
    sent["__recip_version1.0_#00000000"] = {0x3003: "/O=FIRM/CN=BO", 0x39FE: "Bo@a.org"}
    inner = {
        0x37: "Old",
        0x1000: "this",
        "__attach_version1.0_#00000000": {0x3707: "a.txt", 0x3701: b"x" * 4096},
    }
    received = sent | {0x7D: "From: Ann <ann@a.org>\r\nDate: 4 Jan 2021 19:00 -0500\r\n\r\n"}
    received["__attach_version1.0_#00000000"] = {"__substg1.0_3701000D": inner}
    docs = read_here(tree({"a.msg": msg(sent), "b.msg": msg(received)}))
    assert docs[["sender", "recipients", "thread", "date"]].T.to_dict("list") == {
        "a": ["ann lee", "bo@a.org", "one", pd.Timestamp("2021-01-04 13:20")],
        "b": ["ann@a.org", "bo@a.org", "one", pd.Timestamp("2021-01-04 19:00")],
        "b/1-a.txt": ["ann@a.org", "bo@a.org", "one", pd.Timestamp("2021-01-04 19:00")],
    }
    assert docs.text["b"] == "RE: One\n\nSee\n\nthis"


@pytest.mark.parametrize("data", [b"words", msg({0x37: "One"})[:5000], msg({})], ids=["text", "cut", "empty"])
def test_a_damaged_outlook_file_is_named(write, read_here, refusal, data):
    assert "not a mail that Outlook saved" in refusal(read_here, write("a.msg", data))


def test_real_outlook_files(shared, read_here):
    folder = shared / "data" / "formats"
    assert "中文測試" in read_here(folder / "testMSG_chinese.msg").text.item()
    assert read_here(folder / "testMSG_forwarded.msg").sender.item() == "paul@metajure.com"


@pytest.mark.parametrize(
    "rest",
    ["Subject: Lease\nWe accept.\nFrom: Bo\n\nWill you?", "Re: Lease\nSummary: Rent is owed.\n\nSee above."],
)
def test_a_memo_that_opens_as_outlook_does_loses_nothing(write, read_here, rest):
    memo = f"From: Ann Lee\nSent: Monday, March 1, 2021 3:15 PM\nTo: Bo\n{rest}"
    assert read_here(write("a.txt", memo)).text.tolist() == [memo]
