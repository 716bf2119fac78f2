import polars as pl
import pytest

from puzzlemill.wordle.openers.rankings import rank_simulations
from puzzlemill.wordle.openers.recommendation import recommend
from puzzlemill.wordle.schemas import BEST_OPENER, SIMULATIONS

GREEDY = [("greedy", "cat", "played", 2.0, 1), ("greedy", "dog", "played", 2.5, 0)]
OPTIMAL = [("optimal", "pig", "proven", 2.5, 0), ("optimal", "cat", "impossible", None, None)]
EVERY = [*OPTIMAL, ("optimal", "dog", "proven", 2.6, 0)]
PROOF = [("pig", "best"), ("cat", "worse"), ("dog", "worse")]


@pytest.mark.parametrize(
    ("played", "proof", "is_all_scored", "expected", "words"),
    [
        (GREEDY, [], True, ("dog", "greedy", 2.5, 2, False), "best of the 2 openers tried, and not proven"),
        (GREEDY[:1], [], True, ("cat", "greedy", 2.0, 1, False), "and 1 lost. It is the only opener tried"),
        (GREEDY + OPTIMAL, [], True, ("pig", "optimal", 2.5, 2, False), "not proven the best of all"),
        (
            GREEDY + OPTIMAL,
            PROOF,
            True,
            ("pig", "optimal", 2.5, 3, True),
            "is proven the best of all 3 openers",
        ),
        (EVERY, [], True, ("pig", "optimal", 2.5, 3, True), "Open with PIG: 2.5000 guesses on average"),
        (EVERY, PROOF, False, ("pig", "optimal", 2.5, 3, False), "not proven"),
        (
            [*OPTIMAL, ("optimal", "cat dog", "proven", 3.0, 0)],
            [],
            True,
            ("pig", "optimal", 2.5, 3, False),
            "not proven",
        ),
        (OPTIMAL[1:], [], True, None, ""),
    ],
)
def test_the_verdict(played, proof, is_all_scored, expected, words):
    rows = pl.DataFrame(
        played, ["strategy", "opener", "status", "expected_guesses", "failures"], orient="row"
    )
    bounds = pl.DataFrame(proof, {"opener": pl.String, "status": pl.String}, orient="row")
    simulations = rank_simulations(SIMULATIONS.conform(rows, may_lack=True))
    found = recommend(simulations, BEST_OPENER.conform(bounds, may_lack=True), 3, is_all_scored)
    assert [row[:5] for row in found.rows()] == ([expected] if expected else [])
    assert all(words in verdict for verdict in found["verdict"])


@pytest.mark.parametrize(
    ("greedy_failures", "opener", "expected_text"),
    [
        (0, "cat", "2.9000 guesses on average with greedy play. It is the only"),
        (
            1,
            "pig",
            "2.5000 guesses on average with optimal play and no turn limit, and 2 lost. "
            "No strategy tried always wins, and this one has a 0.00012% chance of losing. "
            "It is the best of the 2 openers tried",
        ),
    ],
)
def test_an_impossible_opener_is_recommended_only_if_no_play_always_wins(
    greedy_failures, opener, expected_text
):
    impossible = {"strategy": "optimal", "status": "impossible", "failures": 2, "loss_probability": 1.234e-6}
    greedy = {"strategy": "greedy", "opener": "cat", "status": "played", "expected_guesses": 2.9}
    rows = [
        impossible | {"opener": "dog", "unlimited_expected_guesses": 2.6},
        impossible | {"opener": "pig", "unlimited_expected_guesses": 2.5},
        greedy | {"failures": greedy_failures},
    ]
    simulations = rank_simulations(pl.DataFrame(rows, SIMULATIONS.schema))
    assert simulations.filter(strategy="optimal")["opener"].to_list() == ["pig", "dog"]
    found = recommend(simulations, BEST_OPENER.read(), 3, True)
    assert found["opener"].item() == opener
    assert expected_text in found["verdict"].item()
