"""Fixtures for the tests of the chain."""

import nltk
import pytest


@pytest.fixture(scope="session")
def nltk_data(shared):
    """Let NLTK find WordNet and its stop list."""
    folder = str(shared / "data" / "nltk_data")
    nltk.data.path.insert(0, folder)
    yield
    nltk.data.path.remove(folder)
