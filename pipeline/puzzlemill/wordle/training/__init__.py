"""Positions with their optimal guesses, as training data."""
