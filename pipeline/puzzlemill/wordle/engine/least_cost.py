"""Branch and bound for the lowest cost of a set of answers: the engine of `lookahead` and `optimal`.

The transposition table holds costs and never guesses. A tree's guess is the first, in a fixed order, that has
its set's cost: by bound, then those that can win, then by number. So it depends on neither the table nor the
threads.
"""

from math import ceil

from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.jit import Array, inlined, int64, kernel, subroutine
from puzzlemill.wordle.engine.bounds import (
    BOUND_SHIFT,
    compute_one_ply_bound,
    compute_trivial_bound,
    is_one_ply_bound_exact,
    queue_guesses,
)
from puzzlemill.wordle.engine.groups import (
    get_members,
    hash_large_groups,
    hash_position,
    is_duplicate_partition,
    mix_turns_into_hash,
    split,
)
from puzzlemill.wordle.engine.heap import heapify, pop_least
from puzzlemill.wordle.engine.legality import apply_clue
from puzzlemill.wordle.engine.packed import EVERY_GUESS, GUESS_MASK, IMPOSSIBLE, NO_GUESS, STRICT, PackedGame
from puzzlemill.wordle.engine.relaxation import compute_relaxed_bound, summarize_feedback
from puzzlemill.wordle.engine.scan import sum_weights
from puzzlemill.wordle.engine.scratch import Scratch, next_stamp
from puzzlemill.wordle.engine.subgame import Subgame, build_subgame, renumber_queue
from puzzlemill.wordle.engine.transposition_table import MISSING, probe_table, store_entry
from puzzlemill.wordle.engine.tree import Tree, get_node_answers, load_node_clues

# What a group's `bound` is: possibly under its one-ply bound, at least that bound, or its exact cost.
PARTIAL, BOUNDED, EXACT = range(3)
# In place of a cutoff.
CHOOSE = 0


class Search(Bundle):
    transposition_table: Array
    width: int  # how many unlike guesses are tried at each turn
    # At this count of `scratch.steps` the search is cut short. Discard its result and its table then.
    last_step: int = 2**62


@inlined
def store_group_bound(
    search: Search, scratch: Scratch, depth: int, index: int, bound: int, state: int
) -> int:
    """Record what was learned of a group; return by how much its bound rose."""
    group = scratch.groups[depth, index]
    increase: int = bound - group.bound
    group.bound, group.state = bound, state
    store_entry(search.transposition_table, group.key, group.check, bound << 2 | state)
    return increase


@inlined
def probe_groups(search: Search, scratch: Scratch, depth: int, count: int, turns: int) -> int:
    """Raise the groups' bounds to those in the transposition table; return the total increase."""
    increase = 0
    for group in scratch.groups[depth, :count]:
        group.key, group.check = mix_turns_into_hash(group.key, group.check, group.size, turns)
        entry = probe_table(search.transposition_table, group.key, group.check)
        if entry != MISSING:
            increase += (entry >> 2) - group.bound
            group.bound, group.state = entry >> 2, entry & 3
    return increase


@subroutine
def _bound_group(
    game: PackedGame,
    scratch: Scratch,
    search: Search,
    depth: int,
    index: int,
    guess: int,
    turns: int,
    slack: int,
) -> int:
    """Raise a group's bound to its one-ply bound, or by `slack` if that is less; return the increase."""
    members, group = get_members(scratch, depth, index), scratch.groups[depth, index]
    cutoff = min(group.bound + slack, IMPOSSIBLE)
    lower_bound, first = compute_one_ply_bound(
        game, scratch, depth + 1, members, turns, cutoff, guess, group.code
    )
    group.guess = first
    if lower_bound == cutoff and lower_bound < IMPOSSIBLE:
        state = PARTIAL
    else:
        state = EXACT if turns == 2 or is_one_ply_bound_exact(game, members, lower_bound) else BOUNDED
    return store_group_bound(search, scratch, depth, index, lower_bound, int64(state))


@subroutine
def _relax_groups(
    game: PackedGame,
    scratch: Scratch,
    search: Search,
    depth: int,
    members: Array,
    guess: int,
    count: int,
    slack: int,
) -> int:
    """Raise the large groups' bounds by their supersets, stopping at `slack`; return the increase."""
    increase = code_count = 0
    for index in range(count - 1, -1, -1):
        group = scratch.groups[depth, index]
        if increase < slack and group.state == PARTIAL and group.size >= game.thresholds.relaxed_group:
            if code_count == 0:
                code_count = summarize_feedback(game, scratch, members, guess)
            bound = compute_relaxed_bound(
                game, scratch, search.transposition_table, depth, members, guess, index, int64(code_count)
            )
            increase += max(bound - group.bound, 0)
            group.bound = max(bound, group.bound)
    return increase


@subroutine
def expand_guess(
    game: PackedGame, scratch: Scratch, depth: int, members: Array, turns: int, guess: int
) -> tuple[int, int]:
    """Split the set; return the number of groups to search, and the guess's cost with trivial bounds."""
    scratch.steps[0] += 8 * len(members)
    count = split(game, scratch, depth, members, guess)
    cost = sum_weights(game, members)
    for index in range(count):
        if scratch.groups[depth, index].code != game.won:
            cost += compute_trivial_bound(game, get_members(scratch, depth, index), turns - 1)
    count = hash_large_groups(game, scratch, depth, count, guess)
    for index in range(count):
        group = scratch.groups[depth, index]
        group.bound = compute_trivial_bound(game, get_members(scratch, depth, index), turns - 1)
        group.guess, group.state = NO_GUESS, PARTIAL
    return count, cost


@inlined
def _estimate_gap(game: PackedGame, scratch: Scratch, depth: int, index: int, turns: int) -> int:
    """Estimate the gap between a group's cost and its bound, as proportional to the bound's increase."""
    group = scratch.groups[depth, index]
    if group.state != BOUNDED:
        return 0
    gap: int = group.bound - compute_trivial_bound(game, get_members(scratch, depth, index), turns) + 1
    return gap


@subroutine
def solve(
    game: PackedGame,
    scratch: Scratch,
    search: Search,
    subgame: Subgame,
    depth: int,
    members: Array,
    turns: int,
    guess: int,
    lower_bound: int,
    cutoff: int,
) -> tuple[int, int]:
    """The set's cost and its best guess, numbered as in the whole game; or a bound of `cutoff` or more.

    `guess` is the first in order, if that is known, and `lower_bound` any known lower bound. If that equals
    `cutoff`, only `guess` is tried. It calls only itself: numba's cache does not survive mutual recursion.
    """
    if guess == NO_GUESS:
        least, guess = compute_one_ply_bound(game, scratch, depth, members, turns, cutoff, guess, guess)
        if least >= cutoff:
            return least, NO_GUESS
        lower_bound = max(lower_bound, least)
    out_of_turns = turns * sum_weights(game, members) + 1
    best, best_guess = min(cutoff, out_of_turns), NO_GUESS
    visit, queue = next_stamp(scratch), scratch.queue[depth]
    queued = waiting = -1
    tries, inner_subgame, is_long_search = 0, subgame, False
    while True:
        count, cost = expand_guess(game, scratch, depth, members, turns, guess)
        if not is_duplicate_partition(scratch, depth, count, cost, visit):
            tries += 1
            # Each pass is slower than the last, and any of them may prune the guess.
            if cost < best:
                cost += probe_groups(search, scratch, depth, count, turns - 1)
            if cost < best and is_long_search and game.mode != STRICT:
                cost += _relax_groups(game, scratch, search, depth, members, guess, count, best - cost)
            for index in range(count - 1, -1, -1):
                if cost < best and scratch.groups[depth, index].state == PARTIAL:
                    cost += _bound_group(game, scratch, search, depth, index, guess, turns - 1, best - cost)
            # A bound gets slower to raise as it nears the cost. So each group is first searched for a share
            # of the increase that would prune the guess, and only then for the whole remainder.
            total_gap = 0
            for index in range(count if cost < best else 0):
                total_gap += _estimate_gap(game, scratch, depth, index, turns - 1)
            for step in range(2 * count):
                index = count - 1 - step % count
                group = scratch.groups[depth, index]
                if cost < best and group.state == BOUNDED:
                    increase = best - cost
                    if step < count:
                        gap = _estimate_gap(game, scratch, depth, index, turns - 1)
                        increase, total_gap = ceil(increase * (gap / total_gap)), total_gap - gap
                    apply_clue(game, scratch, depth, guess, group.code, depth + 1)
                    allowed = min(group.bound + increase, IMPOSSIBLE)
                    inner, first, least = get_members(scratch, depth, index), group.guess, group.bound
                    found, _ = solve(
                        game,
                        scratch,
                        search,
                        inner_subgame,
                        depth + 1,
                        inner,
                        turns - 1,
                        first,
                        least,
                        allowed,
                    )
                    state = EXACT if found < allowed or found == IMPOSSIBLE else BOUNDED
                    cost += store_group_bound(search, scratch, depth, index, found, int64(state))
            if cost < best:
                best, best_guess = cost, game.numbers[guess]
        if best <= lower_bound or tries >= search.width or scratch.steps[0] >= search.last_step:
            break
        if queued < 0:
            queued = queue_guesses(game, scratch, depth, members, turns, best)
            # Subgames and supersets pay off over many guesses. A subgame would also change a beam's guesses.
            is_long_search = search.width == EVERY_GUESS and queued > game.thresholds.long_queue
            if is_long_search and build_subgame(game, scratch, subgame, depth, members):
                game, members = subgame.game, subgame.members[: len(members)]
                inner_subgame = subgame.inner  # type: ignore[assignment]  # it had room, so it is not the last
                queued = renumber_queue(subgame, queue, queued)
            heapify(queue, queued)
            waiting = queued
        if waiting == 0 or queue[0] >> BOUND_SHIFT >= best:
            break
        guess = pop_least(queue, waiting) & GUESS_MASK
        waiting -= 1
        scratch.share_tried[depth] = 1 - waiting / queued
    return (IMPOSSIBLE if best == out_of_turns else best), best_guess


@kernel
def search_nodes(
    game: PackedGame,
    scratch: Scratch,
    search: Search,
    subgame: Subgame,
    tree: Tree,
    first: int,
    stop: int,
    turns: int,
    cutoff: int,
) -> int:
    """Give a range of nodes their costs in a game of `turns`. It is one kernel, since each takes seconds to
    compile.

    With a `cutoff`, that is the cost of the node's own guess, or some bound of `cutoff` or more. With
    `CHOOSE`, each node gets its best guess too, and the first that does not fit is returned.
    """
    depth, unknown = int64(1), int64(NO_GUESS)
    for index in range(first, stop):
        node, members = tree.nodes[index], get_node_answers(tree, index)
        left = turns + 1 - node.turn
        if cutoff != CHOOSE:
            load_node_clues(game, scratch, tree, index)
            node.cost, _ = solve(
                game, scratch, search, subgame, depth, members, left, node.guess, cutoff, cutoff
            )
            continue
        cost = compute_trivial_bound(game, members, left)
        if len(members) > 2 and cost < IMPOSSIBLE:
            load_node_clues(game, scratch, tree, index)
            key, check = hash_position(game, scratch, depth, members)
            key, check = mix_turns_into_hash(key, check, len(members), left)
            entry = probe_table(search.transposition_table, key, check)
            cost = entry >> 2
            if entry == MISSING or entry & 3 != EXACT:
                cost, _ = solve(
                    game,
                    scratch,
                    search,
                    subgame,
                    depth,
                    members,
                    left,
                    unknown,
                    int64(0),
                    int64(IMPOSSIBLE),
                )
                store_entry(search.transposition_table, key, check, cost << 2 | EXACT)
                load_node_clues(game, scratch, tree, index)  # a subgame may have renumbered the legal guesses
            if cost < IMPOSSIBLE:
                _, node.guess = solve(
                    game, scratch, search, subgame, depth, members, left, unknown, cost, cost + 1
                )
        node.cost = cost
        if cost == IMPOSSIBLE:
            return index
    return stop
