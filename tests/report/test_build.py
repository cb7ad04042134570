"""Whole reports, through the command."""

import json
import re
import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal
from PIL import Image

import bbc_tfidf as bt
from bbc_tfidf.report import settings, weighing
from bbc_tfidf.report.sections import categories, neighbours
from tests.cli.harness import SAMPLE, files, ok, one_line, refused, run, tree

FOUR = {"tfidf.parquet", "top_terms.parquet", "documents.parquet", "vocabulary.parquet", "run.json"}
FOUR |= {"index/spellings.parquet", "index/word_counts.parquet"}
OUT = Path("out")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    out = tmp_path_factory.mktemp("full") / "out"
    return out, ok("rank", SAMPLE, "--out", out)


@pytest.fixture(scope="module")
def corpus():
    return bt.preprocess(bt.load(SAMPLE))


def pixels(picture):
    return (Image.open(picture) if isinstance(picture, Path) else picture).convert("RGB").tobytes()


def test_the_files_and_the_summary(full, corpus):
    out, (_, printed, errors) = full
    names = ["corpus", "top-words", "rank-frequency", "keyness", "similarity"]
    names += [f"category-{name}" for name in corpus.docs["category"].unique()]
    pictures = {f"figures/{name}.png" for name in names} | {f"clouds/{doc}.png" for doc in corpus.docs.index}
    others = {f"{name}.parquet" for name in ("keyness", "collocations", "key_phrases", "names", "themes")}
    others |= {"index.html", "report.xlsx"}
    assert set(files(out)) >= FOUR | pictures | others
    assert set(files(out)) == set(bt.read_report(out).run["files"])
    for label, size in bt.themes(corpus)["label"].value_counts().items():
        assert f" {size}  {label}\n" in printed
    mentions = bt.names(corpus).groupby("name")["count"].agg(["sum", "size"]).query("size > 1")["sum"]
    assert re.search(rf"\n{mentions.idxmax()} +{mentions.max()} ", printed)
    for said in ("40 documents", "sport 8", "1 exact duplicate, kept", "1 file skipped"):
        assert said in printed
    assert (printed.splitlines()[-1].endswith(str(out / "index.html")), errors) == (True, "")


def test_the_tables_are_the_librarys(full, corpus):
    report, weights = bt.read_report(full[0]), bt.tfidf(corpus)
    expected = {
        "tfidf": weights,
        "top_terms": bt.top_terms(weights).join(corpus.docs[["category", "title"]]),
        "keyness": bt.keyness(corpus),
        "collocations": bt.collocations(corpus),
        "key_phrases": bt.key_phrases(corpus),
        "names": bt.names(corpus),
        "themes": bt.themes(corpus),
    }
    for name, table in expected.items():
        assert_frame_equal(report[name], table, check_exact=True)
    assert_frame_equal(report.vocabulary.drop(columns="idf"), corpus.vocabulary)
    assert report.vocabulary["idf"].to_dict() == weights["idf"].groupby("term").first().to_dict()
    assert report.documents["length"].to_dict() == weights["count"].groupby("doc").sum().to_dict()
    assert pq.read_schema(full[0] / "tfidf.parquet").names[:2] == ["doc", "term"]


def test_clouds_show_names_whole_and_no_figures_or_empty_words(full, tmp_path):
    out = shutil.copytree(full[0], tmp_path / "copy")
    ok("clouds", out, "business/002")
    assert pixels(out / "clouds/business/002.png") == pixels(full[0] / "clouds/business/002.png")
    ok("clouds", out, "sport/001", "business/001", "--svg", "--max-words", 500)
    shown = re.findall(
        "<title>(.*?)</title>", "".join(p.read_text("utf-8") for p in out.glob("clouds/*/*.svg"))
    )
    assert {"Harnby Rovers", "biscuit"} <= set(shown)
    assert not {"Rovers", "said", "£48m", "120"} & set(shown)


def test_the_blog_keeps_its_table_and_clouds():
    printed = ok("rank", SAMPLE, "--blog", "--clouds", 1, "--out", OUT).out
    corpus = bt.preprocess(bt.load(SAMPLE, encoding="latin-1"), "blog")
    weights = bt.tfidf(corpus, "blog")
    best = bt.top_terms(weights, 1, per_doc=False)
    assert re.search(rf"\n{best.index[0][0]} +{best['word'].item()} ", printed)
    assert pixels(OUT / "clouds/business/001.png") == pixels(bt.word_cloud(weights.loc["business/001"]))
    assert pixels(OUT / "figures/corpus.png") == pixels(bt.word_cloud(weights))
    assert pixels(OUT / "figures/category-tech.png") == pixels(bt.word_cloud(bt.keyness(corpus).loc["tech"]))


def test_the_workbook(full, corpus):
    book = openpyxl.load_workbook(full[0] / "report.xlsx")
    assert book.sheetnames == ["Documents", "Themes", "Names", "Key words"]
    sheets = pd.read_excel(full[0] / "report.xlsx", None, engine="openpyxl")
    listed = {"key phrases": bt.key_phrases(corpus), "top words": bt.top_terms(bt.tfidf(corpus))}
    expected = corpus.docs[["title", "category"]].assign(
        theme=bt.themes(corpus)["label"],
        **{name: table["word"].groupby("doc").agg("; ".join) for name, table in listed.items()},
    )
    assert_frame_equal(sheets["Documents"].set_index("doc"), expected)
    assert sheets["Themes"]["documents"].sum() == 40
    assert sheets["Key words"]["documents"].min() == 2
    assert not {"would", "said", "Mr"} & set(sheets["Key words"]["word"])


@pytest.mark.slow
def test_a_workbook_stops_at_excels_limit_and_says_so(monkeypatch):
    monkeypatch.setattr("bbc_tfidf.report.sections.spreadsheet.MOST_ROWS", 5)
    assert "5 of 8 rows" in ok("rank", SAMPLE / "tech", "--clouds", "none", "--out", OUT).err
    sheets = pd.read_excel(OUT / "report.xlsx", None, engine="openpyxl")
    assert (len(sheets["Documents"]), "5 of 8 rows" in sheets["Notes"]["note"][0]) == (5, True)


@pytest.mark.slow
def test_trends_and_a_number_of_themes(shared):
    source, fields = shared / "data" / "inaugural", "{date}-{speaker}"
    ok("rank", source, "--fields", fields, "--themes", 3, "--clouds", "none", "--out", OUT)
    corpus, report = bt.preprocess(bt.load(source, fields=fields)), bt.read_report(OUT)
    assert_frame_equal(report.trends, bt.trends(corpus), check_dtype=False)
    assert_frame_equal(report.themes, bt.themes(corpus, 3))


@pytest.mark.slow
def test_each_language_gets_a_report_with_no_options(shared):
    for language, texts in pd.read_parquet(shared / "data" / "languages.parquet").groupby("language")["text"]:
        texts[:60].to_frame().to_parquet("in.parquet")
        ok("rank", "in.parquet", "--clouds", 1, "--out", OUT)
        report = bt.read_report(OUT)
        assert report.run["language"] == bt.Recipe(language=language).language
        assert len(report.key_phrases) > len(report.documents)


@pytest.mark.slow
def test_the_size_of_a_block_changes_nothing(full, monkeypatch):
    monkeypatch.setattr(weighing, "ROW_GROUP", 150)
    monkeypatch.setattr("bbc_tfidf.report.saved.ROWS_AT_ONCE", 150)
    monkeypatch.setattr("bbc_tfidf.report.clouds.MOST_LOOKED_UP", 0)
    assert ok("rank", SAMPLE, "--out", OUT).out.splitlines()[:-1] == full[1].out.splitlines()[:-1]
    for name, table in bt.read_report(full[0]).items():
        assert_frame_equal(bt.read_report(OUT)[name], table, check_exact=True)
    assert files(OUT / "clouds") == files(full[0] / "clouds")
    assert files(OUT / "figures") == files(full[0] / "figures")


@pytest.mark.parametrize(
    ("options", "keywords"),
    [
        ("--scheme lead", {"scheme": "lead"}),
        ("--ngrams 1,2 --min-df 2 --max-df-share 0.3", {"ngrams": (1, 2), "min_df": 2, "max_df_share": 0.3}),
    ],
)
def test_options_reach_the_weights(corpus, options, keywords):
    ok("rank", SAMPLE, "--tables-only", *options.split())
    report = bt.read_report("reports/sample")
    assert set(report.run["files"]) == FOUR
    assert_frame_equal(report.tfidf, bt.tfidf(corpus, **keywords), check_exact=True)
    assert set(report.vocabulary.index) == set(report.tfidf.index.get_level_values("term"))


def test_drop_duplicates():
    assert (
        "1 exact duplicate, dropped"
        in ok("rank", SAMPLE, "--tables-only", "--drop-duplicates", "--out", OUT).out
    )
    assert_frame_equal(
        bt.read_report(OUT).tfidf, bt.tfidf(bt.preprocess(bt.drop_duplicates(bt.load(SAMPLE))))
    )


@pytest.mark.parametrize("archive", ["folder.2005", "parts", "parts/a.parquet"])
@pytest.mark.parametrize("new", ["new.txt", "new.csv"])
def test_a_reference_whichever_side_is_a_table(new, archive):
    old, text = {"a": "moon sun", "b": "moon star"}, "Moon zeppelin"
    tree(Path("folder.2005"), old)
    Path("parts").mkdir()
    pd.DataFrame({"prose": old.values(), "other": "x"}).to_parquet("parts/a.parquet")
    Path(new).write_text(text if new == "new.txt" else f"prose,other\n{text},x\n")
    columns = [] if (new, archive) == ("new.txt", "folder.2005") else ["--text-column", "prose"]
    ok("rank", new, "--reference", archive, "--tables-only", "--out", OUT, *columns)
    expected = bt.tfidf(bt.preprocess([text]), reference=bt.preprocess(old))
    assert_frame_equal(bt.read_report(OUT).tfidf.droplevel("doc"), expected.droplevel("doc"))


def test_the_blogs_weights_on_the_real_corpus(shared):
    ok("rank", shared / "data" / "bbc", "--blog", "--tables-only", "--out", OUT)
    expected = pd.read_parquet(shared / "expected" / "blog_tfidf.parquet")
    expected = expected.reset_index().set_index(["doc", "term"])["tfidf"].sort_index()
    ours = bt.read_report(OUT).tfidf["tfidf"].sort_index()
    assert ours.index.equals(expected.index)
    assert (ours - expected).abs().max() < 1e-12


def table(*rows):
    pd.DataFrame(rows, columns=["id", "category", "text"]).to_parquet("in.parquet")
    return "in.parquet"


ODD = {
    "one document": ([("a", "", "Moon moon moon sun sun star")], "", "by count"),
    "one document, blog": ([("a", "", "Moon moon moon sun sun star")], "--blog", "by count"),
    "one word": ([("a", "x", "Moon")], "", "by count"),
    "no category": ([("a", "", "moon sun"), ("b", "", "star sun")], "", ""),
    "one category": ([("a", "x", "moon sun"), ("b", "x", "star sun")], "", ""),
    "some with none": ([("a", "x", "moon sun"), ("b", "", "star sun"), ("c", "y", "the")], "", ""),
    "a category named as none is": ([("a", "(none)", "moon sun"), ("b", "", "star sun")], "", ""),
    "only one with terms": ([("a", "x", ""), ("b", "y", "star sun")], "--clouds 1", ""),
    "identical": ([(doc, doc, "moon moon sun") for doc in "abc"], "", "by count"),
    "phrases": (
        [("a", "x", "full moon rises"), ("b", "y", "sun"), ("c", "y", "full moon")],
        "--ngrams 2",
        "",
    ),
    "pruned": ([("a", "x", "moon sun"), ("b", "y", "star"), ("c", "y", "moon")], "--min-df 2", ""),
    "other scripts": ([("я", "мир", "Луна светит"), ("ω", "ήλιος", "Ο ήλιος λάμπει")], "", ""),
    "no font": ([("a", "x", "moon \U0010fffd\U0010fffc"), ("b", "y", "sun")], "--recipe blog", "Give --font"),
    "formulas": ([("$a^$", r"$\x$", "$5 moon $6"), ("b", "_y", "sun")], "--recipe blog", ""),
}


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "options", "note"), ODD.values(), ids=ODD)
def test_odd_corpora_get_a_whole_report(rows, options, note):
    notes = ok("rank", table(*rows), "--out", OUT, *options.split()).err
    notes = [line for line in notes.splitlines() if "too few documents" not in line]
    assert [note in line for line in notes] == [True] * bool(note)
    report = bt.read_report(OUT)
    assert report.documents.index.tolist() == [doc for doc, _, _ in rows]
    assert len(report) == 9
    for path in ["figures/corpus.png", *report.documents["cloud"].dropna()]:
        assert Image.open(OUT / path).size == (800, 400)
    assert len(list(OUT.glob("figures/category-*"))) == report.run["counts"]["categories"]


@pytest.mark.parametrize("options", [[], ["--blog"]])
def test_a_lone_documents_cloud_goes_by_count(options):
    ok("rank", table(("a", "", "sun moon moon moon")), "--out", OUT, *options)
    expected = pixels(bt.word_cloud({"moon": 3, "sun": 1}))
    assert pixels(OUT / "clouds/a.png") == expected


def test_no_phrase_at_all():
    assert "smaller --ngrams" in refused("rank", table(("a", "", "moon"), ("b", "", "sun")), "--ngrams", 2)


@pytest.mark.slow
def test_a_large_corpus_gets_fewer_pictures_and_is_told(monkeypatch):
    monkeypatch.setattr(settings, "MOST_CLOUDS_UNASKED", 3)
    monkeypatch.setattr(categories, "MOST_CLOUDS", 2)
    monkeypatch.setattr(neighbours, "MOST_MULTIPLICATIONS", 0)
    source = table(*((f"d{i}", f"c{min(i, 2)}", f"moon{i} sun{i // 2}") for i in range(4)))
    notes = ok("rank", source, "--out", OUT).err
    assert "'--clouds all'" in notes
    assert "2 largest of 3 categories" in notes
    assert not (OUT / "clouds").exists()
    assert sorted(path.stem for path in OUT.glob("figures/category-*")) == ["category-c0", "category-c2"]
    assert "closer one may be missed" in (OUT / "index.html").read_text("utf-8")
    assert "'--clouds all'" not in ok("rank", source, "--out", OUT, "--clouds", "all").err
    assert len(files(OUT / "clouds")) == 4


@pytest.mark.slow
def test_hostile_ids_and_categories_stay_inside_and_apart():
    names = [
        "../x",
        "../../x",
        "/etc/x",
        "CON",
        "x" * 300,
        "Case",
        "case",
        "a",
        "a.png/b",
        "a.svg/b",
        "a\0b",
        "..",
        "c:\\x",
    ]
    source = table(*((name, name, f"word{i} moon") for i, name in enumerate(names)))
    ok("rank", source, "--out", "deep/down/out")
    ok("clouds", "deep/down/out", "--svg")
    out = Path("deep/down/out")
    report = bt.read_report(out)
    assert set(files(Path())) == {source, *(f"{out.as_posix()}/{name}" for name in report.run["files"])}
    assert len({name.lower() for name in report.run["files"]}) == len(report.run["files"])
    assert len({(out / path).read_bytes() for path in report.documents["cloud"]}) == len(names)
    assert len(list(out.glob("figures/category-*"))) == len(names)


def test_a_rerun_removes_stale_files_and_keeps_the_users():
    ok("rank", table(("a", "x", "moon"), ("b", "y", "sun")), "--out", OUT)
    (OUT / "clouds/mine.png").write_text("mine")
    ok("rank", SAMPLE, "--tables-only", "--out", OUT)
    assert set(files(OUT)) == FOUR | {"clouds/mine.png"}


@pytest.mark.parametrize(
    "name", ["tfidf.parquet", "keyness.parquet", "index.html", "figures/corpus.png", "run.json"]
)
def test_a_users_file_in_the_way_stops_the_run_at_once(name):
    (OUT / name).parent.mkdir(parents=True)
    (OUT / name).write_text(json.dumps("mine"))
    result = run("rank", SAMPLE, "--out", OUT)
    assert str(Path(name)) in one_line(result)
    assert (result.out, files(OUT)) == ("", {name: b'"mine"'})


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("nowhere", "No file or folder"),
        ("empty", "No documents that can be read"),
        ("in --out in", "is the source"),
        ("in --reference old --out old", "is the source"),
        ("in --out in/a.txt/out", "not a folder"),
    ],
)
def test_wrong_places(args, said):
    tree(Path(), {"in/a": "moon", "old/b": "sun"})
    Path("empty").mkdir()
    assert said in refused("rank", *args.split())
    assert list(files(Path())) == ["in/a.txt", "old/b.txt"]


def test_another_source_of_the_same_name_replaces_a_report_only_when_told_to():
    tree(Path(), {"2023/news/a": "moon", "2024/news/b": "sun"})
    ok("rank", "2023/news", "--tables-only")
    before = files(Path("reports"))
    assert "'2023/news'" in refused("rank", "2024/news", "--tables-only")
    assert files(Path("reports")) == before
    ok("rank", Path("2023/../2023/news").absolute(), "--tables-only")
    ok("rank", "2024/news", "--tables-only", "--out", "reports/news")
    assert bt.read_report("reports/news").documents.index.tolist() == ["b"]
    assert "--out" in refused("rank", "2023/news", "--tables-only")


def test_a_source_and_its_report_may_move_together(monkeypatch):
    tree(Path("here"), {"news/a": "moon"})
    ok("rank", "here/news", "--tables-only", "--out", "here/reports/news")
    monkeypatch.chdir(Path("here").rename("there"))
    assert "reports" in ok("rank", "news", "--tables-only").out


@pytest.mark.parametrize("harm", [{"user_folders": None}, {"user_folders": [[]]}, {"files": None}])
def test_the_remedy_for_a_damaged_run_json_works(harm):
    command = ["rank", SAMPLE / "tech", "--tables-only", "--out", OUT]
    ok(*command)
    (OUT / "run.json").write_text(json.dumps(bt.read_report(OUT).run | harm))
    assert "move this whole folder away" in refused(*command)
    assert "damaged" in refused("clouds", OUT)
    OUT.rename("away")
    ok(*command)
