"""Positions, and finding the claim about one.

A position is one uint32 vector: the turns left, the words of its tested features, then its candidates in
ascending order. A guess is legal if it agrees with the candidates on every tested feature.
"""

from typing import NamedTuple

import numpy as np

from puzzlemill.checker.claims import CAPACITY, EXPANSION, NONE, SUBSET, Claims
from puzzlemill.checker.game import Array, Game, compile_kernel


class Index(NamedTuple):
    """A hash only selects the rows to compare. Positions are always compared in full."""

    vectors: Array  # the positions of all rows, concatenated
    starts: Array  # [row + 1] where each begins
    first_row: Array  # [hash] of a linked list
    next_row: Array  # [row]


@compile_kernel
def get_candidates(game: Game, position: Array) -> Array:
    return position[1 + game.features.shape[1] :]


@compile_kernel
def write_child(game: Game, position: Array, guess: int, codes: Array, code: int, child: Array) -> int:
    """Write the position after `guess` gets `code`, and return its length. `codes` has each candidate's."""
    header = length = 1 + game.features.shape[1]
    for index in range(len(position) - header):
        child[length] = position[header + index]
        length += codes[index] == code
    child[0] = position[0] - 1
    for word in range(header - 1 if length > header else 0):
        # Hard mode tests the features that guess and answer share. Strict mode tests all of the guess's.
        tested = game.features[guess, word]
        if game.is_hard_mode:
            tested &= game.features[game.guess_of[child[header]], word]
        child[1 + word] = position[1 + word] | tested
    return int(length)


@compile_kernel
def find_legal_guesses(game: Game, position: Array) -> Array:
    is_legal = np.full(len(game.features), True)
    candidate = game.guess_of[get_candidates(game, position)[0]]
    for feature in range(len(game.has_feature)):
        if position[1 + feature // 32] >> feature % 32 & 1:
            flags, expected = game.has_feature[feature], game.has_feature[feature, candidate]
            for guess in range(len(is_legal)):
                is_legal[guess] &= flags[guess] == expected
    return is_legal


@compile_kernel
def compute_hash(position: Array) -> int:
    value = 0
    for item in position:
        value = (value + item + 1) * 0x2545F4914F6CDD1D
    return value >> 24


@compile_kernel
def write_positions(game: Game, claims: Claims, root: Array, index: Index, first: int) -> int:
    """Derive each row's position from its parent's, which precedes it. Return the row that did not fit."""
    vectors, starts, codes = index.vectors, index.starts, np.empty(len(root), game.codes.dtype)
    for row in range(first, len(claims.rule)):
        start, parent, guess, code = starts[row], claims.parent[row], claims.guess[row], claims.code[row]
        if start + len(root) >= len(vectors):
            return row
        length, is_capacity = len(root), claims.rule[row] == CAPACITY
        for offset in range(length if parent == NONE else 0):
            vectors[start + offset] = root[offset]
        if parent != NONE:
            position = vectors[starts[parent] : starts[parent + 1]]
            for member, answer in enumerate(get_candidates(game, position)):
                # In a capacity claim, a grey tile matches any colour.
                codes[member] = game.codes[answer, guess]
                left, right = code, np.int64(codes[member])
                while is_capacity and left > 0 and (left % 3 == 0 or left % 3 == right % 3):
                    left, right = left // 3, right // 3
                if is_capacity and left == 0:
                    codes[member] = code
            length = write_child(game, position, guess, codes, code, vectors[start:])
        vectors[start], starts[row + 1] = claims.turns[row], start + length
        if claims.rule[row] == EXPANSION or claims.rule[row] == SUBSET:
            bucket = compute_hash(vectors[start : start + length]) % len(index.first_row)
            index.next_row[row], index.first_row[bucket] = index.first_row[bucket], row
    return len(claims.rule)


def index_claims(game: Game, claims: Claims, root: Array) -> Index:
    row, count = 0, len(claims.rule)
    links = np.full(2 * count + 1, NONE), np.full(count, NONE)
    index = Index(np.empty(0, np.uint32), np.zeros(count + 1, np.int64), *links)
    while (row := write_positions(game, claims, root, index, row)) < count:
        index = index._replace(vectors=np.resize(index.vectors, len(index.vectors) * 3 // 2 + 2**20))
    return index


@compile_kernel
def find_claimed_bound(index: Index, bounds: Array, position: Array) -> int:
    """The greatest bound that is claimed of exactly this position, or 0."""
    bound, row = 0, index.first_row[compute_hash(position) % len(index.first_row)]
    while row != NONE:
        start = index.starts[row]
        is_equal = index.starts[row + 1] - start == len(position)
        for offset in range(len(position) if is_equal else 0):
            is_equal &= index.vectors[start + offset] == position[offset]
        if is_equal:
            bound = max(bound, bounds[row])
        row = index.next_row[row]
    return bound
