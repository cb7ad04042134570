import codecs
import os
from pathlib import Path

import pytest

from bbc_tfidf.base.errors import Notice
from bbc_tfidf.reading.load import load
from bbc_tfidf.reading.source import open_source

posix = pytest.mark.skipif(os.name != "posix", reason="It needs links, pipes or names that are bytes.")
STORY = "Café wins £5m\n\nIt’s “the best” – by far.\n"


def test_a_tree_gives_ids_categories_and_titles_in_order(tree):
    docs = load(
        tree({"tech/2.txt": "\n  B \nb", "sport/x/1.TXT": "A\n\na", "sport b/v1.2.txt": "", "top.txt": "C"})
    )
    assert docs.index.name == "doc"
    assert list(docs.columns) == ["category", "title", "text"]
    assert {str(dtype) for dtype in [*docs.dtypes, docs.index.dtype]} == {"str"}
    assert list(docs.itertuples(name=None)) == [
        ("sport/x/1", "sport", "A", "A\n\na"),
        ("sport b/v1.2", "sport b", "", ""),
        ("tech/2", "tech", "B", "\n  B \nb"),
        ("top", "", "C", "C"),
    ]


@pytest.mark.parametrize("name", ["story.txt", "story.log", "story"])
def test_one_file_is_one_document(write, name):
    assert load(write(name, STORY)).text.to_dict() == {"story": STORY}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "windows-1252"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_usual_encodings_and_line_ends_read_alike(write, mark, encoding, line_end):
    path = write("a.txt", mark + STORY.replace("\n", line_end).encode(encoding))
    assert load(path).text.item() == STORY
    assert load(path, encoding=encoding).text.item() == STORY


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE])
def test_an_empty_file_is_a_quiet_empty_document(write, data, caplog):
    assert load(write("a.txt", data)).text.item() == ""
    assert not caplog.records


def test_a_given_encoding_is_forced(write):
    assert load(write("a.txt", b"\xc2\xa3 \x85 \xa0"), encoding="latin-1").text.item() == "Â£ \x85 \xa0"


def test_bytes_that_windows_1252_lacks_are_latin_1(write):
    assert load(write("a.txt", b"\xa35 \x81")).text.item() == "£5 \x81"


def test_a_wrong_encoding_is_refused(write, refusal):
    path = write("a.txt", b"\xa35")
    assert "a.txt' is not in the encoding 'utf-8'" in refusal(load, path, encoding="utf-8")
    for name in ["utf-9", "rot13", ""]:
        assert "Unknown encoding" in refusal(load, path, encoding=name)


def test_binary_files_are_refused_but_padding_is_not(write, refusal):
    path = write("a.txt", STORY.encode("utf-16-le"))
    with pytest.warns(Notice, match="utf-16-le"):
        assert load(path).text.item() == STORY
    assert load(path, encoding="utf-16-le").text.item() == STORY
    assert "not plain text" in refusal(load, write("b.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"))
    assert load(write("c.txt", STORY + "\0\0")).text.item() == STORY + "\0\0"


def test_what_is_not_a_document_is_skipped_and_listed(tree):
    kept = ["a/1.txt", "a/readme.txt", "licence_fee.txt"]
    left = ["README.TXT", "LICENSE", ".git/x.txt", "a/._1.txt", "__MACOSX/a/1.txt", "a/~$1.txt", "a/p.png"]
    source = open_source(tree(dict.fromkeys(kept + left, "x")))
    assert list(source.read()[0].index) == ["a/1", "a/readme", "licence_fee"]
    assert {entry["path"]: entry["reason"] for entry in source.read()[1].as_json()["skipped"]} == {
        "README.TXT": "README or licence",
        "LICENSE": "README or licence",
        ".git/": "hidden",
        "__MACOSX/": "hidden",
        "a/._1.txt": "hidden",
        "a/~$1.txt": "hidden",
        "a/p.png": "a picture, which --ocr reads",
    }
    assert source.n_bytes == 3


@posix
def test_links_are_followed_once_and_loops_end(tree, write):
    root = tree({"real/1.txt": "x"})
    (root / "elsewhere").symlink_to(write("outside/2.txt", "y").parent)
    (root / "alias").symlink_to(root / "real")
    (root / "real" / "up").symlink_to(root)
    (root / "real" / "above").symlink_to(root.parent)
    (root / "self").symlink_to(root / "self")
    source = open_source(root)
    assert list(source.read()[0].index) == ["elsewhere/2", "real/1"]
    assert [entry["path"] for entry in source.read()[1].as_json()["skipped"]] == [
        "alias/",
        "real/above/",
        "real/up/",
        "self",
    ]


@posix
def test_a_pipe_is_never_opened(tree, refusal):
    root = tree({"a.txt": "x"})
    os.mkfifo(root / "pipe.txt")
    assert open_source(root).read()[1].skipped == [("pipe.txt", "not a regular file", "noted")]
    assert "is a pipe" in refusal(load, root / "pipe.txt")


@posix
def test_a_file_that_cannot_be_opened_is_named(tree, refusal):
    root = tree({"a.txt": "x", "b.txt": "y"})
    (root / "gone.txt").symlink_to(root / "nowhere")
    with pytest.warns(Notice, match="No such file or directory: 'gone.txt'"):
        assert len(load(root)) == 2
    source = open_source(root)
    (root / "b.txt").unlink()
    assert [entry.path for entry in source.read()[1].skipped] == ["gone.txt", "b.txt"]


def test_a_file_that_grows_after_it_is_listed_is_read_whole(write):
    source = open_source(write("a.txt", "x"))
    write("a.txt", STORY)
    assert source.read()[0].text.item() == STORY


@posix
def test_a_name_that_is_not_utf_8_is_kept(tree):
    assert list(load(tree({os.fsdecode(b"caf\xe9/1.txt"): "x"})).category) == ["café"]


def test_files_that_would_share_an_id_are_refused(zipped, refusal):
    assert "'a.TXT' and 'a.txt' would share the id 'a'" in refusal(load, zipped({"a.txt": "x", "a.TXT": "y"}))


@pytest.mark.parametrize("top", ["", "BBC News Summary/"])
def test_articles_and_their_summaries_are_never_mixed(tree, zipped, refusal, top):
    files = {f"{top}News Articles/tech/001.txt": "long", f"{top}Summaries/tech/001.txt": "short"}
    root = tree(files)
    assert f"Choose '{root / top / 'News Articles'}'" in refusal(load, root)
    assert "choose 'News Articles'" in refusal(load, zipped(files))
    assert load(root / top / "News Articles").text.to_dict() == {"tech/001": "long"}


def test_what_is_no_corpus_is_refused(tmp_path, tree, write, refusal):
    assert "No documents that can be read" in refusal(load, tmp_path)
    assert "1 .pst (a kind of file that is not read: 'a.pst')" in refusal(load, tree({"a.pst": "x"}))
    for missing in [tmp_path / "bcc", "", "x" * 5000, "a\0b"]:
        assert "No file or folder" in refusal(load, missing)
    assert "not a zip" in refusal(load, write("a.docx", "PK"))
    assert "must be a path" in refusal(load, ["some", "texts"])
    assert "no columns" in refusal(load, tree({"a.txt": "x"}), text_column="body")


def test_a_source_has_a_name_for_its_report(tree, write, zipped, monkeypatch):
    monkeypatch.chdir(tree({"a/1.txt": "x"}))
    for source in [".", "./", "a/..", zipped({"1.txt": "x"}), write("corpus.csv.gz", "text\nx"), Path.cwd()]:
        assert open_source(source).name == "corpus"
    assert open_source(write("v1.2/a.txt", "x").parent).name == "v1.2"
    assert open_source(write("...csv", "text\nx")).name == "corpus"


def test_the_sample_is_as_its_readme_says(sample_folder):
    docs = load(sample_folder)
    assert docs.category.value_counts().tolist() == [8] * 5
    assert list(docs.index[docs.text.duplicated(keep=False)]) == ["tech/002", "tech/008"]
