"""`recommendation.loss_probability`, against playing every legal word by the tree and by `suggest`."""

import polars as pl
import pytest

import puzzlemill
from benchmarks.runs import from_files, write_config
from tests import obvious
from tests.projects import build_directly

LISTED = "batch catch hatch crane light might"
UNLISTED = "latch match patch watch natch ratch fight night right sight tight wight bight crate craze crave"


def build_project(directory, **settings):
    (directory / "answers.txt").write_text("\n".join(LISTED.split()))
    (directory / "guesses.txt").write_text("\n".join(UNLISTED.split()))
    (directory / "past.csv").write_text("date,word\n2024-01-01,catch\n2024-01-02,fight\n2024-01-03,zzzzz\n")
    game = {"guesses": "guesses", "answers": "answers", "depth": None, "simulate": {"optimal": 3}, **settings}
    dictionaries = from_files(answers="answers.txt", guesses="guesses.txt")
    write_config(directory, {"dictionaries": dictionaries, "wordle": {"g": game}})
    build_directly(directory)
    return lambda name: puzzlemill.Artifacts(directory / "artifacts").table(name).collect()


@pytest.mark.parametrize(
    "settings",
    [
        {"max_guesses": 4},
        {"max_guesses": 4, "mode": "hard"},
        {"max_guesses": 3, "past_answers": {"file": "past.csv", "weight": 0}},
    ],
)
def test_it_sums_the_forecast_over_the_lost_legal_words(tmp_path, settings):
    recommendation = build_project(tmp_path, weights="nyt", **settings)("recommendation").row(0, named=True)
    [forecast] = tmp_path.rglob("forecast.parquet")
    expected = 0
    for answer, probability in pl.read_parquet(forecast).iter_rows():
        guesses = [recommendation["opener"]]
        while guesses[-1] != answer:
            clues = [f"{guess}:{obvious.feedback(guess, answer)}" for guess in guesses]
            guesses.append(
                puzzlemill.suggest(clues, count=1, config=tmp_path / "config.yaml").suggestions[0].word
            )
        expected += probability * (len(guesses) > settings["max_guesses"])
    assert 0 < recommendation["loss_probability"] == pytest.approx(expected)


def test_without_nyt_weights_only_listed_answers_count(tmp_path):
    read_table = build_project(
        tmp_path, max_guesses=2, past_answers={"file": "past.csv", "weight": 1}, difficulty={}
    )
    recommendation = read_table("recommendation").row(0, named=True)
    assert 0 < recommendation["loss_probability"] == pytest.approx(recommendation["failures"] / 6)
    # FIGHT is a past answer that is legal but unlisted.
    assert read_table("difficulty")["word"].to_list() == sorted([*LISTED.split(), "fight"])
