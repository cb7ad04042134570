"""A cluster gives what one process gives, however the corpus is cut."""

import dask.dataframe as dd
import pandas as pd
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

import bbc_tfidf as bt
from bbc_tfidf.reading import limits
from tests.cli.harness import ROOT, SAMPLE, files, finished, ok, python, refused, tree
from tests.cluster.compare import assert_as_in_one_process
from tests.reading.samples import in_every_format, pdf
from tests.report.test_pieces import tale

ONE_EACH = 1e-6
pytestmark = pytest.mark.slow


@pytest.fixture
def same(address, tmp_path):
    def check(source, part_size, *options, out=tmp_path / "out", full=False):
        options = options if full else [*options, "--tables-only"]
        ours = ok("rank", source, "--cluster", address, "--part-size", part_size, "--out", out, *options)
        alone = assert_as_in_one_process(out, source, *options)
        assert (ours.out.splitlines()[:-1], ours.err) == (alone.out.splitlines()[:-1], alone.err)
        return len(list(out.glob("tfidf.parquet/part*")))

    return check


@pytest.mark.parametrize(("part_size", "n_parts"), [(ONE_EACH, 40), (100, 1)])
def test_any_partitioning(same, part_size, n_parts):
    assert same(SAMPLE, part_size) == n_parts


@pytest.mark.parametrize(
    "options",
    [
        *(f"--scheme {name}" for name in bt.SCHEMES),
        "--blog",
        "--recipe plain --top 3",
        "--extra-stop-words said,mr --no-numbers --top 500",
        "--ngrams 2",
        "--ngrams 1,3 --min-df 2 --scheme bm25",
        "--ngrams 1,2 --min-df 3 --scheme lead",
        "--ngrams 3 --min-df 3",
        "--min-df 2 --max-df-share 0.2 --scheme sublinear",
    ],
)
def test_any_options(same, options):
    assert same(SAMPLE, 0.009, *options.split()) > 2


@pytest.mark.parametrize("columns", [["doc", "category", "title", "text"], ["text"]])
@pytest.mark.parametrize("kind", ["parquet", "jsonl"])
def test_parts_of_a_table(same, tmp_path, monkeypatch, kind, columns):
    monkeypatch.setattr(limits, "BLOCK_BYTES", 4000)
    docs = bt.load(SAMPLE).reset_index()[columns][::-1]
    (source := tmp_path / "parts").mkdir()
    for number, rows in {1: docs[:25], 2: docs[:0], 10: docs[25:]}.items():
        if kind == "parquet":
            rows.to_parquet(source / f"part.{number}.parquet", index=False, row_group_size=5)
        else:
            rows.to_json(source / f"part.{number}.jsonl", orient="records", lines=True)
    assert same(source, ONE_EACH) > 3


def test_documents_of_every_kind(same, tmp_path):
    (source := tmp_path / "mixed").mkdir()
    for suffix, content in in_every_format("Harbour lease", "Rent is due monthly.").items():
        (source / f"lease.{suffix}").write_bytes(content.encode() if isinstance(content, str) else content)
    (source / "note.txt").write_text("Moon river", encoding="utf-8")
    (source / "scan.pdf").write_bytes(pdf(None))
    assert same(source, ONE_EACH) == 13


def test_a_part_with_no_rows(same, tmp_path):
    (source := tmp_path / "parts").mkdir()
    (source / "a.jsonl").write_text("\n" * 5000)
    (source / "b.jsonl").write_text('{"text": "Moon river"}\n{"text": "Sun river"}')
    assert same(source, ONE_EACH) == 2


@pytest.mark.parametrize("options", ["", "--ngrams 2", "--scheme lead", "--scheme bm25 --min-df 2", "--blog"])
def test_parts_with_no_terms_and_spellings_that_tie(same, tmp_path, options):
    texts = ["", "the of", "Moons glow", "x", "moon glows", "MOON Река 東京", "moon glows", " "]
    source = tree(tmp_path / "odd", {f"{'ab'[i % 2]}/{i}": text for i, text in enumerate(texts)})
    assert same(source, ONE_EACH, *options.split()) > 5


@pytest.mark.parametrize(
    "options",
    ["--clouds 12", "--clouds 1 --ngrams 1,2 --min-df 2 --scheme lead"],
)
def test_the_full_report(same, options):
    assert same(SAMPLE, 0.009, *options.split(), full=True) > 2


def test_the_full_report_of_odd_parts(same, tmp_path):
    texts = {"a/1": "", "a/2": "Moons glow", "b/3": "the", "b/4": "MOON glows red", "5": "red sun"}
    assert same(tree(tmp_path / "odd", texts), ONE_EACH, full=True) > 3


def test_dates_fields_and_trends(same, shared):
    options = ["--fields", "{date}-{speaker}", "--keep-columns", "--with-text", "--clouds", 2]
    assert same(shared / "data" / "inaugural", 0.2, *options, full=True) > 3


def test_the_language_is_that_of_the_whole(same, tmp_path):
    french = "Les chevaux de la ferme sont dans le pré avec les vaches et un chien qui ne dort pas."
    assert same(tree(tmp_path / "in", {"a": french, "b": "chevaux", "c": french + " Paris"}), ONE_EACH) == 3
    assert bt.read_report(tmp_path / "out").run["language"] == "fr"


def test_a_reference(same):
    assert same(SAMPLE / "tech", 0.003, "--reference", SAMPLE) > 1


def test_what_cannot_scale_is_left_out_and_the_page_says_so(address, tmp_path, monkeypatch):
    monkeypatch.setattr("bbc_tfidf.report.counted.MOST_BYTES_JOINED", 1000)
    out = tmp_path / "out"
    notes = ok("rank", SAMPLE, "--cluster", address, "--part-size", 0.009, "--clouds", 1, "--out", out).err
    for said in ("Pairs of words were not counted", "Nearest articles were not looked for"):
        assert said in notes
        assert said in (out / "index.html").read_text("utf-8")
    assert {"keyness", "collocations"} & set(bt.read_report(out)) == {"keyness"}


def test_one_document(same, tmp_path):
    assert same(tree(tmp_path / "one", {"a": "moon moon sun"}), 1) == 1


def test_the_outputs_name_is_not_a_pattern(same, tmp_path):
    assert same(SAMPLE, 0.02, out=tmp_path / "year=2005" / "[a]* ::é") == 2


@pytest.mark.parametrize(
    ("texts", "options"),
    [
        (["the", "a b"], ""),
        (["", ""], ""),
        (["x", ""], ""),
        (["moon", "sun"], "--min-df 2"),
        (["moon", "sun"], "--ngrams 2"),
        (["the", "of"], "--ngrams 2"),
    ],
)
def test_nothing_left_is_refused_in_the_same_words(address, tmp_path, old_report, texts, options):
    command = ["rank", tree(tmp_path / "in", dict(enumerate(texts))), "--out", old_report, *options.split()]
    assert refused(*command, "--cluster", address, "--part-size", ONE_EACH) == refused(*command)


def test_the_real_corpus(same, shared):
    assert same(shared / "data" / "bbc", 0.7, "--clouds", 300, full=True) > 6


@pytest.fixture
def report(address, tmp_path):
    ok("rank", SAMPLE, "--cluster", address, "--part-size", 0.009, "--tables-only", "--out", tmp_path / "out")
    return tmp_path / "out"


def test_pandas_and_dask_open_the_tables(report):
    for name, table in bt.read_report(report).items():
        path = report / f"{name}.parquet"
        assert_frame_equal(pd.read_parquet(path), table)
        lazy = dd.read_parquet(path).compute(scheduler="sync").reset_index(drop=name != "vocabulary")
        assert_frame_equal(lazy.fillna(""), table.reset_index().fillna(""), check_dtype=False)


def test_dask_can_use_doc_and_term(report):
    table, lazy = bt.read_report(report).tfidf, dd.read_parquet(report / "tfidf.parquet")
    assert lazy["doc"].nunique().compute(scheduler="sync") == 40
    counts = lazy.groupby("term")["count"].sum().compute(scheduler="sync")
    assert counts.to_dict() == table.groupby("term")["count"].sum().to_dict()
    terms = lazy[lazy["doc"] == "tech/003"]["term"].compute(scheduler="sync")
    assert terms.tolist() == table.loc["tech/003"].index.tolist()


def test_one_cloud_is_drawn_without_reading_the_other_weights(report, tmp_path):
    ok("rank", SAMPLE, "--tables-only", "--out", tmp_path / "alone")
    ok("clouds", tmp_path / "alone", "business/002")
    for part in sorted(report.glob("tfidf.parquet/part*"))[1:]:
        data = part.read_bytes()
        footer = pq.read_metadata(part).serialized_size + 8
        part.write_bytes(data[:4] + b"\xff" * (len(data) - footer - 4) + data[-footer:])
    with python(ROOT / "scripts" / "word_clouds.py", report, "business/002") as process:
        assert finished(process)[::2] == (0, "")
    assert files(report / "clouds") == files(tmp_path / "alone" / "clouds")
    assert "damaged" in refused("clouds", report, "tech/008")
    assert "'tech/008'" in refused("clouds", report, "tech/08")


def test_either_kind_of_report_replaces_the_other(report, address):
    (report / "notes.md").write_text("mine")
    ok("rank", SAMPLE, "--tables-only", "--out", report)
    assert (report / "tfidf.parquet").is_file()
    ok("rank", SAMPLE, "--cluster", address, "--tables-only", "--out", report)
    assert set(files(report)) == {*bt.read_report(report).run["files"], "notes.md"}
    assert len(list(report.glob("tfidf.parquet/part*"))) == 1


@pytest.mark.parametrize("options", [[], ["--split", 150], ["--split", "turn"]], ids=str)
def test_long_documents_in_parts(same, tmp_path, options):
    source = tree(tmp_path / "in", {"a": tale(), "b": tale(200, seed=1), "c": " "})
    assert same(source, ONE_EACH, "--clouds", "none", *options, full=True) == 3
