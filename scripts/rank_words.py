"""Rank the words of a corpus: the same as `bbc-tfidf rank`."""

import sys

from bbc_tfidf.cli import main

if __name__ == "__main__":
    sys.exit(main(["rank", *sys.argv[1:]]))
