"""RTF gives the words that a reader would see, in their own script."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reading.samples import text_of

FONTS = r"{\fonttbl{\f0\fcharset204 A;}{\f1\fcharset0 B;}{\f2\fcharset128 C;}{\f3\cpg1253 D;}{\f4 E;}}"
CASES = {
    r"a {\v no\v0  b} c \v no\v0  d": "a b c d",
    r"a {\v no {\b no} \u1078?\tab} \deleted no\deleted0 b {\mvf no}": "a b",
    r"{\v\deleted no\v0 no\plain a}": "a",
    r"a {\b0\*\cs7 b} {\*\cs7 c} {\*\new no{\footnote no}}": "a b c",
    r"a{\footnote\plain b}c{\v{\footnote\plain no}}": "a b c",
    r"a{\shp{\*\shpinst{\sp{\sn no}}{\shptxt b}}{\shprslt no}}c": "a b c",
    r"a {\pict\bin4 }}no}b": "a b",
    r"\{a\\b\} c\_d\-e\rquote s": "{a\\b} c-de’s",
    r"a} no": "a",
    "\\ansicpg1251 \xec\xe8\\'f0": "мир",
    r"\mac caf\'8e": "café",
    r"\ansicpg99999 caf\'e9": "café",
    "\\ansicpg65001 caf\xc3\xa9": "café",
    rf"\ansicpg1250\deff0{FONTS}\'e6 {{\f1\'e6}} \f3\'e6 \f4\'e6 \plain\'e6": "ж æ ζ ć ж",
    FONTS + "\\f2\\'83\\\\\\'83\r\nA": "ソア",
    r"\u1078\'3fa {\uc2\u1078\'3f?b} {\uc0\u1078 c} {\u1078}d": "жa жb жc жd",
    r"\u-10179?\u-8704? \u8212\emdash a": "😀 —a",
    r"{\upr{?}{\*\ud{\u1078?}}}": "ж",
}


def read(body):
    return text_of("a.rtf", ("{\\rtf1\\ansi " + body + "}").encode("latin-1"))


@pytest.mark.parametrize("body", CASES)
def test_what_is_seen(body):
    assert read(body).split() == CASES[body].split()


@given(st.lists(st.tuples(st.text("aé{}\\ж😀1", min_size=1), st.sampled_from(["", r"\v ", r"\deleted "]))))
def test_any_text_comes_back_unless_it_is_hidden(runs):
    def written(text):
        return "".join(f"\\u{unit}?" for unit in memoryview(text.encode("utf-16")).cast("h")[1:])

    body = "".join(f"{{{switch}{written(text)}}}" for text, switch in runs)
    assert read("x" + body) == "x" + "".join(text for text, switch in runs if not switch)


def test_deep_groups_are_refused():
    assert read("{" * 5000 + "a") == "a"
    assert "deeper than the limit" in read("{" * 10**6)
