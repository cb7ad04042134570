"""Folders, archives and tables, read into documents."""
