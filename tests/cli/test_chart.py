from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.figure import Figure
from PIL import Image

import bbc_tfidf as bt
from tests.cli.harness import SAMPLE, files, ok, refused


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize(
    ("args", "title"),
    [
        ("top", "Top words"),
        ("top --doc tech/003 -k 5", "Top words: tech/003"),
        ("top --group tech", "Top words: tech"),
        ("keyness --group tech --against sport", "Key words: tech"),
        ("similarity", "Similarity of documents, by category"),
        ("frequency", "Rank and frequency"),
        ("themes --themes 3", "3 themes"),
        ("frequencies music tax", "by category"),
        ("top --doc sport/001 --phrases", "Harnby Rovers"),
    ],
)
def test_each_chart(args, title):
    kind, *options = args.split()
    assert ok("chart", SAMPLE, kind, "new/a.svg", *options).out == f"Wrote {Path('new/a.svg')}\n"
    assert list(files(Path("new"))) == ["a.svg"]
    assert title in Path("new/a.svg").read_text("utf-8")


@pytest.mark.parametrize(("options", "group"), [("--group tech", "tech"), ("--by category", slice(None))])
def test_a_cloud_is_the_librarys(options, group):
    ok("chart", SAMPLE, "cloud", "a.png", *options.split())
    expected = bt.word_cloud(bt.tfidf(bt.preprocess(bt.load(SAMPLE)), by="category").loc[group])
    assert Image.open("a.png").convert("RGB").tobytes() == expected.tobytes()


@pytest.mark.parametrize("kind", ["top", "keyness"])
def test_groups_may_be_numbers(kind):
    pd.DataFrame({"text": ["moon moon", "sun"], "year": [2004, 2005]}).to_parquet("in.parquet")
    ok("chart", "in.parquet", kind, "a.svg", "--by", "year", "--group", 2004)
    assert "moon" in Path("a.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("frequencies a.png", "Give words"),
        ("top a.gif", ".png or .svg"),
        ("top a.png --doc tech/3", "'tech/003'"),
        ("cloud a.png --group tehc", "'tech'"),
        ("top a.png --doc tech/003 --group tech", "--doc does not go with"),
        ("frequency a.png -k 3", "does not take --top"),
        ("keyness a.png --scheme bm25", "does not take --scheme"),
    ],
)
def test_refusals(args, said):
    assert said in refused("chart", SAMPLE, *args.split())
    assert not list(Path().iterdir())


def test_a_file_is_replaced_only_when_asked_and_only_whole(monkeypatch):
    def full(figure, path, **_):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    Path("a.png").write_text("mine")
    assert "--overwrite" in refused("chart", SAMPLE, "top", "a.png")
    with monkeypatch.context() as patch:
        patch.setattr(Figure, "savefig", full)
        assert "No space" in refused("chart", SAMPLE, "top", "a.png", "--overwrite")
    assert files(Path()) == {"a.png": b"mine"}
    ok("chart", SAMPLE, "top", "a.png", "--overwrite")
    assert Image.open("a.png").format == "PNG"
