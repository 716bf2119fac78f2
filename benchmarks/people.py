"""How well `difficulty` predicts the New York Times' players, on the days fitted and on later ones."""

import datetime
import sys
from itertools import pairwise

import numpy as np
import polars as pl

from benchmarks.reference import reference
from puzzlemill.config.loading import default_config
from puzzlemill.wordle.answers.weights import likeliest
from puzzlemill.wordle.difficulty.rating import rate_answers
from puzzlemill.wordle.difficulty.settings import DifficultySettings
from puzzlemill.wordle.difficulty.vocabulary import read_vocabulary
from puzzlemill.words.alphabet import LETTERS
from puzzlemill.words.dictionary import build_dictionary

LAST_FITTED_DAY = datetime.date(2024, 12, 31)
LOSS_BANDS = [0, 0.005, 0.01, 0.02, 0.05, 1]


def english_words() -> pl.DataFrame:
    return build_dictionary(default_config().dictionaries["wordle_guesses"]).frame.sort("word")


def crowd_days(mode: str, last: datetime.date = datetime.date.max) -> pl.DataFrame:
    days = pl.read_csv(reference("wordle/crowd_days.csv"), try_parse_dates=True)
    return days.filter(pl.col("date") <= last, mode=mode)


def shares_still_playing(days: pl.DataFrame) -> np.ndarray:
    """[turn, day] after it."""
    counts = days.select("^in_.$", "lost").to_numpy().T
    return (counts.sum(axis=0) - counts.cumsum(axis=0))[:-1] / counts.sum(axis=0)


def describe(days: pl.DataFrame, constant: float) -> str:
    error = pl.col("human_guesses") - pl.col("mean_guesses")
    return "{} days: error {:.3f} (a constant's {:.3f}), bias {:+.3f}, correlation {:.2f}".format(
        *days.select(
            pl.len(),
            error=(error**2).mean().sqrt(),
            constant=((pl.col("mean_guesses") - constant) ** 2).mean().sqrt(),
            bias=error.mean(),
            correlation=pl.corr("human_guesses", "mean_guesses"),
        ).row(0)
    )


def show_losses(days: pl.DataFrame) -> None:
    days = days.with_columns(lost=shares_still_playing(days)[-1])
    for low, high in (*pairwise(LOSS_BANDS), (0, 1)):
        if len(band := days.filter(pl.col("human_loss").is_between(low, high, "left"))):
            predicted, lost = band.select("human_loss", "lost").mean().row(0)
            print(f"    loss of {low:.1%} to {high:.1%}, {len(band)} days: {predicted:.2%}, truly {lost:.2%}")
    agreement = days.select(pl.corr("human_loss", "lost", method="spearman")).item()
    print(f"    rank correlation of losses {agreement:.2f}")


def main() -> None:
    """`--fitted-only` leaves the later days unseen, for use while changing the model."""
    last = LAST_FITTED_DAY if "--fitted-only" in sys.argv else datetime.date.max
    words, game = english_words(), default_config().wordle["english"].answer_list
    answers = likeliest(words, game.top, game.by)["word"].to_list()
    # With no language, the model has only what it has for every other game.
    for mode, language in (("normal", "en"), ("hard", "en"), ("normal", "und"), ("hard", "und")):
        vocabulary = read_vocabulary(words, answers, language, LETTERS)
        rated = rate_answers(vocabulary, answers, LETTERS, mode, 6, DifficultySettings().players)
        without = "" if vocabulary.is_english else ", without English lists and openers"
        print(f"{mode} mode{without}")
        days = crowd_days(mode, last).join(rated, how="left", left_on="answer", right_on="word")
        if unlisted := days.filter(pl.col("human_guesses").is_null())["answer"].to_list():
            print(f"  not among the game's answers: {', '.join(unlisted)}")
        days = days.drop_nulls("human_guesses").with_columns(is_later=pl.col("date") > LAST_FITTED_DAY)
        constant = days.filter(is_later=False)["mean_guesses"].mean()
        for (is_later,), part in days.sort("date").group_by("is_later", maintain_order=True):
            print(f"  {'later' if is_later else 'fitted'}, {describe(part, constant)}")
            if vocabulary.is_english:
                show_losses(part)


if __name__ == "__main__":
    main()
