"""Small corpora written on the spot."""

import subprocess
import sys
import zipfile

import pytest

from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading.record import announce
from bbc_tfidf.reading.source import open_source

# The caps count from what the imports have already used.
UNDER_A_CAP = """
import resource, sys, time, psutil
from bbc_tfidf.base.errors import InputError
from bbc_tfidf.reading.record import announce
from bbc_tfidf.reading.source import open_source
seconds, *paths = sys.argv[1:]
resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 2**30,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + int(seconds),) * 2)
for path in paths:
    try:
        docs, record = open_source(path).whole.read()
        announce(record)
        print(ascii([text[:200] for text in docs.text[:5]]))
    except InputError as error:
        print(error)
"""


@pytest.fixture
def write(tmp_path):
    """Writes a file from text or bytes, and returns its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def tree(tmp_path, write):
    """Writes a folder from names and contents, and returns its path."""

    def tree(files):
        for name, content in files.items():
            write(f"corpus/{name}", content)
        return tmp_path / "corpus"

    return tree


@pytest.fixture
def zipped(tmp_path):
    """Writes a zip from names and contents, and returns its path."""

    def zipped(files):
        with zipfile.ZipFile(tmp_path / "corpus.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return tmp_path / "corpus.zip"

    return zipped


@pytest.fixture
def calamine():
    pytest.importorskip("python_calamine", exc_type=ImportError, reason="Wine 8 lacks a DLL that it needs.")


@pytest.fixture
def refusal():
    """Calls a function that must refuse in one line, and returns that line."""

    def refusal(function, *args, **options):
        with pytest.raises(InputError) as caught:
            function(*args, **options)
        assert "\n" not in str(caught.value)
        return str(caught.value)

    return refusal


@pytest.fixture
def read_here():
    """`load` without other processes, which keeps tests quick."""

    def read_here(path, **options):
        docs, record = open_source(path, **options).whole.read()
        announce(record)
        return docs

    return read_here


@pytest.fixture
def under_a_cap():
    """Reads sources with 1 GB of memory and so much of a processor's time. Returns a line for each."""
    if sys.platform != "linux":
        pytest.skip("The cap on memory is Linux's.")

    def under_a_cap(*paths, seconds=20):
        command = [sys.executable, "-c", UNDER_A_CAP, str(seconds), *paths]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()

    return under_a_cap
