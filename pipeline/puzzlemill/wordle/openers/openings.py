"""Ranking fixed openings of two or three words by the entropy of their feedbacks together."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import polars as pl

from puzzlemill.kernels.jit import Array
from puzzlemill.kernels.threads import Meter, Progress, map_in_threads, one_per_thread
from puzzlemill.wordle.engine.last_word import complete_opening, make_opening_tables
from puzzlemill.wordle.game import Layout
from puzzlemill.wordle.openers.splits import DECIMALS, measure_splits
from puzzlemill.wordle.schemas import OPENINGS

Words = tuple[int, ...]
# Triples are proved if no more pairs than this are left to complete for each unit of breadth.
_PAIRS_A_BREADTH = 50
# Bits by which a bound must miss before an opening is dropped: well above any error of summing.
_MARGIN = 1e-7


class _Leaders:
    """The best openings offered so far. Words are known by their places in code-point order."""

    def __init__(self, most: int) -> None:
        self.most, self.least_entropy = most, -np.inf
        self._entropies: dict[Words, float] = {}
        self._lock = threading.Lock()

    def offer(self, openings: Iterable[tuple[Words, float]]) -> None:
        with self._lock:
            self._entropies.update(openings)
            if len(self._entropies) >= self.most * (1 if self.least_entropy < 0 else 1.5):
                self._entropies = self.best()
                self.least_entropy = min(self._entropies.values())

    def best(self) -> dict[Words, float]:
        return dict(sorted(self._entropies.items(), key=lambda item: (-item[1], item[0]))[: self.most])


class _Completer:
    """Finds the last word for the first words of an opening. Here words are numbered by falling entropy."""

    def __init__(self, layout: Layout, threads: int, meter: Meter) -> None:
        game = self._game = layout.packed
        self._threads, self._meter = threads, meter
        self._rows = np.ascontiguousarray(game.codes[:, : len(layout.guesses)].T)
        self._mass, self._terms = game.mass.sum(), game.mass * np.log2(game.mass)
        self._all_bits = np.log2(self._mass) - self._terms.sum() / self._mass
        self.entropies = measure_splits(replace(layout.game, guesses=layout.guesses))["entropy"]
        self.number_at = np.array([layout.number_of[word] for word in layout.game.guesses])
        self._place_of = np.argsort(self.number_at)
        self._tables = one_per_thread(
            lambda: make_opening_tables(game, self._rows, self.entropies * self._mass)
        )

    def groups(self, words: Sequence[int]) -> tuple[Array, Array]:
        """Each answer's group, and the size of each group."""
        joint = np.zeros(self._rows.shape[1], np.int64)
        for word in words:
            joint = joint * (self._game.won + 1) + self._rows[word]
        _, group_of, sizes = np.unique(joint, return_inverse=True, return_counts=True)
        return group_of, sizes

    def _complete(self, words: Words, first: int, leaders: _Leaders) -> None:
        # The largest groups come first, as they rule a guess out soonest. Lone answers leave no residue.
        group_of, sizes = self.groups(words)
        members = np.argsort(group_of - sizes[group_of] * len(sizes)).astype(np.uint32)
        starts = np.concatenate([[0], np.sort(sizes[sizes > 1])[::-1].cumsum()])
        leasts = np.add.reduceat(self._terms[members[: starts[-1]]], starts[:-1])
        most, tables = (self._all_bits - leaders.least_entropy + _MARGIN) * self._mass, self._tables()
        found = complete_opening(self._game, tables, members, starts, leasts, first, most)
        if not found:
            return
        is_new = ~np.equal.outer(tables.guesses[:found], words).any(axis=1)
        last = self._place_of[tables.guesses[:found][is_new]]
        entropies = np.abs((self._all_bits - tables.residues[:found][is_new] / self._mass).round(DECIMALS))
        best, earlier = np.lexsort((last, -entropies))[: leaders.most], self._place_of[list(words)].tolist()
        openings = (tuple(sorted([*earlier, place])) for place in last[best].tolist())
        leaders.offer(zip(openings, entropies[best].tolist(), strict=True))

    def _each(self, beginnings: Sequence[Words], work: Callable[[Words], None], share: float) -> None:
        def metered(words: Words) -> None:
            with self._meter.working(share / len(beginnings)):
                work(words)

        deque(map_in_threads(metered, beginnings, self._threads), 0)

    def complete_freely(self, beginnings: Sequence[Words], leaders: _Leaders, share: float) -> None:
        self._each(beginnings, lambda words: self._complete(words, 0, leaders), share)

    def complete_in_order(self, beginnings: Sequence[Words], leaders: _Leaders, share: float) -> None:
        """With later words only, so that no opening is met twice."""

        def complete(words: Words) -> None:
            if self.entropies[[*words, words[-1] + 1]].sum() + _MARGIN >= leaders.least_entropy:
                self._complete(words, words[-1] + 1, leaders)

        self._each(beginnings, complete, share)


def _best_pairs(completer: _Completer, most: int, share: float) -> _Leaders:
    leaders = _Leaders(most)
    completer.complete_in_order([(word,) for word in range(len(completer.entropies) - 1)], leaders, share)
    return leaders


def _pairs_that_may_lead(entropies: Array, least_entropy: float, most: int) -> list[Words] | None:
    """The first two words of every triple whose entropies sum to enough, unless there are over `most`."""
    pairs: list[Words] = []
    next_two = entropies[:-1] + entropies[1:]
    for first, entropy in enumerate(entropies):
        seconds = first + 1 + np.flatnonzero(entropy + next_two[first + 1 :] + _MARGIN >= least_entropy)
        pairs += [(first, second) for second in seconds.tolist()]
        if len(pairs) > most:
            return None
    return pairs


def _best_triples(completer: _Completer, top: int, breadth: int) -> tuple[_Leaders, bool]:
    """With whether they are proved the best. Each round's result is exact, so threads do not change it."""
    leaders, most_pairs = _Leaders(top), breadth * _PAIRS_A_BREADTH
    pairs = _pairs_that_may_lead(completer.entropies, -np.inf, most_pairs)
    if pairs is None:
        # From the best pairs, exchange one word of a leading triple at a time until that finds nothing new.
        found, share = _Leaders(max(top, breadth)), 0.1
        done: set[Words] = set()
        fresh = set(_best_pairs(completer, breadth, share).best())
        while fresh:
            numbered = [tuple(completer.number_at[list(pair)].tolist()) for pair in sorted(fresh)]
            completer.complete_freely(numbered, found, share := share * 0.9)
            done |= fresh
            fresh = {tuple(pair) for triple in found.best() for pair in combinations(triple, 2)} - done
        leaders.offer(found.best().items())
        pairs = _pairs_that_may_lead(completer.entropies, leaders.least_entropy, most_pairs)
    if pairs is not None:
        completer.complete_in_order(pairs, leaders, 1)
    return leaders, pairs is not None


def rank_openings(
    layout: Layout,
    words: int,
    top: int,
    breadth: int,
    threads: int = 1,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """Rows of `OPENINGS`. The layout's guesses are in order of entropy."""
    with Meter(1, progress) as meter:
        completer = _Completer(layout, threads, meter)
        leaders, is_proven = (
            (_best_pairs(completer, top, 1), True) if words == 2 else _best_triples(completer, top, breadth)
        )
    shares, rows = layout.packed.mass / layout.packed.mass.sum(), []
    weight_of = dict(zip(layout.game.answers, layout.game.weights.tolist(), strict=True))
    for rank, (places, entropy) in enumerate(leaders.best().items(), 1):
        group_of, sizes = completer.groups(completer.number_at[list(places)].tolist())
        rows.append(
            {
                "rank": rank,
                "words": (named := [layout.game.guesses[place] for place in places]),
                # The order changes only which answers are won early.
                "opener": " ".join(sorted(named, key=lambda word: -weight_of.get(word, 0))),
                "entropy": entropy,
                "expected_remaining": round(float((shares * sizes[group_of]).sum()), DECIMALS),
                "worst_case": int(sizes.max()),
                "groups": len(sizes),
                "status": "proven" if is_proven else "found",
            }
        )
    return pl.DataFrame(rows, OPENINGS.schema)
