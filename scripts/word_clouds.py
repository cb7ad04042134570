"""Redraw clouds from a saved report: the same as `bbc-tfidf clouds`."""

from bbc_tfidf.cli import run

if __name__ == "__main__":
    run("clouds")
