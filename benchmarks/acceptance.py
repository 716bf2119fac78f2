"""Open play on the puzzles of 2025, with their own lists hidden: first solutions, tries and calibration.

Needs Debian's wamerican, wamerican-large and wamerican-huge.
"""

import argparse
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import polars as pl

from benchmarks.english import english_with
from benchmarks.reference import reference_puzzles
from puzzlemill.config.loading import default_config
from puzzlemill.letterboxed import learning, refusals
from puzzlemill.letterboxed.archives.files import read_archive
from puzzlemill.letterboxed.archives.records import Puzzle
from puzzlemill.letterboxed.archives.shards import cut_into_shards
from puzzlemill.letterboxed.archives.tables import solve_shard
from puzzlemill.letterboxed.settings import ReadingSettings, SolvingSettings
from puzzlemill.words.dictionary import build_dictionary
from puzzlemill.words.frequency import Frequencies
from puzzlemill.words.spelling import Spelling

_BINS = (0, 0.1, 0.3, 0.5, 0.7, 0.85, 0.95, 1)


def solved(
    vocabulary: pl.DataFrame, puzzles: list[Puzzle], own_lists: bool = False
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tables `puzzles` and `solutions`."""
    shard = pl.concat(cut_into_shards(puzzles, 50_000))
    batches = solve_shard(shard, vocabulary, SolvingSettings(use_puzzle_dictionary=own_lists))
    rows, solutions = zip(*batches, strict=True)
    return pl.concat(rows), pl.concat(solutions)


def success_rates(puzzles: pl.DataFrame) -> tuple[float, float]:
    """The shares whose first solution is accepted within two words, and accepted at any length."""
    accepted = pl.col("best_accepted").fill_null(False)
    short = accepted & (pl.col("best_solution").list.len() <= 2)
    return puzzles.select(short=short.mean(), any=accepted.mean()).row(0)


def calibration(solutions: pl.DataFrame, low: float, high: float) -> tuple[int, float, float]:
    """Of the solutions with a confidence in this range: their number, mean confidence and share accepted."""
    within = solutions.filter(pl.col("confidence").is_between(low, high, closed="right"))
    return within.select(pl.len(), pl.mean("confidence", "accepted").fill_null(float("nan"))).row(0)


def _tries(puzzles: pl.DataFrame) -> str:
    tries = puzzles["tries"]
    return f"mean {tries.mean():.3f}, worst {tries.max()}, {tries.null_count()} never won"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", nargs="*", type=Path, help="other puzzles to play, with their own lists")
    others = read_archive(parser.parse_args().archive, Spelling(), ReadingSettings())
    earlier = reference_puzzles(2024)
    later = [puzzle for puzzle in others if puzzle.words] or reference_puzzles(2025)
    zipf = Frequencies(Spelling()).zipfs
    for name, settings in {
        "wordfreq_english": default_config().dictionaries["wordfreq_english"],
        "english, from Python packages": english_with(),
        "english, with Debian's lists": english_with("", "-large", "-huge"),
    }.items():
        plain = build_dictionary(settings).frame.select("word", "zipf", "confidence")
        puzzles, solutions = solved(plain, later)
        with patch.dict(refusals.ODDS_AFTER_REFUSAL, inflection=1.0, relative=1.0):
            trusting, _ = solved(plain, later)
        learned, _ = solved(learning.learn(plain, earlier, zipf), later)
        has_pair = solutions.filter("accepted", pl.col("words").list.len() <= 2)["puzzle"].n_unique()
        print(f"{name}: {has_pair} of {len(puzzles)} puzzles have an accepted pair among their solutions")
        for how, table in (("as it is", puzzles), ("learning from 2024", learned)):
            short, any_length = success_rates(table)
            print(f"  {how}: {short:.1%} first time ({any_length:.1%} at any length); tries {_tries(table)}")
        print(f"  trusting a refused word's other forms: tries {_tries(trusting)}")
        firsts = puzzles.select(confidence="best_confidence", accepted="best_accepted")
        for label, rows, bins in (("first solutions", firsts, (0, 1)), ("solutions", solutions, _BINS)):
            for low, high in pairwise(bins):
                count, called, accepted = calibration(rows, low, high)
                print(f"  {count:7,} {label}, {low}-{high}: called {called:.1%}, accepted {accepted:.1%}")


if __name__ == "__main__":
    main()
