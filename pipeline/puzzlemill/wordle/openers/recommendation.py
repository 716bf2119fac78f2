"""A game's one verdict, which every surface repeats."""

from collections.abc import Callable, Mapping
from typing import Any

import polars as pl

from puzzlemill.wordle.schemas import RECOMMENDATION, SIMULATIONS
from puzzlemill.wordle.settings import STRATEGIES
from puzzlemill.wordle.summaries import format_probability


def _describe_play(row: Mapping[str, Any]) -> str:
    play = f"{row['expected_guesses']:.4f} guesses on average with {row['strategy']} play"
    if row["status"] == "impossible":
        play += " and no turn limit"
    if not row["failures"]:
        return play
    play += f", and {row['failures']:,} lost"
    if row["loss_probability"] is None:
        return play
    risk = format_probability(row["loss_probability"])
    return f"{play}. No strategy tried always wins, and this one has a {risk} chance of losing"


def recommend(
    simulations: pl.DataFrame,
    proof: pl.DataFrame,
    guesses: int,
    is_all_scored: bool,
    capitals: Callable[[str], str] = str.upper,
    has_several_boards: bool = False,
    is_certified: bool = False,
) -> pl.DataFrame:
    """Like `suggest`, it puts play that wins every game first. A tie goes to the stronger strategy.

    An `impossible` opener competes with its `unlimited_expected_guesses`. Searches minimise the guesses over
    all answers, so they prove nothing of a score on some."""
    strength = pl.col("strategy").cast(pl.Enum(STRATEGIES)).to_physical().cast(pl.Int32)
    is_winner = pl.col("opener").is_in(proof.filter(status="best")["opener"].implode()) & is_all_scored
    ranked = (
        SIMULATIONS.conform(simulations, may_lack=True)
        .with_columns(pl.coalesce("expected_guesses", "unlimited_expected_guesses"))
        .drop_nulls("expected_guesses")
        .sort(
            ~(is_winner & (pl.col("status") == "proven")),
            pl.col("failures") > 0,
            "expected_guesses",
            -strength,
            "rank",
        )
    )
    if ranked.is_empty():
        return RECOMMENDATION.schema.to_frame()
    best = ranked.row(0, named=True)
    tried = simulations.filter(strategy=best["strategy"])["opener"]
    is_exact = is_all_scored and best["strategy"] == "optimal"
    if is_exact:
        tried = pl.concat([tried, proof["opener"]]).unique()
    is_proven = is_exact and (~tried.str.contains(" ")).sum() == guesses
    if is_proven:
        standing = f"It is proven the best of all {guesses:,} openers"
    elif len(tried) > 1:
        standing = f"It is the best of the {len(tried):,} openers tried, and not proven the best of all"
    else:
        standing = "It is the only opener tried"
    advice = "On one board, open" if has_several_boards else "Open"
    verdict = f"{advice} with {capitals(best['opener'])}: {_describe_play(best)}. {standing}."
    if is_certified:
        checked = "the whole proof" if is_proven else "that this play is optimal"
        verdict += f" An independent checker has certified {checked}."
    row = best | {
        "certified": is_certified,
        "openers_tried": len(tried),
        "proven_best": is_proven,
        "verdict": verdict,
    }
    return RECOMMENDATION.conform(pl.DataFrame([row]), may_lack=True)  # publication adds the dates
