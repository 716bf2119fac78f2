"""Words as arrays of small integers, for kernels."""

from collections.abc import Sequence

import numpy as np

from puzzlemill.kernels.jit import Array
from puzzlemill.words.alphabet import Alphabet, plain_letters


def code_points(words: Sequence[str]) -> Array:
    """The letters of all the words, run together."""
    return np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)


def number_tiles(words: Sequence[str], alphabet: Alphabet) -> Array:
    """A row per word, all of one length, with tiles numbered from 0 in code-point order."""
    if alphabet.declared:
        tiles = [alphabet.tiles(word) for word in words]
        number_of = {tile: number for number, tile in enumerate(sorted(set().union(*tiles)))}
        return np.array([[number_of[t] for t in word] for word in tiles], np.min_scalar_type(len(number_of)))
    points = code_points([plain_letters("".join(words), alphabet.finals)])
    numbers = np.cumsum(np.bincount(points) > 0) - 1
    rows = numbers.astype(np.min_scalar_type(numbers[-1]))[points]
    return np.asarray(rows).reshape(len(words), len(words[0]))
