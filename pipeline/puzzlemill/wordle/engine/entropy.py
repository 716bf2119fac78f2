"""The legal guess of highest entropy for a set of answers, found without weighing most guesses.

Work is in *spread*: the sum of m·log2(m) over the masses of a guess's groups. For a set of mass M the
entropy is log2(M) − spread / M, so the least spread wins.
"""

import numpy as np

from puzzlemill.kernels.bundle import Bundle
from puzzlemill.kernels.jit import Array, count_bits, inlined, int64, lowest_bit, subroutine, unsigned
from puzzlemill.wordle.engine.lanes import GREATEST_RISE, LANES, RISE_UNITS, push_spread
from puzzlemill.wordle.engine.packed import GUESS_BITS, GUESS_MASK, PackedGame, term
from puzzlemill.wordle.engine.scratch import MAX_STACK_ROWS, Scratch
from puzzlemill.wordle.engine.transposition_table import MISSING, probe_table, store_entry

TIE_BITS = 1e-9
# Up to this size, comparing answers in lanes is the cheaper bound; above it, the letters.
SMALL_SET = 32
_MASS_BITS = 22  # of a set's mass in a lane
assert min(MAX_STACK_ROWS, 2**7) > SMALL_SET  # a lane counts equal codes in a signed byte
assert GREATEST_RISE << _MASS_BITS < 2**31


class EntropyTables(Bundle):
    """One thread's means of weighing guesses. A *tile* is a letter in a place, as its nth copy in a word."""

    transposition_table: Array  # shared between threads
    tiles: Array  # [tile] letter, place, earlier copies
    tiles_of: Array  # [place, guess]
    tile_bits: Array  # [tile]
    mass_at: Array  # [letter, place]
    mass_over: Array  # [letter, count] the mass of answers with more copies than that
    group_mass: Array  # [code] zero between uses
    group_size: Array  # [code] the same, where masses are equal
    codes: Array  # [answer]
    lane_spreads: Array  # [lane]
    floors: Array  # [guess] a lower bound on its spread


def make_entropy_tables(game: PackedGame, transposition_table: Array) -> EntropyTables:
    letters, length = game.letters, game.letters.shape[1]
    shape = (int(letters.max()) + 1, length, length)
    copies = np.stack([(letters[:, :p] == letters[:, p : p + 1]).sum(axis=1) for p in range(length)], axis=1)
    tiles, tiles_of = np.unique((letters * length + np.arange(length)) * length + copies, return_inverse=True)
    return EntropyTables(
        transposition_table=transposition_table,
        tiles=np.ascontiguousarray(np.transpose(np.unravel_index(tiles, shape))),
        tiles_of=tiles_of.reshape(letters.shape).T.astype(np.uint32, order="C"),
        tile_bits=np.zeros(len(tiles)),
        mass_at=np.zeros(shape[:2]),
        mass_over=np.zeros(shape[:2]),
        group_mass=np.zeros(game.won + 1),
        group_size=np.zeros(game.won + 1, np.uint32),
        codes=np.zeros(len(game.mass), np.uint32),
        lane_spreads=np.zeros(LANES, np.int32),
        floors=np.zeros(len(letters)),
    )


@inlined
def spread_of(game: PackedGame, tables: EntropyTables, members: Array, guess: int) -> float:
    column, codes, spread = game.codes[:, guess], tables.codes[: len(members)], 0.0
    # A pass of their own lets these loads, which miss the cache, overlap.
    for index in range(len(members)):
        codes[index] = column[unsigned(members[index])]
    if len(game.terms):
        for code in codes:
            tables.group_size[code] += unsigned(1)
        for code in codes:
            spread += game.terms[tables.group_size[code]]
            tables.group_size[code] = 0
        return spread
    for index in range(len(members)):
        tables.group_mass[codes[index]] += game.mass[unsigned(members[index])]
    for code in codes:
        spread += term(game, tables.group_mass[code])
        tables.group_mass[code] = 0
    return spread


@subroutine
def mass_and_least_spread(game: PackedGame, members: Array) -> tuple[float, float]:
    """The least is the spread of a guess that tells all the answers apart."""
    mass = least = 0.0
    for answer in members:
        mass += game.mass[answer]
        least += term(game, game.mass[answer])
    return mass, least


@subroutine
def _rivals_by_lanes(
    game: PackedGame,
    scratch: Scratch,
    tables: EntropyTables,
    depth: int,
    members: Array,
    mass: float,
    least: float,
    best: float,
) -> int:
    """List legal guesses, in order, each with less spread than `best` and than those before it.

    An answer that joins n heavier ones adds to the spread at least its mass times the rise from n to n + 1.
    Lanes sum that, with every term rounded down.
    """
    found, legal, spreads = scratch.queue[depth], scratch.legal[depth], tables.lane_spreads
    tie, count = TIE_BITS * mass, 0
    # A power of two, which rounds no equal masses, and small enough for sums to fit in 31 bits.
    scale = 2.0 ** np.floor(_MASS_BITS - np.log2(mass))
    for block in range(len(legal)):
        alive = legal[block]
        if len(members) <= 10 * count_bits(alive):
            for lane in range(LANES):
                spreads[lane] = 0
            ceiling = int((best - least - tie) * scale * RISE_UNITS) + 1
            for height in range(len(members)):
                answer = members[height]
                row, amount = answer * len(legal) + block, int(game.mass[answer] * scale)
                alive &= push_spread(scratch.stack, height, game.codes, row, spreads, amount, ceiling)
                if alive == 0:
                    break
        while alive:
            guess = block * LANES + lowest_bit(alive)
            alive &= alive - 1
            spread = spread_of(game, tables, members, guess)
            if spread < best - tie:
                best, found[count] = spread, guess
                count += 1
                if best <= least + tie:
                    return count
    return count


@subroutine
def _weigh_tiles(game: PackedGame, tables: EntropyTables, members: Array, mass: float) -> None:
    """Bound each tile's share of a guess's entropy, times the set's mass.

    Feedback follows from two things about each tile: whether the answer has the letter in that place, and
    whether it has more copies than came earlier in the guess. Joint entropy is at most the sum of parts.
    """
    for letter, place, copies in tables.tiles:
        tables.mass_at[letter, place] = tables.mass_over[letter, copies] = 0
    for answer in members:
        for tile in tables.tiles_of[:, game.guess_of[answer]]:
            letter, place, copies = tables.tiles[tile]
            tables.mass_at[letter, place] += game.mass[answer]
            tables.mass_over[letter, copies] += game.mass[answer]
    whole = term(game, mass)
    for tile in range(len(tables.tiles)):
        letter, place, copies = tables.tiles[tile]
        green, held = tables.mass_at[letter, place], tables.mass_over[letter, copies]
        bits = whole - term(game, green) - term(game, mass - held)
        if copies == 0:
            bits -= term(game, held - green)
        else:
            bits += whole - term(game, mass - green) - term(game, held)
        tables.tile_bits[tile] = bits


@subroutine
def _rivals_by_letters(
    game: PackedGame, scratch: Scratch, tables: EntropyTables, depth: int, members: Array
) -> tuple[int, float]:
    """List the legal guesses that may tie for the least spread; return how many, and that spread."""
    mass, _ = mass_and_least_spread(game, members)
    _weigh_tiles(game, tables, members, mass)
    whole, slack = term(game, mass), 2 * TIE_BITS * mass
    found, legal, floors = scratch.queue[depth], scratch.legal[depth], tables.floors
    for guess in range(len(floors)):
        floors[guess] = whole - slack
    for tiles in tables.tiles_of:
        for guess in range(len(floors)):
            floors[guess] -= tables.tile_bits[tiles[guess]]
    count = likeliest = 0
    lowest = np.inf
    for block in range(len(legal)):
        bits = legal[block]
        while bits:
            guess = block * LANES + lowest_bit(bits)
            bits &= bits - 1
            found[count] = guess
            if floors[unsigned(guess)] < lowest:
                lowest, likeliest = floors[guess], guess
            count += 1
    # Weighing the most promising guesses first sets a high bar for the rest.
    best, kept = spread_of(game, tables, members, likeliest), 0
    promising = lowest + (best - lowest) * 0.4
    for guess in found[:count]:
        if floors[unsigned(guess)] <= min(promising, best):
            spread = spread_of(game, tables, members, guess)
            best, floors[guess] = min(best, spread), spread - slack
    for guess in found[:count]:
        if floors[unsigned(guess)] <= best:
            spread = spread_of(game, tables, members, guess)
            best, found[kept] = min(best, spread), guess
            kept += spread <= best + slack
    return kept, best


@subroutine
def find_max_entropy_guess(
    game: PackedGame,
    scratch: Scratch,
    tables: EntropyTables,
    depth: int,
    members: Array,
    key: int,
    check: int,
) -> int:
    """Ties go to a possible answer, then to the heavier, then to the lower number. The keys name the set."""
    entry = probe_table(tables.transposition_table, key, check)
    if entry != MISSING:
        return entry & GUESS_MASK
    mass, least = mass_and_least_spread(game, members)
    tie = TIE_BITS * mass
    best: float = np.inf
    best_guess: int = 0
    is_small = len(members) <= SMALL_SET
    rivals, bar = (0, np.inf) if is_small else _rivals_by_letters(game, scratch, tables, depth, members)
    for answer in members:
        guess = int64(game.guess_of[answer])
        if is_small or tables.floors[guess] <= bar:
            spread = spread_of(game, tables, members, guess)
            if spread < best - tie:
                best, best_guess = spread, guess
                if best <= least + tie:
                    return best_guess
    if is_small:
        rivals = _rivals_by_lanes(game, scratch, tables, depth, members, mass, least, best)
    for rival in scratch.queue[depth, :rivals]:
        spread = spread_of(game, tables, members, rival)
        if spread < best - tie:
            best, best_guess = spread, rival
    store_entry(tables.transposition_table, key, check, len(members) << GUESS_BITS | best_guess)
    return best_guess
