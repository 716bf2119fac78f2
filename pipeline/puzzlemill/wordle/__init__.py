"""Wordle: feedback, rankings, strategies and advice."""
