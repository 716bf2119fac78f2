"""Approximate evaluation, by a search that tries `width` guesses at each node.

Every figure is that of a real strategy, so the optimum is no higher. A guess that is not `safe` here is one
for which no safe strategy was found.
"""

import math
from contextlib import suppress
from functools import partial

import numpy as np

from puzzlemill.wordle.engine.packed import IMPOSSIBLE
from puzzlemill.wordle.playing.evaluation import Evaluation, evaluate_by_cost
from puzzlemill.wordle.playing.search_space import Node, StepLimitError

# A beam is seldom more than `BEAM_ERROR` guesses a game from the optimum. A rollout is about 0.01 from it,
# in a fifth of the time.
BEAM_WIDTH, ROLLOUT_WIDTH = 10, 1
BEAM_ERROR = 0.002
_ENTROPY_SHORTLIST_SIZE = 300
# A search that exceeds the turn limit is repaired: in a larger node first through its children, and in a
# smaller one finally by an exhaustive search of so many steps.
_MAX_SMALL_CANDIDATES = 150
_REPAIR_STEP_LIMIT = 10_000_000


def estimate_node_cost(node: Node, width: int, is_limited: bool) -> int:
    """If the search at `width` finds no safe strategy, wider ones are tried."""
    cost = node.search_cost(node.space.get_search(width), is_limited)
    if cost < IMPOSSIBLE or node.turns_left <= 2:  # with two turns left, every width is exhaustive
        return cost
    if width < BEAM_WIDTH:
        if len(node.members) > _MAX_SMALL_CANDIDATES:
            cost = _estimate_guess_cost(node, node.find_max_entropy_guess(), width, is_limited)
        return cost if cost < IMPOSSIBLE else estimate_node_cost(node, BEAM_WIDTH, is_limited)
    if len(node.members) <= _MAX_SMALL_CANDIDATES:
        with suppress(StepLimitError):
            return node.search_cost(node.make_step_limited_search(_REPAIR_STEP_LIMIT), is_limited)
    return IMPOSSIBLE


def _estimate_guess_cost(node: Node, word: str, width: int, is_limited: bool) -> int:
    cost = node.weight
    # Small children are the quickest to refute.
    for child in reversed(node.expand(word)):
        if (cost := cost + estimate_node_cost(child, width, is_limited)) >= IMPOSSIBLE:
            return IMPOSSIBLE
    return cost


def estimate_guess(node: Node, word: str, width: int) -> Evaluation:
    return evaluate_by_cost(node, word, False, partial(_estimate_guess_cost, node, word, width))


def estimate_turns(node: Node, word: str, width: int, is_limited: bool) -> float:
    """Infinite if no strategy was found."""
    cost = _estimate_guess_cost(node, word, width, is_limited)
    return cost / node.weight if cost < IMPOSSIBLE else math.inf


def select_promising_guesses(node: Node, count: int) -> list[str]:
    """Those of lowest bound among the guesses of highest entropy, and then the rest by entropy."""
    guesses, bounds = node.compute_bounds()
    can_win = np.isin(guesses, node.winning_guesses)
    order = np.lexsort((~can_win, -node.compute_entropies(guesses)))
    shortlist = order[:_ENTROPY_SHORTLIST_SIZE]
    shortlist[:] = shortlist[np.argsort(bounds[shortlist], kind="stable")]
    return [node.space.layout.guesses[guess] for guess in guesses[order[:count]].tolist()]
