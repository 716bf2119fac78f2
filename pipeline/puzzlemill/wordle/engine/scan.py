"""Finding, among all legal guesses, those that split a set well.

An answer *collides* if a heavier answer gives the guess the same feedback. The guess's *collision weight*,
`collisions` in the code, is the total weight of those answers. It bounds the guesses still needed.
"""

from math import isqrt

from puzzlemill.contract import limits
from puzzlemill.kernels.jit import Array, count_bits, inlined, int64, lowest_bit, subroutine, unsigned
from puzzlemill.wordle.engine.code_ranks import prepare_ranked_scan
from puzzlemill.wordle.engine.lanes import (
    LANES,
    drain,
    mark,
    prefetch,
    push_equals,
    sum_collisions,
    sum_ranked_collisions,
)
from puzzlemill.wordle.engine.packed import AT, GUESS_BITS, MORE_THAN, PackedGame, count_blocks
from puzzlemill.wordle.engine.scratch import MAX_STACK_ROWS, Scratch, get_legal_lanes, next_stamp

_MAX_BYTE, _MAX_WORD = 2**8 - 1, 2**16 - 1
_LANE_WEIGHT = 2**15  # two such weights must add up in a lane's 16 bits
assert isqrt(limits.SEARCH_CELLS.most) * _LANE_WEIGHT < 2**32  # `spared` may sum one for every answer


@inlined
def sum_weights(game: PackedGame, members: Array) -> int:
    total = 0
    for answer in members:
        total += game.weight[answer]
    return total


@inlined
def measure_collisions(game: PackedGame, scratch: Scratch, members: Array, guess: int, limit: int) -> int:
    """The collision weight, or some amount of `limit` or more."""
    now, column = next_stamp(scratch), game.codes[:, guess]
    collisions = 0
    for answer in members:
        code = column[answer]
        collisions += game.weight[answer] * (scratch.stamps[code] == now)
        scratch.stamps[code] = now
        if collisions >= limit:
            break
    return collisions


@inlined
def _exceeds_effective_size(game: PackedGame, members: Array, many: int) -> bool:
    """Whether the set weighs more than so many of its heaviest. Light answers seldom need looking at."""
    more: bool = len(members) > many and sum_weights(game, members) > many * game.weight[members[0]]
    return more


@inlined
def is_large(game: PackedGame, members: Array) -> bool:
    """Whether its scan leaves bounds in `scratch.min_collisions`."""
    return len(members) > MAX_STACK_ROWS or _exceeds_effective_size(game, members, game.thresholds.large_set)


@inlined
def _bound_group_count(game: PackedGame, scratch: Scratch, size: int, number: int) -> int:
    """Each tile parts the groups so far by colour, and a colour is in no more groups than it has answers."""
    asked, yeses, most = game.questions[number], scratch.yeses, 1
    length = len(asked) // 2
    for place in range(length):
        about_place, about_count = asked[2 * place], asked[2 * place + 1]
        green, held = yeses[about_place], yeses[about_count]
        if int64(about_count) == int64(about_place) - place + (MORE_THAN - AT) * length:
            most = min(most, green) + min(most, held - green) + min(most, size - held)
        else:  # a repeated letter, whose place and count are separate questions
            most = min(most, green) + min(most, size - green)
            most = min(most, held) + min(most, size - held)
    return most


@inlined
def _record_guess(
    found: Array, count: int, most: int, guess: int, collisions: int, limit: int
) -> tuple[int, int]:
    """Add a guess if `collisions` is under the limit; return the new count and limit."""
    if collisions >= limit:
        return count, limit
    if most == 1:
        count, limit = 0, collisions
    found[count] = collisions << GUESS_BITS | guess
    return count + 1, limit


@subroutine
def _sum_heaviest_per_code(
    game: PackedGame, scratch: Scratch, members: Array, lanes: int, shift: int
) -> None:
    """Fill `spared` for the `hopeful` guesses. Lightest first, each feedback keeps its heaviest answer."""
    heaviest, spared, hopeful = scratch.heaviest, scratch.spared, scratch.hopeful
    first, last = hopeful[0] // LANES, hopeful[lanes - 1] // LANES
    for index in range(len(members) - 1, -1, -1):
        answer, soon = members[index], game.codes[members[max(index - 6, 0)]]
        weight, codes = (game.weight[answer] - 1 >> shift) + 1, game.codes[answer]
        for block in range(first, min(last, first + 16) + 1):
            prefetch(soon[block * LANES :])
        mark(heaviest, codes, hopeful, weight)
    for slot in range(LANES):
        spared[slot] = 0
    for code in range(game.won + 1):
        drain(heaviest, code, spared)


@subroutine
def _scan_large(
    game: PackedGame, scratch: Scratch, depth: int, members: Array, limit: int, found: Array, most: int
) -> int:
    """Letter counts rule out most guesses. The rest are gathered, and measured 64 at a time."""
    size, total, min_collisions, hopeful = (
        len(members),
        sum_weights(game, members),
        scratch.min_collisions,
        scratch.hopeful,
    )
    # Weights are rounded up to 15 bits, which lets too many guesses through, but never too few.
    shift = 0
    while game.weight[members[0]] >> shift >= _LANE_WEIGHT:
        shift += 1
    for question in range(len(scratch.yeses)):
        scratch.yeses[question] = 0
    lighter, rest = scratch.lighter, total
    for index in range(size):
        lighter[index], rest = rest, rest - game.weight[members[index]]
        for question in game.questions[game.numbers[game.guess_of[members[index]]]]:
            scratch.yeses[question] += 1
    lighter[size] = 0
    legal, guesses = scratch.legal[depth], game.in_play[0]
    for guess in range(guesses):
        if legal[guess // LANES] >> guess % LANES & 1:
            # Each group spares one answer, and at best these are the heaviest.
            groups = _bound_group_count(game, scratch, size, unsigned(game.numbers[guess]))
            min_collisions[guess] = lighter[unsigned(min(groups, size))]
        else:
            min_collisions[guess] = total
    count = guess = 0
    while guess < guesses:
        lanes = 0
        while lanes < LANES and guess < guesses:
            hopeful[lanes] = guess
            lanes += min_collisions[guess] < limit
            guess += 1
        if lanes == 0:
            break
        scratch.steps[0] += 5 * size
        _sum_heaviest_per_code(game, scratch, members, lanes, shift)
        for slot in range(lanes):
            measured = int64(hopeful[slot])
            collisions = min_collisions[measured] = total - (scratch.spared[slot] << shift)
            if collisions < limit and shift:
                collisions = measure_collisions(game, scratch, members, measured, limit)
            count, limit = _record_guess(found, count, most, measured, collisions, limit)
    return count


@subroutine
def _quantize_weights(
    game: PackedGame, scratch: Scratch, members: Array, limit: int
) -> tuple[int, int, bool]:
    """Fill in the rows and weights for `sum_collisions`, in a unit that lets a lane count up to `limit`.

    Returns the unit, the number of rows, and whether lanes of one byte are precise enough. Weights are
    rounded down, so a lane's sum times the unit is a lower bound on the true sum, and exact if the unit is 1.
    """
    in_bytes = limit <= _MAX_BYTE or len(members) <= game.thresholds.byte_weights
    maximum = _MAX_BYTE if in_bytes else _MAX_WORD
    unit, row_count = max(limit - 1, 0) // maximum + 1, 0
    for answer in members:
        weight = min(game.weight[answer] // unit, maximum)
        if weight == 0 and row_count > 0:
            break
        scratch.row_offsets[row_count] = answer * (game.codes.shape[1] // LANES)
        scratch.word_weights[row_count], scratch.byte_weights[row_count] = weight, weight & _MAX_BYTE
        row_count += 1
    # A weightless row makes the count even.
    scratch.row_offsets[row_count] = scratch.row_offsets[0]
    scratch.word_weights[row_count] = scratch.byte_weights[row_count] = 0
    return unit, row_count + row_count % 2, in_bytes


@subroutine
def scan(
    game: PackedGame, scratch: Scratch, depth: int, members: Array, limit: int, found: Array, most: int
) -> int:
    """List `collisions << GUESS_BITS | guess` for the legal guesses under `limit`; return how many.

    With `most` of 1, only the first guess of least collision weight is listed. For a large set,
    `scratch.min_collisions` is left with a lower bound on that weight for each of the set's own answers.
    """
    if len(members) > MAX_STACK_ROWS or _exceeds_effective_size(game, members, game.thresholds.pairwise_scan):
        return _scan_large(game, scratch, depth, members, limit, found, most)
    size, count, member_lanes = len(members), 0, scratch.member_lanes
    # A guess that can win is worth its own weight more, so its block is summed that much further.
    margin = 0
    if is_large(game, members):
        margin = game.weight[members[0]] + 1
        for answer in members:
            guess = game.guess_of[answer]
            member_lanes[guess // LANES] |= int64(1) << guess % LANES
    total = sum_weights(game, members)
    rank_unit, rank_row_count = prepare_ranked_scan(game, scratch, members, total)
    unit, row_count, in_bytes = 1, 0, True
    quantized_limit = ceiling = member_ceiling = steps = 0
    for block in range(count_blocks(game)):
        if limit <= 0 and margin == 0:
            break
        alive, own = get_legal_lanes(game, scratch, depth, block), member_lanes[block]
        member_lanes[block] = 0
        if alive == 0:
            continue
        if rank_row_count:
            rows, stop = scratch.rank_offsets[:rank_row_count], min(limit, total) + margin * (own != 0)
            alive, height = sum_ranked_collisions(
                game.code_ranks,
                rows,
                scratch.rank_weights,
                block,
                scratch.rank_sums,
                (stop - 1) // rank_unit + 1,
                alive,
            )
            steps += 4 + height
        in_lanes = size <= 12 * count_bits(alive)
        if in_lanes:
            if row_count == 0 or limit < quantized_limit:
                if row_count == 0 or unit > 1 or not in_bytes:
                    unit, row_count, in_bytes = _quantize_weights(game, scratch, members, limit + margin)
                quantized_limit, ceiling = limit, max((limit - 1) // unit + 1, 0)
                member_ceiling = max((limit + margin - 1) // unit + 1, 0)
            rows, stop = scratch.row_offsets[:row_count], member_ceiling if own else ceiling
            if in_bytes:
                weights, sums = scratch.byte_weights, scratch.byte_sums
                alive, height = sum_collisions(
                    scratch.stack, game.codes, rows, weights, block, sums, stop, alive
                )
            else:
                words, word_sums = scratch.word_weights, scratch.word_sums
                alive, height = sum_collisions(
                    scratch.stack, game.codes, rows, words, block, word_sums, stop, alive
                )
            steps += height * (height + 32) // 16
        pending = alive | own
        while pending:
            lane = lowest_bit(pending)
            pending &= pending - 1
            guess = block * LANES + lane
            collisions = (scratch.byte_sums[lane] if in_bytes else scratch.word_sums[lane]) * unit * in_lanes
            if rank_row_count:
                collisions = max(collisions, scratch.rank_sums[lane] * rank_unit)
            scratch.min_collisions[guess] = collisions
            if alive >> lane & 1:
                if collisions < limit and (unit > 1 or not in_lanes):
                    collisions = measure_collisions(game, scratch, members, guess, limit)
                    steps += size // 2
                count, limit = _record_guess(found, count, most, guess, collisions, limit)
    scratch.steps[0] += steps
    return count


@subroutine
def scan_for_small_groups(
    game: PackedGame, scratch: Scratch, depth: int, members: Array, largest: int, found: Array, most: int
) -> int:
    """As `scan`, for the legal guesses that split the set into groups of at most `largest` answers.

    The first `most` are listed.
    """
    legal, total, count = scratch.legal[depth], sum_weights(game, members), 0
    largest = min(largest, len(members) - 1)
    for block in range(count_blocks(game)):
        alive = get_legal_lanes(game, scratch, depth, block)
        for height in range(len(members)):
            if alive == 0:
                break
            scratch.steps[0] += 2 + height // 4
            for lane in range(LANES):
                scratch.word_sums[lane] = 0
            row = members[height] * len(legal) + block
            alive &= push_equals(scratch.stack, height, game.codes, row, scratch.word_sums, int64(1), largest)
        while alive:
            guess = block * LANES + lowest_bit(alive)
            alive &= alive - 1
            found[count] = measure_collisions(game, scratch, members, guess, total) << GUESS_BITS | guess
            count += 1
            if count == most:
                return count
    return count
