"""Deciding whether every answer of a set can be won in the turns left, whatever the average.

A set fits if some guess leaves only groups that fit, so the search stops at the first such guess. It fails
only when every legal guess has a group that fails. Where guesses were left untried, it is undecided.
"""

from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.jit import Array, inlined, int64, kernel, subroutine
from puzzlemill.wordle.engine.families import Families, kinship, list_largest_family
from puzzlemill.wordle.engine.groups import (
    get_members,
    hash_large_groups,
    hash_position,
    is_duplicate_partition,
    mix_turns_into_hash,
    split,
)
from puzzlemill.wordle.engine.heap import heapify, pop_least
from puzzlemill.wordle.engine.legality import apply_clue, copy_clues
from puzzlemill.wordle.engine.packed import EVERY_GUESS, GUESS_BITS, GUESS_MASK, PackedGame, count_blocks
from puzzlemill.wordle.engine.refutations import exclude_refuted_guesses, is_refuted, reset_refutations
from puzzlemill.wordle.engine.scan import measure_collisions, scan, scan_for_small_groups
from puzzlemill.wordle.engine.scratch import Scratch, next_stamp
from puzzlemill.wordle.engine.subgame import Subgame, build_subgame
from puzzlemill.wordle.engine.transposition_table import MISSING, probe_table, store_entry
from puzzlemill.wordle.engine.tree import Tree, get_node_answers, load_node_clues

UNDECIDED, FAILS, FITS = range(3)
# The part of a set that was shown to fail.
_WHOLE, _FAMILY, _WIDE_FAMILY = range(3)
# These steer the order of guesses, and so the time taken, but never a verdict.
_SAMPLES, _SAMPLE_SIZE, _SMALL_SET, _KINSHIP_FACTOR = 3, 3, 12, 30
# After the second guess, only so many are ordered by hardness, which takes longer than refuting most.
_MOST_BY_HARDNESS = 30
_HARDEST = 2**40


class FitSearch(Bundle):
    """One thread's. The game that goes with it has a weight of 1 for every answer."""

    transposition_table: Array
    families: Families
    wide_families: Families
    last_step: Array  # [1] from this count of `scratch.steps` on, everything is undecided


@subroutine
def _hardness(
    game: PackedGame, scratch: Scratch, search: FitSearch, depth: int, members: Array, guess: int
) -> int:
    """An estimate, which only orders the guesses: large groups are hard, and so are groups of near kin."""
    scratch.steps[0] += 4 * len(members)
    hardness = 0
    for index in range(split(game, scratch, depth, members, guess)):
        inner = get_members(scratch, depth, index)
        hardness += len(inner) * len(inner)
        if len(inner) > 2:
            hardness += _KINSHIP_FACTOR * kinship(game, search.families, inner)
    return min(hardness, _HARDEST)


@subroutine
def _easiest_answer(
    game: PackedGame, scratch: Scratch, search: FitSearch, depth: int, members: Array, sample: int
) -> int:
    """The best guess in one sample of the set's own answers."""
    best = 2**62
    for index in range(sample, len(members), max(len(members) // _SAMPLE_SIZE, _SAMPLES)):
        guess = int64(game.guess_of[members[index]])
        best = min(best, _hardness(game, scratch, search, depth, members, guess) << GUESS_BITS | guess)
    return best & GUESS_MASK


@subroutine
def _queue_easiest(
    game: PackedGame, scratch: Scratch, search: FitSearch, depth: int, members: Array, count: int, wanted: int
) -> None:
    """Make a heap of `count` scanned guesses: the `wanted` that collide least by hardness, then the rest."""
    queue, start = scratch.queue[depth], max(count - wanted, 0)
    scratch.steps[0] += count
    if start:
        heapify(queue, count)
        for size in range(count, start, -1):
            queue[size - 1] = pop_least(queue, size)
    for index in range(start):
        queue[index] += _HARDEST << GUESS_BITS
    for index in range(start, count):
        guess = queue[index] & GUESS_MASK
        queue[index] = _hardness(game, scratch, search, depth, members, guess) << GUESS_BITS | guess
    heapify(queue, count)


@subroutine
def _tell_apart(game: PackedGame, scratch: Scratch, depth: int, members: Array) -> tuple[int, int]:
    """As `decide` with two turns left, when only a guess without collisions will do."""
    one = int64(1)
    scratch.steps[0] += 8 * len(members)
    for answer in members[:_SMALL_SET]:
        if measure_collisions(game, scratch, members, game.guess_of[answer], one) == 0:
            return FITS, int64(game.numbers[game.guess_of[answer]])
    if scan(game, scratch, depth, members, one, scratch.queue[depth], one):
        return FITS, int64(game.numbers[scratch.queue[depth, 0] & GUESS_MASK])
    return FAILS, _WHOLE


@subroutine
def _generalize_refutation(
    game: PackedGame, scratch: Scratch, search: FitSearch, depth: int, guess: int, group: Array, part: int
) -> None:
    """The smaller the part of a group that fails, the more guesses it refutes."""
    if part != _WHOLE:
        families, into = (
            search.families if part == _FAMILY else search.wide_families,
            scratch.members[depth + 2],
        )
        group = into[: list_largest_family(game, families, group, into)]
    scratch.steps[0] += 4 * count_blocks(game)
    exclude_refuted_guesses(game, scratch, depth, guess, group)


@inlined
def _tries_allowed(depth: int, turns: int, width: int) -> int:
    """A try is cheap with three turns left, and worth most just after the opener."""
    if depth == 1:
        return EVERY_GUESS if turns == 3 else 2 * width
    return 4 * width if turns == 3 else width


@inlined
def _conclude(
    scratch: Scratch, search: FitSearch, key: int, check: int, size: int, verdict: int, detail: int
) -> tuple[int, int]:
    """`detail` is the guess that fits, the part that fails, or the width that left the set undecided."""
    if verdict != UNDECIDED or scratch.steps[0] < search.last_step[0]:
        store_entry(search.transposition_table, key, check, (size << GUESS_BITS | detail) << 2 | verdict)
    return verdict, detail


@subroutine
def decide(
    game: PackedGame,
    scratch: Scratch,
    search: FitSearch,
    subgame: Subgame,
    depth: int,
    members: Array,
    turns: int,
    width: int,
) -> tuple[int, int]:
    """The verdict, with a guess that fits, numbered as in the whole game, or the part that fails.

    Up to `width` unlike guesses are tried at a turn. With 1 they are all answers, and with 0 there are
    only the quick tests.
    """
    size, fits, fails, whole = len(members), int64(FITS), int64(FAILS), int64(_WHOLE)
    if size <= turns:
        return fits, int64(game.numbers[game.guess_of[members[0]]])
    if turns <= 1 or (turns == 2 and size > game.won + 1):
        return fails, whole
    key, check = hash_position(game, scratch, depth, members)
    key, check = mix_turns_into_hash(key, check, size, turns)
    entry = probe_table(search.transposition_table, key, check)
    if entry != MISSING and (entry & 3 != UNDECIDED or entry >> 2 & GUESS_MASK >= width):
        return entry & 3, entry >> 2 & GUESS_MASK
    if scratch.steps[0] >= search.last_step[0]:
        return UNDECIDED, width
    if turns == 2:
        verdict, guess = _tell_apart(game, scratch, depth, members)
        return _conclude(scratch, search, key, check, size, verdict, guess)

    # A strategy for the set also wins any part of it, so the set fails if its largest family does.
    related = list_largest_family(game, search.families, members, scratch.members[depth + 1])
    if related == size:
        width = EVERY_GUESS
    elif related > turns and entry == MISSING:
        copy_clues(game, scratch, depth, depth + 1)
        family = scratch.members[depth + 1, :related]
        if decide(game, scratch, search, subgame, depth + 1, family, turns, int64(EVERY_GUESS))[0] == FAILS:
            return _conclude(scratch, search, key, check, size, fails, int64(_FAMILY))
    if width == 0:
        return _conclude(scratch, search, key, check, size, int64(UNDECIDED), width)
    # The same holds for a wide family. Many sets share one, so its verdict is often in the table.
    if width >= game.thresholds.doubtful_width and related < size:
        near = list_largest_family(game, search.wide_families, members, scratch.members[depth + 1])
        if related < near < size:
            copy_clues(game, scratch, depth, depth + 1)
            family = scratch.members[depth + 1, :near]
            verdict, _ = decide(game, scratch, search, subgame, depth + 1, family, turns, width)
            if verdict != FITS:
                detail = _WIDE_FAMILY if verdict == FAILS else width
                return _conclude(scratch, search, key, check, size, verdict, detail)

    # Guesses come from three sources, each dearer than the last: samples of the answers, which are searched
    # narrowly; the guess that collides least; and all guesses by hardness, which alone can refute the set.
    queue, limit = scratch.queue[depth], size - 1
    visit, allowed = next_stamp(scratch), _tries_allowed(depth, turns, width)
    outcome, attempt, tries, waiting = fails, -1, 0, -1
    is_tight, most_groups = turns == 3 and width > 1 and size <= game.thresholds.pairwise_count, size
    while scratch.steps[0] < search.last_step[0]:
        attempt += 1
        is_sampled = attempt < _SAMPLES
        if is_sampled:
            guess = _easiest_answer(game, scratch, search, depth, members, attempt)
        elif attempt == _SAMPLES:
            if related < size and not is_tight and (size > _SMALL_SET or (width == 1 and turns > 3)):
                continue
            if not scan(game, scratch, depth, members, limit, queue, int64(1)):
                return _conclude(scratch, search, key, check, size, fails, whole)
            guess, min_collisions = queue[0] & GUESS_MASK, queue[0] >> GUESS_BITS
            # With three turns left, the next guess must tell a group's answers all apart. Legal guesses only
            # get fewer, and none makes more groups of a part than of the whole. So that limits a group.
            most_groups = size - min_collisions
            if is_tight and not scan_for_small_groups(
                game, scratch, depth, members, most_groups, queue, int64(1)
            ):
                return _conclude(scratch, search, key, check, size, fails, whole)
            if related == size:
                # No later guess picks more words out of a family than the best now; the last wins one.
                limit = min(limit, (turns - 2) * (size - 1 - min_collisions) + 1)
                if min_collisions >= limit:
                    return _conclude(scratch, search, key, check, size, fails, whole)
        else:
            if width <= 1 or tries >= allowed:
                break
            if waiting < 0:
                if build_subgame(game, scratch, subgame, depth, members):
                    scratch.steps[0] += 8 * game.in_play[0]
                    game, members = subgame.game, subgame.members[:size]
                    subgame = subgame.inner  # type: ignore[assignment]  # it had room, so it is not the last
                if is_tight:
                    scanned = scan_for_small_groups(
                        game, scratch, depth, members, most_groups, queue, len(queue)
                    )
                else:
                    scanned = scan(game, scratch, depth, members, limit, queue, len(queue))
                wanted = 2 * allowed + 64 if depth == 1 else min(2 * allowed + 64, _MOST_BY_HARDNESS)
                _queue_easiest(game, scratch, search, depth, members, scanned, wanted)
                waiting = scanned
                reset_refutations(game, scratch, depth)
            if waiting == 0:
                detail = _WHOLE if outcome == FAILS else width
                return _conclude(scratch, search, key, check, size, outcome, detail)
            guess = pop_least(queue, waiting) & GUESS_MASK
            waiting -= 1
            scratch.steps[0] += 8
            if is_refuted(scratch, depth, guess):
                continue

        scratch.steps[0] += 4 * size
        count = split(game, scratch, depth, members, guess)
        count = hash_large_groups(game, scratch, depth, count, guess)
        if not is_sampled and is_duplicate_partition(scratch, depth, count, int64(0), visit):
            continue
        verdict = fits
        # The quick tests of every group come before the search of any.
        for step in range(2 * count):
            index, inner_width = step % count, 0 if step < count else 1 if is_sampled else width
            if step >= count and not is_sampled and turns > 3:
                # A small group is quick to decide and, with few guesses left legal, as likely to fail.
                index = count - 1 - index
            inner = get_members(scratch, depth, index)
            if len(inner) < turns:
                continue
            apply_clue(game, scratch, depth, guess, scratch.groups[depth, index].code, depth + 1)
            found, part = decide(game, scratch, search, subgame, depth + 1, inner, turns - 1, inner_width)
            if found == FAILS and waiting >= 0:
                _generalize_refutation(game, scratch, search, depth, guess, inner, part)
            if found == FAILS or (found == UNDECIDED and step >= count):
                verdict = found
                break
        if verdict == FITS:
            return _conclude(scratch, search, key, check, size, fits, int64(game.numbers[guess]))
        if not is_sampled:
            tries, outcome = tries + 1, min(outcome, verdict)
    return _conclude(scratch, search, key, check, size, int64(UNDECIDED), width)


@kernel
def decide_nodes(
    game: PackedGame,
    scratch: Scratch,
    search: FitSearch,
    subgame: Subgame,
    tree: Tree,
    nodes: Array,
    turns: int,
    width: int,
) -> int:
    """Whether all these nodes fit in a game of `turns`. Each that does is given its guess."""
    outcome = FITS
    for node in nodes:
        load_node_clues(game, scratch, tree, node)
        members, left = get_node_answers(tree, node), turns + 1 - tree.nodes[node].turn
        verdict, guess = decide(game, scratch, search, subgame, int64(1), members, left, width)
        if verdict == FAILS:
            return FAILS
        if verdict == FITS:
            tree.nodes[node].guess = guess
        outcome = min(outcome, verdict)
    return outcome
