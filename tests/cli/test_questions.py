import io
import json
from pathlib import Path

import pandas as pd
import pytest

import bbc_tfidf as bt
from tests.cli.harness import SAMPLE, ok, refused, tree

ANSWERS = [
    (["search", "cup final", "bank", "-k", 3], lambda c: bt.search(c, ["cup final", "bank"], 3)),
    (["search", "cup", "--scheme", "sklearn"], lambda c: bt.search(c, "cup", scheme="sklearn")),
    (["similar", "sport/001"], lambda c: bt.similar(c, "sport/001")),
    (["similar", "-k", 1], lambda c: bt.similar(c, k=1)),
    (["collocations", "--window", 2, "-k", 4], lambda c: bt.collocations(c, window=2)[:4]),
    (["nearest", "club"], lambda c: bt.nearest_words(c, "club").reset_index()),
    (["explain", "sport/001", "Rovers"], lambda c: bt.explain(c, "sport/001", "Rovers")),
    (
        ["keyness", "--group", "tech", "--against", "sport"],
        lambda c: bt.keyness(c, group="tech", against="sport")[:10].reset_index(),
    ),
    (["concordance", "of the", "--exact"], lambda c: bt.concordance(c, "of the", exact=True)),
    (["duplicates"], bt.duplicates),
    (["phrases", "-k", 2], lambda c: bt.key_phrases(c, 2).reset_index()),
    (
        ["phrases", "tech", "--by", "category"],
        lambda c: bt.key_phrases(c, by="category").loc[["tech"]].reset_index(),
    ),
    (["names", "sport/001"], lambda c: bt.names(c).loc[["sport/001"]].reset_index()),
    (["explain", "sport/001", "Harnby Rovers"], lambda c: bt.explain(c, "sport/001", "Harnby Rovers")),
    (
        ["keyness", "--phrases", "--group", "tech"],
        lambda c: bt.keyness(c, group="tech", phrases=True)[:10].reset_index(),
    ),
    (
        ["frequencies", "compan*", "cash=tax,interest rates", "--by", "category"],
        lambda c: bt.frequencies(
            c, {"compan*": "compan*", "cash": ["tax", "interest rates"]}, by="category"
        ).reset_index(),
    ),
]


@pytest.fixture(scope="module")
def corpus():
    return bt.preprocess(bt.load(SAMPLE))


def rows(*args):
    return json.loads(ok(*args, "--json").out)


@pytest.mark.parametrize(("args", "answer"), ANSWERS)
def test_the_answer_is_the_librarys(corpus, args, answer):
    command, expected = [args[0], SAMPLE, *args[1:]], answer(corpus)
    assert len(expected)
    assert [{name: row[name] for name in expected} for row in rows(*command)] == expected.to_dict("records")
    header, *lines = ok(*command).out.splitlines()
    assert len(lines) == len(expected)
    assert not {"term", "first", "second"} & set(header.split())


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["similar", "sport/01"], "'sport/001'"),
        (["explain", "tech/3", "robot"], "'tech/003'"),
        (["search", "cup", "--scheme", "bm52"], "'bm25'"),
        (["keyness", "--by", "categroy"], "'category'"),
        (["keyness", "--group", "sprot"], "'sport'"),
        (["search"], "Give a query"),
        (["phrases", "sport/01"], "'sport/001'"),
        (["trends"], "no dates"),
        (["search", "--queries", "nowhere"], "No file 'nowhere'"),
        (["search", "--queries", "."], "Cannot read '.'"),
        (["duplicates", "--threshold", "2"], "threshold"),
        (["collocations", "--window", "0"], "window"),
        (["concordance", "cup", "--width", "-1"], "width"),
    ],
)
def test_a_wrong_name_gets_the_nearest(args, said):
    assert said in refused(args[0], SAMPLE, *args[1:])


@pytest.mark.parametrize("args", [["search", "cup"], ["similar"], ["nearest", "club"], ["keyness"]])
def test_a_huge_k_gives_what_there_is(args):
    assert rows(args[0], SAMPLE, *args[1:], "-k", 10**30) == rows(args[0], SAMPLE, *args[1:], "-k", 5000)


def test_a_query_of_unknown_words():
    result = ok("search", SAMPLE, "the zzyzx")
    assert result.out == "Nothing found.\n"
    assert "zzyzx" in result.err
    assert rows("search", SAMPLE, "zzyzx") == []


@pytest.mark.parametrize("name", ["queries.txt", "queries.csv"])
def test_queries_from_a_file(name):
    Path(name).write_text("cup final\r\n\r\nbank\r\n", encoding="utf-16")
    assert rows("search", SAMPLE, "--queries", name) == rows("search", SAMPLE, "cup final", "bank")


def test_copies_are_dropped_only_when_asked():
    assert [row["exact"] for row in rows("duplicates", SAMPLE)] == [True, False]
    assert [row["exact"] for row in rows("duplicates", SAMPLE, "--drop-duplicates")] == [False]


def test_groups_may_be_numbers():
    pd.DataFrame({"text": ["moon moon", "sun"], "year": [2004, 2005]}).to_parquet("in.parquet")
    assert rows("keyness", "in.parquet", "--by", "year", "--group", 2004)[0]["word"] == "moon"


def test_a_columns_numbers_line_up():
    assert [line.split()[2] for line in ok("duplicates", SAMPLE).out.splitlines()[1:]] == ["1.0000", "0.9775"]


def test_wide_letters_line_up_and_an_id_is_never_cut(tmp_path):
    tree(tmp_path / "in", {"東京": "moon", "x" * 120: "moon sun", "c": "star"})
    _, wide, long = ok("search", "in", "moon").out.splitlines()
    assert "x" * 120 in long
    assert long.index("moon") == wide.index("moon") + 2


@pytest.mark.parametrize(
    "args",
    [
        ["rank", "--tables-only", "--out", "out\x9b[2J"],
        ["search", "moon"],
        ["search", "moon", "--json"],
        ["similar"],
        ["keyness", "--recipe", "blog"],
        ["collocations", "--min-count", 1, "--recipe", "blog"],
        ["concordance", "moon"],
        ["duplicates"],
        ["search", "\x1b[2Jzzyzx", "--recipe", "blog"],
    ],
)
def test_control_characters_never_reach_the_terminal(args):
    nasty = "\x1b]0;x\x07\x9b\x7f\u202e"
    texts = [f"moon{nasty}x moon rise", f"moon{nasty}x moon rise", "sun"]
    table = {"id": [f"{i}{nasty}" for i in range(3)], "category": [f"a{nasty}"] * 2 + ["b"], "text": texts}
    pd.DataFrame(table).to_parquet("in.parquet")
    result = ok(args[0], "in.parquet", *args[1:])
    assert (result.out + result.err).replace("\n", "").isprintable()
    assert "\\x1b" in result.out + result.err or "\\u001b" in result.out


def test_csv_opens_rightly_and_safely_in_a_spreadsheet():
    titles = ["=1+1 moon", "@SUM(A1) moon", 'Café, "moon"', "-2+3 moon"]
    pd.DataFrame({"text": titles}).to_parquet("in.parquet")
    printed = ok("search", "in.parquet", "moon", "--csv").out
    assert printed.startswith("\ufeffquery,rank,doc,score,title\n")
    table = pd.read_csv(io.StringIO(printed)).sort_values("doc")
    assert table["title"].tolist() == ["'=1+1 moon", "'@SUM(A1) moon", 'Café, "moon"', "'-2+3 moon"]
    assert table["score"].dtype == float
    assert ok("search", "in.parquet", "zzyzx", "--csv").out.count("\n") == 1


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ("--extra-stop-words stop.txt", {"star"}),
        ("--extra-stop-words moon,star", {"sun"}),
        ("--stop-words stop.txt", {"the", "and", "star"}),
        ("--language french", {"the", "and", "moon", "sun", "star"}),
    ],
)
def test_stop_words_from_a_file(options, kept):
    Path("stop.txt").write_text("# Mine, and a star\r\nMoon\r\nsun | the star\r\n", encoding="utf-16")
    ok("rank", tree(Path("in"), {"a": "the moon and sun", "b": "star"}), "--tables-only", *options.split())
    assert set(bt.read_report("reports/in").vocabulary["word"]) == kept


@pytest.mark.parametrize("option", ["--stop-words", "--extra-stop-words"])
def test_a_missing_file_of_stop_words(option):
    assert "No file 'stop.txt'" in refused("search", SAMPLE, "cup", option, "stop.txt")


def test_themes_are_summed_up_for_people_and_listed_for_programs(corpus):
    expected = bt.themes(corpus, 3).reset_index()
    assert pd.DataFrame(rows("themes", SAMPLE, "-n", 3))[list(expected)].equals(expected)
    _, *lines = ok("themes", SAMPLE, "-n", 3).out.splitlines()
    assert [line.split()[0] for line in lines[:3]] == ["1", "2", "3"]


def test_periods_go_by_their_names():
    texts = {f"{1900 + 2 * i}-x": "moon " * (i + 1) + "sun " * (30 - i) for i in range(30)}
    source = [tree(Path("in"), texts), "--fields", "{date}-{name}"]
    counted = rows("frequencies", *source, "moon", "--every", "decade")
    assert (counted[0]["date"], counted[0]["count"], len(counted)) == ("1900s", 15, 6)
    assert {row["word"]: row["peak"] for row in rows("trends", *source)} == {"moon": "1958", "sun": "1900"}
    ok("chart", source[0], "frequencies", "a.svg", "moon", "sun", *source[1:], "--every", "decade")
    assert "by decade" in Path("a.svg").read_text("utf-8")
