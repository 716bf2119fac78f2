"""Words that make poor answers: inflected forms, proper names and offensive words."""
