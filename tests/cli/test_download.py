import hashlib
import os
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from bbc_tfidf.reading import fetch
from tests.cli.harness import SAMPLE, files, ok, refused


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def local_server(tmp_path_factory, monkeypatch):
    served = tmp_path_factory.mktemp("served")
    archive = Path(shutil.make_archive(served / "corpus", "zip", SAMPLE.parent, SAMPLE.name))
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(fetch, "URLS", [f"http://127.0.0.1:{server.server_port}/corpus.zip"])
        monkeypatch.setattr(fetch, "SHA256", hashlib.sha256(archive.read_bytes()).hexdigest())
        yield
        server.shutdown()


def test_fetch_shows_the_terms_and_the_citation():
    printed = ok("fetch").out
    assert fetch.TERMS in printed
    assert fetch.CITATION in printed
    assert files(Path("bbc")) == files(SAMPLE)
    assert "left alone" in refused("fetch")


def test_the_next_command_can_be_pasted():
    quote = "'" if os.name == "posix" else '"'
    assert ok("fetch", "my news").out.endswith(f"bbc-tfidf rank {quote}my news{quote}\n")


def test_a_wrong_checksum_leaves_nothing(monkeypatch):
    monkeypatch.setattr(fetch, "SHA256", "0" * 64)
    assert "wrong sha256" in refused("fetch")
    assert not list(Path().iterdir())
