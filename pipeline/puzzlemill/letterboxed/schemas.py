"""The tables of an archive."""

import polars as pl

from puzzlemill.contract.tables import Table, unsummarised

_WORDS = pl.List(pl.String)


def _outcomes(puzzles: pl.DataFrame) -> list[tuple[str, str]]:
    counts = dict(sorted(puzzles["status"].value_counts().iter_rows()))
    solved = f"{counts.pop('solved', 0):,} of {len(puzzles):,} puzzles solved"
    return [("puzzles", ", ".join([solved, *(f"{count:,} {status}" for status, count in counts.items())]))]


PUZZLES = Table(
    "puzzles",
    "input puzzle, in input order",
    {
        "puzzle": (pl.String, "the date and the board, with `#2`, `#3`… after a repeat"),
        "date": (pl.Date, "null where the archive gives none"),
        "sides": (_WORDS, "null where the board could not be read"),
        "status": (pl.String, "`solved`, `unsolved`, `invalid` or `too_large`"),
        "fewest_words": (pl.Int32, "null unless solved"),
        "solution_count": (pl.Int64, "solutions with that many words, stored or not; null if not searched"),
        "best_solution": (_WORDS, "the one to type in"),
        "best_confidence": (pl.Float64, "the probability that the game accepts it"),
        "best_accepted": (pl.Boolean, "whether the game does; null where unknown"),
        "official_solution": (_WORDS, "the game's own answer, where the archive gives it"),
        "par": (pl.Int32, "the game's target, which is not the optimum"),
        "error": (pl.String, "where and why a puzzle is invalid or too large"),
        "difficulty": (
            pl.Float64,
            "higher for fewer solutions and rarer, longer words; null unless solved",
        ),
        "tries": (
            pl.Int32,
            "words refused before a win in open play; null without a list or a win",
        ),
        "why_unsolved": (pl.String, "the letters that no word holds, or that no chain fits `max_words`"),
    },
    summary=_outcomes,
)
SOLUTIONS = Table(
    "solutions",
    "stored fewest-word solution",
    {
        "puzzle": (pl.String, "as in `puzzles`"),
        "date": (pl.Date, "as in `puzzles`"),
        "rank": (pl.Int32, "within the puzzle"),
        "words": (_WORDS, "in the order of play"),
        "letter_count": (pl.Int32, "in all words"),
        "confidence": (pl.Float64, "the probability that the game accepts every word"),
        "perfect": (pl.Boolean, "no letter repeats but those at the joins"),
        "accepted": (pl.Boolean, "whether the puzzle's own list holds every word; null where unknown"),
        "official": (pl.Boolean, "whether it is the game's own answer; null where unknown"),
    },
    summary=unsummarised,
)

SHARD = Table(
    "shard",
    "puzzle to solve",
    {
        **{
            name: PUZZLES.columns[name]
            for name in ("puzzle", "date", "sides", "official_solution", "par", "error")
        },
        "own_words": (_WORDS, "the game's word list for the puzzle"),
    },
    is_published=False,
)
# Some of a dictionary's columns, so a dictionary can be read as one.
VOCABULARY = Table(
    "vocabulary",
    "word",
    {"word": (pl.String, ""), "zipf": (pl.Float64, ""), "confidence": (pl.Float64, "0 if blocked")},
    is_published=False,
)
