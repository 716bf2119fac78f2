"""The words that best complete a fixed opening, by the entropy of all its words together.

Work is in *residue*: bits still missing, times mass. It is zero once every answer is told apart.
"""

import numpy as np

from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.jit import Array, inlined, kernel, unsigned
from puzzlemill.wordle.engine.packed import PackedGame, term
from puzzlemill.wordle.engine.questions import Questions, add_question_bits, make_questions


class OpeningTables(Bundle):
    """One thread's."""

    rows: Array  # [guess, answer] the feedback codes, shared between threads
    own_bits: Array  # [guess] its entropy alone times the game's mass, shared too
    questions: Questions
    rises: Array  # [count] what one more answer adds to a group's residue; empty where masses differ
    group_size: Array  # [code] zero between uses
    group_mass: Array  # [code] the same
    guesses: Array  # [found]
    residues: Array  # [found]


def make_opening_tables(game: PackedGame, rows: Array, own_bits: Array) -> OpeningTables:
    return OpeningTables(
        rows=rows,
        own_bits=own_bits,
        questions=make_questions(game),
        rises=np.diff(game.terms),
        group_size=np.zeros(game.won + 1, np.uint32),
        group_mass=np.zeros(game.won + 1),
        guesses=np.zeros(len(rows), np.int64),
        residues=np.zeros(len(rows)),
    )


@inlined
def _residue_of_group(
    game: PackedGame, tables: OpeningTables, members: Array, row: Array, least: float
) -> float:
    residue = 0.0
    if len(tables.rises):
        for answer in members:
            code = row[answer]
            residue += tables.rises[tables.group_size[code]]
            tables.group_size[code] += unsigned(1)
        for answer in members:
            tables.group_size[row[answer]] = 0
        return residue
    for answer in members:
        tables.group_mass[row[answer]] += game.mass[answer]
    for answer in members:
        residue += term(game, tables.group_mass[row[answer]])
        tables.group_mass[row[answer]] = 0
    return residue - least


@kernel
def complete_opening(
    game: PackedGame,
    tables: OpeningTables,
    members: Array,
    starts: Array,
    leasts: Array,
    first: int,
    most: float,
) -> int:
    """List the guesses from `first` on that leave a residue of `most` or less; return how many.

    `members` holds the groups that the opening leaves so far, which begin at `starts`. `leasts` has each
    one's sum of m·log2(m) over its answers. A guess gains no more than it would alone, and no more than its
    questions would one by one, so few are measured.
    """
    questions, before, found = tables.questions, 0.0, 0
    for question in range(len(questions.bits)):
        questions.bits[question] = 0
    for group in range(len(leasts)):
        mass = add_question_bits(game, questions, members[starts[group] : starts[group + 1]])
        before += term(game, mass) - leasts[group]
    for guess in range(first, len(tables.rows)):
        if before - tables.own_bits[guess] > most:
            continue
        gain = 0.0
        for question in game.questions[guess]:
            gain += questions.bits[question]
        if before - gain > most:
            continue
        residue, row = 0.0, tables.rows[guess]
        for group in range(len(leasts)):
            residue += _residue_of_group(
                game, tables, members[starts[group] : starts[group + 1]], row, leasts[group]
            )
            if residue > most:
                break
        if residue <= most:
            tables.guesses[found], tables.residues[found] = guess, residue
            found += 1
    return found
