"""All that is particular to a language: its rules, its word lists, and how it is told."""
