"""Computing feedback codes: a row per guess, a column per answer.

That is far quicker than reading them from Parquet, so every stage computes the ones that it needs.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from puzzlemill.kernels.jit import Array, kernel
from puzzlemill.kernels.threads import Progress, map_in_threads, reporting
from puzzlemill.words.alphabet import LETTERS, Alphabet
from puzzlemill.words.arrays import number_tiles


def code_type(length: int) -> np.dtype[np.unsignedinteger]:
    """The narrowest type that holds every pattern of this many letters."""
    return np.min_scalar_type(3**length - 1)


@kernel
def _fill(guesses: Array, columns: Array, copies: Array, claimed: Array, codes: Array) -> None:
    """Each inner loop runs along the answers without a branch, so that it compiles to vector code."""
    length, answers = columns.shape
    for row in range(len(guesses)):
        guess, out = guesses[row], codes[row]
        for answer in range(answers):
            out[answer] = 0
        for place in range(length):
            letter, column, held = guess[place], columns[place], copies[guess[place]]
            # A tile is yellow if the answer has a copy of its letter that is claimed by neither
            # an earlier tile nor a later green one.
            earlier = 0
            for other in range(place):
                earlier += guess[other] == letter
            for answer in range(answers):
                claimed[answer] = earlier
            for other in range(place + 1, length):
                if guess[other] == letter:
                    later = columns[other]
                    for answer in range(answers):
                        claimed[answer] += later[answer] == letter
            for answer in range(answers):
                yellow = np.uint8(held[answer] > claimed[answer])
                colour = np.uint8(2) if column[answer] == letter else yellow
                out[answer] = out[answer] * np.uint8(3) + colour


def feedback_blocks(
    guesses: Sequence[str],
    answers: Sequence[str],
    threads: int = 1,
    alphabet: Alphabet = LETTERS,
    progress: Progress | None = None,
) -> Iterator[Array]:
    """The matrix from top to bottom, 256 guesses or four million cells at a time."""
    letters = number_tiles([*guesses, *answers], alphabet)
    guess_letters, columns = letters[: len(guesses)], np.ascontiguousarray(letters[len(guesses) :].T)
    copies = np.zeros((int(letters.max()) + 1, len(answers)), np.uint8)
    for column in columns:
        copies[column, np.arange(len(answers))] += 1
    rows = max(1, min(256, 2**22 // len(answers)))

    def compute(start: int) -> Array:
        block = guess_letters[start : start + rows]
        codes = np.empty((len(block), len(answers)), code_type(len(columns)))
        _fill(block, columns, copies, np.empty(len(answers), np.uint8), codes)
        return codes

    starts = range(0, len(guesses), rows)
    return reporting(map_in_threads(compute, starts, threads, ahead=1), len(starts), progress)
