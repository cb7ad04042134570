"""The `fetch` command."""

import shlex
import subprocess
import sys
from argparse import Namespace

from bbc_tfidf.base.terminal import escape_controls
from bbc_tfidf.reading import fetch as corpus


def fetch(args: Namespace) -> None:
    folder = corpus.fetch(args.folder, urls=corpus.URLS, sha256=corpus.SHA256)
    print(f"{corpus.TERMS}\nIf you use them, cite: {corpus.CITATION}")
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    print(escape_controls(f"The corpus is in {folder}. Next: bbc-tfidf rank {join([str(folder)])}"))
