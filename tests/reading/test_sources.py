"""What a folder is taken for, tables of every shape, and columns from elsewhere."""

import json

import pandas as pd
import pytest

from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading.documents import as_documents
from bbc_tfidf.reading.load import load
from bbc_tfidf.reading.metadata import field_names
from bbc_tfidf.reading.record import merge
from bbc_tfidf.reading.source import holds_documents, open_source

pytestmark = pytest.mark.filterwarnings("error::bbc_tfidf.base.errors.Notice")
TABLE = "id,text\n1,Robot picks fruit\n2,Late goal\n3,Bridge shut\n"
LONG = [
    "The flour mill will close in May.",
    "A new chip needs no fan at all.",
    "The bank left its rate alone.",
]


def test_a_note_beside_a_table_is_not_the_corpus(tree):
    with pytest.warns(Notice, match=r"'notes\.txt'"):
        assert list(load(tree({"a.csv": TABLE, "notes.txt": "Exported. " * 99})).index) == ["1", "2", "3"]


def test_a_table_among_documents_is_left_out_or_in_doubt(tree, refusal):
    root = tree({f"{n}.txt": "x" for n in range(5)} | {"fees.csv": "who,fee\na,1\n"})
    with pytest.warns(Notice, match=r"'fees\.csv'"):
        assert len(load(root)) == 5
    assert "holds both a table, 'fees.csv'" in refusal(load, tree({"fees.csv": "text\n" + "word\n" * 9}))
    assert len(open_source(root, text_column="text").read()[0]) == 9


@pytest.mark.parametrize(
    "files",
    [
        {"notes.txt": "Monday", "a.csv": "who,said\n" + "me,hello\n" * 500},
        {"a.html": "word " * 99, "a.csv": TABLE},
    ],
)
def test_neither_is_chosen_where_either_may_be_the_corpus(tree, refusal, files):
    assert "holds both a table, 'a.csv', and documents" in refusal(load, tree(files))


def test_one_bad_table_among_several_is_named(tree):
    with pytest.warns(Notice, match=r"line 2 .*'b\.csv'"):
        assert len(load(tree({"a.csv": TABLE, "b.csv": "id,text\n4,a,b\n"}))) == 3


def test_any_suffix_or_none_is_plain_text(tree):
    assert list(load(tree({"cars/1001": "a", "ep-01.en": "b", "n.log": "c"})).index) == [
        "cars/1001",
        "ep-01.en",
        "n",
    ]


def test_json_files_are_articles_with_their_fields(tree):
    docs = load(tree({f"{n}.json": json.dumps({"body": "x", "author": n}, indent=1) for n in "ab"}))
    assert docs.author.to_dict() == {"a": "a", "b": "b"}


def test_reports_and_sparks_scratch_are_not_data(tree, refusal):
    report = {"reports/a/run.json": '{"written_by": "bbc-tfidf"}', "reports/a/index.html": "x"}
    root = tree({"my%20key=a%2Fb/1.csv": TABLE, "_temporary/0/1.csv": TABLE, "_SUCCESS": ""} | report)
    assert load(root)["my key"].tolist() == ["a/b"] * 3
    assert [holds_documents(root / name) for name in ("reports/a", "reports", "new", ".")] == [0, 0, 0, 1]
    assert "is a report" in refusal(load, root / "reports/a")


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.csv", "".join(f'"3","Head","{text}"\n' for text in LONG), {}),
        ("a.tsv", "".join(f"ham\t{text}\n" for text in LONG), {}),
        ("a.csv", "\n".join(LONG), {}),
        (
            "a.csv",
            "".join(f"{a},{b}\n" for a, b in zip("xyz", LONG, strict=True)),
            {"text_column": "column_2"},
        ),
        ("a.csv", 'text,"How was\nit?"\n' + "".join(f"{text},ok\n" for text in LONG), {}),
        (
            "a.csv",
            'n,"How was\nit?"\n' + "".join(f"1,{text}\n" for text in LONG),
            {"text_column": "How was it?"},
        ),
        ("a.txt", "id;text\n" + "".join(f"{n};{text}\n" for n, text in enumerate(LONG)), {}),
        ("a.csv", "article,description\n" + "".join(f"1,{text}\n" for text in LONG), {}),
        ("a.txt", ("who\ttext\r\n" + "".join(f"me\t{text}\r\n" for text in LONG)).encode("utf-16"), {}),
        (
            "a.jsonl",
            "\n".join(json.dumps({k: t}) for k, t in zip(["text", "body", "text"], LONG, strict=True)),
            {},
        ),
        ("a.json", json.dumps({"status": "ok", "articles": [{"content": text} for text in LONG]}), {}),
    ],
    ids=range(11),
)
def test_tables_of_every_shape(write, name, content, options):
    assert list(load(write(name, content), **options).text) == LONG


@pytest.mark.parametrize(
    "text", ["Lease\nArticle\tPage\nRent\t2\n\nThe tenant pays.\n", "Story, part 2\nYes, sir\n"]
)
def test_a_text_that_starts_like_a_table_is_one_document(write, text):
    assert load(write("a.txt", text)).text.item() == text


def test_a_row_is_not_taken_for_the_header(write, refusal):
    path = write("a.csv", "url,words,type,format\na,moon,video,mp4\nb,sun,article,text\nc,star,video,mp4\n")
    assert "'url', 'words', 'type', 'format'" in refusal(load, path)
    assert list(load(path, text_column="words").text) == ["moon", "sun", "star"]


def test_a_name_in_an_error_can_be_pasted(write, refusal):
    question = "What did you think of the service at the counter when you last came in?"
    path = write("a.csv", f'who,"{question}\nSay why"\nme,Slow\n')
    assert f"'{question} Say why'" in refusal(load, path)
    assert load(path, text_column=f"{question} Say why").text.item() == "Slow"


@pytest.mark.usefixtures("calamine")
def test_a_workbook_gives_each_sheet_that_has_text(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx", engine="openpyxl") as book:
        pd.DataFrame({"who": ["me"], "fee": [1]}).to_excel(book, sheet_name="Fees", index=False)
        pd.DataFrame({"ID": [7, 8, 9], "Body": LONG}).to_excel(
            book, sheet_name="News", index=False, startrow=2
        )
        book.sheets["News"]["A1"] = "My export"
    with pytest.warns(Notice, match=r"a\.xlsx/Fees"):
        assert load(path).text.to_dict() == dict(zip("789", LONG, strict=True))


def test_a_row_that_comes_twice_is_read_once(write):
    with pytest.warns(Notice, match="1 row"):
        assert list(load(write("a.csv", TABLE + "2,Late goal\n")).index) == ["1", "2", "3"]


def test_ids_in_a_saved_index_are_kept(write):
    frame = pd.DataFrame({"text": LONG}, pd.RangeIndex(1, 4, name="id"))
    assert list(load(write("a.parquet", frame.to_parquet())).index) == ["1", "2", "3"]


def test_a_title_column_is_whole_and_entities_are_read(write):
    title = "R&D &amp; caf&#233; " + "long " * 40 + "end"
    docs = load(write("a.csv", f"title,text\n{title},x\n,Tom &amp; Jo\n"))
    assert list(docs.title) == [title.replace("&amp; caf&#233;", "& café"), "Tom & Jo"]


def test_a_frame_finds_its_columns_as_a_file_does(write):
    frame = pd.DataFrame({"ArticleId": ["a", "b"], "Content": ["x", "y"], "Label": ["c", "d"]})
    docs = load(write("a.csv", frame.to_csv(index=False)))
    pd.testing.assert_frame_equal(as_documents(frame), docs.assign(ArticleId=["a", "b"], Label=["c", "d"]))
    assert list(as_documents(pd.DataFrame({"id": [1, 1], "text": ["x", "y"]})).index) == [0, 1]


def test_fields_come_from_names(tree, refusal):
    root = tree({"us/1789-Washington.txt": "a", "us/2021-01-20-Van-Buren.txt": "b", "notes.txt": "c"})
    with pytest.warns(Notice, match="do not fit 1 id.*'notes'"):
        docs = load(root, fields="{date}-{speaker}")
    assert docs.iloc[1:, 3:].to_dict("list") == {
        "date": ["1789", "2021-01-20"],
        "speaker": ["Washington", "Van-Buren"],
    }
    assert field_names("{date}-{}-{speaker}") == ["date", "speaker"]
    assert list(load(root / "us", fields="{category}-{}.txt").category) == ["1789", "2021"]
    assert "fit no document" in refusal(load, root, fields="{a}_{b}")
    for pattern in ["date", "{a}{a}", "{text}", "{a}-{b"]:
        assert "names in braces" in refusal(load, root, fields=pattern)


def test_metadata_is_joined_by_id_or_file_name(tree, refusal):
    side = "File name,Year,Category\na.txt,01,law\nx/b,02,\ngone.txt,03,law\n"
    root = tree({"x/a.txt": "a", "x/b.txt": "b", "y/c.txt": "c", "side.csv": side})
    with pytest.warns(Notice, match=r"1 id\(s\) in the metadata match no document: 'gone\.txt'"):
        docs = load(root, metadata=root / "side.csv")
    assert (list(docs.category), list(docs.Year.fillna(""))) == (["law", "x", "y"], ["01", "02", ""])
    records = [part.read()[1] for part in open_source(root, metadata=root / "side.csv").parts(1)]
    assert merge(records).as_json()["unmatched_metadata"] == ["gone.txt"]
    assert load(root / "x", metadata=pd.DataFrame({"n": [7]}, ["b"])).n.tolist() == [pd.NA, 7]
    assert "several rows for 'a'" in refusal(
        load, root, metadata=pd.DataFrame({"id": ["a", "a"], "n": [1, 2]})
    )
    assert "several folders" in refusal(load, tree({"y/a.txt": "a"}), metadata=root / "side.csv")


def test_a_table_saved_as_text_is_found_beside_a_longer_note(tree):
    with pytest.warns(Notice, match=r"'notes\.txt'"):
        assert len(load(tree({"a.txt": TABLE.replace(",", "\t"), "notes.txt": "Exported. " * 99}))) == 3


@pytest.mark.parametrize("header", ["", "Class Index,Title,Description\n"])
def test_ag_news_has_its_classes_and_headlines(write, header):
    rows = "".join(f'"{1 + n % 2}","News of today","{text}"\n' for n, text in enumerate(LONG * 2))
    docs = load(write("train.csv", header + rows))
    assert list(docs.category) == list("121212")
    assert list(docs.text) == [f"News of today\n\n{text}" for text in LONG * 2]


def test_the_lists_that_come_with_reuters_are_not_stories(tree):
    root = tree({"test/14826": "Trade", "cats.txt": "test/14826 trade"})
    assert list(load(root).index) == ["cats", "test/14826"]
    lists = dict.fromkeys(["stopwords", "lewis.dtd", "all-orgs-strings.lc.txt"], "x")
    assert list(load(tree(lists)).index) == ["test/14826"]


def test_packed_files_say_what_to_do(write, refusal):
    assert "must be unpacked first" in refusal(load, write("20news.7z", "x"))
