"""Each check that a run makes must reject a corrupted result."""

from dataclasses import replace

import polars as pl
import pytest

from puzzlemill.wordle.engine.packed import IMPOSSIBLE
from puzzlemill.wordle.game import lay_out
from puzzlemill.wordle.openers.rankings import rank_proof
from puzzlemill.wordle.schemas import GUARANTEES
from puzzlemill.wordle.strategies import least_guesses
from puzzlemill.wordle.strategies.best_opener import prove_best_openers
from puzzlemill.wordle.strategies.consistency import check_feasibility, check_ranking, check_trees
from puzzlemill.wordle.strategies.errors import ConsistencyError
from puzzlemill.wordle.strategies.guarantees import Guarantor
from puzzlemill.wordle.strategies.least_guesses import Searcher
from puzzlemill.wordle.strategies.simulation import score_trees
from tests.test_strategies import make_game

WEIGHTS = {"fight": 6, "light": 5, "might": 4, "night": 3, "sight": 2, "wight": 1}
GAME, TWIN = make_game(WEIGHTS, ["fizzy", "fuzzy", "lawns"], "hard", max_guesses=4)
LAYOUT = lay_out(GAME)


def simulate(*openers):
    trees = Searcher(LAYOUT, memo_mb=1).trees(openers, may_exceed_limit=True)
    return score_trees(LAYOUT, "optimal", zip(openers, trees, strict=True), WEIGHTS, keep=9)


def set_value(frame, column, value, **row):
    is_row = pl.all_horizontal(pl.col(name) == key for name, key in row.items())
    return frame.with_columns(pl.when(is_row).then(pl.lit(value)).otherwise(column).alias(column))


def test_an_impossible_opener_has_the_figures_of_unlimited_play():
    simulations, trees = simulate("fight", "fuzzy")
    check_trees(GAME, WEIGHTS, trees, simulations, GUARANTEES.read())
    columns = "status", "expected_guesses", "unlimited_expected_guesses", "failures", "loss_probability"
    # After FIGHT, only the other five are legal, and they are guessed in order of weight.
    assert simulations[columns].rows() == [
        ("impossible", None, pytest.approx(TWIN.cost("fight", 20) / 21), 2, pytest.approx(3 / 21)),
        ("proven", pytest.approx(TWIN.cost("fuzzy", 4) / 21), None, 0, 0),
    ]


@pytest.mark.parametrize(
    ("opener", "column", "value", "message"),
    [
        ("fuzzy", "total_guesses", 16, "total_guesses is 16"),
        ("fuzzy", "expected_guesses", 2.5, "expected_guesses is 2.5"),
        ("fuzzy", "status", "impossible", "status is 'impossible'"),
        ("fight", "status", "proven", "longest game takes 6 turns"),
        ("fight", "unlimited_expected_guesses", 2.0, "unlimited_expected_guesses is 2.0"),
        ("fight", "loss_probability", 0.0, "loss_probability is 0.0"),
    ],
)
def test_replay_rejects_a_wrong_figure(opener, column, value, message):
    simulations, trees = simulate("fight", "fuzzy")
    with pytest.raises(ConsistencyError, match=f"internal error: .*{opener}.*{message}"):
        check_trees(
            GAME, WEIGHTS, trees, set_value(simulations, column, value, opener=opener), GUARANTEES.read()
        )


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (lambda tree: tree.head(-1), "'wight' is never guessed"),
        (lambda tree: set_value(tree, "guess", "lawns", node=1), "'lawns' at node 1 is illegal"),
        (lambda tree: set_value(tree, "guess", "bight", node=1), "'bight' at node 1 is illegal"),
        (lambda tree: set_value(tree, "feedback", "00000", node=1), "no answer reaches node 1"),
        (lambda tree: set_value(tree, "turn", 2, node=5), "node 5 states"),
        (lambda tree: tree.with_columns(opener=pl.lit("fuzzy")), "turn 1 does not play 'fuzzy'"),
    ],
)
def test_replay_rejects_a_wrong_tree(corrupt, message):
    simulations, tree = simulate("fight")
    with pytest.raises(ConsistencyError, match=message):
        check_trees(GAME, WEIGHTS, corrupt(tree), simulations, GUARANTEES.read())


def test_guarantees_must_agree_with_their_trees_and_the_simulations():
    simulations, tree = simulate("fight")
    guarantees = pl.DataFrame([("fight", False, 6, "proven")], GUARANTEES.schema, orient="row")
    tree = tree.with_columns(strategy=pl.lit("guarantee"))
    check_trees(GAME, WEIGHTS, tree, simulations, guarantees)
    check_feasibility(simulations, guarantees)
    with pytest.raises(ConsistencyError, match="turns is 5, but replay gives 6"):
        check_trees(GAME, WEIGHTS, tree, simulations, guarantees.with_columns(turns=5))
    with pytest.raises(ConsistencyError, match="always_wins is True"):
        check_feasibility(simulations, guarantees.with_columns(always_wins=True))


@pytest.mark.parametrize("error", [-0.001, 0.001, None])
def test_the_ranking_must_agree_with_the_simulations(error):
    simulations, _ = simulate(*GAME.guesses)
    ranking = rank_proof(prove_best_openers(LAYOUT, GAME.guesses, 1, 1, 1), len(WEIGHTS), 1)
    check_ranking(GAME, simulations, ranking)
    corrupted = ranking.with_columns(pl.col("least_expected") + pl.lit(error, pl.Float64))
    with pytest.raises(ConsistencyError, match="least_expected"):
        check_ranking(GAME, simulations, corrupted)


def test_a_cost_that_the_tree_does_not_have_is_rejected(monkeypatch):
    search_nodes = least_guesses.search_nodes

    def understate_costs(*arguments):
        tree, first, stop = arguments[4:7]
        result = search_nodes(*arguments)
        tree.nodes["cost"][first:stop] -= 1
        return result

    monkeypatch.setattr(least_guesses, "search_nodes", understate_costs)
    with pytest.raises(ConsistencyError, match="claimed a cost"):
        simulate("fuzzy")


def test_a_false_impossible_from_the_cost_search_is_rejected(monkeypatch):
    def fail_first_node(*arguments):
        tree, first = arguments[4:6]
        tree.nodes["cost"][first] = IMPOSSIBLE
        return first

    monkeypatch.setattr(least_guesses, "search_nodes", fail_first_node)
    layout = lay_out(replace(GAME, mode="normal"))
    with pytest.raises(ConsistencyError, match="the guarantee search found a tree"):
        next(Searcher(layout, memo_mb=1).trees(["fuzzy"]))
    with pytest.raises(ConsistencyError, match="the guarantee search found a tree"):
        prove_best_openers(layout, GAME.guesses, 1, 1, 1)


def test_a_false_impossible_from_the_guarantee_search_is_rejected(monkeypatch):
    monkeypatch.setattr(Guarantor, "refutes", lambda *_: True)
    with pytest.raises(ConsistencyError, match="the cost search found a tree"):
        simulate("fuzzy")


def test_a_lower_bound_above_a_known_strategy_is_rejected(monkeypatch):
    monkeypatch.setattr(Searcher, "quick_bound", lambda *_: IMPOSSIBLE)
    with pytest.raises(ConsistencyError, match="has a strategy of cost"):
        prove_best_openers(LAYOUT, ["lawns", "fuzzy"], 1, 1, 1)
