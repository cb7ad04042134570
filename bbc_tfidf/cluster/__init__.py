"""Corpora larger than memory, on Dask."""
