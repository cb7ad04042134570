import json
import re
import subprocess
from pathlib import Path

import pytest

import bbc_tfidf as bt
from bbc_tfidf.cli import arguments
from tests.cli.harness import ROOT, SAMPLE, finished, ok, python, refused, run_apart, tree

COMMANDS = arguments.build_parsers()[1]
LIST_MODULES = "import atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"


@pytest.mark.parametrize(
    ("args", "unwanted"),
    [
        (["--help"], "numpy pandas pyarrow scipy matplotlib PIL nltk"),
        (["rank", "--help"], "numpy pandas pyarrow scipy matplotlib PIL nltk"),
        (["rank", SAMPLE, "--tables-only"], "scipy matplotlib wordcloud nltk dask"),
    ],
)
def test_what_is_not_needed_is_not_loaded(args, unwanted):
    result = run_apart(*args, before=LIST_MODULES)
    assert result.status == 0
    assert "bbc_tfidf.cli" in result.err.split()
    assert not set(unwanted.split()) & set(result.err.split())


def test_the_help_names_the_librarys_schemes_and_recipes():
    assert re.split(", | or ", arguments.SCHEMES) == list(bt.SCHEMES)
    assert set(re.split(", | or ", arguments.RECIPES)) == set(bt.RECIPES)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_in_the_manual(name):
    manual = (ROOT / "docs" / "commands.md").read_text()
    options = set(re.findall(r"--[a-z-]+[a-z]\b(?!-)", " ".join(COMMANDS[name].format_usage().split())))
    assert ok(name, "--help").out.startswith(f"usage: bbc-tfidf {name}")
    assert not {word for word in [name, *options] if f"`{word}" not in manual}


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([], "COMMAND"),
        (["rnak"], "'rank'"),
        (["rank"], "source"),
        (["rank", SAMPLE, "--nope\x1b"], r"--nope\x1b. See 'bbc-tfidf rank --help'"),
        (["rank", SAMPLE, "--clouds", "some"], "all, none or a number"),
        (["rank", SAMPLE, "--top", "0"], "--top"),
        (["rank", SAMPLE, "--min-df", "0.5"], "--min-df"),
        (["rank", SAMPLE, "--ngrams", "1,2,3"], "--ngrams"),
    ],
)
def test_wrong_usage(args, said):
    assert said in refused(*args, status=2)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--scheme bm52", "'bm25'"),
        ("--recipe plane", "'plain'"),
        ("--encoding klingon", "klingon"),
        ("--blog --scheme bm25", "--blog means --scheme blog"),
        ("--tables-only --clouds all", "--tables-only"),
        ("--ngrams 9", "ngrams"),
        ("--ngrams 2,1", "ngrams"),
        ("--max-df-share nan", "max_df_share"),
        ("--min-df 99", "No terms are left"),
        ("--workers 2", "--workers needs --cluster"),
        ("--font no-such-font", "no-such-font"),
        ("--text-column body", "no columns"),
        ("--reference nowhere", "'nowhere'"),
        ("--out=", "--out is empty"),
    ],
)
def test_wrong_values_leave_nothing_behind(options, said):
    assert said in refused("rank", SAMPLE, *options.split())
    assert not list(Path().iterdir())


def test_options_may_stand_anywhere():
    expected = ok("search", SAMPLE, "cup", "bank", "-k", 2).out
    assert ok("search", SAMPLE, "-k", 2, "cup", "bank").out == expected
    assert ok("search", "-k", 2, SAMPLE, "cup", "--scheme", "bm25", "bank").out == expected
    assert ok("similar", SAMPLE, "-k", 1, "sport/001").out.count("\n") == 2


def test_a_name_may_start_with_a_dash(tmp_path):
    tree(tmp_path / "in", {"-a": "moon sun", "b": "moon star", "c": "river"})
    assert json.loads(ok("similar", "--json", "in", "--", "-a").out)[0]["other"] == "b"


@pytest.mark.parametrize("entry", [[ROOT / "scripts" / "rank_words.py"], ["-m", "bbc_tfidf", "rank"]])
def test_other_ways_in(entry):
    with python(*entry, "nowhere", stdin=subprocess.DEVNULL) as process:
        assert finished(process) == (1, "", refused("rank", "nowhere"))
