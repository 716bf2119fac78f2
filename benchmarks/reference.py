"""The reference data, found through PUZZLEMILL_REFERENCE."""

import csv
import os
from pathlib import Path

import numpy as np

from puzzlemill.letterboxed.archives.files import read_archive
from puzzlemill.letterboxed.archives.records import Puzzle
from puzzlemill.letterboxed.settings import ReadingSettings
from puzzlemill.wordle.game import Game, Layout, lay_out
from puzzlemill.wordle.playing.situation import rank_guesses
from puzzlemill.wordle.rules import Mode
from puzzlemill.words.spelling import Spelling


def reference(name: str) -> Path:
    if "PUZZLEMILL_REFERENCE" not in os.environ:
        raise SystemExit("set PUZZLEMILL_REFERENCE to the folder of reference data; see docs/benchmarks.md")
    return Path(os.environ["PUZZLEMILL_REFERENCE"]).resolve() / name


def word_list(name: str) -> list[str]:
    return sorted(reference(f"wordle/{name}.txt").read_text().split())


def reference_game(
    mode: Mode = "normal", max_guesses: int = 6, guesses: str = "guesses_12972", answers: str = "answers_2315"
) -> Game:
    words = word_list(answers)
    return Game(word_list(guesses), words, np.ones(len(words)), mode, max_guesses)


def ranked_layout(game: Game) -> Layout:
    """With its guesses in order of entropy, as the searching stages have them."""
    return lay_out(game, order=rank_guesses(game)["word"].to_list())


def csv_rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(reference(name).read_text().splitlines()))


def proven_totals(mode: Mode) -> dict[str, int]:
    """Best first."""
    rows = csv_rows("wordle/proven_2315.csv")
    return {row["opener"]: int(row["total_guesses"]) for row in rows if row["mode"] == mode}


def reference_puzzles(year: int | None = None) -> list[Puzzle]:
    puzzles = read_archive([reference("letterboxed/nyt_2024_2025.jsonl")], Spelling(), ReadingSettings())
    return [puzzle for puzzle in puzzles if year is None or (puzzle.date and puzzle.date.year == year)]
