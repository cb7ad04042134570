"""What is too large is refused by the command, in one line, without the memory or time to read it."""

import gzip
import sys
import zipfile

import pytest

import bbc_tfidf as bt
from bbc_tfidf.base import memory
from bbc_tfidf.report import counting
from tests.cli.harness import SAMPLE, ok, one_line, refused, run_apart, tree

linux = pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory is Linux's.")
# The cap counts from what the imports have already reserved.
CAPS = """
import resource, psutil, bbc_tfidf.cli.reports
cap = psutil.Process().memory_info().vms + 2 * 2**30
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
"""


def sparse(path, n_bytes):
    with path.open("wb") as file:
        file.truncate(n_bytes)
    return path


def huge_document(folder):
    return sparse(folder / "a.txt", 2**33)


def huge_word(folder):
    return tree(folder, {"a": "x" * 17_000_000})


def zip_bomb(folder):
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for i in range(200):
            archive.writestr(f"{i}.txt", "word")
            archive.filelist[-1].file_size = 2**27
    return folder / "a.zip"


def gzip_bomb(folder):
    (folder / "a.csv.gz").write_bytes(gzip.compress(b"word " * 2**20) * 800)
    return folder / "a.csv.gz"


def huge_corpus(folder):
    for i in range(40):
        sparse(folder / f"{i}.txt", 2**27)
    return folder


@pytest.mark.slow
@linux
@pytest.mark.parametrize(
    ("make", "said"),
    [
        (huge_document, "over the limit of 256 MB"),
        (huge_word, "no space, over the limit"),
        (zip_bomb, "unpacks to over"),
        (gzip_bomb, "unpacks to over"),
        (huge_corpus, "--cluster local"),
    ],
)
def test_refused_under_caps(tmp_path, make, said):
    (tmp_path / "in").mkdir()
    assert said in one_line(run_apart("rank", make(tmp_path / "in"), "--out", tmp_path / "out", before=CAPS))
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


@pytest.mark.slow
@linux
def test_a_megabyte_with_no_spaces_gets_a_whole_report_under_the_same_caps(tmp_path):
    source = tree(tmp_path / "in", {"x/a": "ab" * 500_000, "y/b": "moon"})
    result = run_apart("rank", source, "--out", tmp_path / "out", before=CAPS)
    assert (result.status, "Traceback" in result.err) == (0, False)
    assert len(result.out) < 2000
    assert len(bt.read_report(tmp_path / "out").tfidf) == 2


@pytest.fixture
def container(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "CONTAINER_LIMITS", [tmp_path / "absent", tmp_path / "memory.max"])
    return tmp_path / "memory.max"


def test_a_containers_limit_counts_for_every_command_and_the_reference_too(container, tmp_path):
    out = ["--out", tmp_path / "out", "--tables-only"]
    container.write_text("20000\n")
    ok("rank", SAMPLE / "tech/001.txt", *out)
    for args in (
        ["rank", SAMPLE, *out],
        ["rank", SAMPLE / "tech/001.txt", "--reference", SAMPLE, *out],
        ["similar", SAMPLE],
    ):
        assert "--cluster local" in refused(*args)
    container.write_text("max\n")
    ok("rank", SAMPLE, *out)


def test_running_out_of_memory_later_names_the_option_too(tmp_path, monkeypatch):
    def no_memory(*_):
        raise MemoryError

    monkeypatch.setattr(counting, "build_corpus", no_memory)
    assert "--cluster local" in refused("rank", SAMPLE, "--out", tmp_path / "out")
    assert not list(tmp_path.iterdir())
