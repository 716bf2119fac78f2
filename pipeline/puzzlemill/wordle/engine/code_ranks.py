"""A lower bound on collision weights that takes time linear in a set's size.

Comparing all pairs of answers is quadratic. But on the answers of one subgame, a guess's 31 most frequent
feedback codes account for nearly all of its collisions. With those codes numbered from 0 to 30, a lane can
keep the ones that it has seen in a 32-bit set.

Soundness: two answers with the same rank below 31 have the same code, so every collision counted is real.
Collisions on unranked codes are missed, which only lowers the bound. Which codes are ranked affects only the
running time.
"""

from puzzlemill.kernels.jit import Array, inlined, subroutine, unsigned
from puzzlemill.wordle.engine.lanes import LANES, RANK_COUNT, ROWS_AT_ONCE
from puzzlemill.wordle.engine.packed import PackedGame, count_blocks
from puzzlemill.wordle.engine.scratch import RANK_SAMPLE_SIZE, Scratch

# The weights of a set are scaled to sum to less than 2 to this power, so twice that fits in a signed lane.
_WEIGHT_BITS = 29


@inlined
def _rank_frequent_codes(game: PackedGame, scratch: Scratch, sample_size: int, guess: int) -> None:
    """For each code of `guess`, store `RANK_COUNT` minus its rank in its lane of `scratch.heaviest`."""
    tally, distinct, column = scratch.tally, scratch.distinct_codes, game.codes[:, guess]
    distinct_count = rank_count = 0
    for answer in range(sample_size):
        code = distinct[unsigned(distinct_count)] = column[answer]
        distinct_count += tally[code] == 0
        tally[code] += 1
    for min_frequency in (8, 4, 3, 2, 1):
        for code in distinct[:distinct_count]:
            if tally[code] >= min_frequency:
                tally[code] = 0
                rank_count += 1
                scratch.heaviest[code * LANES + guess % LANES] = max(RANK_COUNT + 1 - rank_count, 0)


@subroutine
def _fill_code_ranks(game: PackedGame, scratch: Scratch) -> None:
    """Frequencies are counted on the heaviest answers. Every other code gets the rank `RANK_COUNT`."""
    answer_count, table = game.rank_state[0].answer_count, scratch.heaviest
    sample_size = min(answer_count, RANK_SAMPLE_SIZE)
    for block in range(count_blocks(game)):
        start = block * LANES
        lane_count = min(game.in_play[0] - start, LANES)
        for lane in range(lane_count):
            _rank_frequent_codes(game, scratch, sample_size, start + lane)
        for answer in range(answer_count):
            codes, ranks = game.codes[answer, start:], game.code_ranks[answer, start:]
            for lane in range(lane_count):
                ranks[lane] = RANK_COUNT - table[unsigned(codes[lane] * LANES + lane)]
        for answer in range(sample_size):
            codes = game.codes[answer, start:]
            for lane in range(lane_count):
                table[unsigned(codes[lane] * LANES + lane)] = 0


@subroutine
def prepare_ranked_scan(game: PackedGame, scratch: Scratch, members: Array, total: int) -> tuple[int, int]:
    """Fill in the rows and weights for `sum_ranked_collisions`; return the weights' unit and the row count.

    The count is 0 if `game` has no ranks. A subgame gets them once its pairwise scans have cost about as
    much as ranking does, so one that is searched briefly never pays for it."""
    if len(game.code_ranks) == 0 or len(members) <= game.thresholds.ranked_scan:
        return 1, 0
    state = game.rank_state[0]
    if state.pair_count < game.thresholds.pairs_before_ranking:
        state.pair_count += len(members) * len(members) // 2
        if state.pair_count < game.thresholds.pairs_before_ranking:
            return 1, 0
        _fill_code_ranks(game, scratch)
    unit, row_count = (total >> _WEIGHT_BITS) + 1, -(-len(members) // ROWS_AT_ONCE) * ROWS_AT_ONCE
    for index in range(row_count):
        answer = members[min(index, len(members) - 1)]
        scratch.rank_offsets[index] = answer * (game.codes.shape[1] // LANES)
        scratch.rank_weights[index] = game.weight[answer] // unit * (index < len(members))
    return unit, row_count
