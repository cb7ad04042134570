"""Noun phrases and names, found with the help of word classes."""
