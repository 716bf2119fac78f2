"""Rows of the engine's feedback matrix, computed when a position first needs them.

`matrix.py` vectorises along the answers, which is slow for the few answers of a typical position.
This kernel vectorises along the guesses.
"""

import numpy as np

from puzzlemill.kernels.jit import Array, kernel


@kernel
def fill_feedback_rows(
    guess_columns: Array, guess_of: Array, answers: Array, spare_counts: Array, row: Array, codes: Array
) -> None:
    """Set `codes[answer]` for each of `answers`. `guess_columns` is [letter index, guess].

    `spare_counts` and `row` are work buffers. `codes` receives only final values, so a thread may read a row
    while another fills it again.
    """
    length, guess_count = guess_columns.shape
    for answer in answers:
        word = guess_columns[:, guess_of[answer]]
        for guess in range(guess_count):
            row[guess] = 0
        for index in range(length):
            column, green_letter = guess_columns[index], word[index]
            # A tile is yellow if the answer has more copies of its letter than are matched by earlier tiles
            # and by later green tiles.
            for guess in range(guess_count):
                spare_counts[guess] = 0
            for other_index in range(length):
                other_column, letter = guess_columns[other_index], word[other_index]
                if other_index < index:
                    for guess in range(guess_count):
                        is_repeated = column[guess] == other_column[guess]
                        spare_counts[guess] += np.int8(column[guess] == letter) - np.int8(is_repeated)
                else:
                    for guess in range(guess_count):
                        spare_counts[guess] += (column[guess] == letter) & (other_column[guess] != letter)
            for guess in range(guess_count):
                yellow = np.uint8(spare_counts[guess] > 0)  # outside the conditional, so that it vectorises
                color = np.uint8(2) if column[guess] == green_letter else yellow
                row[guess] = row[guess] * np.uint8(3) + color
        target = codes[answer]
        for guess in range(guess_count):
            target[guess] = row[guess]
