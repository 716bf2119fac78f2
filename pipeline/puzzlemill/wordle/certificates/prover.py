"""Deriving the premises that an expansion claim needs, breadth first.

To claim a bound for a position, every guess must reach it by the bounds of its groups. Bounds are taken from
the cheapest source that suffices: claims already made, supersets, one-ply bounds, and last the exact search,
whose bounds become expansion claims of the next level. None of this is trusted: the checker repeats it all.
"""

from math import ceil

from puzzlemill.kernels.jit import Array, inlined, int64, kernel, subroutine
from puzzlemill.wordle.certificates.claim_table import NONE, ClaimTable, find_slot, insert_record
from puzzlemill.wordle.engine.bounds import (
    compute_one_ply_bound,
    compute_trivial_bound,
    is_one_ply_bound_exact,
    queue_guesses,
)
from puzzlemill.wordle.engine.groups import MIX_CHECK, MIX_KEY, get_members
from puzzlemill.wordle.engine.heap import heapify, pop_least
from puzzlemill.wordle.engine.least_cost import (
    BOUNDED,
    EXACT,
    Search,
    expand_guess,
    probe_groups,
    solve,
    store_group_bound,
)
from puzzlemill.wordle.engine.legality import apply_clue, copy_clues
from puzzlemill.wordle.engine.packed import GUESS_MASK, MAX_TURNS, STRICT, PackedGame
from puzzlemill.wordle.engine.scan import sum_weights
from puzzlemill.wordle.engine.scratch import Scratch
from puzzlemill.wordle.engine.subgame import Subgame
from puzzlemill.wordle.engine.supersets import bound_superset, hash_opener_groups, hash_superset

DONE, TABLE_FULL, BOUND_IS_FALSE = range(3)
# A smaller group's own one-ply bound is cheap, and far above what its superset shows.
_MIN_SUBSET_SIZE = 30
# The depths in `Scratch` of the position being expanded and of its groups.
_POSITION, _GROUP = int64(1), int64(2)


@subroutine
def _restore_position(game: PackedGame, scratch: Scratch, table: ClaimTable, claim: int) -> int:
    """Set the candidates and legal guesses at `_POSITION`, and return the candidate count."""
    members, size = scratch.members[_POSITION], len(game.weight)
    copy_clues(game, scratch, int64(0), _POSITION)
    for answer in range(size):
        members[answer] = answer
    while table.records[claim].parent != NONE:
        guess, code = int64(table.records[claim].guess), int64(table.records[claim].code)
        apply_clue(game, scratch, _POSITION, guess, code, _POSITION)
        previous_size, size = size, 0
        for index in range(previous_size):
            members[size] = members[index]
            size += game.codes[members[index], guess] == code
        claim = table.records[claim].parent
    return size


@inlined
def _get_keys(game: PackedGame, scratch: Scratch, index: int, salt: int, guess: int) -> tuple[int, int]:
    """Strict-mode positions are not shared, as the checker tells more of them apart than the search does."""
    group, salt = scratch.groups[_POSITION, index], salt + (guess << 48) * (game.mode == STRICT)
    salt ^= salt >> 29
    return group.key + salt * MIX_KEY, group.check + salt * MIX_CHECK


@subroutine
def _raise_by_superset(
    game: PackedGame,
    scratch: Scratch,
    table: ClaimTable,
    root: int,
    opener_groups: Array,
    index: int,
    opener: int,
) -> int:
    """The group's bound by the subset rule. A superset's `subset_bound` holds the most that a guess saves."""
    record, code = table.records[table.group_records[index]], scratch.groups[_POSITION, index].code
    key, check = hash_superset(opener_groups, code)
    superset_index = insert_record(table, key, check, root, opener, code, int64(MAX_TURNS))
    superset = table.records[superset_index]
    if superset.one_ply_bound == 0:
        superset.one_ply_bound, superset.subset_bound = bound_superset(game, scratch, opener, code)
    bound = 3 * sum_weights(game, get_members(scratch, _POSITION, index)) - superset.subset_bound
    if bound > record.subset_bound:
        record.subset_bound, record.superset = bound, superset_index
    return int(record.subset_bound)


@subroutine
def _raise_by_search(
    game: PackedGame,
    scratch: Scratch,
    search: Search,
    subgame: Subgame,
    table: ClaimTable,
    index: int,
    guess: int,
    target: int,
) -> int:
    """The lesser of the group's cost and `target`."""
    group, record = scratch.groups[_POSITION, index], table.records[table.group_records[index]]
    if group.state != EXACT and group.bound < target:
        apply_clue(game, scratch, _POSITION, guess, group.code, _GROUP)
        members, turns = get_members(scratch, _POSITION, index), int64(min(record.turns, MAX_TURNS))
        first, lower = int64(record.one_ply_guess), max(group.bound, record.one_ply_bound)
        cost, _ = solve(game, scratch, search, subgame, _GROUP, members, turns, first, lower, target)
        store_group_bound(search, scratch, _POSITION, index, cost, int64(EXACT if cost < target else BOUNDED))
    return int(min(group.bound, target))


@inlined
def _estimate_headroom(game: PackedGame, scratch: Scratch, table: ClaimTable, index: int) -> int:
    """A group's cost exceeds its one-ply bound roughly in proportion as that exceeds its trivial bound."""
    record, members = table.records[table.group_records[index]], get_members(scratch, _POSITION, index)
    if record.turns <= 2 or is_one_ply_bound_exact(game, members, record.one_ply_bound):
        return 0
    headroom: int = record.one_ply_bound - compute_trivial_bound(game, members, record.turns) + 1
    return headroom


@subroutine
def _refute_guess(
    game: PackedGame,
    scratch: Scratch,
    search: Search,
    subgame: Subgame,
    table: ClaimTable,
    claim: int,
    members: Array,
    guess: int,
    salt: int,
) -> bool:
    """Claim bounds for the groups of `guess` by which it costs at least the bound of `claim`."""
    turns, is_root = int64(table.records[claim].turns), table.records[claim].parent == NONE
    search_turns, opener_groups = min(turns, MAX_TURNS), scratch.groups[0, :0]
    if is_root:
        # This overwrites the members at `_POSITION`, which are all answers, as at depth 0.
        opener_groups = scratch.groups[0, : hash_opener_groups(game, scratch, int64(0), guess)]
        members = scratch.members[0]
    count, cost = expand_guess(game, scratch, _POSITION, members, search_turns, guess)
    gap, bounds, indices = table.records[claim].bound - cost, table.group_bounds, table.group_records
    for index in range(count):
        key, check = _get_keys(game, scratch, index, salt, guess)
        indices[index], bounds[index] = (
            table.slots[find_slot(table, key, check)],
            scratch.groups[_POSITION, index].bound,
        )
        if indices[index] != NONE and table.records[indices[index]].bound > bounds[index]:
            gap -= table.records[indices[index]].bound - bounds[index]
            bounds[index] = table.records[indices[index]].bound
    # Supersets serve the largest groups first, and one-ply bounds the smallest.
    for step in range(0 if is_root else count, 2 * count):
        index = step if step < count else 2 * count - 1 - step
        group, group_members = scratch.groups[_POSITION, index], get_members(scratch, _POSITION, index)
        if gap <= 0 or (step < count and group.size < _MIN_SUBSET_SIZE):
            continue
        key, check = _get_keys(game, scratch, index, salt, guess)
        indices[index] = insert_record(table, key, check, claim, guess, group.code, turns - 1)
        record, target = table.records[indices[index]], bounds[index] + gap
        if step < count:
            bound = _raise_by_superset(game, scratch, table, claim, opener_groups, index, guess)
        else:
            if record.one_ply_guess == NONE and record.one_ply_bound < target:
                record.one_ply_bound, record.one_ply_guess = compute_one_ply_bound(
                    game, scratch, _GROUP, group_members, search_turns - 1, target, guess, group.code
                )
            bound = record.one_ply_bound
        bound = max(bounds[index], min(bound, target))
        gap, bounds[index] = gap - (bound - bounds[index]), bound
    if gap > 0:
        # The nearer a bound is to the cost, the larger its proof. So each group is first asked for a share
        # of the gap, and only then for all that remains.
        probe_groups(search, scratch, _POSITION, count, search_turns - 1)
        total_headroom = 0
        for index in range(count):
            total_headroom += _estimate_headroom(game, scratch, table, index)
        for step in range(2 * count):
            index = count - 1 - step % count
            headroom, share = _estimate_headroom(game, scratch, table, index), gap
            if gap > 0 and headroom > 0:
                if step < count:
                    share, total_headroom = ceil(gap * (headroom / total_headroom)), total_headroom - headroom
                target = bounds[index] + share
                bound = _raise_by_search(game, scratch, search, subgame, table, index, guess, target)
                gap, bounds[index] = gap - (bound - bounds[index]), bound
    for index in range(count):
        if bounds[index] > compute_trivial_bound(
            game, get_members(scratch, _POSITION, index), search_turns - 1
        ):
            table.records[indices[index]].bound = bounds[index]
    return bool(gap <= 0)


@kernel
def expand_claims(
    game: PackedGame,
    scratch: Scratch,
    search: Search,
    subgame: Subgame,
    table: ClaimTable,
    first: int,
    stop: int,
    level: int,
) -> tuple[int, int]:
    """Expand a range of one level's records. Return a status, and the record at which to go on."""
    for claim in range(first, stop):
        record = table.records[claim]
        if record.bound <= max(record.one_ply_bound, record.subset_bound):
            continue
        members = scratch.members[_POSITION, : _restore_position(game, scratch, table, claim)]
        turns, queue = int64(min(record.turns, MAX_TURNS)), scratch.queue[_POSITION]
        if compute_trivial_bound(game, members, turns) >= record.bound:
            continue
        count = queue_guesses(game, scratch, _POSITION, members, turns, record.bound)
        heapify(queue, count)
        salt = 1 + level + 128 * (claim if game.mode == STRICT else int64(record.turns))
        for size in range(count, 0, -1):
            if table.record_count[0] + 2 * len(table.group_records) > len(table.records):
                return TABLE_FULL, claim
            guess = pop_least(queue, size) & GUESS_MASK
            if not _refute_guess(game, scratch, search, subgame, table, claim, members, guess, salt):
                return BOUND_IS_FALSE, claim
    return DONE, stop


@kernel
def copy_claims(source: ClaimTable, target: ClaimTable) -> None:
    """`target` is empty. Records keep their indices."""
    target.record_count[0] = source.record_count[0]
    for index in range(source.record_count[0]):
        target.records[index] = source.records[index]
    for index in source.slots:
        if index != NONE:
            target.slots[find_slot(target, source.records[index].key, source.records[index].check)] = index
