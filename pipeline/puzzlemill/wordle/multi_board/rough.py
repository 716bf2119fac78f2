"""A rough estimate of the misses after every guess, with the boards taken as independent.

A board is the answers still possible on it, heaviest first. The constants were tuned on simulated games.
"""

import numpy as np

from puzzlemill.kernels.jit import Array, kernel

MOST_RIVALS = 255  # they are counted in a byte, so a larger board is thinned
HALF_CROWDED = 4.0
MISSES_IF_HIDDEN = 1.2
MISSES_PER_CROWDING = 0.9
_TIE = 1e-9


@kernel
def measure_board(
    codes: Array, board: Array, shares: Array, rivals: Array, hidden: Array, crowding: Array
) -> None:
    """An answer's *rivals* are those before it on the board to which a guess gives the same feedback.

    For each guess, `hidden` is the chance that the answer has a rival, and `crowding` grows with how many.
    The inner loops run along the guesses without a branch, so that they compile to vector code.
    """
    for index in range(1, len(board)):
        own, share = codes[board[index]], shares[index]
        for guess in range(len(rivals)):
            rivals[guess] = 0
        for earlier in board[:index]:
            other = codes[earlier]
            for guess in range(len(rivals)):
                rivals[guess] += own[guess] == other[guess]
        for guess in range(len(rivals)):
            hidden[guess] += share * (rivals[guess] > 0)
            crowding[guess] += share * rivals[guess] / (rivals[guess] + HALF_CROWDED)


@kernel
def shortlist_guesses(
    solving: Array, hidden: Array, crowding: Array, boards: int, best: Array, misses: Array
) -> None:
    """Fill `best` with the guesses of fewest `misses`, which start infinite. Ties go to the earlier guess.

    A guess costs its own chance of missing, more if it leaves no answer known, and more for crowded boards.
    """
    per_crowding = MISSES_PER_CROWDING / np.sqrt(boards)
    for guess in range(len(solving)):
        cost = 1 - min(solving[guess], 1) + MISSES_IF_HIDDEN * hidden[guess] + per_crowding * crowding[guess]
        place = len(best)
        while place and cost < misses[place - 1] - _TIE:
            place -= 1
            if place + 1 < len(best):
                best[place + 1], misses[place + 1] = best[place], misses[place]
            best[place], misses[place] = guess, cost
