import csv
import gzip
import io
import json
import random

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbc_tfidf.reading.load import load

ROWS = [
    ("007", "sport", 'Rovers win\n\nThe "best", at £5m; or\tmore'),
    ("NA", "tech", "null"),
    ("9", "", "NA"),
]
FRAME = pd.DataFrame(ROWS, columns=["id", "category", "text"])
CSV = FRAME.to_csv(index=False)
JSONL = FRAME.to_json(orient="records", lines=True, force_ascii=False)
SAVED = {
    "plain.csv": CSV,
    "semicolons.csv": FRAME.to_csv(index=False, sep=";"),
    "tabs.csv": FRAME.to_csv(index=False, sep="\t"),
    "pipes.csv": FRAME.to_csv(index=False, sep="|"),
    "quoted.tsv": FRAME.to_csv(index=False, sep="\t", quoting=csv.QUOTE_ALL),
    "spaces.csv": FRAME.to_csv(index=False, sep="@", quoting=csv.QUOTE_ALL).replace("@", ", "),
    "capitals.CSV": CSV.replace("id,category,text", " ID,Category,TEXT "),
    "title.csv": 'News "export, 1 May 2005\n\n' + CSV,
    "padded-title.csv": "Text,,\n,,\n" + CSV,
    "sep-line.csv": "sep=;\n" + FRAME.to_csv(index=False, sep=";"),
    "empty-rows.csv": "\n" + CSV.replace("\nNA", "\n\n,,\n  \n,\nNA") + ',,\n"","",""\n',
    "empty-column.csv": FRAME.assign(**{"": ""}).to_csv(index=False),
    "joined.csv": FRAME[:1].to_csv(index=False) + FRAME[1:].to_csv(index=False),
    "no-last-line-end.csv": CSV.rstrip(),
    "windows.csv": CSV.replace("\n", "\r\n").encode("windows-1252"),
    "old-mac.csv": CSV.replace("\n", "\r"),
    "mark.csv": CSV.encode("utf-8-sig"),
    "utf-16.csv": CSV.encode("utf-16"),
    "a.csv.gz": gzip.compress(CSV.encode()),
    "a.jsonl": JSONL,
    "blank-lines.ndjson": "\n" + JSONL.replace("\n", "\r\n \r\n"),
    "utf-16.jsonl": JSONL.encode("utf-16"),
    "array.json": FRAME.to_json(orient="records", indent=2),
    "a.jsonl.gz": gzip.compress(JSONL.encode()),
    "a.parquet": FRAME.to_parquet(),
    "categorical.parquet": FRAME.astype("category").to_parquet(),
    "windows.parquet": FRAME.replace("\n", "\r\n", regex=True).to_parquet(),
    "inside.parquet.gz": FRAME.to_parquet(compression="gzip"),
    "outside.parquet.gz": gzip.compress(FRAME.to_parquet()),
}


@pytest.mark.parametrize("name", SAVED)
def test_however_a_table_is_saved_it_reads_the_same(write, name):
    docs = load(write(name, SAVED[name]))
    assert list(docs.columns) == ["category", "title", "text"]
    assert {str(dtype) for dtype in [*docs.dtypes, docs.index.dtype]} == {"str"}
    assert list(docs[["category", "text"]].itertuples(name=None)) == ROWS
    assert list(docs.title) == ["Rovers win", "null", "NA"]


TEXTS = st.text(
    st.sampled_from('ab ,;|"\n\0\\é\x85\u2028') | st.characters(codec="utf-8", exclude_characters="\r")
)


@pytest.mark.parametrize("form", [",", ";", "\t", "jsonl"])
@given(texts=st.lists(TEXTS, min_size=1, max_size=5))
def test_any_text_comes_back_whole(tmp_path_factory, form, texts):
    rows = [{"document_id": f"d{i}", "text": text, "category": "c"} for i, text in enumerate(texts)]
    out = io.StringIO()
    if form == "jsonl":
        out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    else:
        writer = csv.DictWriter(out, rows[0], delimiter=form)
        writer.writeheader()
        writer.writerows(rows)
    path = tmp_path_factory.getbasetemp() / ("any.jsonl" if form == "jsonl" else "any.csv")
    path.write_bytes(out.getvalue().encode())
    assert list(load(path).text) == texts


@pytest.mark.parametrize(
    "bodies",
    [
        ['"Opens a quote', "plain", "more"],
        ['"Opens a quote', "plain", 'closes one"'],
        ['"Yes," he said', 'a 5" disc', '"'],
    ],
)
def test_unbalanced_quotes_in_tab_separated_rows_are_text(write, bodies):
    rows = [f"c{i}\t001.txt\tHead\t{body}\n" for i, body in enumerate(bodies)]
    docs = load(write("news.csv", "category\tfilename\ttitle\tcontent\n" + "".join(rows)))
    assert docs.text.to_dict() == {f"c{i}/001": f"Head\n\n{body}" for i, body in enumerate(bodies)}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('id,text\n1,ok\n2,"never closed\n3,lost\n', "line 3"),
        ('id,text\n1,"open\n2,"merged" row\n', "line 2"),
        ("id,text\n1,ok\n\n2,one, too many\n", "line 4"),
        ("id,category,text\n1,a,ok\n2,short\n", "line 3"),
        ("text\none, two\n", "line 2"),
        ('id\ttext\n1\t"a\n2\tb\tc\n', "line 3"),
        ('id\ttext\n1\t"open\n2\tclose"\n', "quote at line 2"),
        ("id,text\n1,a\n,b\n", "Row 2 of 'a.csv' has no id"),
        ("id,text\n1,a\n1,b\n", "repeated: '1'"),
        ("id,text\n", "has no rows"),
        ("id,text", "has no rows"),
        ("", "has no rows"),
        (",,\n", "has no rows"),
        ("who,said\nme,hello\n", "Its columns are: 'who', 'said'. Name one with --text-column"),
        ("who,said\nme,hello\nyou,text\nhim,more\n", "Its columns are: 'who', 'said'"),
        ("content,body\na,b\n", "more than one column that could be the text"),
        ("text,Text\na,b\n", "more than one column that could be the text"),
        ("topic,section,text\na,b,c\n", "--category-column"),
    ],
)
def test_a_csv_in_doubt_is_refused_with_the_cause(write, refusal, content, said):
    assert said in refusal(load, write("a.csv", content))


def test_options_name_the_columns_and_the_rest_are_kept(write, refusal):
    path = write("a.txt", "Survey\nKey\tSaid\tDesk\ttext\t\tn\tn\n01\thello\tnews\tt\tu\t1\t2\n")
    docs = load(path, text_column="said", id_column="Key", category_column="DESK")
    assert docs.to_dict("index") == {
        "01": {"category": "news", "title": "hello", "text": "hello"}
        | {"text_": "t", "column_5": "u", "n": "1", "n_": "2"}
    }
    assert "no columns called 'sad'. Its columns are: 'Key', 'Said'" in refusal(load, path, text_column="sad")


@pytest.mark.parametrize("columns", [["text"], ["who", "text"], ["category", "text"]])
def test_a_text_that_looks_like_a_header_is_text(write, columns):
    texts = ["story", "List:\nid,title,text\nid;title;text\nend", "last"]
    frame = pd.DataFrame({"who": "me", "category": "c", "text": texts})[columns]
    assert list(load(write("a.csv", frame.to_csv(index=False))).text) == texts


def test_zero_bytes_in_long_texts_move_no_boundary(write):
    rng = random.Random(0)
    texts = ["word " * 20 + "".join(rng.choices('aaaaaaa\0\0",\n', k=60)) for _ in range(3000)]
    frame = pd.DataFrame({"category": "c", "text": texts})
    assert list(load(write("a.csv", frame.to_csv(index=False))).text) == texts


def test_categories_that_look_the_same_are_one(write):
    path = write("a.csv", "category,text\ncaf\xe9,a\ncafe\u0301,b\n caf\xe9 ,c\n")
    assert list(load(path).category) == ["caf\xe9"] * 3


def test_rows_without_ids_are_numbered_from_zero(write):
    assert load(write("a.csv", "text\nx\n\ny\n")).text.to_dict() == {"0": "x", "1": "y"}


@pytest.mark.parametrize(
    ("title", "body", "text", "shown"),
    [
        ("Head", "Body", "Head\n\nBody", "Head"),
        ("Head", " Head. Body", " Head. Body", "Head"),
        ("Head", "Headway", "Head\n\nHeadway", "Head"),
        (None, "First\nSecond", "First\nSecond", "First"),
        ("Head", None, "Head\n\n", "Head"),
    ],
)
def test_a_title_column_is_in_the_text_once(write, title, body, text, shown):
    docs = load(write("a.jsonl", json.dumps({"title": title, "body": body})))
    assert (docs.text.item(), docs.title.item()) == (text, shown)


def test_loaded_documents_can_be_saved_and_loaded_again(tree, write):
    docs = load(tree({"a/1.txt": "word " * 100, "b/1.txt": "Head\n\nBody", "c.txt": ""}))
    pd.testing.assert_frame_equal(load(write("a.parquet", docs.to_parquet())), docs)
    pd.testing.assert_frame_equal(load(write("a.csv", docs.to_csv())), docs)


def test_json_values_keep_their_spelling(write):
    records = [
        {"id": 2**60 + 1, "text": "2005-01-01", "label": 0, "label_text": "tech", "note": 1},
        {"id": "b", "text": "half \ud83d", "label": 1, "note": "x"},
        {"id": 3, "text": None, "label": 1, "label_text": "sport"},
    ]
    docs = load(write("a.jsonl", "\n".join(map(json.dumps, records))))
    assert docs.text.to_dict() == {"1152921504606846977": "2005-01-01", "b": "half \ufffd", "3": ""}
    assert (list(docs.category), list(docs.label)) == (["tech", "", "sport"], [0, 1, 1])
    assert list(docs.note[:2]) == ["1", "x"]


def test_a_numeric_label_is_the_category_when_there_is_no_other(write):
    path = write("a.jsonl", '{"text": "a", "label": 1}\n{"text": "b"}')
    assert list(load(path).category) == ["1", ""]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.jsonl", '{"text": "a"}\n\n{"text": "cut', "'a.jsonl': line 3"),
        ("a.jsonl", '{"text": "a"}\n"bare"', "not an object"),
        ("a.jsonl", "[" * 100_000, "too deep"),
        ("a.json", '["a", "b"]', "not an object"),
        ("a.jsonl", '{"text": ["a", "b"]}', "In column 'text' of 'a.jsonl': Document 0 is of type"),
        ("a.parquet", "not Parquet at all", "a.parquet"),
        ("a.parquet", FRAME.to_parquet()[:-20], "a.parquet"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:-12], "a.csv.gz"),
        ("a.csv", b"PK\3\4\x14\0\6\0", "not plain text"),
    ],
    ids=range(9),
)
def test_a_damaged_table_is_named(write, refusal, name, content, said):
    assert said in refusal(load, write(name, content))


def test_parquet_strings_that_are_not_utf_8_are_refused(tmp_path, refusal):
    pq.write_table(pa.table({"text": pa.array([b"\xa35"]).view(pa.string())}), tmp_path / "a.parquet")
    assert "UTF8" in refusal(load, tmp_path / "a.parquet")


def test_a_row_of_several_megabytes_is_whole(write):
    text = 'one "line"\n' * 300_000
    assert load(write("a.csv", pd.DataFrame({"text": [text, "x"]}).to_csv())).text.tolist() == [text, "x"]


def test_a_missing_value_does_not_round_a_column_of_integers(tmp_path):
    path = tmp_path / "posts.jsonl"
    path.write_text('{"text": "moon", "user": 1234567890123456789}\n{"text": "sun"}\n')
    assert load(path)["user"].tolist() == [1234567890123456789, None]
