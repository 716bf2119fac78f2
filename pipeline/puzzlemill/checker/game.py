"""The rules of Wordle, as arrays."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Tiles = Mapping[str, Sequence[str]]


def compile_kernel[Function](function: Function) -> Function:
    return cast(Function, numba.njit(function, nogil=True))


class Game(NamedTuple):
    """Answers are numbered by falling weight, so the first of any set is its heaviest."""

    codes: Array  # [answer, guess] the feedback, as a base-3 number
    weights: Array  # [answer] positive integers
    guess_of: Array  # [answer] its index as a guess
    has_feature: Array  # [feature, guess]
    features: Array  # [guess, word] the same, 32 features to a word
    is_hard_mode: bool
    win_code: int


@compile_kernel
def compute_feedback(guesses: Array, answer: Array, tile_count: int, codes: Array) -> None:
    """Greens first; then yellows from the left, each using up one unmatched tile of the answer."""
    unmatched = np.zeros(tile_count, np.int64)
    for guess in range(len(guesses)):
        for index in range(len(answer)):
            unmatched[answer[index]] += guesses[guess, index] != answer[index]
        code = 0
        for index in range(len(answer)):
            tile = guesses[guess, index]
            is_green = tile == answer[index]
            is_yellow = (tile != answer[index]) & (unmatched[tile] > 0)
            unmatched[tile] -= is_yellow
            code = 3 * code + 2 * is_green + is_yellow
        codes[guess] = code
        for index in range(len(answer)):
            unmatched[answer[index]] = 0


def list_features(word: Sequence[str]) -> list[tuple[str, str, int]]:
    """Each tile's position, and that the word has at least 1, 2, ... copies of it."""
    copies = [("copies", tile, word[: index + 1].count(tile)) for index, tile in enumerate(word)]
    return copies + [("position", tile, index) for index, tile in enumerate(word)]


def build_game(tiles: Tiles, weights: Mapping[str, int], mode: str) -> Game:
    """`tiles` spells each legal guess, and numbers the guesses. `weights` has the possible answers."""
    tile_index: dict[str, int] = {}
    words = np.array([[tile_index.setdefault(t, len(tile_index)) for t in word] for word in tiles.values()])
    guess_index = {word: index for index, word in enumerate(tiles)}
    answers = sorted(weights, key=lambda word: -weights[word])
    guess_of = np.array([guess_index[word] for word in answers])
    win_code = 3 ** words.shape[1] - 1
    codes = np.empty((len(answers), len(words)), np.min_scalar_type(win_code))
    for answer, guess in enumerate(guess_of):
        compute_feedback(words, words[guess], len(tile_index), codes[answer])
    # Normal mode restricts no guess, and so needs no features.
    listed = [[] if mode == "normal" else list_features(word) for word in tiles.values()]
    feature_index = {feature: index for index, feature in enumerate(sorted(set().union(*listed)))}
    flags = np.zeros((len(words), -(-len(feature_index) // 32) * 32), np.bool_)
    for guess, features in enumerate(listed):
        flags[guess, [feature_index[feature] for feature in features]] = True
    packed = np.packbits(flags, axis=1, bitorder="little").view("<u4")
    sorted_weights = np.array([weights[word] for word in answers], np.int64)
    return Game(codes, sorted_weights, guess_of, flags.T.copy(), packed, mode == "hard", win_code)
