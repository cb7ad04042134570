"""Small corpora written on the spot."""

import zipfile

import pytest

from bbc_tfidf.errors import InputError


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
def refusal():
    """Calls a function that must refuse in one line, and returns that line."""

    def refusal(function, *args, **options):
        with pytest.raises(InputError) as caught:
            function(*args, **options)
        assert "\n" not in str(caught.value)
        return str(caught.value)

    return refusal
