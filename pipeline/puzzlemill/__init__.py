"""Wordle rankings and Letter Boxed solutions, as Parquet. These names are the whole Python API."""

from puzzlemill.disk import locations
lazy from puzzlemill.api import (
    Advice,
    Artifacts,
    InputError,
    Position,
    Solution,
    Solved,
    Suggestion,
    Turn,
    compute_reward,
    feedback,
    filter,
    review,
    solve,
    suggest,
)

SNAKEFILE = str(locations.SNAKEFILE)

__all__ = [
    "SNAKEFILE",
    "Advice",
    "Artifacts",
    "InputError",
    "Position",
    "Solution",
    "Solved",
    "Suggestion",
    "Turn",
    "compute_reward",
    "feedback",
    "filter",
    "review",
    "solve",
    "suggest",
]
