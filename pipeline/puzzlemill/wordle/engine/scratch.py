"""The memory that one thread's kernels work in."""

import numpy as np

from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.jit import Array, inlined, int64
from puzzlemill.wordle.engine.lanes import LANES, ROWS_AT_ONCE
from puzzlemill.wordle.engine.packed import PackedGame, aligned_zeros, as_bits

# Beyond this many answers, comparing all pairs in 64 lanes is slower than one guess at a time.
MAX_STACK_ROWS = 1024
# The frequencies of codes are counted on this many answers.
RANK_SAMPLE_SIZE = 256

GROUP = np.dtype(
    [(name, np.int64) for name in ("start", "size", "code", "key", "check", "bound", "guess", "state")]
)
# `tiles` is the code with two bits for each tile.
FEEDBACK = np.dtype([(name, np.int64) for name in ("code", "tiles", "weight", "key", "check")])


class Scratch(Bundle):
    """`depth` counts the guesses made since the search began."""

    members: Array  # [depth, answer] sets of answers, each a slice
    groups: Array  # [depth, group] what the guess being tried splits its set into
    legal: Array  # [depth, block] the guesses allowed, as bits
    unrefuted: Array  # [depth, block] those of them that are not yet refuted
    known: Array  # [depth, fact] whether the clues so far state it
    known_keys: Array  # [depth, 2] the sum of those facts' keys
    queue: Array  # [depth, guess] guesses waiting to be tried
    tried: Array  # [depth, slot] signatures of splits already tried
    share_tried: Array  # [depth] how far through its queue the search is, from 0 to 1
    tally: Array  # [code] zero between uses
    stamps: Array  # [code] when each was last seen
    clock: Array  # [1]
    steps: Array  # [1] the work done so far, as the searches count it
    facts: Array  # the facts of one clue
    stack: Array  # [answer, lane]
    word_sums: Array  # [lane]
    byte_sums: Array  # [lane]
    row_offsets: Array  # [member] where its codes begin, in blocks
    word_weights: Array  # [member] in the units of `word_sums`
    byte_weights: Array  # [member] in the units of `byte_sums`
    rank_offsets: Array  # [member] as `row_offsets`, for the scan by code ranks
    rank_weights: Array  # [member] in the units of `rank_sums`
    rank_sums: Array  # [lane]
    distinct_codes: Array  # those that one guess gives a sample of answers
    feedbacks: Array  # [distinct code] the answers that give the guess being tried that code, summed
    code_tiles: Array  # [code] its `tiles` in `feedbacks`
    member_lanes: Array  # [block] the guesses that are answers of the set being scanned; zero between uses
    heaviest: Array  # [code * LANES + lane] zero between uses
    hopeful: Array  # [lane] guesses that are worth measuring
    spared: Array  # [lane] the weight that does not collide
    lighter: Array  # [count] the weight of a large set without so many of its heaviest
    min_collisions: Array  # [guess]
    yeses: Array  # [question] among the answers of the large set being scanned


def make_scratch(game: PackedGame, depths: int) -> Scratch:
    """Depth 0 holds every answer, with every guess legal."""
    answers, (guesses, length) = len(game.weight), game.letters.shape
    return Scratch(
        members=np.tile(np.arange(answers, dtype=np.int32), (depths, 1)),
        groups=np.zeros((depths, min(answers, game.won + 1) + 1), GROUP),
        legal=np.tile(as_bits(np.ones(guesses, bool)), (depths, 1)),
        unrefuted=np.zeros((depths, game.codes.shape[1] // LANES), np.int64),
        known=np.zeros((depths, len(game.fact_keys)), np.uint8),
        known_keys=np.zeros((depths, 2), np.int64),
        queue=np.zeros((depths, guesses + answers), np.int64),
        tried=np.zeros((depths, 1024), np.int64),
        share_tried=np.zeros(depths),
        tally=np.zeros(game.won + 1, np.int32),
        stamps=np.zeros(game.won + 1, np.int64),
        clock=np.zeros(1, np.int64),
        steps=np.zeros(1, np.int64),
        facts=np.zeros(2 * length, np.int64),
        stack=aligned_zeros(MAX_STACK_ROWS + ROWS_AT_ONCE, LANES, game.codes.dtype),
        word_sums=aligned_zeros(1, LANES, np.dtype(np.uint16))[0],
        byte_sums=aligned_zeros(1, LANES, np.dtype(np.uint8))[0],
        row_offsets=np.zeros(MAX_STACK_ROWS + 1, np.int64),
        word_weights=np.zeros(MAX_STACK_ROWS + 1, np.uint16),
        byte_weights=np.zeros(MAX_STACK_ROWS + 1, np.uint8),
        rank_offsets=np.zeros(MAX_STACK_ROWS + ROWS_AT_ONCE, np.int64),
        rank_weights=np.zeros(MAX_STACK_ROWS + ROWS_AT_ONCE, np.int32),
        rank_sums=np.zeros(LANES, np.int32),
        distinct_codes=np.zeros(RANK_SAMPLE_SIZE, np.uint32),
        feedbacks=np.zeros(min(answers, game.won + 1), FEEDBACK),
        code_tiles=np.zeros(game.won + 1, np.int64),
        member_lanes=np.zeros(game.codes.shape[1] // LANES, np.int64),
        heaviest=aligned_zeros(game.won + 1, LANES, np.dtype(np.uint16)).ravel(),
        hopeful=np.zeros(LANES, np.uint32),
        spared=np.zeros(LANES, np.uint32),
        lighter=np.zeros(answers + 1, np.int64),
        min_collisions=np.zeros(game.codes.shape[1], np.int64),
        yeses=np.zeros(int(game.questions.max()) + 1, np.int64),
    )


@inlined
def get_legal_lanes(game: PackedGame, scratch: Scratch, depth: int, block: int) -> int:
    """The block's legal guesses, as bits. Lanes beyond `game.in_play` hold stale codes and are excluded.

    Normal mode never updates `scratch.legal`, which describes the whole game even when `game` is a subgame.
    """
    guess_count = game.in_play[0] - block * LANES
    lanes: int = scratch.legal[depth, block]
    return lanes if guess_count >= LANES else lanes & ~(int64(-1) << guess_count)


@inlined
def next_stamp(scratch: Scratch) -> int:
    """A number that this thread has not used before."""
    scratch.clock[0] += 1
    now: int = scratch.clock[0]
    return now
