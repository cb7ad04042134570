"""Fixtures that many tests share."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder with the real corpus and the expected values."""
    folder = os.environ.get("BBC_TFIDF_SHARED")
    if not folder:
        pytest.skip("Set BBC_TFIDF_SHARED to run the tests on the real corpus.")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def sample_folder():
    return ROOT / "data" / "sample"


@pytest.fixture(scope="session")
def nltk_data(shared):
    """Let NLTK find WordNet and its stop list."""
    import nltk

    folder = str(shared / "data" / "nltk_data")
    nltk.data.path.insert(0, folder)
    yield
    nltk.data.path.remove(folder)


def pytest_sessionfinish(session):
    """A skipped test fails CI, so that a missing corpus or browser cannot pass unseen."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    is_complete = os.environ.get("CI") and os.environ.get("BBC_TFIDF_SHARED") and os.name == "posix"
    if is_complete and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
