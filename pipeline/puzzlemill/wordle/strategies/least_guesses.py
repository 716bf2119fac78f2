"""The `lookahead` and `optimal` strategies, and bounds on what an opener can achieve."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import pairwise
from typing import Self

import numpy as np

from puzzlemill.kernels.threads import Meter, Progress, map_in_threads, one_per_thread
from puzzlemill.wordle.engine.least_cost import CHOOSE, Search, search_nodes
from puzzlemill.wordle.engine.packed import EVERY_GUESS, IMPOSSIBLE, MAX_TURNS, PackedGame
from puzzlemill.wordle.engine.scratch import Scratch, make_scratch
from puzzlemill.wordle.engine.subgame import Subgame, make_subgame
from puzzlemill.wordle.engine.supersets import bound_by_supersets
from puzzlemill.wordle.engine.transposition_table import make_transposition_table
from puzzlemill.wordle.engine.tree import Tree, expand_level, make_roots, start_tree
from puzzlemill.wordle.game import Layout
from puzzlemill.wordle.strategies.errors import ConsistencyError
from puzzlemill.wordle.strategies.guarantees import Guarantor

# A group of more answers is searched on its own, to share it between threads and to measure progress.
_LARGE_GROUP = 40
# A smaller group's own floor is cheap, and far above what its superset shows.
_WORTH_A_SUPERSET = 30
# The width of the beam search that checks a refutation by the guarantee search.
_CHECK_WIDTH = 5


class Searcher:
    """Tries `width` guesses at every turn or, without one, all of them. Its openers share a memo."""

    def __init__(self, layout: Layout, width: int | None = None, threads: int = 1, memo_mb: int = 64) -> None:
        self._layout, self._game, self._threads = layout, layout.packed, threads
        self._turns, self._is_exact = layout.game.max_guesses, not width
        assert self._turns <= MAX_TURNS
        self._search = Search(make_transposition_table(memo_mb), min(width or EVERY_GUESS, EVERY_GUESS))
        self._scratch = one_per_thread(partial(make_scratch, self._game, MAX_TURNS + 4))
        self._subgame = one_per_thread(partial(make_subgame, self._game))
        self._guarantor = one_per_thread(lambda: Guarantor(layout))

    def remove_turn_limit(self) -> Self:
        """Return a searcher for play that may go on past `max_guesses`. It shares this one's memory."""
        searcher = copy(self)
        searcher._turns = MAX_TURNS
        return searcher

    def _tools(self) -> tuple[PackedGame, Scratch, Search, Subgame]:
        return self._game, self._scratch(), self._search, self._subgame()

    def cost_under(self, opener: str, cutoff: int = IMPOSSIBLE) -> int | None:
        """One word's cost as the opener, in the layout's `units`, or None where it is `cutoff` or more."""
        tree = make_roots(self._scratch().members[0], [self._layout.number_of[opener]])
        search_nodes(*self._tools(), tree, 0, 1, self._turns, cutoff)
        cost = int(tree.nodes["cost"][0])
        return cost if cost < cutoff else None

    def quick_bound(self, opener: str, least_group: int = _WORTH_A_SUPERSET) -> int:
        """A lower bound on one word's cost as the opener. It is nearly free once many have been bounded."""
        number = self._layout.number_of[opener]
        return bound_by_supersets(*self._tools()[:3], self._turns, number, least_group)

    def check_impossible(self, opener: str) -> None:
        """Raise if the guarantee search finds a tree for an opener that the cost search found none for."""
        if self._guarantor().has_tree(opener, self._turns):
            raise ConsistencyError(
                f"the cost search found opener {opener!r} impossible in {self._turns} turns, "
                "but the guarantee search found a tree"
            )

    def _is_refuted(self, opener: str) -> bool:
        """Where guesses are restricted, the guarantee search refutes openers sooner than the cost search."""
        is_restricted = self._layout.game.mode != "normal" and self._turns < MAX_TURNS
        if not (is_restricted and self._guarantor().refutes(opener, self._turns)):
            return False
        beam = copy(self)
        beam._search = Search(make_transposition_table(1), _CHECK_WIDTH)
        if beam.cost_under(opener) is not None:
            raise ConsistencyError(
                f"the guarantee search found opener {opener!r} impossible in {self._turns} turns, "
                "but the cost search found a tree"
            )
        return True

    def _check_cost(self, opener: str, tree: Tree, first: int, stop: int) -> None:
        """Raise unless the tree's games cost what the search claimed for the nodes from `first` to `stop`."""
        turns = tree.nodes["turn"][tree.won_at]
        opening_turns = np.minimum(turns, len(self._layout.opening(opener)))
        played = int((turns - opening_turns) @ self._game.weight)
        if played != (claimed := int(tree.nodes["cost"][first:stop].sum())):
            raise ConsistencyError(
                f"the search claimed a cost of {claimed} after opener {opener!r}, but its tree costs {played}"
            )

    def _choose_after_opening(
        self, tree: Tree, first: int, node_count: int, threads: int, meter: Meter
    ) -> list[int]:
        """Nearly all the work is here, so it is shared out and metered. Returns nodes that did not fit."""
        sizes = tree.nodes["size"][first:node_count]
        work = np.concatenate([[0], np.cumsum(sizes**2) / max((sizes**2).sum(), 1)])
        large = np.flatnonzero(sizes > _LARGE_GROUP)
        spans = pairwise(sorted({0, *large.tolist(), *(large + 1).tolist(), len(sizes)}))
        unfit: list[int] = []

        def choose(span: tuple[int, int]) -> None:
            (start, stop), share_tried = span, self._scratch().share_tried
            share_tried[1] = 0
            with meter.working(work[stop] - work[start], lambda: share_tried[1]):
                if not (unfit and self._is_exact):
                    unfit.extend(self._choose(tree, first + start, first + stop))

        largest_first = sorted(spans, key=lambda span: -sizes[span[0]])
        deque(map_in_threads(choose, largest_first, threads), 0)
        return sorted(unfit)

    def _choose(self, tree: Tree, node: int, stop: int) -> Iterator[int]:
        """Give nodes their guesses, and yield those for which none was found."""
        while (node := search_nodes(*self._tools(), tree, node, stop, self._turns, CHOOSE)) < stop:
            yield node
            node += 1

    def _grow(self, opener: str, threads: int, meter: Meter) -> Tree | None:
        tree, first, node_count = start_tree(self._game, self._scratch(), self._layout.opening(opener))
        if tree.nodes["turn"][node_count - 1] > self._turns or self._is_refuted(opener):
            with meter.working(1):
                return None
        unfit: Iterable[int] = self._choose_after_opening(tree, first, node_count, threads, meter)
        is_fresh, first_level = False, (first, node_count)
        while first < node_count:
            for node in unfit:
                if self._is_exact:
                    self.check_impossible(opener)
                    return None
                # Turns are tight: none of the guesses that look best on average wins every game in time.
                if not is_fresh:
                    self._guarantor().forget()
                    is_fresh = True
                if not self._guarantor().choose_guess(tree, node, self._turns):
                    return None
            first, node_count = expand_level(self._game, self._scratch(), tree, first, node_count)
            unfit = self._choose(tree, first, node_count)
        if self._is_exact:
            self._check_cost(opener, tree, *first_level)
        return tree._replace(nodes=tree.nodes[:node_count])

    def trees(
        self, openers: Sequence[str], progress: Progress | None = None, may_exceed_limit: bool = False
    ) -> Iterator[Tree | None]:
        """Each opener's best tree within `max_guesses`.

        Where none is found it is None or, with `may_exceed_limit`, the best tree without a turn limit."""
        # With too few openers to go round, the threads share each one's groups instead.
        between, within = (1, self._threads) if len(openers) < self._threads else (self._threads, 1)

        def build_tree(opener: str) -> Tree | None:
            if (tree := self._grow(opener, within, meter)) or not may_exceed_limit:
                return tree
            tree = self.remove_turn_limit()._grow(opener, within, Meter(1, None))
            if tree and (worst := tree.nodes["turn"].max()) <= self._turns:
                raise ConsistencyError(
                    f"opener {opener!r} was found impossible in {self._turns} turns, "
                    f"but its unlimited tree wins every game in {worst}"
                )
            return tree

        with Meter(len(openers), progress) as meter:
            yield from map_in_threads(build_tree, openers, between, ahead=8)
