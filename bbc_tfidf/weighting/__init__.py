"""Counts, formulas, schemes and the tidy table of weights."""
