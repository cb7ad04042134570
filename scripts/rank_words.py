"""Rank the words of a corpus: the same as `bbc-tfidf rank`."""

from bbc_tfidf.cli import run

if __name__ == "__main__":
    run("rank")
