"""The `likelihoods` table: each legal guess with its static weights, before past answers apply."""

from collections.abc import Sequence

import polars as pl

from puzzlemill.wordle.answers.coefficients import FITTED_UNTIL, INITIAL, LATEST
from puzzlemill.wordle.answers.features import Coefficients, compute_features, compute_nyt_weights
from puzzlemill.wordle.answers.record import UNDATED, DatedAnswer
from puzzlemill.wordle.answers.settings import Answers, Weights
from puzzlemill.wordle.answers.weights import base_weights, likeliest
from puzzlemill.wordle.schemas import LIKELIHOODS

_MIN_PLAUSIBLE_ZIPF = 2


def select_prior(record: Sequence[DatedAnswer]) -> Coefficients:
    """`LATEST`, unless it was fitted on days of `record`: no forecast may depend on its own day."""
    return INITIAL if any(UNDATED < date <= FITTED_UNTIL for date, _ in record) else LATEST


def select_answers(candidates: pl.DataFrame, answer_list: Answers, prior: Coefficients) -> pl.DataFrame:
    """The rows of the dictionary `candidates` that are in every day's answer list."""
    is_selected = pl.col("word").is_in(
        likeliest(candidates, answer_list.top, answer_list.by, prior)["word"].implode()
    )
    is_plausible = (pl.col("zipf") >= _MIN_PLAUSIBLE_ZIPF) & ~pl.col("inflected")
    return candidates.filter(is_selected | (is_plausible & answer_list.plausible))


def build_likelihoods(
    legal: pl.DataFrame, answers: pl.DataFrame, weights: Weights, language: str, prior: Coefficients
) -> pl.DataFrame:
    """`legal` and `answers` are dictionary rows in code-point order, and `legal` includes `answers`."""
    answer_weights = base_weights(answers, weights, len(answers) == len(legal), language)
    legal = legal.join(
        answers.select("word", answer_weight=answer_weights), "word", "left", maintain_order="left"
    )
    if weights.kind != "nyt":
        return LIKELIHOODS.conform(legal.with_columns(guess_weight=1.0, features=None))
    features = compute_features(legal)
    factor = pl.when("inflected").then(weights.inflected or 1.0).otherwise(1.0)
    return LIKELIHOODS.conform(
        legal.with_columns(
            guess_weight=factor * compute_nyt_weights(features, prior), features=features.to_struct()
        )
    )
