"""Redraw clouds from a saved report: the same as `bbc-tfidf clouds`."""

import sys

from bbc_tfidf.cli import main

if __name__ == "__main__":
    sys.exit(main(["clouds", *sys.argv[1:]]))
