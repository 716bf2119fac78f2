"""Which guess to play on several boards.

A game takes a turn for each board, and one more for each *miss*: a guess that solves no board. So a known
answer is played at once, since it costs nothing and may tell something. Otherwise the aim is few misses.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.kernels.jit import Array
from puzzlemill.wordle.game import Game, lay_out
from puzzlemill.wordle.multi_board.rough import MOST_RIVALS, measure_board, shortlist_guesses
from puzzlemill.wordle.multi_board.trial import make_trial, try_guesses

SPARE_TURNS = 5  # beyond one for each board
# The rough estimate has no error from sampling, so it keeps a say beside the trial.
ROUGH_SHARE = 0.1
_DECIMALS = 9

Board = tuple[int, ...]  # the answers still possible, by number, in order


class Effort(NamedTuple):
    shortlist: int = 24  # guesses tried
    truths: int = 256  # on at most so many ways that the boards' answers may be


class Choice(NamedTuple):
    guess: int
    misses: float  # estimated, to the end of the game; this guess may be one
    chance: float  # that it solves a board


class _Measured(NamedTuple):
    answers: Array
    shares: Array  # [answer]
    hidden: Array  # [guess]
    crowding: Array  # [guess]


@cache
def _even_points(points: int, dimensions: int) -> Array:
    """Spread more evenly over the unit cube than random ones: multiples of the primes' square roots."""
    primes = (n for n in count(2) if all(n % divisor for divisor in range(2, n)))
    return np.outer(np.sqrt(list(islice(primes, dimensions))), np.arange(points) + 0.5) % 1


def _truths(boards: Sequence[_Measured], answers: Array, starts: Array, most: int) -> tuple[Array, ...]:
    """What the boards' answers may be, as [case, board] a slot; the chance of each case; and of each slot."""
    sizes, shares = [len(board.answers) for board in boards], np.concatenate([b.shares for b in boards])
    if math.prod(sizes) > most:
        points = zip(boards, _even_points(most, len(boards)), strict=True)
        drawn = np.array([board.shares[:-1].cumsum().searchsorted(at, "right") for board, at in points])
        return np.ascontiguousarray(drawn.T + starts), np.full(most, 1 / most), shares
    truths = np.array(np.unravel_index(np.arange(math.prod(sizes)), sizes)).T + starts
    ordered = np.sort(answers[truths], axis=1)
    truths = np.ascontiguousarray(truths[(ordered[:, 1:] != ordered[:, :-1]).all(axis=1)])
    chances = shares[truths].prod(axis=1)
    chances /= chances.sum()
    return truths, chances, np.bincount(truths.ravel(), chances.repeat(len(boards)), len(answers))


def check_mode(game: Game) -> None:
    if game.mode != "normal":
        raise InputError(f"several boards have no {game.mode} mode: no guess can use every board's hints")


class Player:
    """Answers are numbered heaviest first, without those of weight zero. Threads may share a player."""

    def __init__(self, game: Game, memo_mb: int = 64, effort: Effort | None = None) -> None:
        check_mode(game)
        cells = int(np.count_nonzero(game.weights)) * len(game.guesses)
        limits.SEARCH_CELLS.check(cells, "the game is too large")
        layout = lay_out(game)
        self.answers = [game.answers[position] for position in layout.positions]
        self.weights = game.weights[layout.positions].astype(float)
        self.number_of, self.guess_of = layout.number_of, layout.packed.guess_of
        self.codes, self.won = layout.packed.codes, layout.packed.won
        self._among_answers = np.ascontiguousarray(self.codes.take(self.guess_of, axis=1).T)
        self._effort = effort or Effort()
        self._measured = lru_cache(memo_mb * 2**20 // (16 * len(game.guesses)))(self._measure)
        self._best = lru_cache(2**15)(lambda boards: self.choices(boards)[0].guess)

    def _measure(self, board: Board) -> _Measured:
        answers, guesses = np.array(board), len(self.number_of)
        weights, step = self.weights[answers], math.ceil(len(board) / MOST_RIVALS)
        measured = _Measured(answers, weights / weights.sum(), np.zeros(guesses), np.zeros(guesses))
        sample, shares = answers[::step].copy(), weights[::step] / weights[::step].sum()
        measure_board(self.codes, sample, shares, np.empty(guesses, np.uint8), *measured[2:])
        # A board that the guess solves gives no known answer to play next.
        measured.hidden[self.guess_of[answers]] += measured.shares
        return measured

    def choices(self, boards: Sequence[Board]) -> list[Choice]:
        """The shortlist, or else the known answers, best first. Some distinct answers must fit the boards."""
        measured = [self._measured(board) for board in boards]
        answers, starts = np.concatenate([b.answers for b in measured]), np.cumsum([0, *map(len, boards)])
        truths, chances, slot_chances = _truths(measured, answers, starts[:-1], self._effort.truths)
        # The boards' answers differ, so the chances that a guess solves each of them add up.
        solving = np.bincount(self.guess_of[answers], slot_chances, len(self.number_of))
        hidden, crowding = measured[0].hidden.copy(), measured[0].crowding.copy()
        for board in measured[1:]:
            hidden *= board.hidden
            crowding += board.crowding
        if len(boards) == 1:
            hidden -= solving  # no answer is needed after the last
        size = min(self._effort.shortlist, len(solving))
        if known := [board[0] for board in boards if len(board) == 1]:
            hidden[np.isin(np.arange(len(hidden)), self.guess_of[known], invert=True)] = np.inf
            size = len(known)
        tried, rough = np.zeros(size, np.int64), np.full(size, np.inf)
        shortlist_guesses(solving, hidden, crowding, len(boards), tried, rough)
        solving = np.minimum(solving[tried], 1)
        codes, misses = np.ascontiguousarray(self.codes[answers, tried[:, None]]), 1 - solving
        trial = make_trial(self._among_answers, self.weights, self.won, answers, starts)
        try_guesses(trial, codes, truths, chances, misses)
        misses = (misses + ROUGH_SHARE * (rough - misses)).round(_DECIMALS)
        return sorted(
            map(Choice, tried.tolist(), misses.tolist(), solving.tolist(), strict=True),
            key=lambda c: c.misses,
        )

    def next_guess(self, boards: Sequence[Board]) -> int:
        """Sorting the boards lets positions that differ only in their order share one choice."""
        known = next((board[0] for board in boards if len(board) == 1), None)
        return self._best(tuple(sorted(boards))) if known is None else int(self.guess_of[known])
