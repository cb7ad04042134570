"""Questions answered from a corpus and its counts."""
