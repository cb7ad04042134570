import ntpath
import unicodedata
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bbc_tfidf.report.output.names import file_names, flat_names

HOSTILE = [
    *[
        "../x",
        "..",
        ".",
        "",
        " ",
        "/",
        "/etc/x",
        "a//b",
        "a/",
        "a/./b",
        "C:/x",
        "C:x",
        "\\\\host\\x",
        "..\\x",
    ],
    *[
        "CON",
        "con",
        "CON.txt",
        "aux/x",
        "nul .x",
        "COM¹",
        "LPT9",
        "CONIN$",
        "x:stream",
        "LONGNA~1",
        ".hidden",
    ],
    *["a", "A", "a.", "a ", "a.png", "a.png/b", "A.PNG/b", "a/b", "A/b", "A/c", "a./b", "a\u200d", "\u200d"],
    *[
        "\0",
        "a\nb",
        "a\n",
        "\x1b[2J",
        "\u202ex",
        "\ud800",
        "?",
        "*",
        "<b>",
        "é",
        "e\u0301",
        "é/x",
        "e\u0301/x",
    ],
    *["ß", "ss", "ẞ", "ı", "i", "I", "K", "k", "σ", "ς", "x" * 300, "x" * 301, "語" * 100, "😀" * 70],
    *["a/" * 2000 + "z", "a/" * 2000 + "y", "long/" * 8 + "x" * 140, "1"],
]
PIECES = ["a", "A", "/", "/", ".", " ", ".png", "é", "e\u0301", "É", "con", "~", "\\", "x" * 90]
labels = st.lists(
    st.one_of(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), st.text()),
    unique=True,
    max_size=30,
)
SAMENESS = [str, str.upper, ntpath.normcase, lambda name: unicodedata.normalize("NFD", name).casefold()]


def assert_safe_and_apart(names):
    for name in names:
        assert not PureWindowsPath(name).anchor and len(name) <= 150
        for part in name.split("/"):
            assert 0 < len(part.encode()) <= 255
            assert part[0] != "." and part[-1] not in ". "
            assert not any(letter in '<>:"\\|?*' or letter < " " for letter in part)
            assert part.split(".")[0].strip().upper() not in {"CON", "AUX", "NUL", "COM¹", "LPT9", "CONIN$"}
    entries = [*names, *{str(folder) for name in names for folder in PurePosixPath(name).parents}]
    for same in SAMENESS:
        assert len(set(map(same, entries))) == len(entries)


@pytest.mark.parametrize(
    "label",
    ["business/001", "007", "Tech/My story (2)", "新闻/经济", "Ünï/é", "v1.2/a.b", "می\u200cروم", "console"],
)
def test_ordinary_ids_are_unchanged_whatever_stands_beside_them(label):
    assert file_names([label, *HOSTILE])[0] == label + ".png"


def test_repeats():
    assert file_names(["3", "10", "3"], ".svg") == ["3.svg", "10.svg", "3.svg"]
    assert file_names([]) == []


@pytest.mark.parametrize("suffix", [".png", ""])
@pytest.mark.parametrize("naming", [file_names, flat_names])
def test_hostile_labels_each_get_a_file_of_their_own(tmp_path, naming, suffix):
    names = naming(HOSTILE, suffix)
    assert_safe_and_apart(names)
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch(exist_ok=False)
    assert sum(path.is_file() for path in tmp_path.rglob("*")) == len(HOSTILE)


def test_a_label_cannot_pose_as_the_name_of_another():
    posing = [name.removesuffix(".png") for name in file_names(HOSTILE) if "~" in name]
    assert_safe_and_apart(file_names(HOSTILE + posing))


@settings(max_examples=300)
@given(labels, st.randoms(use_true_random=False))
def test_any_labels_are_safe_and_apart_in_any_order(labels, random):
    shuffled = random.sample(labels, len(labels))
    for naming in (file_names, flat_names):
        assert_safe_and_apart(naming(labels))
        named = dict(zip(labels, naming(labels), strict=True))
        assert naming(shuffled) == [named[label] for label in shuffled]
    assert not any("/" in name for name in flat_names(labels))
