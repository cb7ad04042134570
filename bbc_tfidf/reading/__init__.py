"""Folders, zips, tables and texts in memory, read into a table of documents."""
