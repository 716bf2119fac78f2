"""Proving which openers are the best `count` of all, by searching each under a shared cutoff."""

import threading
from collections import deque
from collections.abc import Sequence

import polars as pl

from puzzlemill.kernels.threads import Progress, map_in_threads, reporting
from puzzlemill.wordle.engine.packed import IMPOSSIBLE
from puzzlemill.wordle.game import Layout
from puzzlemill.wordle.schemas import PROOF
from puzzlemill.wordle.strategies.errors import ConsistencyError
from puzzlemill.wordle.strategies.least_guesses import Searcher

# A beam search of the highest-entropy openers sets the initial cutoff. These affect only the running time.
_SEED_WIDTH, _MIN_SEEDS, _SEEDS_PER_RANK = 10, 40, 6


class _UpperBounds:
    """The `count` lowest upper bounds on the costs of distinct openers. Threads may share it.

    The highest of them is at least the true cost at rank `count`, so every ranked opener, ties included,
    costs less than `cutoff`."""

    def __init__(self, count: int) -> None:
        self._count, self._lock = count, threading.Lock()
        self._bounds: dict[str, int] = {}
        self.cutoff = IMPOSSIBLE

    def add_bound(self, opener: str, cost: int | None) -> None:
        if cost is None:
            return
        with self._lock:
            self._bounds[opener] = min(cost, self._bounds.get(opener, cost))
            if len(self._bounds) > self._count:
                del self._bounds[max(self._bounds, key=self._bounds.__getitem__)]
            if len(self._bounds) == self._count:
                self.cutoff = max(self._bounds.values()) + 1

    def get_bound(self, opener: str) -> int:
        return self._bounds.get(opener, IMPOSSIBLE)


def _find_leading_costs(
    beam: Searcher,
    exact: Searcher,
    seeds: Sequence[str],
    openers: Sequence[str],
    count: int,
    threads: int,
    progress: Progress | None,
) -> list[int | None]:
    """Return each opener's exact cost, or None if it is impossible or `count` others are cheaper."""
    bounds = _UpperBounds(count)

    def estimate_cost(opener: str) -> None:
        bounds.add_bound(opener, beam.cost_under(opener, bounds.cutoff))

    def prove_cost(opener: str) -> int | None:
        cutoff, upper_bound = bounds.cutoff, bounds.get_bound(opener)
        cost = exact.cost_under(opener, cutoff) if exact.quick_bound(opener) < cutoff else None
        if upper_bound < (lower_bound := cost or cutoff):
            raise ConsistencyError(
                f"opener {opener!r} has a strategy of cost {upper_bound}, "
                f"but the exact search gave the lower bound {lower_bound}"
            )
        if cost is None and cutoff == IMPOSSIBLE:
            exact.check_impossible(opener)
        bounds.add_bound(opener, cost)
        return cost

    deque(map_in_threads(estimate_cost, seeds, threads), 0)
    costs = list(reporting(map_in_threads(prove_cost, openers, threads), len(openers), progress))
    # Which costs above the final cutoff were found depends on the threads' timing, so they are dropped.
    return [cost if cost and cost < bounds.cutoff else None for cost in costs]


def prove_best_openers(
    layout: Layout,
    openers: Sequence[str],
    count: int,
    threads: int,
    memo_mb: int,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """Return rows of `PROOF` for one shard of `openers`. `layout.guesses` must be in order of entropy."""
    searchers = Searcher(layout, _SEED_WIDTH, memo_mb=min(memo_mb, 32)), Searcher(layout, memo_mb=memo_mb)
    seeds = layout.guesses[: _MIN_SEEDS + _SEEDS_PER_RANK * count]
    ordered = sorted(openers, key=layout.number_of.__getitem__)
    costs = _find_leading_costs(*searchers, seeds, ordered, count, threads, progress)
    unlimited_costs: Sequence[int | None] = [None] * len(ordered)
    if not any(costs):
        beam, exact = (searcher.remove_turn_limit() for searcher in searchers)
        unlimited_costs = _find_leading_costs(beam, exact, seeds, ordered, count, threads, progress)
    columns = {"opener": ordered, "cost": costs, "unlimited_cost": unlimited_costs}
    return pl.DataFrame(columns | {"units": [layout.units] * len(ordered)}, PROOF.schema)
