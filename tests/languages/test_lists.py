"""The shipped word lists are what their script makes."""

import gzip
from importlib.resources import files

import pytest

from scripts import build_lexicon


def contents(folder):
    # Builds of zlib differ in their bytes, so archives are compared unpacked.
    return {
        path.name: hash((gzip.decompress if path.name.endswith(".gz") else bytes)(path.read_bytes()))
        for path in folder.iterdir()
        if path.name not in ("README.md", "STOPWORDS_ISO_LICENSE", "english.tsv.gz", "listed.toml")
    }


@pytest.mark.slow
def test_the_shipped_lists_are_up_to_date(nltk_data, tmp_path):
    build_lexicon.main(tmp_path)
    assert contents(tmp_path) == contents(files("bbc_tfidf.languages") / "data")
