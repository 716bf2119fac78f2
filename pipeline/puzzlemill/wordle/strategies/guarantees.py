"""Whether an opener wins every game in time, and in how few turns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import exp2, inf
from typing import NamedTuple

import numpy as np

from puzzlemill.kernels.jit import Array
from puzzlemill.kernels.threads import Meter, Progress, map_in_threads, one_per_thread
from puzzlemill.wordle.engine.families import find_families
from puzzlemill.wordle.engine.packed import EVERY_GUESS
from puzzlemill.wordle.engine.scratch import make_scratch
from puzzlemill.wordle.engine.subgame import make_subgame
from puzzlemill.wordle.engine.transposition_table import make_transposition_table
from puzzlemill.wordle.engine.tree import Tree, expand_level, start_tree
from puzzlemill.wordle.engine.turn_limit import FAILS, FITS, UNDECIDED, FitSearch, decide_nodes
from puzzlemill.wordle.game import Layout

DEFAULT_EFFORT = 30
# About a second's work for one core.
_STEPS_AN_EFFORT = 250_000_000
# Past `max_guesses`, the search for the fewest turns ends when so many limits are left undecided.
_MOST_UNDECIDED = 3
# The largest group is likeliest to fail at once. From this width on, smaller ones are decided sooner.
_STUBBORN_WIDTH = 27
# One opener may take as long as hundreds. Meanwhile the trees of so many answers may wait for each thread.
_ANSWERS_AHEAD = 2**19


class Guarantee(NamedTuple):
    always_wins: bool | None
    turns: int | None
    is_proven: bool
    """Whether no fewer turns will do."""
    tree: Tree | None


class Guarantor:
    """One thread's search for trees that fit in a number of turns.

    Effort is counted in steps and each opener starts afresh, so its result depends on no other.
    """

    def __init__(self, layout: Layout, effort: float = DEFAULT_EFFORT) -> None:
        answers = len(layout.positions)
        self._layout, self._effort = layout, effort
        self._game = replace(layout.packed, weight=np.ones(answers, np.int64))
        self._subgame = make_subgame(self._game)
        self._scratch = make_scratch(self._game, layout.game.max_guesses + 6)
        transposition_table = make_transposition_table(min(max(answers**2 >> 19, 1), 64))
        families, wide_families = find_families(self._game, 1), find_families(self._game, 2)
        self._search = FitSearch(transposition_table, families, wide_families, np.ones(1, np.int64))
        self._limits_tried = 0

    def forget(self) -> None:
        self._search.transposition_table[:] = self._limits_tried = 0

    def _decide(self, tree: Tree, nodes: Array, turns: int, effort: float) -> int:
        """Widen the search until there is a verdict or the steps are spent."""
        if len(self._scratch.queue) < turns + 6:
            self._scratch = make_scratch(self._game, turns + 6)
        self._scratch.steps[0] = 0
        self._search.last_step[0] = int(min(effort * _STEPS_AN_EFFORT + 1, 2**62))
        width = 0
        tools = self._game, self._scratch, self._search, self._subgame
        while (verdict := decide_nodes(*tools, tree, nodes, turns, width)) == UNDECIDED:
            if self._scratch.steps[0] >= self._search.last_step[0]:
                break
            width = min(max(3 * width, 1), EVERY_GUESS)
            if width == _STUBBORN_WIDTH:
                nodes = nodes[::-1].copy()
        return verdict

    def choose_guess(self, tree: Tree, node: int, turns: int) -> bool:
        """Give a node a guess after which every game can be won within `turns`, if one is found."""
        return self._decide(tree, np.array([node]), turns, self._effort) == FITS

    def _try(self, opener: str, turns: int, effort: float) -> tuple[int, Tree, int, int]:
        """`FITS`, `FAILS` or `UNDECIDED`, with the planted tree and its range of nodes yet to branch."""
        tree, first, node_count = start_tree(self._game, self._scratch, self._layout.opening(opener))
        if tree.nodes["turn"][node_count - 1] > turns:
            return FAILS, tree, first, node_count
        largest_first = first + np.argsort(-tree.nodes["size"][first:node_count], kind="stable")
        verdict = self._decide(tree, largest_first, turns, effort)
        return verdict, tree, first, node_count

    def _complete(self, tree: Tree, first: int, node_count: int, turns: int) -> Tree:
        """The nodes are known to fit. Their children's guesses are in the memo, or are found again."""
        while first < node_count:
            first, node_count = expand_level(self._game, self._scratch, tree, first, node_count)
            self._decide(tree, np.arange(first, node_count), turns, inf)
        return tree._replace(nodes=tree.nodes[:node_count])

    def refutes(self, opener: str, turns: int) -> bool:
        self.forget()
        return self._try(opener, turns, self._effort)[0] == FAILS

    def has_tree(self, opener: str, turns: int) -> bool:
        """Whether a tree that wins every game within `turns` is found. False may mean undecided."""
        self.forget()
        return self._try(opener, turns, self._effort)[0] == FITS

    def tree_within(self, opener: str, turns: int, effort: float) -> tuple[int, Tree | None]:
        """The verdict and, if it is `FITS`, a tree that shows it."""
        verdict, tree, first, node_count = self._try(opener, turns, effort)
        self._limits_tried += 1
        return verdict, self._complete(tree, first, node_count, turns) if verdict == FITS else None

    def share_done(self) -> float:
        """A rough measure: most openers take two limits to settle, and each may spend all its steps."""
        spent = min(int(self._scratch.steps[0]) / int(self._search.last_step[0]), 1)
        return 1 - exp2(-self._limits_tried - spent)

    def guarantee(self, opener: str, extra_effort: float) -> Guarantee:
        """Once a tree is found, each lower limit of turns gets the `extra_effort`."""
        self.forget()
        allowed, too_few, undecided = self._layout.game.max_guesses, 0, set()
        for turns in count(allowed):
            verdict, best = self.tree_within(opener, turns, self._effort)
            if verdict == FAILS:
                too_few = turns
            elif verdict == UNDECIDED:
                undecided.add(turns)
            if best or len(undecided) == _MOST_UNDECIDED:
                break
        while best and (turns := _worst(best) - 1) > too_few and turns not in undecided:
            verdict, tree = self.tree_within(opener, turns, extra_effort)
            if tree is None:
                too_few = turns if verdict == FAILS else too_few
                break
            best = tree
        fewest = _worst(best) if best else None
        always_wins = True if fewest and fewest <= allowed else False if too_few >= allowed else None
        return Guarantee(always_wins, fewest, fewest == too_few + 1, best)


def _worst(tree: Tree) -> int:
    return int(tree.nodes["turn"][-1])


def find_guarantees(
    layout: Layout,
    openers: Sequence[str],
    effort: float = DEFAULT_EFFORT,
    extra_effort: float = 1,
    threads: int = 1,
    progress: Progress | None = None,
) -> Iterator[Guarantee]:
    guarantor = one_per_thread(lambda: Guarantor(layout, effort))

    def settle(opener: str) -> Guarantee:
        with meter.working(1, guarantor().share_done):
            return guarantor().guarantee(opener, extra_effort)

    with Meter(len(openers), progress) as meter:
        yield from map_in_threads(settle, openers, threads, max(_ANSWERS_AHEAD // len(layout.positions), 8))
