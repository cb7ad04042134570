"""`python -m bbc_tfidf` is the `bbc-tfidf` command."""

from bbc_tfidf.cli import run

if __name__ == "__main__":
    run()
