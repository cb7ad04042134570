import gzip
import random
import zipfile

import pandas as pd

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.documents import as_documents
from bbc_tfidf.reading.load import load
from bbc_tfidf.reading.source import open_source


def test_a_document_over_the_limit_is_refused_from_any_source(monkeypatch, write, zipped, refusal):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 100)
    frame = pd.DataFrame({"doc": ["small", "big"], "text": ["x" * 100, "é" * 51]})
    assert "'big' is over the limit" in refusal(as_documents, frame)
    assert "'big' is over the limit" in refusal(load, write("a.csv", frame.to_csv(index=False)))
    for path in [write("big.txt", "x" * 9000), zipped({"big.txt": random.Random(0).randbytes(4500).hex()})]:
        assert "'big.txt': over the limit" in refusal(load, path)
    assert len(as_documents(frame[:1])) == 1


def test_a_row_longer_than_the_parsers_block_is_refused(monkeypatch, write, refusal):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 100)
    assert "over the limit" in refusal(load, write("a.csv", "text\n" + "x" * 4 * limits.MB + "\ny\n"))


def test_a_zip_is_refused_by_what_it_declares(monkeypatch, zipped, refusal):
    path = zipped({f"{i}.txt": " " * 100_000 for i in range(5)})
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 200_000)
    assert "unpacks to over" in refusal(open_source, path)


def test_huge_input_is_refused_under_a_cap_on_memory(write, tmp_path, under_a_cap):
    with (tmp_path / "sparse.txt").open("wb") as file:
        file.truncate(2**32)
    bomb = gzip.compress(b"word " * 2**20) * 800
    with zipfile.ZipFile(tmp_path / "false.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "word " * 2**20)
        archive.filelist[0].file_size = 10
    paths = [
        tmp_path / "sparse.txt",
        write("a.csv.gz", bomb),
        write("a.jsonl.gz", bomb),
        tmp_path / "false.zip",
    ]
    expected = ["over the limit of 256 MB", "unpacks to over", "unpacks to over", "Cannot read 'a.txt'"]
    for said, line in zip(expected, under_a_cap(*paths, seconds=60), strict=True):
        assert said in line
