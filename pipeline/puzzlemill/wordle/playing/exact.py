"""Exact evaluation, by the branch and bound of the `optimal` strategy.

Proving the best guess has a step limit. Where it succeeds, the other functions search subsets of a solved
node and run to completion. So whether a figure is exact depends on the position alone.
"""

from collections.abc import Sequence
from functools import partial
from itertools import batched, chain

import numpy as np

from puzzlemill.kernels.jit import Array
from puzzlemill.kernels.threads import map_in_threads
from puzzlemill.wordle.engine.packed import IMPOSSIBLE
from puzzlemill.wordle.playing.evaluation import Evaluation, evaluate_by_cost
from puzzlemill.wordle.playing.search_space import Node, PrunedNode, StepLimitError

# Up to the first count a proof needs no step limit, and above the second it is not attempted.
MAX_UNLIMITED_CANDIDATES, MAX_PROOF_CANDIDATES = 20, 1000
# One to two seconds.
PROOF_STEP_LIMIT = 250_000_000
_BATCH_SIZE = 128


def prove_best_guess(node: Node) -> Evaluation | None:
    """None if the proof exceeds its limits."""
    return search_best_guess(node, PROOF_STEP_LIMIT) if len(node.members) <= MAX_PROOF_CANDIDATES else None


def search_best_guess(node: Node, step_limit: int) -> Evaluation | None:
    """None if the search exceeds `step_limit`."""
    is_small = len(node.members) <= MAX_UNLIMITED_CANDIDATES
    search = node.space.get_search() if is_small else node.make_step_limited_search(step_limit)
    words = node.space.layout.guesses
    try:
        cost, guess = node.search_best_guess(search, is_limited=True)
        if not (safe := cost < IMPOSSIBLE):
            cost, guess = node.search_best_guess(search, is_limited=False)
        elif not node.clues:
            # No tree chooses its opener. The rankings of openers break ties by code point.
            costs = node.search_guesses(search, np.arange(len(words)), True, cutoff=cost + 1)
            guess = min(np.flatnonzero(costs == cost).tolist(), key=words.__getitem__)
    except StepLimitError:
        return None
    return Evaluation(words[guess], cost / node.weight, safe, True)


def prove_guess(node: Node, estimate: Evaluation) -> Evaluation | None:
    """The exact value of a listed guess, from an estimate that bounds it. None if that exceeds the limit."""
    assert estimate.expected_turns is not None
    search, guess = (
        node.make_step_limited_search(2 * PROOF_STEP_LIMIT),
        node.space.layout.number_of[estimate.word],
    )
    upper_bound = round(estimate.expected_turns * node.weight) + 1

    def compute_cost(is_limited: bool) -> int:
        cutoff = upper_bound if is_limited == estimate.safe else IMPOSSIBLE
        return int(node.search_guesses(search, [guess], is_limited, cutoff)[0])

    try:
        return evaluate_by_cost(node, estimate.word, True, compute_cost)
    except StepLimitError:
        return None


def compute_min_unlimited_turns(node: Node) -> float:
    return node.search_cost(node.space.get_search(), is_limited=False) / node.weight


def _evaluate_unlisted_word(node: Node, word: str) -> Evaluation:
    def compute_cost(is_limited: bool) -> int:
        search = node.space.get_search()
        return node.weight + sum(child.search_cost(search, is_limited) for child in node.expand(word))

    return evaluate_by_cost(node, word, True, compute_cost)


def _evaluate_batch(node: Node, can_be_safe: bool, words: Sequence[str]) -> list[Evaluation]:
    search, number_of = node.space.get_search(), node.space.layout.number_of
    listed = [word for word in words if word in number_of]
    guesses = np.array([number_of[word] for word in listed], np.int64)
    costs = node.search_guesses(search, guesses, True) if can_be_safe else np.full(len(guesses), IMPOSSIBLE)
    is_safe = costs < IMPOSSIBLE
    if not is_safe.all():
        costs[~is_safe] = node.search_guesses(search, guesses[~is_safe], is_limited=False)
    results = {
        word: Evaluation(word, cost / node.weight, safe, True)
        for word, cost, safe in zip(listed, costs.tolist(), is_safe.tolist(), strict=True)
    }
    return [results.get(word) or _evaluate_unlisted_word(node, word) for word in words]


def evaluate_guesses(node: Node, words: Sequence[str], can_be_safe: bool, threads: int) -> list[Evaluation]:
    """`words` are legal in the mode, and need not be listed. `can_be_safe` is the best guess's `safe`."""
    batches = list(batched(words, _BATCH_SIZE, strict=False))
    if len(batches) > 1:
        node = PrunedNode(node.space, node.members, node.clues)
    evaluate = partial(_evaluate_batch, node, can_be_safe)
    return list(chain.from_iterable(map_in_threads(evaluate, batches, min(threads, len(batches)))))


def _select_cheapest(
    node: Node, guesses: Array, bounds: Array, count: int, is_limited: bool
) -> tuple[Array, Array]:
    """The `count` guesses of least cost, and their costs. Ties go to one that can win, then by entropy."""
    search = node.space.get_search()
    if count < len(guesses):
        # Any `count` guesses bound the cost of the last one selected.
        sample = guesses[np.argpartition(bounds, count)[:count]]
        is_viable = bounds <= node.search_guesses(search, sample, is_limited).max()
        guesses, bounds = guesses[is_viable], bounds[is_viable]
    can_win = np.zeros(len(node.space.layout.guesses), bool)
    can_win[node.winning_guesses] = True
    tie_order = np.lexsort((-node.compute_entropies(guesses), ~can_win[guesses]))
    guesses, bounds = guesses[tie_order], bounds[tie_order]
    # From here a guess is identified by its index, which is also its rank among ties.
    pending, batch_size = np.argsort(bounds, kind="stable"), count
    selected: list[tuple[int, int]] = []
    while len(pending):
        batch, pending = pending[:batch_size], pending[batch_size:]
        cutoff = selected[-1][0] + 1 if len(selected) == count else IMPOSSIBLE
        costs = node.search_guesses(search, guesses[batch], is_limited, cutoff)
        found = zip(costs[costs < cutoff].tolist(), batch[costs < cutoff].tolist(), strict=True)
        selected = sorted([*selected, *found])[:count]
        if len(selected) == count:
            last_cost, last_index = selected[-1]
            pending = pending[bounds[pending] < last_cost + (pending < last_index)]
        batch_size += batch_size // 2
    selected_costs, indices = np.array(selected, np.int64).reshape(-1, 2).T
    return guesses[indices], selected_costs


def rank_guesses(node: Node, count: int, can_be_safe: bool) -> list[Evaluation]:
    """The best `count` of the guesses that can win or that split the candidates, safe ones first."""
    guesses, bounds = node.compute_bounds()
    ranking: list[Evaluation] = []
    for is_limited in (True, False) if can_be_safe else (False,):
        selected, costs = _select_cheapest(node, guesses, bounds, count - len(ranking), is_limited)
        ranking += [
            Evaluation(node.space.layout.guesses[guess], cost / node.weight, is_limited, True)
            for guess, cost in zip(selected.tolist(), costs.tolist(), strict=True)
        ]
        if len(ranking) == count:
            break
        is_left = ~np.isin(guesses, selected)
        guesses, bounds = guesses[is_left], bounds[is_left]
    return ranking
