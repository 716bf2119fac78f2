"""Lower bounds on a set's cost: the sum, over its answers, of weight times guesses still needed.

Of the answers in a group, only one can be the next guess, and the others need two guesses or more. So a
guess made on a set of weight W costs at least 2W, plus its collision weight, less its own weight if it can
win. The minimum of this over all legal guesses is the set's *one-ply bound*.
"""

from puzzlemill.contract import limits
from puzzlemill.kernels.jit import Array, inlined, int64, subroutine
from puzzlemill.wordle.engine.legality import apply_clue
from puzzlemill.wordle.engine.packed import GUESS_BITS, GUESS_MASK, IMPOSSIBLE, NO_GUESS, PackedGame
from puzzlemill.wordle.engine.scan import is_large, measure_collisions, scan, sum_weights
from puzzlemill.wordle.engine.scratch import Scratch

# In the queue, a guess that cannot win at once follows those with the same bound that can.
CANNOT_WIN = 1 << GUESS_BITS
BOUND_SHIFT = GUESS_BITS + 1
assert IMPOSSIBLE << BOUND_SHIFT < 2**63
assert limits.GAME_GUESSES.most * IMPOSSIBLE < 2**63  # every group of a guess may be impossible


@inlined
def compute_trivial_bound(game: PackedGame, members: Array, turns: int) -> int:
    """The heaviest answer now and all others next turn. Exact for one or two answers."""
    if turns < min(len(members), 2):
        return IMPOSSIBLE
    bound: int = 2 * sum_weights(game, members) - game.weight[members[0]]
    return bound


@inlined
def _get_collision_limit(game: PackedGame, members: Array, total: int, turns: int) -> int:
    """With two turns left, no collision is allowed. A guess that splits nothing never helps."""
    limit: int = 1 if turns == 2 else total - game.weight[members[0]]
    return limit


@subroutine
def find_best_answer_guess(
    game: PackedGame, scratch: Scratch, members: Array, turns: int, cutoff: int
) -> tuple[int, int]:
    """The least bound among the set's own answers and the first guess that has it, or `cutoff` if less.

    A large set must have been scanned.
    """
    total, large = sum_weights(game, members), is_large(game, members)
    limit = _get_collision_limit(game, members, total, turns)
    best, best_guess = cutoff, NO_GUESS
    for answer in members:
        guess, base = game.guess_of[answer], 2 * total - game.weight[answer]
        allowed = min(limit, best - base + (guess < best_guess))
        if allowed > large * max(scratch.min_collisions[guess], 0):
            collisions = measure_collisions(game, scratch, members, guess, allowed)
            if collisions < allowed:
                best, best_guess = base + collisions, guess
    return best, best_guess


@subroutine
def compute_one_ply_bound(
    game: PackedGame,
    scratch: Scratch,
    depth: int,
    members: Array,
    turns: int,
    cutoff: int,
    guess: int,
    code: int,
) -> tuple[int, int]:
    """The one-ply bound and the first guess in queue order that has it, or `cutoff` if that is less.

    The clue that leads to `depth` is learned only if it is needed, and not at all for `NO_GUESS`.
    """
    total, large = sum_weights(game, members), is_large(game, members)
    lower_bound, first = cutoff, NO_GUESS
    if not large:
        lower_bound, first = find_best_answer_guess(game, scratch, members, turns, cutoff)
        if lower_bound <= 2 * total:
            return lower_bound, first
    if guess != NO_GUESS:
        apply_clue(game, scratch, depth - 1, guess, code, depth)
    limit, found = (
        min(lower_bound - 2 * total, _get_collision_limit(game, members, total, turns)),
        scratch.queue[depth],
    )
    if scan(game, scratch, depth, members, limit, found, int64(1)):
        lower_bound, first = 2 * total + (found[0] >> GUESS_BITS), found[0] & GUESS_MASK
    if large:
        winning, winner = find_best_answer_guess(game, scratch, members, turns, min(lower_bound + 1, cutoff))
        if winner != NO_GUESS:
            return winning, winner
    return lower_bound, first


@inlined
def is_one_ply_bound_exact(game: PackedGame, members: Array, lower_bound: int) -> bool:
    """A bound this low leaves room for one pair of answers at most, and a pair's cost is known."""
    least = 2 * sum_weights(game, members) - game.weight[members[0]]
    exact: bool = lower_bound < least + 2 * game.weight[members[-1]] or lower_bound >= IMPOSSIBLE
    return exact


@subroutine
def queue_guesses(
    game: PackedGame, scratch: Scratch, depth: int, members: Array, turns: int, cutoff: int
) -> int:
    """List in `scratch.queue[depth]` the legal guesses bounded under `cutoff`; return how many."""
    total, queue = sum_weights(game, members), scratch.queue[depth]
    limit, large = _get_collision_limit(game, members, total, turns), is_large(game, members)
    count = scan(game, scratch, depth, members, min(limit, cutoff - 2 * total), queue, len(queue))
    for index in range(count):
        bound = 2 * total + (queue[index] >> GUESS_BITS)
        queue[index] = bound << BOUND_SHIFT | CANNOT_WIN | queue[index] & GUESS_MASK
    for answer in members:
        guess, base = game.guess_of[answer], 2 * total - game.weight[answer]
        allowed = min(limit, cutoff - base)
        if allowed > large * max(scratch.min_collisions[guess], 0):
            collisions = measure_collisions(game, scratch, members, guess, allowed)
            if collisions < allowed:
                queue[count] = base + collisions << BOUND_SHIFT | guess
                count += 1
    return count
