"""A corpus's names and noun phrases. Each is found once, when first asked for, and kept with the corpus.

Both are `Spans`, as its sentences are, so `Corpus.in_texts` tells where they stand.
"""
