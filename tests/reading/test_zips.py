import gzip
import io
import tarfile
import tempfile

import pandas as pd
import pytest

from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading import limits, tar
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


def tarred(files, mode="w:gz"):
    """A pair in place of the content is a kind of link, and its target."""
    with tarfile.open(fileobj=(data := io.BytesIO()), mode=mode) as archive:
        for name, content in files.items():
            member, body = tarfile.TarInfo(name), content.encode() if isinstance(content, str) else content
            if isinstance(content, tuple):
                (member.type, member.linkname), body = content, b""
            member.size = len(body)
            archive.addfile(member, io.BytesIO(body))
    return data.getvalue()


@pytest.mark.parametrize(("name", "mode"), [("a.tar.gz", "w:gz"), ("a.TGZ", "w:gz"), ("a.tar", "w")])
def test_a_tar_reads_as_its_tree(tree, write, name, mode):
    files = FILES | {f"tech/{'é' * 60}.html": "<p>Page", "tech/2.txt.gz": gzip.compress(b"Packed")}
    source = open_source(write(name, tarred({f"./bbc/{name}": x for name, x in files.items()}, mode)))
    expected = open_source(tree(files)).whole.read()[0]
    pd.testing.assert_frame_equal(source.read()[0], expected)
    pd.testing.assert_frame_equal(pd.concat(part.read()[0] for part in source.parts(1)), expected)
    assert source.name == "a"


def test_a_tar_of_a_table_is_that_table(write):
    data = tarred({"news.parquet": pd.DataFrame({"text": ["x"]}).to_parquet()})
    assert load(write("a.tgz", data)).text.to_dict() == {"0": "x"}


def test_a_tar_leads_nowhere_outside_itself(write):
    files = {"a.txt": "x", "../up.txt": "y", "same.txt": (tarfile.LNKTYPE, "a.txt")}
    files["link.txt"] = (tarfile.SYMTYPE, str(write("other.txt", "z")))
    with pytest.warns(Notice, match="not a regular file: 'link.txt'"):
        assert load(write("a.tgz", tarred(files))).text.to_dict() == {"a": "x", "same": "x"}


def test_a_tar_is_inflated_once_and_leaves_no_copy(write, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    source = open_source(write("a.tgz", tarred({"b.txt": "B", "a.txt": "A"})))
    with monkeypatch.context() as another_process:
        another_process.delattr(tar, "_Copy")
        assert [part.read()[0].text.item() for part in source.parts(1)] == ["A", "B"]
    tar._Copy.cache_clear()
    assert [path.name for path in tmp_path.iterdir()] == ["a.tgz"]


def test_a_damaged_or_huge_tar_is_named(write, refusal, monkeypatch):
    data = tarred({"a.txt": "x" * 600, "b.txt": "y"}, "w")
    assert "ended before" in refusal(load, write("cut.tgz", gzip.compress(data)[:60]))
    assert "damaged" in refusal(load, write("cut.tar", data[:700]))
    assert "damaged" in refusal(load, write("bad.tar", data[:1536] + b"z" + data[1537:]))
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    assert "unpacks to over" in refusal(load, write("big.tgz", gzip.compress(data)))
