"""Exports give a document for each record, and subtitles their speech."""

import json
import shutil
import warnings
from email.message import EmailMessage

import pandas as pd
import pytest

from bbc_tfidf import split
from bbc_tfidf.base.errors import Notice
from bbc_tfidf.cli import main

NEXIS = (
    "{}\nThe Courier\n{}\nEdition 1\n\nCopyright 2023 Veldmark\nSection:\xa0NEWS\nLength:\xa090 words\n"
    "Highlight:\xa0Lead.\nBody\n\nOne.\nPage 2 of 2\nGraphic\nTwo.\nClassification\n\nLanguage:\xa0ENGLISH\n"
    "Load-Date:\xa0May 5, 2024\n\fEnd of Document\n"
)
COVER = "Job Number: 1\nDocuments (2)\n1. Tide up\nClient/Matter: -None-\n2. Mill shut\nNarrowed by:\nNews\n"
OLD_NEXIS = (
    "   1 of 2 DOCUMENTS\n\n   The Courier\n\n   {1}\n   Edition 1\n\n{0}\n\nBYLINE: Ann\nLee\n\n"
    "LENGTH: 90 words\n\nHIGHLIGHT: Lead.\n\nOne.\n\nTwo.\n\nLOAD-DATE: May 5, 2024\n\n   Copyright 2023\n\n"
)
FACTIVA = (
    "News\n{}\nBy Ann Lee and Bo Ray\n1,090 words\n{}\n09:30\nThe Courier\nCOUR\nEnglish\n"
    "(c) 2023 Veldmark\n\n"
    "Lead.\nPage 1 of 2 © 2024 Factiva, Inc. All rights reserved.\nOne.\nTwo.\n"
    "Document COUR000020230113ej1d0001g\n"
)
CODED = (
    "SE\tHome and abroad\nHD\t{}\nBY\tAnn Lee\nWC\t90 words\nPD\t{}\nSN\tThe Courier\nLA\tEnglish\n"
    "LP\tLead.\nTD\tOne.\nTwo.\nNS\tgcat : News\nPUB\tVeldmark\nAN\tDocument COUR000020230113ej1d0001g\n"
)


def days(docs):
    return [f"{day:%Y-%m-%d}" for day in docs.date]


@pytest.mark.parametrize(
    ("before", "layout", "after"),
    [
        ("", NEXIS, "About LexisNexis"),
        (COVER, NEXIS, ""),
        ("Download Request\n\n", OLD_NEXIS, ""),
        ("Tide up ........ 2\n", FACTIVA, "Search Summary"),
        ("", CODED, ""),
        ("", CODED.replace("\t", "\n"), ""),
        ("", CODED.replace("\t", " "), ""),
    ],
    ids=range(7),
)
def test_news_gives_each_article(write, read_here, before, layout, after):
    first = layout.format("Tide\nup" if before == COVER else "Tide up", "January 13, 2023 Friday")
    docs = read_here(write("a.txt", before + first + layout.format("Mill shut", "mardi 2 mai 2023") + after))
    assert [" ".join(text.split()) for text in docs.text] == [f"{t} Lead. One. Two." for t in docs.title]
    assert (list(docs.title), days(docs)) == (["Tide up", "Mill shut"], ["2023-01-13", "2023-05-02"])
    assert set(docs.source) == {"The Courier"}


def test_a_long_text_after_an_article_is_kept(write, read_here):
    essay = "It rained. " * 200 + "It stopped."
    assert read_here(write("a.txt", NEXIS.format("Tide", "May 2023") + essay)).text["a/2"] == essay


def test_an_article_with_no_heading_is_kept(write, read_here):
    text = NEXIS.format("Tide", "Spring 2023") * 2 + "No heading.\nEnd of Document"
    assert read_here(write("a.txt", text)).text["a/3"] == "No heading."


@pytest.mark.parametrize(
    "record",
    [
        "Provider: Press\n\nTY  - JOUR\nAU  - Lee\nAU  - Ray\nT1  - Tides\nPY  - 2020\nDA  - 2020/03/15/\n"
        "N2\xa0 – They\nrise.\nER  - \n\n",
        "\nPMID- 1\nDA  - 20210101\nDP  - 2020 Mar 15\nTI  - Tides\nAB  - They\n      rise.\nFAU - Lee, Ann\n"
        "AU  - Lee\nAU  - Ray\nPT  - Journal Article\n",
        "\ufeffFN Clarivate\nVR 1.0\nPT J\nAU Lee\n   Ray\nTI Tides\nAB They\n   rise.\nCR Bo, 1999, PHYS\n"
        "PD MAR 15\nPY 2020\nDA 2024-05-05\nER\n\nEF\n",
    ],
    ids=["RIS", "PubMed", "Web of Science"],
)
def test_papers_are_their_titles_and_abstracts(write, read_here, record):
    docs = read_here(write("a.txt", record + record.lstrip("\ufeff")))
    assert (
        docs[["title", "text", "authors"]].to_numpy().tolist()
        == [["Tides", "Tides\n\nThey rise.", "Lee; Ray"]] * 2
    )
    assert days(docs) == ["2020-03-15"] * 2


def test_web_of_science_with_tabs(write, read_here):
    text = 'PT\tAU\tTI\tID\tAB\tPY\nJ\tLee\tTides\t\t"They" rise.\t2020\t\nJ\tRay\tMills\t\t\t2021\t\n'
    docs = read_here(write("savedrecs.txt", text.encode("utf-16")))
    assert (list(docs.text), days(docs)) == (['Tides\n\n"They" rise.', "Mills"], ["2020-01-01", "2021-01-01"])


@pytest.mark.parametrize(
    "text",
    [
        "The terms.\nBody\nMore terms.\nEnd of Document\n",
        "A record looks like this:\nTY  - JOUR\nTI  - Tides\nER  - \n",
        "[2023-01-13 09:00:00] app.INFO: up\n[2023-01-13 09:00:01] app.INFO: down\n",
        "13/01/2023, 09:00 - Arrived: wet\n14/01/2023, 09:00 - Left early\n",
    ],
)
def test_other_text_is_no_export(write, read_here, text):
    assert list(read_here(write("a.txt", text)).text) == [text]


ANDROID = """13/01/2023, 09:00 - Messages and calls are end-to-end encrypted.
13/01/2023, 09:01 - Ann changed the subject to "a: b"
13/01/2023, 21:05\xa0-\xa0Ann Lee\xa0: One: two
three <This message was edited>
14/01/2023, 00:05 - Bo: <Medien ausgeschlossen>
14/01/2023, 00:05 - Bo: This message was deleted
14/01/2023, 00:05 - Bo: IMG-20230114-WA0001.jpg (file attached)
@447700900123 Four
"""
IPHONE = """[1/13/23, 9:00:00\u202fAM] Office: \u200eMessages and calls are end-to-end encrypted.
[1/13/23, 9:05:00\u202fPM] \u202aAnn Lee\u202c: One: two
three \u200e<This message was edited>
\u200e[1/14/23, 12:05:00\u202fAM] ~\u202fBo: \u200eimage omitted
\u200e[1/14/23, 12:05:00\u202fAM] ~\u202fBo: Plan.pdf • \u200e3 pages \u200edocument omitted
\u200e[1/14/23, 12:05:00\u202fAM] ~\u202fBo: Four \u200eimage omitted
"""


@pytest.mark.parametrize("chat", [ANDROID, IPHONE], ids=["Android", "iPhone"])
def test_whatsapp_gives_what_was_typed(write, read_here, chat):
    assert read_here(write("a.txt", chat))[["text", "sender", "date"]].to_numpy().tolist() == [
        ["One: two\nthree", "Ann Lee", pd.Timestamp("2023-01-13 21:05")],
        ["Four", "Bo", pd.Timestamp("2023-01-14 00:05")],
    ]


def test_a_chat_in_doubt_leaves_the_order_to_the_option(write, read_here):
    path = write("a.txt", "03/04/2021, 09:00 - Bo: One\n03/05/2021, 09:00 - Bo: Two\n")
    assert read_here(path).date["a/1"] == "03/04/2021 09:00:00"
    assert list(read_here(path, date_order="mdy").date) == ["2021-03-04", "2021-03-05"]


def day(*texts, **more):
    return json.dumps(
        [{"type": "message", "user": "U1", "ts": "1673600700.01", "text": t} | more for t in texts]
    )


@pytest.mark.parametrize("packer", ["tree", "zipped"])
def test_slack_gives_each_message(request, read_here, packer):
    files = {
        "users.json": '[{"id": "U1", "name": "ann", "profile": {"real_name": "Ann Lee"}}]',
        "channels.json": '[{"id": "C1", "name": "desk"}]',
        "desk/2023-01-13.json": day("<@U2> R&amp;D at 10:30:15 :+1::skin-tone-2:", ":tada:"),
        "desk/2023-01-14.json": day("<@U1> has joined the channel", subtype="channel_join"),
        "yard/2023-01-13.json": day("<!here> <https://a.example|the plan> <https://b.example>", user="U9"),
    }
    docs = read_here(request.getfixturevalue(packer)(files))
    assert docs[["category", "text", "sender", "date"]].to_numpy().tolist() == [
        ["desk", "R&D at 10:30:15", "Ann Lee", pd.Timestamp("2023-01-13 09:05")],
        ["yard", "the plan", "U9", pd.Timestamp("2023-01-13 09:05")],
    ]


def cues(*texts):
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text}\n\n" for n, text in enumerate(texts, 1))


@pytest.mark.parametrize(
    ("content", "text", "speakers"),
    [
        (cues("ann (she/her): One", "ann (she/her): two.", "Bo: 3"), "One two.\n\n3", "ann (she/her)\nBo"),
        (
            cues("{\\an8}<i>No.</i>", "No.", "[door]\n- Remember: go.", "JO: Yes."),
            "No. No. Remember: go.\n\nYes.",
            "\nJO",
        ),
        (
            cues(" \none<00:00:01.1><c> two</c>", "one two\n ", "one two\nthree", "three"),
            "one two three",
            None,
        ),
        (
            "WEBVTT\n\nNOTE no\n\na1/1-0\n00:01.000 --> 00:02.000 align:start\n"
            "<v\xa0Lee, Ann>R&amp;D\nis up</v>\n\n"
            "NOTE no\nno\n\na1/2-0\n00:02.000 --> 00:03.000\n<v.loud Bo>Good</v>",
            "R&D is up\n\nGood",
            "Lee, Ann\nBo",
        ),
    ],
    ids=["Zoom", "film", "YouTube", "Teams"],
)
def test_subtitles_are_their_speech_once(write, read_here, content, text, speakers):
    document = read_here(write("a.vtt", content)).iloc[0]
    assert (document.text, document.get("turn_speakers")) == (text, speakers)


def test_subtitles_with_no_cues_are_refused(write, read_here, refusal):
    assert "no cues" in refusal(read_here, write("a.srt", "Only words."))


def test_tei_is_its_text_with_its_title(write, read_here):
    tei = (
        "<TEI><teiHeader><title>{}</title><p>Licence</p></teiHeader>"
        "<text><l>The <choice><sic>gray</sic><corr>grey</corr></choice> bird</l></text></TEI>"
    ).format
    docs = read_here(write("a.xml", f"<teiCorpus>{tei('Heron')}{tei('Gull')}</teiCorpus>"))
    assert (list(docs.title), list(docs.text)) == (["Heron", "Gull"], ["The grey bird"] * 2)


def test_a_lone_list_of_answers_gets_a_note(write, read_here):
    with pytest.warns(Notice, match="--split line"):
        read_here(write("a.txt", "The tea is cold.\n" * 20))


@pytest.mark.parametrize(
    "text",
    ["It rained.\n\n" * 20, "it rained all of that day and\n" * 20, "It rained.\n" * 5, ANDROID * 5],
    ids=range(4),
)
def test_other_lone_texts_get_no_note(write, read_here, text):
    with warnings.catch_warnings(record=True, action="always") as notes:
        read_here(write("a.txt", text))
    assert not notes


def test_the_note_on_lines_is_not_for_those_who_split(write, capsys):
    path = str(write("a.txt", "The tea is cold.\nThe mill is shut.\n" * 10))
    for options, is_told in [([], True), (["--split", "line"], False)]:
        main(["frequencies", path, "tea", *options])
        assert ("give --split line" in capsys.readouterr().err) == is_told


def test_subtitles_named_txt_split_into_their_turns(write, read_here):
    turns = split(read_here(write("a.txt", cues("Ann: One", "Ann: two.", "Bo: Three."))), "turn")
    assert turns[["speaker", "text"]].to_numpy().tolist() == [["Ann", "One two."], ["Bo", "Three."]]
    assert "turn_speakers" not in turns


def test_dates_stay_plain_beside_those_in_doubt(tree, read_here):
    docs = read_here(tree({"a.txt": ANDROID, "b_chat.txt": "03/04/2021, 09:00 - Bo: One"}))
    assert list(docs.date[1:]) == ["2023-01-14 00:05:00", "03/04/2021 09:00:00"]


def test_a_chronology_is_no_chat(write, read_here):
    text = "13/03/2021 10:00 - Call: yes\n14/03/2021 11:00 - In court\n15/03/2021 12:00 - Call: no\n"
    assert read_here(write("a.txt", text)).text.tolist() == [text]


def test_an_attached_chat_keeps_its_own_dates_and_senders(write, read_here):
    mail = EmailMessage()
    mail["From"], mail["Date"] = "ann@a.org", "Mon, 1 Mar 2021 10:00:00 +0000"
    mail.set_content("See the chat.")
    mail.add_attachment("13/01/2020, 09:00 - Bo: One\n14/01/2020, 09:00 - Bo: Two\n", filename="chat.txt")
    docs = read_here(write("a.eml", bytes(mail)))
    assert docs.sender.tolist() == ["ann@a.org", "Bo", "Bo"]
    assert (docs.date.dt.day.tolist(), docs.date_utc.count()) == ([1, 13, 14], 1)


def test_slack_in_a_tar_has_its_names_and_channels(tree, read_here, tmp_path):
    users = json.dumps([{"id": "U1", "real_name": "Ann Lee"}])
    folder = tree({"users.json": users, "roof/2023-01-13.json": day("It leaks")})
    docs = read_here(shutil.make_archive(str(tmp_path / "slack"), "gztar", folder))
    assert docs[["category", "sender", "text"]].to_numpy().tolist() == [["roof", "Ann Lee", "It leaks"]]
