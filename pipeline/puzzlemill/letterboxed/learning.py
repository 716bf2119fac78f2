"""What word lists show of the game's dictionary."""

import datetime
from collections.abc import Callable, Iterable
from pathlib import Path

import polars as pl

from puzzlemill.letterboxed.archives.records import Puzzle
from puzzlemill.letterboxed.engine.lexicon import Lexicon
from puzzlemill.letterboxed.schemas import VOCABULARY
from puzzlemill.words.alphabet import PLAIN_FORM

Zipfs = Callable[[pl.Series], pl.Series]


def read_vocabulary(path: Path) -> pl.DataFrame:
    """Of a dictionary or a learned vocabulary, in the letters that `Spelling.on_board` gives."""
    vocabulary = VOCABULARY.read(path)
    if not vocabulary["word"].str.contains(f"[{''.join(PLAIN_FORM)}]").any():
        return vocabulary
    plain = vocabulary.with_columns(pl.col("word").str.replace_many(PLAIN_FORM))
    return plain.sort("word", "confidence", "zipf").unique("word", keep="last", maintain_order=True)


def _with_certain(vocabulary: pl.DataFrame, words: set[str], confidence: float, zipfs: Zipfs) -> pl.DataFrame:
    listed = pl.Series("word", list(words), pl.String)
    rows = VOCABULARY.conform(listed.to_frame().with_columns(zipf=zipfs(listed), confidence=confidence))
    return pl.concat([vocabulary.join(rows, "word", "anti"), rows])


def learn(vocabulary: pl.DataFrame, puzzles: Iterable[Puzzle], zipfs: Zipfs) -> pl.DataFrame:
    """A listed word is accepted, and a playable word that a list lacks is refused and leaves the vocabulary.

    The game's dictionary changes, so the latest puzzle has the last word.
    """
    telling = [puzzle for puzzle in puzzles if puzzle.sides and (puzzle.words or puzzle.official)]
    telling.sort(key=lambda puzzle: puzzle.date or datetime.date.min)
    listed = {word for puzzle in telling for word in (*(puzzle.words or ()), *(puzzle.official or ()))}
    vocabulary = _with_certain(vocabulary, listed, 1.0, zipfs)
    lexicon = Lexicon(vocabulary, [])
    refused: set[str] = set()
    for puzzle in telling:
        if puzzle.words:
            refused.update(lexicon.playable(tuple(puzzle.sides or ())))
        refused.difference_update(puzzle.words or (), puzzle.official or ())
    return vocabulary.filter(~pl.col("word").is_in(pl.Series(list(refused), dtype=pl.String).implode()))


def overrule(vocabulary: pl.DataFrame, allowed: set[str], blocked: set[str], zipfs: Zipfs) -> pl.DataFrame:
    """A blocked word stays, with no confidence, so that it is kept out of puzzles' own lists too."""
    return _with_certain(_with_certain(vocabulary, allowed, 1.0, zipfs), blocked, 0.0, zipfs).sort("word")


def own_vocabulary(listed: pl.DataFrame, vocabulary: pl.DataFrame) -> pl.DataFrame:
    """The game accepts every `word` of a puzzle's own list, though the user may have blocked some."""
    return listed.join(vocabulary, "word", "left").with_columns(
        pl.col("zipf").fill_null(0), confidence=pl.col("confidence").ne_missing(0).cast(float)
    )
