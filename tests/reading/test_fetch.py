import hashlib
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from bbc_tfidf.reading.fetch import fetch
from bbc_tfidf.reading.load import load


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/cut":
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 999\r\n\r\nPK")
        else:
            super().do_GET()


@pytest.fixture
def get(tmp_path, zipped, write, monkeypatch):
    """Fetches from the named paths of a local server, which has corpus.zip and other.zip."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    archive = zipped({"bbc/tech/001.txt": "Head", "bbc/README.TXT": "About"})
    sha256 = hashlib.sha256(archive.read_bytes()).hexdigest()
    write("other.zip", "something else")
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield lambda folder, *names: fetch(
            folder, urls=[f"{address}/{name}" for name in names], sha256=sha256
        )
        server.shutdown()


@pytest.mark.parametrize("first", ["corpus.zip", "missing.zip", "other.zip", "cut"])
def test_the_first_good_address_gives_the_corpus(get, tmp_path, first):
    folder = tmp_path / "new" / "bbc"
    assert get(folder, first, "corpus.zip") == folder
    assert load(folder).text.to_dict() == {"tech/001": "Head"}
    assert list(folder.parent.iterdir()) == [folder]


def test_an_empty_folder_is_filled(get, tmp_path):
    (tmp_path / "bbc").mkdir()
    assert (get(tmp_path / "bbc", "corpus.zip") / "README.TXT").read_text() == "About"


def test_a_failure_names_each_cause_and_leaves_nothing(get, tmp_path, refusal):
    message = refusal(get, tmp_path / "new" / "bbc", "missing.zip", "other.zip")
    assert "missing.zip (HTTP 404)" in message
    assert "other.zip (the file has the wrong sha256)" in message
    assert not list((tmp_path / "new").iterdir())


def test_an_interruption_leaves_nothing(get, tmp_path, monkeypatch):
    def interrupted(packed, path):
        packed.extract("bbc/tech/001.txt", path)
        raise KeyboardInterrupt

    monkeypatch.setattr(zipfile.ZipFile, "extractall", interrupted)
    with pytest.raises(KeyboardInterrupt):
        get(tmp_path / "new" / "bbc", "corpus.zip")
    assert not list((tmp_path / "new").iterdir())


def test_a_users_files_are_left_alone(get, write, refusal):
    mine = write("bbc/tech/001.txt", "mine")
    assert "left alone" in refusal(get, mine.parent.parent, "corpus.zip")
    assert "left alone" in refusal(get, mine, "corpus.zip")
    assert "Cannot put the corpus" in refusal(get, mine / "below", "corpus.zip")
    assert mine.read_text() == "mine"


def test_the_current_directory_is_not_replaced_under_the_user(get, tmp_path, monkeypatch, refusal):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    assert "current directory" in refusal(get, ".", "corpus.zip")
