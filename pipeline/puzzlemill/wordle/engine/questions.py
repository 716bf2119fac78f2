"""Feedback as answers to questions, and the bound on entropy that follows.

A guess's feedback says the same as two *questions* about each of its tiles: whether the answer has that
letter in that place, and whether it has more copies of it than came earlier in the guess. A question has the
number of the fact that says yes to it.
"""

import numpy as np

from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.jit import Array, subroutine
from puzzlemill.wordle.engine.packed import MORE_THAN, PackedGame, term


class Questions(Bundle):
    """One thread's."""

    holds_letter: Array  # [question] the one that asks whether the answer has its letter at all
    yes_mass: Array  # [question] zero between uses
    bits: Array  # [question] the most that it can tell, times mass


def make_questions(game: PackedGame) -> Questions:
    length = game.letters.shape[1]
    letter_of = np.arange(int(game.questions.max()) + 1) // (4 * length)
    return Questions(
        holds_letter=((letter_of * 4 + MORE_THAN) * length).astype(np.uint32),
        yes_mass=np.zeros(len(letter_of)),
        bits=np.zeros(len(letter_of)),
    )


@subroutine
def add_question_bits(game: PackedGame, questions: Questions, members: Array) -> float:
    """Add to `bits` each question's entropy within the set, times the set's mass; return that mass.

    Joint entropy is at most the sum of its parts. A guess that asks for a letter's place also asks whether
    the letter is there at all, so the place counts only among the answers that have it.
    """
    yes_mass, mass = questions.yes_mass, 0.0
    for answer in members:
        mass += game.mass[answer]
        for question in game.questions[game.guess_of[answer]]:
            yes_mass[question] += game.mass[answer]
    for kind in range(2):
        for answer in members:
            asked = game.questions[game.guess_of[answer]]
            for index in range(kind, len(asked), 2):
                question = asked[index]
                yes = yes_mass[question]
                if yes > 0:
                    among = mass if kind else yes_mass[questions.holds_letter[question]]
                    parts = term(game, yes) + term(game, among - yes)
                    questions.bits[question] += term(game, among) - parts
                    yes_mass[question] = 0
    return mass
