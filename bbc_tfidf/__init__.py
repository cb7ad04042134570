"""Find what each document in a collection is about."""
