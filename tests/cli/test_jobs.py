"""A user's first jobs, each in a real process. CI runs them on Windows too."""

import json
import os
from pathlib import Path

import pytest

import bbc_tfidf as bt
from tests.cli.harness import ROOT, SAMPLE, finished, python, tree

pytestmark = pytest.mark.slow
N_DOCS = 120  # Enough for the clouds to be drawn by workers.
UNGUARDED = """
from bbc_tfidf.cli import main
print("once", flush=True)
main(["rank", "news", "--out", "again"])
import bbc_tfidf as bt
print(len(bt.similar(bt.preprocess(bt.load("news")), k=1)))
"""


def printed(*args, **options):
    with python(*args, **options) as process:
        result = finished(process)
    assert (result.status, result.err) == (0, "")
    return result.out


@pytest.fixture
def news():
    texts = bt.load(SAMPLE)["text"].tolist()
    return tree(Path("news"), {f"désk{i % 3}/{i}": f"Zoë {i} Łódź\n{texts[i % 40]}" for i in range(N_DOCS)})


def test_the_job_and_a_rerun(news):
    out = Path("reports/news")
    printed(ROOT / "scripts" / "rank_words.py", news)
    (out / "notes.txt").write_text("mine")
    (news / "désk0" / "0.txt").unlink()
    assert f"{N_DOCS - 1} documents" in printed(ROOT / "scripts" / "rank_words.py", news)
    assert len(list(out.glob("clouds/*/*.png"))) == N_DOCS - 1
    assert ((out / "notes.txt").read_text(), list(out.parent.iterdir())) == ("mine", [out])


def test_a_script_with_no_main_guard(news):
    Path("script.py").write_text(UNGUARDED)
    lines = printed("script.py").splitlines()
    assert (lines.count("once"), lines[-1]) == (1, str(N_DOCS))
    assert len(list(Path("again").glob("clouds/*/*.png"))) == N_DOCS


def test_redirected_answers_are_utf_8_whatever_the_locale(news):
    legacy = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    legacy.pop("PYTHONIOENCODING", None)
    assert " Łódź" in printed("-m", "bbc_tfidf", "search", news, "said", "-k", N_DOCS, env=legacy)
    assert len(json.loads(printed("-m", "bbc_tfidf", "similar", news, "-k", 1, "--json"))) == N_DOCS


@pytest.mark.skipif(os.name != "posix", reason="Dask's own clock never starts under Wine.")
def test_a_local_cluster(news):
    options = ["--cluster", "local", "--workers", 1, "--part-size", 0.05, "--clouds", 1]
    assert "index.html" in printed("-m", "bbc_tfidf", "rank", news, *options)
    assert bt.read_report("reports/news").tfidf.equals(bt.tfidf(bt.preprocess(bt.load(news))))
