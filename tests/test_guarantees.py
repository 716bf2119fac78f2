from dataclasses import replace

import numba
import numpy as np
import pytest
from hypothesis import given, settings

from puzzlemill.wordle.engine.packed import GUESS_MASK
from puzzlemill.wordle.engine.refutations import exclude_refuted_guesses, is_refuted, reset_refutations
from puzzlemill.wordle.engine.scan import scan_for_small_groups
from puzzlemill.wordle.engine.scratch import make_scratch
from puzzlemill.wordle.game import lay_out
from puzzlemill.wordle.strategies.guarantees import find_guarantees
from tests.obvious import feedback, still_legal
from tests.test_strategies import MODES, cost, games, large_game, make_game, played

IGHT = dict.fromkeys(["bight", "fight", "light", "might", "night", "right", "sight", "tight"], 1)


def check(game, twin, openers):
    layout = lay_out(game)
    for opener, found in zip(openers, find_guarantees(layout, openers), strict=True):
        fewest = twin.fewest_turns(opener)
        assert found[:3] == (fewest <= game.max_guesses, fewest, True)
        assert cost(twin, replace(layout, game=replace(game, max_guesses=fewest)), found.tree) > 0
        assert {guesses[0] for guesses in played(layout, found.tree).values()} == {opener}


@settings(max_examples=150)
@given(games(most=14))
def test_fewest_turns_equal_brute_force(pair):
    check(*pair, pair[0].guesses[:5])


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("letters", ["abcdef", "abcdefghijkl"])
def test_fewest_turns_over_several_blocks_of_guesses(mode, letters):
    game, twin = large_game(5, mode, False, answers=45, length=3, letters=letters)
    check(replace(game, max_guesses=4), twin, ["zzz", "zza", *game.guesses[:60:20]])


@numba.njit(_nrt=False)
def spring_trap(game, scratch, guess, members, caught):
    reset_refutations(game, scratch, np.int64(0))
    exclude_refuted_guesses(game, scratch, np.int64(0), guess, members)
    for other in range(len(caught)):
        caught[other] = is_refuted(scratch, np.int64(0), other)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_trap_catches_only_guesses_that_leave_as_much_to_do_with_as_little(mode):
    game, twin = large_game(6, mode, True, answers=50, length=3, letters="abcde")
    layout, caught, others = lay_out(game), np.zeros(len(game.guesses), bool), 0
    scratch, answers = make_scratch(layout.packed, 1), [game.answers[at] for at in layout.positions]
    for guess in game.guesses[::2]:
        for group, legal in twin.branches(guess, twin.answers, twin.guesses):
            members = np.array([answers.index(word) for word in group[:3]], np.int32)
            spring_trap(layout.packed, scratch, layout.number_of[guess], members, caught)
            assert caught[layout.number_of[guess]]
            for other in np.array(game.guesses)[caught]:
                (pattern,) = {feedback(other, word) for word in group[:3]}
                assert set(still_legal(twin.guesses, other, pattern, mode)) <= set(legal)
                others += other != guess
    assert others > 20


@numba.njit(_nrt=False)
def list_small_groups(game, scratch, largest, found):
    return scan_for_small_groups(game, scratch, np.int64(0), scratch.members[0], largest, found, len(found))


def test_a_scan_for_small_groups_lists_every_such_guess():
    game, twin = large_game(6, "normal", True, answers=40)
    layout, found = lay_out(game), np.zeros(200, np.int64)
    sizes = [max(len(group) for group, _ in twin.branches(guess, twin.answers)) for guess in game.guesses]
    for largest in range(1, 42):
        count = list_small_groups(layout.packed, make_scratch(layout.packed, 1), largest, found)
        expected = [guess for guess, size in enumerate(sizes) if size <= min(largest, 39)]
        assert (found[:count] & GUESS_MASK).tolist() == expected


def test_a_family_is_a_trap_only_in_hard_mode():
    found = {
        mode: next(find_guarantees(lay_out(make_game(IGHT, ["flame", "barns"], mode)[0]), ["tight"]))[:3]
        for mode in ("normal", "hard")
    }
    assert found == {"normal": (True, 4, True), "hard": (False, 8, True)}


def test_a_fixed_opening_counts_its_turns():
    layout = lay_out(make_game(IGHT, ["flame", "barns", "fuzzy"], "normal", 3)[0])
    found = find_guarantees(layout, ["flame barns", "fuzzy flame barns"])
    assert [guarantee[:3] for guarantee in found] == [(True, 3, True), (False, 4, True)]


def test_spent_effort_is_no_verdict():
    game, twin = large_game(5, "normal", False, answers=45, length=3, letters="abcdefghijkl")
    layout = lay_out(replace(game, max_guesses=twin.fewest_turns("zzz")))
    assert next(find_guarantees(layout, ["zzz"], 1e-9, 0)) == (None, None, False, None)
    assert next(find_guarantees(layout, ["zzz"], 30, 0))[:3] == (True, layout.game.max_guesses, False)


def test_results_depend_on_neither_order_nor_threads():
    game, _ = large_game(3, "hard", False, answers=400)
    layout, openers = lay_out(replace(game, max_guesses=5)), game.guesses[::60]
    forwards, backwards = (
        [
            (found[:3], played(layout, found.tree))
            for found in find_guarantees(layout, order, 1, 0.001, threads)
        ]
        for order, threads in ((openers, 1), (openers[::-1], 3))
    )
    assert forwards == backwards[::-1]
