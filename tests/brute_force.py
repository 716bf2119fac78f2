"""Optimal costs by trying every legal guess, for games too large for `obvious.py`.

It imports nothing from the package. A set of answers is one 63-bit mask, and the legal guesses are
seven 64-bit masks. The only pruning is that one answer of a group at most is the next guess.
"""

import math

import numba
import numpy as np

MAX_ANSWERS, MAX_GUESSES = 63, 7 * 64
_INFINITE = 2**50
_KEY = numba.types.UniTuple(numba.int64, 9)


@numba.njit
def _compute_feedback(guess, answer, colours):
    """Fill `colours`, and return them as a base-3 number."""
    code = 0
    for index in range(len(guess)):
        available = 0
        for other in range(len(guess)):
            if guess[other] != answer[other]:
                available += answer[other] == guess[index]
                available -= other < index and guess[other] == guess[index]
        colours[index] = 2 if guess[index] == answer[index] else int(available > 0)
        code = 3 * code + colours[index]
    return code


@numba.njit
def _uses_hints(word, guess, colours):
    for index in range(len(guess)):
        surplus = 0
        for other in range(len(guess)):
            surplus += word[other] == guess[index]
            surplus -= guess[other] == guess[index] and colours[other] > 0
        if surplus < 0 or (colours[index] == 2 and word[index] != guess[index]):
            return False
    return True


@numba.njit
def _build_tables(words, answers, mode):
    """For each guess and answer: the answers with the same feedback, and the guesses left legal."""
    groups = np.zeros((len(words), len(answers)), np.int64)
    legal_after = np.zeros((len(words), len(answers), 7), np.int64)
    colours, codes = np.zeros(words.shape[1], np.int64), np.zeros(len(words), np.int64)
    for guess in range(len(words)):
        for word in range(len(words)):
            codes[word] = _compute_feedback(words[guess], words[word], colours)
        for answer in range(len(answers)):
            code = _compute_feedback(words[guess], words[answers[answer]], colours)
            for other in range(len(answers)):
                groups[guess, answer] |= (codes[answers[other]] == code) << other
            for word in range(len(words)):
                is_legal = mode == 0 or codes[word] == code
                if mode == 1:
                    is_legal = _uses_hints(words[word], words[guess], colours)
                legal_after[guess, answer, word // 64] |= is_legal << word % 64
    return groups, legal_after


@numba.njit
def _search(groups, legal_after, answers, weights, cache, members, legal, turns, only_guess):
    """The least cost of `members`; with `only_guess` of 0 or more, that of making this guess."""
    if turns == 0:
        return _INFINITE
    key = (members, turns, legal[0], legal[1], legal[2], legal[3], legal[4], legal[5], legal[6])
    if only_guess < 0 and key in cache:
        return cache[key]
    listed = np.array([answer for answer in range(len(answers)) if members >> answer & 1])
    total, best = 0, _INFINITE
    for answer in listed:
        total += weights[answer]
    for guess in range(len(groups)):
        if not legal[guess // 64] >> guess % 64 & 1 or (only_guess >= 0 and guess != only_guess):
            continue
        # Answers are in order of falling weight, so the lowest bit of a group is its heaviest.
        cost = 3 * total
        for answer in listed:
            if groups[guess, answer] & members & (1 << answer) - 1 == 0:
                cost -= weights[answer] * (2 if answers[answer] == guess else 1)
        for answer in listed:
            group = groups[guess, answer] & members
            if cost < best and group & (1 << answer) - 1 == 0 and answers[answer] != guess:
                cost += weights[answer]
                for other in listed:
                    cost -= 2 * weights[other] * (group >> other & 1)
                if group == 1 << answer and turns > 1:
                    cost += weights[answer]
                else:
                    remaining = legal & legal_after[guess, answer]
                    cost += _search(
                        groups,
                        legal_after,
                        answers,
                        weights,
                        cache,
                        group,
                        remaining,
                        turns - 1,
                        np.int64(-1),
                    )
        best = min(best, cost)
    if only_guess < 0:
        cache[key] = best
    return best


class BruteForce:
    """`weights` are positive integers. A cost is the sum of weight times guesses, or infinite."""

    def __init__(self, guesses, weights, mode):
        assert len(weights) <= MAX_ANSWERS and len(guesses) <= MAX_GUESSES
        self._guesses, self._answers = list(guesses), sorted(weights, key=weights.get, reverse=True)
        words = np.array([[ord(letter) for letter in word] for word in guesses])
        answers = np.array([self._guesses.index(answer) for answer in self._answers])
        self._groups, self._legal_after = _build_tables(
            words, answers, ("normal", "hard", "strict").index(mode)
        )
        self._arguments = answers, np.array([weights[answer] for answer in self._answers], np.int64)
        self._cache = numba.typed.Dict.empty(_KEY, numba.int64)

    def compute_cost(self, guess, turns, history=(), answer=None):
        """Of `guess` (None: the best one) with `turns` left, after `history` was played against `answer`."""
        members, legal = 2 ** len(self._answers) - 1, np.full(7, -1)
        for played in history:
            index = self._guesses.index(played), self._answers.index(answer)
            members, legal = members & int(self._groups[index]), legal & self._legal_after[index]
        only_guess = -1 if guess is None else self._guesses.index(guess)
        tables = self._groups, self._legal_after, *self._arguments, self._cache
        cost = _search(*tables, members, legal, turns, only_guess)
        return cost if cost < _INFINITE // 2 else math.inf
