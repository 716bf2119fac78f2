"""The searches against brute force, on games that are large enough to nest subgames."""

import csv
import random

import numpy as np
import pytest

from puzzlemill.wordle.engine import scratch, subgame
from puzzlemill.wordle.game import Game, lay_out
from puzzlemill.wordle.strategies import guarantees, least_guesses
from tests import obvious
from tests.brute_force import BruteForce
from tests.differential import MODES, compute_tree_cost, find_mismatches, generate_game
from tests.interpreted import compare_small_game, find_unreached_lines, run_interpreted


@pytest.mark.parametrize("mode", MODES)
def test_brute_force_equals_the_plain_reference(mode):
    game = generate_game(5, (7, 7), (12, 12))
    weights = dict(zip(game.answers, (5, 1, 1, 9, 2, 1, 3), strict=True))
    brute_force, plain = BruteForce(game.guesses, weights, mode), obvious.Wordle(game.guesses, weights, mode)
    for turns in (2, 3, 4, 5):
        for opener in game.guesses:
            assert brute_force.compute_cost(opener, turns) == plain.cost(opener, turns)


# Seeds 0, 6 and 18 each give dozens of false costs if a scan queues the lanes beyond a subgame.
@pytest.mark.parametrize("seed", [*range(12), 16, 18, 20])
def test_searches_equal_brute_force(seed):
    game, known_costs = generate_game(seed), {}
    for is_lowered in (False, True):
        assert not list(find_mismatches(game, seed, 100, is_lowered, known_costs))


@pytest.mark.parametrize("seed", range(1, 6))
def test_stale_scratch_values_reach_no_result(seed, monkeypatch):
    """Every array that is not documented as initialised starts with random values."""
    game, rng = generate_game(seed), np.random.default_rng(seed)

    def randomise(owner, names, limit):
        for name in names.split():
            getattr(owner, name)[:] = rng.integers(0, limit, getattr(owner, name).shape)

    def make_scratch(packed, depths):
        memory = scratch.make_scratch(packed, depths)
        randomise(
            memory, "unrefuted queue facts stack word_sums hopeful spared lighter min_collisions yeses", 150
        )
        randomise(memory, "byte_sums row_offsets word_weights byte_weights", 150)
        randomise(memory, "rank_offsets rank_weights rank_sums distinct_codes code_tiles", 150)
        return memory

    def make_subgame(packed):
        outermost = memory = subgame.make_subgame(packed)
        while memory.inner:
            randomise(memory, "askers common open_rows open_count by_count starts slot_of kept", 150)
            randomise(
                memory.game, "codes weight guess_of answer_keys numbers letters fact_guesses code_ranks", 25
            )
            memory = memory.inner
        return outermost

    for module in (least_guesses, guarantees):
        monkeypatch.setattr(module, "make_scratch", make_scratch)
        monkeypatch.setattr(module, "make_subgame", make_subgame)
    assert not list(find_mismatches(game, seed, 40, is_lowered=True))


def test_trap_families_have_the_brute_force_figures(reference):
    directory = reference.parent / "cases" / "trap_families"
    counts, expected = (
        dict(list(csv.reader((directory / name).read_text().splitlines()))[1:])
        for name in ("answers.csv", "expected.csv")
    )
    guesses, answers = sorted((directory / "guesses.txt").read_text().split()), sorted(counts)
    layout = lay_out(Game(guesses, answers, np.array([float(counts[word]) for word in answers])))
    openers = random.Random(0).sample(guesses, len(guesses))
    trees = least_guesses.Searcher(layout).trees(openers)
    actual = {
        word: compute_tree_cost(layout, tree) / layout.units
        for word, tree in zip(openers, trees, strict=True)
    }
    assert actual == pytest.approx({word: float(figure or "inf") for word, figure in expected.items()})


@pytest.mark.parametrize("seed", range(3))
def test_searches_equal_brute_force_on_two_letter_families(seed):
    game, known_costs = generate_game(seed, (20, 30), differing_count=2), {}
    for is_lowered in (False, True):
        assert not list(find_mismatches(game, seed, 60, is_lowered, known_costs))


def test_queries_reach_every_size_dependent_branch():
    costs_by_seed = {seed: {} for seed in (57, 78, 80, 30, 73, 54, 1014, 1008)}
    for seed, known_costs in costs_by_seed.items():
        compare_small_game(seed, known_costs)
    # Every other line runs. These are early exits: a bound already refutes the set, or the steps are spent.
    assert run_interpreted(find_unreached_lines, costs_by_seed) == [
        ("least_cost", "return least, NO_GUESS"),
        ("turn_limit", "return UNDECIDED, width"),
        ("turn_limit", "return _conclude(scratch, search, key, check, size, fails, whole)"),
    ]
