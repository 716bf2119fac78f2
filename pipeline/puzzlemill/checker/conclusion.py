"""Checking a whole certificate: that its strategy attains the lower bound, and every claim."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from puzzlemill.checker import positions
from puzzlemill.checker.claims import INFINITE, NONE, STRATEGY, Claims, Statement, parse_claims, require
from puzzlemill.checker.game import Array, Game, Tiles, build_game
from puzzlemill.checker.rules import compute_base_bound, find_false_claim

_ROWS_PER_TASK = 512


class Conclusion(NamedTuple):
    opener: str
    cost: int  # the sum of weight times guesses
    always_wins: bool  # if not, no such strategy does, and `cost` is optimal without a turn limit


def replay_strategy(game: Game, root: Array, claims: Claims) -> list[list[tuple[Array, int]]]:
    """For each turn, the positions that the strategy reaches, each with its move."""
    nodes = np.flatnonzero((claims.rule == STRATEGY) & (claims.move != NONE))
    rows = {(claims.parent[row], claims.guess[row], claims.code[row]): row for row in nodes}
    turns: list[list[tuple[Array, int]]] = []
    level = {(NONE, NONE, NONE): root}
    while level:
        require(level.keys() <= rows.keys(), f"its strategy lacks a move on turn {len(turns) + 1}")
        turns.append([(position, claims.move[rows[key]]) for key, position in level.items()])
        previous, level = level, {}
        for key, position in previous.items():
            move, child = claims.move[rows[key]], np.empty(len(position) + 1, np.uint32)
            require(positions.find_legal_guesses(game, position)[move], "its strategy has an illegal move")
            codes = game.codes[positions.get_candidates(game, position), move]
            for code in set(codes.tolist()) - {game.win_code}:
                length = positions.write_child(game, position, move, codes, code, child)
                level[int(rows[key]), move, code] = child[:length].copy()
    return turns


def check_certificate(
    table: pl.DataFrame, statement: Statement, tiles: Tiles, threads: int, report: Callable[[int, int], None]
) -> Conclusion:
    """Raise `CertificateError` unless the table proves a statement that `check_statement` has accepted."""
    words, opening, limit = list(tiles), statement.opening, statement.max_guesses
    claims = parse_claims(table, words, len(tiles[words[0]]))
    game = build_game(tiles, statement.weights, statement.mode)
    header = 1 + game.features.shape[1]
    root = np.array([0] * header + list(range(len(game.weights))), np.uint32)
    index, turns = positions.index_claims(game, claims, root), replay_strategy(game, root, claims)
    played = [{words[move] for _, move in level} for level in turns[: len(opening)]]
    require(played == [{word} for word in opening], "its strategy does not play its opening")
    costs = [sum(int(game.weights[position[header:]].sum()) for position, _ in level) for level in turns]

    def compute_lower_bound(turn_limit: int) -> int:
        """Of all play that begins with the opening and wins within `turn_limit` turns."""
        bound = sum(costs[: len(opening)]) if len(opening) <= turn_limit else INFINITE
        for position, _ in turns[len(opening)] if len(opening) < len(turns) else ():
            position[0] = max(turn_limit - len(opening), 0)
            claimed = positions.find_claimed_bound(index, claims.bound, position)
            bound += max(claimed, compute_base_bound(game, position))
        return bound

    if not (always_wins := len(turns) <= limit):
        require(compute_lower_bound(limit) > limit * costs[0], f"{limit} turns are not shown too few")
        # This is no limit at all, as each guess of optimal play removes a candidate.
        limit = len(opening) + len(game.weights)
    cost, bound = sum(costs), compute_lower_bound(limit)
    require(bound >= cost, f"its strategy costs {cost}, and its claims give a lower bound of only {bound}")

    starts = range(0, len(table), _ROWS_PER_TASK)
    with ThreadPoolExecutor(threads) as pool:
        check_rows = partial(find_false_claim, game, claims, index, _ROWS_PER_TASK)
        for start, row in zip(starts, pool.map(check_rows, starts, buffersize=4 * threads), strict=True):
            require(row == NONE, f"claim {table['claim'][row]} does not follow by its rule")
            report(start, len(table))
    return Conclusion(" ".join(opening) or words[turns[0][0][1]], cost, always_wins)
