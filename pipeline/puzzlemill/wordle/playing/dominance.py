"""A copy of the game in which a node's descendants try only its undominated guesses.

engine/subgame.py shows why that changes no cost in normal mode. Unlike a `Subgame`, this copy keeps the other
guesses' columns after those in play, so any guess can be the first of a search.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from puzzlemill.kernels.jit import Array, int64, kernel
from puzzlemill.wordle.engine.lanes import LANES
from puzzlemill.wordle.engine.packed import PackedGame, aligned_zeros
from puzzlemill.wordle.engine.scratch import Scratch
from puzzlemill.wordle.engine.subgame import Subgame, build_subgame


class PrunedGame(NamedTuple):
    packed: PackedGame  # its answers are the node's members, numbered from 0
    column_of: Array  # [guess of the whole game]


@kernel
def _build_subgame(game: PackedGame, scratch: Scratch, subgame: Subgame, members: Array) -> bool:
    return build_subgame(game, scratch, subgame, int64(0), members)


def prune_game(game: PackedGame, scratch: Scratch, subgame: Subgame, members: Array) -> PrunedGame | None:
    """`game` is a whole game in normal mode. None if `subgame` has no room for `members`."""
    if not _build_subgame(game, scratch, subgame, members):
        return None
    undominated = subgame.game.numbers[: subgame.game.in_play[0]]
    order = np.concatenate([undominated, np.setdiff1d(game.numbers, undominated)])
    column_of = np.argsort(order).astype(np.int32)
    codes = aligned_zeros(len(members), game.codes.shape[1], game.codes.dtype)
    codes[:, : len(order)] = game.codes[members][:, order]
    packed = replace(
        game,
        codes=codes,
        weight=game.weight[members],
        mass=game.mass[members],
        guess_of=column_of[game.guess_of[members]],
        answer_keys=game.answer_keys[members],
        numbers=order,
        in_play=np.array([min(-(-len(undominated) // LANES) * LANES, len(order))]),
        letters=game.letters[order],
    )
    return PrunedGame(packed, column_of)
