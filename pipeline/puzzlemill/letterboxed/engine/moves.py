"""The words that a board allows, found 64 at a time, and which partial chains one of them can finish.

The index holds a row of bits, one a word, for each letter and for each pair of adjacent letters.
A word is playable unless it is in the row of a letter off the board, or of a pair on one side.
"""

from typing import NamedTuple

from puzzlemill.contract import limits
from puzzlemill.kernels.jit import Array, inlined, int64, kernel, lowest_bit, subroutine, unsigned

# A word's or a chain's *footprint* is the set of its letters, as bits, above the number of its last one.
LAST_BITS = 6
LAST_MASK = 2**LAST_BITS - 1
MOST_LETTERS = 63 - LAST_BITS
ANY_LETTER = LAST_MASK
# As a last letter, it starts no word.
UNKNOWN_LETTER = ANY_LETTER - 1
OFF_BOARD = -1
assert limits.BOARD_LETTERS.most <= MOST_LETTERS <= UNKNOWN_LETTER
# The table of finishers has a row for each set of a board's first 12 letters.
LETTER_SETS = 2**12
# Its rows are 32-bit, to stay in the L1 cache, so letters 32 apart share a bit.
_LETTER_BIT_MASK = 31
# The compiled loop over a row takes so many blocks at a time, and any remainder one by one, which is slow.
BLOCKS_PER_STEP = 16


class Index(NamedTuple):
    """Words are in code-point order, and letters are numbered in that order too."""

    footprints: Array  # [word]
    costs: Array  # [word] solutions are ordered by the sum of these
    starts: Array  # [letter] its first word; one more at the end
    row_of: Array  # [letter, letter] a pair's row, or -1; a letter's own row is on the diagonal
    rows: Array  # [row, block] with BLOCKS_PER_STEP empty blocks at the end


class Moves(NamedTuple):
    """The words playable on one board, in order. Their footprints number only the board's letters."""

    words: Array
    full_footprints: Array  # as in the index
    footprints: Array
    costs: Array
    eases: Array  # [word], since few moves need theirs; a solution's ease is the product of its words'
    spans: Array  # [last letter, 2] the range of moves that may follow
    barred_rows: Array
    barred: Array  # [block]
    finishers: Array  # [set of letters used] a bit for each letter that starts a word with all the others
    letter_sets: Array  # [move] its row in `finishers`
    last_bits: Array  # [move] its last letter, as a bit of `finishers`
    holding: Array  # [block, letter of the board] a bit for each move that has the letter
    picked: Array  # the result of `pick_moves` or `pick_finishers`


@kernel
def fill_index(letters: Array, ends: Array, index: Index) -> None:
    start = 0
    for word in range(len(ends)):
        block, bit, footprint = word >> 6, int64(1) << (word & 63), 0
        for place in range(start, ends[word]):
            letter = letters[place]
            footprint |= 1 << letter + LAST_BITS
            index.rows[index.row_of[letter, letter], block] |= bit
            if place > start:
                index.rows[index.row_of[letters[place - 1], letter], block] |= bit
        index.footprints[word] = footprint | letters[ends[word] - 1]
        start = ends[word]


@inlined
def _bar_rows(index: Index, side_of: Array, moves: Moves) -> int:
    count = 0
    for letter in range(len(side_of)):
        if side_of[letter] == OFF_BOARD:
            moves.barred_rows[count] = index.row_of[letter, letter]
            count += 1
            continue
        for other in range(letter):
            moves.barred_rows[count] = index.row_of[letter, other]
            count += (side_of[other] == side_of[letter]) & (index.row_of[letter, other] >= 0)
    return count


@subroutine
def narrow_to_board(full_footprints: Array, side_of: Array, footprints: Array) -> None:
    """Drop the bits of the letters that are off the board, and close the gaps."""
    for number in range(len(footprints)):
        footprints[number] = full_footprints[number] & LAST_MASK
    place = LAST_BITS
    for letter in range(len(side_of)):
        if side_of[letter] != OFF_BOARD:
            bit, drop = 1 << place, letter + LAST_BITS - place
            for number in range(len(footprints)):
                footprints[number] |= full_footprints[number] >> drop & bit
            place += 1


@subroutine
def find_moves(index: Index, side_of: Array, moves: Moves) -> None:
    """Fill `moves` for a board, given as each letter's side."""
    barred_rows = moves.barred_rows[: _bar_rows(index, side_of, moves)]
    count = 0
    for letter in range(len(side_of)):
        first, stop = index.starts[letter], index.starts[letter + 1]
        moves.spans[letter, 0] = count
        if side_of[letter] != OFF_BOARD and first < stop:
            low, high = first >> 6, (stop + 63) >> 6
            barred = moves.barred[: high - low + (low - high) % BLOCKS_PER_STEP]
            for block in range(len(barred)):
                barred[block] = 0
            barred[0] = (1 << (first & 63)) - 1
            barred[high - low - 1] |= -2 << (stop - 1 & 63)
            for row in barred_rows:
                bits = index.rows[row, low:]
                for block in range(len(barred)):
                    barred[block] |= bits[block]
            for block in range(high - low):
                free = ~barred[block]
                while free:
                    moves.words[count] = (low + block) * 64 + lowest_bit(free)
                    free &= free - 1
                    count += 1
        moves.spans[letter, 1] = count
    moves.spans[ANY_LETTER, 0], moves.spans[ANY_LETTER, 1] = 0, count
    for move in range(count):
        word = moves.words[move]
        moves.full_footprints[move], moves.costs[move] = index.footprints[word], index.costs[word]
    narrow_to_board(moves.full_footprints[:count], side_of, moves.footprints[:count])


@kernel
def list_moves(index: Index, side_of: Array, moves: Moves) -> int:
    """Fill `moves`; return how many there are."""
    find_moves(index, side_of, moves)
    count: int = moves.spans[ANY_LETTER, 1]
    return count


@subroutine
def index_finishers(moves: Moves, letter_count: int) -> None:
    """Fill the fields from `finishers` to `holding`.

    `finishers` is exact up to 12 letters on the board and 32 in the alphabet; beyond, it may mark too much.
    """
    table, footprints = moves.finishers, moves.footprints[: moves.spans[ANY_LETTER, 1]]
    letter_sets, last_bits = moves.letter_sets, moves.last_bits
    for move in range(len(footprints)):
        letter_sets[move] = footprints[move] >> LAST_BITS & LETTER_SETS - 1
        last_bits[move] = 1 << (footprints[move] & _LETTER_BIT_MASK)
    for block in range(len(footprints) + 63 >> 6):
        in_block = footprints[block * 64 : block * 64 + 64]
        for letter in range(letter_count):
            bits = 0
            for move in range(len(in_block)):
                bits |= (in_block[move] >> letter + LAST_BITS & 1) << move
            moves.holding[block, letter] = bits
    for used in range(LETTER_SETS):
        table[used] = 0
    every_letter = (1 << letter_count) - 1 & LETTER_SETS - 1
    for letter in range(ANY_LETTER):
        first, stop = moves.spans[letter]
        for letter_set in letter_sets[first:stop]:
            table[unsigned(every_letter ^ letter_set)] |= 1 << (letter & _LETTER_BIT_MASK)
    # A word that completes a set completes every larger one too. Each pass adds the letter of a row's lowest
    # bit and rotates that bit to the top, so all share one vectorised loop. The second half is scratch.
    for letter in range(12):
        source, target = table[(letter & 1) * LETTER_SETS :], table[(~letter & 1) * LETTER_SETS :]
        for pair in range(LETTER_SETS // 2):
            lacking, holding = source[2 * pair], source[2 * pair + 1]
            target[pair], target[pair + LETTER_SETS // 2] = lacking, lacking | holding


@inlined
def may_finish(moves: Moves, footprint: int) -> bool:
    row = moves.finishers[unsigned(footprint >> LAST_BITS & LETTER_SETS - 1)]
    found: bool = row >> (footprint & _LETTER_BIT_MASK) & 1 != 0
    return found


@subroutine
def pick_moves(moves: Moves, footprint: int, promising: bool) -> int:
    """List the moves after which one word may finish, or the others, and return how many there are.

    Most of the search is spent here, so the loop does nothing else.
    """
    first, stop = moves.spans[footprint & LAST_MASK]
    letter_sets, last_bits = moves.letter_sets[first:stop], moves.last_bits[first:stop]
    table, used, count = moves.finishers, footprint >> LAST_BITS & LETTER_SETS - 1, 0
    if promising:
        for move in range(len(letter_sets)):
            if table[unsigned(used | letter_sets[move])] & last_bits[move]:
                moves.picked[unsigned(count)] = first + move
                count += 1
        return count
    for move in range(len(letter_sets)):
        if not table[unsigned(used | letter_sets[move])] & last_bits[move]:
            moves.picked[unsigned(count)] = first + move
            count += 1
    return count


@subroutine
def pick_finishers(moves: Moves, footprint: int, complete: int) -> int:
    """List the moves that win, and return how many there are. A game that is won already has none."""
    first, stop = moves.spans[footprint & LAST_MASK]
    missing, count = (complete & ~footprint) >> LAST_BITS, 0
    if not missing or first == stop:
        return 0
    for block in range(first >> 6, stop + 63 >> 6):
        bits = -1 << max(first - block * 64, 0) & ~(int64(-2) << min(stop - 1 - block * 64, 63))
        letters = missing
        while letters:
            bits &= moves.holding[unsigned(block), unsigned(lowest_bit(letters))]
            letters &= letters - 1
        while bits:
            moves.picked[unsigned(count)] = block * 64 + lowest_bit(bits)
            bits &= bits - 1
            count += 1
    return count
