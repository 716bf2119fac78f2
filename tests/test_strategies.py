import math
import os
import subprocess
import sys
from dataclasses import replace

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.engine.least_cost import search_nodes
from puzzlemill.wordle.engine.packed import GUESS_BITS, GUESS_MASK
from puzzlemill.wordle.engine.scan import scan
from puzzlemill.wordle.engine.scratch import make_scratch
from puzzlemill.wordle.game import Game, lay_out
from puzzlemill.wordle.multi_board.simulation import Opening
from puzzlemill.wordle.multi_board.strategy import Effort, Player
from puzzlemill.wordle.openers.depth_entropy import depth_entropies
from puzzlemill.wordle.openers.openings import rank_openings
from puzzlemill.wordle.openers.rankings import choose_openers
from puzzlemill.wordle.openers.splits import measure_splits
from puzzlemill.wordle.playing.situation import rank_guesses
from puzzlemill.wordle.strategies.greedy import greedy_trees
from puzzlemill.wordle.strategies.guarantees import find_guarantees
from puzzlemill.wordle.strategies.least_guesses import Searcher
from puzzlemill.wordle.strategies.simulation import score_trees, tree_frame
from puzzlemill.wordle.strategies.tree_games import games_of
from puzzlemill.wordle.strategies.verification import verify_tree
from puzzlemill.words.spelling import Spelling
from tests import obvious

MODES = ("normal", "hard", "strict")


def make_game(weights, extra, mode, max_guesses=6):
    answers, guesses = sorted(weights), sorted({*weights, *extra})
    game = Game(guesses, answers, np.array([weights[word] for word in answers], float), mode, max_guesses)
    return game, obvious.Wordle(guesses, weights, mode)


@st.composite
def games(draw, most=10):
    """Random words, and a family that differs in one letter, where hard mode sets its traps."""
    words = st.text("abcdefg", min_size=4, max_size=4)
    stem, place = draw(words), draw(st.integers(0, 3))
    family = {
        stem[:place] + letter + stem[place + 1 :] for letter in draw(st.sets(st.sampled_from("abcdefg")))
    }
    answers = sorted(family | draw(st.sets(words, min_size=1, max_size=most - 5)))
    weight = st.sampled_from(draw(st.sampled_from([(1,), (0, 1), (0, 0.001, 0.3, 1, 7)])))
    weights = {word: draw(weight) for word in answers} | {answers[0]: 1}
    return make_game(
        weights, draw(st.sets(words, max_size=6)), draw(st.sampled_from(MODES)), draw(st.integers(1, 5))
    )


def large_game(seed, mode, weighted, answers=150, length=4, letters="abcdefgh"):
    rng = np.random.default_rng(seed)
    words = list(dict.fromkeys("".join(rng.choice(list(letters), length)) for _ in range(answers + 60)))
    weights = {
        word: rng.choice([0.0001, 0.2, 1, rng.random()]) if weighted else 1 for word in words[:answers]
    }
    return make_game(weights, [*words, "z" * length, "z" * (length - 1) + "a"], mode, 12)


def played(layout, tree):
    return dict(games_of(tree_frame(layout, tree, "", ""))["answer", "guesses"].iter_rows())


def cost(twin, layout, tree):
    if tree is None:
        return math.inf
    paths, game = played(layout, tree), layout.game
    text = "\n".join(map(",".join, paths.values()))
    assert not verify_tree(
        text, Spelling(), game.guesses, twin.answers, game.mode, game.max_guesses
    ).overlong_lines
    return sum(twin.weights[answer] * len(guesses) for answer, guesses in paths.items())


@given(games())
def test_splits(pair):
    game, twin = pair
    splits = measure_splits(game)
    for guess, split in zip(game.guesses, splits.tolist(), strict=True):
        groups = [group for group, _ in twin.branches(guess, twin.answers)]
        remaining = sum(twin.mass(group) * len(group) for group in groups) / twin.mass(twin.answers)
        assert split == pytest.approx(
            (twin.entropy(guess, twin.answers), remaining, max(map(len, groups)), len(groups)), abs=1e-9
        )


@given(games(), st.sampled_from([2, 3]))
def test_depth_entropy(pair, steps):
    game, twin = pair
    expected = [twin.depth_entropy(guess, steps) for guess in game.guesses[:4]]
    assert list(depth_entropies(lay_out(game), game.guesses[:4], steps, memo_mb=1)) == pytest.approx(
        expected, abs=1e-9
    )


@given(games(most=20))
def test_greedy(pair):
    game, twin = pair
    layout = lay_out(game)
    for opener, tree in zip(game.guesses[:3], greedy_trees(layout, game.guesses[:3], memo_mb=1), strict=True):
        assert played(layout, tree) == {answer: twin.greedy_game(opener, answer) for answer in twin.answers}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_entropy_bounds_hold_on_large_groups(mode, weighted):
    game, twin = large_game(1, mode, weighted)
    layout, openers = lay_out(game), ["zzzz", "zzza", game.guesses[40]]
    expected = [twin.depth_entropy(opener, 2) for opener in openers]
    assert list(depth_entropies(layout, openers, 2)) == pytest.approx(expected, abs=1e-9)
    paths = played(layout, next(greedy_trees(layout, ["zzza"])))
    assert all(paths[answer] == twin.greedy_game("zzza", answer) for answer in twin.answers[::15])


@settings(max_examples=250)
@given(games())
def test_optimal_equals_brute_force(pair):
    game, twin = pair
    layout = lay_out(game, order=game.guesses[::-1])
    expected = [twin.cost(opener, game.max_guesses) for opener in game.guesses]
    found = [cost(twin, layout, tree) for tree in Searcher(layout, memo_mb=1).trees(game.guesses)]
    assert found == pytest.approx(expected, rel=1e-8)
    narrow = [cost(twin, layout, tree) for tree in Searcher(layout, width=1, memo_mb=1).trees(game.guesses)]
    assert all(a >= b * (1 - 1e-8) for a, b in zip(narrow, expected, strict=True))
    assert [math.isinf(total) for total in narrow] == [math.isinf(total) for total in expected]


@given(games(), st.data())
def test_fixed_openings(pair, data):
    game, twin = make_game(pair[1].weights, pair[0].guesses, "normal", pair[0].max_guesses)
    words = data.draw(st.lists(st.sampled_from(game.guesses), min_size=2, max_size=3))
    layout, opener, best = lay_out(game), " ".join(words), twin.opening_cost(words, game.max_guesses)
    greedy = played(layout, next(greedy_trees(layout, [opener], memo_mb=1)))
    assert greedy == {answer: twin.greedy_game(opener, answer) for answer in twin.answers}
    for width in (None, 1000):
        tree = next(Searcher(layout, width, memo_mb=1).trees([opener]))
        assert cost(twin, layout, tree) == pytest.approx(best, rel=1e-8)


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_modes_that_restrict_guesses_refuse_a_fixed_opening(mode):
    layout = lay_out(make_game({"fight": 1, "light": 1}, [], mode)[0])
    with pytest.raises(InputError, match=f"fixed opening, which {mode} mode"):
        next(Searcher(layout).trees(["fight light"]))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_shortlists_and_large_sets_lose_no_better_guess(mode, weighted):
    """A width above the number of guesses is exact too, and makes no shortlist."""
    game, twin = large_game(4, mode, weighted, answers=500)
    layout, openers = lay_out(game), ["zzza", game.guesses[9], game.guesses[200]]
    whole = [Searcher(layout, 10_000).cost_under(opener) / layout.units for opener in openers]
    found = [cost(twin, layout, tree) / twin.mass(twin.answers) for tree in Searcher(layout).trees(openers)]
    assert found == pytest.approx(whole, rel=1e-7)


@numba.njit(_nrt=False)
def scan_every_answer(game, scratch, limit, found):
    return scan(game, scratch, np.int64(0), scratch.members[0], limit, found, len(found))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("answers", [60, 700])
def test_a_scan_lists_every_guess_under_the_limit_and_bounds_the_rest(answers, weighted):
    """The smaller set is compared in pairs, and the larger by a table."""
    game, _ = large_game(7, "normal", weighted, answers=answers, letters="abcdefghijkl")
    layout, found = lay_out(game), np.zeros(1000, np.int64)
    units = dict(zip(np.array(game.answers)[layout.positions], layout.packed.weight.tolist(), strict=True))
    lightest_first = sorted(units, key=units.get)
    losses = np.array(
        [
            layout.units
            - sum({obvious.feedback(guess, word): units[word] for word in lightest_first}.values())
            for guess in game.guesses
        ]
    )
    for limit in [0, *np.quantile(losses, [0, 0.01, 0.1, 0.5, 1], method="lower").tolist()]:
        scratch = make_scratch(layout.packed, 1)
        count = scan_every_answer(layout.packed, scratch, limit, found)
        listed = {entry & GUESS_MASK: entry >> GUESS_BITS for entry in found[:count].tolist()}
        assert listed == {guess: loss for guess, loss in enumerate(losses) if loss < limit}
        assert (scratch.min_collisions[: len(losses)] <= losses).all()


@pytest.mark.parametrize("mode", MODES)
def test_supersets_bound_no_opener_above_its_cost(mode):
    raised = 0
    for seed in range(12):
        rng = np.random.default_rng(seed)
        words = list(dict.fromkeys("".join(rng.choice(list("abcdefgh"), 2)) for _ in range(16)))
        weights = {word: int(rng.choice([1, 1, 2, 3, 7, 40])) for word in words[:11]} | {words[0]: 1}
        game, twin = make_game(weights, [*words, "az"], mode, max_guesses=(1, 3, 4, 4, 5, 6)[seed % 6])
        searcher, unaided = Searcher(lay_out(game), memo_mb=1), Searcher(lay_out(game), memo_mb=1)
        costs = {opener: twin.cost(opener, game.max_guesses) for opener in game.guesses}
        for opener, least in costs.items():
            bound = searcher.quick_bound(opener, least_group=3)
            assert bound <= least
            raised += bound > unaided.quick_bound(opener, least_group=99)
        # What they leave in the memo must not mislead the search, whatever its cutoff.
        for opener, least in costs.items():
            if least < math.inf:
                assert searcher.cost_under(opener, int(least)) is None
                assert searcher.cost_under(opener, int(least) + 1) == least
            else:
                assert searcher.cost_under(opener) is None
    assert raised >= 10


@pytest.mark.parametrize("mode", MODES)
def test_a_cutoff_changes_no_cost_of_a_large_game(mode):
    """Groups are raised by shares and by supersets only where there is a cutoff to reach."""
    layout = lay_out(large_game(5, mode, True, answers=300)[0])
    openers, searcher = layout.guesses[::40], Searcher(layout, memo_mb=1)
    for opener, least in zip(openers, map(Searcher(layout, 10_000).cost_under, openers), strict=True):
        assert searcher.quick_bound(opener) <= least
        assert [searcher.cost_under(opener, c) for c in (least * 99 // 100, least, least + 1)] == [
            None,
            None,
            least,
        ]


def test_progress_moves_within_one_opener(monkeypatch):
    monkeypatch.setattr("puzzlemill.kernels.threads.SECONDS_BETWEEN_REPORTS", 0.0005)
    layout, reports = lay_out(large_game(4, "normal", False, answers=1500)[0]), []
    list(Searcher(layout).trees([layout.guesses[9]], lambda done, total: reports.append(done / total)))
    assert reports == sorted(reports)
    assert reports[-1] == 1
    assert len({share for share in reports if 0 < share < 1}) >= 2


@pytest.mark.parametrize(
    ("mode", "weighted", "length"), [("normal", True, 4), ("hard", False, 4), ("hard", True, 7)]
)
def test_optimal_over_several_blocks_of_guesses(mode, weighted, length):
    game, twin = large_game(2, mode, weighted, answers=16, length=length, letters="abcdefghijklmnopqrstuvwxy")
    game = Game(game.guesses, game.answers, game.weights, mode, 4)
    layout = lay_out(game)
    assert len(game.guesses) > 64
    assert cost(twin, layout, next(Searcher(layout).trees(["z" * length]))) == pytest.approx(
        twin.cost("z" * length, 4)
    )


def test_guesses_that_split_alike_differ_in_hard_mode():
    answers = dict.fromkeys(["fight", "light", "might", "night", "sight", "wight"], 1)
    game, twin = make_game(answers, ["fizzy", "fuzzy", "lawns"], "hard")
    layout = lay_out(game)
    for openers, totals in ((["fizzy", "fuzzy"], [22, 17]), (["fuzzy", "fizzy"], [17, 22])):
        assert [cost(twin, layout, tree) for tree in Searcher(layout).trees(openers)] == totals


@pytest.mark.parametrize("width", [2, None])
@pytest.mark.parametrize(("mode", "weighted"), [("normal", False), ("hard", True)])
def test_trees_depend_on_neither_memo_nor_threads(mode, weighted, width):
    game, _ = large_game(3, mode, weighted, answers=400)
    layout, openers = lay_out(game), game.guesses[::40]
    alone = [played(layout, next(Searcher(layout, width, threads=2).trees([opener]))) for opener in openers]
    shared = Searcher(layout, width, threads=3, memo_mb=1).trees(openers[::-1])
    assert [played(layout, tree) for tree in shared][::-1] == alone


def test_scores_count_failures_weights_and_the_scored_words():
    weights = {"fight": 4, "light": 3, "might": 2, "night": 1}
    layout = lay_out(make_game(weights, [], "hard", max_guesses=3)[0])
    trees = [("fight", next(greedy_trees(layout, ["fight"]))), ("light", None)]
    rows, kept = score_trees(layout, "lookahead", trees, {"fight", "light", "night"}, keep=5)
    assert rows.row(0)[2:] == (
        "fight",
        "played",
        7,
        pytest.approx(7 / 3),
        (4 + 6 + 4) / 8,
        4,
        1,
        [1, 1, 0, 1],
        None,
        1 / 8,
    )
    assert rows.row(1)[2:] == ("light", "not_found", *[None] * 8)
    assert kept["guess"].to_list() == list(weights)


def test_a_short_ranking_is_filled_from_the_one_before():
    assert choose_openers(3, ["zebra"], [["c"], ["d", "c", "b", "a"]]) == ["b", "c", "d", "zebra"]


def test_recursive_kernel_survives_a_warm_cache():
    script = "from tests.test_strategies import *; test_guesses_that_split_alike_differ_in_hard_mode()"
    test_guesses_that_split_alike_differ_in_hard_mode()
    subprocess.run([sys.executable, "-c", script], check=True)


def test_kernels_run_as_plain_python():
    command = [sys.executable, "-c", "from tests.test_strategies import *; play_in_plain_python()"]
    subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, check=True)


def play_in_plain_python():
    assert not hasattr(search_nodes, "py_func")
    for mode, weighted in (("normal", False), ("hard", True)):
        game, twin = large_game(2, mode, weighted, answers=12, letters="abcde")
        layout = lay_out(replace(game, max_guesses=4))
        best = next(Searcher(layout, memo_mb=1).trees(["zzza"]))
        assert cost(twin, layout, best) == pytest.approx(twin.cost("zzza", 4))
        greedy = played(layout, next(greedy_trees(layout, ["zzza"], memo_mb=1)))
        assert greedy == {answer: twin.greedy_game("zzza", answer) for answer in twin.answers}
        assert next(find_guarantees(layout, ["zzza"])).turns == twin.fewest_turns("zzza")
        assert next(depth_entropies(layout, ["zzza"], 2)) == pytest.approx(twin.depth_entropy("zzza", 2))
    game = replace(game, mode="normal")
    (pair,) = rank_openings(lay_out(game, order=rank_guesses(game)["word"].to_list()), 2, 1, 1)["words"]
    assert len(twin.opening_groups(pair)) == len(twin.answers)
    player, answers = Player(game, effort=Effort(3, 5)), list(twin.answers[:2])
    numbers = Opening(player, "zzza").play(list(map(player.answers.index, answers)))
    assert [game.guesses[n] for n in numbers] == obvious.SeveralBoards(twin, 3, 5).game(["zzza"], answers)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_code_ranks_and_relaxation_change_no_cost(mode, weighted):
    """The groups are large enough for guesses to have more codes than are ranked."""
    layout = lay_out(large_game(6, mode, weighted, answers=1100, length=5, letters="abcdefghijklmnopqr")[0])

    def find_costs(**thresholds):
        packed = replace(
            layout.packed, thresholds=replace(layout.packed.thresholds, long_queue=3, **thresholds)
        )
        searcher = Searcher(replace(layout, packed=packed), memo_mb=4)
        costs = [searcher.cost_under(opener) for opener in ("zzzza", *layout.guesses[::80])]
        return costs, int(searcher._scratch().steps[0])

    expected, plain_steps = find_costs(ranked_scan=9999, relaxed_group=9999)
    for thresholds in (
        {"ranked_scan": 4, "pairs_before_ranking": 1, "relaxed_group": 9999},
        {"ranked_scan": 9999, "relaxed_group": 4, "superset_ratio": 99},
    ):
        costs, steps = find_costs(**thresholds)
        assert costs == expected
        assert steps != plain_steps
