"""What search and concordance share: from what a user types to spellings, places and scores."""
