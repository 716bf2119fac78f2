"""Splitting a set of answers by the feedback that a guess gets."""

from puzzlemill.kernels.jit import Array, inlined, int64, subroutine, view
from puzzlemill.wordle.engine.legality import hash_constraints_after
from puzzlemill.wordle.engine.packed import PackedGame
from puzzlemill.wordle.engine.scratch import Scratch

# Odd 64-bit constants with no pattern, for mixing.
MIX_KEY, MIX_CHECK = int64(0x2545F4914F6CDD1D), int64(0x5851F42D4C957F2D)


@subroutine
def split(game: PackedGame, scratch: Scratch, depth: int, members: Array, guess: int) -> int:
    """Describe the groups in `scratch.groups[depth]` and list their members at `depth + 1`; return how many.

    Members keep their order, so each group's heaviest is its first.
    """
    groups, tally, column = scratch.groups[depth], scratch.tally, game.codes[:, guess]
    count = 0
    for answer in members:
        code = column[answer]
        groups[count].code = code
        count += tally[code] == 0
        tally[code] += 1
    start = 0
    for group in groups[:count]:
        group.start, group.size = start, tally[group.code]
        tally[group.code] = start
        start += group.size
    sorted_members = scratch.members[depth + 1]
    for answer in members:
        code = column[answer]
        sorted_members[tally[code]] = answer
        tally[code] += 1
    for group in groups[:count]:
        tally[group.code] = 0
    return count


@view
def get_members(scratch: Scratch, depth: int, index: int) -> Array:
    group = scratch.groups[depth, index]
    return scratch.members[depth + 1, group.start : group.start + group.size]


@inlined
def hash_answers(game: PackedGame, members: Array) -> tuple[int, int]:
    key = check = 0
    for answer in members:
        key += game.answer_keys[answer, 0]
        check += game.answer_keys[answer, 1]
    return key, check


@inlined
def hash_position(game: PackedGame, scratch: Scratch, depth: int, members: Array) -> tuple[int, int]:
    """Keys that name a set of answers, and the guesses that are legal at `depth`."""
    key, check = hash_answers(game, members)
    return key + scratch.known_keys[depth, 0], check + scratch.known_keys[depth, 1]


@inlined
def mix_turns_into_hash(key: int, check: int, size: int, turns: int) -> tuple[int, int]:
    """Every useful guess removes an answer, so turns beyond the set's size change nothing."""
    return key + min(turns, size) * MIX_KEY, check + min(turns, size) * MIX_CHECK


@subroutine
def hash_large_groups(game: PackedGame, scratch: Scratch, depth: int, count: int, guess: int) -> int:
    """Keep the groups of three or more, largest first; return how many.

    Each gets keys that name its answers and the guesses that its clue leaves legal. Smaller groups need
    no search in any mode: a possible answer is always legal, and tells two answers apart.
    """
    groups = scratch.groups[depth]
    kept = 0
    for index in range(count):
        start, size, code = groups[index].start, groups[index].size, groups[index].code
        if size < 3:
            continue
        place = kept
        while place > 0 and groups[place - 1].size < size:
            moved, previous = groups[place], groups[place - 1]
            moved.start, moved.size, moved.code = previous.start, previous.size, previous.code
            place -= 1
        groups[place].start, groups[place].size, groups[place].code = start, size, code
        kept += 1
    for index in range(kept):
        key, check = hash_answers(game, get_members(scratch, depth, index))
        legal_key, legal_check = hash_constraints_after(game, scratch, depth, guess, groups[index].code)
        groups[index].key, groups[index].check = key + legal_key, check + legal_check
    return kept


@inlined
def is_duplicate_partition(scratch: Scratch, depth: int, count: int, rest: int, visit: int) -> bool:
    """Whether an earlier guess of this visit left the same named groups, and the same cost for the `rest`.

    Such guesses are equivalent, so one stands for all. A repeat may be missed, but the same ones always are.
    """
    signature = rest * MIX_KEY
    for group in scratch.groups[depth, :count]:
        signature += (group.key ^ group.check >> 29) * MIX_CHECK
    tried = scratch.tried[depth]
    slot = signature >> 40 & len(tried) - 1
    stamped = signature + visit * MIX_CHECK
    repeat: bool = tried[slot] == stamped
    tried[slot] = stamped
    return repeat
