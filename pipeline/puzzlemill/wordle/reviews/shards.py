"""Cutting a log into shards, so that games which begin alike are reviewed together."""

import hashlib
from collections.abc import Callable, Iterator
from itertools import chain, groupby
from typing import Any, NamedTuple

import polars as pl

from puzzlemill.kernels.threads import Meter, Progress, map_in_threads
from puzzlemill.wordle.reviews.review import Reviewer
from puzzlemill.wordle.reviews.schemas import PLAYS, REVIEWED_PLAYS
from puzzlemill.wordle.rules import Mode, feedback
from puzzlemill.words.alphabet import Alphabet

# An opener takes about as long as this many games.
_OPENER_WEIGHT = 15
# Work that is handed to a thread is finished even after an interrupt.
_AHEAD = 16


class _Play(NamedTuple):
    place: int
    mode: Mode
    played: str
    answer: str


def _hash(*parts: str) -> int:
    return int.from_bytes(hashlib.blake2b(" ".join(parts).encode(), digest_size=8).digest())


def _placed(plays: pl.DataFrame, alphabet: Alphabet) -> Iterator[_Play]:
    """A place's highest bits come from the opener, the next from its feedback, and the last from the rest."""
    for mode, played, answer in plays.iter_rows():
        opener = played.partition(" ")[0]
        place = _hash(opener) << 128 | _hash(feedback(opener, answer, alphabet)) << 64 | _hash(played, answer)
        yield _Play(place, mode, played, answer)


def _halved(plays: list[_Play], bit: int, size: int) -> Iterator[list[_Play]]:
    load = len(plays) + _OPENER_WEIGHT * len({play.place >> 128 for play in plays})
    if load > size and plays[1:] and bit >= 0:
        for side in (0, 1):
            yield from _halved([play for play in plays if play.place >> bit & 1 == side], bit - 1, size)
    elif plays:
        yield plays


def plays_of(logged: pl.DataFrame) -> pl.DataFrame:
    """The distinct games, with nothing of who played them or where they stand in the log."""
    return PLAYS.conform(logged.filter(pl.col("error").is_null()).drop_nulls("played")).unique(
        maintain_order=True
    )


def cut_into_shards(plays: pl.DataFrame, alphabet: Alphabet, size: int) -> Iterator[pl.DataFrame]:
    """A shard of one mode is halved by the next bit of its games' places until it is small enough. So a new
    game changes its own shard, or splits it, and no other.
    """
    for (mode,), of_mode in plays.sort("mode").group_by("mode", maintain_order=True):
        # The other modes' games take longer.
        for shard in _halved(
            sorted(_placed(of_mode, alphabet)), 191, size if mode == "normal" else size // 2
        ):
            yield pl.DataFrame([play[1:] for play in shard], PLAYS.schema, orient="row")


def review_plays(
    plays: pl.DataFrame,
    get_reviewer: Callable[[Mode], Reviewer],
    threads: int = 1,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """A row a turn. Openers come first, and then games by their first clue, so no thread repeats another."""
    reviewers = {mode: get_reviewer(mode) for mode in plays["mode"].unique()}
    # Computed before the threads start, which would otherwise each compute it.
    for reviewer in reviewers.values():
        _ = reviewer.analyzer.opener_ranking, reviewer.analyzer.get_position(()).max_entropy_guess
    placed = sorted(
        _placed(plays, get_reviewer("normal").game.alphabet), key=lambda play: (play.mode, play.place)
    )
    openings = {(play.mode, play.played.partition(" ")[0]) for play in placed}
    by_clue = (list(alike) for _, alike in groupby(placed, lambda play: (play.mode, play.place >> 64)))

    def open_with(opening: tuple[Mode, str]) -> None:
        with meter.working(_OPENER_WEIGHT):
            mode, opener = opening
            position = reviewers[mode].analyzer.get_position(())
            position.compute_loss_probability(position.score_guess(opener).evaluation)

    def review(alike: list[_Play]) -> list[tuple[Any, ...]]:
        rows = []
        for _, mode, played, answer in alike:
            with meter.working(1):
                turns = reviewers[mode].review(played.split(" "), answer)
            rows += [(mode, played, answer, *vars(turn).values()) for turn in turns]
        return rows

    with Meter(len(plays) + _OPENER_WEIGHT * len(openings), progress) as meter:
        list(map_in_threads(open_with, sorted(openings), threads, _AHEAD))
        rows = list(chain.from_iterable(map_in_threads(review, by_clue, threads, _AHEAD)))
    return pl.DataFrame(rows, REVIEWED_PLAYS.schema, orient="row")
