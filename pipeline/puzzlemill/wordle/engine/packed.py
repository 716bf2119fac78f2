"""A game laid out for the kernels: arrays that threads share."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from puzzlemill.contract import limits
from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.jit import Array, inlined, unsigned
from puzzlemill.wordle.engine.lanes import LANES
from puzzlemill.wordle.matrix import code_type
from puzzlemill.wordle.rules import Mode

NORMAL, HARD, STRICT = range(3)
# Costs are whole numbers, so that sums are exact in any order. Weights share at most this many units.
WEIGHT_UNITS = 2**32
_FLOAT_NOISE = 4e-15
# A guess's number fits under a cost in one int64, which then sorts by cost and then by guess.
GUESS_BITS = 20
GUESS_MASK = (1 << GUESS_BITS) - 1
NO_GUESS = -1
# A width that leaves no guess untried.
EVERY_GUESS = GUESS_MASK
# The cost of a set that cannot be solved in the turns left.
IMPOSSIBLE = 2**39
# No search allows a game more turns than this, so every real cost is under `IMPOSSIBLE`.
MAX_TURNS = 125
assert limits.GAME_GUESSES.most < GUESS_MASK
assert MAX_TURNS * (WEIGHT_UNITS + limits.GAME_GUESSES.most) < IMPOSSIBLE  # each weight may round up by one

# What a clue can say about a letter, with a place or a count.
# A fact's number is (letter * 4 + kind) * length + that place or count.
AT, NOT_AT, MORE_THAN, AT_MOST = range(4)


# A subgame's number of answers, and the pairs of answers that its scans have had without code ranks.
RANK_STATE = np.dtype([("answer_count", np.int64), ("pair_count", np.int64)])


class Thresholds(Bundle):
    """Sizes at which a search changes method. They affect its speed and never a cost, so tests lower them."""

    large_set: int = 16  # a set that outweighs this many of its heaviest answer is scanned before its answers
    pairwise_scan: int = 200  # up to this size, measured likewise, a scan compares all pairs of answers
    byte_weights: int = 32  # up to this many answers, a scan may round their weights to one byte
    pairwise_count: int = 200  # up to this many answers, the turn-limit search counts group sizes in lanes
    ranked_scan: int = 44  # a scan of more answers than this filters the guesses by their code ranks first
    pairs_before_ranking: int = (
        200_000  # a subgame's codes are ranked once its scans have had this many pairs
    )
    relaxed_group: int = 36  # a group of this many answers is first bounded by a superset
    superset_ratio: int = 4  # a superset is scanned if it weighs at most this many times its group
    long_queue: int = 100  # with more guesses than this to try, a subgame is worth building
    doubtful_width: int = (
        9  # a turn-limit search this wide is likely to fail, so it tests wide families first
    )


class PackedGame(Bundle):
    """Answers are numbered by falling weight, so every set of them lists its heaviest first."""

    codes: Array  # [answer, guess], rows padded to whole blocks of lanes
    weight: Array  # [answer] in whole units; 1 each where all are equal
    mass: Array  # [answer] the same, unrounded
    terms: Array  # [count] count·log2(count); empty where masses differ
    guess_of: Array  # [answer] its number as a guess
    answer_keys: Array  # [answer, 2] random numbers, whose sums name a set
    numbers: Array  # [guess] its number in the whole game, where this is a subgame
    in_play: Array  # [1] how many guesses there are; a subgame leaves the rest of each row unused
    letters: Array  # [guess, place]
    questions: Array  # [guess of the whole game, 2 * place + kind] numbered as the facts that say yes
    fact_guesses: Array  # [fact, block] the guesses that agree with it, as bits
    fact_keys: Array  # [fact, 2]
    mode: int
    won: int  # the code of all greens
    thresholds: Thresholds
    code_ranks: Array  # [answer, guess] see `code_ranks.py`; only a subgame has rows
    rank_state: Array  # [1] of `RANK_STATE`


def aligned_zeros(rows: int, columns: int, dtype: np.dtype[np.generic]) -> Array:
    """A vector load that straddles two cache lines costs double."""
    size = rows * columns * dtype.itemsize
    raw = np.zeros(size + LANES, np.uint8)
    start = -raw.ctypes.data % LANES
    return raw[start : start + size].view(dtype).reshape(rows, columns)


def as_bits(flags: Array) -> Array:
    padded = np.zeros((*flags.shape[:-1], -(-flags.shape[-1] // LANES) * LANES), bool)
    padded[..., : flags.shape[-1]] = flags
    return np.packbits(padded, axis=-1, bitorder="little").view(np.int64)


def _fact_guesses(letters: Array) -> Array:
    rows = []
    for letter in range(int(letters.max()) + 1):
        at = np.equal(letters.T, letter)
        more_than = at.sum(axis=0) > np.arange(len(at))[:, None]
        rows.append(as_bits(np.concatenate([at, ~at, more_than, ~more_than])))
    return np.concatenate(rows)


def _questions_asked(letters: Array) -> Array:
    """For each tile, first about its place, then about its copies. See `questions`."""
    length = letters.shape[1]
    earlier = np.stack([(letters[:, :p] == letters[:, p : p + 1]).sum(axis=1) for p in range(length)], axis=1)
    both = (letters * 4 + AT) * length + np.arange(length), (letters * 4 + MORE_THAN) * length + earlier
    return np.stack(both, axis=2).reshape(len(letters), -1).astype(np.uint32)


def _in_whole_ratio(weights: Array) -> Array | None:
    """The least whole numbers in the weights' ratio, unless they sum to more than `WEIGHT_UNITS`."""
    multiples: Array = weights / weights[-1]
    while multiples.sum() <= WEIGHT_UNITS:
        is_broken = np.abs(multiples - np.rint(multiples)) > _FLOAT_NOISE * multiples
        if not is_broken.any():
            return multiples.round()
        # The lightest has the least noise. Its denominator is the first that explains it.
        broken = multiples[is_broken][-1]
        fractions = (Fraction(broken).limit_denominator(2**bits) for bits in range(1, 64))
        multiples *= next(f for f in fractions if abs(f - broken) <= _FLOAT_NOISE / 2 * broken).denominator
    return None


def _whole_weights(weights: Array) -> tuple[Array, Array]:
    """Rounding could part two costs that are equal, such as 1 + 2 and 3, so it is the last resort."""
    mass = np.ones(len(weights)) if weights[0] == weights[-1] else weights / weights.sum() * WEIGHT_UNITS
    whole = _in_whole_ratio(weights)
    return (np.maximum(np.rint(mass), 1) if whole is None else whole).astype(np.int64), mass


def pack_game(
    tiles: Array, guess_of: Array, weights: Array, kept: Array, mode: Mode, blocks: Iterable[Array]
) -> PackedGame:
    """`weights` must be falling. Only the answers `kept` are packed, with the weights and keys that they have
    among all. `blocks` is the matrix of those answers."""
    letters = tiles.astype(np.int32)
    length = letters.shape[1]
    codes = aligned_zeros(len(guess_of), -(-len(letters) // LANES) * LANES, code_type(length))
    start = 0
    for block in blocks:
        codes[:, start : start + len(block)] = block.T
        start += len(block)
    facts = np.zeros((0, codes.shape[1] // LANES), np.int64) if mode == "normal" else _fact_guesses(letters)
    keys = np.random.default_rng(0).integers(-(2**63), 2**63, (len(weights) + len(facts), 2), np.int64)
    whole, mass = _whole_weights(weights)
    counts = np.arange(len(kept) + 1 if (mass[kept] == 1).all() else 0)
    return PackedGame(
        codes,
        whole[kept],
        mass[kept],
        counts * np.log2(np.maximum(counts, 1)),
        guess_of.astype(np.int32),
        keys[: len(weights)][kept],
        np.arange(len(letters), dtype=np.int32),
        np.array([len(letters)]),
        letters,
        _questions_asked(letters),
        facts,
        keys[len(weights) :],
        {"normal": NORMAL, "hard": HARD, "strict": STRICT}[mode],
        3**length - 1,
        # The other scan clears a table row for every code, so longer words favour comparing pairs.
        Thresholds(pairwise_scan=max(Thresholds.pairwise_scan, 3**length // 8)),
        np.zeros((0, codes.shape[1]), np.uint8),
        np.zeros(1, RANK_STATE),
    )


@inlined
def term(game: PackedGame, mass: float) -> float:
    """mass·log2(mass)."""
    if len(game.terms):
        return float(game.terms[unsigned(int(mass))])
    return float(mass * np.log2(mass)) if mass > 0 else 0.0


@inlined
def count_blocks(game: PackedGame) -> int:
    blocks: int = (game.in_play[0] + LANES - 1) // LANES
    return blocks
