"""Families: words that differ in one place only, such as _IGHT. They are what makes games long.

A guess gives its own feedback to each word of a family whose odd letter it tests, and one feedback to all
the rest. A *wide* family differs in two places, as _A_ER does.
"""

from itertools import combinations

import numpy as np

from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.jit import Array, inlined, subroutine
from puzzlemill.wordle.engine.packed import PackedGame


class Families(Bundle):
    of_word: Array  # [guess of the whole game, choice of places] an answer's family that leaves those open
    sizes: Array  # [family] zero between uses


def find_families(game: PackedGame, open_places: int) -> Families:
    answers, (guesses, length) = game.letters[game.guess_of], game.letters.shape
    choices = list(combinations(range(length), open_places))
    of_word = np.zeros((guesses, len(choices)), np.uint32)
    for choice, places in enumerate(choices):
        _, family = np.unique(np.delete(answers, places, axis=1), axis=0, return_inverse=True)
        of_word[game.guess_of, choice] = family + choice * len(answers)
    return Families(of_word, np.zeros(len(choices) * len(answers), np.int32))


@inlined
def _forget(game: PackedGame, families: Families, members: Array) -> None:
    for answer in members:
        for family in families.of_word[game.numbers[game.guess_of[answer]]]:
            families.sizes[family] = 0


@subroutine
def list_largest_family(game: PackedGame, families: Families, members: Array, into: Array) -> int:
    """List the set's members of the family that has most of them, or the first such; return how many."""
    most = largest = 0
    for answer in members:
        for family in families.of_word[game.numbers[game.guess_of[answer]]]:
            families.sizes[family] += 1
            if families.sizes[family] + (family < largest) > most:
                most, largest = families.sizes[family] + 0, family + 0
    _forget(game, families, members)
    count = 0
    for answer in members:
        for family in families.of_word[game.numbers[game.guess_of[answer]]]:
            if family == largest:
                into[count] = answer
                count += 1
    return count


@subroutine
def kinship(game: PackedGame, families: Families, members: Array) -> int:
    """Grows with the cube of each family's size in the set."""
    total = 0
    for answer in members:
        for family in families.of_word[game.numbers[game.guess_of[answer]]]:
            total += families.sizes[family] * families.sizes[family]
            families.sizes[family] += 1
    _forget(game, families, members)
    return total
