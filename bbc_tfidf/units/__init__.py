"""Units larger than a word: candidate phrases and names, found with the help of word classes."""
