"""Playing many games on several boards, and summing them up."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

import numpy as np
import polars as pl

from puzzlemill.contract.errors import InputError
from puzzlemill.kernels.jit import Array
from puzzlemill.kernels.threads import Progress, map_in_threads, reporting
from puzzlemill.wordle.multi_board.schemas import MULTI_BOARD
from puzzlemill.wordle.multi_board.strategy import SPARE_TURNS, Player

_GAMES_IN_BATCH = 100


def draw_answers(weights: Array, boards: int, games: int, seed: int) -> Array:
    """[game, board]: each is drawn by weight from those not yet drawn. More games extend the table."""
    if boards > (answers := np.count_nonzero(weights)):
        raise InputError(f"multi_board: {boards} boards need as many answers, and there are only {answers:,}")
    # Laid end to end as whole numbers, the weights let a draw step exactly over those already taken.
    widths = np.ceil(weights / weights.sum() * 2**50).astype(np.int64)
    ends = widths.cumsum()
    points = np.random.default_rng([seed, boards]).random((games, boards))
    drawn = np.empty((games, boards), np.int64)
    for board in range(boards):
        taken = np.sort(drawn[:, :board], axis=1)
        spot = (points[:, board] * (ends[-1] - widths[taken].sum(axis=1))).astype(np.int64)
        for answer in taken.T:
            spot += widths[answer] * (spot >= ends[answer] - widths[answer])
        drawn[:, board] = ends.searchsorted(spot, "right")
    return drawn


class Opening:
    """Plays games from one opener: a word, or a fixed opening of several."""

    def __init__(self, player: Player, opener: str) -> None:
        self._player, self._words = player, [player.number_of[word] for word in opener.split(" ")]
        self._first_codes = codes = player.codes[:, self._words[0]].tolist()
        by_code = groupby(sorted(range(len(codes)), key=codes.__getitem__), codes.__getitem__)
        self._first_boards = {code: tuple(group) for code, group in by_code}

    def play(self, answers: Sequence[int]) -> list[int]:
        """The guesses, until each answer has been one."""
        player, played, codes = self._player, self._words[:1], self._first_codes
        boards = {a: self._first_boards[codes[a]] for a in answers if codes[a] != player.won}
        while boards:
            is_fixed = len(played) < len(self._words)
            played.append(self._words[len(played)] if is_fixed else player.next_guess(list(boards.values())))
            column = player.codes[:, played[-1]].data
            boards = {
                answer: tuple([other for other in board if column[other] == code])
                for answer, board in boards.items()
                if (code := column[answer]) != player.won
            }
        return played


def _sum_up(boards: int, opener: str, turns: Array) -> dict[str, object]:
    return {
        "boards": boards,
        "opener": opener,
        "games": len(turns),
        "mean_guesses": turns.mean(),
        "standard_error": turns.std(ddof=1) / np.sqrt(len(turns)) if len(turns) > 1 else None,
        "failures": (turns > boards + SPARE_TURNS).sum(),
        "distribution": np.bincount(turns)[1:].tolist(),
    }


def simulate(
    player: Player,
    openers: Sequence[str],
    boards: Sequence[int],
    games: int,
    seed: int,
    scored: Collection[str] | None = None,
    threads: int = 1,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """Unranked rows of `multi_board`. Answers are drawn from those `scored`, which the player is not told."""
    weights = player.weights * [scored is None or answer in scored for answer in player.answers]
    drawn = {count: draw_answers(weights, count, games, seed) for count in boards}
    starts = range(0, games, _GAMES_IN_BATCH)

    def batches() -> Iterator[tuple[Opening, Array]]:
        for opener in openers:
            opening = Opening(player, opener)
            yield from (
                (opening, drawn[count][at : at + _GAMES_IN_BATCH]) for count in boards for at in starts
            )

    def play(batch: tuple[Opening, Array]) -> list[int]:
        return [len(batch[0].play(answers)) for answers in batch[1].tolist()]

    played = map_in_threads(play, batches(), threads, ahead=4)
    turns = np.array(
        [n for batch in reporting(played, len(openers) * len(boards) * len(starts), progress) for n in batch]
    )
    cases = [(count, opener) for opener in openers for count in boards]
    rows = [_sum_up(*case, row) for case, row in zip(cases, turns.reshape(-1, games), strict=True)]
    return pl.DataFrame(rows, MULTI_BOARD.schema)
