"""Reading a saved report, and drawing from it.

`format_1/` is what `bbc-tfidf rank tiny --tables-only` wrote for TINY in 0.1.0, and `format_1_with_index.zip`
is a whole report of 0.2.0. They stand for the reports that users have kept, so they are never made again.
"""

import json
import pickle
import shutil
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

import bbc_tfidf as bt
from tests.cli.harness import files, ok, refused, tree

TINY = {"sky/a": "Moon rises\n\nThe moon glows.", "sky/b": "Sun rises", "sea/c": "Tides follow the moon"}


@pytest.fixture
def report(tmp_path):
    return Path(shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "report"))


def test_format_1_still_opens(report):
    saved = bt.read_report(report)
    assert list(saved) == ["tfidf", "top_terms", "documents", "vocabulary"]
    assert saved.tfidf.loc["sky/a", "moon"].tolist() == pytest.approx(
        ["moon", 2, 0.5, 2, 0.405465, 0.202733], abs=1e-6
    )
    assert saved.run["counts"]["documents"] == 3
    assert "documents (3 rows)" in repr(saved)
    assert pickle.loads(pickle.dumps(saved)).run == saved.run
    with pytest.raises(AttributeError, match="It has: tfidf"):
        _ = saved.keyness


def test_a_report_with_an_index_opens_whole_and_serves_as_an_archive(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format_1_with_index.zip"), report := tmp_path / "report")
    saved = bt.read_report(report)
    assert len(saved) == 10 and saved.documents.loc["sea/d", "date"] == pd.Timestamp("2021-04-04")
    assert saved.names.loc["sky/a"].index.tolist() == ["Harnby"]
    hits = json.loads(ok("search", report, "companies -moon", "--json").out)
    assert [(hit["doc"], hit["title"]) for hit in hits] == [("sea/d", "Harbour opens")]
    assert json.loads(ok("similar", report, "sea/c", "--json").out)[0]["other"] == "sky/a"
    assert bt.tfidf(bt.preprocess(["Moons and harbours"]), reference=saved)["df"].tolist() == [2, 2]
    ok("clouds", report, "sea/d")
    assert (report / "clouds/sea/d.png").is_file()
    ok("rank", tree(tmp_path / "tiny", TINY), "--tables-only", "--out", report)
    assert not (report / "index.html").exists()


def test_todays_reports_keep_format_1s_promises(report, tmp_path):
    old = bt.read_report(report)
    ok("rank", tree(tmp_path / "tiny", TINY), "--tables-only", "--out", report)
    new = bt.read_report(report)
    for name, table in old.items():
        table = table.replace({"title": {TINY["sky/b"]: "", TINY["sea/c"]: ""}})  # These are whole texts.
        pd.testing.assert_frame_equal(new[name][table.columns], table)
    for key in ("settings", "counts"):
        assert old.run[key].keys() <= new.run[key].keys()


def test_a_newer_format_is_refused_and_left_alone(report, tmp_path):
    run = json.loads((report / "run.json").read_text())
    (report / "run.json").write_text(json.dumps(run | {"format_version": 2}))
    before = files(report)
    with pytest.raises(bt.InputError, match="format version 2"):
        bt.read_report(report)
    assert "format version 2" in refused("clouds", report)
    assert "format version 2" in refused("rank", tree(tmp_path / "tiny", TINY), "--out", report)
    assert files(report) == before


@pytest.mark.parametrize(
    "harm",
    [
        Path.unlink,
        lambda path: path.write_bytes(b"PAR1"),
        lambda path: pd.DataFrame({"x": [1]}).to_parquet(path),
    ],
)
@pytest.mark.parametrize("table", ["tfidf.parquet", "documents.parquet"])
def test_a_damaged_table_is_named(report, table, harm):
    harm(report / table)
    with pytest.raises(bt.InputError, match=f"{table}' is missing or damaged"):
        bt.read_report(report)
    assert f"{table}' is missing or damaged" in refused("clouds", report)


def test_chosen_clouds_at_any_size(report):
    before = files(report)
    printed = ok(
        "clouds", report, "--width", 300, "--height", 500, "--max-words", 2, "--seed", 3, "sky/a"
    ).out
    assert printed == f"Wrote {report / 'clouds/sky/a.png'}\n"
    weights = bt.read_report(report).tfidf.loc["sky/a"]
    expected = bt.word_cloud(weights, width=300, height=500, max_words=2, seed=3)
    assert Image.open(report / "clouds/sky/a.png").convert("RGB").tobytes() == expected.tobytes()
    assert {name for name, data in files(report).items() if before.get(name) != data} == {
        "run.json",
        "clouds/sky/a.png",
    }


def test_redrawn_clouds_belong_to_the_report(report, tmp_path):
    assert "3 clouds" in ok("clouds", report, "--svg").out
    assert set(files(report / "clouds")) == {f"{doc}.svg" for doc in TINY}
    ok("rank", tree(tmp_path / "tiny", TINY), "--tables-only", "--out", report)
    assert not (report / "clouds").exists()


def test_a_document_with_no_terms_gets_a_cloud_that_says_so(tmp_path):
    ok("rank", tree(tmp_path / "in", {"a": "the", "b": "moon"}), "--tables-only", "--out", tmp_path / "out")
    ok("clouds", tmp_path / "out", "a", "--svg")
    assert "no words" in (tmp_path / "out/clouds/a.svg").read_text()


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["sky/x"], "'sky/a'"),
        (["\udcff"], "Unknown document"),
        (["--width", 1], "width"),
        (["sea/c"], "would overwrite"),
    ],
)
def test_refusals_change_nothing(report, args, said):
    (report / "clouds/sea").mkdir(parents=True)
    (report / "clouds/sea/c.png").write_text("mine")
    before = files(report)
    assert said in refused("clouds", report, "sky/b", *args)
    assert files(report) == before


def test_a_folder_with_no_report(tmp_path):
    assert "No report in" in refused("clouds", tmp_path / "nowhere")
    assert not list(tmp_path.iterdir())
