"""Paragraphs in older encodings. The sentences are model-written."""

import os
import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from webencodings import LABELS

from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading.decoding import decode
from bbc_tfidf.reading.limits import Unreadable
from bbc_tfidf.reading.load import load, read_text
from bbc_tfidf.reading.source import open_source

RUSSIAN = (
    "Вечером пошёл дождь, и жители города долго ждали автобуса у вокзала. Мост закрыли на ремонт до весны."
)
CZECH = (
    "Večer začalo pršet a obyvatelé města dlouho čekali na autobus u nádraží. Most přes řeku je už zavřený."
)
ARABIC = (
    "هطل المطر في المساء وانتظر سكان المدينة الحافلة طويلا عند المحطة. وقد أغلق الجسر للإصلاح حتى فصل الربيع."
)
JAPANESE = (
    "夕方から雨が降り始め、町の人々は駅の前で長い間バスを待っていた。橋は修理のため春まで通行止めになる。"
)
CHINESE = (
    "傍晚开始下雨，城里的居民在车站等了很长时间的公共汽车。大桥因为维修将一直关闭到明年春天，大家只好绕路。"
)
FRENCH = "Le soir, la pluie a commencé à tomber et les élèves ont attendu très longtemps, près de la gare."
FRENCH += " Le pont est fermé."
UNACCENTED = "Le pont sur l’eau est ouvert depuis ce matin, et les voitures passent sans attendre"
UNACCENTED += " devant la gare du village."
GERMAN = "Es heißt, daß der Bus am Abend nicht mehr kommt und man bis zum Morgen am Bahnhof"
GERMAN += " warten muß, sagte er."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(RUSSIAN, name) for name in ("cp1251", "koi8-r", "utf-16-le", "utf-16-be")],
        *[(FRENCH, name) for name in ("mac-roman", "cp1252", "utf-16-le")],
        *[(CZECH, "cp1250"), (ARABIC, "cp1256"), (JAPANESE, "shift-jis"), (CHINESE, "gbk")],
        *[(GERMAN, name) for name in ("mac-roman", "cp1252")],
        (UNACCENTED, "cp1252"),
        ("Чи існують ці дані? Ні, їх немає.", "cp1251"),
        *[(JAPANESE + "\n\n", "utf-16-le"), (CHINESE + "\n\n", "utf-16-le")],
        *[(text, "cp1252") for text in ("Señor Muñoz", "a naïve £5 bet", "crème brûlée", "¿Qué?", "é")],
        ("a pump supplied by parts – Zoë £5 maker Robert Bosch", "cp1252"),
        *[(text, "cp1252") for text in ("It cost £2bn, then £14m and £500m", "“Don’t,” said Zoë")],
        *[
            ("Wieczorem zaczął padać deszcz i mieszkańcy długo czekali, aż przyjedzie pociąg.", "cp1250"),
            ("Привет", "cp1251"),
        ],
    ],
)
def test_a_text_reads_as_written_and_the_guess_is_recorded(write, text, encoding):
    docs, record = open_source(write("a.txt", text.encode(encoding))).read()
    assert docs.text.item() == text
    assert text.encode(encoding).decode(record.encodings["a.txt"]) == text


def test_one_stray_byte_garbles_nothing(write):
    with pytest.warns(Notice, match="utf-8 with stray bytes"):
        docs = load(write("a.csv", "text\nthe café doesn’t\n".encode() + b"Fees rose \xa35\n"))
    assert list(docs.text) == ["the café doesn’t", "Fees rose £5"]


def test_a_page_that_declares_its_encoding_is_believed(write):
    source = open_source(write("a.html", "<meta charset=koi8-r><p>да".encode("koi8-r")))
    assert source.parts(99)[0].read()[0].text.item() == "да"


@pytest.mark.parametrize(
    ("label", "data", "text"),
    [
        *[(label, b"c\x9cur \xe8 \x81", "cœur è \x81") for label in ("latin1", "us-ascii", "latin_1")],
        ("gb2312", "镕𠀀".encode("gb18030") + b"\x80", "镕𠀀€"),
        ("shift_jis", "①髙".encode("cp932") + b"\x81", "①髙\ufffd"),
        ("euc-jp", b"\xad\xa1\xfc\xe2\xb2\xf1\xa9\xa1\xb2\xf1", "①髙会\ufffd会"),
        ("iso-2022-jp", b"\x1b$B-!-j|b2q\x1b(I1\x1b(B", "①㈱髙会ｱ"),
        ("ks_c_5601-1987", "똠".encode("cp949"), "똠"),
        ("tis-620", "ก…".encode("cp874"), "ก…"),
        ("iso-8859-9", "ş’".encode("cp1254"), "ş’"),
        ("cp850", "é".encode("cp850"), "é"),
        *[(label, "a 日本".encode(label), "a 日本") for label in ("utf-7", "iso-2022-kr", "hz", "utf-16be")],
        ("utf-16", b"<meta charset=UTF-16>\xa35", "<meta charset=UTF-16>£5"),
        ("utf-7", b"a+2AA-", "a?"),
        ("latin1", "café".encode(), "café"),
        ("koi8-r", "café".encode("utf-16"), "café"),
        ("koi8-r", b"\xef\xbb\xbf\xa35 \xa36", "£5 £6"),
        ("utf-8", RUSSIAN.encode("cp1251"), RUSSIAN),
        *[
            (label, b"\\x41 \xa35", "\\x41 £5")
            for label in ("hex", "unicode_escape", "idna", "punycode", "x-user-defined", "replacement", "\0")
        ],
    ],
)
def test_a_label_means_what_it_does_to_a_browser_or_mail_program(label, data, text):
    assert decode(data, "a", None, label)[0] == text


def test_a_broken_escape_is_no_crash(refusal):
    assert refusal(decode, b"\x1b.J\x1bNa", "a", None, "iso-2022-jp-2") == "not plain text"


def test_two_signs_are_western_however_sure_chardet_is():
    text = " broker Marsh & McLennan’s shareholder transactions, the firm has said"
    assert decode(text.encode("cp1252"), "a") == (text, "windows-1252")


def test_an_encoding_is_told_from_text_far_down():
    text = "plain words\n" * 30_000 + RUSSIAN
    assert decode(text.encode("cp1251"), "a")[0] == text


def test_utf_8_that_is_cut_short_loses_one_character():
    assert decode("Привет".encode()[:-1], "a")[0] == "Приве"


def test_utf_8_needs_no_library():
    code = "import sys; from bbc_tfidf.reading.decoding import decode; decode(b'\\xc2\\xa3', 'a'); "
    code += "print({'chardet', 'webencodings'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@given(st.binary(), st.sampled_from([*LABELS, "utf-7", "utf-32"]) | st.text())
def test_any_bytes_with_any_label_are_text_or_are_refused(data, label):
    try:
        assert "\r" not in decode(data, "a", None, label)[0]
    except Unreadable as error:
        assert str(error) == "not plain text"


def test_a_small_file_is_read_whatever_its_suffix(write, refusal, tmp_path):
    assert read_text(write("words.csv", "café\r\nbar".encode("utf-16"))) == "café\nbar"
    assert "gone.txt" in refusal(read_text, tmp_path / "gone.txt")


@pytest.mark.skipif(os.name == "nt", reason="Pipes have no path there.")
def test_a_small_file_may_be_a_pipe():
    out, into = os.pipe()
    os.write(into, b"moon\n")
    os.close(into)
    assert read_text(f"/dev/fd/{out}") == "moon\n"
    os.close(out)


def test_paragraphs_of_real_text(shared, tmp_path):
    texts = pd.read_parquet(shared / "data" / "languages.parquet").groupby("language").text.head(3).str[:600]
    written = {}
    for number, text in enumerate(texts):
        for encoding in ("cp1252", "mac-roman", "cp1251", "koi8-r", "cp1256", "utf-16-be"):
            is_native = encoding.startswith("utf") or encoding in ("cp1252", "mac-roman") or "e" not in text
            if is_native and text.encode(encoding, "ignore").decode(encoding) == text:
                written[f"{number}-{encoding}"] = text
                (tmp_path / f"{number}-{encoding}.txt").write_bytes(text.encode(encoding))
    read = open_source(tmp_path).read()[0].text
    assert len(written) > 50
    assert [name for name, text in written.items() if read.get(name) != text] == []
