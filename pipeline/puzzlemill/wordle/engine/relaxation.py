"""Lower bounds on the large groups of a guess, from supersets that many guesses share.

This applies the inequality proved in `supersets.py` at any depth: a group G inside a set T costs at least
3 W(G) less the most that any legal guess saves on T. Here T holds the answers of the current set that match
G on its green and yellow tiles. Guesses that differ only in their other letters share T, whose saving is kept
in the transposition table.

Soundness: the saving is measured with the guesses that are legal for G, and with no turn limit. T lies within
the current set, so a subgame holds a guess that saves the most on it. Any such T is valid, so the thresholds
affect only the running time. Strict mode is skipped: grey tiles restrict its guesses, so no T is shared.
"""

from puzzlemill.kernels.jit import Array, int64, subroutine, unsigned
from puzzlemill.wordle.engine.bounds import compute_one_ply_bound
from puzzlemill.wordle.engine.groups import get_members, mix_turns_into_hash
from puzzlemill.wordle.engine.legality import hash_constraints_after
from puzzlemill.wordle.engine.packed import IMPOSSIBLE, MAX_TURNS, PackedGame
from puzzlemill.wordle.engine.scan import sum_weights
from puzzlemill.wordle.engine.scratch import Scratch
from puzzlemill.wordle.engine.transposition_table import MISSING, probe_table, store_entry

# In a tile mask, each tile has two bits, which hold its digit of the feedback code.
_LOW_BITS = 0x5555_5555_5555_5555


@subroutine
def summarize_feedback(game: PackedGame, scratch: Scratch, members: Array, guess: int) -> int:
    """Fill `scratch.feedbacks` for each code that `guess` gets; return the number of codes."""
    column, summaries, tally = game.codes[:, guess], scratch.feedbacks, scratch.tally
    code_count = 0
    for answer in members:
        code = column[answer]
        if tally[code] == 0:
            summary = summaries[code_count]
            summary.code = code
            summary.tiles = summary.weight = summary.key = summary.check = 0
            code_count += 1
            tally[code] = code_count
        summary = summaries[unsigned(tally[code] - 1)]
        summary.weight += game.weight[answer]
        summary.key += game.answer_keys[answer, 0]
        summary.check += game.answer_keys[answer, 1]
    for summary in summaries[:code_count]:
        digits = summary.code
        for tile in range(game.letters.shape[1]):
            summary.tiles |= digits % 3 << 2 * tile
            digits //= 3
        scratch.code_tiles[summary.code], tally[summary.code] = summary.tiles, 0
    return code_count


@subroutine
def compute_relaxed_bound(
    game: PackedGame,
    scratch: Scratch,
    transposition_table: Array,
    depth: int,
    members: Array,
    guess: int,
    index: int,
    code_count: int,
) -> int:
    """Return a lower bound, possibly 0, on the cost of the group `index` of `guess` at `depth`.

    `code_count` is the result of `summarize_feedback`."""
    code = scratch.groups[depth, index].code
    tiles, weight = scratch.code_tiles[code], sum_weights(game, get_members(scratch, depth, index))
    compared, superset_weight = 3 * ((tiles | tiles >> 1) & _LOW_BITS), 0
    key, check = hash_constraints_after(game, scratch, depth, guess, code)
    key, check = mix_turns_into_hash(key, check, int64(0), int64(-1))  # as no position has
    for summary in scratch.feedbacks[:code_count]:
        if summary.tiles & compared == tiles:
            key, check = key + summary.key, check + summary.check
            superset_weight += summary.weight
    saving = probe_table(transposition_table, key, check)
    if saving == MISSING:
        if not weight < superset_weight <= game.thresholds.superset_ratio * weight:
            return 0
        size, superset, column = 0, scratch.members[depth + 2], game.codes[:, guess]
        for answer in members:
            superset[size] = answer
            size += scratch.code_tiles[column[answer]] & compared == tiles
        turns, cutoff = int64(MAX_TURNS), int64(IMPOSSIBLE)
        bound, _ = compute_one_ply_bound(
            game, scratch, depth + 1, superset[:size], turns, cutoff, guess, code
        )
        saving = 3 * superset_weight - bound
        store_entry(transposition_table, key, check, saving)
    return 3 * weight - saving
