import itertools
import math
from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from puzzlemill import Artifacts
from puzzlemill.wordle.game import lay_out
from puzzlemill.wordle.openers.rankings import rank_proof, select_leading_openers
from puzzlemill.wordle.settings import Simulate
from puzzlemill.wordle.strategies.best_opener import prove_best_openers
from tests.projects import build_directly, configure
from tests.test_commands import TWIN
from tests.test_strategies import games, make_game


def rank_costs(costs, count):
    """Return (rank, opener) for the best `count` with ties, in order."""
    ranks = [(1 + sum(other < cost for other in costs.values()), opener) for opener, cost in costs.items()]
    return sorted((rank, opener) for rank, opener in ranks if rank <= count and costs[opener] < math.inf)


@settings(max_examples=120)
@given(games(), st.sampled_from([(1,), (1, 2, 3), (6, 10, 15, 21)]), st.sampled_from([1, 2, 4, 50]))
def test_ranking_from_shards_equals_brute_force(pair, counts, count):
    weights = dict(zip(pair[0].answers, itertools.cycle(counts)))
    game, twin = make_game(weights, pair[0].guesses, pair[0].mode, pair[0].max_guesses)
    layout = lay_out(replace(game, weights=game.weights / game.weights.sum()))
    shards = pl.concat(prove_best_openers(layout, game.guesses[start::2], count, 2, 1) for start in (0, 1))
    proof = rank_proof(shards, len(game.answers), count)
    costs = {opener: twin.cost(opener, game.max_guesses) for opener in game.guesses}
    expected = rank_costs(costs, count)
    assert proof.drop_nulls("rank")["rank", "opener"].rows() == expected
    total_weight, is_uniform = sum(weights.values()), len(set(weights.values())) == 1
    for index, (opener, status, bound, total, rank) in enumerate(proof.iter_rows()):
        if rank:
            assert status == ("best" if index == 0 else "tied" if rank == 1 else "worse")
            assert bound == pytest.approx(costs[opener] / total_weight)
            assert total == (costs[opener] / counts[0] if is_uniform else None)
        elif len(expected) < count:
            assert (status, bound, costs[opener]) == ("impossible", None, math.inf)
        else:
            assert status == "worse"
            assert costs[expected[-1][1]] < bound * total_weight <= costs[opener] + 1e-9
    if not expected:
        expected = rank_costs({opener: twin.cost(opener, 20) for opener in game.guesses}, count)
    assert set(select_leading_openers(shards, count)) == {opener for _, opener in expected}


@pytest.mark.parametrize(
    ("value", "count"), [(True, 1), ("yes", 1), (False, 0), ("false", 0), (100, 100), ("7", 7)]
)
def test_best_opener_is_a_count_or_a_boolean(value, count):
    assert Simulate(best_opener=value).best_opener == count


@pytest.mark.parametrize("value", [-1, 2.5, "salet", ["salet"]])
def test_best_opener_rejects_other_values(value):
    with pytest.raises(ValidationError, match="best_opener"):
        Simulate(best_opener=value)


def test_the_verdict_states_the_risk_when_no_opener_always_wins(project):
    configure(project, "wordle.five.simulate", {"best_opener": True})
    configure(project, "wordle.five.max_guesses", 2)
    build_directly(project)
    artifacts = Artifacts(project / "artifacts")
    proof, simulations, played, verdict = (
        artifacts.table(name, "five").collect()
        for name in ("best_opener", "simulations", "games", "recommendation")
    )
    cost, opener = min((TWIN.cost(opener, 20), opener) for opener in TWIN.guesses)
    # Two turns win one answer for each feedback, if the second guess is always a possible answer.
    lost = played.filter(opener=opener, solved=False)
    assert len(lost) >= len(TWIN.answers) - len(list(TWIN.branches(opener, TWIN.answers))) > 0
    assert set(proof["status"]) == {"impossible"}
    columns = "opener", "status", "expected_guesses", "unlimited_expected_guesses", "loss_probability"
    expected_guesses = pytest.approx(cost / len(TWIN.answers))
    loss_probability = pytest.approx(len(lost) / len(TWIN.answers))
    assert simulations[columns].row(0) == (opener, "impossible", None, expected_guesses, loss_probability)
    assert verdict["opener", "expected_guesses", "failures"].row(0) == (opener, expected_guesses, len(lost))
    assert "chance of losing. It is proven the best of all" in verdict["verdict"].item()


def test_a_sharded_run_publishes_the_ranked_openers_and_their_simulations(project):
    configure(project, "wordle.five.simulate", {"best_opener": 5})
    configure(project, "wordle.five.shard_size", 20)
    build_directly(project)
    artifacts = Artifacts(project / "artifacts")
    proof, simulations = (artifacts.table(name, "five").collect() for name in ("best_opener", "simulations"))
    costs = {opener: TWIN.cost(opener, 6) for opener in TWIN.guesses}
    expected = [(rank, opener, costs[opener]) for rank, opener in rank_costs(costs, 5)]
    assert proof.drop_nulls("rank")["rank", "opener", "least_total"].rows() == expected
    assert simulations["opener", "total_guesses"].rows() == [row[1:] for row in expected]
