"""Solving one Letter Boxed puzzle with an archive's words, which are indexed once and cached."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

lazy import polars as pl

from puzzlemill.contract.diagnostics import capture_diagnostics
from puzzlemill.letterboxed.archives.lookup import PuzzleName, locate_puzzle, read_puzzle
from puzzlemill.letterboxed.archives.records import Puzzle
from puzzlemill.letterboxed.engine.lexicon import Lexicon, spelled_with
from puzzlemill.letterboxed.settings import ArchiveSettings
from puzzlemill.letterboxed.solver import Solved, solve_one
from puzzlemill.quick.cache import load_cached
from puzzlemill.quick.fork_safety import call_fork_safe
from puzzlemill.words.spelling import Spelling
lazy from puzzlemill.letterboxed.learning import own_vocabulary
lazy from puzzlemill.quick.on_demand import OnDemand


@dataclass(frozen=True)
class LoadedArchive:
    config: str | Path | None
    name: str | None
    settings: ArchiveSettings
    spelling: Spelling
    today: datetime.date
    lexicon: Lexicon

    def find_puzzle(self, puzzle_name: PuzzleName) -> Puzzle:
        found = locate_puzzle(puzzle_name, self.settings, self.spelling, self.today)
        return (
            found
            if isinstance(found, Puzzle)
            else call_fork_safe(read_puzzle, found, self.settings, self.spelling)
        )

    def solve(
        self,
        puzzle: Puzzle,
        reject: Sequence[str],
        played: Sequence[str],
        words: int | None,
        max_words: int | None = None,
    ) -> Solved:
        """`max_words` overrides the archive's. See `solve_one` for the rest."""
        settings, board, lexicon = self.settings, tuple(puzzle.sides or ()), self.lexicon
        own_words = puzzle.words if settings.use_puzzle_dictionary else None
        if own_words or not lexicon.covers(board):
            lexicon = call_fork_safe(_build_puzzle_lexicon, self.config, self.name, "".join(board), own_words)
        if max_words:
            settings = settings.model_copy(update={"max_words": max_words})
        return solve_one(board, lexicon, settings, reject, played, words)


def _build_puzzle_lexicon(
    config: str | Path | None, name: str | None, letters: str, own_words: list[str] | None
) -> Lexicon:
    """For a puzzle with its own word list, or with a letter too rare for the cached index."""
    with capture_diagnostics():  # `load_archive` has emitted the same ones
        source = OnDemand(config)
        settings, _ = source.archive(name)
        vocabulary = source.vocabulary(settings)
    if own_words:
        vocabulary = own_vocabulary(pl.DataFrame({"word": own_words}), vocabulary)
    return Lexicon(vocabulary.filter(spelled_with(letters)), settings.order)


def _build_loaded_archive(
    input_paths: list[Path], config: str | Path | None, name: str | None
) -> LoadedArchive:
    source = OnDemand(config)
    settings, spelling = source.archive(name)
    lexicon = Lexicon(source.vocabulary(settings), settings.order)
    input_paths += source.input_paths
    return LoadedArchive(config, name, settings, spelling, source.project.today, lexicon)


def load_archive(config: str | Path | None, name: str | None) -> LoadedArchive:
    """`name` is by default the config's first archive or, if it has none, the default settings."""
    return load_cached(_build_loaded_archive, config, name)
