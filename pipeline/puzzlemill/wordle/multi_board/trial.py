"""Trying a guess on what the boards' answers may be: play it, then each answer that becomes known.

A board is the answers still possible on it, heaviest first. The constants were tuned on simulated games.
"""

from typing import NamedTuple

import numpy as np

from puzzlemill.contract import limits
from puzzlemill.kernels.jit import Array, inlined, kernel, lowest_bit, unsigned

MISSES_PER_OWN_BIT = 0.1
MISSES_PER_OTHER_BIT = 0.3
# Beyond so many boards, more make a game no longer: some answer is soon known, and each shows others.
MANY_BOARDS = 8
assert limits.BOARDS.most < 64  # a set of boards is one int64


class Trial(NamedTuple):
    """A position, and room to play it on. A *slot* is an answer on a board; they run board after board."""

    among_answers: Array  # [answer as a guess, answer] the code
    weights: Array  # [answer]
    won: int
    answers: Array  # [slot]
    starts: Array  # [board + 1] its first slot
    first: Array  # [slot] the first slot of its group, under the guess being tried
    following: Array  # [slot] the next of that group, or -1
    first_with: Array  # [code]
    left: Array  # [slot] from each board's start, the answers that it still has
    sizes: Array  # [board] how many those are


def make_trial(among_answers: Array, weights: Array, won: int, answers: Array, starts: Array) -> Trial:
    first, following, first_with = (
        np.empty(size, np.int64) for size in (len(answers), len(answers), won + 1)
    )
    left, sizes = np.empty(len(answers), np.uint32), np.empty(len(starts) - 1, np.int64)
    return Trial(among_answers, weights, won, answers, starts, first, following, first_with, left, sizes)


@inlined
def _link_groups(trial: Trial, codes: Array) -> None:
    """The answer that the guess wins is in no group."""
    for board in range(len(trial.sizes)):
        start, end = trial.starts[board], trial.starts[board + 1]
        for slot in range(start, end):
            trial.first_with[codes[slot]] = -1
        for slot in range(end - 1, start - 1, -1):
            trial.following[slot] = trial.first_with[codes[slot]]
            trial.first_with[codes[slot]] = slot
        trial.first_with[trial.won] = -1
        for slot in range(start, end):
            trial.first[slot] = trial.first_with[codes[slot]]


@inlined
def _keep_groups(trial: Trial, truth: Array) -> int:
    """Leave on each board the group of its true answer. Returns the set of boards where that is alone."""
    known = 0
    for board in range(len(truth)):
        start, slot, size = trial.starts[board], trial.first[truth[board]], 0
        while slot >= 0:
            trial.left[unsigned(start + size)] = trial.answers[unsigned(slot)]
            slot, size = trial.following[unsigned(slot)], size + 1
        trial.sizes[board] = size
        known |= (size == 1) << board
    return known


@inlined
def _play_known(trial: Trial, truth: Array, known: int) -> None:
    """Play the known answers. Each narrows the other boards, and may make their answers known too."""
    while known:
        solved = lowest_bit(known)
        known &= known - 1
        codes = trial.among_answers[trial.answers[truth[solved]]]
        for board in range(len(truth)):
            if trial.sizes[board] > 1:
                start, code, size = trial.starts[board], codes[trial.answers[truth[board]]], 0
                for index in range(trial.sizes[board]):
                    answer = trial.left[unsigned(start + index)]
                    trial.left[unsigned(start + size)] = answer
                    size += codes[answer] == code
                trial.sizes[board] = size
                known |= (size == 1) << board


@inlined
def _misses_to_come(trial: Trial) -> float:
    """An estimate, for the boards that are not known. The one that is nearest to solved counts the most."""
    unsolved, best, all_right = 0, 0.0, 1.0
    for board in range(len(trial.sizes)):
        if trial.sizes[board] > 1:
            start, mass = trial.starts[board], 0.0
            for index in range(trial.sizes[board]):
                mass += trial.weights[trial.left[unsigned(start + index)]]
            chance = trial.weights[trial.left[start]] / mass
            unsolved, best, all_right = unsolved + 1, max(best, chance), all_right * chance
    if not unsolved:
        return 0.0
    misses = 1 - best
    if best < 0.5:
        misses -= MISSES_PER_OWN_BIT * np.log2(2 * best)
    if unsolved > 1:
        per_bit = MISSES_PER_OTHER_BIT / np.sqrt(unsolved) * min(MANY_BOARDS / unsolved, 1.0)
        misses += per_bit * np.log2(best / all_right)
    return misses


@kernel
def try_guesses(trial: Trial, codes: Array, truths: Array, chances: Array, misses: Array) -> None:
    """Add the misses expected after each guess. `codes` is [guess, slot]; `truths` [case, board] a slot."""
    for guess in range(len(codes)):
        _link_groups(trial, codes[guess])
        for case in range(len(truths)):
            _play_known(trial, truths[case], _keep_groups(trial, truths[case]))
            misses[guess] += chances[case] * _misses_to_come(trial)
