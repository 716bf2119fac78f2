"""A decision tree as the games that it plays."""

import polars as pl

from puzzlemill.wordle.rules import GREEN
from puzzlemill.words.alphabet import LETTERS, Alphabet


def games_of(tree: pl.DataFrame, alphabet: Alphabet = LETTERS) -> pl.DataFrame:
    """From one opener's rows of `trees`, each answer with its `guesses` and `feedback`."""
    paths: list[tuple[list[str], list[str]]] = []
    games = []
    for parent, pattern, guess, can_win in tree.select("parent", "feedback", "guess", "can_win").iter_rows():
        guesses, patterns = (
            ([guess], []) if parent is None else ([*paths[parent][0], guess], [*paths[parent][1], pattern])
        )
        paths.append((guesses, patterns))
        if can_win:
            games.append((guess, " ".join(guesses), " ".join([*patterns, GREEN * alphabet.length(guess)])))
    # polars splits a text many times faster than it takes in a Python list.
    frame = pl.DataFrame(sorted(games), ["answer", "guesses", "feedback"], orient="row")
    return frame.with_columns(pl.col("guesses", "feedback").str.split(" "))
