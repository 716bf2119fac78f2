"""The backtest: what each day may know, how it is played, and what it promises."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import puzzlemill
from puzzlemill.wordle import summaries
from puzzlemill.wordle.answers.backtest import Backtest
from puzzlemill.wordle.answers.forecast import Forecaster
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.playing.advice import advise
from puzzlemill.wordle.playing.analyzer import Analyzer
from puzzlemill.wordle.rules import Clue
from puzzlemill.wordle.schemas import BACKTEST
from tests import obvious
from tests.projects import ANSWERS, EXTRA_GUESSES
from tests.test_forecast import assign_dates
from tests.test_loss_probability import build_project

LISTED = sorted(ANSWERS.split())
GAME = Game(sorted({*LISTED, *EXTRA_GUESSES.split()}), LISTED, np.linspace(1, 2, len(LISTED)))
# From a Monday. FUZZY is unlisted, QAJAQ is no guess, and two answers come back.
PLAYED = "light catch slate might fuzzy light patch qajaq crane sight catch stale watch night"
HISTORY = assign_dates(PLAYED.split())


def build_backtest(record, weight, opener):
    weight_of = dict(zip(GAME.answers, GAME.weights, strict=True))
    columns = {"word": GAME.guesses, "answer_weight": [weight_of.get(word) for word in GAME.guesses]}
    return Backtest(
        GAME, Forecaster(pl.DataFrame(columns).with_columns(features=None), weight), record, opener
    )


@pytest.mark.parametrize("weight", ["auto", None, 0.5])
def test_changing_a_later_answer_changes_no_earlier_row(weight):
    rows = list(build_backtest(HISTORY, weight, None).play(HISTORY))
    for index in (3, 7, 9):
        changed = [*HISTORY[:index], (HISTORY[index][0], "match"), *HISTORY[index + 1 :]]
        other = list(build_backtest(changed, weight, None).play(changed, threads=2))
        assert other[:index] == rows[:index]
        assert other[index].guesses[:1] == rows[index + 1].guesses[:1]
        assert [row.probability for row in other[index + 1 :]] != [
            row.probability for row in rows[index + 1 :]
        ]


def test_an_unset_weight_is_zero_until_the_morning_after_the_first_repeat():
    unset, zero, auto = (
        [row.probability for row in build_backtest(HISTORY, weight, "slate").play(HISTORY)]
        for weight in (None, 0, "auto")
    )
    assert unset == zero[:6] + auto[6:]
    assert zero[5] == zero[10] == 0 < unset[10]


def test_a_replayed_day_follows_that_mornings_advice():
    rows = list(build_backtest(HISTORY, 0, None).play(HISTORY))
    for index, row in enumerate(rows):
        fresh = GAME.weights * ~np.isin(LISTED, [word for _, word in HISTORY[:index]])
        morning = replace(GAME, weights=fresh / fresh.sum(), weights_before_past=GAME.weights)
        assert row.probability == pytest.approx(
            dict(zip(LISTED, morning.weights, strict=True)).get(row.answer, 0)
        )
        clues = [Clue(guess, obvious.feedback(guess, row.answer)) for guess in row.guesses]
        for turn in range(row.date.weekday() > 0, len(clues)):
            assert advise(Analyzer(morning), clues[:turn]).suggestions[0].word == row.guesses[turn]
        if row.answer == "qajaq":
            assert row[2:] == (0, [], None, False, None)
        else:
            assert (row.guesses[-1], row.turns, row.solved) == (row.answer, len(clues), len(clues) <= 6)


@pytest.mark.parametrize("opener", ["slate", "fuzzy"])
def test_the_promise_is_the_mean_over_that_days_possible_answers(opener):
    date = HISTORY[6][0]
    records = ([*HISTORY[:6], (date, answer)] for answer in LISTED)
    days = [next(build_backtest(record, "auto", opener).play(record[-1:])) for record in records]
    expected = sum(day.probability * day.turns for day in days)
    assert [day.expected_guesses for day in days] == pytest.approx([expected] * len(days))


@pytest.mark.parametrize(
    ("pair_count", "note"),
    [(1, "(too few days to compare)"), (15, f"± {1.25 / 29**0.5:.3f} (standard error)")],
)
def test_the_summary_compares_promised_with_achieved(pair_count, note):
    rows = [(HISTORY[0][0], "light", 0.1, [], turns, True, promise) for turns, promise in [(2, 3), (5, 3.5)]]
    rows = [*rows * pair_count, (HISTORY[1][0], "qajaq", 0, [], None, False, None)]
    lines = list(summaries.backtest(pl.DataFrame(rows, BACKTEST.schema, orient="row")))
    assert lines[0][1].endswith(", 1 lost (1 to an answer that is no legal guess)")
    assert lines[1][1] == f"promised 3.250, achieved 3.500 {note}"


def test_with_nyt_weights_a_day_has_that_mornings_forecast_and_list(tmp_path):
    past_answers = {"file": "past.csv", "weight": "auto", "before": "2024-01-02"}
    answers = {"dictionary": "answers", "plausible": True}
    settings = {
        "weights": "nyt",
        "answers": answers,
        "backtest": {"to": "2024-01-02", "opener": "crane"},
        "simulate": {"optimal": ["crane"]},
    }
    read_table = build_project(tmp_path, max_guesses=10, past_answers=past_answers, **settings)
    [forecast] = tmp_path.rglob("forecast.parquet")
    day = read_table("backtest").row(-1, named=True)
    # FIGHT is not in the answers' dictionary.
    assert (day["answer"], day["probability"]) in pl.read_parquet(forecast).filter(word="fight").rows()
    assert day["probability"] > 0
    weights = dict(read_table("answers")["word", "weight"].rows())
    assert weights["fight"] > 0
    assert puzzlemill.suggest(config=tmp_path / "config.yaml").answers == pytest.approx(weights)
    promises = dict(read_table("simulations")["opener", "expected_guesses"].rows())
    assert day["expected_guesses"] == pytest.approx(promises[day["guesses"][0]])
