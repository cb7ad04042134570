import pandas as pd
import pytest

from bbc_tfidf.reading.load import load
from bbc_tfidf.reading.source import open_source

FILES = {
    "tech/1.txt": "T\r\n£".encode("latin-1"),
    "sport/1.TXT": "S",
    "README.TXT": "About",
    "tech/.x.txt": "h",
}


@pytest.mark.parametrize("top", ["", "./", "bbc/", "download/bbc/"])
@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_zip_reads_as_its_tree(tree, zipped, top, slash):
    files = {(top + name).replace("/", slash): content for name, content in FILES.items()}
    source = open_source(zipped(files | {"__MACOSX/bbc/._tech.txt": b"\0\5", "Thumbs.db": b"\0"}))
    pd.testing.assert_frame_equal(source.read()[0], load(tree(FILES)))
    assert (len(source.read()[1].skipped), source.n_bytes) == (4, 5)


def test_a_lone_category_is_not_taken_for_a_wrapper(zipped):
    assert list(load(zipped({"bbc/tech/1.txt": "x"})).index) == ["tech/1"]
    assert list(load(zipped({"notes/1.txt": "x"})).index) == ["1"]


@pytest.mark.parametrize("written", ["é".encode(), "éx".encode("cp437")])
def test_names_written_without_the_utf_8_flag(zipped, written):
    path = zipped({"caf@@.txt": "x"})
    path.write_bytes(path.read_bytes().replace(b"caf@@", b"caf" + written))
    assert load(path).index[0].startswith("café")


def test_a_zip_of_a_table_is_that_table(zipped):
    assert load(zipped({"news.csv": "id,text\na,x\n", "README.md": "About"})).text.to_dict() == {"a": "x"}
    parquet = pd.DataFrame({"text": ["x"]}).to_parquet()
    assert load(zipped({"news.parquet": parquet})).text.to_dict() == {"0": "x"}


def test_a_damaged_zip_is_named(zipped, write, refusal):
    data = zipped({"a.txt": "some words " * 50}).read_bytes()
    assert "cut.zip" in refusal(load, write("cut.zip", data[:40]))
    assert "Cannot read 'a.txt'" in refusal(load, write("bad.zip", data[:40] + b"\xff" * 5 + data[45:]))
    flags = data.index(b"PK\1\2") + 8
    assert "encrypted" in refusal(load, write("locked.zip", data[:flags] + b"\1" + data[flags + 1 :]))
    assert "No documents" in refusal(load, zipped({}))
