"""The value of a guess in a position, as the exact and the approximate evaluator both give it."""

import math
from collections.abc import Callable
from typing import NamedTuple

from puzzlemill.wordle.engine.least_cost import Search
from puzzlemill.wordle.engine.packed import IMPOSSIBLE
from puzzlemill.wordle.playing.search_space import Node


class Evaluation(NamedTuple):
    """`expected_turns` counts this guess. Unless `safe`, it is that of the best play without a turn limit.

    It and `safe` are None if the position is too large to search.
    """

    word: str
    expected_turns: float | None
    safe: bool | None
    exact: bool


def get_rank_key(evaluation: Evaluation) -> tuple[bool, float]:
    """The order of the `simulations` table: safe guesses first, then by expected turns."""
    return not evaluation.safe, round(evaluation.expected_turns or math.inf, 8)


def evaluate_by_cost(node: Node, word: str, exact: bool, compute_cost: Callable[[bool], int]) -> Evaluation:
    """`compute_cost` takes `is_limited`."""
    cost = compute_cost(True) if node.turns_left > 0 else IMPOSSIBLE
    safe = cost < IMPOSSIBLE
    return Evaluation(word, (cost if safe else compute_cost(False)) / node.weight, safe, exact)


def compute_lost_weight(node: Node, word: str, search: Search) -> int:
    """The weight of the answers that take too many turns after `word`, in the best play without a limit."""
    if node.turns_left <= 0:
        return node.weight
    lost_weight = 0
    # Each guess of the best play removes an answer, so a child with enough turns for all loses none.
    for child in node.expand(word):
        if child.turns_left == 0:
            lost_weight += child.weight
        elif len(child.members) > child.turns_left:
            guess = child.search_best_guess(search, is_limited=False)[1]
            lost_weight += compute_lost_weight(child, node.space.layout.guesses[guess], search)
    return lost_weight
