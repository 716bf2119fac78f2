"""How well each guess splits the answers."""

import numpy as np

from puzzlemill.kernels.jit import Array, kernel
from puzzlemill.kernels.threads import Progress, map_in_threads
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.matrix import feedback_blocks

SPLIT = np.dtype(
    [
        ("entropy", np.float64),
        ("expected_remaining", np.float64),
        ("worst_case", np.int32),
        ("groups", np.int32),
    ]
)
# Equal scores can differ in their last bits with the order of summing. Rounded, they tie.
DECIMALS = 10


@kernel
def _measure(codes: Array, weights: Array, masses: Array, sizes: Array, splits: Array) -> None:
    """Four guesses at a time, since one guess's sums wait for each other. `splits` has 3 to spare."""
    last = len(codes) - 1
    for first in range(0, len(codes), 4):
        rows = (
            codes[first],
            codes[min(first + 1, last)],
            codes[min(first + 2, last)],
            codes[min(first + 3, last)],
        )
        for answer in range(len(weights)):
            four, weight = (
                (rows[0][answer], rows[1][answer], rows[2][answer], rows[3][answer]),
                weights[answer],
            )
            for lane in range(4):
                masses[lane, four[lane]] += weight
                sizes[lane, four[lane]] += weight > 0
        for lane in range(4):
            row, mass, size, split = rows[lane], masses[lane], sizes[lane], splits[first + lane]
            # Visit each group through the patterns or through the answers, whichever are fewer.
            for index in range(min(len(size), len(row))):
                code = index if len(size) < len(row) else row[index] + 0
                if size[code]:
                    split.entropy -= mass[code] * np.log2(mass[code])
                    split.expected_remaining += mass[code] * size[code]
                    split.worst_case = max(split.worst_case, size[code])
                    split.groups += 1
                    mass[code] = size[code] = 0


def measure_splits(game: Game, threads: int = 1, progress: Progress | None = None) -> Array:
    """A `SPLIT` record for each guess. Answers of weight zero are left out."""
    shares, length = game.weights / game.weights.sum(), game.length
    blocks = feedback_blocks(game.guesses, game.answers, threads, game.alphabet, progress)

    def measure(codes: Array) -> Array:
        splits, tables = np.zeros(len(codes) + 3, SPLIT), (4, 3**length)
        _measure(codes, shares, np.zeros(tables), np.zeros(tables, np.int32), splits)
        return splits[: len(codes)]

    splits = np.concatenate(list(map_in_threads(measure, blocks, threads, ahead=1)))
    for score in ("entropy", "expected_remaining"):
        splits[score] = np.abs(splits[score].round(DECIMALS))
    return splits
