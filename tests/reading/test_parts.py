import gzip
import pickle

import pandas as pd
import pytest

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.load import load
from bbc_tfidf.reading.record import merge
from bbc_tfidf.reading.source import open_source

FRAME = pd.DataFrame(
    {
        "id": [f"d{i}" for i in range(36)],
        "text": [f"Story {i}\n" + "£ " * i for i in range(36)],
        "n": range(36),
    }
)


def json_lines(frame):
    return frame.to_json(orient="records", lines=True, force_ascii=False)


WRITERS = {
    "parquet": lambda frame: frame.to_parquet(row_group_size=2, index=False),
    "jsonl": lambda frame: json_lines(frame).replace("\n", "\r\n\n"),
    "ndjson": lambda frame: json_lines(frame).encode("utf-16") if len(frame) else b"",
    "jsonl.gz": lambda frame: gzip.compress(json_lines(frame).encode()),
}


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(limits, "BLOCK_BYTES", 300)


def read_in_parts(source, max_bytes):
    frames, records = zip(
        *(pickle.loads(pickle.dumps(p)).read() for p in source.parts(max_bytes)), strict=True
    )
    assert merge(records).as_json() == source.read()[1].as_json()
    return pd.concat(frames)


@pytest.mark.parametrize("max_bytes", [1, 3000, 10**9])
def test_a_trees_parts_make_the_whole_from_any_directory(sample_folder, monkeypatch, tmp_path, max_bytes):
    monkeypatch.chdir(sample_folder)
    source = open_source(".")
    monkeypatch.chdir(tmp_path)
    pd.testing.assert_frame_equal(read_in_parts(source, max_bytes), load(sample_folder))
    assert len(source.parts(max_bytes)) == {1: 40, 3000: 13, 10**9: 1}[max_bytes]


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize("suffix", WRITERS)
def test_a_tables_parts_make_the_whole(tree, suffix, ids):
    frame = FRAME if ids else FRAME.drop(columns="id")
    slices = {0: frame[:0], 1: frame[:5], 2: frame[5:30], 3: frame[:0], 10: frame[30:]}
    files = {f"part.{number}.{suffix}": WRITERS[suffix](rows) for number, rows in slices.items()}
    source = open_source(tree(files | {"_SUCCESS": "", "notes.txt": "x"}))
    whole = source.read()[0]
    assert list(whole.text) == list(FRAME.text)
    assert list(whole.index) == list(FRAME.id if ids else map(str, range(36)))
    assert [entry.path for entry in source.read()[1].skipped] == ["_SUCCESS", "notes.txt"]
    for max_bytes in [1, 1000, 10**9]:
        pd.testing.assert_frame_equal(read_in_parts(source, max_bytes), whole)
    assert (len(source.parts(1)) > 3) == (suffix in ("parquet", "jsonl"))


def test_a_partition_column_is_read_from_the_folders(tmp_path):
    FRAME[:2].assign(category=["a b", "c/d"]).to_parquet(tmp_path, partition_cols=["category"])
    assert load(tmp_path).category.to_dict() == {"d0": "a b", "d1": "c/d"}


def test_faults_across_parts_are_refused(tree, refusal):
    first = {"1.jsonl": '{"id": "a", "text": "x"}'}
    assert "repeated: 'a'" in refusal(load, tree(first | {"2.jsonl": '{"id": "a", "text": "y"}'}))
    root = tree({"2.jsonl": '{"text": "y"}'})
    assert "'2.jsonl' have no id" in refusal(load, root)
    assert "'2.jsonl' have no id" in refusal(read_in_parts, open_source(root), 1)
    assert "several tables" in refusal(load, tree({"3.parquet": FRAME.to_parquet()}))


def test_every_source_has_parts(write, zipped):
    for number in range(3):
        path = write(f"some/{number}.csv", "text\nx\n\ny\n")
    for source in [path, path.parent, zipped({"a.txt": "x", "b.txt": "y"})]:
        pd.testing.assert_frame_equal(read_in_parts(open_source(source), 1), load(source))
    assert list(load(path.parent).index) == list("012345")


def test_sizes_are_estimated_unpacked(write):
    frame = pd.DataFrame({"text": [f"story number {i} " * 20 for i in range(500)]})
    size = frame.text.str.len().sum()
    for path in [
        write("a.csv.gz", gzip.compress(frame.to_csv().encode())),
        write("a.parquet", frame.to_parquet()),
    ]:
        assert open_source(path).n_bytes == pytest.approx(size, rel=0.1)


@pytest.mark.parametrize(
    ("second", "texts"),
    [
        ("2,sun\n3,sky\n", {"1": "moon", "2": "sun", "3": "sky"}),
        ("1,moon\n2,sun\n", {"1": "moon", "2": "sun"}),
        ("1,star\n2,sun\n2,sun\n", {"a/1": "moon", "a/2": "sun", "b/1": "star", "b/2": "sun"}),
    ],
    ids=["overlap", "copy", "each from 1"],
)
def test_ids_that_tables_share_are_settled_alike_in_parts(tree, second, texts):
    source = open_source(tree({"a.csv": "id,text\n1,moon\n2,sun\n", "b.csv": "id,text\n" + second}))
    docs = source.read()[0]
    assert docs.text.to_dict() == texts
    pd.testing.assert_frame_equal(read_in_parts(source, 1), docs)
