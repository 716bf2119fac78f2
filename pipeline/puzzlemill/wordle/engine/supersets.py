"""Bounding an opener's groups by larger sets, which many openers share.

A guess *saves* a turn on the heaviest answer of each of its groups, and another on the answer that it wins.
Its bound on a set of weight W (see `bounds`) is 3W less that saving. Adding answers to the set makes no
group's heaviest lighter and takes no win away, so no guess saves less on the larger set. Allowing more
guesses or turns only lowers a one-ply bound B. Hence, for S in T, with B(T) taken over all guesses,

    B(S) >= 3 W(S) - (3 W(T) - B(T)).

Here T is the group as it would be if the opener's grey tiles had told nothing, such as all words with a
yellow A in second place.
"""

from puzzlemill.kernels.jit import Array, inlined, int64, kernel, subroutine
from puzzlemill.wordle.engine.bounds import compute_one_ply_bound
from puzzlemill.wordle.engine.groups import get_members, hash_answers, mix_turns_into_hash, split
from puzzlemill.wordle.engine.least_cost import PARTIAL, Search, expand_guess, probe_groups, store_group_bound
from puzzlemill.wordle.engine.legality import copy_clues
from puzzlemill.wordle.engine.packed import IMPOSSIBLE, MAX_TURNS, NO_GUESS, PackedGame
from puzzlemill.wordle.engine.scan import sum_weights
from puzzlemill.wordle.engine.scratch import Scratch
from puzzlemill.wordle.engine.transposition_table import MISSING, probe_table, store_entry


@inlined
def _shows_colours(code: int, other: int) -> bool:
    """Whether the `other` feedback has the greens and yellows of `code`."""
    while code and (code % 3 == 0 or code % 3 == other % 3):
        code, other = code // 3, other // 3
    return code == 0


@subroutine
def hash_opener_groups(game: PackedGame, scratch: Scratch, depth: int, opener: int) -> int:
    """Split all answers at `depth`, and hash each group's members. Return the group count."""
    group_count = split(game, scratch, depth, scratch.members[0], opener)
    for index in range(group_count):
        group = scratch.groups[depth, index]
        group.key, group.check = hash_answers(game, get_members(scratch, depth, index))
    return group_count


@subroutine
def hash_superset(opener_groups: Array, code: int) -> tuple[int, int]:
    """The hashes of the superset of the group with `code`, which differ from those of any position."""
    key, check = mix_turns_into_hash(int64(0), int64(0), int64(0), int64(-1))
    for group in opener_groups:
        if _shows_colours(code, group.code):
            key, check = key + group.key, check + group.check
    return key, check


@subroutine
def bound_superset(game: PackedGame, scratch: Scratch, opener: int, code: int) -> tuple[int, int]:
    """The superset's one-ply bound, and the most that any guess saves on it. It works at depth 3."""
    depth, size, unknown = int64(3), 0, int64(NO_GUESS)
    for answer in range(len(game.weight)):
        scratch.members[depth, size] = answer
        size += _shows_colours(code, int64(game.codes[answer, opener]))
    superset = scratch.members[depth, :size]
    copy_clues(game, scratch, int64(0), depth)
    turns, enough = int64(MAX_TURNS), int64(IMPOSSIBLE)
    bound, _ = compute_one_ply_bound(game, scratch, depth, superset, turns, enough, unknown, unknown)
    return bound, 3 * sum_weights(game, superset) - bound


@kernel
def bound_by_supersets(
    game: PackedGame, scratch: Scratch, search: Search, turns: int, opener: int, least: int
) -> int:
    """A lower bound on the opener's cost. Those of its groups of `least` or more are stored in the table."""
    top, below, answers = int64(0), int64(1), scratch.members[0]
    opener_groups = scratch.groups[below, : hash_opener_groups(game, scratch, below, opener)]
    count, cost = expand_guess(game, scratch, top, answers, turns, opener)
    if cost < IMPOSSIBLE:
        cost += probe_groups(search, scratch, top, count, turns - 1)
    for index in range(count):
        group = scratch.groups[top, index]
        if cost < IMPOSSIBLE and group.state == PARTIAL and group.size >= least:
            key, check = hash_superset(opener_groups, group.code)
            saving = probe_table(search.transposition_table, key, check)
            if saving == MISSING:
                _, saving = bound_superset(game, scratch, opener, group.code)
                store_entry(search.transposition_table, key, check, saving)
            bound = 3 * sum_weights(game, get_members(scratch, top, index)) - saving
            if bound > group.bound:
                cost += store_group_bound(search, scratch, top, index, bound, int64(PARTIAL))
    return cost
