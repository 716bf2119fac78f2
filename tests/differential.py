"""Seeded games of rhyming families, on which every search is compared with `brute_force.py`."""

import math
import random
from collections import defaultdict
from dataclasses import fields, replace
from functools import cache
from itertools import combinations

import numpy as np

from puzzlemill.wordle.engine.packed import IMPOSSIBLE
from puzzlemill.wordle.game import Game, lay_out
from puzzlemill.wordle.strategies.guarantees import find_guarantees
from puzzlemill.wordle.strategies.least_guesses import Searcher
from puzzlemill.words.sources.packaged import packaged_entries
from tests.brute_force import BruteForce

MODES = ("normal", "hard", "strict")


@cache
def list_families(differing_count):
    """The legal words, and the large sets of them that differ only in `differing_count` letters."""
    words, families = sorted(packaged_entries("wordle_guesses", "en")), defaultdict(list)
    for word in words:
        for indices in combinations(range(5), differing_count):
            families["".join("_" if index in indices else word[index] for index in range(5))].append(word)
    return words, [family for family in families.values() if len(family) >= 7 * differing_count**2]


def generate_game(seed, answer_range=(25, 55), guess_range=(150, 400), differing_count=1):
    """Consecutive seeds cycle through the modes."""
    rng, (words, families) = random.Random(seed), list_families(differing_count)
    answer_count, answers, guesses = rng.randint(*answer_range), set(), set()
    while len(answers) < answer_count:
        # Families that share letters stay together after most guesses, which makes the search deep.
        shared = set(rng.choice(sorted(answers))) if answers else set()
        family = max(rng.sample(families, rng.choice((1, 20))), key=lambda f: len(shared & set(f[0])))
        answers |= set(rng.sample(family, rng.randint(5, min(len(family), 12 * differing_count))))
        guesses |= set(family)
    answers = sorted(rng.sample(sorted(answers), answer_count))
    others = [*sorted(guesses - set(answers)), *rng.sample(words, guess_range[1])]
    guesses = list(dict.fromkeys([*answers, *others]))[: rng.randint(*guess_range)]
    # The larger weights do not fit in a lane's 15 bits.
    weight_choices = rng.choice([(1,), (1, 1, 2, 4, 9), (1, 30, 1000), range(1, 2**24), (1, 2, 2**20, 2**22)])
    weights = np.array([rng.choice(weight_choices) for _ in answers], float)
    return Game(sorted(guesses), answers, weights, MODES[seed % 3], rng.choice((4, 4, 5, 5, 6, 6, 8)))


def lower_thresholds(layout, rng):
    """So that small sets take the paths of large ones."""
    lowered = {field.name: rng.randint(2, 12) for field in fields(layout.packed.thresholds)}
    lowered["pairwise_scan"] = max(lowered["pairwise_scan"], lowered["large_set"])
    lowered["doubtful_width"] = rng.randint(1, 3)
    thresholds = replace(layout.packed.thresholds, **lowered)
    return replace(layout, packed=replace(layout.packed, thresholds=thresholds))


def build_brute_force(layout):
    game, units = layout.game, layout.packed.weight
    assert np.allclose(units / units.sum(), game.weights[layout.positions] / game.weights.sum(), 0, 1e-9)
    weights = {game.answers[index]: int(unit) for index, unit in zip(layout.positions, units, strict=True)}
    return BruteForce(game.guesses, weights, game.mode)


def compute_tree_cost(layout, tree):
    return math.inf if tree is None else int(tree.nodes["turn"][tree.won_at] @ layout.packed.weight)


def find_mismatches(game, seed, opener_count=None, is_lowered=False, known_costs=None):
    """Yield (query, opener, actual, expected). One searcher takes all queries, in shuffled order.

    `known_costs` caches the brute force's results by (opener, turns), for a process that cannot compile it.
    """
    rng = random.Random(seed)
    layout = lay_out(game, rng.sample(game.guesses, len(game.guesses)))
    layout = lower_thresholds(layout, random.Random(seed)) if is_lowered else layout
    get_brute_force, searcher = cache(lambda: build_brute_force(layout)), Searcher(layout, memo_mb=1)
    known_costs = {} if known_costs is None else known_costs

    def compute_cost(*query):
        if query not in known_costs:
            known_costs[query] = get_brute_force().compute_cost(*query)
        return known_costs[query]

    openers = rng.sample(game.guesses, opener_count or len(game.guesses))
    costs = {opener: compute_cost(opener, game.max_guesses) for opener in openers}
    for opener, cost in costs.items():
        query = rng.choice(("tree", "cost", "cutoff", "bound"))
        if query == "tree":
            actual, expected = compute_tree_cost(layout, next(searcher.trees([opener]))), cost
        elif query == "bound":
            actual = min(searcher.quick_bound(opener, rng.randint(3, 10)), IMPOSSIBLE)
            expected = min(actual, cost)
        else:
            offset = rng.choice((0, 1, rng.randint(-layout.units // 9, layout.units // 9)))
            cutoff = IMPOSSIBLE if query == "cost" else min(cost + offset, IMPOSSIBLE)
            actual, expected = searcher.cost_under(opener, cutoff), cost if cost < cutoff else None
        if actual != expected:
            yield query, opener, actual, expected
    openers = openers[: max(len(openers) // 20, 1)]
    for opener, guarantee in zip(openers, find_guarantees(layout, openers), strict=True):
        fewest = next(turns for turns in range(1, 64) if compute_cost(opener, turns) < math.inf)
        if guarantee[:3] != (expected := (fewest <= game.max_guesses, fewest, True)):
            yield "guarantee", opener, guarantee[:3], expected
