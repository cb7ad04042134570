"""Queries, and where words and phrases stand."""
