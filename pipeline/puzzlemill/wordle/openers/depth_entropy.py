"""Depth entropy: the bits that an opener and the best guesses after it bring together.

The kernels measure what those guesses leave, as *residue*: bits times mass, which is zero once every answer
is told apart.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from puzzlemill.kernels.jit import Array, int64, kernel, subroutine
from puzzlemill.kernels.threads import map_in_threads, one_per_thread
from puzzlemill.wordle.engine.entropy import (
    EntropyTables,
    find_max_entropy_guess,
    make_entropy_tables,
    mass_and_least_spread,
    spread_of,
)
from puzzlemill.wordle.engine.groups import get_members, hash_large_groups, is_duplicate_partition, split
from puzzlemill.wordle.engine.heap import heapify, pop_least
from puzzlemill.wordle.engine.legality import apply_clue
from puzzlemill.wordle.engine.packed import GUESS_MASK, PackedGame
from puzzlemill.wordle.engine.scan import scan, sum_weights
from puzzlemill.wordle.engine.scratch import Scratch, make_scratch, next_stamp
from puzzlemill.wordle.engine.transposition_table import make_transposition_table
from puzzlemill.wordle.game import Layout
from puzzlemill.wordle.openers.splits import DECIMALS


@subroutine
def _residue_of_groups(
    game: PackedGame,
    scratch: Scratch,
    tables: EntropyTables,
    depth: int,
    count: int,
    guess: int,
    cutoff: float,
) -> float:
    """What one more guess in each named group leaves, or some amount of `cutoff` or more."""
    residue = 0.0
    for index in range(count):
        group, members = scratch.groups[depth, index], get_members(scratch, depth, index)
        apply_clue(game, scratch, depth, guess, group.code, depth + 1)
        reply = find_max_entropy_guess(game, scratch, tables, depth + 1, members, group.key, group.check)
        residue += spread_of(game, tables, members, reply) - mass_and_least_spread(game, members)[1]
        if residue >= cutoff:
            break
    return residue


@kernel
def residue_after_two(game: PackedGame, scratch: Scratch, tables: EntropyTables, opener: int) -> float:
    top = int64(0)
    count = hash_large_groups(
        game, scratch, top, split(game, scratch, top, scratch.members[0], opener), opener
    )
    return _residue_of_groups(game, scratch, tables, top, count, opener, np.inf)


@subroutine
def _least_residue_of_two(
    game: PackedGame, scratch: Scratch, tables: EntropyTables, depth: int, members: Array
) -> float:
    """No residue is negative, so a guess is dropped once its groups so far leave as much as the best."""
    queue, visit = scratch.queue[depth], next_stamp(scratch)
    splits_nothing = sum_weights(game, members) - game.weight[members[0]]
    queued = scan(game, scratch, depth, members, splits_nothing, queue, len(queue))
    heapify(queue, queued)
    nothing = 1e-12 * mass_and_least_spread(game, members)[0]
    best = np.inf
    while queued and best > nothing:
        guess = pop_least(queue, queued) & GUESS_MASK
        queued -= 1
        count = hash_large_groups(game, scratch, depth, split(game, scratch, depth, members, guess), guess)
        if not is_duplicate_partition(scratch, depth, count, int64(0), visit):
            best = min(best, _residue_of_groups(game, scratch, tables, depth, count, guess, best))
    return best


@kernel
def residue_after_three(game: PackedGame, scratch: Scratch, tables: EntropyTables, opener: int) -> float:
    top = int64(0)
    count = hash_large_groups(
        game, scratch, top, split(game, scratch, top, scratch.members[0], opener), opener
    )
    residue = 0.0
    for index in range(count):
        apply_clue(game, scratch, top, opener, scratch.groups[0, index].code, top + 1)
        residue += _least_residue_of_two(game, scratch, tables, top + 1, get_members(scratch, top, index))
    return residue


def depth_entropies(
    layout: Layout, openers: Sequence[str], steps: int, threads: int = 1, memo_mb: int = 64
) -> Iterator[float]:
    packed, memo = layout.packed, make_transposition_table(memo_mb)
    tools = one_per_thread(lambda: (make_scratch(packed, steps + 1), make_entropy_tables(packed, memo)))
    residue = {2: residue_after_two, 3: residue_after_three}[steps]
    mass = packed.mass.sum()
    all_bits = -np.sum(packed.mass / mass * np.log2(packed.mass / mass))

    def measure(opener: str) -> float:
        return abs(
            round(float(all_bits - residue(packed, *tools(), layout.number_of[opener]) / mass), DECIMALS)
        )

    return map_in_threads(measure, openers, threads)
