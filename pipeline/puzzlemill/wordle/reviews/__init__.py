"""Played games: reading their logs, and judging them against the best play."""
